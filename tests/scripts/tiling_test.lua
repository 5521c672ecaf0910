local craze = require "craze"
local expect = require "expect"
local listed = require "listed"
local plane = require "plane"

local box = craze.rect(0, 0, 100, 100)
local frame = craze.path "M0 0H100V100H0Z M30 30V70H70V30Z"

-- The position of the first of the nearest points, its distance, and that of the next place.
local function nearest(points, p, except)
  local found, least, second = nil, math.huge, math.huge
  for i, q in ipairs(points) do
    local d = i == except and math.huge or math.sqrt((p[1] - q[1]) ^ 2 + (p[2] - q[2]) ^ 2)
    if d < least then
      found, least, second = i, d, least
    elseif d > least then
      second = math.min(second, d)
    end
  end
  return found, least, second
end

local function tiles(points, within, dice, note)
  local cells, edges = craze.voronoi(points, within), plane.edges(within)
  expect.equal(#cells, #points, note)
  expect.near(cells.area:sum(), within.area, plane.slack(within), note)
  expect.near(cells:merge().area, within.area, plane.slack(within), note)
  for i, cell in ipairs(cells) do
    expect.equal(cell.id, i, note)
    for _, corner in ipairs(cell:points()) do
      expect.near((corner - points[i]).length, select(2, nearest(points, corner)), 1e-3, note)
    end
  end
  for _, p in ipairs(plane.points(dice, 30)) do
    local owner, least, second = nearest(points, p)
    if second - least > 1e-3 and plane.distance(edges, p) > 0.01 then
      local cell = cells:at(p)
      expect.equal(cell and cell.id, plane.inside(edges, p) and owner or nil, note)
    end
  end
end

expect.test("a grid runs in reading order, with gaps between its cells", function()
  local grid =
    craze.grid { within = craze.rect(10, 20, 34, 24), cols = 3, rows = 2, gap = { 2, 4 } }
  expect.equal(listed(grid.col), "1 2 3 1 2 3")
  expect.equal(listed(grid.row), "1 1 1 2 2 2")
  expect.equal(listed(grid.x), "15 27 39 15 27 39")
  expect.equal(listed(grid.y), "25 25 25 39 39 39")
  expect.equal(listed(grid.area), "100 100 100 100 100 100")
  expect.equal(#craze.grid { within = craze.rect(0, 0, 60, 20), cols = 6 }, 12)
  expect.equal(#craze.grid { within = craze.rect(0, 0, 60, 20), rows = 3 }, 27)
end)

expect.test("a grid is cut to its area, and emptied cells stay", function()
  local cut = craze.grid { within = craze.path "M0 0H20L0 20Z", cols = 2, rows = 2 }
  expect.equal(listed(cut.area), "100 50 50 0")
  expect.near(
    craze.grid({ within = craze.path "M0 0L20 20V0L0 20Z", cols = 2 }).area:sum(),
    200,
    1e-3
  )
  for seed = 1, expect.seeds(20, 500) do
    local dice = craze.random("grid", seed)
    local within = plane.shape(dice)
    expect.near(
      craze.grid({ within = within, cols = dice:int(9), rows = dice:int(9) }).area:sum(),
      within.area,
      plane.slack(within),
      seed
    )
  end
end)

expect.test("merging Voronoi cells loses none of them", function()
  local dice = craze.random("voronoi", 316)
  local cells = craze.voronoi(plane.points(dice, dice:int(50)), box)
  expect.near(cells:merge().area, 10000, 0.005)
end)

expect.test("Voronoi cells tile any area in the order of their points", function()
  for seed = 1, expect.seeds(40, 1000) do
    local dice = craze.random("cells", seed)
    local points = plane.points(dice, dice:int(50), seed % 3 == 0 and 20 or nil)
    tiles(points, seed % 2 == 0 and box or plane.shape(dice), dice, seed)
  end
end)

expect.test("Voronoi cells tile when points line up, repeat, crowd or lie outside", function()
  local layouts = {
    lattice = function(i) return { i % 6 * 20, i // 6 * 20 } end,
    honeycomb = function(i) return { i % 6 * 16 + i // 6 % 2 * 8, i // 6 * 8 * math.sqrt(3) } end,
    row = function(i) return { i * 2.5, 50 } end,
    upright = function(i) return { 0, 100 - i * 2.5 } end,
    diagonal = function(i) return { i * 2.7, i * 2.7 } end,
    ring = function(i) return craze.polar(30, i * 10) + { 50, 50 } end,
    same = function() return { 20, 20 } end,
    crowded = function(i) return craze.polar(1e-5 * i, i * 137.5) + { 20, 20 } end,
    outside = function(i) return craze.polar(200 + i, i * 137.5) end,
  }
  for name, place in pairs(layouts) do
    local points = {}
    for i = 0, 35 do
      points[i + 1] = place(i)
    end
    tiles(points, box, craze.random(name), name)
    tiles(points, frame, craze.random(name), name)
  end
  expect.equal(listed(craze.voronoi({ { 50, 5 }, { 10, 5 }, { 50, 5 } }, box).area), "7000 3000 0")
end)

expect.test("scatter keeps its spacing, stays inside and leaves no wide gap", function()
  for seed = 1, expect.seeds(8, 200) do
    local dice = craze.random("spread", seed)
    local within = seed % 2 == 0 and frame
      or craze.path "M0 0H30V100H0Z M70 0H100V30H70Z M70 70H100V100H70Z"
    local spacing, edges = dice:float(4, 8), plane.edges(within)
    local points = craze.scatter { within = within, spacing = spacing }
    for i, p in ipairs(points) do
      assert(plane.inside(edges, p), seed)
      assert(select(2, nearest(points, p, i)) >= spacing - 1e-9, seed)
    end
    for _, p in ipairs(plane.points(dice, 200)) do
      assert(not plane.inside(edges, p) or select(2, nearest(points, p)) < 2 * spacing, seed)
    end
  end
end)

expect.test(
  "a field varies scatter's spacing, and there are no points where it has no value",
  function()
    local function spacing(p) return 2 + p[1] / 10 end
    for seed = 1, expect.seeds(3, 60) do
      local points = craze.scatter { within = box, spacing = craze.field.x() / 10 + 2, seed = seed }
      for i, p in ipairs(points) do
        for j = 1, i - 1 do
          assert((p - points[j]).length >= math.min(spacing(p), spacing(points[j])) - 1e-4, seed)
        end
      end
      for _, p in ipairs(plane.points(craze.random("probes", seed), 200)) do
        assert(select(2, nearest(points, p)) < 2 * spacing(p), seed)
      end
    end
    local half = craze.scatter { within = box, spacing = (craze.field.x() - 50):log() * 0 + 5 }
    assert(#half > 100, #half)
    for _, p in ipairs(half) do
      assert(p.x > 50, p.x)
    end
  end
)

expect.test("a seed pins scatter", function()
  local function xs(seed)
    return listed(craze.field.x():sample(craze.scatter { within = box, spacing = 20, seed = seed }))
  end
  expect.equal(xs(1), xs(1))
  assert(xs(1) ~= xs(2) and xs(nil) ~= xs(nil))
end)

expect.test("dots take their radius from a number, a column or a field", function()
  local points = { { 1, 5 }, { 3, 6 }, { -2, 7 } }
  for _, case in ipairs {
    { 2, { 2, 2, 2 } },
    { craze.column { 3, 0, 1 }, { 3, 0, 1 } },
    { craze.field.x(), { 1, 3, 0 } },
  } do
    local dots = craze.dots(points, case[1])
    expect.equal(#dots, 3)
    for i, radius in ipairs(case[2]) do
      expect.near(dots[i].area, math.pi * radius ^ 2, 0.05)
      if radius > 0 then expect.near((dots[i].center - points[i]).length, 0, 1e-3) end
    end
  end
end)

expect.test("no points or no area give empty results", function()
  expect.equal(#craze.voronoi({}, box), 0)
  expect.equal(#craze.dots({}, 1), 0)
  expect.equal(#craze.dots({}, craze.field.x()), 0)
  for _, within in ipairs { plane.nothing(), craze.rect(0, 0, 10, 0), craze.path "M0 0L9 9" } do
    expect.equal(#craze.scatter { within = within }, 0)
    expect.equal(listed(craze.voronoi({ { 1, 1 }, { 2, 2 } }, within).area), "0 0")
    expect.equal(craze.grid({ within = within }).area:sum(), 0)
  end
end)

expect.test("bad arguments are named", function()
  expect.fails("cols", craze.grid, { within = box, cols = 0 })
  expect.fails("gap", craze.grid, { within = box, gap = -1 })
  expect.fails("20 million", craze.grid, { within = box, cols = 1e4, rows = 1e4 })
  expect.fails("within", craze.grid, { within = 5 })
  expect.fails("points", craze.voronoi, { { 1, 0 / 0 } }, box)
  expect.fails("spacing", craze.scatter, { within = box, spacing = 0 })
  expect.fails("spacing", craze.scatter, { within = box, spacing = 1e-6 })
  expect.fails("radius", craze.dots, { { 1, 1 } }, -1)
  expect.fails("radius", craze.dots, { { 1, 1 } }, craze.column { 1, 2 })
end)
