-- What the fractals share: numbers on their plane, presets, and the frame.
local canvas = require "craze.canvas"
local check = require "craze.check"
local geometry = require "craze.geometry"
local native = require "craze.native"

local plane = {}

---A number as text, which keeps every digit of one that was given as text.
---@param given any
---@param name string
---@return string
function plane.decimal(given, name)
  if type(given) ~= "string" then return string.format("%.17g", check.number(given, name)) end
  local text = string.match(check.string(given, name), "^%s*(.*%S)") or ""
  local size = native.magnitude(text)
  if not size or size > 12 then
    check.expected(name, "a decimal number from -1e12 to 1e12", given)
  end
  return text
end

---@param text string
---@return number
function plane.number(text)
  return tonumber(string.find(text, "[.eE]") and text or text .. ".0") or 0
end

---`{ re, im }`, or a real number. The result also has its parts as text, in `re` and `im`.
---@param given any
---@param name string
---@return table
function plane.complex(given, name)
  if type(given) == "number" then given = { given, 0 } end
  if type(given) ~= "table" or rawlen(given) ~= 2 then check.expected(name, "{ re, im }", given) end
  local re, im = plane.decimal(given[1], name .. "[1]"), plane.decimal(given[2], name .. "[2]")
  return { plane.number(re), plane.number(im), re = re, im = im }
end

---A table of names and values, checked.
---@param given any
---@param name string
---@return table<string, table>
function plane.constants(given, name)
  if type(given) ~= "table" or getmetatable(given) or given[1] then
    check.expected(name, "a table such as { a = 1.5, b = { 0, 1 } }", given)
  end
  local constants = {}
  for _, key in ipairs(check.names(given)) do
    if key == "z" or not string.find(key, "^[%a_][%w_]*$") then
      check.fail("a constant cannot be called %s; choose another name", check.describe(key))
    end
    constants[key] = plane.complex(given[key], name .. "." .. key)
  end
  return constants
end

---Constants as the engine takes them.
---@param constants? table<string, table>
---@return table[]
function plane.list_constants(constants)
  local list = {}
  for i, name in ipairs(check.names(constants or {})) do
    local value = (constants --[[@as table]])[name]
    list[i] = { value[1], value[2], name = name }
  end
  return list
end

---Checked options, over those of a preset. `defined_by` is the option that makes a preset needless.
---@param options any
---@param checks table<string, craze.Check>
---@param presets table<string, table>
---@param defined_by string
---@param usual string The preset when there is neither.
---@return table
function plane.with_preset(options, checks, presets, defined_by, usual)
  local own =
    check.options(options, check.merge(checks, { preset = check.choice(check.names(presets)) }))
  local preset = check.options(presets[own.preset or not own[defined_by] and usual], checks)
  local spec = check.merge(preset, own)
  spec.constants = preset.constants and check.merge(preset.constants, own.constants or {})
    or own.constants
  return spec
end

---The bounds of the frame, or nil when it has no width.
---@param frame any
---@return number[]?
function plane.frame(frame)
  local box = geometry.box(geometry.check(canvas.area(frame, "frame"), "frame"))
  return box and box[3] - box[1] > 1e-9 and box or nil
end

---One affine map after another. Each is `{ a, b, c, d, e, f }`: x' = ax + by + e, y' = cx + dy + f.
---@param m number[]
---@param n number[]
---@return number[]
function plane.compose(m, n)
  return {
    n[1] * m[1] + n[2] * m[3],
    n[1] * m[2] + n[2] * m[4],
    n[3] * m[1] + n[4] * m[3],
    n[3] * m[2] + n[4] * m[4],
    n[1] * m[5] + n[2] * m[6] + n[5],
    n[3] * m[5] + n[4] * m[6] + n[6],
  }
end

---@param m number[]
---@return number[]
function plane.invert(m)
  local size = m[1] * m[4] - m[2] * m[3]
  return plane.compose(
    { 1, 0, 0, 1, -m[5], -m[6] },
    { m[4] / size, -m[2] / size, -m[3] / size, m[1] / size, 0, 0 }
  )
end

---@param given any
---@param name string
---@return number[]
function plane.affine(given, name)
  if #check.list(given, name) < 6 then
    check.expected(name, "six numbers, { a, b, c, d, e, f }", given)
  end
  local map = {}
  for i = 1, 6 do
    map[i] = check.number(given[i], name .. "[" .. i .. "]") + 0.0
  end
  return map
end

plane.VIEW = {
  frame = check.later,
  center = plane.complex,
  span = check.between(1e-9, 1e12),
  angle = check.number,
  resolution = check.whole(8, 8000),
  samples = check.between(1, 1e11),
}

---The map from a source's plane to the page, which shows `extent` unless the options say otherwise.
---@param spec table
---@param extent number[]
---@param down number 1 when y points down, and -1 when it points up.
---@return number[]
function plane.to_page(spec, extent, down)
  local box, angle = spec.frame, math.rad(spec.angle or 0)
  local cos, sin, across, tall =
    math.cos(angle), math.sin(angle), extent[3] - extent[1], extent[4] - extent[2]
  across, tall =
    across * math.abs(cos) + tall * math.abs(sin), across * math.abs(sin) + tall * math.abs(cos)
  local width, height = box[3] - box[1], math.max(box[4] - box[2], 1e-9)
  local scale = width / (spec.span or math.max(across, tall * width / height, 1e-3))
  local center = spec.center or { (extent[1] + extent[3]) / 2, (extent[2] + extent[4]) / 2 }
  return plane.compose({ 1, 0, 0, down, -center[1], -down * center[2] }, {
    scale * cos,
    -scale * sin,
    scale * sin,
    scale * cos,
    (box[1] + box[3]) / 2,
    (box[2] + box[4]) / 2,
  })
end

return plane
