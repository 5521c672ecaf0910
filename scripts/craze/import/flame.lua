-- The .flame files of flam3 and Apophysis.
local check = require "craze.check"
local flame = require "craze.fractal.flame"
local native = require "craze.native"

local flame_file = {}

-- The attributes of a transform that are not variations.
local SETTINGS = {}
for name in
  string.gmatch(
    "weight color color_speed symmetry opacity coefs post chaos name animate plotmode var_color motion_frequency motion_function",
    "%S+"
  )
do
  SETTINGS[name] = true
end

---An attribute's numbers.
---@param file string
---@param element table
---@param name string
---@param least? integer
---@return number[]
local function numbers(file, element, name, least)
  local list, text = {}, element.attributes[name]
  for word in string.gmatch(text or "", "%S+") do
    local value = tonumber(word)
    list[#list + 1] = value and value >= -1e12 and value <= 1e12 and value
      or check.fail(
        "%s:%d: in %s, %s is not a usable number",
        file,
        element.line,
        name,
        check.describe(word)
      )
  end
  if text and #list < (least or 0) then
    check.fail("%s:%d: %s needs %d numbers", file, element.line, name, least)
  end
  return list
end

---@param value number?
---@return number?
local function share(value) return value and math.max(0, math.min(1, value)) end

---@param file string
---@param element table
---@return table
local function read_transform(file, element)
  local function first(name) return numbers(file, element, name)[1] end
  local function affine(name)
    local m = numbers(file, element, name, 6)
    return m[1] and { m[1], m[3], m[2], m[4], m[5], m[6] }
  end
  local variations = {}
  for _, name in ipairs(check.names(element.attributes)) do
    local own = name == "linear3D" and "linear" or name
    -- An unknown variation's parameters are judged with it: they do no harm when its weight is 0.
    local owner = string.match(name, "^(.*)_") or ""
    if flame.NAMES[own] then
      variations[own] = (variations[own] or 0) + (first(name) or 0)
    elseif
      not SETTINGS[name]
      and tonumber(element.attributes[name]) ~= 0
      and (flame.NAMES[owner] or not element.attributes[owner])
    then
      check.fail(
        "%s:%d: craze cannot draw the variation '%s'; remove it, or choose another flame",
        file,
        element.line,
        name
      )
    end
  end
  local opacity = element.attributes.plotmode == "off" and 0 or share(first "opacity")
  return {
    affine = affine "coefs",
    post = affine "post",
    variations = variations,
    weight = first "weight",
    color = share(first "color") or 0,
    color_speed = share(first "color_speed" or (1 - (first "symmetry" or 0)) / 2),
    opacity = opacity and opacity ^ math.log(10, 2), -- flam3's own curve.
    chaos = numbers(file, element, "chaos"),
  }
end

---Adds the transforms of a <symmetry> element: so many turns, and a mirror when it is negative.
---@param transforms table[]
---@param kind number
local function add_symmetry(transforms, kind)
  local turns = math.min(math.floor(math.abs(kind)), 100)
  if kind < 0 then
    transforms[#transforms + 1] = { affine = { -1, 0, 0, 1, 0, 0 }, color_speed = 0 }
  end
  for i = 1, turns - 1 do
    local cos, sin = math.cos(2 * math.pi * i / turns), math.sin(2 * math.pi * i / turns)
    transforms[#transforms + 1] = { affine = { cos, -sin, sin, cos, 0, 0 }, color_speed = 0 }
  end
end

---@param file string
---@param element table
---@param colors string[]
local function read_colors(file, element, colors)
  if element.name == "color" then
    local rgb, index =
      numbers(file, element, element.attributes.rgba and "rgba" or "rgb", 3),
      numbers(file, element, "index")[1]
    if rgb[1] and index then
      colors[math.floor(index) + 1] = string.format("rgb(%f %f %f)", rgb[1], rgb[2], rgb[3])
    end
    return
  end
  local digits = string.gsub(element.attributes.data or element.text, "%s", "")
  local skipped = (element.name == "colors" or element.attributes.format == "RGBA") and 2 or 0
  if string.find(digits, "%X") or #digits % (6 + skipped) ~= 0 then
    check.fail(
      "%s:%d: the palette is damaged; it needs hex digits for whole colours",
      file,
      element.line
    )
  end
  for at = 1, #digits, 6 + skipped do
    colors[#colors + 1] = "#" .. string.sub(digits, at + skipped, at + skipped + 5)
  end
end

---@param file string
---@param root table
---@param given table
---@param aspect number
---@return table
local function read(file, root, given, aspect)
  local function first(name) return numbers(file, root, name)[1] end
  local size, center, ground =
    numbers(file, root, "size", 2),
    numbers(file, root, "center", 2),
    numbers(file, root, "background", 3)
  local scale, colors = (first "scale" or 50) * 2 ^ (first "zoom" or 0), {}
  local spec = {
    transforms = {},
    center = { center[1] or 0, center[2] or 0 },
    angle = first "rotate",
    span = size[1] and math.max(size[1], size[2] * aspect) / scale,
    brightness = first "brightness" or 4,
    gamma = first "gamma" or 4,
    gamma_threshold = share(first "gamma_threshold" or 0.01),
    vibrancy = share(first "vibrancy"),
    smooth = first "estimator_radius" ~= 0,
    background = string.format(
      "color(srgb %f %f %f)",
      ground[1] or 0,
      ground[2] or 0,
      ground[3] or 0
    ),
  }
  for _, element in ipairs(root) do
    if element.name == "xform" then
      spec.transforms[#spec.transforms + 1] = read_transform(file, element)
    end
    if element.name == "finalxform" and element.attributes.enabled ~= "0" then
      element.attributes.enabled = nil
      spec.final = read_transform(file, element)
    end
    if element.name == "symmetry" then
      add_symmetry(spec.transforms, numbers(file, element, "kind")[1] or 0)
    end
    if element.name == "palette" or element.name == "colors" or element.name == "color" then
      read_colors(file, element, colors)
    end
  end
  if #spec.transforms == 0 then check.fail("%s:%d: this flame has no <xform>", file, root.line) end
  spec.palette = colors[1] and colors or nil
  if not spec.palette and not given.palette then
    local which = root.attributes.palette
        and "only flam3's palette number " .. root.attributes.palette
      or "no palette"
    native.warn(
      string.format(
        "%s:%d: this flame has %s, so it gets craze's own colours; pass a `palette`",
        file,
        root.line,
        which
      )
    )
  end
  return spec
end

---Each <flame> is parsed by itself, whatever stands round it.
---@param text string
---@param file string
---@return craze.Entry[]
function flame_file.entries(text, file)
  text = string.gsub(
    text,
    "<!%-%-.-%-%->",
    function(remark) return (string.gsub(remark, "[^\n]", "")) end
  )
  local entries, starts, line, counted = {}, {}, 0, 1
  for at in string.gmatch(text, "()<[Ff][Ll][Aa][Mm][Ee][%s>/]") do
    starts[#starts + 1] = at
  end
  for i, at in ipairs(starts) do
    local source = string.sub(text, at, (starts[i + 1] or 0) - 1)
    line, counted = line + select(2, string.gsub(string.sub(text, counted, at), "\n", "")), at
    local skipped, name = line, select(2, string.match(source, "^[^>]-%sname%s*=%s*([\"'])(.-)%1"))
    local named = name and native.xml('<a name="' .. string.gsub(name, '"', "&quot;") .. '"/>')
    entries[i] = {
      name = named and named.attributes.name or name or tostring(i),
      read = function(given, aspect)
        local root, problem = native.xml(
          string.rep("\n", skipped)
            .. (string.match(source, "^.-</[Ff][Ll][Aa][Mm][Ee]%s*>") or source)
        )
        return read(file, root or check.fail("%s:%s", file, problem), given, aspect)
      end,
    }
  end
  return entries
end

return flame_file
