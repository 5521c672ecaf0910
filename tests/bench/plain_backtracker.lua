-- The peer for carving: the backtracker in plain Lua, on flat arrays.
local side = tonumber(arg[1])
local stride, random = side + 2, math.random
local steps, cells = { 1, stride, -1, -stride }, {}
for node = 1, stride * stride do
  local col, row = (node - 1) % stride, math.floor((node - 1) / stride)
  cells[node] = (col == 0 or row == 0 or col > side or row > side) and -1 or 0
end

local stack, depth, carved, ways = { stride + 2 }, 1, 1, {}
cells[stack[1]] = 5
while depth > 0 do
  local node, count = stack[depth], 0
  for way = 1, 4 do
    if cells[node + steps[way]] == 0 then
      count = count + 1
      ways[count] = way
    end
  end
  if count == 0 then
    depth = depth - 1
  else
    local way = ways[random(count)]
    node = node + steps[way]
    cells[node], depth, carved = way, depth + 1, carved + 1
    stack[depth] = node
  end
end
print(carved)
