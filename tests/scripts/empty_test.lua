local craze = require "craze"
local expect = require "expect"

local canvas = craze.canvas { size = "A5" }

for name, nothing in pairs {
  ["an empty line"] = craze.line {},
  ["an empty path"] = craze.path "",
  ["an empty set"] = craze.set {},
  ["a set of empty shapes"] = craze.set { craze.polygon {} },
  ["empty text"] = craze.text "",
  ["a dot"] = craze.circle({ 5, 5 }, 0),
  ["a flat rectangle"] = craze.rect(0, 0, 50, 0),
  ["an open line"] = craze.line { { 0, 0 }, { 40, 30 } },
} do
  expect.test(name .. " is valid everywhere", function()
    local moved = nothing:translate(1, 2):rotate(30):scale(2):mirror():fit(canvas.page)
    expect.equal(moved.empty, nothing.empty)
    expect.equal(craze.set({ moved, moved:parts() }).area:sum(), 0)
    expect.equal(nothing:contains { 90, 91 }, false)
    canvas:layer({ clip = nothing }):fill(canvas.page:fit(nothing), "red")
    canvas:stroke(nothing, "red", { dash = 1, taper = { 1, 0 } })
    canvas:fill(nothing, craze.ramp { "red", "blue" }(craze.fractal.mandelbrot { frame = nothing }))
    for _, options in ipairs {
      { within = nothing },
      { within = nothing, cols = 4 },
      { cells = craze.set({ nothing }):slice(1, 0) },
    } do
      options.doors = true
      local maze = craze.maze(options)
      expect.equal(#maze.cells + #maze.walls + #maze.doors + #maze.ribbons + #maze:distances(), 0)
      expect.equal(
        maze:grown(0.5).carved + maze.stats.dead_ends + #maze:wander():grown(0.5).visited,
        0
      )
      assert(maze:solve().empty and not maze.from)
    end
    expect.equal(#craze.crack.walk({ within = nothing }):grown(0.5).lines, 0)
    if nothing.height == 0 then expect.equal(#craze.fractal.tiles({ frame = nothing }).cells, 0) end
  end)
end

expect.test("emptied cells do not break a maze", function()
  local maze = craze.maze {
    cells = craze.set { craze.line {}, craze.rect(0, 0, 1, 1), craze.rect(1, 0, 1, 1) },
    doors = true,
  }
  expect.equal(#maze.cells, 3)
  expect.equal(maze.stats.length, 1)
end)

expect.test("a maze of one cell is solved where it stands", function()
  local maze = craze.maze { within = craze.rect(0, 0, 5, 5), cell = 4 }
  expect.equal(#maze:solve().cells, 1)
  expect.equal(maze:wander().arrived, true)
  expect.equal(#craze.maze({ within = craze.rect(0, 0, 50, 3), cell = 4 }).cells, 0)
end)
