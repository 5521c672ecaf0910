-- The plain fields, and the paints that are made like them.
local canvas = require "craze.canvas"
local check = require "craze.check"
local field = require "craze.field"
local geometry = require "craze.geometry"
local native = require "craze.native"
local paint = require "craze.paint"
local ramp = require "craze.ramp"
local random = require "craze.random"
local vec = require "craze.vec"

local fields = {}

local check_size = check.between(1e-6, 1e12)

---@class craze.LinearOptions
---@field from? craze.Point Where it is 0. By default the top of the canvas's inner area.
---@field to? craze.Point Where it is 1. By default the bottom.

---@class craze.RadialOptions
---@field center? craze.Point Where it is 0. By default the centre of the canvas's inner area.
---@field radius? number Where it reaches 1. By default half that area's long side.

local LINEAR = { from = vec.check, to = vec.check }
local RADIAL = { center = vec.check, radius = check_size }

---@param options table
---@return craze.Vec, craze.Vec
local function ends_of(options)
  local from = options.from or canvas.inner_for("from"):point(0.5, 0)
  local to = options.to or canvas.inner_for("to"):point(0.5, 1)
  if (to - from).length < 1e-9 then
    check.fail "'from' and 'to' are the same point; move them apart"
  end
  return from, --[[@as craze.Vec]]
    to --[[@as craze.Vec]]
end

---@param options table
---@return craze.Vec, number
local function circle_of(options)
  local center = options.center or canvas.inner_for("center").center --[[@as craze.Vec]]
  return center, options.radius or geometry.size(geometry.self(canvas.inner_for "radius")) / 2
end

---Rises from 0 to 1 between two points, and stays so beyond them.
---@param options? craze.LinearOptions
---@return craze.Field
function fields.linear(options)
  return field.wrap(native.field_linear(ends_of(check.options(options, LINEAR))))
end

---Rises from 0 at the centre to 1 at the radius, and stays 1 beyond.
---@param options? craze.RadialOptions
---@return craze.Field
function fields.radial(options)
  return field.wrap(native.field_radial(circle_of(check.options(options, RADIAL))))
end

---Each point's heading from the centre, from -180 to 180 degrees.
---@param options? { center: craze.Point? } By default the centre of the canvas's inner area.
---@return craze.Field
function fields.angle(options)
  local center = check.options(options, { center = vec.check }).center
    or canvas.inner_for("center"):point(0.5, 0.5)
  local across, down =
    field.handle(fields.x() - center[1], "x"), field.handle(fields.y() - center[2], "y")
  return field.wrap(native.field_operate("heading", across, down))
end

---Each point's x, for writing formulas of your own.
---@return craze.Field
function fields.x() return field.wrap(native.field_coordinate(false)) end

---Each point's y.
---@return craze.Field
function fields.y() return field.wrap(native.field_coordinate(true)) end

---@class craze.NoiseOptions: craze.Seeded
---@field scale? number About the distance from one hill to the next. By default a third of the canvas's short side.
---@field octaves? integer Layers of ever finer detail, from 1 to 12. Default 3.
---@field roughness? number Each octave's strength as a share of the last one's. Default 0.5.
---@field warp? number How far other noise pushes it about, as a share of `scale`. Default 0.
---@field time? number It flows on as this grows, and is a new picture after about 1.
---@field loop? number The time after which it repeats.
---@field fade? boolean For textures: in a picture, what is finer than a pixel fades to the mean and does not sparkle.

local NOISE = check.merge(random.OPTIONS, {
  scale = check_size,
  octaves = check.whole(1, 12),
  roughness = check.share,
  warp = check.between(0, 1000),
  time = check.number,
  loop = check_size,
  fade = check.boolean,
})

---Smooth noise from 0 to 1.
---@param options? craze.NoiseOptions
---@return craze.Field
function fields.noise(options)
  local noise = check.options(options, NOISE)
  local page = canvas.current and canvas.current.page
  noise.scale = noise.scale or page and math.min(page.width, page.height) / 3 or 100
  if noise.loop and not noise.time then
    check.fail "'loop' needs 'time', as in time = t, loop = 1"
  end
  noise.seed = random.seed_for(noise, "noise")
  return field.wrap(native.field_noise(check.merge({ octaves = 3, roughness = 0.5 }, noise)))
end

---@class craze.GradientOptions: craze.LinearOptions, craze.RadialOptions
---@field colors (craze.AnyColor|any[])[]|craze.Palette|craze.Ramp

local GRADIENT = check.merge(LINEAR, RADIAL, { colors = ramp.check })

---A linear gradient, or with `center` or `radius` a radial one. It stays vector in SVG and PDF.
---@param options craze.GradientOptions
---@return craze.Paint
function fields.gradient(options)
  local gradient = check.options(options, GRADIENT)
  local colors = gradient.colors or check.expected("colors", "a list of colours", nil)
  if not gradient.center and not gradient.radius then
    return paint.shaded(native.paint_gradient(colors, 0, ends_of(gradient)))
  end
  if gradient.from or gradient.to then
    check.fail "a gradient takes `from` and `to`, or `center` and `radius`, not both"
  end
  local center, radius = circle_of(gradient)
  return paint.shaded(native.paint_gradient(colors, radius, center, center))
end

---@class craze.GrainOptions: craze.Seeded
---@field size? number Of one speck. Default 0.25 mm, or 1 px.
---@field amount? number From 0 to 1. Default 0.1.

local GRAIN = check.merge(random.OPTIONS, { size = check_size, amount = check.share })

---Faint light and dark specks to lay over a picture, like the tooth of paper.
---@param options? craze.GrainOptions
---@return craze.Paint
function fields.grain(options)
  local grain = check.options(options, GRAIN)
  local size = grain.size or canvas.current and canvas.current.page.in_pixels and 1 or 0.25
  return paint.shaded(
    native.paint_grain(random.seed_for(grain, "grain"), size, grain.amount or 0.1)
  )
end

return fields
