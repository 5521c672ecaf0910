-- The fractals.
local density = require "craze.fractal.density"
local escape = require "craze.fractal.escape"
local files = require "craze.import.fractals"

return {
  mandelbrot = escape.mandelbrot,
  julia = escape.julia,
  escape = escape.escape,
  newton = escape.newton,
  tiles = require("craze.fractal.tiles").tiles,
  lsystem = require("craze.fractal.lsystem").lsystem,
  ifs = density.ifs,
  attractor = density.attractor,
  flame = require("craze.fractal.flame").flame,
  load = files.load,
  names = files.names,
}
