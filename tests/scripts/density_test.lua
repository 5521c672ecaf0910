local craze = require "craze"
local expect = require "expect"

local fractal = craze.fractal

local FERN = {
  { 0, 0, 0, 0.16, 0, 0, 0.01 },
  { 0.85, 0.04, -0.04, 0.85, 0, 1.6, 0.85 },
  { 0.2, -0.26, 0.23, 0.22, 0, 1.6, 0.07 },
  { -0.15, 0.28, 0.26, 0.24, 0, 0.44, 0.07 },
}

-- Shows a square of the plane with one cell of the grid to each unit of the page.
local function view(options, cells, x, y, span)
  options.frame, options.resolution = craze.rect(0, 0, cells, cells), cells
  options.center, options.span = { x, y }, span
  return options
end

-- Calls `visit(col, row, value)`, from 0, for each cell that has any density.
local function each_lit(field, cells, visit)
  local points = {}
  for col = 1, cells do
    points[col] = { col - 0.5, 0 }
  end
  for row = 0, cells - 1 do
    for col = 1, cells do
      points[col][2] = row + 0.5
    end
    local values = field:sample(points)
    assert(values:min() >= 0 and values:max() <= 1, "a density is outside 0..1")
    for col = 1, values:max() > 0 and cells or 0 do
      local value = values[col]
      if value > 1e-6 then visit(col - 1, row, value) end
    end
  end
end

-- How many cells of a grid over the unit square a preset meets.
local function boxes(preset, cells)
  local field = fractal.ifs(view({ preset = preset, samples = 1e6 }, cells, 0.5, 0.5, 1))
  local count, points = 0, {}
  for col = 1, cells do
    points[col] = { col - 0.5, 0 }
  end
  for row = 1, cells do
    for col = 1, cells do
      points[col][2] = row - 0.5
    end
    count = count + (field:sample(points) * 1e4):clamp(0, 1):sum()
  end
  return count
end

expect.test("box counting gives the known dimensions", function()
  for _, case in ipairs {
    { "sierpinski", 1.58496, 64, 512 },
    { "carpet", 1.89279, 27, 243 },
    { "koch", 1.26186, 81, 729 },
  } do
    local preset, dimension, coarse, fine = table.unpack(case)
    local slope = math.log(boxes(preset, fine) / boxes(preset, coarse), fine / coarse)
    expect.near(slope, dimension, 0.025, preset)
  end
end)

expect.test("the fern has Barnsley's bounds, and stands upright", function()
  for _, options in ipairs { { preset = "fern" }, { maps = FERN } } do
    options.samples = 2e6
    local left, right, low, high = math.huge, -math.huge, math.huge, -math.huge
    each_lit(fractal.ifs(view(options, 240, 0, 5, 12)), 240, function(col, row)
      local x, y = (col + 0.5) / 20 - 6, 11 - (row + 0.5) / 20
      left, right, low, high =
        math.min(left, x), math.max(right, x), math.min(low, y), math.max(high, y)
    end)
    expect.near(left, -2.182, 0.1)
    expect.near(right, 2.6558, 0.1)
    expect.near(low, 0, 0.1)
    expect.near(high, 9.9983, 0.1)
  end
end)

expect.test("without a view, an IFS fits its frame", function()
  local field =
    fractal.ifs { frame = craze.rect(20, 20, 100, 100), resolution = 100, samples = 1e6 }
  local lit = field:region(1e-3, nil, { within = craze.rect(0, 0, 140, 140), step = 0.5 })
  expect.near(lit.height, 100, 4)
  expect.near(lit.width, 48.4, 4)
  expect.near((lit.center - craze.vec(70, 70)).length, 0, 1.5)
end)

expect.test("a heavier map's part is denser, and a map of no weight has none", function()
  local maps = {}
  for i, weight in ipairs { 1, 2, 4, 0 } do
    maps[i] = { 0.5, 0, 0, 0.5, (i - 1) % 2 / 2, (i - 1) // 2 / 2, weight }
  end
  local totals = { 0, 0, 0, 0 }
  each_lit(fractal.ifs(view({ maps = maps }, 64, 0.5, 0.5, 1)), 64, function(col, row, value)
    local part = 1 + col // 32 + 2 * (1 - row // 32)
    totals[part] = totals[part] + value
  end)
  assert(totals[1] < totals[2] and totals[2] < totals[3], table.concat(totals, " "))
  assert(totals[4] < totals[1] / 20, table.concat(totals, " "))
end)

expect.test("ifs:shapes puts a shape through every sequence of maps", function()
  local ifs, corners =
    fractal.ifs(view({ maps = FERN }, 12, 0, 5, 12)), { { 0, 0 }, { 2, 1 }, { -1, 3 } }
  local function on_page(points)
    local placed = {}
    for i, p in ipairs(points) do
      placed[i] = craze.vec(p[1] + 6, 11 - p[2])
    end
    return placed
  end
  local wanted = { corners }
  for iterations = 1, 3 do
    local later = {}
    for branch, m in ipairs(FERN) do
      for _, points in ipairs(wanted) do
        local copy = { branch = branch }
        for i, p in ipairs(points) do
          copy[i] = { m[1] * p[1] + m[2] * p[2] + m[5], m[3] * p[1] + m[4] * p[2] + m[6] }
        end
        later[#later + 1] = copy
      end
    end
    wanted = later
    local copies = ifs:shapes(craze.line(on_page(corners)), iterations)
    expect.equal(#copies, #wanted)
    for i, copy in ipairs(wanted) do
      expect.equal(copies.branch[i], copy.branch)
      for k, p in ipairs(on_page(copy)) do
        expect.near((copies[i]:points()[k] - p).length, 0, 1e-9)
      end
    end
  end
end)

expect.test("copies of a square make the carpet, with its area and its holes", function()
  local carpet = fractal.ifs(view({ preset = "carpet" }, 81, 0.5, 0.5, 1))
  for n = 0, 3 do
    local copies = carpet:shapes(craze.rect(0, 0, 81, 81), n)
    expect.equal(#copies, 8 ^ n)
    expect.near(copies.area:sum(), 81 * 81 * (8 / 9) ^ n, 1e-6)
    expect.near(carpet:shapes(nil, n).area:sum() / copies.area:sum(), 1, 0.03)
    for level = 1, 3 do
      local hole = 40.5 / 3 ^ (level - 1)
      expect.equal(copies:at { hole, hole } == nil, level <= n)
    end
  end
end)

expect.test("a diverging IFS or attractor says so", function()
  local function fails(make, options) expect.fails("diverges", make, view(options, 16, 0, 0, 4)) end
  fails(fractal.ifs, { maps = { { 2, 0, 0, 2, 1, 0 } } })
  fails(fractal.ifs, { maps = { { 1, 0, 0, 1, 1, 0 } } })
  fails(fractal.ifs, { maps = { { 1.1, 0, 0, 0.1, 1, 0 }, { 1.1, 0, 0, 0.1, 0, 1 } } })
  fails(fractal.ifs, { maps = { { 0.5, 0, 0, 0.5, 1, 0, 1 }, { 3, 0, 0, 3, 0, 1, 1 } } })
  fails(fractal.attractor, { formula = { "2x + 1", "y" } })
  fails(fractal.attractor, { formula = "z^2 + 1" })
  fails(fractal.attractor, { preset = "henon", constants = { a = 3 } })
  -- One map may grow things, if the maps shrink them on average.
  local maps = { { 0.3, 0, 0, 0.3, 1, 0, 9 }, { 1.2, 0, 0, 1.2, 0, 1, 1 } }
  assert(fractal.ifs(view({ maps = maps }, 16, 0, 0, 4)))
end)

local sin, cos = math.sin, math.cos
local ORBITS = {
  {
    { preset = "clifford" },
    function(x, y) return sin(-1.4 * y) + cos(-1.4 * x), sin(1.6 * x) + 0.7 * cos(1.6 * y) end,
  },
  {
    { preset = "clifford", constants = { a = 1.7, c = 0.6 } },
    function(x, y) return sin(1.7 * y) + 0.6 * cos(1.7 * x), sin(1.6 * x) + 0.7 * cos(1.6 * y) end,
  },
  {
    { preset = "de_jong" },
    function(x, y) return sin(1.4 * y) - cos(-2.3 * x), sin(2.4 * x) - cos(-2.1 * y) end,
  },
  {
    { preset = "svensson" },
    function(x, y) return 0.9 * sin(1.5 * x) - sin(-1.8 * y), 1.6 * cos(1.5 * x) + cos(-1.8 * y) end,
  },
  { { preset = "henon" }, function(x, y) return 1 - 1.4 * x * x + y, 0.3 * x end },
  {
    { preset = "ikeda" },
    function(x, y)
      local t = 0.4 - 7.7 / (1 + x * x + y * y)
      return 0.85 + 0.9 * (x * cos(t) - y * sin(t)), 0.9 * (x * sin(t) + y * cos(t))
    end,
  },
  {
    { formula = { "1 - k*|x| + y", "x/2" }, constants = { k = 1.7 } },
    function(x, y) return 1 - 1.7 * math.abs(x) + y, x / 2 end,
  },
}

for _, case in ipairs(ORBITS) do
  local options, step, cells = case[1], case[2], 96
  local name = (options.preset or "a typed formula")
    .. (options.constants and " with constants" or "")
  expect.test(name .. " is dense where a plain orbit goes, and nowhere else", function()
    local visits, x, y, steps = {}, 0.1, 0.1, expect.seeds(100000, 1000000)
    for n = -100, steps do
      x, y = step(x, y)
      local cell = math.floor((3 - y) * cells / 6) * cells + math.floor((x + 3) * cells / 6)
      if n > 0 then visits[cell] = (visits[cell] or 0) + 1 end
    end
    local values, total, stray = {}, 0, 0
    each_lit(fractal.attractor(view(options, cells, 0, 0, 6)), cells, function(col, row, value)
      local near = false
      for i = 0, 8 do
        near = near or visits[(row + i // 3 - 1) * cells + col + i % 3 - 1]
      end
      values[row * cells + col], total, stray = value, total + value, stray + (near and 0 or value)
    end)
    assert(stray < total / 100, stray / total)
    local n, a, b, aa, bb, ab = 0, 0, 0, 0, 0, 0
    for cell, count in pairs(visits) do
      if count > steps / 5000 then
        local p, q = math.log(count), assert(values[cell], "a busy cell is empty")
        n, a, b, aa, bb, ab = n + 1, a + p, b + q, aa + p * p, bb + q * q, ab + p * q
      end
    end
    local correlation = (n * ab - a * b) / math.sqrt((n * aa - a * a) * (n * bb - b * b))
    assert(correlation > 0.9, correlation)
  end)
end

expect.test("a density repeats with its seed", function()
  for make, preset in pairs { [fractal.ifs] = "dragon", [fractal.attractor] = "clifford" } do
    local function total(seed)
      local sum = 0
      each_lit(
        make(view({ preset = preset, seed = seed }, 32, 0, 0, 4)),
        32,
        function(_, _, value) sum = sum + value end
      )
      return sum
    end
    expect.equal(total(1), total(1), preset)
    assert(total(1) ~= total(2), preset)
  end
end)
