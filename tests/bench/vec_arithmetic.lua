-- The forces of differential growth, summed with points or with plain numbers.
local craze = require "craze"

local dice, points = craze.random(), {}
for i = 1, 5000 do
  points[i] = craze.vec(dice:float(100), dice:float(100))
end

local FORCES = {}

function FORCES.vec(point)
  local force = craze.vec(0, 0)
  for j = 1, 16 do
    local apart = point - points[j]
    force = force + apart:unit() * (1 - apart.length / 3.2) * 0.45
  end
  return force
end

function FORCES.plain(point)
  local fx, fy, x, y = 0, 0, point.x, point.y
  for j = 1, 16 do
    local dx, dy = x - j, y - j
    local length = (dx * dx + dy * dy) ^ 0.5
    local share = (1 - length / 3.2) * 0.45 / length
    fx, fy = fx + dx * share, fy + dy * share
  end
  return fx, fy
end

local force_on = FORCES[craze.param("mode", "vec")]
for _ = 1, 20 do
  for i = 1, #points do
    force_on(points[i])
  end
end
