local craze = require "craze"
local expect = require "expect"
local listed = require "listed"

local box, corner = craze.rect(10, 20, 40, 20), craze.polygon { { 0, 0 }, { 6, 0 }, { 0, 3 } }

local function at(point, x, y) expect.near((point - { x, y }).length, 0, 1e-6, point) end

expect.test("basic shapes have their textbook measures", function()
  expect.equal(
    listed { box.area, box.length, box.width, box.height, corner.area },
    "800 120 40 20 9"
  )
  at(corner.centroid, 2, 1)
  at(corner.center, 3, 1.5)
  at(box:point(0.25, 1), 20, 40)
  for _, radius in ipairs { 0.01, 1, 500 } do
    expect.near(craze.circle({ 3, 4 }, radius).area / radius ^ 2, math.pi, 0.003, radius)
    expect.near(craze.arc({ 0, 0 }, radius, 0, 90).length / radius, math.pi / 2, 0.002, radius)
  end
  expect.near(craze.ellipse({ 0, 0 }, 30, 10).area, 300 * math.pi, 0.5)
  at(craze.arc({ 0, 0 }, 5, 0, -90):along(1), 0, -5)
  expect.equal(craze.line(corner:points()).area, 0)
end)

expect.test("area is what the contours wind round", function()
  expect.near(craze.polygon({ { 0, 0 }, { 2, 2 }, { 2, 0 }, { 0, 2 } }).area, 2, 1e-4)
  expect.near(craze.path("M0 0H2V2H0Z M1 1H3V3H1Z").area, 7, 1e-4)
  local holed = craze.path "M0 0H9V9H0Z M3 3V6H6V3Z M20 0h1v1h-1z"
  expect.equal(listed(holed:parts().area), "72 1")
  assert(holed:contains { 1, 1 } and holed:contains { 0, 4 } and not holed:contains { 4, 4 })
  expect.equal(#holed:contours(), 3)
  expect.equal(holed:contours()[1].closed, true)
end)

expect.test("path data takes curves, arcs and run-together numbers", function()
  expect.near(craze.path("M0 0Q50 100 100 0Z").area, 10000 / 3, 3)
  expect.near(craze.path("M0 0Q50 100 100 0Z").height, 50, 0.01)
  expect.near(craze.path("M0 0a10 10 0 0120 0z").area, 50 * math.pi, 0.2)
  at(craze.path("M.5.5l1e1-2 1 1"):along(1), 11.5, -0.5)
  local point, heading = craze.path("M0 0H10V30"):along(0.5)
  at(point, 10, 10)
  expect.near(heading, 90, 1e-9)
end)

expect.test("transforms move points as their formulas say", function()
  at(corner:translate(1, 2):points()[2], 7, 2)
  at(corner:rotate(90, { 0, 0 }):points()[2], 0, 6)
  at(corner:scale(2):points()[1], -3, -1.5)
  at(corner:scale({ 2, -1 }, { 0, 0 }).centroid, 4, -1)
  at(corner:mirror().centroid, 4, 1)
  at(corner:mirror(45, { 0, 0 }).centroid, 1, 2)
  local fitted = box:fit(craze.rect(0, 0, 10, 10))
  expect.equal(listed { fitted.width, fitted.height, fitted.x, fitted.y }, "10 5 5 5")
end)

expect.test("a star's area and inside survive any rigid motion", function()
  for seed = 1, expect.seeds(20, 500) do
    local dice, points, area = craze.random("star", seed), {}, 0
    for i = 1, 12 do
      points[i] = craze.polar(dice:float(1, 20), 30 * i)
    end
    for i = 1, 12 do
      area = area + points[i].length * points[i % 12 + 1].length / 4
    end
    local star = craze.polygon(points):rotate(30, { 0, 0 }):mirror(15, { 0, 0 }):translate(seed, 0)
    expect.near(star.area, area, 1e-6, seed)
    for _, p in ipairs(points) do
      local image = craze.vec(p.x, -p.y)
      assert(
        star:contains(image * 0.99 + { seed, 0 }) and not star:contains(image * 1.01 + { seed, 0 }),
        seed
      )
    end
  end
end)

expect.test("at a corner, :along gives the heading of the edge that leaves it", function()
  for sides = 3, 24 do
    local corners = {}
    for i = 1, sides do
      corners[i] = craze.vec(10.1, 0):rotate(360 * i / sides)
    end
    local polygon = craze.polygon(corners)
    for i = 1, sides do
      local point, heading = polygon:along((i - 1) / sides)
      local edge = corners[i % sides + 1] - corners[i]
      expect.near(point.x, corners[i].x, 1e-9)
      expect.near(point.y, corners[i].y, 1e-9)
      expect.near((heading - math.deg(math.atan(edge.y, edge.x)) + 180) % 360, 180, 1e-6)
    end
  end
end)
