-- Kalles Fraktaler's .kfr files: lines of `Key: value` that give one location.
local check = require "craze.check"
local native = require "craze.native"
local unread = require "craze.import.unread"

local kfr = {}

local PRESETS = { [0] = "mandelbrot", "burning_ship", "buffalo", "celtic", "tricorn" }

-- What is read, what only colours or computes the picture, and what is harmless at one value.
local KNOWN = unread.known [[
  re im zoom iterations rotateangle imagpointsup fractaltype power seedr seedi usehybridformula hybridformula
  color* multicolor* blendmc iterdiv smooth* slope* differences interiorcolor flat texture* inversetransition
  bailout* version period glsl useopengl usesrgb triangleinequalityaverage stretchangle imagewidth imageheight
  window* zoomsize thread* approx* autoapprox* glitch* maxreferences reference* solveglitch* autosolve* guessing
  jitter* derivatives shrink* animatezoom arbitrarysize reusereference* autoiterations show* nore* mirror
  longdouble* floatexp* use* numbertype* isolatedglitch* save* exr* halfcolour opengl* opencl* transparentzoom
  ratio=360 factorar=1 real=1 imag=1
]]

---The formula of a hybrid that has one plain step, or nil.
---@param hybrid string
---@return string?
local function plain_hybrid(hybrid)
  local abs_x, abs_y, minus_x, minus_y, power, re, im = string.match(
    hybrid,
    "^0/1|([01]),([01]),([01]),([01]),(%d+),([-.%d]+),([-.%d]+);0,0,0,0,0,0,0;0$"
  )
  local function part(name, abs, minus)
    return (minus == "1" and "-" or "+") .. (abs == "1" and "abs" or "") .. "(" .. name .. ")"
  end
  return abs_x
    and string.format(
      "(%s + (%s)*i) * (%s + i*(%s))^%s + c",
      re,
      im,
      part("x", abs_x, minus_x),
      part("y", abs_y, minus_y),
      power
    )
end

---@param values table<string, { [1]: string, [2]: integer, [3]: string }>
---@param file string
---@param aspect number
---@return table
local function read(values, file, aspect)
  local function decimal(key, otherwise)
    local text, line = table.unpack(values[key] or { otherwise, 1 })
    if not native.magnitude(text) then
      check.fail("%s:%d: %s is not a number", file, line, check.describe(text))
    end
    return text
  end
  local digits, power = string.match(decimal("zoom", "1"), "^([^eE]*)[eE]?(.*)$")
  local zoom = tonumber(string.find(digits, "%.") and digits or digits .. ".0") or 0
  local width = 4 * aspect / zoom
  if not (width > 0 and width < math.huge) then
    check.fail("%s:%d: the zoom must be above 0, as in 1.5e20", file, values.zoom[2])
  end
  local span, shift = string.match(string.format("%.16e", width), "^(.*)e(.*)$")
  local spec = {
    center = { decimal("re", "0"), decimal("im", "0") },
    span = string.format("%se%.0f", span, tonumber(shift) - (tonumber(power) or 0)),
    iterations = values.iterations
      and math.max(1, math.min(1e9, math.floor(tonumber(decimal("iterations", "")) or 1))),
    angle = tonumber(decimal("rotateangle", "0")),
    flip = tonumber(decimal("imagpointsup", "0")) == 0,
  }
  if not spec.flip then spec.angle = -spec.angle end
  for _, key in ipairs(check.names(values)) do
    unread.warn(file, values[key][2], { [values[key][3]] = values[key][1] }, KNOWN)
  end
  local kind = tonumber(decimal("fractaltype", "0"))
  if tonumber(decimal("usehybridformula", "0")) ~= 0 then
    local hybrid = values.hybridformula or { "", 1 }
    spec.formula = plain_hybrid(hybrid[1])
      or check.fail(
        "%s:%d: craze cannot draw the hybrid formula %s",
        file,
        hybrid[2],
        check.describe(hybrid[1])
      )
  else
    spec.preset = PRESETS[kind]
      or check.fail(
        "%s:%d: craze cannot draw FractalType %s; it knows 0 to 4",
        file,
        values.fractaltype[2],
        kind
      )
    spec.power = tonumber(decimal("power", "2"))
  end
  if tonumber(decimal("seedr", "0")) ~= 0 or tonumber(decimal("seedi", "0")) ~= 0 then
    spec.start = { decimal("seedr", "0"), decimal("seedi", "0") }
  end
  return spec
end

---@param text string
---@param file string
---@return craze.Entry[]
function kfr.entries(text, file)
  local values, number = {}, 0
  for line in string.gmatch(string.gsub(text, "\u{a0}", " ") .. "\n", "([^\n]*)\n") do
    local key, value = string.match(line, "^%s*(%w+)%s*:%s*(.*)$")
    number = number + 1
    if key then
      values[string.lower(key)] =
        { check.string(string.match(value, "^.*%S") or "", key), number, key }
    end
  end
  if not (values.re or values.zoom or values.fractaltype) then return {} end
  return {
    {
      name = string.match(file, "([^/]*)%.%w+$"),
      read = function(_, aspect) return read(values, file, aspect) end,
    },
  }
end

return kfr
