local expect = require "scripts.expect"
local shell = require "cli.shell"

local FRAMES = 8

-- Each frame prints the places of a grid that lie far from its cracks, and whether the piece of
-- glass there is already a shard of the finished web.
shell.script(
  "pane.lua",
  [[
  local canvas = craze.canvas { size = "240x135px", background = "#403020" }
  local cracks = craze.crack.impact { within = canvas.page, at = { 100, 60 }, energy = 0.55 }
  local look, area = craze.param("look", "pane"), cracks.shards:field "area"
  canvas:animate({ seconds = 1, fps = 8 }, function(target, _, n)
    local grown = cracks:grown((n - 1) / 7)
    craze.look[look](target, grown)
    local distance, piece = cracks.lines:distance(), grown.shards:field "area"
    for x = 2, 239, 5 do
      for y = 2, 134, 5 do
        local p = craze.vec(x + 0.5, y + 0.5)
        if distance:sample(p) > 4 and p:distance { 100, 60 } > 30 then
          print(n, x, y, piece:sample(p) < 1.001 * area:sample(p))
        end
      end
    end
  end)]]
)

for _, look in ipairs { "pane", "glass" } do
  expect.test(look .. " keeps its tone, but for the moment when a shard is cut out", function()
    for seed = 1, 2 do
      local command = "render pane.lua --seed %d --set look=%s -o '{frame}.png'"
      local places = shell.craze(command:format(seed, look)).out
      local frames, first_colors, compared = {}, {}, 0
      for n = 1, FRAMES do
        frames[n] = shell.picture(("%04d.png"):format(n))
      end
      for n, x, y, is_cut_out in places:gmatch "(%d+)\t(%d+)\t(%d+)\t(%a+)" do
        local key = ("%s, %s, cut out: %s"):format(x, y, is_cut_out)
        local color = { frames[tonumber(n)]:rgb(tonumber(x), tonumber(y)) }
        compared = compared + (first_colors[key] and 1 or 0)
        first_colors[key] = first_colors[key] or color
        for k = 1, 3 do
          expect.near(color[k], first_colors[key][k], 3, key .. " in frame " .. n)
        end
      end
      assert(compared > 500, compared)
    end
  end)
end
