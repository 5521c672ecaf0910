-- A paint whose channels are fields is painted within 2 levels of the colours of their exact values.
local expect = require "scripts.expect"
local shell = require "cli.shell"

local SIDE, STEP = 256, 3

for _, case in ipairs {
  { "rgb", "noise * 3 - 1, x, other, 1" },
  { "rgb", "x * 4 - 2, 0.5, 1, (x * 4 - 1):min(1.5)" },
  { "rgb", "(x - 0.5):sqrt(), 0.2, 0.4, noise" },
  { "oklch", "noise, other * 0.3, x * 720, 1" },
  { "oklch", "0.9, 0.3, noise * 360, other" },
} do
  expect.test(("craze.%s(%s) is painted as its numbers say"):format(case[1], case[2]), function()
    for seed = 1, expect.seeds(1, 10) do
      shell.script(
        "art.lua",
        ([[local side, step, space = %d, %d, %q
        local canvas = craze.canvas { size = side .. "x" .. side .. "px", background = "black" }
        local noise, other = craze.noise { scale = 300, octaves = 3 }, craze.noise { scale = 200, octaves = 2 }
        local x = craze.field.x() / side
        local channels = { %s }
        canvas:fill(canvas.page, craze[space](table.unpack(channels)))
        for row = 0, side - 1, step do
          for col = 0, side - 1, step do
            local values, is_missing = {}, false
            for i, channel in ipairs(channels) do
              local value = tonumber(channel) or channel:sample { col + 0.5, row + 0.5 }
              is_missing = is_missing or not value
              values[i] = space == "oklch" and i == 3 and value or math.max(0, math.min(1, value or 0))
            end
            local color = craze[space](table.unpack(values))
            local full = is_missing and 0 or 255 * color.a
            print(col, row, color.r * full, color.g * full, color.b * full)
          end
        end]]):format(SIDE, STEP, case[1], case[2])
      )
      local out = shell.craze("render art.lua -o art.png --seed " .. seed).out
      local picture, count, excused = shell.picture "art.png", 0, 0
      for x, y, r, g, b in out:gmatch "(%d+)\t(%d+)\t(%S+)\t(%S+)\t(%S+)" do
        local red, green, blue = picture:rgb(tonumber(x), tonumber(y))
        local gap = math.max(math.abs(red - r), math.abs(green - g), math.abs(blue - b))
        count, excused = count + 1, excused + (gap > 2 and 1 or 0)
      end
      expect.equal(count, (SIDE // STEP + 1) ^ 2)
      -- An anti-aliased edge is not the colour at the pixel's centre.
      expect.above(count / 1000, excused, "seed " .. seed)
    end
  end)
end
