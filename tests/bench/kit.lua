-- About `items` lines, circles, points, rows or prisms, at a fixed density.
local craze = require "craze"

local kind, items = craze.param("kind", "flow"), craze.param("items", 10000)
local side, dice = math.sqrt(items), craze.random()
local function square(each) return craze.rect(0, 0, each * side, each * side) end
local function points() return craze.points(dice:column(items) * side, dice:column(items) * side) end

if kind == "flow" then
  print(#craze.flow {
    within = square(4),
    heading = craze.noise { scale = 60 } * 360,
    spacing = 1,
    length = 20,
  })
elseif kind == "pack" then
  print(#craze.pack { within = square(4), radius = { 1, 6 } })
elseif kind == "delaunay" then
  print(#craze.delaunay(points()))
elseif kind == "extrude" then
  local blocks = craze.grid { within = square(4), cols = math.floor(side), gap = 1 }
  print(#blocks:extrude { height = dice:column(blocks) * 9, angle = -60 })
elseif kind == "data" then
  print(#craze.data(craze.param("file", "")))
else -- As many questions as points, to the index or to a spatial hash in plain Lua.
  local index, cells, reach = craze.index(), {}, 1.5
  for id = 1, items do
    local point = { dice:float(side), dice:float(side) }
    if kind == "index" then
      index:add(point)
    else
      local key = point[1] // reach * 1e5 + point[2] // reach
      cells[key] = cells[key] or {}
      point[3] = id
      table.insert(cells[key], point)
    end
  end
  local function plain_near(x, y)
    local ids = {}
    for col = x // reach - 1, x // reach + 1 do
      for row = y // reach - 1, y // reach + 1 do
        for _, point in ipairs(cells[col * 1e5 + row] or {}) do
          local dx, dy = point[1] - x, point[2] - y
          if dx * dx + dy * dy <= reach * reach then ids[#ids + 1] = point[3] end
        end
      end
    end
    return ids
  end
  local found = 0
  for _ = 1, items do
    local x, y = dice:float(side), dice:float(side)
    found = found + #(kind == "index" and index:near({ x, y }, reach) or plain_near(x, y))
  end
  print(found)
end
