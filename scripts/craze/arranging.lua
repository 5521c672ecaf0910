-- Flow lines, packed circles and triangles, and raising shapes into prisms.
local canvas = require "craze.canvas"
local check = require "craze.check"
local field = require "craze.field"
local geometry = require "craze.geometry"
local native = require "craze.native"
local random = require "craze.random"
local shape = require "craze.shape"
local vec = require "craze.vec"

local arranging = {}

---Takes one value, `{ low, high }` or `{ min = low, max = high }`. One value is the upper limit.
---@param each craze.Check
---@return fun(given: any, name: string): table
local function limits(each)
  return function(given, name)
    if type(given) ~= "table" or getmetatable(given) then return { max = each(given, name) } end
    if #given ~= 0 and #given ~= 2 then
      check.expected(name, "two limits, as in { 1, 8 }", given)
    end
    local both = #given == 2 and { min = each(given[1], name), max = each(given[2], name) }
      or check.options(given, { min = each, max = each })
    if type(both.min) == "number" and type(both.max) == "number" and both.min > both.max then
      check.fail("'%s' runs backward; put the lower limit first", name)
    end
    both.is_range = true
    return both
  end
end

---@class craze.FlowOptions: craze.Seeded
---@field heading number|craze.Field In degrees. There are no lines where a field has no value.
---@field within? craze.Shape Where the lines run. By default the canvas inside its margin.
---@field spacing? number|craze.Field The least distance between lines. By default a sixtieth of the area's size.
---@field length? number|number[] The most, or `{ least, most }`. By default from three spacings, without limit.

local FLOW = check.merge(random.OPTIONS, {
  heading = field.or_number(check.number),
  within = check.later,
  spacing = field.or_number(check.positive),
  length = limits(check.length),
})

---Lines that follow a field of headings, and keep their distance.
---@param options craze.FlowOptions
---@return craze.Set
function arranging.flow(options)
  local flow = check.options(options, FLOW)
  local area = geometry.check(canvas.area(flow.within, "within"), "within")
  if not flow.heading then
    check.expected("heading", "a field of degrees, such as craze.noise {} * 360", nil)
  end
  return geometry.set(native.flow {
    within = geometry.shapes(area),
    heading = field.handle(flow.heading, "heading"),
    spacing = field.handle(flow.spacing or geometry.size(area) / 60, "spacing"),
    shortest = flow.length and flow.length.min,
    longest = flow.length and flow.length.max,
    seed = random.seed_for(flow, "flow"),
  })
end

---@class craze.PackOptions: craze.Seeded
---@field within? craze.Shape In cells or shards, no circle crosses from one to the next.
---@field radius? number|craze.Field|(number|craze.Field)[] One radius, or `{ min, max }`. A field is read at each centre.
---@field gap? number The least room between two circles. Default 0.

local PACK = check.merge(random.OPTIONS, {
  within = check.later,
  radius = limits(field.or_number(check.positive)),
  gap = check.length,
})

---Circles that do not overlap, roughly from the largest to the smallest, with the column `radius`.
---@param options? craze.PackOptions
---@return craze.Set
function arranging.pack(options)
  local pack = check.options(options, PACK)
  local area = geometry.check(canvas.area(pack.within, "within"), "within")
  local radius = pack.radius or { is_range = true }
  local largest = radius.max or radius.min and radius.min * 16 or geometry.size(area) / 10
  local smallest = radius.min or radius.is_range and largest / 16 or largest
  local centers, radii = native.pack {
    within = geometry.shapes(area),
    smallest = field.handle(smallest, "radius"),
    largest = field.handle(largest, "radius"),
    gap = pack.gap,
    seed = random.seed_for(pack, "pack"),
  }
  return geometry.set(native.dots(centers, radii), { radius = radii })
end

local MOST_SITES = 5e6

---Triangles that tile the points' hull. The columns `a`, `b` and `c` are the positions of their
---corners among the points. Points that all lie on one line give none.
---@param points craze.AnyPoints
---@return craze.Set
function arranging.delaunay(points)
  if #check.list(points, "points") > MOST_SITES then
    check.fail "at most 5 million points can be triangulated; use fewer"
  end
  local triangles, corners = native.delaunay(vec.pack(points, "points"))
  local columns = {}
  for i, name in ipairs { "a", "b", "c" } do
    columns[name] = function()
      return native.column_select(corners, native.column_range(i, native.count(triangles), 3))
    end
  end
  return geometry.set(triangles, columns)
end

---@class craze.Shape
local Shape = shape.methods

---@class craze.ExtrudeOptions
---@field height? craze.Amount How far the roof moves. By default a tenth of the shape's size.
---@field angle? number The heading that it moves in. Default -90, up the page.

local EXTRUDE = { height = check.later, angle = check.number }

---Raises it into walls and roofs, and gives those faces from back to front. `top` is 1 for a roof,
---`facing` is the heading that a wall looks toward, and `source` is the item's id.
---@param options? craze.ExtrudeOptions
---@return craze.Set
function Shape:extrude(options)
  local state, given = geometry.self(self), check.options(options, EXTRUDE)
  local heights =
    shape.amount(state, given.height or geometry.size(state) / 10, "height", check.length)
  local faces, tops, facings, positions =
    native.extrude(geometry.shapes(state), heights, (given.angle or -90) % 360)
  local ids = state.owner and native.column_range(geometry.id_at(state.owner, state.position), 1)
    or geometry.ids(state)
  return geometry.set(faces, {
    top = tops,
    facing = facings,
    source = function() return native.column_select(ids, positions) end,
  })
end

return arranging
