-- The arithmetic that columns and fields share.
local check = require "craze.check"

local numeric = {}

---Arithmetic works between two columns, two fields, or either and a number. A result that is not a
---finite number is missing.
---@class craze.Numeric
local Numeric = {}

numeric.methods = Numeric

local OPERATORS = {
  __add = "add",
  __sub = "subtract",
  __mul = "multiply",
  __div = "divide",
  __idiv = "floor_divide",
  __mod = "modulo",
  __pow = "power",
}

---@class craze.NumericKind
---@field operate fun(operator: string, left: any, right: any): any
---@field extent fun(self: any): number, number The default range.

---@type table<string, craze.NumericKind>
local kinds = {}

---@param self any
---@return craze.NumericKind
local function kind_of(self)
  return kinds[getmetatable(self)]
    or check.fail "call this method with a colon, as in values:clamp(0, 1)" --[[@as any]]
end

---@param other any
---@return any
local function operand(other)
  return kinds[getmetatable(other)] and other or check.finite(other, "other")
end

---Maps `range` onto low..high, without clamping.
---@generic T
---@param self T
---@param low number|T
---@param high number|T
---@param options? { range: number[]? } The default is a column's own extent, a fractal's useful extent, or 0..1.
---@return T
function Numeric.remap(self, low, high, options)
  local kind = kind_of(self)
  local range = check.options(options, { range = check.pair }).range or { kind.extent(self) }
  if not kinds[getmetatable(low)] then check.number(low, "low") end
  if not kinds[getmetatable(high)] then check.number(high, "high") end
  local share = range[1] == range[2] and self * 0 or (self - range[1]) / (range[2] - range[1])
  return share * (high - low) + low
end

---Keeps the values between two limits. With one limit, it is the greater or the lesser of two.
---@generic T
---@param self T
---@param low? number|T Default 0, with `high` 1, when neither is given.
---@param high? number|T
---@return T
function Numeric.clamp(self, low, high)
  local operate = kind_of(self).operate
  if low == nil and high == nil then
    low, high = 0, 1
  end
  if type(low) == "number" and type(high) == "number" and low > high then
    check.fail("clamp needs the lower limit first, not %g, %g", low, high)
  end
  if low ~= nil then self = operate("greater", self, low) end
  return high ~= nil and operate("lesser", self, high) or self
end

---The lesser of the two, at each place or for each item.
---@generic T
---@param self T
---@param other number|T
---@return T
function Numeric.min(self, other) return kind_of(self).operate("lesser", self, operand(other)) end

---The greater of the two, at each place or for each item.
---@generic T
---@param self T
---@param other number|T
---@return T
function Numeric.max(self, other) return kind_of(self).operate("greater", self, operand(other)) end

---The square root, missing where the value is negative.
---@generic T
---@param self T
---@return T
function Numeric.sqrt(self) return kind_of(self).operate("power", self, 0.5) end

---Rounds down to a whole number.
---@generic T
---@param self T
---@return T
function Numeric.floor(self) return kind_of(self).operate("floor_divide", self, 1) end

---Bends 0..1 into an S that starts and ends gently. Values outside it are clamped.
---@generic T
---@param self T
---@return T
function Numeric.ease(self) return kind_of(self).operate("ease", self, 0) end

---Drops the sign.
---@generic T
---@param self T
---@return T
function Numeric.abs(self) return kind_of(self).operate("abs", self, 0) end

---The natural logarithm, missing where the value is not positive.
---@generic T
---@param self T
---@return T
function Numeric.log(self) return kind_of(self).operate("log", self, 0) end

---e to this power.
---@generic T
---@param self T
---@return T
function Numeric.exp(self) return kind_of(self).operate("power", math.exp(1), self) end

---The smooth step: 0 at `low` and 1 at `high`, and level beyond them. `high` may be the lesser.
---@generic T
---@param self T
---@param low number|T
---@param high number|T
---@return T
function Numeric.step(self, low, high)
  kind_of(self)
  if not kinds[getmetatable(low)] then check.finite(low, "low") end
  if not kinds[getmetatable(high)] then check.finite(high, "high") end
  if low == high then return Numeric.ease(Numeric.clamp(self - low, -1, 1) * 1e300) end
  return Numeric.ease((self - low) / (high - low))
end

---These values where `t` is 0, and the other's where it is 1.
---@generic T
---@param self T
---@param other number|T
---@param t? number|T Default 0.5.
---@return T
function Numeric.mix(self, other, t)
  kind_of(self)
  if not kinds[getmetatable(other)] then check.finite(other, "other") end
  if not kinds[getmetatable(t)] then t = check.finite(t or 0.5, "t") end
  return self + (other - self) * t
end

---The sine, of degrees.
---@generic T
---@param self T
---@return T
function Numeric.sin(self) return kind_of(self).operate("sine", self, 0) end

---The cosine, of degrees.
---@generic T
---@param self T
---@return T
function Numeric.cos(self) return kind_of(self).operate("sine", self + 90, 0) end

---Fills in what is missing.
---@generic T
---@param self T
---@param fallback number|T
---@return T
function Numeric.default(self, fallback) return kind_of(self).operate("default", self, fallback) end

---Keeps the values where the condition is above 0. The rest are missing.
---@generic T
---@param self T
---@param condition T
---@return T
function Numeric.where(self, condition)
  if kinds[getmetatable(condition)] ~= kind_of(self) then
    check.expected("condition", "a " .. getmetatable(self) .. " too", condition)
  end
  return self + 0 / Numeric.clamp(condition, 0) -- 0 / 0 is missing.
end

---Adds the shared methods that a class lacks, and returns the metamethods for it.
---@param name string
---@param methods table
---@param kind craze.NumericKind
---@return table
function numeric.extend(name, methods, kind)
  kinds[name] = kind
  for key, method in next, Numeric do
    methods[key] = methods[key] or method
  end
  local meta = { __unm = function(self) return kind.operate("subtract", 0, self) end }
  for event, operator in next, OPERATORS do
    meta[event] = function(left, right) return kind.operate(operator, left, right) end
  end
  return meta
end

---The default range of a column or a field.
---@param values any
---@return number low, number high
function numeric.extent(values) return kind_of(values).extent(values) end

return numeric
