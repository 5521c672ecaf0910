local expect = require "scripts.expect"
local shell = require "cli.shell"

local function draw(body, flags)
  shell.craze("render " .. shell.script("art.lua", body) .. " -o art.png " .. (flags or ""))
  return shell.picture "art.png"
end

for _, size in ipairs { { 40000, 200 }, { 200, 40000 } } do
  expect.test(("a picture of %d x %d px comes out right"):format(size[1], size[2]), function()
    local wide = size[1] > size[2]
    local picture = draw(
      ([[
      local canvas = craze.canvas { size = "%dx%dpx", background = "white" }
      local function at(along, across)
        return canvas.width > 200 and { along, across } or { across, along }
      end
      local function box(a, b, c, d)
        return craze.polygon { at(a, c), at(b, c), at(b, d), at(a, d) }
      end
      for i = 0, 399 do canvas:fill(box(i * 100, i * 100 + 50, 0, 20), "red") end
      canvas:stroke(craze.line { at(0, 40), at(40000, 140) }, "blue", { width = 10 })
      canvas:stroke(craze.line { at(0, 160), at(40000, 160) }, "black",
        { width = 10, dash = { 30, 40 }, cap = "butt" })
      local strip = box(0, 40000, 180, 200)
      local field = craze.fractal.mandelbrot { frame = strip, center = { 9, 9 }, span = 1 }
      canvas:layer({ clip = strip }):fill(canvas.page, craze.ramp { "lime", "lime" }(field))
    ]]):format(size[1], size[2]),
      "--samples 1"
    )
    expect.equal(picture.width, size[1])
    expect.equal(picture.height, size[2])
    local function check(along, across, color)
      local actual = wide and picture:hex(along, across) or picture:hex(across, along)
      if actual ~= color then
        expect.equal(actual, color, along .. " along, " .. across .. " across")
      end
    end
    for along = 0, 39999 do
      check(along, 10, along % 100 < 50 and "#ff0000" or "#ffffff")
      check(along, 40 + along // 400, "#0000ff")
      check(along, 48 + along // 400, "#ffffff")
      check(along, 160, along % 70 < 30 and "#000000" or "#ffffff")
      check(along, 179, "#ffffff")
      check(along, 190, "#00ff00")
    end
  end)
end

for _, reach in ipairs { "1e5", "1e8" } do
  expect.test("shapes that reach " .. reach .. " px off the page are drawn", function()
    local picture = draw("local far = " .. reach .. [[
      local canvas = craze.canvas { size = "100x100px", background = "white" }
      local half = craze.polygon { { -far, -far }, { far, far }, { -far, far } }
      canvas:fill(half, "red")
      canvas:layer({ clip = half }):fill(craze.rect(0, 90, 100, 10), "lime")
      canvas:stroke(craze.line { { -far, 20 }, { far, 20 } }, "blue", { width = 4 })]])
    expect.equal(picture:hex(48, 52), "#ff0000")
    expect.equal(picture:hex(52, 48), "#ffffff")
    expect.equal(picture:hex(50, 92) .. picture:hex(98, 92), "#00ff00#ffffff")
    expect.equal(picture:hex(70, 20), "#0000ff")
  end)
end

expect.test("hairlines survive in a small preview", function()
  local picture = draw(
    [[
    local canvas = craze.canvas { size = { 1000, 1000 }, background = "white" }
    for i, width in ipairs { 0.05, 0.2, 0.5 } do
      canvas:stroke(craze.line { { 0, 250 * i - 30 }, { 1000, 250 * i + 30 } }, "black",
        { width = width })
    end]],
    "--pixels 100"
  )
  for line = 1, 3 do
    for x = 0, 99 do
      local least = picture:levels(x, 25 * line - 6, 1, 12)
      assert(least < 255 and least > 128, ("line %d has level %d at %d"):format(line, least, x))
    end
  end
end)

expect.test("a translucent stroke is even across bands and joints", function()
  local picture = draw [[
    local canvas = craze.canvas { size = "40x1000px", background = "white" }
    local pieces = {}
    for i = 0, 9 do pieces[i + 1] = craze.line { { 20, i * 100 }, { 20, i * 100 + 100 } } end
    canvas:stroke(craze.set(pieces), "black", { width = 20, opacity = 0.5 })]]
  local least, most = picture:levels(12, 0, 16, 1000)
  expect.equal(least, most)
  expect.near(least, 127.5, 1)
end)

expect.test("a line far wider than the page covers it, or is refused", function()
  shell.script(
    "wide.lua",
    [[
    local canvas = craze.canvas { size = "50x50px", background = "white" }
    canvas:stroke(craze.line { { 0, 0 }, { 9, 9 } }, "black", { width = craze.param("width", 1) })]]
  )
  for _, width in ipairs { "1e5", "1e7", "1e12" } do
    local result = shell.try(
      "timeout 60 " .. shell.binary .. " render wide.lua -o wide.png --set width=" .. width
    )
    if result.status == 0 then
      expect.equal(select(2, shell.picture("wide.png"):levels()), 0, width)
    else
      expect.holds(result.err, "wide.lua:2:", width)
    end
  end
end)

expect.test("--samples 1 turns the anti-aliasing of fields off", function()
  local body = [[
    local canvas = craze.canvas { size = "80x80px", background = "white" }
    canvas:fill(canvas.page,
      craze.ramp { "black", "black" }(craze.fractal.mandelbrot { frame = canvas.page }))]]
  local function has_greys(picture) return picture.data:find("[\1-\254]", picture.start) ~= nil end
  expect.equal(has_greys(draw(body)), true)
  expect.equal(has_greys(draw(body, "--samples 1")), false)
end)

expect.test("a layer scaled to nothing does not spoil what follows", function()
  shell.script(
    "flat.lua",
    [[
    local canvas = craze.canvas { size = "40x40px", background = "white" }
    local flat = canvas:layer { scale = craze.param("scale", 1) }
    flat:fill(canvas.page, "red")
    flat:stroke(canvas.page, "red", { dash = { 2, 2 } })
    flat:fill(canvas.page,
      craze.ramp { "red", "red" }(craze.fractal.mandelbrot { frame = canvas.page }))
    canvas:fill(craze.rect(0, 0, 10, 10), "blue")]]
  )
  for _, scale in ipairs { "0", "1e-9", "1e-200" } do
    shell.craze("render flat.lua --set scale=" .. scale .. " " .. shell.outputs "flat")
    for _, format in ipairs { "png", "svg", "pdf" } do
      local picture = shell.picture("flat." .. format, 40, 40)
      expect.equal(
        picture:hex(5, 5) .. picture:hex(30, 30),
        "#0000ff#ffffff",
        scale .. " " .. format
      )
    end
  end
end)
