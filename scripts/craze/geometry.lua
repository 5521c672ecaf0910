-- What shapes and sets are made of, for the modules that make and use them.
--
-- A set's state builds its geometry and each of its columns on first use. An item of a set is a
-- shape whose state names the set and its position there.
local check = require "craze.check"
local native = require "craze.native"

local geometry = {}

---@alias craze.LazyColumn craze.ColumnHandle|fun(): craze.ColumnHandle

---@class craze.GeometryState
---@field shapes? craze.ShapesHandle
---@field build? fun(positions?: craze.ColumnHandle|integer): craze.ShapesHandle Makes some items, or all.
---@field count integer
---@field is_set? boolean
---@field ids? craze.LazyColumn Without these, ids are positions.
---@field columns table<string, craze.LazyColumn>
---@field extras? table<string, any> Further fields, such as a route's `cells`.
---@field owner? craze.GeometryState For an item: its set.
---@field position? integer
---@field box? number[]|false
---@field positions? table<integer, integer> By id.

-- A column whose name begins with this holds packed colours, and reads as colours without it.
geometry.COLORS = "\0"

-- craze.shape and craze.set fill these in.
geometry.classes = {} --[[@as { shape: craze.Class, set: craze.Class }]]

local classes = geometry.classes

---@param object any
---@return craze.GeometryState?
function geometry.of(object) return classes.shape.of(object) or classes.set.of(object) end

---@param object any
---@param name string
---@return craze.GeometryState
function geometry.check(object, name)
  local state = geometry.of(object)
  if state then return state end
  local class = getmetatable(object)
  local hints = {
    maze = " (such as maze.walls)",
    ["web of cracks"] = " (such as cracks.lines)",
    canvas = " (such as canvas.inner)",
    field = " (such as field:region(low, high))",
    tiling = " (such as tiles.cells)",
    growth = " (such as growth.lines)",
    walk = " (such as walk.line)",
  }
  local hint = hints[class]
    or (type(object) == "table" and not class and " (make one with craze.line, craze.polygon or craze.set)")
    or ""
  return check.expected(name, "a shape or a set" .. hint, object) --[[@as any]]
end

---@param object any
---@return craze.GeometryState
function geometry.self(object)
  return geometry.of(object)
    or check.fail "call this method with a colon, as in shape:translate(10, 0)" --[[@as any]]
end

---@param state craze.GeometryState
---@param positions craze.ColumnHandle|integer
---@return craze.ShapesHandle
local function select_shapes(state, positions)
  return state.shapes and native.select(state.shapes, positions) or state.build(positions)
end

---@param state craze.GeometryState
---@return craze.ShapesHandle
function geometry.shapes(state)
  if not state.shapes then
    state.shapes = state.owner and select_shapes(state.owner, state.position) or state.build()
  end
  return state.shapes
end

---Checks an argument, and gives its geometry.
---@param object any
---@param name string
---@return craze.ShapesHandle
function geometry.handle(object, name) return geometry.shapes(geometry.check(object, name)) end

---{ left, top, right, bottom }, or nil when it is empty.
---@param state craze.GeometryState
---@return number[]?
function geometry.box(state)
  if state.box == nil then
    local box = { native.bounds(geometry.shapes(state)) }
    state.box = box[1] and box or false
  end
  return state.box or nil
end

---The long side of the bounds, which defaults follow. Never 0.
---@param state craze.GeometryState
---@return number
function geometry.size(state)
  local box = geometry.box(state)
  local size = box and math.max(box[3] - box[1], box[4] - box[2]) or 0
  return size > 1e-9 and size or 1
end

---@param shapes craze.ShapesHandle
---@param extras? table<string, any>
---@return craze.Shape
function geometry.shape(shapes, extras)
  return classes.shape.new { shapes = shapes, count = 1, extras = extras }
end

---@param shapes craze.ShapesHandle
---@param columns? table<string, craze.LazyColumn>
---@return craze.Set
function geometry.set(shapes, columns)
  return classes.set.new {
    is_set = true,
    shapes = shapes,
    count = native.count(shapes),
    columns = columns or {},
  }
end

---@param state craze.GeometryState
---@param position integer
---@return craze.Shape
function geometry.item(state, position)
  return classes.shape.new { owner = state, position = position, count = 1 }
end

---The same shape or set, with its ids and columns, but other geometry.
---@param state craze.GeometryState
---@param shapes craze.ShapesHandle
---@return any
function geometry.replace(state, shapes)
  local class = state.is_set and classes.set or classes.shape
  return class.new {
    shapes = shapes,
    count = state.count,
    is_set = state.is_set,
    ids = state.ids,
    columns = state.columns,
    extras = state.extras,
    owner = state.owner,
    position = state.position,
  }
end

---@param holder table
---@param key string
---@return craze.ColumnHandle
local function force(holder, key)
  if type(holder[key]) == "function" then holder[key] = holder[key]() end
  return holder[key]
end

---@param state craze.GeometryState
---@param name string
---@return craze.ColumnHandle column Nil when the set has none of that name.
function geometry.column(state, name) return force(state.columns, name) end

---A table with the names by which a script knows the columns.
---@param state craze.GeometryState
---@return table<string, true>
function geometry.column_names(state)
  local names = {}
  for name in next, state.columns do
    names[string.gsub(name, geometry.COLORS, "")] = true
  end
  return names
end

---@param state craze.GeometryState
---@return craze.ColumnHandle
function geometry.ids(state) return force(state, "ids") or native.column_range(1, state.count) end

---@param state craze.GeometryState
---@param position integer
---@return integer
function geometry.id_at(state, position)
  return state.ids and native.column_get(geometry.ids(state), position) or position
end

---@param state craze.GeometryState
---@param id number
---@return integer?
function geometry.position_of(state, id)
  if not state.ids then return id >= 1 and id <= state.count and math.tointeger(id) or nil end
  if not state.positions then
    state.positions = {}
    for position = state.count, 1, -1 do
      state.positions[geometry.id_at(state, position)] = position
    end
  end
  return state.positions[id]
end

---The columns of a set, at some of its positions.
---@param state craze.GeometryState
---@param positions craze.ColumnHandle
---@return table<string, craze.LazyColumn>
function geometry.select_columns(state, positions)
  local columns = {}
  for name in next, state.columns do
    columns[name] = function() return native.column_select(geometry.column(state, name), positions) end
  end
  return columns
end

---The set of the items at these positions.
---@param state craze.GeometryState
---@param positions craze.ColumnHandle
---@return craze.Set
function geometry.select(state, positions)
  return classes.set.new {
    is_set = true,
    count = native.column_count(positions),
    ids = state.ids and function() return native.column_select(geometry.ids(state), positions) end
      or positions,
    columns = geometry.select_columns(state, positions),
    build = function(some)
      return select_shapes(state, some and native.column_select(positions, some) or positions)
    end,
  }
end

return geometry
