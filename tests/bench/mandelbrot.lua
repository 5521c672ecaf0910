local craze = require "craze"

local typed = craze.param("typed", false)
local canvas = craze.canvas { size = "2000x2000px", background = "black" }
local escape = craze.fractal[typed and "escape" or "mandelbrot"] {
  formula = typed and "z^2 + c" or nil,
  center = { -0.743643887, 0.131825904 },
  span = 3e-5,
  iterations = 2000,
  bailout = 256,
}
canvas:fill(canvas.page, craze.ramp { "#0b1d3a", "#2a9d9a", "#f4efe2", "#c9820b" }(escape))
