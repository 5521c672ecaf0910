-- A plot draws nothing twice, joins what touches, and keeps the pen's travel short.
local expect = require "scripts.expect"
local plotter = require "cli.plotter"

local plot, distance = plotter.plot, plotter.distance

expect.test("a shape drawn again, or backwards, is plotted once", function()
  local drawn = plot [[for _ = 1, 3 do draw(craze.circle({ 50, 50 }, 20)) end
    draw(line(10, 10, 40, 14)) draw(line(40, 14, 10, 10))]]
  expect.near(drawn.length, 40 * math.pi + distance({ 10, 10 }, { 40, 14 }), 0.05)
  expect.equal(#drawn.lines, 2)
end)

expect.test("close parallel lines both stay", function()
  local drawn = plot "draw(line(10, 10, 90, 10)) draw(line(10, 10.1, 90, 10.1))"
  expect.near(drawn.length, 160, 0.001)
end)

expect.test("cells share their edges, stroked or filled, at any angle", function()
  for _, angle in ipairs { 0, 30, 71.3 } do
    for _, call in ipairs { "draw(cells)", 'canvas:fill(cells, "black")' } do
      local cells =
        "local cells = craze.grid { within = craze.rect(20, 25, 60, 50), cols = 6, rows = 4 }"
      local drawn = plot(("%s:rotate(%s) %s"):format(cells, angle, call))
      expect.near(drawn.length, 7 * 50 + 5 * 60, 0.01, call .. " at " .. angle)
    end
  end
end)

expect.test("Voronoi cells share their edges", function()
  for seed = 1, expect.seeds(2, 30) do
    for _, call in ipairs { "draw(cells)", 'canvas:fill(cells, "black")' } do
      local drawn = plot([[local frame = craze.rect(10, 10, 80, 80)
        local cells = craze.voronoi(craze.scatter { within = frame, spacing = 6 }, frame)
        print(cells.length:sum()) ]] .. call, "--seed " .. seed)
      expect.near(drawn.length, (drawn.out + 320) / 2, 0.03, call .. ", seed " .. seed)
    end
  end
end)

-- Strokes cover whole steps along a few straight tracks, so the truth is a count of steps.
expect.test("overlaps at any angle are drawn once, by the later pen", function()
  local INKS, STEPS = { "#000000", "#ff0000", "#0000ff" }, 40
  for seed = 1, expect.seeds(25, 300) do
    math.randomseed(seed)
    local calls, wanted = {}, {}
    for track = 1, 6 do
      local angle = track <= 2 and math.rad(90 * track + 45 * (seed % 2))
        or math.random() * 2 * math.pi
      local x, y, step = 45 + 10 * math.random(), 45 + 10 * math.random(), 0.1 + 1.9 * math.random()
      local dx, dy, owners = step * math.cos(angle), step * math.sin(angle), {}
      for _ = 1, math.random(2, 12) do
        local from, ink = math.random(0, STEPS), INKS[math.random(seed % 3 + 1)]
        local to = (from + math.random(STEPS)) % (STEPS + 1)
        for i = math.min(from, to) + 1, math.max(from, to) do
          owners[i] = ink
        end
        from, to = from - STEPS / 2, to - STEPS / 2
        calls[#calls + 1] = ("draw(line(%.17g, %.17g, %.17g, %.17g), %q)"):format(
          x + from * dx,
          y + from * dy,
          x + to * dx,
          y + to * dy,
          ink
        )
      end
      for _, ink in pairs(owners) do
        wanted[ink] = (wanted[ink] or 0) + step
      end
    end
    local got = {}
    for _, pen in ipairs(plot(table.concat(calls, "\n"))) do
      got[pen.color] = pen.length
    end
    for _, ink in ipairs(INKS) do
      expect.near(got[ink] or 0, wanted[ink] or 0, 0.01, ink .. ", seed " .. seed)
    end
  end
end)

expect.test("touching lines are joined, whatever their order and direction", function()
  local drawn = plot [[local dice, parts = craze.random "parts", {}
    for i = 1, 40 do
      local a, b = { 2 * i, 20 + i % 2 * 5 }, { 2 * i + 2, 25 - i % 2 * 5 }
      parts[i] = craze.line(dice:chance(0.5) and { a, b } or { b, a })
    end
    for _, part in ipairs(dice:shuffle(parts)) do draw(part) end
    draw(line(10, 60, 40, 60)) draw(line(40, 90, 40, 60)) draw(line(10, 60, 40, 90))]]
  expect.equal(#drawn.lines, 2)
  expect.near(drawn.length, 40 * math.sqrt(29) + 60 + 30 * math.sqrt(2), 0.001)
end)

expect.test("a maze takes one line for every two odd junctions, which is the fewest", function()
  local drawn =
    plot "draw(craze.maze { within = craze.rect(5, 5, 90, 90), cell = 6, grid = 'hex', doors = true }.walls)"
  local ends = {}
  for _, line in ipairs(drawn.lines) do
    for _, point in ipairs { line[1], line[#line] } do
      local key = point[1] .. "," .. point[2]
      assert(not ends[key], "two lines end at " .. key)
      ends[key] = true
    end
  end
  assert(#drawn.lines > 20)
end)

-- From the origin, always to the nearest end of a line that is left.
local function nearest_neighbour_travel(lines)
  local left, at, travel = table.move(lines, 1, #lines, 1, {}), { 0, 0 }, 0
  while #left > 0 do
    local least, best, exit = math.huge, nil, nil
    for i, line in ipairs(left) do
      local head, tail = distance(at, line[1]), distance(at, line[#line])
      if math.min(head, tail) < least then
        least, best, exit = math.min(head, tail), i, head <= tail and line[#line] or line[1]
      end
    end
    table.remove(left, best)
    at, travel = exit, travel + least
  end
  return travel
end

local function scattered(count, shape)
  return ([[local dice = craze.random "look"
    for _ = 1, %d do
      local at = craze.vec(dice:float(10, 90), dice:float(10, 90))
      draw(%s)
    end]]):format(count, shape)
end
local STROKE, LOOP =
  "craze.line { at, at + craze.polar(dice:float(1, 9), dice:float(0, 360)) }",
  "craze.circle(at, dice:float(1, 8))"

for _, case in ipairs {
  { "a maze", "draw(craze.maze { within = canvas.page, cell = 4 }.walls)" },
  { "a polar maze", "draw(craze.maze { within = canvas.page, cell = 5, grid = 'polar' }.walls)" },
  { "scattered strokes", scattered(300, STROKE) },
  { "a few strokes", scattered(5, STROKE) },
  { "loops", scattered(100, LOOP) },
  { "a few loops", scattered(4, LOOP) },
} do
  expect.test("the travel over " .. case[1] .. " is no longer than by nearest neighbour", function()
    for seed = 1, expect.seeds(3, 20) do
      local drawn = plot(case[2], "--seed " .. seed)
      local plain = nearest_neighbour_travel(drawn.lines)
      assert(
        plain > 0 and drawn.travel <= plain + 0.01,
        ("%g, not %g, for seed %d"):format(drawn.travel, plain, seed)
      )
    end
  end)
end
