-- What every crack model returns.
local check = require "craze.check"
local geometry = require "craze.geometry"
local native = require "craze.native"
local value = require "craze.value"

local result = {}

---A web of cracks.
---@class craze.Cracks
---@field lines craze.Set Centre lines, one for each crack. Columns: `generation`, `birth`, `parent` (0 for a root), `thickness`.
---@field segments integer The steps that were taken. `lines` also has a point at each junction.
---@field truncated boolean Whether the budget stopped it.
local Cracks = {}

---@param state table
---@return craze.Set
local function lines_of(state)
  if not state.lines then
    local lines, generation, parent, thickness = native.crack_lines(state.handle, state.segments)
    state.lines = geometry.set(lines, {
      generation = generation,
      parent = parent,
      thickness = thickness,
      birth = native.column_range(1, native.count(lines)),
    })
  end
  return state.lines
end

local class = value.class {
  name = "web of cracks",
  methods = Cracks,
  getters = {
    lines = lines_of,
    segments = function(state) return state.segments end,
    truncated = function(state) return state.truncated end,
  },
}

---@param spec table What the model was given.
---@param handle craze.Handle
---@param segments integer
---@param truncated boolean
---@return craze.Cracks
function result.new(spec, handle, segments, truncated)
  if truncated then
    native.warn(
      string.format(
        "the cracks stopped at their budget of %d segments; ask for fewer, or raise 'budget'",
        spec.budget
      )
    )
  end
  return class.new { spec = spec, handle = handle, segments = segments, truncated = truncated }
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
  }
end

---The lines that later cracks stop at: these cracks and all that they stopped at, or a shape.
---@param given any
---@param name string
---@return craze.Handle
function result.obstacles(given, name)
  local state = class.of(given)
  if not state then return geometry.handle(given, name) end
  return native.concatenate { geometry.handle(lines_of(state), name), state.spec.after }
end

return result
