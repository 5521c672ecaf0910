-- A portrait as one maze. The corridors follow the forms of the face, and swell in its shadows.
-- For a photograph of your own: --set photo=face.jpg
local craze = require "craze"

local canvas = craze.canvas { size = "A3", margin = 24, background = "#f3ede0" }
local photo = craze.param("photo", "")
local frame = canvas.inner

-- Without a photograph, a face is sketched in a box of 100 by 150, and lit from the left.
local function sketched_face()
  local function part(data, softness)
    local shape = craze.path(data):scale(frame.width / 100, { 0, 0 }):translate(frame:point(0, 0))
    return shape:distance():step(softness, -softness)
  end
  local face = part("M22 62C22 22 78 22 78 62C78 92 64 108 50 108C36 108 22 92 22 62Z", 1)
  local neck = part("M37 90V114C30 124 10 124 0 134V160H100V134C90 124 70 124 63 114V90Z", 1)
  local hair = part(
    "M50 14C16 14 6 52 12 84C14 102 22 112 34 114L35 101C20 84 22 62 30 52C42 50 54 44 60 36"
      .. "C74 48 84 80 65 101L66 114C80 112 88 100 89 82C94 46 82 14 50 14Z",
    1
  )
  local dress =
    part("M0 134C10 126 20 124 28 121C36 142 64 142 72 121C80 124 90 126 100 134V160H0Z", 1)
  local features = part(
    "M29 60Q37 53 45 58L45 60Q37 57 29 60ZM71 60Q63 53 55 58L55 60Q63 57 71 60Z"
      .. "M30 67Q38 60 45 68Q38 72 30 67ZM70 67Q62 60 55 68Q62 72 70 67Z"
      .. "M44 82Q50 84 56 82Q50 88 44 82ZM38 93Q46 88 50 90Q54 88 62 93Q50 102 38 93Z",
    1.2
  )
  local nose = part("M52 62L58 81L52 82Z", 4)
  local cheek = part("M72 40Q76 84 50 108H90V40Z", 16)
  local throat = part("M37 98Q50 112 63 98V122Q46 118 37 106Z", 5)
  local skin = 0.5 * (face * (nose + cheek)):clamp(0, 1) + 0.6 * (1 - face) * throat
  local wall = 0.3 * (1 - face) * (1 - neck)
  return (skin + wall + hair + dress + features):clamp(0, 1)
end

local darkness = photo == "" and sketched_face()
  or 1 - craze.image(photo, { frame = frame, fit = "cover" }).lightness

-- Rows run along the lines of equal tone, and the cells are smallest where the tone changes.
local form = darkness:blur(3) + darkness:blur(10) + darkness:blur(30)
local detail = (darkness:blur(1) - darkness:blur(5)):abs():blur(3):step(0, 0.1)
local cell = 3.6 - 2.2 * detail
local maze = craze.maze { grid = "flow", heading = form:heading() + 90, cell = cell }

canvas:stroke(maze.ribbons, "#1d2433", { width = cell * (0.1 + 0.62 * darkness) })
