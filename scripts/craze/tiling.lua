-- Ways to divide an area, and to spread points over it.
local canvas = require "craze.canvas"
local check = require "craze.check"
local column = require "craze.column"
local field = require "craze.field"
local geometry = require "craze.geometry"
local native = require "craze.native"
local random = require "craze.random"
local vec = require "craze.vec"

local tiling = {}

local NOWHERE = { 0, 0, 0, 0 }

---@param cells craze.ShapesHandle They lie within the bounds of `area`.
---@param area craze.GeometryState
---@return craze.ShapesHandle
local function cut_to(cells, area)
  local outline = geometry.shapes(area)
  return native.is_box(outline) and cells or native.combine(cells, outline, "intersect")
end

---@class craze.GridOptions
---@field within? craze.Shape Cells fill its bounds, and are cut to its outline.
---@field cols? integer Either count alone keeps the cells about square.
---@field rows? integer Either count alone keeps the cells about square.
---@field gap? number|number[] Between cells, or `{ across, down }`.

local GRID = {
  within = check.later,
  cols = check.whole(1, 20000000),
  rows = check.whole(1, 20000000),
  gap = function(gap, name)
    gap = check.pair(type(gap) == "number" and { gap, gap } or gap, name)
    return { check.length(gap[1], name), check.length(gap[2], name) }
  end,
}

---Rectangles in reading order, with the columns `col` and `row`.
---@param options? craze.GridOptions
---@return craze.Set
function tiling.grid(options)
  local grid = check.options(options, GRID)
  local area = geometry.check(canvas.area(grid.within, "within"), "within")
  local box, gap = geometry.box(area) or NOWHERE, grid.gap or { 0, 0 }
  local width, height = box[3] - box[1] + gap[1], box[4] - box[2] + gap[2]
  local tallness = width > 0 and height > 0 and height / width or 1
  local cols = grid.cols or grid.rows and math.max(1, math.floor(grid.rows / tallness + 0.5)) or 4
  local rows = grid.rows or math.max(1, math.floor(cols * tallness + 0.5))
  if cols * 1.0 * rows > 2e7 then
    check.fail "a grid has at most 20 million cells; use fewer `cols` and `rows`"
  end
  local count = cols * rows

  ---@param operator string
  ---@return craze.LazyColumn
  local function place(operator)
    return function()
      return native.column_operate(
        "add",
        native.column_operate(operator, native.column_range(0, count), cols, count),
        1,
        count
      )
    end
  end
  return geometry.set(
    cut_to(native.grid(box, { cols, rows }, gap), area),
    { col = place "modulo", row = place "floor_divide" }
  )
end

---The part of `within` that is nearest to each point, in the order of the points.
---@param points craze.AnyPoints
---@param within? craze.Shape
---@return craze.Set
function tiling.voronoi(points, within)
  local sites, area =
    vec.pack(points, "points"), geometry.check(canvas.area(within, "within"), "within")
  return geometry.set(cut_to(native.voronoi(sites, geometry.box(area) or NOWHERE), area))
end

---@class craze.ScatterOptions: craze.Seeded
---@field within? craze.Shape Where the points fall. By default the canvas inside its margin.
---@field spacing? number|craze.Field The least distance between points. There are none where a field has no value.

local SCATTER =
  check.merge(random.OPTIONS, { within = check.later, spacing = field.or_number(check.positive) })

---Points spread evenly but without a pattern.
---@param options? craze.ScatterOptions
---@return craze.Vec[]
function tiling.scatter(options)
  local scatter = check.options(options, SCATTER)
  local area = geometry.check(canvas.area(scatter.within, "within"), "within")
  local spacing = field.handle(scatter.spacing or geometry.size(area) / 30, "spacing")
  return native.point_list(
    native.scatter(geometry.shapes(area), spacing, random.seed_for(scatter, "scatter")),
    debug.getmetatable(vec.new(0, 0))
  )
end

---A circle round each point.
---@param points craze.AnyPoints
---@param radius craze.Amount|craze.Field
---@return craze.Set
function tiling.dots(points, radius)
  local centers = vec.pack(points, "points")
  local given = radius --[[@as any]]
  if field.of(given) then radius = given:sample(points):clamp(0) end
  return geometry.set(
    native.dots(centers, column.per_item(radius, "radius", #points, check.length))
  )
end

---A copy of the shape for each point, with the centre of its bounds there.
---@param shape craze.Shape
---@param points craze.AnyPoints
---@return craze.Set
function tiling.copies(shape, points)
  local state, places = geometry.check(shape, "shape"), tiling.dots(points, 1)
  local one = state.is_set and native.merged(geometry.shapes(state)) or geometry.shapes(state)
  local center = shape.center or vec.new(0, 0)
  local firsts = column.handle(places.id * 0 + 1, "points", #places)
  return geometry
    .set(native.select(one, firsts))
    :translate(places.x - center.x, places.y - center.y)
end

return tiling
