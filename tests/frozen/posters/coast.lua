-- Julia's Coast. A Julia set as a sea chart: its contours are the soundings, its inside is a town
-- whose streets are a maze, and cracks run down through the land as rivers.
local craze = require "craze"

local paper, ink, red = "#f4efe2", "#12355b", "#d9452b"
local canvas = craze.canvas { size = "A2", margin = { 30, 30, 58, 30 }, background = paper }
local c = craze.param("c", craze.vec(-0.512, 0.521), { doc = "The Julia set's constant" })
local frame = canvas.inner
local chart = canvas:layer { name = "chart", clip = frame }

local shore = craze.fractal
  .julia({ c = c, center = { 0.42, 0.3 }, span = 1.25, angle = 52, measure = "distance" })
  :default(0)
local land = shore:region(nil, 0.8, { within = canvas.page, step = 0.5 })
local offshore = land:simplify(0.25):distance()

local sea = craze.ramp { "#6fb0b8", { 0.07, "#a9d0cd" }, { 0.35, "#dce7dc" }, paper }
chart:fill(frame, sea(offshore, { range = { 0, 70 } }))
for i, depth in ipairs { 2, 4.5, 8, 13, 20, 30, 44, 62, 85 } do
  chart:stroke(
    offshore:contour(depth, { step = 0.7 + depth / 12 }),
    ink,
    { width = 0.2, opacity = 0.85 - i * 0.06, dash = i > 5 and { 2.2, 1.4 } or nil }
  )
end
chart:stroke(craze.grid { cols = 4, rows = 6 }, ink, { width = 0.15, opacity = 0.35 })
for _, spot in
  ipairs(craze.scatter { spacing = offshore:remap(13, 34, { range = { 0, 120 } }):clamp(13) })
do
  local depth = offshore:sample(spot)
  if depth > 9 then
    chart:fill(
      craze.text(math.floor(depth), { at = spot, size = 2.8, italic = true, align = "center" }),
      ink,
      { opacity = 0.7 }
    )
  end
end

chart:fill(land, paper)
local town = land
  :simplify(0.15)
  :offset(-1)
  :simplify(0.15)
  :parts()
  :filter(function(island) return island.area > 60 end)
local districts = craze.crack.mud { within = town, size = 52, roughness = 0.9, width = 3.4 }
for _, district in ipairs(districts.shards) do
  local dice = craze.random("look", district.id)
  local streets = craze.maze {
    within = district:offset(-1.3):simplify(0.12),
    cell = dice:float(1.9, 2.7),
    angle = dice:float(90),
    edge = "clip",
    key = { "maze", district.id },
  }
  chart:fill(
    streets.cells,
    district.id % 7 == 3 and red or "#e6d3a8",
    { opacity = streets.cells.depth:remap(0.9, 0.25):default(0.3) }
  )
  chart:stroke(streets.walls, ink, { width = 0.34 })
end
chart:fill(districts.gaps, "#5fa6b2")
chart:stroke(land, ink, { width = 0.45 })

canvas:stroke(frame, ink, { width = 0.5 })
canvas:stroke(
  frame:offset(2, { join = "miter" }),
  ink,
  { width = 1.3, dash = { 12, 12 }, cap = "butt" }
)
canvas:stroke(frame:offset(2.8, { join = "miter" }), ink, { width = 0.25, cap = "square" })
local foot = frame:point(0, 1) + { 0, 29 }
canvas:fill(
  craze.text("JULIA’S COAST", { at = foot, size = 12, weight = 300, tracking = 0.5 }),
  ink
)
canvas:fill(
  craze.text(
    ("c = %g %+gi · SEED %s"):format(c.x, c.y, craze.seed),
    { at = foot + { frame.width, 0 }, size = 3.8, align = "right", tracking = 0.12 }
  ),
  red
)
