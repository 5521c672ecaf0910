-- Palettes: lists of colours that belong together.
local NAMED = require "craze.palettes"
local aco = require "craze.import.aco"
local ase = require "craze.import.ase"
local check = require "craze.check"
local color = require "craze.color"
local column = require "craze.column"
local gradients = require "craze.import.gradients"
local native = require "craze.native"
local paint = require "craze.paint"
local palette_text = require "craze.import.palette_text"
local value = require "craze.value"

local palette = {}

---A list of colours.
---@class craze.Palette
---@field [integer] craze.Color
---@field paper craze.Color For the background. Of a list or a file, the lightest.
---@field ink craze.Color For lines and type. Of a list or a file, the darkest.
---@field accent craze.Color For the one thing that stands out. Of a list or a file, the most vivid.
---@operator len: integer
local Palette = {}

---@type craze.Class
local class

---The colour for a depth, or the colours for a column of them: 0 picks the first, and they repeat.
---@param depth number|craze.Column|nil
---@return any
function Palette:cycle(depth)
  local colors, depths = class.self(self).colors, column.of(depth)
  if depths then
    return paint.colors(
      native.paint_cycle(paint.pack(colors, "palette"), depths.handle),
      depths.count
    )
  end
  if depth == nil then return color.color "transparent" end
  return colors[math.floor(check.number(depth, "depth")) % #colors + 1]
end

---A getter for a role: the palette's own colour, or else the one with the most of a property.
---@param role string
---@param property string
---@param sign number
---@return fun(state: table): craze.Color
local function role_getter(role, property, sign)
  return function(state)
    local best = state.colors[1]
    for _, one in ipairs(state.colors) do
      if sign * one[property] > sign * best[property] then best = one end
    end
    return state[role] or best
  end
end

class = value.class {
  name = "palette",
  methods = Palette,
  getters = {
    paper = role_getter("paper", "lightness", 1),
    ink = role_getter("ink", "lightness", -1),
    accent = role_getter("accent", "chroma", 1),
  },
  meta = { __len = function(self) return #class.self(self).colors end },
  other = function(state, key) return type(key) == "number", state.colors[key] end,
}

---@param name string
---@return craze.Palette
local function named(name)
  local line = NAMED[string.lower(name)]
    or check.fail(
      "unknown palette %s; %s",
      check.describe(name),
      check.suggest(name, check.names(NAMED))
    )
  local all = {}
  for hex in
    string.gmatch(line --[[@as string]], "%S+")
  do
    all[#all + 1] = color.color(hex)
  end
  return class.new {
    paper = all[1],
    ink = all[2],
    accent = all[3],
    colors = { all[2], table.unpack(all, 4) },
  }
end

local TEXT_KINDS = { gpl = true, map = true, hex = true, txt = true, pal = true }

---@param file string
---@param kind string
---@param name? string
---@return number[][] colors, craze.GradientStop[]? stops
local function read_file(file, kind, name)
  if kind == "ase" then return ase.read(native.read_bytes(file), file) end
  if kind == "aco" then return aco.read(native.read_bytes(file), file) end
  if kind == "ggr" then return gradients.gimp(native.read_text(file), file) end
  if kind == "ugr" then return gradients.ultra_fractal(native.read_text(file), file, name) end
  if not TEXT_KINDS[kind] then
    check.fail(
      "cannot read %s as a palette; use a .gpl, .hex, .map, .txt, .pal, .ase, .aco, .ggr or .ugr file",
      file
    )
  end
  return palette_text.read(native.read_text(file), file, kind)
end

---The colours in an address at coolors.co, or in its last part.
---@param source string
---@return string[]?
local function coolors(source)
  local slug = string.match(source, "coolors%.co/[^?#]-([%x-]+)/?%f[?#%z]")
    or string.match(source, "^%x+%-[%x-]+$")
  if not slug and not string.find(source, "coolors.co/", 1, true) then return nil end
  local list = {}
  if
    string.gsub((slug or "") .. "-", "%x%x%x%x%x%x%-", function(hex)
      list[#list + 1] = "#" .. string.sub(hex, 1, 6)
      return ""
    end) ~= ""
  then
    check.fail(
      "cannot read %s as a coolors palette; it ends in colours such as 264653-2a9d8f",
      check.describe(source)
    )
  end
  return list
end

---@class craze.PaletteOptions
---@field name? string Which gradient of a .ugr file. By default the first.

---A palette by its name, from a file, from an address at coolors.co, or of a list of colours. A ramp
---of a gradient's file keeps that gradient's stops.
---@param source string|craze.AnyColor[]
---@param options? craze.PaletteOptions
---@return craze.Palette
function palette.palette(source, options)
  if class.of(source) then
    return source --[[@as craze.Palette]]
  end
  local colors, stops = {}, nil
  source = type(source) == "string" and coolors(source) or source
  if type(source) == "string" then
    local kind = string.match(check.string(source, "source"), "%.(%w*)$")
    if not kind then return named(source) end
    kind = string.lower(kind)
    colors, stops = read_file(
      source,
      kind,
      kind == "ugr" and check.options(options, { name = check.string }).name or nil
    )
    for i, channels in ipairs(colors) do
      colors[i] = color.wrap(channels)
    end
    if #colors == 0 then
      check.fail("%s has no colours; add some, or choose another file", source)
    end
  else
    for i = 1, #check.list(source, "source") do
      colors[i] = color.wrap(color.check(source[i], "source[" .. i .. "]"))
    end
    if #colors == 0 then check.fail "a palette needs at least one colour" end
  end
  return class.new { colors = colors, stops = stops }
end

---@param given any
---@return craze.GradientStop[]?
function palette.stops(given) return (class.of(given) or {}).stops end

---The names of the built-in palettes, sorted.
---@return string[]
function palette.palettes() return check.names(NAMED) end

return palette
