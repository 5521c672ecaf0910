-- Refuses craze's allocations one at a time, through tests/cli/starve.c.
local expect = require "scripts.expect"
local shell = require "cli.shell"

shell.script(
  "art.lua",
  [[
  local canvas = craze.canvas { size = { 40, 30 }, margin = 2, background = "white" }
  local ink = craze.ramp { "navy", "gold" }
  local maze = craze.maze { within = canvas.inner, cols = 3, doors = true }
  canvas:fill(maze.cells, ink(maze.cells.depth))
  canvas:stroke(maze.walls, "white", { dash = 9 })
  local lens = canvas:layer { name = "lens", clip = craze.circle(canvas.center, 9), opacity = 0.8 }
  lens:fill(canvas.page, ink(craze.fractal.mandelbrot { iterations = 9 }))
  local cracks = craze.crack.walk { count = 2, steps = 4 }
  canvas:fill(cracks.gaps, craze.gradient { colors = ink })
  canvas:fill(craze.rect(2, 2, 9, 9):subtract(craze.rect(5, 5, 9, 9)), "red")
  canvas:fill(craze.text("l", { size = 9, at = { 30, 20 } }), "black")]]
)

shell.script(
  "light.lua",
  [[
  local canvas = craze.canvas { size = { 40, 30 }, background = "white" }
  local disc, noise = craze.circle(canvas.center, 9), craze.noise { scale = 9, time = 0.5 }
  local halves = craze.set { craze.rect(0, 0, 20, 30), craze.rect(20, 0, 20, 30) }
  local height = disc:cover():blur(2) + noise:rotate(9):warp(noise, 1):resample(3):slope()
  local color = craze.ramp { "navy", "gold" }(halves:field(halves.x)):mix("red", noise)
  canvas:fill(canvas.page, craze.relief { height = height, color = color, gloss = 0.5 })
  local effects = { blur = 1, shadow = { blur = 1 }, mask = noise, warp = { noise, 1 }, blend = "add" }
  canvas:layer(effects):fill(disc, color:sample(canvas.center))
  canvas:stroke(craze.line { { 2, 2 }, { 30, 9 } }, "black", { width = noise * 2 })
  canvas:points(craze.points({ 3, 9 }, { 20, 25 }), "red", { size = 2, opacity = 0.1 })]]
)
shell.script(
  "placed.lua",
  'craze.canvas { size = { 9, 9 } }:fill(craze.circle({ 4, 4 }, 3), "red")'
)
shell.write("rows.csv", "a,b\n1,x\n")
shell.write("rows.json", '{ "a": [2] }')
shell.script(
  "kit.lua",
  [[
  local canvas = craze.canvas { size = { 40, 30 }, background = "white" }
  local gap = craze.trait("gap", { choices = { 8, 9 } }) + craze.data("rows.csv")[1].a
  canvas:stroke(craze.flow { heading = craze.field.x(), spacing = gap }, "black")
  local circles = craze.pack { radius = { 5, 7 }, gap = craze.data("rows.json").a[1] }
  canvas:fill(circles, "red")
  local triangles = craze.delaunay { { 2, 2 }, { 20, 4 }, { 9, 20 }, { 25, 22 } }
  canvas:fill(triangles:extrude { height = 3 }, "blue")
  local index = craze.index()
  index:add(circles[1])
  canvas:fill(craze.circle({ 3, 3 }, #index:near(canvas.center, 99)), "green")
  canvas:fill(craze.text("l", { size = 9, along = craze.line { { 2, 20 }, { 30, 28 } } }), "black")
  canvas:place("placed.lua", { frame = craze.rect(30, 0, 9, 9) })]]
)
shell.script(
  "book.lua",
  [[
  local canvas = craze.canvas { size = { 40, 30 }, background = "white" }
  local flow = craze.maze { grid = "flow", heading = 30, cell = 9, length = 8 }
  canvas:stroke(flow.cells:borders(), "black")
  canvas:stroke(craze.maze({ cell = 6, route = craze.circle(canvas.center, 9) }).walls, "red")
  canvas:stroke(craze.maze({ cell = 6, route = craze.line { { 4, 4 }, { 35, 25 } } }).walls, "red")
  canvas:pages(2, function(page)
    page:stroke(craze.text("é", { font = "stroke", at = { 9, 20 } }), "blue")
  end)]]
)
shell.script(
  "growing.lua",
  [[
  local canvas = craze.canvas { size = { 40, 30 }, background = "white" }
  local state, trails = craze.reaction { size = 15, steps = 1 }, canvas:layer { fade = 0.5 }
  local growth = craze.growth { spacing = 9, steps = 3 }
  canvas:simulate({ seconds = 1, fps = 2 }, function(_, t)
    state = state:after(1)
    trails:stroke(growth:grown(t).lines, craze.ramp { "red", "blue" }(state.v))
  end)]]
)

local PLAN = "jjjjjj"

-- Gives the run, with how many allocations the `engine` and `lua` asked for.
local function render(flags, engine, lua, lua_last)
  shell.write("plan", PLAN:pack(0, engine, engine, 0, lua, lua_last))
  local command = "rm -rf out; STARVE=plan timeout -k 5 300 %s-starved render %s"
  local run = shell.try(command:format(shell.binary, flags))
  local counts = { PLAN:unpack(shell.read "plan") }
  run.engine, run.lua, run.files = counts[1], counts[4], {}
  for name in shell.list("out"):gmatch "%S+" do
    run.files[name] = shell.read("out/" .. name)
  end
  return run
end

-- A file that was finished before the failure may stay.
local function check(run, whole, note)
  for name, bytes in pairs(run.files) do
    assert(bytes == whole.files[name], ("%s leaves a stray or wrong %s"):format(note, name))
  end
  if run.status == 0 then
    for name in pairs(whole.files) do
      assert(run.files[name], ("%s succeeds without %s"):format(note, name))
    end
  else
    expect.equal(run.status, 1, note .. ": " .. run.err)
    local last = run.err:match "[^\n]*\n$" or ""
    assert(last:find "^craze: .*out of memory: the limit", note .. " says: " .. run.err)
  end
end

-- All the numbers up to `count`, or `most` that are spread over them at random.
local function sample(count, most)
  local numbers, stretches = {}, math.min(count, most)
  for i = 1, stretches do
    numbers[i] = math.random((i - 1) * count // stretches + 1, i * count // stretches)
  end
  return numbers
end

for _, case in ipairs {
  {
    "pictures",
    "art.lua --pixels 40 --jobs 2 -o out/a.png -o out/a.svg -o out/a.pdf -o out/a.tif",
  },
  { "a plot", "art.lua --plot --hatch 3 -o out/a.svg -o out/a.dxf" },
  { "light and effects", "light.lua --pixels 40 --jobs 2 -o out/a.png -o out/a.svg -o out/a.pdf" },
  { "the everyday kit", "kit.lua --pixels 40 -o out/a.png" },
  { "a book of mazes", "book.lua --jobs 1 -o out/a.pdf" },
  { "a simulation", "growing.lua --pixels 40 -o out/a.apng" },
} do
  local name, flags = case[1], case[2]
  local whole = render(flags, 0, 0, 0)
  math.randomseed(1)

  expect.test("the engine's lack of memory for " .. name .. " is a clean failure", function()
    expect.equal(whole.status, 0, whole.err)
    assert(whole.engine > 100 and next(whole.files), "nothing was counted")
    for _, number in ipairs(sample(whole.engine, expect.seeds(20, whole.engine))) do
      local run, note = render(flags, number, 0, 0), "refusing allocation " .. number
      check(run, whole, note)
      assert(run.status == 1 or run.engine < number, note .. " goes unnoticed")
    end
  end)

  expect.test("Lua's lack of memory for " .. name .. " is survived, or a clean failure", function()
    local statuses = {}
    for i, number in ipairs(sample(whole.lua, expect.seeds(12, 300))) do
      -- After one refusal Lua collects and asks again.
      local run = render(flags, 0, number, number + i % 2)
      check(run, whole, ("refusing Lua's allocations %d to %d"):format(number, number + i % 2))
      statuses[run.status] = true
    end
    assert(statuses[0] and statuses[1], "both ends should have been met")
  end)
end
