-- The canvas.
local check = require "craze.check"
local color = require "craze.color"
local make = require "craze.make"
local native = require "craze.native"
local paper = require "craze.paper"
local target = require "craze.target"
local value = require "craze.value"
local vec = require "craze.vec"

local canvas = {}

---The page. Its origin is the top left of the trim, and y points down.
---@class craze.Canvas: craze.Target
---@field width number
---@field height number
---@field center craze.Vec
---@field inner craze.Shape The rectangle inside the margin.
---@field page craze.Shape The trim.
---@field sheet craze.Shape The trim with its bleed.
---@field inch number An inch, in the canvas's unit.
---@field pt number A typographic point, in the canvas's unit.
local Canvas = check.merge(target.methods) --[[@as any]]

local class = value.class {
  name = "canvas",
  methods = Canvas,
  other = function(state, key) return state.fields[key] ~= nil, state.fields[key] end,
  other_names = function(state) return state.fields end,
}

target.canvases, canvas.methods, canvas.self = class, Canvas, class.self

---The state of the script's one canvas, once it is made.
---@type table?
canvas.current = nil

---@class craze.CanvasOptions
---@field size? string|number[] "A2", "letter", { 500, 700 } in mm, "50x70cm", "18x24in" or "400x400px". Default "A3".
---@field landscape? boolean Puts the long side across.
---@field margin? number|number[] One length, or `{ top, right, bottom, left }`.
---@field bleed? number How far the sheet reaches beyond the trim.
---@field background? craze.AnyColor Transparent by default.

local OPTIONS = {
  size = check.later,
  landscape = check.boolean,
  margin = function(margin, name)
    if type(margin) ~= "table" then margin = { margin, margin, margin, margin } end
    if #check.names(margin) > 0 then
      local sides = check.options(
        margin,
        { top = check.length, right = check.length, bottom = check.length, left = check.length }
      )
      margin = { sides.top or 0, sides.right or 0, sides.bottom or 0, sides.left or 0 }
    end
    if #margin ~= 4 then check.fail "'margin' takes one length, or { top, right, bottom, left }" end
    for i = 1, 4 do
      check.length(margin[i], name)
    end
    return margin
  end,
  bleed = check.between(0, 1e6),
  background = color.check,
}

---Makes the canvas. A script has one.
---@param options? craze.CanvasOptions
---@return craze.Canvas
function canvas.canvas(options)
  if canvas.current then
    check.fail "the script already has a canvas; for more to draw on, use canvas:layer()"
  end
  local given = check.options(options, OPTIONS)
  local width, height, in_pixels = paper.measure(given.size or "A3")
  if given.landscape and height > width then
    width, height = height, width
  end
  local top, right, bottom, left = table.unpack(given.margin or { 0, 0, 0, 0 })
  if left + right > width or top + bottom > height then
    check.fail("the margin leaves no room on a canvas of %g x %g; make it smaller", width, height)
  end
  local bleed, inch = given.bleed or 0, in_pixels and 96 or 25.4
  local page = {
    width = width,
    height = height,
    bleed = bleed,
    in_pixels = in_pixels,
    background = given.background and native.color_pack(given.background),
  }
  native.scene_begin(page)
  require("craze.page").current = page
  canvas.current = {
    index = 0,
    page = page,
    stretch = 1,
    inner_box = { left, top, width - right, height - bottom },
    fields = {
      width = width,
      height = height,
      center = vec.new(width / 2, height / 2),
      inch = inch,
      pt = inch / 72,
      inner = make.rect(left, top, width - (left + right), height - (top + bottom)),
      page = make.rect(0, 0, width, height),
      sheet = make.rect(-bleed, -bleed, width + 2 * bleed, height + 2 * bleed),
    },
  }
  return class.new(canvas.current)
end

---A typographic point in the canvas's unit.
---@return number
function canvas.point() return canvas.current and canvas.current.fields.pt or 25.4 / 72 end

---A generator's `within` or `frame`: by default the canvas inside its margin.
---@param given any
---@param name string
---@return any
function canvas.area(given, name)
  return given
    or canvas.current and canvas.current.fields.inner
    or check.expected(name, "a shape, or make the canvas first", nil)
end

---The canvas inside its margin, for the default of an option.
---@param name string
---@return craze.Shape
function canvas.inner_for(name)
  return canvas.current and canvas.current.fields.inner
    or check.expected(name, "it, or make the canvas first", nil) --[[@as any]]
end

---Maps a..b to 0..1 and clamps, to give one part of an animation its own clock.
---@param t number
---@param a number
---@param b number
---@return number
function canvas.phase(t, a, b)
  t, a, b = check.number(t, "t"), check.number(a, "a"), check.number(b, "b")
  if a == b then return t < a and 0 or 1 end
  return math.max(0, math.min(1, (t - a) / (b - a)))
end

return canvas
