-- Sand poured along lines: a ridge of mixed grains, each with its shadow, and strays beside it.
local craze = require "craze"
local kit = require "craze.look.kit"

-- Beyond this the grains grow larger.
local MOST_GRAINS = 900000

---@param target craze.Target
---@param lines craze.Shape
---@param options craze.LinedLook
return function(target, lines, options)
  local color, scale = craze.color(options.color or "#c9a56b"), options.scale or 1
  local size, length = math.max(lines.width, lines.height), kit.length(lines)
  local width = options.width
    or math.min(kit.spacing(lines) / 3.2, math.max(2.4 * scale, size / 200))
  local area = 2.1 * (length + width) * width
  local grain = math.max(math.min(0.17 * scale, width / 8), math.sqrt(area / MOST_GRAINS))
  local step = math.max(width / 3, length / 60000)
  local anchors = craze.dots(lines:resample(step):points(), 1)
  local poured = (0.2 * kit.noise(5 * width, 2)):exp():sample(anchors)
  local layer, dice = kit.layer(target, lines, color), craze.random "look"
  local toward = craze.polar(1, options.light or -125)

  ---@param share number Of all the grains.
  ---@param spread number Of the width.
  ---@param lean number How far toward the light they lie, as a share of the width.
  ---@return craze.Points
  local function pour(share, spread, lean)
    local count = math.ceil(area / grain ^ 2 * share)
    local near = (dice:column(count) * #anchors) // 1 + 1
    local reach = poured:take(near) * math.max(spread * width, step)
    ---@param along craze.Column
    ---@param shift number
    ---@return craze.Column
    local function scattered(along, shift)
      return along:take(near)
        + (dice:column(count) - dice:column(count)) * reach
        + shift * lean * width
    end
    return craze.points(scattered(anchors.x, toward.x), scattered(anchors.y, toward.y))
  end

  local dark, pale = color:mix("#2b1a0a", 0.62), color:mix("#fffaf0", 0.62)
  local shadows = layer:layer { translate = toward * (-0.42 * grain) }
  for _, heap in ipairs {
    { 0.012, 2.1, 0, color },
    { 0.09, 1, 0, color },
    { 0.3, 0.52, -0.1, color:mix(dark, 0.42) },
    { 0.34, 0.5, 0.05, color },
    { 0.05, 0.6, -0.05, dark },
    { 0.2, 0.4, 0.15, pale },
  } do
    local grains = pour(heap[1], heap[2], heap[3])
    shadows:points(grains, "#1a1006", { size = 1.1 * grain, opacity = 0.42 })
    layer:points(grains, heap[4], { size = grain })
  end
end
