local craze = require "craze"
local expect = require "expect"
local listed = require "listed"
local plane = require "plane"

local pi = math.pi
local square, rule = craze.rect(0, 0, 10, 10), craze.line { { 0, 0 }, { 100, 0 } }
local frame, elbow = craze.path "M0 0H30V30H0Z M10 10V20H20V10Z", craze.path "M0 0H10V30"

local function at(point, x, y) expect.near((point - { x, y }).length, 0, 1e-6, point) end

-- Each with its area.
local DEGENERATE = {
  { square, 100 },
  { craze.path "M0 0V10H10V0Z", 100 },
  { craze.rect(10, 0, 10, 10), 100 },
  { craze.rect(10, 10, 10, 10), 100 },
  { craze.rect(5, 0, 10, 10), 100 },
  { craze.rect(1e-9, 1e-9, 10, 10), 100 },
  { craze.rect(0, 0, 10, 0), 0 },
  { frame, 800 },
  { craze.path "M0 0L5 5L10 10Z", 0 },
  { craze.path "M5 5L5 5L5 5Z", 0 },
  { craze.path "M0 0L0 0H5H10H10V10V10H0Z", 100 },
  { craze.path "M0 0H10V10H0V0H10V10H0Z", 100 },
  { craze.path "M0 0H10V10H0Z M0 0V10H10V0Z", 0 },
  { craze.path "M0 0H10V5H20H10V10H0Z", 100 },
  { craze.path "M0 0L10 10V0L0 10Z", 50 },
  { craze.path "M0 0H10V10H0Z M5 0L0 5L5 10L10 5Z", 50 },
  { elbow, 0 },
  { plane.nothing(), 0 },
}

expect.test("booleans of random shapes conserve area and cover the right points", function()
  for seed = 1, expect.seeds(100, 3000) do
    local dice = craze.random("booleans", seed)
    local a, b = plane.shape(dice), plane.shape(dice)
    local either, both, rest = a:union(b), a:intersect(b), a:subtract(b)
    expect.near(either.area + both.area, a.area + b.area, plane.slack(a) + plane.slack(b), seed)
    expect.near(rest.area + both.area, a.area, plane.slack(a) + plane.slack(b), seed)
    local edges_a, edges_b = plane.edges(a), plane.edges(b)
    for _, p in ipairs(plane.points(dice, 15)) do
      if math.min(plane.distance(edges_a, p), plane.distance(edges_b, p)) > 0.01 then
        local in_a, in_b = plane.inside(edges_a, p), plane.inside(edges_b, p)
        expect.equal(either:contains(p), in_a or in_b, seed)
        expect.equal(both:contains(p), in_a and in_b, seed)
        expect.equal(rest:contains(p), in_a and not in_b, seed)
      end
    end
  end
end)

expect.test("booleans of degenerate shapes conserve area, upright or turned", function()
  for _, angle in ipairs { 0, 30 } do
    for i, first in ipairs(DEGENERATE) do
      for j, second in ipairs(DEGENERATE) do
        local a, b = first[1]:rotate(angle, { 0, 0 }), second[1]:rotate(angle, { 0, 0 })
        local both, note = a:intersect(b).area, listed { i, j, angle }
        expect.near(a:union(b).area + both, first[2] + second[2], 1e-3, note)
        expect.near(a:subtract(b).area + both, first[2], 1e-3, note)
        if i == j then expect.near(both, first[2], 1e-3, note) end
      end
    end
  end
  expect.near(square:union(craze.rect(10, 0, 10, 10)).length, 60, 1e-6)
  assert(square:subtract(square).empty)
end)

expect.test("areas cut lines, and their outline counts as inside", function()
  local across = craze.line { { -5, 15 }, { 35, 15 } }
  expect.equal(listed(across:intersect(frame):parts().length), "10 10")
  expect.equal(listed(across:subtract(frame):parts().length), "5 10 5")
  expect.near(rule:intersect(square).length, 10, 1e-6)
  expect.near(rule:subtract(square).length, 90, 1e-6)
  for seed = 1, expect.seeds(40, 1000) do
    local dice = craze.random("cuts", seed)
    local area, line =
      plane.shape(dice), craze.line(plane.points(dice, 6, seed % 2 == 0 and 25 or nil))
    local kept, dropped, edges = line:intersect(area), line:subtract(area), plane.edges(area)
    expect.near(kept.length + dropped.length, line.length, 1e-3, seed)
    for part, inside in pairs { [kept] = true, [dropped] = false } do
      for _, e in ipairs(plane.edges(part)) do
        local p = { (e[1] + e[3]) / 2, (e[2] + e[4]) / 2 }
        assert(plane.inside(edges, p) == inside or plane.distance(edges, p) < 0.01, seed)
      end
    end
  end
end)

expect.test("offset follows Steiner's formula", function()
  for seed = 1, expect.seeds(20, 500) do
    local dice, points = craze.random("steiner", seed), {}
    for i = 1, 7 do
      points[i] = craze.polar(30, (-1) ^ seed * (i + dice:float(0.9)) * 360 / 7)
    end
    local convex, d = craze.polygon(points), dice:float(0.5, 20)
    local grown = convex:offset(d)
    expect.near(grown.area, convex.area + convex.length * d + pi * d * d, 0.1 * d, seed)
    expect.near(grown.length, convex.length + 2 * pi * d, 0.1, seed)
  end
  expect.near(square:offset(2, { join = "miter" }).area, 196, 1e-3)
  expect.near(square:offset(2, { join = "bevel" }).area, 188, 1e-3)
  expect.near(square:offset(-2).area, 36, 1e-3)
  expect.near(square:offset(0).area, 100, 1e-3)
  expect.near(frame:offset(2).area, 900 + 240 + 4 * pi - 36, 0.1)
  expect.near(rule:offset(2).area, 400 + 4 * pi, 0.1)
  assert(square:offset(-6).empty)
end)

expect.test("an offset covers the points within its distance", function()
  for seed = 1, expect.seeds(40, 1000) do
    local dice = craze.random("offset", seed)
    local shape, d = plane.shape(dice), dice:float(1, 10)
    local grown, edges = shape:offset(d), plane.edges(shape:union(shape))
    for _, p in ipairs(plane.points(dice, 30)) do
      local away = plane.inside(edges, p) and 0 or plane.distance(edges, p)
      assert(grown:contains(p) == (away < d) or math.abs(away - d) < 0.1, seed)
    end
  end
end)

expect.test("outline covers what a pen would, with caps, dashes and taper", function()
  expect.near(rule:outline(4).area, 400 + 4 * pi, 0.1)
  expect.near(rule:outline(4, { cap = "square" }).area, 416, 1e-3)
  expect.near(rule:outline(4, { cap = "butt", dash = { 6, 4 } }).area, 240, 1e-3)
  expect.near(square:outline(2, { join = "miter" }).area, 144 - 64, 1e-3)
  expect.near(square:outline(2).area, 76 + pi, 0.05)
  local wedge = rule:outline(4, { cap = "butt", taper = { 1, 0 } })
  expect.near(wedge.area, 200, 0.5)
  expect.near(wedge.x, 100 / 3, 0.2)
  local leaf = rule:outline(4, { taper = { 0, 2, 0 } })
  expect.near(leaf.height, 8, 0.05)
  expect.near(leaf.width, 100, 0.05)
  expect.near(leaf.x, 50, 0.05)
  expect.equal(rule:outline(0).area, 0)
end)

expect.test("round makes arcs of the radius, as far as there is room", function()
  expect.near(square:round(2).area, 100 - 4 * (4 - pi), 0.05)
  expect.near(square:round(99).area, 25 * pi, 0.1)
  expect.near(square:round(0).area, 100, 1e-9)
  expect.near(elbow:round(4).length, 32 + 2 * pi, 0.02)
  at(elbow:round(4):along(1), 10, 30)
  local triangle = craze.path "M0 0H40L0 30Z"
  expect.near(triangle:round(5).area, 600 - (600 - 100 * pi) / 4, 0.2)
end)

expect.test("smooth cuts corners with parabolas, and a line keeps its ends", function()
  expect.near(square:smooth().area, 50 + 50 * 2 / 3, 0.1)
  at(elbow:smooth():along(0), 0, 0)
  at(elbow:smooth():along(1), 10, 30)
  assert(plane.distance(plane.edges(elbow:smooth()), { 10, 0 }) > 1)
  expect.near(rule:smooth().length, 100, 1e-9)
end)

expect.test("simplify drops points and stays within its tolerance", function()
  expect.equal(#square:resample(1):simplify():points(), 4)
  for seed = 1, expect.seeds(20, 500) do
    local dice, points = craze.random("simplify", seed), {}
    for i = 1, 100 do
      points[i] = craze.polar(30 + dice:float(2), i * 3.6)
    end
    local tolerance = dice:float(1, 4)
    local edges =
      plane.edges((seed % 2 == 0 and craze.line or craze.polygon)(points):simplify(tolerance))
    assert(#edges < 60, seed)
    for _, p in ipairs(points) do
      assert(plane.distance(edges, p) <= tolerance, seed)
    end
  end
end)

expect.test("resample spaces points evenly, and trim keeps a share of the length", function()
  local points = elbow:resample(2.01):points()
  expect.equal(#points, 21)
  for i, p in ipairs(points) do
    at(p, math.min(10, 2 * i - 2), math.max(0, 2 * i - 12))
  end
  expect.equal(#square:resample(2):points(), 20)
  expect.near(square:resample(2).area, 100, 1e-9)
  expect.near(rule:resample(1000).length, 100, 1e-9)
  local part = elbow:trim(0.125, 0.5)
  at(part:along(0), 5, 0)
  at(part:along(1), 10, 10)
  expect.equal(
    listed {
      part.length,
      square:trim(0.25).length,
      frame:trim(0.5, 0.875).length,
      rule:trim(-1, 2).length,
      rule:trim(0.5, 0.5).length,
    },
    "15 30 60 100 0"
  )
end)

expect.test("warp moves points by numbers, fields or a function, and bends edges", function()
  at(square:warp(3, 4).centroid, 8, 9)
  expect.near(square:warp(craze.field.x(), 0).area, 200, 1e-6)
  expect.near(square:warp(0, craze.field.x() ^ 2 * craze.field.y() / 100).area, 400 / 3, 0.01)
  expect.near(rule:warp(function(p) return craze.polar(10, p.x * 1.8) end).length, 10 * pi, 0.01)
  local swapped = rule:warp(function(p) return p.y, p.x end, { step = 25 })
  expect.equal(#swapped:points(), 5)
  at(swapped:along(1), 0, 100)
end)

expect.test("hatching stays inside, at its angle, and its length measures the area", function()
  for seed = 1, expect.seeds(30, 600) do
    local dice = craze.random("hatch", seed)
    local shape, spacing = plane.shape(dice), dice:pick { 0.5, 1, dice:float(0.5, 1) }
    local angle = dice:pick { 0, 45, 90, dice:float(-360, 360) }
    local lines, edges, heading =
      shape:hatch { spacing = spacing, angle = angle }, plane.edges(shape), craze.polar(1, angle)
    -- Only the strips that an edge ends in are misjudged.
    local slack = spacing * math.min(shape.length / 2, shape.width + shape.height)
    expect.near(lines.length * spacing, shape.area, slack, seed)
    for _, e in ipairs(plane.edges(lines)) do
      local dx, dy = e[3] - e[1], e[4] - e[2]
      expect.near(dx * heading.y - dy * heading.x, 0, 1e-4, seed)
      for _, t in ipairs { 0, dice:float(), 1 } do
        local p = { e[1] + t * dx, e[2] + t * dy }
        assert(plane.inside(edges, p) or plane.distance(edges, p) < 0.01, seed)
      end
    end
  end
  expect.near(frame:translate(0, 0.25):hatch({ spacing = 1, angle = 0 }).length, 800, 1e-6)
  expect.near(frame:hatch({ spacing = 0.1, angle = 20 }).length, 8000, 2)
end)

-- Each takes a number from 1 to 3.
local METHODS = {
  union = function(s) return s:union(square) end,
  intersect = function(s) return s:intersect(square) end,
  subtract = function(s) return s:subtract(square) end,
  offset = function(s, n) return s:offset(n) end,
  shrink = function(s, n) return s:offset(-n) end,
  outline = function(s, n) return s:outline(n) end,
  taper = function(s, n) return s:outline(n, { taper = { 1, 0 } }) end,
  round = function(s, n) return s:round(n) end,
  smooth = function(s) return s:smooth() end,
  simplify = function(s, n) return s:simplify(n) end,
  resample = function(s, n) return s:resample(n) end,
  trim = function(s, n) return s:trim(n / 10, n / 4) end,
  hatch = function(s, n) return s:hatch { spacing = n, angle = n * 20 } end,
  warp = function(s) return s:warp(craze.field.y(), 1) end,
}

expect.test("a set keeps its ids and columns, and takes a column for each number", function()
  local set = craze
    .set({ frame, plane.nothing(), elbow, craze.circle({ 5, 5 }, 4) })
    :with("n", { 3, 2, 1, 1.5 })
  set = set:sort(set.n)
  for name, method in pairs(METHODS) do
    local result = method(set, set.n)
    expect.equal(listed(result.id), "3 4 2 1", name)
    expect.equal(listed(result.n), "1 1.5 2 3", name)
    for i, item in ipairs(set) do
      local alone = method(item, item.n)
      expect.near(result[i].area, alone.area, 0.05, name)
      expect.near(result[i].length, alone.length, 0.05, name)
    end
  end
  local pair = craze.set { square, square:translate(5, 0) }
  expect.near(frame:subtract(pair).area, 650, 1e-3)
  expect.equal(listed(pair:offset(craze.column { false, -1 }).area), "100 64")
end)

expect.test("degenerate shapes give finite results, and empty ones stay empty", function()
  for name, method in pairs(METHODS) do
    for i, case in ipairs(DEGENERATE) do
      local result = method(case[1], 2)
      assert(result.area < 2000 and result.length < 2000, name .. " " .. i)
    end
    expect.equal(method(plane.nothing(), 2).empty, name ~= "union", name)
    expect.equal(#method(craze.set {}, 2), 0, name)
  end
  assert(plane.nothing():hatch().empty and plane.nothing():simplify().empty and elbow:hatch().empty)
end)

expect.test("bad arguments are named", function()
  expect.fails("other", square.union, square, 3)
  expect.fails("distance", square.offset, square, 0 / 0)
  expect.fails("miter", square.offset, square, 1, { join = "mitre" })
  expect.fails("width", square.outline, square, -1)
  expect.fails("taper", square.outline, square, 1, { taper = {} })
  expect.fails("radius", square.round, square, -1)
  expect.fails("tolerance", square.simplify, square, -1)
  expect.fails("step", square.resample, square, 0)
  expect.fails("step", square.resample, square, 1e-9)
  expect.fails("from", square.trim, square)
  expect.fails("spacing", square.hatch, square, { spacing = 0 })
  expect.fails("spacing", square.hatch, square, { spacing = 1e-12 })
  expect.fails("dy", square.warp, square, 1)
  expect.fails("result", square.warp, square, function() end)
  expect.fails("radius", square.round, craze.set { square }, craze.column { 1, 2 })
end)
