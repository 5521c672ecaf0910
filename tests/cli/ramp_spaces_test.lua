-- A ramp mixes in the space that it is given, as a browser does.
local expect = require "scripts.expect"
local shell = require "cli.shell"

local CSS_NAMES = { oklab = "oklab", oklch = "oklch", srgb = "srgb", linear = "srgb-linear" }
local WIDTH, ROW = 200, 10

local pairs_of_colors =
  { { "black", "white" }, { "red", "blue" }, { "white", "teal" }, { "gold", "#00f4" } }
math.randomseed(1)
for _ = 1, 4 do
  local one = ("#%06x"):format(math.random(0, 0xffffff))
  pairs_of_colors[#pairs_of_colors + 1] = { one, ("#%06x"):format(math.random(0, 0xffffff)) }
end

local fills, rects = {}, {}
for _, space in ipairs { "oklab", "oklch", "srgb", "linear" } do
  for _, ends in ipairs(pairs_of_colors) do
    local top = #fills * ROW
    fills[#fills + 1] = ("row(%d, { %q, %q, space = %q })"):format(top, ends[1], ends[2], space)
    for x = 0, WIDTH - 1, ROW do
      rects[#rects + 1] = ('<rect x="%d" y="%d" width="%d" height="%d" style="fill:color-mix(in %s, %s, %s %g%%)"/>'):format(
        x,
        top,
        ROW,
        ROW,
        CSS_NAMES[space],
        ends[1],
        ends[2],
        (x + ROW / 2 + 0.5) / WIDTH * 100
      )
    end
  end
end
local HEIGHT = #fills * ROW

shell.script(
  "rows.lua",
  ([[
local width, height, step = %d, %d, %d
local canvas = craze.canvas { size = width .. "x" .. height .. "px", background = "white" }
local way = craze.param("way", "gradient")
local function row(top, colors)
  if way == "gradient" then
    local paint = craze.gradient { from = { 0, 0 }, to = { width, 0 }, colors = colors }
    return canvas:fill(craze.rect(0, top, width, step), paint)
  end
  for x = 0, width - 1, step do
    local at = (x + step / 2 + 0.5) / width
    local value = way == "column" and craze.column { at } or at
    canvas:fill(craze.rect(x, top, step, step), craze.ramp(colors)(value, { range = { 0, 1 } }))
  end
end
%s]]):format(WIDTH, HEIGHT, ROW, table.concat(fills, "\n"))
)

expect.test("numbers, columns and gradients mix as in Chromium, in every format", function()
  local page = '<svg xmlns="http://www.w3.org/2000/svg" width="%d" height="%d">%s</svg>'
  shell.write("mixed.svg", page:format(WIDTH, HEIGHT, table.concat(rects)))
  local truth = shell.picture(shell.browse("mixed.svg", WIDTH, HEIGHT))
  shell.craze "render rows.lua -o gradient.png -o gradient.svg -o gradient.pdf"
  shell.craze "render rows.lua --set way=number -o number.png"
  shell.craze "render rows.lua --set way=column -o column.png"
  for _, name in ipairs { "number.png", "column.png", "gradient.png", "gradient.svg", "gradient.pdf" } do
    local picture = shell.picture(name, WIDTH, HEIGHT)
    for y = ROW // 2, HEIGHT, ROW do
      for x = ROW // 2, WIDTH, ROW do
        local ours, theirs = { picture:rgb(x, y) }, { truth:rgb(x, y) }
        for i = 1, 3 do
          expect.near(
            ours[i],
            theirs[i],
            3,
            ("%s, at %d of %s"):format(name, x, fills[y // ROW + 1])
          )
        end
      end
    end
  end
end)

local function middle(colors, status)
  shell.script("middle.lua", ("print(craze.ramp(%s)(0.5).hex)"):format(colors))
  local said = shell.craze("info middle.lua", status)
  return status and said.err or said.out:match "#%x+"
end

expect.test("the default is Oklab, and a palette takes a space too", function()
  expect.equal(middle '{ "black", "white" }', "#636363")
  expect.equal(middle '{ craze.palette { "black", "white" }, space = "linear" }', "#bcbcbc")
end)

expect.test("a misspelt space is refused with the right word", function()
  expect.holds(middle('{ "black", "white", space = "rgb" }', 1), "srgb")
  expect.holds(middle('{ "black", "white", spase = "srgb" }', 1), "'space'")
end)
