-- A maze raised into walls, in isometric view. --plot leaves out the hidden lines.
local craze = require "craze"

local canvas = craze.canvas { size = { 200, 140 }, margin = 12, background = "#efe9dc" }
local maze = craze.maze { within = craze.rect(40, 14, 120, 120), cols = 13, doors = true }
local walls = maze.walls:outline(2.6, { cap = "square", join = "miter" }):merge()
local faces = walls:rotate(45):scale({ 1, 0.577 }):extrude { height = 6 }
local light = faces.facing:remap(0, 0.7, { range = { 0, 180 } }):mix(1, faces.top)
canvas:fill(faces, craze.ramp { "#22384d", "#6f9aa8", "#fffdf6" }(light, { range = { 0, 1 } }))
