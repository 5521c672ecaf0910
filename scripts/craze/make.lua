-- The basic shapes.
local check = require "craze.check"
local columns_of = require("craze.points").columns
local geometry = require "craze.geometry"
local native = require "craze.native"
local vec = require "craze.vec"

local make = {}

---A rectangle, from its top left corner.
---@param x number
---@param y number
---@param width number
---@param height number
---@return craze.Shape
function make.rect(x, y, width, height)
  x, y = check.number(x, "x"), check.number(y, "y")
  return geometry.shape(
    native.rect { x, y, x + check.length(width, "width"), y + check.length(height, "height") }
  )
end

---An ellipse, from its two radii.
---@param center craze.Point
---@param rx number
---@param ry number
---@return craze.Shape
function make.ellipse(center, rx, ry)
  return geometry.shape(
    native.ellipse(vec.check(center, "center"), { check.length(rx, "rx"), check.length(ry, "ry") })
  )
end

---A circle.
---@param center craze.Point
---@param radius number
---@return craze.Shape
function make.circle(center, radius)
  return make.ellipse(vec.check(center, "center"), check.length(radius, "radius"), radius)
end

---An open arc between two angles, clockwise when `to` is the greater.
---@param center craze.Point
---@param radius number
---@param from number
---@param to number
---@return craze.Shape
function make.arc(center, radius, from, to)
  center, radius = vec.check(center, "center"), check.length(radius, "radius")
  local sweep = -check.number(from, "from") + check.number(to, "to")
  if math.abs(sweep) > 36000 then
    check.fail "an arc goes round at most 100 times; angles are in degrees"
  end
  return geometry.shape(native.arc(center, radius, from, sweep))
end

---@param points any
---@param closed boolean
---@return craze.Shape
local function polyline(points, closed)
  return geometry.shape(native.polyline(vec.pack(points, "points"), closed))
end

---A closed outline through the points.
---@param points craze.AnyPoints
---@return craze.Shape
function make.polygon(points) return polyline(points, true) end

---An open line through the points.
---@param points craze.AnyPoints
---@param extra? nil
---@return craze.Shape
function make.line(points, extra)
  if extra ~= nil then
    check.fail "craze.line takes one list of points, as in craze.line { a, b }"
  end
  return polyline(points, false)
end

---A set of straight lines, one from each point of `from` to the same entry of `to`. Where a
---coordinate is missing, the item is empty.
---@param from craze.AnyPoints
---@param to craze.AnyPoints
---@return craze.Set
function make.segments(from, to)
  local from_xs, from_ys = columns_of(from, "from")
  local to_xs, to_ys = columns_of(to, "to")
  local starts, ends = native.column_count(from_xs), native.column_count(to_xs)
  if starts ~= ends then
    check.fail("'from' has %d points and 'to' has %d; give as many of each", starts, ends)
  end
  return geometry.set(native.segments(from_xs, from_ys, to_xs, to_ys))
end

---A shape from SVG path data, such as "M0 0 L10 0 Q10 10 0 10 Z".
---@param data string
---@return craze.Shape
function make.path(data) return geometry.shape(native.path(check.string(data, "data"))) end

return make
