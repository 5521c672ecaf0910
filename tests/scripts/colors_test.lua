local craze = require "craze"
local expect = require "expect"

expect.test("CSS colours are read in every notation", function()
  for css, hex in pairs {
    ["#F80"] = "#ff8800",
    ["#f808"] = "#ff880088",
    RebeccaPurple = "#663399",
    transparent = "#00000000",
    ["rgb(255, 0, 51)"] = "#ff0033",
    ["rgb(100% 0% 20% / 0.2)"] = "#ff003333",
    ["hsl(120, 100%, 25%)"] = "#008000",
    ["hsl(0.5turn 100% 50%)"] = "#00ffff",
    ["hwb(0 20% 20%)"] = "#cc3333",
    ["oklch(62.796% 0.25768 29.234)"] = "#ff0000",
    ["lab(54.29 80.8 69.89)"] = "#ff0000",
  } do
    expect.equal(craze.color(css).hex, hex, css)
  end
end)

expect.test("Oklch makes a round trip", function()
  local dice = craze.random "colors"
  for _ = 1, expect.seeds(300, 20000) do
    local color = craze.color(("#%06x"):format(dice:int(0, 0xffffff)))
    expect.equal(craze.oklch(color.lightness, color.chroma, color.hue).hex, color.hex)
  end
  local white = craze.color "white"
  expect.equal(craze.oklch(white.lightness, white.chroma, white.hue).hex, "#ffffff")
end)

expect.test("mixing is in Oklab, and fading keeps the hue", function()
  expect.equal(craze.color("black"):mix("white").hex, "#636363")
  expect.equal(craze.color("red"):mix("transparent").hex, "#ff000080")
  expect.equal(craze.rgb(1, 0, 0):alpha(0.2):lighten(1).hex, "#ffffff33")
  expect.equal(craze.color("white"):darken(0.5).hex, "#636363")
end)

expect.test("a ramp honours stops, range, wrap and missing", function()
  local ramp = craze.ramp { "red", { 0.25, "lime" }, "blue" }
  expect.equal(ramp(0.25).hex, "#00ff00")
  expect.equal(ramp(7).hex, "#0000ff")
  expect.equal(ramp(-0.75, { wrap = true }).hex, "#00ff00")
  expect.equal(ramp(15, { range = { 20, 0 } }).hex, "#00ff00")
  local colors = ramp(craze.column { 10, 20, false, 50 })
  for i, hex in ipairs { "#ff0000", "#00ff00", "#00000000", "#0000ff" } do
    expect.equal(colors[i].hex, hex)
  end
  expect.equal(ramp(craze.column { false }, { missing = "white" })[1].hex, "#ffffff")
end)

expect.test("a palette cycles from depth 0", function()
  local palette = craze.palette { "red", "lime", "blue" }
  local colors = palette:cycle(craze.column { 0, 4, -1, 2.9 })
  for i, depth in ipairs { 0, 4, -1, 2.9 } do
    expect.equal(colors[i], palette[math.floor(depth) % 3 + 1])
    expect.equal(palette:cycle(depth), colors[i])
  end
  expect.equal(craze.ramp(palette)(0.5).hex, "#00ff00")
end)
