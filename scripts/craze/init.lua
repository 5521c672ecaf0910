-- What `require "craze"` gives a script.
local arranging = require "craze.arranging"
local canvas = require "craze.canvas"
local color = require "craze.color"
local evolve = require "craze.evolve"
local fields = require "craze.fields"
local make = require "craze.make"
local palette = require "craze.palette"
local pictures = require "craze.import.pictures"
local random = require "craze.random"
local tiling = require "craze.tiling"
local trait = require "craze.trait"
local value = require "craze.value"
local vec = require "craze.vec"

-- These add methods to the canvas, shapes, fields and paints.
require "craze.contour"
require "craze.frames"
require "craze.moving"
require "craze.place"
require "craze.reshape"

---@class craze
---@field seed integer|string The artwork's seed.
---@field edition craze.Edition This picture's place among those that the command renders.
local craze = {
  canvas = canvas.canvas,
  phase = canvas.phase,
  param = require("craze.param").param,
  trait = trait.trait,
  reject = trait.reject,
  random = random.random,

  vec = vec.vec,
  polar = vec.polar,
  points = require("craze.points").points,
  rect = make.rect,
  circle = make.circle,
  ellipse = make.ellipse,
  arc = make.arc,
  polygon = make.polygon,
  line = make.line,
  segments = make.segments,
  path = make.path,
  text = require("craze.text").text,
  set = require("craze.set").set,
  column = require("craze.column").column,

  color = color.color,
  rgb = color.rgb,
  oklch = color.oklch,
  ramp = require("craze.ramp").ramp,
  palette = palette.palette,
  palettes = palette.palettes,
  gradient = fields.gradient,
  grain = fields.grain,
  relief = require("craze.relief").relief,

  grid = tiling.grid,
  voronoi = tiling.voronoi,
  scatter = tiling.scatter,
  dots = tiling.dots,
  copies = tiling.copies,
  flow = arranging.flow,
  pack = arranging.pack,
  delaunay = arranging.delaunay,
  index = require("craze.index").index,
  data = require("craze.import.data").data,
  svg = pictures.svg,
  image = pictures.image,
  noise = fields.noise,
  field = value.namespace("craze.field", {
    linear = fields.linear,
    radial = fields.radial,
    angle = fields.angle,
    x = fields.x,
    y = fields.y,
  }),

  evolve = evolve.evolve,
  reaction = evolve.reaction,
  growth = require("craze.growth").growth,

  maze = require("craze.maze").maze,
  crack = value.namespace("craze.crack", require "craze.crack"),
  look = value.namespace("craze.look", require "craze.look"),
  fractal = value.namespace("craze.fractal", require "craze.fractal"),
}

return value.namespace("craze", craze, {
  seed = {
    get = function() return require("craze.native").settings.seed end,
    advice = "reseeds nothing; choose the seed with --seed, or give a generator its own `seed`",
  },
  edition = { get = trait.edition, is_unlisted = true },
})
