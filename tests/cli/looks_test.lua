-- The looks of material, on any subject and at any size.
local expect = require "scripts.expect"
local shell = require "cli.shell"

shell.script(
  "art.lua",
  [[
  local side, kind = craze.param("side", 40), craze.param("kind", "gold")
  local canvas = craze.canvas { size = { side, side }, margin = side / 10, background = "#777" }
  local of_cracks = ("gold glaze clay pane"):find(kind)
  local subject = of_cracks and craze.crack.mud { size = side / 4 } or craze.circle(canvas.center, side / 3)
  if craze.param("empty", false) then subject = craze.set {} end
  local behind = craze.look[kind](canvas, subject)
  if behind then behind:fill(canvas.page, "#357") end]]
)

for kind in ("gold glaze clay pane paper letterpress watercolor ink pencil sand"):gmatch "%S+" do
  local render = "render art.lua --seed 2 --set kind=" .. kind
  expect.test(kind .. " fades to its mean in a thumbnail", function()
    shell.craze(render .. " --pixels 60 -o small.png")
    shell.craze(render .. " --pixels 480 -o large.png")
    local reduced = shell.decode "pngtopam large.png | pamscale -linear -reduce 8 | ppmtoppm"
    local gap, where = shell.difference(shell.picture "small.png", reduced, 6)
    expect.near(gap, 0, 14, where)
  end)
  expect.test(kind .. " draws a stamp and a wall, in every format", function()
    for _, side in ipairs { 8, 4000 } do
      shell.craze(("%s --set side=%d --pixels 90 %s"):format(render, side, shell.outputs "art"))
      shell.validate "art"
      local least, most = shell.picture("art.png"):levels()
      expect.above(most - least, 8, side)
    end
    if not ("glaze clay pane"):find(kind) then
      shell.craze(render .. " --set empty=true --pixels 9 -o art.png")
    end
  end)
end
