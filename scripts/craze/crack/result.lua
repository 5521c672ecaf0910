-- What every crack model returns.
local check = require "craze.check"
local geometry = require "craze.geometry"
local native = require "craze.native"
local paint = require "craze.paint"
local value = require "craze.value"
local vec = require "craze.vec"

local result = {}

---A web of cracks.
---@class craze.Cracks
---@field lines craze.Set Centre lines, one for each crack. Columns: `generation`, `birth`, `parent` (0 for a root), `thickness`.
---@field gaps craze.Set Their tapered outlines, with the same columns.
---@field shards craze.Set The pieces of `within`. A dangling crack bounds none.
---@field glints craze.Set Slivers along the cracks that catch the light, with `brightness` from 0 to 1.
---@field segments integer The steps that were taken. `lines` also has a point at each junction.
---@field truncated boolean Whether the budget cut it short.
---@field within craze.Shape
---@field at craze.Vec[] Where it started.
---@field width number Of the widest crack.
---@field whole craze.Cracks What `:grown` was taken from, or else these same cracks.
local Cracks = {}

---@param state table
---@return craze.Set
local function lines_of(state)
  if not state.lines then
    local lines, generation, parent, thickness, kind =
      native.crack_lines(state.handle, state.segments)
    state.lines = geometry.set(lines, {
      generation = generation,
      parent = parent,
      thickness = thickness,
      birth = native.column_range(1, native.count(lines)),
      radial = state.spec.is_impact and kind or nil,
    })
  end
  return state.lines
end

---@param spec table
---@return craze.Vec[]
local function starts_of(spec)
  local points = {}
  for i = 2, native.column_count(spec.starts), 2 do
    points[i // 2] =
      vec.new(native.column_get(spec.starts, i - 1), native.column_get(spec.starts, i))
  end
  return points
end

---@param state table
---@return craze.Set
local function shards_of(state)
  local spec = state.spec
  if spec.avoid == false then
    check.fail "cracks that cross have no shards; leave out `avoid = false`"
  end
  local shards = geometry.set(
    spec.is_sliver and native.concatenate {} or native.crack_shards(state.handle, state.segments)
  )
  if not spec.is_impact then return shards end
  local reach = shards.x / 0
  for _, at in ipairs(starts_of(spec)) do
    local distance = ((shards.x - at.x) ^ 2 + (shards.y - at.y) ^ 2) ^ 0.5
    reach = reach:default(distance):clamp(nil, distance)
  end
  return shards:with("reach", reach)
end

local class = value.class {
  name = "web of cracks",
  methods = Cracks,
  getters = {
    lines = lines_of,
    shards = shards_of,
    gaps = function(state)
      local gaps = native.combine(
        native.crack_gaps(state.handle, state.segments),
        state.spec.within,
        "intersect"
      )
      return geometry.replace(geometry.self(lines_of(state)), gaps)
    end,
    glints = function(state)
      local spec = state.spec
      local glints, brightness = native.crack_glints(state.handle, state.segments, {
        centers = spec.is_impact and spec.starts or native.column({}, 0),
        size = spec.is_impact and spec.size or spec.scale,
        light = spec.light or -125,
        seed = spec.seed,
      })
      return geometry.set(
        native.combine(glints, spec.within, "intersect"),
        { brightness = brightness }
      )
    end,
    segments = function(state) return state.segments end,
    truncated = function(state) return state.truncated end,
    within = function(state) return state.spec.shape end,
    width = function(state) return state.spec.width end,
    whole = function(state) return state.whole end,
  },
  other = function(state, key) return key == "at", key == "at" and starts_of(state.spec) or nil end,
  other_names = function() return { at = true } end,
}

---@param spec table What the model was given.
---@param handle craze.CrackGraphHandle
---@param segments integer
---@param truncated boolean
---@return craze.Cracks
function result.new(spec, handle, segments, truncated)
  if truncated and not spec.coarsened then
    native.warn(
      string.format(
        "the cracks stopped at their budget of %d segments; ask for fewer, or raise 'budget'",
        spec.budget
      )
    )
  end
  local state = {
    spec = spec,
    handle = handle,
    segments = segments,
    truncated = truncated or spec.coarsened or false,
  }
  state.whole = class.new(state)
  return state.whole
end

---The cracks when this share of their segments had grown.
---@param t number From 0 to 1.
---@return craze.Cracks
function Cracks:grown(t)
  local state = class.self(self)
  local segments = math.floor(check.progress(t, "t") * state.segments + 1e-6)
  return class.new {
    spec = state.spec,
    handle = state.handle,
    segments = segments,
    truncated = state.truncated,
    whole = state.whole,
  }
end

---The lines that later cracks stop at: these cracks and all that they stopped at, or a shape.
---@param given any
---@param name string
---@return craze.ShapesHandle
function result.obstacles(given, name)
  local state = class.of(given)
  if not state then return geometry.handle(given, name) end
  return native.concatenate { geometry.handle(lines_of(state), name), state.spec.after }
end

---@class craze.WashOptions
---@field width? number The farthest that it reaches. By default an eighth of `within`.
---@field colors? craze.AnyColor[]|craze.Palette Each crack picks one.
---@field opacity? number Beside the crack. Default 0.7.

local WASH = {
  width = check.between(1e-6, 1e12),
  opacity = check.share,
  colors = function(colors, name)
    if type(colors) == "string" or getmetatable(colors) == "colour" then colors = { colors } end
    if #check.list(colors, name) == 0 then check.fail "a wash needs at least one colour" end
    return paint.pack(colors, name)
  end,
}

---A paint that fades from one side of each crack toward the next.
---@param options? craze.WashOptions
---@return craze.Paint
function Cracks:wash(options)
  local state, wash = class.self(self), check.options(options, WASH)
  return paint.shaded(native.crack_wash(state.handle, state.segments, {
    blockers = result.obstacles(self, "self"),
    colors = wash.colors
      or paint.pack({ "#d9a441", "#e3c58a", "#b5623c", "#5b7083", "#8fa58a" }, "colors"),
    width = wash.width or state.spec.scale / 8,
    opacity = wash.opacity or 0.7,
    seed = state.spec.seed,
  }))
end

result.check = class.check

return result
