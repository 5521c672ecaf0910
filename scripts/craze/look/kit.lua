-- What the material looks share. A copy of a look can require this file by the same name.
local craze = require "craze"

local kit = {}

---Noise with a mean of 0 and a deviation of about 1, whose finest detail fades in a small picture.
---@param size number Across a feature.
---@param octaves? integer Default 1.
---@param seed? string Noises with the same seed are the same.
---@return craze.Field
function kit.noise(size, octaves, seed)
  local scale = math.min(math.max(size * 1.4, 1e-6), 1e12)
  local noise =
    craze.noise { scale = scale, octaves = octaves or 1, fade = true, key = "look", seed = seed }
  return (noise - 0.5) * 4.5
end

---The paper's own roughness, which every medium on it shares.
---@param scale number
---@return craze.Field
function kit.tooth(scale) return kit.noise(0.95 * scale, 3, "tooth") end

---@param subject craze.Shape
---@return boolean
function kit.has_area(subject)
  local area = subject.area --[[@as any]]
  return (type(area) == "number" and area or area:sum()) > 0
end

---@param subject craze.Shape
---@return number
function kit.length(subject)
  local length = subject.length --[[@as any]]
  return type(length) == "number" and length or length:sum()
end

---About how far apart its lines lie.
---@param lines craze.Shape
---@return number
function kit.spacing(lines)
  local size = math.max(lines.width, lines.height, 1e-6)
  local area = math.max(lines.width * lines.height, size ^ 2 / 4)
  return area / math.max(kit.length(lines), size)
end

---For each shard of `cracks.whole`, 1 if these cracks have already cut it out, and 0 if not.
---Growing cracks number their shards anew, so a look that must not flicker goes by the whole's.
---@param cracks craze.Cracks
---@return craze.Column? Nil when they are fully grown.
function kit.cut_out(cracks)
  if cracks.segments == cracks.whole.segments then return nil end
  local pieces, centroids, marks = cracks.shards, craze.index(), {}
  for _, piece in ipairs(pieces) do
    centroids:add(piece.centroid)
  end
  for i, shard in ipairs(cracks.whole.shards) do
    marks[i] = 0
    for _, near in ipairs(centroids:near(shard.centroid, math.sqrt(shard.area) / 1000)) do
      if math.abs(pieces[near].area - shard.area) <= shard.area / 1000 then marks[i] = 1 end
    end
  end
  return craze.column(marks)
end

---Gives a plotter the plain lines, and returns the layer for what only a picture can show.
---@param target craze.Target
---@param lines craze.Shape
---@param color craze.AnyColor
---@param options? craze.LayerOptions
---@return craze.Target
function kit.layer(target, lines, color, options)
  target:layer({ plot = "only" }):stroke(lines, craze.color(color):alpha(1))
  options = options or {}
  options.plot = "warn"
  return target:layer(options)
end

---How far each point lies inside an area, or inside lines of some width. It is negative outside.
---@param subject craze.Shape
---@param width? number
---@return craze.Field
function kit.depth(subject, width)
  if not width then return -subject:distance() end
  if kit.has_area(subject) then return -subject:outline(width):distance() end
  return width / 2 - subject:distance()
end

---Paints all that lies within `reach` of an area, or of lines of some width.
---@param target craze.Target
---@param subject craze.Shape
---@param width? number
---@param reach number
---@param paint craze.AnyPaint
function kit.paint_near(target, subject, width, reach, paint)
  if width then
    target:stroke(subject, paint, { width = math.min(width + 2 * reach, 1e6) })
  else
    local corner = subject:point(0, 0) - { reach, reach }
    target:fill(
      craze.rect(corner.x, corner.y, subject.width + 2 * reach, subject.height + 2 * reach),
      paint
    )
  end
end

---One colour, as strong as a field from 0 to 1 says.
---@param color craze.AnyColor
---@param strength craze.Field
---@return craze.Paint
function kit.veil(color, strength)
  color = craze.color(color)
  return craze.ramp { color:alpha(0), color }(strength) --[[@as craze.Paint]]
end

---A press loses lines under 0.15 mm, so a finer one is drawn that wide, and fainter.
---@param width number|craze.Column
---@param opacity number|craze.Column
---@param scale number
---@return craze.StrokeOptions
function kit.hairline(width, opacity, scale)
  local least = 0.15 * scale
  local wide = type(width) == "number" and math.max(width, least) or width:clamp(least)
  return { width = wide, opacity = opacity * width / wide }
end

---Bends lines a little, as a hand would.
---@param lines craze.Shape
---@param amount number
---@param size number Across a bend.
---@return any
function kit.waver(lines, amount, size)
  local step = math.max(size / 8, kit.length(lines) / 3e5)
  return lines:warp(kit.noise(size, 2) * amount, kit.noise(size, 2) * amount, { step = step })
end

return kit
