-- The .flame files of flam3 and Apophysis.
local check = require "craze.check"
local flame = require "craze.fractal.flame"
local native = require "craze.native"
local unread = require "craze.import.unread"

local flame_file = {}

-- The attributes of a transform that are not variations.
local SETTINGS = unread.known [[
  weight color color_speed symmetry opacity coefs post chaos name animate* plotmode motion_* var_color
  material* mod_gamma_speed mod_contrast_speed mod_saturation_speed mod_hue_speed color_type=DIFFUSION
  wfield_type=NONE wfield_input wfield_var_param* wfield_color_intensity=0 wfield_var_amount_intensity=0
  mirror_pre_post_translations antialias_* xyCoefs xyPost
]]

-- These are no variations either, but change the picture unless they are 0.
local EFFECTS =
  { "^mod_", "^wfield_", "^color_type$", "^[yz][zx]Coefs$", "^[yz][zx]Post$", "_fx_priority$" }

-- What is read, what only sets a render's size or quality, and what is harmless at one value.
local FLAME_SETTINGS = unread.known [[
  size center scale zoom cam_zoom rotate angle background brightness gamma gamma_threshold vibrancy soloxform
  name version time nick url notes id gen plugins new_linear palette hue hue_rotation quality oversample supersample
  filter* passes batches temporal_* estimator* enable_de palette_mode palette_interpolation interpolation* curves
  overall_curve red_curve green_curve blue_curve animations stagger rotations seconds_per_rotation rotate_xforms_cw
  blend_* linear_blend sub_batch_size fuse rand_range k2 highlight_power=-1 contrast=1 saturation=1 white_level=200
  bg_transparency preserve_z meta_info_* frame frame_count fps resolution_profile quality_profile smooth_gradient
  ai_post_denoiser post_* cam_dof_* cam_xfocus cam_yfocus cam_zfocus cam_zdimcolor cam_zdimdist cam_zpos
  background_type=SINGLE_COLOR mixer_mode=OFF motion_blur_* low_density_brightness fg_opacity=1 balancing_red=1
  balancing_green=1 balancing_blue=1 zbuffer_* new_dof grad_* post_symmetry_type=NONE
]]

local ELEMENTS = unread.known "xform finalxform symmetry palette colors color edit xdata"

---Other programs' names for the same variations and parameters.
---@param name string
---@return string
local function own_name(name)
  if name == "linear3D" then return "linear" end
  if string.find(name, "^[RI][em]_[A-D]$") then return "mobius_" .. string.lower(name) end
  if string.find(name, "^Mobius") then return string.lower(name) end
  return (string.gsub(name, "^oscope_", "oscilloscope_"))
end

---Whether an attribute is a parameter of another beside it, or no variation for some other reason.
---@param name string
---@param attributes table<string, string>
---@return boolean is_setting, boolean is_idle Whether it belongs to a variation that has no weight.
local function classify(name, attributes)
  for at in string.gmatch(name, "()_") do
    local owner = string.sub(name, 1, at - 1)
    -- A name such as blur_zoom is a variation of its own.
    if attributes[owner] and not SETTINGS[owner] and not flame.NAMES[own_name(owner)] then
      return true, tonumber(attributes[owner]) == 0
    end
  end
  for _, pattern in ipairs(EFFECTS) do
    if string.find(name, pattern) then return true, false end
  end
  return not tonumber(attributes[name]), false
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
  local variations, others = {}, {}
  for _, name in ipairs(check.names(element.attributes)) do
    local own, text = own_name(name), element.attributes[name]
    local is_setting, is_idle = classify(name, element.attributes)
    if flame.NAMES[own] then
      variations[own] = (own == "linear" and variations[own] or 0) + (first(name) or 0)
    elseif is_setting then
      others[name] = not is_idle and text or nil
    elseif not unread.is_harmless(SETTINGS, name, text) then
      check.fail(
        "%s:%d: craze cannot draw the variation '%s'; remove it, or choose another flame",
        file,
        element.line,
        name
      )
    end
  end
  unread.warn(file, element.line, others, SETTINGS)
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

---Points have no z here. That shows only where one variation lifts them and another reads the height.
---@param file string
---@param line integer
---@param spec table
local function warn_of_depth(file, line, spec)
  local lifts, reads = false, false
  for _, transform in ipairs {
    spec.final or {},
    table.unpack(spec.transforms, 1, math.min(#spec.transforms, 200)),
  } do
    local v = transform.variations or {}
    local function has(name) return (v[name] or 0) ~= 0 end
    lifts = lifts
      or not has "flatten"
        and (has "blur3D" or has "hemisphere" or has "curl3D" and has "curl3D_cz")
    reads = reads or has "spherical3D" or has "curl3D" or has "julia3D"
  end
  unread.warn(
    file,
    line,
    { ["the depth of its 3D variations"] = lifts and reads and "1" or nil },
    {}
  )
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
  local scale, colors =
    (first "scale" or 50) * 2 ^ (first "zoom" or 0) * (first "cam_zoom" or 1), {}
  local spec = {
    transforms = {},
    center = { center[1] or 0, center[2] or 0 },
    angle = first "rotate" or first "angle" and -math.deg(first "angle") or nil,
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
  unread.warn(file, root.line, root.attributes, FLAME_SETTINGS)
  local solo = (first "soloxform" or -1) + 1
  for _, element in ipairs(root) do
    if not ELEMENTS[element.name] then
      unread.warn(file, element.line, { ["<" .. element.name .. ">"] = "1" }, {})
    end
    if element.name == "xform" then
      local transform = read_transform(file, element)
      spec.transforms[#spec.transforms + 1] = transform
      if solo > 0 and solo ~= #spec.transforms then transform.opacity = 0 end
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
  warn_of_depth(file, root.line, spec)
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
