-- Fractal flames.
local check = require "craze.check"
local color = require "craze.color"
local native = require "craze.native"
local paint = require "craze.paint"
local plane = require "craze.fractal.plane"
local ramp = require "craze.ramp"
local random = require "craze.random"

local flame = {}

---@class craze.FlameTransform
---@field affine? number[] `{ a, b, c, d, e, f }`: x' = ax + by + e, y' = cx + dy + f.
---@field variations? table<string, number> Weights and parameters, as in `{ julian = 1, julian_power = 3 }`. By default linear.
---@field post? number[] A second affine map, after the variations.
---@field weight? number How often it is chosen. Default 1.
---@field color? number The place in the palette, from 0 to 1, that it draws points toward.
---@field color_speed? number How far. Default 0.5.
---@field opacity? number How much of the points that it makes are drawn. Default 1.
---@field chaos? number[] Factors of each transform's weight, when it would follow this one.

---@class craze.FlameOptions: craze.Seeded
---@field frame? craze.Shape It is fitted to these bounds, and goes on beyond them.
---@field transforms? craze.FlameTransform[] Without them, the seed chooses a flame.
---@field final? craze.FlameTransform Applied to each point as it is drawn.
---@field palette? craze.Palette|craze.Ramp|craze.AnyColor[] The colours that the transforms draw points toward.
---@field center? number[] The point of its own plane at the frame's centre. There, y points down.
---@field span? number The frame's width on that plane.
---@field angle? number Turns the picture clockwise.
---@field brightness? number By default 4, adjusted to the size of a flame that is fitted to the frame.
---@field gamma? number Default 3.
---@field gamma_threshold? number Below it, gamma fades out. Default 0.02.
---@field vibrancy? number From 0, pastel, to 1, the default.
---@field smooth? boolean Blurs the sparse parts. Default true.
---@field background? craze.AnyColor Transparent by default.
---@field resolution? integer A picture with fewer pixels along the frame is made at this size and averaged down. Default 1,000.
---@field samples? number The points at that resolution. A larger picture takes more. Default 25 million.

local KINDS = native.variations()

---A check for every variation's weight and parameter.
---@type table<string, craze.Check>
flame.NAMES = {}
for _, kind in ipairs(KINDS) do
  flame.NAMES[kind[1]] = check.number
  for i = 2, #kind, 2 do
    flame.NAMES[kind[1] .. "_" .. kind[i]] = check.number
  end
end

---@param given any
---@return number[][]
local function check_variations(given)
  if type(given) == "string" then given = { [given] = 1 } end
  for _, name in ipairs(type(given) == "table" and check.names(given) or {}) do
    if not flame.NAMES[name] then
      check.fail("unknown variation '%s'; %s", name, check.suggest(name, check.names(flame.NAMES)))
    end
  end
  local values, list = check.options(given, flame.NAMES), {}
  for index, kind in ipairs(KINDS) do
    local variation = { index, values[kind[1]] or 0 }
    for i = 2, #kind, 2 do
      variation[#variation + 1] = values[kind[1] .. "_" .. kind[i]] or kind[i + 1]
    end
    list[#list + 1] = variation[2] ~= 0 and variation or nil
  end
  if #list > 16 then check.fail "a transform takes at most 16 variations" end
  return list
end

local IDENTITY = { 1, 0, 0, 1, 0, 0 }
local TRANSFORM = {
  affine = plane.affine,
  post = plane.affine,
  variations = check_variations,
  weight = check.length,
  color = check.share,
  color_speed = check.share,
  opacity = check.share,
  chaos = function(given, name)
    local factors = {}
    for i = 1, #check.list(given, name) do
      factors[i] = check.length(given[i], name .. "[" .. i .. "]")
    end
    return factors
  end,
}

---@param given any
---@param defaults table
---@return table
local function check_transform(given, defaults)
  return check.merge(
    { affine = IDENTITY, post = IDENTITY, weight = 1, variations = { { 1, 1 } } },
    defaults,
    check.options(given, TRANSFORM)
  )
end

---@param given any
---@param name string
---@return table[]
local function check_transforms(given, name)
  local transforms, total = {}, 0
  for i = 1, #check.list(given, name) do
    transforms[i] = check_transform(given[i], { color = (i - 1) / math.max(1, #given - 1) })
    total = total + transforms[i].weight
  end
  if #transforms > 100 or total == 0 then
    check.fail("'%s' takes from 1 to 100 transforms, and one needs a weight above 0", name)
  end
  return transforms
end

local FLAME = check.merge(random.OPTIONS, plane.VIEW, {
  transforms = check_transforms,
  final = function(final) return check_transform(final, { color_speed = 0 }) end,
  palette = function(palette, name)
    return ramp.check(
      type(palette) == "string" and require("craze.palette").palette(palette) or palette,
      name
    )
  end,
  brightness = check.between(0, 1e6),
  gamma = check.between(0.01, 1e6),
  gamma_threshold = check.share,
  vibrancy = check.share,
  smooth = check.boolean,
  background = function(given, name) return native.color_pack(color.check(given, name)) end,
})

local FLOWING = {
  "spherical",
  "spherical",
  "julia",
  "julian",
  "swirl",
  "disc",
  "polar",
  "eyefish",
  "bubble",
  "horseshoe",
  "spiral",
  "heart",
  "sinusoidal",
  "curl",
}

---One heavy map that turns and shrinks a little, which repeats the others along a spiral.
---@param dice craze.Random
---@return table[]
local function invent(dice)
  local function affine(size, skew, reach)
    local turn = dice:float(2 * math.pi)
    local other, squash = turn + dice:float(-skew, skew), 1 - dice:float(skew)
    return {
      size * math.cos(turn),
      -size * squash * math.sin(other),
      size * math.sin(turn),
      size * squash * math.cos(other),
      dice:float(-reach, reach),
      dice:float(-reach, reach),
    }
  end
  local transforms = {
    {
      affine = affine(dice:float(0.8, 0.94), 0.06, 0.4),
      weight = dice:float(2.5, 6),
      color = 0,
      color_speed = 0.12,
      variations = { linear = 1 },
    },
  }
  local count = dice:int(2, 3)
  for i = 1, count do
    local variations = {
      [dice:pick(FLOWING)] = dice:float(0.35, 1),
      julian_power = dice:int(2, 5),
      curl_c1 = dice:float(),
      curl_c2 = dice:float(0.5),
    }
    variations.linear = dice:chance(0.3) and dice:float(0.3) or nil
    transforms[i + 1] = {
      affine = affine(dice:float(0.45, 1.1), 0.45, 0.9),
      weight = dice:float(0.3, 1),
      color = 0.4 + 0.6 * i / count,
      color_speed = 0.7,
      variations = variations,
    }
  end
  return check_transforms(transforms, "transforms")
end

---Of some random flames, the one that is most nearly neither a thread nor a fog.
---@param spec table
local function choose(spec)
  local dice, best, least = random.private(spec.seed), nil, math.huge
  for _ = 1, 6 do
    spec.transforms = invent(dice)
    local fault =
      math.abs(math.log((native.point_source_survey(native.chaos(spec), 0.015) or 1e-9) / 0.2))
    if fault < least then
      best, least = spec.transforms, fault
    end
  end
  spec.transforms = best
end

---A fractal flame, as a paint that is worked out at the output's resolution.
---@param options? craze.FlameOptions
---@return craze.Paint
function flame.flame(options)
  local spec = check.options(options, FLAME)
  spec.seed, spec.frame = random.seed_for(spec, "fractal"), plane.frame(spec.frame)
  spec.palette = spec.palette
    or ramp.check({ "#27407a", "#2f8fa3", "#f3e3bd", "#f09a3e", "#c8371f" }, "palette")
  if not spec.transforms then choose(spec) end
  spec.source = native.chaos(spec)
  local cover, left, top, right, bottom = native.point_source_survey(spec.source, 0.015)
  if not cover then
    check.fail "this flame has no points to show: they all fly off or are clear; check its transforms"
  end
  if not spec.frame then
    return paint.shaded(
      native.ramp_field(
        spec.palette,
        native.field_operate("divide", native.field_constant(0), native.field_constant(0)),
        0,
        1,
        false,
        { 0, 0, 0, 0 }
      )
    )
  end
  local margin = 0.12 * math.max(right - left, bottom - top, 1e-3)
  spec.to_page =
    plane.to_page(spec, { left - margin, top - margin, right + margin, bottom + margin }, 1)
  -- A flame's density, and so its brightness, falls as it grows on its plane.
  local typical = 1 / math.max(cover * (margin / 0.12) ^ 2, 1e-9)
  spec.brightness = spec.brightness or spec.span and 4 or 0.42 / math.log(1 + typical)
  return paint.shaded(native.expose(check.merge({
    gamma = 3,
    gamma_threshold = 0.02,
    vibrancy = 1,
    smooth = true,
    resolution = 1000,
    samples = 2.5e7,
  }, spec)))
end

return flame
