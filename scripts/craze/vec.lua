-- Points. A vec is the list { x, y } with a metatable, so the engine reads both kinds alike.
local check = require "craze.check"
local native = require "craze.native"

local vec = {}

local cos, number, rad, sin = math.cos, check.number, math.rad, math.sin

---A point, or a step from one point to another.
---@class craze.Vec
---@field x number
---@field y number
---@field length number The distance from the origin.
---@field angle number In degrees clockwise from +x, from -180 to 180.
---@operator add(craze.Point): craze.Vec
---@operator sub(craze.Point): craze.Vec
---@operator mul(number): craze.Vec
---@operator div(number): craze.Vec
---@operator unm: craze.Vec
local Vec = {}

---@alias craze.Point craze.Vec|number[]

local meta = { __metatable = "point", __name = "point" }

---@param x number
---@param y number
---@return craze.Vec
local function new(x, y) return setmetatable({ x, y }, meta) end

vec.new = new

---@param point any
---@param name string
---@return number x, number y
local function coordinates(point, name)
  local class = getmetatable(point)
  if type(point) ~= "table" or (type(class) == "string" and class ~= "point") then
    check.expected(name, "a point such as { 10, 20 }", point)
  end
  local x, y = point[1], point[2]
  if x == nil then
    x, y = point.x, point.y
  end
  if x == nil or y == nil or rawget(point, 3) ~= nil then
    check.fail("'%s' must be a point of two numbers, such as { 10, 20 }", name)
  end
  return check.number(x, name), check.number(y, name)
end

vec.coordinates = coordinates
native.quicken_points(meta, vec, Vec)
new, coordinates = vec.new, vec.coordinates

---@param point any
---@param name string
---@return craze.Vec
function vec.check(point, name) return new(coordinates(point, name)) end

---A column of the x and y of each of a list of points, in turn.
---@param points any
---@param name string
---@return craze.ColumnHandle
function vec.pack(points, name)
  local plain = not getmetatable(check.list(points, name)) and native.plain_points(points)
    or getmetatable(points) == "list of points" and require("craze.points").pack(points, name)
  if plain then return plain end
  local flat = {}
  for i = 1, #points do
    flat[2 * i - 1], flat[2 * i] = coordinates(points[i], name .. "[" .. i .. "]")
  end
  return native.column(flat, #flat)
end

---Whether an argument that may be a point or a list of points is a list.
---@param given any
---@return boolean
function vec.is_list(given)
  return getmetatable(given) == "list of points"
    or type(given) == "table"
      and not getmetatable(given)
      and (type(given[1]) == "table" or next(given) == nil)
end

function meta.__index(point, key)
  if key == "x" then return point[1] end
  if key == "y" then return point[2] end
  if key == "length" then
    return math.sqrt(point[1] * 1.0 * point[1] + point[2] * 1.0 * point[2])
  end
  if key == "angle" then return math.atan(point[2] + 0.0, point[1] + 0.0) / math.pi * 180 end
  if Vec[key] or type(key) == "number" then return Vec[key] end
  check.fail(
    "unknown field %s of a point; %s",
    check.describe(key),
    check.suggest(key, check.names(Vec, { angle = true, length = true, x = true, y = true }))
  )
end

function meta.__newindex() check.fail "a point never changes; make another with craze.vec(x, y)" end

function meta.__add(a, b)
  local ax, ay = coordinates(a, "the left of +")
  local bx, by = coordinates(b, "the right of +")
  return new(ax + bx, ay + by)
end

function meta.__sub(a, b)
  local ax, ay = coordinates(a, "the left of -")
  local bx, by = coordinates(b, "the right of -")
  return new(ax - bx, ay - by)
end

function meta.__mul(a, b)
  if type(a) == "number" then
    a, b = b, a
  end
  check.number(b, "a point's factor")
  return new(
    check.number(a[1] * 1.0 * b, "x") and a[1] * b,
    check.number(a[2] * 1.0 * b, "y") and a[2] * b
  )
end

function meta.__div(a, b)
  if check.number(b, "a point's divisor") == 0 then check.fail "cannot divide a point by 0" end
  return new(a[1] / b, a[2] / b)
end

function meta.__unm(a) return new(-a[1], -a[2]) end
function meta.__eq(a, b) return rawget(a, 1) == rawget(b, 1) and rawget(a, 2) == rawget(b, 2) end
function meta.__tostring(a) return string.format("(%.10g, %.10g)", a[1], a[2]) end

native.quicken_points(meta, meta, Vec)

---Makes a point.
---@param x number|craze.Point
---@param y? number
---@return craze.Vec
function vec.vec(x, y)
  if type(x) == "table" and y == nil then return vec.check(x, "point") end
  return new(number(x, "x"), number(y, "y"))
end

local QUARTERS = { [0] = { 1, 0 }, { 0, 1 }, { -1, 0 }, { 0, -1 } }

---The point at a distance and an angle from the origin.
---@param radius number
---@param angle number In degrees clockwise from +x.
---@return craze.Vec
function vec.polar(radius, angle)
  number(radius, "radius")
  angle = number(angle, "angle") % 360
  local exact = QUARTERS[angle / 90]
  if exact then return new(radius * exact[1] + 0, radius * exact[2] + 0) end
  angle = rad(angle)
  return new(radius * cos(angle), radius * sin(angle))
end

---@param self any
---@return number x, number y
local function own(self)
  if getmetatable(self) ~= "point" then
    check.fail "call this method with a colon, as in point:unit()"
  end
  return self[1] * 1.0, self[2] * 1.0
end

---The same direction with a length of 1. The origin stays as it is.
---@return craze.Vec
function Vec:unit()
  local x, y = own(self)
  local most = math.max(math.abs(x), math.abs(y))
  if most == 0 then return new(0, 0) end
  x, y = x / most, y / most -- The square of a tiny length would round to 0.
  local length = math.sqrt(x * x + y * y)
  return new(x / length, y / length)
end

---Turned clockwise about the origin.
---@param angle number
---@return craze.Vec
function Vec:rotate(angle)
  local turn, x, y = vec.polar(1, angle), own(self)
  return new(x * turn[1] - y * turn[2], x * turn[2] + y * turn[1])
end

---The dot product.
---@param other craze.Point
---@return number
function Vec:dot(other)
  local x, y = own(self)
  local u, v = coordinates(other, "other")
  return x * u + y * v
end

---The cross product, which is positive when the other lies clockwise from this one.
---@param other craze.Point
---@return number
function Vec:cross(other)
  local x, y = own(self)
  local u, v = coordinates(other, "other")
  return x * v - y * u
end

---How far away another point is.
---@param other craze.Point
---@return number
function Vec:distance(other)
  local x, y = own(self)
  local u, v = coordinates(other, "other")
  return math.sqrt((u - x) * (u - x) + (v - y) * (v - y))
end

---The point a share of the way to another.
---@param other craze.Point
---@param t? number Default 0.5.
---@return craze.Vec
function Vec:mix(other, t)
  local x, y = own(self)
  local u, v = coordinates(other, "other")
  t = number(t or 0.5, "t")
  return vec.vec(x * (1 - t) + u * t, y * (1 - t) + v * t)
end

native.quicken_points(meta, Vec, Vec)

return vec
