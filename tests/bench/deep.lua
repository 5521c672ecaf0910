-- A spiral in the seahorse valley. plain_mpfr.c is given the same centre.
local craze = require "craze"

local canvas = craze.canvas { size = "1000x1000px" }
local field = craze.fractal.mandelbrot {
  center = {
    "-0.775683768009053797469483503934741045728246504615800394794952",
    "0.136467368294690124733274409617848765197772111592467696407800",
  },
  span = "1e-50",
  iterations = 20000,
}
canvas:fill(canvas.page, craze.ramp { "black", "teal", "white" }(field))
