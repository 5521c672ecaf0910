local expect = require "scripts.expect"
local shell = require "cli.shell"

-- The frames draw from a stream and change the top level's variables, to tempt leaks between them.
shell.script(
  "film.lua",
  [[
  local canvas = craze.canvas { size = "100x60px", background = "white" }
  local dice, calls, seen = craze.random "look", 0, {}
  local maze = craze.maze { within = craze.rect(0, 20, 100, 40), cell = 10 }
  canvas:fill(craze.rect(0, 0, 100, 10), "blue")
  print "top"
  canvas:animate({ seconds = 1, fps = 5, loop = craze.param("loop", false) }, function(target, t, n)
    calls, seen[#seen + 1] = calls + 1, n
    print(("%d %.2f %d %d"):format(n, t, calls, #seen))
    target:fill(craze.rect(0, 0, 10 + 80 * t, 10), "red")
    target:fill(craze.circle({ dice:float(0, 100), 15 }, 2 + math.random()), "black")
    target:fill(maze:grown(t).cells, "teal")
    target:stroke(craze.maze { within = maze.cells.bounds, cell = 10 }.walls, "black")
  end)]]
)

local function printed(flags)
  local lines = {}
  for line in shell.craze("render film.lua " .. flags).out:gmatch "[^\n]+" do
    lines[#lines + 1] = line
  end
  table.sort(lines)
  return table.concat(lines, ", ")
end

expect.test(
  "the top level runs once, and each frame starts from what it left",
  function()
    expect.equal(
      printed "--frames 1..5 -o 'png/{frame}.png' -o 'svg/{frame}.svg'",
      "1 0.00 1 1, 2 0.25 1 1, 3 0.50 1 1, 4 0.75 1 1, 5 1.00 1 1, top"
    )
  end
)

expect.test(
  "a loop stops one frame short of t = 1",
  function()
    expect.equal(
      printed "--set loop=true --frames 4..5 -o 'loop/{frame}.png'",
      "4 0.60 1 1, 5 0.80 1 1, top"
    )
  end
)

expect.test("a frame alone equals that frame of a sequence", function()
  shell.craze "render film.lua --frames 4..4 --jobs 1 -o alone.png -o alone.svg"
  local pngs, svgs = shell.lines "ls png/*", shell.lines "ls svg/*"
  expect.equal(#pngs, 5)
  expect.equal(shell.same("alone.png", pngs[4]), true)
  expect.equal(shell.same("alone.svg", svgs[4]), true)
  expect.equal(shell.same("alone.png", pngs[3]), false)
end)

expect.test("--time picks a moment, drawn above the top level", function()
  shell.craze "render film.lua --time 0.5 -o half.png"
  local half = shell.picture "half.png"
  expect.equal(half:hex(49, 5) .. half:hex(50, 5), "#ff0000#0000ff")
  expect.equal(shell.difference(half, shell.picture(shell.lines("ls png/*")[3]), 1), 0)
  expect.equal(shell.info("half.png").digest, shell.info("film.lua --time 0.5").digest)
end)

expect.test(
  "a still shows the last frame",
  function() expect.equal(printed "-o still.png", "5 1.00 1 1, top") end
)

expect.test("frames that do not exist, or would share one file, are refused", function()
  for _, flags in ipairs { "--frames 4..6 -o 'no/{frame}.png'", "--frames 1..3 -o no/a.png" } do
    local result = shell.try(shell.binary .. " render film.lua " .. flags)
    assert(result.status == 1 or result.status == 2, flags)
    expect.holds(result.err, "frame")
    expect.equal(shell.list "no", "")
  end
end)
