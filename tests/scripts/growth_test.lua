local craze = require "craze"
local crossings = require "crossings"
local expect = require "expect"

local function random_area(dice)
  local corners = {}
  for i = 1, 9 do
    corners[i] = craze.polar(dice:float(10, 30), 40 * i)
  end
  return craze.polygon(corners):subtract(craze.circle({ dice:float(12, 20), 0 }, 4))
end

expect.test("it never crosses itself, stays inside, and fills the area", function()
  for seed = 1, expect.seeds(6, 120) do
    local dice = craze.random(seed)
    local within, spacing = random_area(dice), dice:float(1.5, 3)
    local starts = { false, craze.circle({ 0, 0 }, 3), craze.line { { -4, 0 }, { 4, 1 } }, within }
    local from = starts[seed % 4 + 1] or nil
    local growth = craze.growth { from = from, within = within, spacing = spacing }
    for _, t in ipairs { 0, dice:float(), 1 } do
      expect.equal(crossings.count(growth:grown(t).lines), 0, seed)
    end
    -- A line that starts on the wall may be caught in a sliver, where it has no room to leave it.
    local allowed = from == within and within:offset(spacing / 20) or within
    expect.near(growth.lines:subtract(allowed).length:sum(), 0, 0, seed)
    expect.near(growth.lines.length:sum() * spacing / within.area, 0.95, 0.12, seed)
  end
end)

expect.test("a field of spacings is followed, even where it jumps", function()
  local x, within = craze.field.x(), craze.rect(0, 0, 90, 40)
  for _, spacing in ipairs { 1 + x / 30, 1.2 + 3 * x:step(30, 30.01) } do
    local lines = craze.growth({ within = within, spacing = spacing }).lines
    expect.equal(crossings.count(lines), 0)
    for _, middle in ipairs { 15, 70 } do
      local part, wanted = craze.rect(middle - 10, 5, 20, 30), spacing:sample { middle, 20 }
      local length = craze.line(lines:points()):intersect(part).length
      expect.near(part.area / length, wanted, 0.15 * wanted)
    end
  end
end)

expect.test("a share of a growth is the growth of fewer steps", function()
  local function grow(steps)
    return craze.growth { within = craze.circle({ 0, 0 }, 30), spacing = 3, steps = steps, seed = 1 }
  end
  expect.equal(grow(200):grown(0.37).lines.length[1], grow(74).lines.length[1])
  expect.above(grow(200).lines.length[1], 2 * grow(74).lines.length[1])
end)

expect.test("each piece gets a ring, and a set keeps its columns", function()
  local tiles = craze.grid { within = craze.rect(0, 0, 50, 20), cols = 3, rows = 1, gap = 2 }
  expect.equal(#craze.growth({ within = tiles, spacing = 3 }).lines, 3)
  local lines = craze.growth({ from = tiles:offset(-5), within = tiles, spacing = 3 }).lines
  expect.equal(lines.col[3], 3)
  expect.above(lines.area[3], 0.3 * tiles.area[3])
end)

expect.test("what cannot grow is refused", function()
  local within = craze.rect(0, 0, 20, 20)
  for message, options in pairs {
    ["make 'spacing' larger"] = { spacing = 0.001 },
    ["leaves 'within'"] = { from = craze.circle({ 0, 0 }, 5) },
    ["cross near 10, 10"] = { from = craze.path "M5 5 L15 15 M5 15 L15 5", spacing = 2.7 },
    ["no line to grow"] = { from = craze.set {} },
    ["above 0"] = { spacing = craze.field.x() - 50 },
  } do
    options.within = within
    expect.fails(message, craze.growth, options)
  end
end)
