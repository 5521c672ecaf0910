-- Another script's artwork, or an SVG drawing, within this script's.
local canvas = require "craze.canvas"
local check = require "craze.check"
local geometry = require "craze.geometry"
local make = require "craze.make"
local native = require "craze.native"
local random = require "craze.random"
local svg_notes = require "craze.import.svg_notes"
local target = require "craze.target"
local vec = require "craze.vec"

---@class craze.Target
local Target = target.methods

---@class craze.PlaceOptions
---@field frame? craze.Shape The artwork is fitted and centred in its box. By default the canvas inside its margin.
---@field seed? integer|string For a script. By default this script's.
---@field set? table<string, any> A script's parameters and traits, as `--set` gives them.

---@param given any
---@param name string
---@return string
local function as_text(given, name)
  if math.type(given) == "float" then return string.format("%.17g", check.finite(given, name)) end
  if getmetatable(given) == "colour" then return given.hex end
  if type(given) == "table" then
    return string.format("%.17g,%.17g", vec.coordinates(given, name))
  end
  if type(given) == "number" or type(given) == "boolean" then return tostring(given) end
  return check.string(given, name)
end

local OPTIONS = {
  frame = check.later,
  seed = function(seed, name)
    local text = random.OPTIONS.seed(seed, name)
    return math.tointeger(tonumber(text)) or text
  end,
  set = function(set, name)
    if type(set) ~= "table" or getmetatable(set) or #set > 0 then
      check.expected(name, 'values by name, as in { palette = "dusk" }', set)
    end
    local texts = {}
    for _, key in ipairs(check.names(set)) do
      texts[key] = as_text(set[key], key)
    end
    return texts
  end,
}

---@param layer integer
---@param file string
---@param given table
---@param box craze.Box
---@return craze.Shape
local function place_svg(layer, file, given, box)
  if given.seed or given.set then
    check.fail(
      "'%s' is for a script, and %s is a drawing; leave it out",
      given.seed and "seed" or "set",
      file
    )
  end
  local notes, left, top, width, height = native.place_svg(layer, file, box)
  svg_notes.warn(file, notes)
  return make.rect(left, top, width, height)
end

---Draws an SVG file as vectors, or another script's artwork with its own seed, streams and parameters,
---and returns the rectangle that it takes up. If that script rejects its seed, so does this one.
---@param file string From this script's folder.
---@param options? craze.PlaceOptions
---@return craze.Shape
function Target:place(file, options)
  local state, given = target.state_of(self), check.options(options, OPTIONS)
  local frame = canvas.area(given.frame, "frame")
  geometry.check(frame, "frame")
  if frame.empty or math.min(frame.width, frame.height) * state.stretch < 1e-6 then
    check.fail "'frame' has no area to place the artwork in; give a rectangle"
  end
  local low, high = frame:point(0, 0), frame:point(1, 1)
  local box = { low.x, low.y, high.x, high.y }
  if check.string(file, "file"):lower():find "%.svg$" then
    return place_svg(state.index, file, given, box)
  end
  local settings = { seed = given.seed or native.settings.seed, set = given.set }
  local left, top, width, height = native.place(state.index, file, settings, box)
  return make.rect(left, top, width, height)
end

canvas.methods.place = Target.place
