-- Drawings that each format is apt to get wrong in its own way, with the right colour at a few places.
local expect = require "scripts.expect"
local shell = require "cli.shell"

local PAGE = 'local canvas = craze.canvas { size = { 100, 100 }, background = "white" }; '
local BLACK, WHITE = { 0, 0, 0 }, { 255, 255, 255 }

-- Each probe is x and y in mm, and a colour.
for name, case in pairs {
  ["butt caps are square to an arc"] = {
    [[for from = 180, 270, 90 do
      canvas:stroke(craze.arc({ 50, 50 }, 25, from, from + 90), "black", { width = 30, cap = "butt" })
    end]],
    { 49.8, 11, BLACK },
    { 50.1, 11, BLACK },
    { 11, 49.6, BLACK },
    { 39, 50.3, WHITE },
  },
  ["an opaque paint leaves a translucent one beside it, in a layer that is drawn apart"] = {
    [[local layer, noise = canvas:layer { blur = 0.2 }, craze.noise { seed = 1 }
    layer:fill(canvas.page, craze.ramp { "#ff000080", "#fe000080" }(noise))
    layer:stroke(craze.line { { 10, 10 }, { 90, 90 } }, craze.ramp { "#000000", "#000001" }(noise), { width = 6 })]],
    { 50, 50, BLACK },
    { 70, 30, { 255, 127, 127 } },
  },
  ["an uneven scale stretches the pen"] = {
    'canvas:layer({ scale = { 1, 3 } }):stroke(craze.line { { 10, 50 }, { 90, 50 } }, "black", { width = 10 })',
    { 50, 36, BLACK },
    { 50, 34, WHITE },
  },
  ["an item that crosses itself does not cancel another under a paint"] = {
    [[local bow = craze.polygon { { 5, 10 }, { 95, 90 }, { 95, 10 }, { 5, 90 } }
    canvas:fill(craze.set { bow, craze.rect(0, 40, 100, 20) }, craze.gradient { colors = { "black", "#000002" } })]],
    { 20, 50, BLACK },
    { 80, 50, BLACK },
  },
  ["a clear stop lends no colour"] = {
    [[canvas:fill(canvas.page, craze.gradient {
      colors = { { 0, "red" }, { 0.5, "transparent" }, { 0.5, "blue" }, { 1, "blue" } } })]],
    { 50, 37.4, { 255, 191, 191 } },
    { 50, 51, { 0, 0, 255 } },
  },
  ["overlapping items pile up their opacity, and the paint is laid once through them"] = {
    [[canvas:fill(craze.dots({ { 40, 50 }, { 60, 50 } }, 25),
      craze.gradient { colors = { "#0008", "#00000288" } }, { opacity = 0.75 })]],
    { 20, 50, { 153, 153, 153 } },
    { 50, 50, { 127, 127, 127 } },
  },
  ["a blend holds from one clip to the next"] = {
    [[canvas:fill(canvas.page, "yellow")
    for left = 10, 60, 50 do
      canvas:layer({ clip = craze.circle({ left + 15, 15 }, 10), blend = "multiply" }):fill(canvas.page, "cyan")
      canvas:layer({ clip = craze.circle({ left + 15, 85 }, 10), blend = "multiply" }):fill(canvas.page, "cyan")
    end]],
    { 25, 15, { 0, 255, 0 } },
    { 25, 85, { 0, 255, 0 } },
    { 75, 85, { 0, 255, 0 } },
  },
  ["dashes of no length have square caps"] = {
    'canvas:stroke(craze.line { { 10, 50 }, { 90, 50 } }, "black", { width = 5, cap = "square", dash = { 0, 10 } })',
    { 22, 52, BLACK },
    { 25, 50, WHITE },
  },
  ["dots show a field's paint"] = {
    [[local paint = craze.ramp { "black", "white" }(craze.field.x() - 53)
    canvas:stroke(craze.line { { 10, 50 }, { 90, 50 } }, paint, { width = 9, dash = { 0, 10 } })]],
    { 52, 50, BLACK },
    { 58, 50, WHITE },
  },
  ["dashes turn the corners of a closed shape"] = {
    'canvas:stroke(craze.rect(20, 20, 60, 60), "black", { width = 10, cap = "butt", dash = { 30, 15 } })',
    { 83, 17, BLACK },
    { 57, 20, WHITE },
  },
  ["opaque strokes lie in their order"] = {
    [[local lines = craze.set { craze.line { { 0, 10 }, { 100, 10 } }, craze.line { { 50, 0 }, { 50, 100 } },
      craze.line { { 0, 50 }, { 100, 50 } } }
    canvas:stroke(lines, craze.ramp { "red", "blue" }(craze.column { 0, 1, 0 }), { width = 10 })]],
    { 50, 10, { 0, 0, 255 } },
    { 50, 50, { 255, 0, 0 } },
  },
  ["translucent strokes of one style lie where the first does"] = {
    [[local lines = craze.set { craze.line { { 0, 10 }, { 100, 10 } }, craze.line { { 50, 0 }, { 50, 100 } },
      craze.line { { 0, 50 }, { 100, 50 } } }
    canvas:stroke(lines, craze.ramp { "red", "blue" }(craze.column { 0, 1, 0 }), { width = 10, opacity = 0.99 })]],
    { 50, 10, { 3, 0, 252 } },
    { 50, 50, { 3, 0, 252 } },
  },
} do
  expect.test(name, function()
    shell.script("a.lua", PAGE .. case[1])
    shell.craze "render a.lua --pixels 400 -o a.png -o a.svg -o a.pdf"
    for _, file in ipairs { "a.png", "a.svg", "a.pdf" } do
      local picture = shell.picture(file, 400, 400)
      for k = 2, #case do
        local x, y, wanted = table.unpack(case[k])
        for channel, level in ipairs { picture:rgb(math.floor(x * 4), math.floor(y * 4)) } do
          expect.near(level, wanted[channel], 4, ("%s at %g, %g"):format(file, x, y))
        end
      end
    end
  end)
end

expect.test("cells filled one by one with a paint show no seams", function()
  local body = [[local paint = craze.gradient { colors = { "black", "#000010" } }
    for _, cell in ipairs(craze.grid { cols = 37 }) do canvas:fill(cell, paint) end]]
  shell.craze(
    "render --pixels 400 -o a.png -o a.svg -o a.pdf " .. shell.script("a.lua", PAGE .. body)
  )
  for _, file in ipairs { "a.png", "a.svg", "a.pdf" } do
    local _, most = shell.picture(file, 400, 400):levels(10, 10, 380, 380)
    expect.near(most, 16, 8, file)
  end
end)

expect.test("the empty part of a PDF is wholly transparent", function()
  shell.script(
    "a.lua",
    'craze.canvas({ size = "100x100px" }):fill(craze.circle({ 50, 50 }, 10), "red")'
  )
  shell.craze "render a.lua -o a.pdf"
  local alpha = "pdftocairo -png -transp -singlefile a.pdf - | pngtopam -alpha | pamcut 0 0 20 20"
  expect.equal(select(2, shell.decode(alpha .. " | ppmtoppm"):levels()), 0)
end)

expect.test("stored images show no joints in any viewer", function()
  for _, colors in ipairs { '"#20408080", "#20408084"', '"#101830", "#121a32"' } do
    shell.script(
      "a.lua",
      ([[local canvas = craze.canvas { size = { 60, 480 }, background = "white" }
      canvas:fill(canvas.page, craze.ramp { %s }(craze.noise { scale = 0.5 }))]]):format(
        colors
      )
    )
    shell.craze "render a.lua -o a.pdf -o a.svg"
    for _, height in ipairs { 401, 1333 } do
      local dpi = height * 25.4 / 480
      for _, command in ipairs {
        "pdftoppm -r " .. dpi .. " a.pdf",
        "pdftocairo -png -singlefile -r " .. dpi .. " a.pdf - | pngtopam",
        "mutool draw -q -F ppm -r " .. dpi .. " -o - a.pdf",
        "gs -q -sDEVICE=ppmraw -r" .. dpi .. " -o - a.pdf | pamtopnm",
        "rsvg-convert -h " .. height .. " a.svg | pngtopam",
        "pngtopam " .. shell.browse("a.svg", height // 8, height),
      } do
        local picture = shell.decode(command)
        local _, _, first = picture:levels(3, 3, 40, 1)
        for y = 4, picture.height - 4 do
          expect.near(select(3, picture:levels(3, y, 40, 1)), first, 3, command .. ", row " .. y)
        end
      end
    end
  end
end)

expect.test("lines drawn one by one with a paint cost what one set of them does", function()
  shell.script(
    "a.lua",
    [[local canvas, dice, lines = craze.canvas { size = "A5" }, craze.random "a", {}
    local paint = craze.ramp { "red", "blue" }(craze.noise {})
    for i = 1, 200 do lines[i] = craze.line { { dice:float(148), 0 }, { dice:float(148), 210 } } end
    for _, each in ipairs(craze.param("set", false) and { craze.set(lines) } or lines) do
      canvas:stroke(each, paint)
    end]]
  )
  shell.craze "render a.lua --seed 1 -o each.pdf -o each.svg"
  shell.craze "render a.lua --seed 1 --set set=true -o set.pdf -o set.svg"
  for _, format in ipairs { ".pdf", ".svg" } do
    assert(#shell.read("each" .. format) < 2 * #shell.read("set" .. format) + 200 * 300, format)
  end
end)

expect.test("a glyph that is only a bitmap is left out, with a warning", function()
  shell.script(
    "a.lua",
    PAGE .. 'canvas:fill(craze.text("a \\u{1F980}", { size = 12, at = { 5, 20 } }), "black")'
  )
  expect.holds(shell.craze("render a.lua -o a.svg").err, "U+1F980")
  assert(#shell.read "a.svg" < 20000, "pixels were traced")
end)
