-- Plane geometry without the engine's, and awkward shapes to try it on.
local craze = require "craze"

local plane = {}

---A shape's edges, as { ax, ay, bx, by, closed = whether its contour is }.
function plane.edges(shape)
  local edges = {}
  for _, points in ipairs(shape:contours()) do
    for i = 1, points.closed and #points or #points - 1 do
      local a, b = points[i], points[i % #points + 1]
      edges[#edges + 1] = { a[1], a[2], b[1], b[2], closed = points.closed }
    end
  end
  return edges
end

---Whether the closed edges wind round a point.
function plane.inside(edges, point)
  local x, y, turns = point[1], point[2], 0
  for _, e in ipairs(edges) do
    if
      e.closed
      and (e[2] <= y) ~= (e[4] <= y)
      and x < e[1] + (y - e[2]) / (e[4] - e[2]) * (e[3] - e[1])
    then
      turns = turns + (e[4] > e[2] and 1 or -1)
    end
  end
  return turns ~= 0
end

---From a point to the nearest edge.
function plane.distance(edges, point)
  local least = math.huge
  for _, e in ipairs(edges) do
    local x, y, dx, dy = point[1] - e[1], point[2] - e[2], e[3] - e[1], e[4] - e[2]
    local t = math.max(0, math.min(1, (x * dx + y * dy) / math.max(dx * dx + dy * dy, 1e-300)))
    least = math.min(least, (x - t * dx) ^ 2 + (y - t * dy) ^ 2)
  end
  return math.sqrt(least)
end

---Random points from 0 to 100, or with `pitch` on a lattice, where they often line up and repeat.
function plane.points(dice, count, pitch)
  local points = {}
  local function draw() return pitch and pitch * dice:int(0, 100 // pitch) or dice:float(100) end
  for i = 1, count do
    points[i] = craze.vec(draw(), draw())
  end
  return points
end

---A self-crossing polygon, one on a lattice, a circle or a turned frame, from about 0 to 100.
function plane.shape(dice)
  local kind = dice:int(4)
  if kind <= 2 then
    return craze.polygon(plane.points(dice, dice:int(3, 12), kind == 2 and 25 or nil))
  end
  if kind == 3 then
    return craze.circle({ dice:float(30, 70), dice:float(30, 70) }, dice:float(5, 40))
  end
  return craze
    .path("M10 10H90V90H10Z M20 20V60H45V20Z M55 40V80H80V40Z")
    :rotate(dice:float(360))
    :scale(dice:float(0.4, 1))
end

---How far an area may be out. A circle measures as a curve, but is cut as a polygon whose edges lie
---up to a 10,000th of its size inside it.
function plane.slack(shape)
  return 0.005 + (#shape:points() > 20 and shape.length * shape.width * 1e-4 or 0)
end

function plane.nothing() return craze.rect(0, 0, 1, 1):intersect(craze.rect(5, 5, 1, 1)) end

return plane
