local craze = require "craze"
local expect = require "expect"

local x, y = craze.field.x(), craze.field.y()
local function square(side) return craze.rect(0, 0, side, side) end

local function each_cell(within, visit)
  for row = 0, math.ceil(within.height) - 1 do
    for col = 0, math.ceil(within.width) - 1 do
      local at = within:point(0, 0) + { col + 0.5, row + 0.5 }
      if within:contains(at) then visit(at, col, row) end
    end
  end
end

local function diffusion(within, rate)
  return craze.evolve {
    within = within,
    cell = 1,
    start = { u = craze.noise { scale = 2, seed = 1 } },
    rule = function(s) return { u = s.u + rate * s.u:laplacian() } end,
  }
end

expect.test("diffusion keeps its total in any shape, and is stable up to a rate of 0.25", function()
  local ring = craze.circle({ 0, 0 }, 15):subtract(craze.circle({ 3, 0 }, 6))
  local function survey(state)
    local total, low, high = 0, math.huge, -math.huge
    each_cell(ring, function(at)
      local value = state.u:sample(at)
      total, low, high = total + value, math.min(low, value), math.max(high, value)
    end)
    return total, high - low
  end
  local first = diffusion(ring, 0.25)
  local total, spread = survey(first:after(5000))
  expect.near(total, survey(first), 1e-8)
  expect.near(spread, 0, 1e-3)
  expect.equal(first.u:sample { 3, 0 }, nil)
  expect.fails("'u' blew up at step", first.after, diffusion(ring, 0.26), 20000)
end)

expect.test("a glider moves one cell diagonally in four steps", function()
  local cells = {}
  for i, at in ipairs { { 3, 2 }, { 4, 3 }, { 2, 4 }, { 3, 4 }, { 4, 4 } } do
    cells[i] = craze.rect(at[1], at[2], 1, 1)
  end
  local first = craze.evolve {
    within = square(12),
    cell = 1,
    start = { alive = craze.set(cells):cover() },
    rule = function(s)
      local row = s.alive:near(-1, 0) + s.alive + s.alive:near(1, 0)
      local count = row:near(0, -1) + row + row:near(0, 1) - s.alive / 2
      return { alive = (count - 3):abs():step(0.75, 0.74) }
    end,
  }
  local later, alive = first:after(4), 0
  each_cell(square(11), function(at)
    expect.equal(later.alive:sample(at + { 1, 1 }), first.alive:sample(at))
    alive = alive + first.alive:sample(at)
  end)
  expect.equal(alive, 5)
end)

local OPERATIONS = {
  { function(a, b) return a + b end },
  { function(a, b) return a - b end },
  { function(a, b) return a * b end },
  { function(a, b) return a / (b * b + 1) end },
  { function(a, b) return a:min(b) end, math.min },
  { function(a, b) return a:abs() * 0.3 + b end, function(a, b) return math.abs(a) * 0.3 + b end },
}

-- An expression in two forms: for a rule, and for one cell of plain grids.
local function random_expression(dice, depth, is_inside)
  local kind = depth == 0 and dice:int(3) or dice:int(4, 8)
  if kind <= 2 then
    local name = kind == 1 and "a" or "b"
    return function(s) return s[name] end, function(grids, col, row) return grids[name][row][col] end
  elseif kind == 3 then
    return function() return x / 9 - y / 70 end, function(_, col, row)
      return (col + 0.5) / 9 - (row + 0.5) / 70
    end
  end
  local field, plain = random_expression(dice, depth - 1, is_inside)
  local function near(grids, col, row, dx, dy)
    if not is_inside(col + dx, row + dy) then return plain(grids, col, row) end
    return plain(grids, col + dx, row + dy)
  end
  if kind == 4 then
    local dx, dy = dice:int(-3, 3), dice:int(-3, 3)
    return function(s) return field(s):near(dx, dy) end, function(grids, col, row)
      return near(grids, col, row, dx, dy)
    end
  elseif kind == 5 then
    return function(s) return field(s):laplacian() end, function(grids, col, row)
      local sum = near(grids, col, row, -1, 0) + near(grids, col, row, 1, 0)
      return sum
        + near(grids, col, row, 0, -1)
        + near(grids, col, row, 0, 1)
        - 4 * plain(grids, col, row)
    end
  end
  local other_field, other_plain = random_expression(dice, depth - 1, is_inside)
  local operation = dice:pick(OPERATIONS)
  return function(s) return operation[1](field(s), other_field(s)) end, function(...)
    return (operation[2] or operation[1])(plain(...), other_plain(...))
  end
end

expect.test("random rules give the very numbers that a plain loop gives", function()
  -- It is tall, so that several bands of rows meet.
  local within = craze.rect(0, 0, 7, 150):subtract(craze.circle({ 2, 72 }, 3.2))
  local inside = {}
  each_cell(within, function(_, col, row) inside[row * 100 + col] = true end)
  local function is_inside(col, row) return inside[row * 100 + col] end
  local function grid_of(value)
    local grid = {}
    for key in pairs(inside) do
      grid[key // 100] = grid[key // 100] or {}
      grid[key // 100][key % 100] = value(key % 100, key // 100)
    end
    return grid
  end
  for seed = 1, expect.seeds(8, 150) do
    local dice, start, grids, fields, plains = craze.random(seed), {}, {}, {}, {}
    for _, name in ipairs { "a", "b" } do
      start[name] = craze.noise { scale = 3 }
      grids[name] = grid_of(
        function(col, row) return start[name]:sample { col + 0.5, row + 0.5 } end
      )
      fields[name], plains[name] = random_expression(dice, dice:int(0, 3), is_inside)
    end
    local steps = dice:int(1, 12)
    local state = craze
      .evolve({
        within = within,
        cell = 1,
        start = start,
        rule = function(s) return { a = fields.a(s) % 2, b = fields.b(s) % 2 } end,
      })
      :after(steps)
    for _ = 1, steps do
      local later = {}
      for name, plain in pairs(plains) do
        later[name] = grid_of(function(col, row)
          local value = plain(grids, col, row)
          return value - math.floor(value / 2) * 2
        end)
      end
      grids = later
    end
    for key in pairs(inside) do
      for name, grid in pairs(grids) do
        local col, row = key % 100, key // 100
        expect.near(state[name]:sample { col + 0.5, row + 0.5 }, grid[row][col], 1e-99, seed)
      end
    end
  end
end)

expect.test("each pattern of a reaction has its shape, at the size that was asked for", function()
  local within, size = square(60), 5
  local function pattern(name)
    local v = craze.reaction({ within = within, size = size, pattern = name }).v
    return v:region(0.2), v:region(nil, 0.2)
  end
  local function roundness(parts) return (parts.area * 4 * math.pi / parts.length ^ 2):mean() end
  local maze, worms, spots = pattern "maze", pattern "worms", pattern "spots"
  local _, holes = pattern "holes"
  for _, stripes in ipairs { maze, worms } do
    expect.near(2 * within.area / stripes.length, size, 0.2 * size)
  end
  expect.above(maze:parts().area:max(), 0.3 * maze.area)
  expect.above(0.1 * worms.area, worms:parts().area:max())
  expect.above(0.7, roundness(worms:parts()))
  for _, dots in ipairs { spots:parts(), holes:parts() } do
    expect.above(roundness(dots), 0.85)
    expect.near(math.sqrt(within.area / #dots), size, 0.25 * size)
  end
end)

expect.test("a reaction spreads from its start, and takes fields for its rates", function()
  local within = craze.rect(0, 0, 60, 20)
  local options = { within = within, size = 4, start = craze.circle({ 5, 10 }, 1), steps = 600 }
  local early = craze.reaction(options)
  expect.near(early.v:sample { 55, 10 }, 0, 1e-6)
  expect.above(early:after(9000).v:region(0.2).width, 50)
  local v = craze.reaction({ within = within, size = 4, kill = 0.0565 + 0.03 * x:step(29, 31) }).v
  expect.near(v:region(0.2).width, 30, 3)
end)

expect.test("a faulty rule is named", function()
  local function fails(message, rule, more)
    local options = { within = square(9), cell = more or 1, start = { u = 1, v = 0 }, rule = rule }
    expect.fails(message, function() craze.evolve(options):after(10) end)
  end
  fails("'u' blew up at step 4", function(s) return { u = s.u * 1e100, v = s.v } end)
  fails("'v' blew up at step 1", function(s) return { u = s.u, v = s.u / s.v } end)
  fails("returns 'w'", function(s) return { u = s.u, v = s.v, w = 1 } end)
  fails("leaves out 'v'", function(s) return { u = s.u } end)
  fails("unknown field 'w'", function(s) return { u = s.w } end)
  fails("must return a table", function(s) return s.u end)
  fails("cannot move, warp or blur", function(s) return { u = s.u:blur(1), v = 0 } end)
  fails("make 'cell' larger", function() return { u = 1, v = 0 } end, 1e-3)
  expect.fails("only inside the rule", x.near, x, 1, 0)
  expect.fails("only inside the rule", x.laplacian, x)
end)
