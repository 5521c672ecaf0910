-- A fill closes open lines, so every output is the same as for the polygon through their points.
local expect = require "scripts.expect"
local shell = require "cli.shell"

local function outputs(body, maker)
  shell.script(
    "art.lua",
    'local canvas = craze.canvas { size = { 100, 100 }, background = "white" }; '
      .. ("local make = craze.%s\n%s"):format(maker, body)
  )
  shell.craze("render art.lua --pixels 100 -o " .. maker .. ".png")
  shell.craze "render art.lua --plot --hatch 5 -o plot.svg"
  local lines = {}
  for points in shell.read("plot.svg"):gmatch '<poly(%l+ points=".-)"' do
    lines[#lines + 1] = points
  end
  local check = shell.try(shell.quote(os.getenv "CRAZE") .. " check art.lua").out
  return shell.picture(maker .. ".png"), table.concat(lines, "\n"), check
end

for _, case in ipairs {
  {
    "a mark over a stroke, across the trim",
    [[canvas:stroke(craze.line { { 10, 50 }, { 90, 50 } }, "blue", { width = 1 })
    canvas:fill(make { { 20, 20 }, { 120, 30 }, { 40, 90 } }, "red")]],
    "reaches the trim",
  },
  {
    "two that overlap and run opposite ways",
    [[local down, up = make { { 5, 5 }, { 105, 5 }, { 50, 95 } }, make { { 5, 90 }, { 95, 90 }, { 50, 5 } }
    canvas:fill(craze.set { down, up }, "red")]],
    "reaches the trim",
  },
  {
    "a clip",
    [[local clipped = canvas:layer { clip = make { { 20, 20 }, { 120, 30 }, { 40, 90 } } }
    clipped:stroke(craze.line { { 0, 32 }, { 110, 32 } }, "blue", { width = 1 })]],
    "reaches the trim",
  },
} do
  expect.test("open lines fill as polygons do: " .. case[1], function()
    local open, open_plot, open_check = outputs(case[2], "line")
    local closed, closed_plot, closed_check = outputs(case[2], "polygon")
    -- Where edges cross, one path and two are anti-aliased a little differently.
    expect.near((shell.difference(open, closed, 4)), 0, 3, "the picture")
    expect.above(#closed_plot, 0)
    expect.equal(open_plot, closed_plot)
    expect.holds(closed_check, case[3])
    expect.equal(open_check, closed_check)
  end)
end

expect.test("a filled line of two points shows nowhere", function()
  local picture, plot, check =
    outputs('canvas:fill(make { { -5, 20 }, { 105, 30 } }, "red")', "line")
  expect.equal(picture:levels(), 255)
  expect.equal(plot, "")
  expect.equal(check:find "trim", nil)
end)
