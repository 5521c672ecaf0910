-- A random scene for each seed, on a page of 100 mm, with every feature that formats could differ on.
local craze = require "craze"

local dice = craze.random "scene"
local canvas = craze.canvas { size = { 100, 100 }, background = craze.param("ground", "#f4efe6") }

local function sometimes(share, make)
  if dice:float() < share then return make() end
end
local function point() return { dice:float(5, 95), dice:float(5, 95) } end
local function color(clear_share)
  local alpha = dice:float() < (clear_share or 0.3) and dice:float(0.1, 0.9) or 1
  return craze.rgb(dice:float(), dice:float(), dice:float(), alpha)
end
local function list(count, make)
  local made = {}
  for i = 1, count do
    made[i] = make()
  end
  return made
end
local function one_of(makers) return dice:pick(makers)() end
local function noise() return craze.noise { scale = dice:float(15, 60), seed = dice:int(1, 99) } end

local AREAS = {
  function() return craze.circle(point(), dice:float(5, 35)) end,
  function() return craze.rect(dice:float(50), dice:float(50), 45, 30):rotate(dice:float(90)) end,
  function() return craze.polygon(list(dice:int(3, 7), point)) end,
  function() return craze.polygon(list(5, point)):smooth() end,
}
local LINES = {
  function() return craze.line(list(dice:int(2, 5), point)) end,
  function() return craze.line(list(4, point)):smooth() end,
  function() return craze.arc(point(), dice:float(10, 40), dice:float(180), dice:float(200, 400)) end,
  function() return one_of(AREAS) end,
}

local function stops()
  local colors = list(dice:int(2, 4), color)
  if dice:float() < 0.3 then colors[dice:int(1, #colors)] = "transparent" end
  return colors
end

local PAINTS = {
  color,
  color,
  function(shapes) return craze.ramp(stops())(dice:column(shapes)) end,
  function() return craze.gradient { from = point(), to = point(), colors = stops() } end,
  function() return craze.gradient { center = point(), radius = 50, colors = stops() } end,
  function() return craze.ramp(stops())(noise()) end,
  function() return craze.image("swatch.png", { frame = canvas.page }) end,
  function() return craze.relief { height = noise() * 12, color = color(), gloss = dice:float() } end,
  function() return craze.ramp(stops())(noise()):warp(noise() * 9, 3):rotate(dice:float(90)) end,
}

local function mark(target)
  local is_fill = dice:float() < 0.5
  local shapes =
    craze.set(list(dice:int(1, 3), function() return one_of(is_fill and AREAS or LINES) end))
  local which = dice:int(1, #PAINTS)
  local paint = which > 2 and PAINTS[which](shapes) or color()
  local opacity = sometimes(0.4, function() return dice:float(0.1, 1) end)
  if is_fill then
    return target:fill(
      shapes,
      paint,
      { opacity = opacity, rule = dice:pick { "nonzero", "evenodd" } }
    )
  end
  if dice:float() < 0.1 then
    local places = craze.points(dice:column(900) * 60 + 20, dice:column(900) * 30 + dice:float(70))
    return target:points(places, color(), { size = dice:float(0.3, 3), opacity = opacity })
  end
  target:stroke(shapes, paint, {
    opacity = opacity,
    width = sometimes(0.15, function() return noise() * 9 end) or dice:float(0.5, 9),
    cap = dice:pick { "round", "butt", "square" },
    join = dice:pick { "round", "miter", "bevel" },
    dash = sometimes(0.3, function() return { dice:pick { 0, 4, 13 }, dice:float(4, 15) } end),
    taper = sometimes(0.2, function()
      return list(dice:int(2, 3), function() return dice:float() end)
    end),
  })
end

local BLENDS =
  { "multiply", "screen", "darken", "lighten", "difference", "overlay", "exclusion", "add" }

local function draw(target, depth)
  for _ = 1, dice:int(2, 3) do
    if depth < 3 and dice:float() < 0.4 then
      local options = {
        rotate = sometimes(0.5, function() return dice:float(360) end),
        scale = sometimes(
          0.5,
          function() return { dice:float(0.5, 1.8), dice:float(0.5, 1.8) } end
        ),
        clip = sometimes(0.3, function() return one_of(AREAS) end),
        opacity = sometimes(0.3, function() return dice:float(0.3, 1) end),
        blend = sometimes(0.3, function() return dice:pick(BLENDS) end),
        blur = sometimes(0.15, function() return dice:float(0.2, 6) end),
        shadow = sometimes(
          0.15,
          function()
            return { offset = { dice:float(-6, 6), 4 }, blur = dice:float(4), color = color() }
          end
        ),
        mask = sometimes(0.15, noise),
        warp = sometimes(0.15, function() return { noise() * 12 - 6, noise() * 8 } end),
      }
      draw(target:layer(options), depth + 1)
    else
      mark(target)
    end
  end
end

draw(canvas, 0)

-- For a press: a spot ink over all that, and then marks that hide it or let it show.
local ink = craze.param("ink", "none")
if ink ~= "none" then
  local spot = canvas:layer { name = "ink", spot = true, rotate = dice:float(360) }
  spot:fill(craze.circle(canvas.center, 30), ink)
  spot:stroke(one_of(LINES), ink, { width = 6 })
  for _ = 1, 3 do
    local above = canvas:layer { clip = sometimes(0.3, function() return one_of(AREAS) end) }
    above:fill(one_of(AREAS), color(0), { opacity = dice:pick { 1, 1, 0.4 } })
  end
end
