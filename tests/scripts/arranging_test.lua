-- Flow lines, packed circles, triangles, prisms and the index, each against brute force.
local craze = require "craze"
local expect = require "expect"

local RING = craze.path "M0 0H60V60H0ZM20 20V40H45V20Z"
local vec = craze.vec

local function gap_to_edge(a, b, point)
  local along = math.max(0, math.min(1, (point - a):dot(b - a) / (b - a):dot(b - a)))
  return a:mix(b, along):distance(point)
end

expect.test(
  "flow lines follow their field, stay inside, keep apart, and leave no wide gap",
  function()
    for seed = 1, expect.seeds(2, 20) do
      local heading = craze.noise { scale = 50, octaves = 1, seed = seed } * 360
      local spacing = seed % 2 == 0 and craze.field.x() / 20 + 2 or craze.field.x() * 0 + 3
      local lines =
        craze.flow { within = RING, heading = heading, spacing = spacing, length = 40, seed = seed }
      local earlier = {}
      for _, line in ipairs(lines) do
        local points = line:points()
        assert(line.length <= 40 + 1e-9)
        for i = 2, #points do
          local a, b = points[i - 1], points[i]
          assert(RING:contains(a) and RING:contains(a:mix(b)))
          expect.above((b - a):unit():dot(craze.polar(1, heading:sample(a:mix(b)))), 0.99)
          for _, other in ipairs(earlier) do
            if math.abs(other.x - a.x) < 6 and math.abs(other.y - a.y) < 6 then
              expect.above(
                gap_to_edge(a, b, other),
                math.min(spacing:sample(a), spacing:sample(b), spacing:sample(other))
              )
            end
          end
        end
        table.move(points, 1, #points, #earlier + 1, earlier)
      end
      local holes = lines:distance() / spacing
      expect.above(3, holes:sample(craze.scatter { within = RING, spacing = 2 }):max())
    end
    expect.near(#craze.flow { within = craze.rect(0, 0, 50, 100), heading = 0, spacing = 2 }, 49, 1)
  end
)

expect.test("slowly converging flow lines are not stitched from short pieces", function()
  local heading = 250 + (craze.noise { scale = 40, octaves = 1, seed = 1 } - 0.5) * 60
  local lines = craze.flow { within = craze.rect(0, 0, 100, 100), heading = heading, spacing = 1 }
  local short = lines:filter(function(line) return line.length < 10 end)
  expect.above(0.06, short.length:sum() / lines.length:sum())
end)

expect.test("packed circles keep their gap and their limits, and fill the area", function()
  for seed = 1, expect.seeds(3, 30) do
    local most = craze.field.y() / 10 + 1.5
    local circles = craze.pack { within = RING, radius = { 0.6, most }, gap = 0.2, seed = seed }
    local all, depth = {}, RING:distance()
    for i, circle in ipairs(circles) do
      local at, radius = circle.center, circle.radius
      assert(
        radius >= 0.6 and radius <= most:sample(at) + 1e-9 and depth:sample(at) <= 1e-9 - radius
      )
      for _, other in ipairs(all) do
        assert(at:distance(other.at) >= radius + other.radius + 0.2 - 1e-9)
      end
      all[i] = { at = at, radius = radius }
    end
    expect.above(circles.area:sum() / RING.area, 0.6)
  end
  local shards = craze.crack.mud({ within = RING, size = 15 }).shards
  for _, circle in ipairs(craze.pack { within = shards, radius = { min = 1, max = 20 } }) do
    assert(shards:at(circle.center):distance():sample(circle.center) <= 1e-6 - circle.radius)
  end
end)

local function hull_of(points)
  local count = 0
  for _, a in ipairs(points) do
    for _, b in ipairs(points) do
      local is_edge = a ~= b
      for _, c in ipairs(points) do
        local turn = (b - a):cross(c - a)
        is_edge = is_edge and (turn > 0 or turn == 0 and (c - a):dot(c - b) >= 0)
        if not is_edge then break end
      end
      count = count + (is_edge and 1 or 0)
    end
  end
  return count
end

expect.test(
  "n points with h on the hull give 2n - h - 2 triangles, with empty circumcircles",
  function()
    for seed = 1, expect.seeds(30, 500) do
      local dice, points, seen, side =
        craze.random("sites", seed), {}, {}, seed % 2 == 0 and 7 or 1000
      local given = { vec(0, 0), vec(1, 0), vec(0, 1) }
      for i = 4, dice:int(4, 60) do
        given[i] = vec(dice:int(side), dice:int(side))
      end
      for _, point in ipairs(given) do
        if not seen[tostring(point)] then points[#points + 1] = point end
        seen[tostring(point)] = true
      end
      local triangles = craze.delaunay(given)
      expect.equal(#triangles, 2 * #points - hull_of(points) - 2)
      for _, triangle in ipairs(triangles) do
        for _, point in ipairs(points) do
          local a, b, c =
            given[triangle.a] - point, given[triangle.b] - point, given[triangle.c] - point
          assert(a:dot(a) * b:cross(c) + b:dot(b) * c:cross(a) + c:dot(c) * a:cross(b) <= 0)
        end
      end
    end
    local cells = craze.delaunay(craze.scatter { within = RING, spacing = 6 })
    expect.equal(#craze.maze({ cells = cells }).passages, #cells - 1)
  end
)

expect.test("degenerate input gives nothing, and too much is refused", function()
  expect.equal(#craze.delaunay { { 0, 0 }, { 0.1, 0.3 }, { 0.7, 2.1 }, { 0.2, 0.6 } }, 0)
  expect.equal(#craze.delaunay { { 1, 1 }, { 1, 1 }, { 1, 1 } }, 0)
  for _, within in ipairs { craze.set {}, craze.line { { 0, 0 }, { 9, 9 } } } do
    expect.equal(#craze.flow { within = within, heading = 0 } + #craze.pack { within = within }, 0)
  end
  expect.fails("spacing", craze.flow, { within = RING, heading = 0, spacing = 0 })
  expect.fails(
    "falls to 0",
    craze.flow,
    { within = RING, heading = 90, spacing = craze.field.x() - 30 }
  )
  expect.fails("20 million", craze.flow, { within = RING, heading = 0, spacing = 1e-4 })
  expect.fails("5 million", craze.pack, { within = RING, radius = { 1e-4, 9 } })
end)

-- Goes down the line of sight through a point, to the first prism that it enters.
local function seen_at(point, up, items, heights)
  local best, id, is_top = -1, nil, nil
  for i, item in ipairs(items) do
    if heights[i] > best and item:contains(point - up * heights[i]) then
      best, id, is_top = heights[i], i, 1
    end
    for _, contour in ipairs(item:contours()) do
      for k = 1, contour.closed and #contour or #contour - 1 do
        local a, edge = contour[k], contour[k % #contour + 1] - contour[k]
        local z, share =
          (point - a):cross(edge) / up:cross(edge), (point - a):cross(up) / edge:cross(up)
        if share >= 0 and share <= 1 and z >= 0 and z <= heights[i] and z > best then
          best, id, is_top = z, i, 0
        end
      end
    end
  end
  return id, is_top
end

expect.test("extruded faces, painted in order, match a depth buffer", function()
  for seed = 1, expect.seeds(16, 200) do
    local dice = craze.random("prisms", seed)
    local items = {
      RING,
      craze.rect(25, 25, 9, 9),
      craze.path "M62 0H90V30H84V6H68V30H62Z",
      craze.circle({ 76, 16 }, 5),
    }
    if seed % 4 == 1 then
      items = {}
      for i, shard in ipairs(craze.crack.mud({ within = RING, size = 14, seed = seed }).shards) do
        items[i] = shard:offset(-0.4)
      end
    end
    for _ = 1, seed % 4 > 1 and 6 or 0 do
      local a, b = vec(dice:float(80), dice:float(60)), vec(dice:float(80), dice:float(60))
      items[#items + 1] = seed % 4 == 2 and craze.line { a, b } or craze.rect(a.x, a.y, 15, 9)
    end
    local heights, angle = {}, dice:float(360)
    for i = 1, #items do
      heights[i] = dice:float(1, 30)
    end
    local faces = craze.set(items):extrude { height = craze.column(heights), angle = angle }
    for _ = 1, 150 do
      local point = faces:point(dice:float(), dice:float())
      local face, id, is_top =
        faces:at(point), seen_at(point, craze.polar(1, angle), items, heights)
      expect.equal(face and face.source, id, "seed " .. seed)
      expect.equal(face and face.top, is_top, "seed " .. seed)
    end
  end
end)

expect.test("a box has a roof and the walls that face the eye, each in one piece", function()
  local faces =
    craze.grid({ within = RING, cols = 4 }):slice(2, 2):extrude { height = 5, angle = -45 }
  expect.equal(#faces, 3)
  expect.equal(faces[3].top + faces[3].source, 3)
  expect.near(math.abs(faces[1].facing) + math.abs(faces[2].facing), 270, 1e-9)
  local blocks = craze.grid { within = craze.rect(0, 0, 60, 60), cols = 12, gap = 1 }
  expect.equal(
    #blocks:extrude { height = craze.random():column(blocks) * 30, angle = -60 },
    3 * #blocks
  )
end)

expect.test("an index finds what a search of every entry finds, as it grows", function()
  local index, all, dice = craze.index(), {}, craze.random "index"
  expect.equal(index:distance { 0, 0 }, nil)
  for id = 1, 400 do
    local at, scale = vec(dice:int(99), dice:int(99)), id % 50 == 0 and 1000 or 1
    local box = id % 9 == 0 and craze.rect(at.x, at.y, 4, 7)
    expect.equal(index:add(box or at * scale), id)
    all[id] = box and box:distance():clamp(0) or at * scale
    local point, reach, near, least =
      vec(dice:int(99), dice:int(99)), dice:int(0, 13), {}, math.huge
    for k, entry in ipairs(all) do
      local gap = k % 9 == 0 and entry:sample(point) or entry:distance(point)
      near[#near + 1], least = gap <= reach and k or nil, math.min(least, gap)
    end
    expect.equal(table.concat(index:near(point, reach), " "), table.concat(near, " "))
    expect.near(index:distance(point), least, 1e-9)
  end
end)

expect.test("points have the usual vector arithmetic", function()
  local a = vec(3, 4)
  expect.equal(a:unit(), vec(0.6, 0.8))
  expect.equal(vec(0, 0):unit(), vec(0, 0))
  expect.equal(a:rotate(90), vec(-4, 3))
  expect.equal(a:dot { 2, 1 } + a:cross { 2, 1 } + a:distance { 0, 0 }, 10)
  expect.equal(a:mix({ 7, 0 }, 0.25), vec(4, 3))
end)

expect.test("a least radius far below the gap still packs the area", function()
  local circles = craze.pack { within = RING, radius = { 5e-324, 3 }, gap = 2, seed = 1 }
  expect.above(#circles, 50)
end)

expect.test("a turned lattice has 2n - h - 2 triangles, and none without area", function()
  for seed = 1, expect.seeds(10, 200) do
    local dice, points = craze.random("lattice", seed), {}
    local cols, rows, angle = dice:int(2, 12), dice:int(2, 12), dice:float(360)
    for i = 0, cols * rows - 1 do
      points[#points + 1] = craze.vec(i % cols * 7, i // cols * 7):rotate(angle) + { 37, 5 }
    end
    local triangles = craze.delaunay(points)
    expect.equal(#triangles, 2 * (cols - 1) * (rows - 1))
    expect.near(triangles.area:min(), 24.5, 1e-6)
    expect.equal(#craze.maze({ cells = triangles, doors = true }).doors, 2)
  end
end)
