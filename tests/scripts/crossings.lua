-- Finds where lines cross, without any of the engine's geometry.
local crossings = {}

-- A tip that stops on a crack ends within rounding of it, on either side.
local TOUCH = 1e-6

---Every segment of a set of lines, as { ax, ay, bx, by, item = position }.
function crossings.segments(lines)
  local segments = {}
  for position, line in ipairs(lines) do
    for _, points in ipairs(line:contours()) do
      for i = 1, points.closed and #points or #points - 1 do
        local a, b = points[i], points[i % #points + 1]
        segments[#segments + 1] = { a[1], a[2], b[1], b[2], item = position }
      end
    end
  end
  return segments
end

local function length(s) return math.sqrt((s[3] - s[1]) ^ 2 + (s[4] - s[2]) ^ 2) end

local function straddles(s, t)
  local dx, dy, margin = s[3] - s[1], s[4] - s[2], TOUCH * length(s)
  local first, second =
    dx * (t[2] - s[2]) - dy * (t[1] - s[1]), dx * (t[4] - s[2]) - dy * (t[3] - s[1])
  return (first > margin and second < -margin) or (first < -margin and second > margin)
end

---How many pairs of segments cross in the given sets of lines. Touching is not crossing.
function crossings.count(...)
  local segments, total = {}, 0
  for _, lines in ipairs { ... } do
    for _, s in ipairs(crossings.segments(lines)) do
      segments[#segments + 1], total = s, total + length(s)
    end
  end
  if total == 0 then return 0 end
  local pitch, buckets, count = 2 * total / #segments, {}, 0
  for _, s in ipairs(segments) do
    for col = math.floor(math.min(s[1], s[3]) / pitch), math.floor(math.max(s[1], s[3]) / pitch) do
      for row = math.floor(math.min(s[2], s[4]) / pitch), math.floor(math.max(s[2], s[4]) / pitch) do
        local key = col * 1000003 + row
        local bucket = buckets[key] or {}
        for _, other in ipairs(bucket) do
          if other.tried ~= s and straddles(s, other) and straddles(other, s) then
            count = count + 1
          end
          other.tried = s
        end
        buckets[key], bucket[#bucket + 1] = bucket, s
      end
    end
  end
  return count
end

return crossings
