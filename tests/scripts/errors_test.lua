local craze = require "craze"
local expect = require "expect"

local canvas, box = craze.canvas { size = "A5" }, craze.rect(0, 0, 10, 10)
local maze, dice = craze.maze { within = box, cols = 3 }, craze.random "errors"
local prelude = "local craze, canvas, box, maze, dice, bad = ...; return "

local function run(code, bad)
  return assert(load(prelude .. code, "=code"))(craze, canvas, box, maze, dice, bad)
end

expect.test("a slip gets the nearest name", function()
  for code, name in pairs {
    ["canvas:stroke(box, 'red', { widht = 1 })"] = "width",
    ["craze.maze { algorithm = 'backtraker' }"] = "backtracker",
    ["craze.maze { from = 'topleft' }"] = "top_left",
    ["craze.cirlce"] = "circle",
    ["craze.fractal.mandlebrot"] = "mandelbrot",
    ["maze.wals"] = "walls",
    ["maze.cells.detph"] = "depth",
    ["maze.cells[1].detph"] = "depth",
    ["box:rotat(1)"] = "rotate",
    ["box.center.lenght"] = "length",
    ["craze.color 'crimsno'"] = "crimson",
    ["canvsa"] = "canvas",
    ["dice:flaot()"] = "float",
  } do
    expect.fails("did you mean '" .. name .. "'?", run, code)
  end
end)

expect.test(
  "a slip in a maze's stats gets the nearest name",
  function() expect.fails("did you mean 'dead_ends'?", run, "maze.stats.dead_end") end
)

expect.test("NaN, infinity and wrong types are refused in plain words", function()
  for _, code in ipairs {
    "craze.vec(bad, 0)",
    "craze.polar(1, bad)",
    "craze.rect(0, 0, bad, 1)",
    "craze.circle({ 0, 0 }, bad)",
    "craze.arc({ 0, 0 }, 1, 0, bad)",
    "craze.line { { 0, 0 }, { 1, bad } }",
    "box:rotate(bad)",
    "box:scale(bad)",
    "box:translate(1, bad)",
    "box:along(bad)",
    "box:contains { bad, 0 }",
    "craze.column { bad }",
    "maze.cells.depth + bad",
    "maze.cells.depth:clamp(0, bad)",
    "maze.cells:slice(bad)",
    "maze.cells:get(bad)",
    "maze.cells:with('a', bad)",
    "craze.rgb(bad, 0, 0)",
    "craze.oklch(0.5, 0.1, bad)",
    "craze.ramp { 'red' }(bad)",
    "craze.palette { 'red' }:cycle(bad)",
    "dice:float(0, bad)",
    "dice:int(bad)",
    "dice:chance(bad)",
    "dice:normal(bad)",
    "dice:roll(bad)",
    "dice:pick({ 1 }, { bad })",
    "craze.maze { cell = bad }",
    "craze.maze { within = bad }",
    "craze.maze { from = bad }",
    "maze:grown(bad)",
    "maze:neighbors(bad)",
    "craze.crack.walk { step = bad }",
    "craze.crack.walk { branch = bad }",
    "craze.crack.walk { at = bad }",
    "craze.fractal.mandelbrot { span = bad }",
    "craze.fractal.julia { c = { 0, bad } }",
    "craze.fractal.tiles { iterations = bad }",
    "craze.text('a', { size = bad })",
    "craze.path(bad)",
    "canvas:fill(box, bad)",
    "canvas:fill(bad, 'red')",
    "canvas:stroke(box, 'red', { width = bad })",
    "canvas:layer { rotate = bad }",
    "craze.phase(bad, 0, 1)",
  } do
    for _, bad in ipairs { 0 / 0, math.huge, -math.huge, "wide", true, print } do
      local ok, problem = pcall(run, code .. ", nil", bad)
      expect.equal(ok, false, code .. " with " .. tostring(bad))
      assert(
        not problem:find "craze[/.][%w/.]*:%d" and not problem:find "attempt to",
        code .. ": " .. problem
      )
    end
  end
end)

expect.test("nonsense is refused with its cause", function()
  for code, part in pairs {
    ["craze.maze { cols = 20000, rows = 20000 }"] = "million",
    ["craze.maze { cell = 1e-9 }"] = "million",
    ["craze.maze { cell = 1, cols = 2 }"] = "not both",
    ["maze:solve { to = 10 }"] = "10",
    ["maze:neighbors(0)"] = "0",
    ["dice:roll '2d0'"] = "2d0",
    ["dice:int(3, 1)"] = "lower limit first",
    ["craze.crack.walk { branch = '2d6' }"] = "2d6",
    ["craze.crack.walk { at = { -5, 0 } }"] = "outside",
    ["craze.fractal.tiles { pattern = { 'BX', 'Y' } }"] = "square",
    ["craze.fractal.tiles { iterations = 40 }"] = "too many",
    ["craze.path 'M0 0L1e999 0'"] = "path",
    ["box.rotate(9)"] = "colon",
    ["canvas:stroke(maze, 'red')"] = "maze.walls",
  } do
    expect.fails(part, run, code)
  end
end)
