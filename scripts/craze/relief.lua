-- A surface under one light.
local check = require "craze.check"
local field = require "craze.field"
local native = require "craze.native"
local page = require "craze.page"
local paint = require "craze.paint"

local relief = {}

---@class craze.ReliefOptions
---@field height craze.Field In page units. Where it has no value there is a hole.
---@field color? craze.AnyColor|craze.Paint Level, matt, open ground shows exactly this. Default white.
---@field gloss? number|craze.Field From 0 to 1. Default 0.
---@field metal? number|craze.Field From 0 to 1. Default 0.
---@field light? number The heading toward the light. Default -125, the upper left.
---@field elevation? number The light's angle above the page, from 1 to 90. Default 40.
---@field shadows? number How far cast shadows and occlusion may reach. 0 turns them off. By default as far as the height's range can cast.

local OPTIONS = {
  height = field.or_number(check.number),
  color = paint.single,
  gloss = field.or_number(check.share),
  metal = field.or_number(check.share),
  light = check.number,
  elevation = check.between(1, 90),
  shadows = check.length,
}

---A shadow fades out beyond its true length, so it needs half as much again.
---@param height craze.FieldHandle
---@param box number[]
---@param elevation number
---@return number
local function reach_of(height, box, elevation)
  local low, high = native.column_summarise(native.field_survey(height, box, 96))
  local range = low and high - low or 0
  return 1.6 * range / math.tan(math.rad(math.min(elevation, 55)))
end

---A paint that shows a surface under one light, with cast shadows and occlusion.
---@param options craze.ReliefOptions
---@return craze.Paint
function relief.relief(options)
  local given = check.options(options, OPTIONS)
  if given.height == nil then check.expected("height", "a field", nil) end
  local height, elevation = field.handle(given.height, "height"), given.elevation or 40
  local box = (field.of(given.height) or {}).box or page.box()
  return paint.shaded(native.paint_relief {
    height = height,
    color = given.color or paint.single("white", "color"),
    gloss = field.handle(given.gloss or 0, "gloss"),
    metal = field.handle(given.metal or 0, "metal"),
    light = given.light or -125,
    elevation = elevation,
    print_pixel = page.current and page.current.in_pixels and 1 or 25.4 / 300,
    -- The grid that finds shadows grows coarse with their reach, and none needs more than this.
    shadows = math.min(given.shadows or reach_of(height, box, elevation), page.size()),
  })
end

return relief
