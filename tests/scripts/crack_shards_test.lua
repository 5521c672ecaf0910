-- Every crack model in every kind of place: no cracks cross, and the shards tile the place.
local craze = require "craze"
local expect = require "expect"
local crossings = require "crossings"
local plane = require "plane"

-- Outlines and gaps are rounded to this, so the places below have their corners on it.
local GRID = 2 ^ -16
local SQUARE = craze.rect(0, 0, 100, 100)
local HOLED = craze.path "M0 0H100V100H0Z M40 40V60H60V40Z M65 10L70 35L90 15Z M10 70V90H12V70Z"

---A shape's contours in plain tables, in multiples of `unit`.
local function plain(shape, unit)
  local contours = {}
  for i, points in ipairs(shape:contours()) do
    local contour = { closed = points.closed }
    for k, point in ipairs(points) do
      contour[k] = { point[1] / unit, point[2] / unit }
    end
    contours[i] = contour
  end
  return { contours = function() return contours end }
end

---The same outline with straight edges and corners on the grid, so that its area is exact.
local function flatten(shape)
  local words = {}
  for _, points in ipairs(shape:contours()) do
    for i, point in ipairs(points) do
      local x, y = point[1] - point[1] % GRID, point[2] - point[2] % GRID
      words[#words + 1] = string.format("%s%.17g %.17g", i == 1 and "M" or "L", x, y)
    end
    words[#words + 1] = "Z"
  end
  return craze.path(table.concat(words))
end

local function ring_area(ring)
  local sum, x, y = 0, ring[1][1], ring[1][2]
  for i = 2, #ring - 1 do
    local a, b = ring[i], ring[i + 1]
    sum = sum + (a[1] - x) * (b[2] - y) - (a[2] - y) * (b[1] - x)
  end
  return sum / 2
end

local function area_of(shape)
  local sum = 0
  for _, ring in ipairs(shape:contours()) do
    sum = sum + ring_area(ring)
  end
  return math.abs(sum)
end

---One outer ring and any holes, none of which comes to a point twice.
local function check_rings(shard)
  local rings, turns = shard:contours(), { [true] = 0, [false] = 0 }
  for _, ring in ipairs(rings) do
    assert(ring.closed and #ring >= 3, "a shard's contour is no ring")
    local seen, area = {}, ring_area(ring)
    assert(area ~= 0, "a ring has no area")
    turns[area > 0] = turns[area > 0] + 1
    for _, point in ipairs(ring) do
      assert(seen[point[1]] ~= point[2], "a ring touches itself")
      seen[point[1]] = point[2]
    end
  end
  expect.equal(turns[ring_area(rings[1]) > 0], 1, "outer rings in a shard")
end

---Random points lie in one shard if they are in the outline, and otherwise in none.
local function check_cover(shards, outline, dice)
  local probes = plane.points(dice, 24)
  for _, shard in ipairs(shards) do
    local left, top, right, bottom, edges = math.huge, math.huge, -math.huge, -math.huge, nil
    for _, point in ipairs(shard:contours()[1]) do
      left, right = math.min(left, point[1]), math.max(right, point[1])
      top, bottom = math.min(top, point[2]), math.max(bottom, point[2])
    end
    for i, probe in ipairs(probes) do
      local x, y = probe[1], probe[2]
      if x >= left and x <= right and y >= top and y <= bottom then
        edges = edges or plane.edges(shard)
        if plane.inside(edges, probe) then probes[-i] = (probes[-i] or 0) + 1 end
      end
    end
  end
  for i, probe in ipairs(probes) do
    expect.equal(probes[-i] or 0, plane.inside(outline, probe) and 1 or 0, "shards over a point")
  end
end

local function check_inside(shape, outline, slack, name)
  local points = {}
  for _, contour in ipairs(shape:contours()) do
    table.move(contour, 1, #contour, #points + 1, points)
  end
  for i = 1, #points, 1 + #points * #outline // 40000 do
    if not plane.inside(outline, points[i]) then
      expect.near(plane.distance(outline, points[i]), 0, slack, name .. " leave the outline")
    end
  end
end

---Checks everything, and returns the share by which the shards' area is out.
local function check(cracks, within, unit, earlier, seed)
  local outline, lines = plain(within, unit), plain(cracks.lines, unit)
  expect.equal(crossings.count { outline, lines }, 0, "crossings")
  if earlier then
    expect.equal(crossings.count { plain(earlier, unit), lines }, 0, "crossings of what was there")
  end
  local shards, total, edges = {}, 0, plane.edges(outline)
  for i, shard in ipairs(cracks.shards) do
    shards[i] = plain(shard, unit)
    check_rings(shards[i])
    total = total + area_of(shards[i])
  end
  local off = math.abs(total / area_of(outline) - 1)
  expect.near(off, 0, 1e-6, "the shards' area")
  expect.equal(crossings.count(shards), 0, "crossings of the shards' edges")
  check_cover(shards, edges, craze.random("probes", seed))
  check_inside(lines, edges, 1e-6, "lines")
  expect.equal(#cracks.gaps, #cracks.lines, "gaps")
  assert(cracks.gaps.area:sum() > 0, "the gaps are empty")
  check_inside(plain(cracks.gaps, unit), edges, math.max(1e-6, GRID / unit), "gaps")
  return off
end

local function earlier_mud(seed) return craze.crack.mud { within = SQUARE, size = 45, seed = seed } end

-- Each lies from 0 to 100 of its unit, and `from` and `to` are inside it.
local PLACES = {
  { "a rectangle", within = craze.rect(0, 10, 100, 70) },
  { "a disc", within = flatten(craze.circle({ 50, 50 }, 50)) },
  { "a shape with holes", within = HOLED },
  { "text", within = flatten(craze.text("B8", { weight = 900 }):merge():fit(SQUARE)) },
  { "two islands", within = craze.path "M0 0H45V100H0Z M55 20L100 0V100L55 90Z" },
  { "a tiny shape", within = HOLED, unit = 2 ^ -10 },
  { "a huge shape", within = HOLED, unit = 1e4 },
  { "after cracks", within = SQUARE, after = earlier_mud },
  {
    "after a shape",
    within = SQUARE,
    after = function() return craze.polygon { { 45, 20 }, { 120, 45 }, { 40, 65 } } end,
  },
  { "partly grown", within = HOLED, grown = true },
}

---Two points well inside an outline, one on the left and one on the right.
local function ends_in(within, dice)
  local edges, ends = plane.edges(within), {}
  while #ends < 2 do
    local point = craze.vec(dice:float(35) + 65 * #ends, dice:float(100))
    if plane.inside(edges, point) and plane.distance(edges, point) > 3 then
      ends[#ends + 1] = point
    end
  end
  return ends[1], ends[2]
end

local MODELS = {
  { "walk", "walk", function(u, from) return { at = from, step = 3 * u, branch = 0.15 } end },
  { "impact", "impact", function(_, from) return { at = from, energy = 0.2 } end },
  { "mud", "mud", function(u) return { size = 18 * u } end },
  { "glaze", "mud", function(u) return { size = 14 * u, roughness = 0 } end },
  { "mud with grain", "mud", function(u) return { size = 18 * u, grain = 30 } end },
  { "substrate", "substrate", function(u) return { size = 10 * u } end },
  { "curved substrate", "substrate", function(u) return { size = 10 * u, curve = 0.7 } end },
  { "lightning outward", "lightning", function(_, from) return { at = from, eta = 2.5 } end },
  {
    "lightning toward a point",
    "lightning",
    function(_, from, to) return { at = from, toward = to, eta = 4 } end,
  },
  {
    "lightning along a line",
    "lightning",
    function(_, from, to) return { along = craze.line { from, to }, eta = 3 } end,
  },
}

local function try(model, place, seed)
  local unit, dice = place.unit or 1, craze.random("place", seed)
  local within, from, to = place.within:scale(unit, { 0, 0 }), ends_in(place.within, dice)
  local options = model[3](unit, from * unit, to * unit)
  options.within, options.seed, options.after = within, seed, place.after and place.after(seed)
  local cracks = craze.crack[model[2]](options)
  assert(cracks.segments > 0, "nothing grew")
  if place.grown then cracks = cracks:grown(dice:float(0.2, 0.95)) end
  local earlier = place.after == earlier_mud and options.after.lines or options.after
  return check(cracks, within, unit, earlier, seed)
end

-- The seeds take the places in turn.
for _, model in ipairs(MODELS) do
  expect.test("no cracks cross, and the shards tile the place: " .. model[1], function()
    local worst, problems = 0, {}
    for seed = 1, expect.seeds(#PLACES, 200) do
      local place = PLACES[(seed - 1) % #PLACES + 1]
      local ok, outcome = pcall(try, model, place, seed)
      if ok then
        worst = math.max(worst, outcome)
      else
        problems[#problems + 1] = string.format("%s, seed %d: %s", place[1], seed, outcome)
      end
    end
    print(string.format("# worst area error %.2g", worst))
    assert(#problems == 0, table.concat(problems, "\n# "))
  end)
end

for _, side in ipairs { 98.7, 0.987, 0.00987 } do
  expect.test(
    "shards sum to a shape with holes and corners off the grid, of side " .. side,
    function()
      local within, total = HOLED:scale(side / 100, { 0, 0 }), 0
      for _, shard in ipairs(craze.crack.mud({ within = within, size = side / 5, seed = 1 }).shards) do
        total = total + area_of(shard)
      end
      expect.near(total / area_of(within), 1, 1e-6)
    end
  )
end

expect.test("the checks refuse a spur, a flat ring, an overlap and a missing shard", function()
  local function shape(path) return plain(craze.path(path), 1) end
  local edges, left = plane.edges(SQUARE), shape "M0 0H50V100H0Z"
  expect.fails("touches itself", check_rings, shape "M0 0H9L5 5L9 0V9H0Z")
  expect.fails("no area", check_rings, shape "M0 0H4H9Z")
  expect.fails("got 2", check_cover, { left, plain(SQUARE, 1) }, edges, craze.random "probes")
  expect.fails("got 0", check_cover, { left }, edges, craze.random "probes")
  expect.fails("leave the outline", check_inside, shape "M0 0H101V9Z", edges, 1e-6, "gaps")
end)

local function straight(options)
  options.within, options.turn, options.branch, options.step = options.within or SQUARE, 0, 0, 3
  options.at, options.heading = options.at or { 30, 50 }, options.heading or 90
  return craze.crack.walk(options)
end

expect.test("a dangling crack bounds no shard", function()
  for name, cracks in pairs {
    ["a free star"] = straight { count = 5, steps = 4 },
    ["a crack to one edge"] = straight { count = 1 },
    ["a crack not yet across"] = straight({ count = 2 }):grown(0.5),
  } do
    assert(cracks.segments > 0, name)
    expect.equal(#cracks.shards, 1, name)
    expect.near(cracks.shards[1].length, 400, 1e-9, name)
  end
  local bridge = straight { within = HOLED, at = { 20, 50 }, heading = 0, count = 2 }
  expect.near(bridge.lines.length:sum(), 40, 1e-9)
  expect.equal(#bridge.shards, 1, "a crack from the edge to a hole")
  expect.near(bridge.shards[1].length, HOLED.length, 1e-9)
end)

expect.test("a crack from edge to edge makes two shards, and earlier ones cut them too", function()
  local function areas(cracks)
    local list = {}
    for i, shard in ipairs(cracks.shards:sort "area") do
      list[i] = string.format("%.3f", shard.area):gsub("%.000", "")
    end
    return table.concat(list, " ")
  end
  local first = straight { count = 2 }
  local second = straight { at = { 60, 20 }, heading = 0, count = 2, after = first }
  local third = straight { at = { 90, 60 }, count = 2, after = second }
  expect.equal(areas(first:grown(0)), "10000")
  expect.equal(areas(first), "3000 7000")
  expect.equal(areas(second), "1400 3000 5600")
  expect.equal(areas(third), "800 1400 3000 4800")
  expect.equal(areas(straight { count = 2, after = craze.rect(60, 10, 10, 10) }), "100 3000 6900")
end)

expect.test("cracks that cross have no shards", function()
  expect.fails("avoid", function() return straight({ avoid = false }).shards end)
end)
