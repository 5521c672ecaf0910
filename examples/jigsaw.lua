-- A jigsaw for a laser cutter, in which each line is cut once:
--   craze render jigsaw.lua -o picture.png -o cut.dxf
local craze = require "craze"

local canvas = craze.canvas { size = { 260, 180 }, margin = 10, background = "white" }
local size = craze.param("piece", 26, { min = 15, max = 60 })
local board, random = canvas.inner, craze.random "tabs"

-- The picture is printed, and is no part of the cutting.
local julia =
  craze.fractal.julia { c = { -0.745, 0.16 }, frame = board, span = 2.2, iterations = 300 }
local colors = craze.ramp { "#10233f", "#1f7a8c", "#f4d58d", "#c8553d", "#10233f" }
canvas:layer({ plot = "never" }):fill(board, colors(julia:log(), { missing = "#10233f" }))

-- Every border that is long enough gets a tab, which points to one side or the other.
local TAB = "M0 0L32 0C56 0 18 -28 50 -28C82 -28 44 0 68 0L100 0"
local pieces = craze.voronoi(craze.scatter { within = board, spacing = size }, board)
local cuts = pieces:borders():map(function(border)
  local from, to = border:along(0), border:along(1)
  if border.length < 0.45 * size then return border end
  local tab = craze.path(TAB):scale(border.length / 100, { 0, 0 }):translate(from)
  return tab:rotate((to - from).angle, from):rotate(random:pick { 0, 180 }, (from + to) / 2)
end)

-- Waves take the straightness out, and die away at the board's edge so that the cuts still reach it.
local reach = (-board:distance()):step(0, size) * size / 2
local function wave(key)
  return reach * (craze.noise { scale = 1.5 * size, octaves = 1, key = key } - 0.5)
end

canvas:layer({ name = "pieces" }):stroke(cuts:warp(wave "x", wave "y"), "#6fc2d0", { width = 0.3 })
canvas:layer({ name = "outline" }):stroke(board, "black", { width = 0.3 })
