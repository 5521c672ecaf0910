-- Piles of faint and tiny marks, against the closed form of "over".
local expect = require "scripts.expect"
local shell = require "cli.shell"

local PAGE = 'local canvas = craze.canvas { size = { 40, 40 }, background = "%s" }; '
local ORANGE = { 200, 100, 50 }

local function picture(ground, body, pixels)
  shell.script("a.lua", PAGE:format(ground) .. body)
  shell.craze("render a.lua --seed 1 -o a.png --pixels " .. (pixels or 40))
  return shell.picture "a.png"
end

local COATS = {
  ["a fill for each call"] = "for _ = 1, 300 do canvas:fill(canvas.page, '#c86432', { opacity = A }) end",
  ["a stroke for each call"] = [[for _ = 1, 300 do
    canvas:stroke(craze.line { { 0, 20 }, { 40, 20 } }, '#c86432', { opacity = A, width = 9 }) end]],
  ["a colour's own alpha"] = "for _ = 1, 300 do canvas:fill(canvas.page, craze.color('#c86432'):alpha(A)) end",
  ["one set"] = [[local pages = {}; for i = 1, 300 do pages[i] = canvas.page end
    canvas:fill(craze.set(pages), '#c86432', { opacity = A })]],
  ["a field's paint"] = [[local paint = craze.ramp { '#c86432', '#c86432' }(craze.noise {})
    for _ = 1, 300 do canvas:fill(canvas.page, paint, { opacity = A }) end]],
  ["layers"] = "for _ = 1, 300 do canvas:layer({ opacity = A }):fill(canvas.page, '#c86432') end",
}

for name, body in pairs(COATS) do
  expect.test("300 coats come within 2 levels of the exact colour: " .. name, function()
    for _, alpha in ipairs { 0.0005, 0.005, 0.02 } do
      for ground, level in pairs { white = 255, black = 0, transparent = 255 } do
        local found = { picture(ground, (body:gsub("%f[%w]A%f[%W]", alpha))):rgb(20, 20) }
        for channel, ink in ipairs(ORANGE) do
          local exact = ink + (level - ink) * (1 - alpha) ^ 300
          expect.near(found[channel], exact, 2, alpha .. " on " .. ground)
        end
      end
    end
  end)
end

-- Marks thrown at random leave exp(-opacity * cover) of the ground.
for name, case in pairs {
  dots = {
    cover = 60000 * math.pi * 0.1 ^ 2 / 44 ^ 2,
    opacity = 0.1,
    body = [[local dice, points = craze.random "a", {}
      for i = 1, 60000 do points[i] = { dice:float(-2, 42), dice:float(-2, 42) } end
      canvas:fill(craze.dots(points, 0.1), "black", { opacity = 0.1 })]],
  },
  lines = {
    cover = 4000 * 0.05 / 40,
    opacity = 0.03,
    body = [[local dice = craze.random "a"
      for _ = 1, 4000 do
        local x = dice:float(40)
        canvas:stroke(craze.line { { x, -1 }, { x, 41 } }, "black", { opacity = 0.03, width = 0.05 })
      end]],
  },
} do
  expect.test("the mean tone of fine " .. name .. " does not depend on the size", function()
    for _, pixels in ipairs { 16, 50, 400 } do
      local _, _, mean = picture("white", case.body, pixels):levels()
      expect.near(mean, 255 * math.exp(-case.opacity * case.cover), 2, pixels .. " px")
    end
  end)
end
