local craze = require "craze"
local expect = require "expect"
local listed = require "listed"

expect.test("a refused canvas does not use up the script's one", function()
  expect.fails("unknown size", craze.canvas, { size = "A22" })
  expect.fails("sides must be", craze.canvas, { size = "1x" .. ("9"):rep(320) })
  expect.fails("no room", craze.canvas, { size = "A4", margin = 110 })
end)

local canvas =
  craze.canvas { size = "A4", landscape = true, margin = { 10, 20, 30, 40 }, bleed = 3 }

local function frame(shape)
  return listed { shape:point(0, 0).x, shape:point(0, 0).y, shape.width, shape.height }
end

expect.test("the canvas has its page, margin, bleed and units", function()
  expect.equal(frame(canvas.page), "0 0 297 210")
  expect.equal(frame(canvas.inner), "40 10 237 170")
  expect.equal(frame(canvas.sheet), "-3 -3 303 216")
  expect.equal(canvas.center, craze.vec(148.5, 105))
  expect.near(canvas.pt * 72, 25.4, 1e-12)
  expect.equal(frame(craze.maze({ cols = 3, rows = 3 }).cells), frame(canvas.inner))
  expect.fails("already has a canvas", craze.canvas)
end)

expect.test("drawing refuses what cairo cannot draw", function()
  local layer = canvas:layer({ name = "ink" }):layer()
  for _, options in ipairs {
    { width = 1e12 },
    { width = -1 },
    { dash = { 0, 0 } },
    { dash = 1e-9 },
    { opacity = 2 },
    { taper = {} },
  } do
    expect.fails(next(options), layer.stroke, layer, canvas.page, "red", options)
  end
  expect.fails("did you mean 'multiply'", canvas.layer, canvas, { blend = "multipy" })
  expect.fails("2 colours for 1 item", canvas.fill, canvas, canvas.page, { "red", "blue" })
  expect.fails("not a paint", canvas.fill, canvas, canvas.page, craze.ramp { "red" })
end)

expect.test(
  "phase maps and clamps",
  function()
    expect.equal(
      listed { craze.phase(0, 0.5, 1), craze.phase(0.75, 0.5, 1), craze.phase(2, 0.5, 1) },
      "0 0.5 1"
    )
  end
)

expect.test("a parameter gives its default, in its kind", function()
  expect.equal(craze.param("ink", "#f00").hex, "#ff0000")
  expect.equal(craze.param("spot", { 1, 2 }), craze.vec(1, 2))
  expect.fails("above its maximum", craze.param, "size", 9, { max = 5 })
  expect.fails("another default", craze.param, "ink", "#00f")
end)

canvas:animate({ seconds = 2, fps = 5, loop = true }, function(_, t, n)
  expect.test(
    "a still shows the last frame, one short of the loop",
    function() expect.equal(listed { t, n }, "0.9 10") end
  )
end)
