-- The ways in which a script names a maze's cell.
local check = require "craze.check"
local geometry = require "craze.geometry"
local vec = require "craze.vec"

local place = {}

---A point, a cell, its id, or an anchor: "top_left", "top", "center", "bottom_right" and so on,
---"random" or "farthest".
---@alias craze.Place craze.Point|craze.Shape|integer|string

local ANCHORS = {
  top_left = { 0, 0 },
  top = { 0.5, 0 },
  top_right = { 1, 0 },
  left = { 0, 0.5 },
  center = { 0.5, 0.5 },
  right = { 1, 0.5 },
  bottom_left = { 0, 1 },
  bottom = { 0.5, 1 },
  bottom_right = { 1, 1 },
}

local check_anchor = check.choice(check.names(ANCHORS, { random = true, farthest = true }))

---A place as the engine takes it.
---@param given any
---@param name string
---@param cells? craze.GeometryState The cells that ids refer to. Without them, ids are positions.
---@return table?
function place.read(given, name, cells)
  if given == nil then return nil end
  if type(given) == "string" then
    local anchor = ANCHORS[check_anchor(given, "anchor")]
    return anchor and { kind = "anchor", anchor[1], anchor[2] } or { kind = given }
  end
  local state = geometry.of(given)
  if state then
    -- An item of another set is found by where it lies, for its id means nothing here.
    local position = state.owner and cells and geometry.position_of(cells, given.id)
    if
      position and geometry.item(cells --[[@as table]], position) == given
    then
      return { kind = "item", position }
    end
    given = given.centroid or check.fail("'%s' is an empty shape, so it names no cell", name)
  end
  if
    type(given) == "table"
    and not getmetatable(given)
    and (#given > 2 or geometry.of(given[1]))
  then
    check.fail(
      "'%s' takes one place; where several cells will do, give them as craze.set(cells)",
      name
    )
  end
  if type(given) == "table" then return { kind = "point", vec.coordinates(given, name) } end
  if type(given) ~= "number" then
    check.expected(name, 'a point, a cell, its id or an anchor such as "center"', given)
  end
  local id = check.integer(given, name)
  return {
    kind = "item",
    cells and (geometry.position_of(cells, id) or check.fail(
      "the maze has no cell %d for '%s'",
      id,
      name
    )) or id,
  }
end

return place
