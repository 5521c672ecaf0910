-- Union, intersection, subtraction, offset and outline.
local craze = require "craze"

local colors = craze.palette "adobe"
local canvas = craze.canvas { size = { 240, 160 }, margin = 14, background = colors.paper }

local disc, square = craze.circle({ 0, 0 }, 10), craze.rect(0, 0, 16, 16):rotate(-15)
local both = disc:union(square)
local results = {
  both,
  disc:intersect(square),
  square:subtract(disc),
  both:offset(-2.5),
  both:outline(1.5),
  both:round(3):hatch({ spacing = 1.2 }):outline(0.5),
}

for i, frame in ipairs(craze.grid { cols = 3, rows = 2, gap = 14 }) do
  local place =
    canvas:layer { scale = 2, about = both.center, translate = frame.center - both.center }
  place:fill(results[i], colors:cycle(i % 3 + 1))
  place:stroke(craze.set { disc, square }, colors.ink, { width = 0.1, dash = { 0.6, 0.5 } })
end
