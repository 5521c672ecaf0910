-- Colours. The engine takes each as the list { r, g, b, a }.
local check = require "craze.check"
local native = require "craze.native"
local value = require "craze.value"

local color = {}

---A colour in sRGB. Any CSS colour string serves in its place.
---@class craze.Color
---@field hex string Such as "#0a6e6e", with two more digits when it is translucent.
---@field r number From 0 to 1.
---@field g number
---@field b number
---@field a number
---@field lightness number In Oklch, from 0 to 1.
---@field chroma number
---@field hue number
local Color = {}

---@alias craze.AnyColor craze.Color|string

---@type craze.Class
local class

local parsed = setmetatable({}, { __mode = "v" })

---The channels of a colour, or nil and what is wrong with its text.
---@param given any
---@return number[]?, string?
function color.read(given)
  if type(given) ~= "string" then return class.of(given) end
  local channels, problem = parsed[given], nil
  if not channels then
    channels, problem = native.color_parse(given)
  end
  parsed[given] = channels
  return channels, problem
end

---@param given any
---@param name string
---@return number[]
function color.check(given, name)
  local channels, problem = color.read(given)
  if problem then check.fail("%s", problem) end
  return channels or check.expected(name, "a colour such as '#0a6e6e'", given) --[[@as any]]
end

---@param channels number[]
---@return craze.Color
function color.wrap(channels) return class.new(channels) end

---Reads a colour as CSS writes it.
---@param css craze.AnyColor
---@return craze.Color
function color.color(css) return class.new(color.check(css, "css")) end

local VARYING = { column = true, field = true }

---@param one any
---@param two any
---@param three any
---@param alpha any
---@return boolean
local function varies(one, two, three, alpha)
  return VARYING[getmetatable(one)]
    or VARYING[getmetatable(two)]
    or VARYING[getmetatable(three)]
    or VARYING[getmetatable(alpha)]
    or false
end

---A colour from its channels, each from 0 to 1. With columns it gives a colour for each item, and
---with fields a paint. Their values are clamped, and it is clear where one is missing.
---@param r number|craze.Column|craze.Field
---@param g number|craze.Column|craze.Field
---@param b number|craze.Column|craze.Field
---@param a? number|craze.Column|craze.Field
---@return craze.Color|any
function color.rgb(r, g, b, a)
  if varies(r, g, b, a) then return require("craze.channels").paint("rgb", { r, g, b, a or 1 }) end
  return class.new {
    check.share(r, "r"),
    check.share(g, "g"),
    check.share(b, "b"),
    check.share(a or 1, "a"),
  }
end

---A colour from its lightness (0 to 1), chroma (0 to about 0.3) and hue in degrees. One that is too
---vivid for sRGB gives up chroma. It takes columns or fields as `craze.rgb` does.
---@param l number|craze.Column|craze.Field
---@param c number|craze.Column|craze.Field
---@param h number|craze.Column|craze.Field
---@param a? number|craze.Column|craze.Field
---@return craze.Color|any
function color.oklch(l, c, h, a)
  if varies(l, c, h, a) then
    return require("craze.channels").paint("oklch", { l, c, h, a or 1 })
  end
  return class.new(native.color_oklch {
    check.share(l, "l"),
    check.share(c, "c"),
    check.number(h, "h"),
    check.share(a or 1, "a"),
  })
end

---Mixes in Oklab. With a field for `t` or a paint for `other`, it gives a paint.
---@param other craze.AnyColor|craze.Paint
---@param t? number|craze.Field 0 is this colour and 1 the other. Default 0.5.
---@return craze.Color|any
function Color:mix(other, t)
  if getmetatable(t) == "field" or getmetatable(other) == "paint" then
    return require("craze.paint").mix(class.new(class.self(self)), other, t)
  end
  local from, to = class.self(self), color.check(other, "other")
  t = check.share(t or 0.5, "t")
  return class.new(t == 0 and from or t == 1 and to or native.color_mix(from, to, t))
end

---Mixes toward white.
---@param t number From 0 to 1.
---@return craze.Color
function Color:lighten(t)
  return Color.mix(self, class.new { 1, 1, 1, class.self(self)[4] }, check.share(t, "t"))
end

---Mixes toward black.
---@param t number From 0 to 1.
---@return craze.Color
function Color:darken(t)
  return Color.mix(self, class.new { 0, 0, 0, class.self(self)[4] }, check.share(t, "t"))
end

---The same colour with this opacity.
---@param a number From 0 to 1.
---@return craze.Color
function Color:alpha(a)
  local channels = class.self(self)
  return class.new { channels[1], channels[2], channels[3], check.share(a, "a") }
end

local getters = {
  hex = function(channels)
    local packed = native.color_pack(channels)
    return packed & 255 == 255 and string.format("#%06x", packed >> 8)
      or string.format("#%08x", packed)
  end,
}
for i, name in ipairs { "r", "g", "b", "a" } do
  getters[name] = function(channels) return channels[i] end
end
for i, name in ipairs { "lightness", "chroma", "hue" } do
  getters[name] = function(channels) return native.color_to_oklch(channels)[i] end
end

class = value.class {
  name = "colour",
  methods = Color,
  getters = getters,
  meta = {
    __tostring = function(self) return self.hex end,
    __concat = function(a, b) return tostring(a) .. tostring(b) end,
    __eq = function(a, b) return class.of(a) ~= nil and class.of(b) ~= nil and a.hex == b.hex end,
  },
}

return color
