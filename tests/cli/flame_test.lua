local expect = require "scripts.expect"
local shell = require "cli.shell"

local SIDE, SPAN, BLOCK, TOLERANCE = 48, 4, 4, 8

local function palette()
  local digits = {}
  for i = 0, 255 do
    digits[i + 1] = ("%02x%02x%02x"):format(255 - i // 2, math.abs(255 - 2 * i), i)
  end
  return '<palette count="256" format="RGB">' .. table.concat(digits) .. "</palette>"
end

-- `settings` replaces attributes of the <flame>.
local function flame(body, settings)
  local all = {
    size = SIDE .. " " .. SIDE,
    scale = SIDE / SPAN,
    center = "0.1 -0.2",
    quality = 60,
    oversample = 1,
    filter = 0,
    estimator_radius = 0,
    brightness = 0.6,
    gamma = 2,
  }
  for name, value in pairs(settings or {}) do
    all[name] = value
  end
  local attributes = {}
  for name, value in pairs(all) do
    attributes[#attributes + 1] = ('%s="%s"'):format(name, value)
  end
  table.sort(attributes)
  return ("<flame %s>\n%s\n%s\n</flame>\n"):format(table.concat(attributes, " "), body, palette())
end

shell.script(
  "column.lua",
  [[
  local file, side = craze.param("file", ""), craze.param("side", 1)
  local count = #craze.fractal.names(file)
  local canvas = craze.canvas { size = side .. "x" .. side * count .. "px", margin = 0 }
  for i = 1, count do
    local frame = craze.rect(0, (i - 1) * side, side, side)
    local options = { name = i, frame = frame, resolution = side, samples = 4e5 }
    canvas:fill(frame, craze.fractal.load(file, options))
  end]]
)

local function save(stem, flames)
  return shell.write(stem .. ".flame", "<flames>\n" .. table.concat(flames) .. "</flames>\n")
end

-- The squares of a picture that holds them one above the other.
local function squares(column)
  local pictures = {}
  for i = 1, column.height // SIDE do
    local start = column.start + (i - 1) * SIDE * SIDE * 3
    local square = { data = column.data, start = start, width = SIDE, height = SIDE }
    pictures[i] = setmetatable(square, getmetatable(column))
  end
  return pictures
end

local function ours(stem, flames)
  local command = "render column.lua --set file=%s --set side=%d -o %s.png"
  shell.craze(command:format(save(stem, flames), SIDE, stem))
  return squares(shell.picture(stem .. ".png"))
end

local function flam3(stem, flames)
  local command = "env in=%s prefix=%s- format=ppm nthreads=1 seed=1 isaac_seed=1 verbose=0"
    .. " flam3-render && pnmcat -tb %s-*.ppm"
  return squares(shell.decode(command:format(save(stem, flames), stem, stem)))
end

local function agree(a, b)
  local gap, where = shell.difference(a, b, BLOCK)
  expect.near(gap, 0, TOLERANCE, "at " .. where)
end

local function differ(a, b, note)
  local gap = shell.difference(a, b, BLOCK)
  assert(gap > 2 * TOLERANCE, ("%s differ by only %.1f"):format(note, gap))
end

local PARAMETERS = {
  blob = { low = 0.4, high = 1.2, waves = 5 },
  pdj = { a = 1.1, b = -1.7, c = 2.1, d = 0.8 },
  fan2 = { x = 0.6, y = 0.4 },
  rings2 = { val = 0.55 },
  perspective = { angle = 0.6, dist = 1.8 },
  julian = { power = 3, dist = -0.7 },
  juliascope = { power = 4, dist = 1.6 },
  radial_blur = { angle = 0.6 },
  pie = { slices = 3, rotation = 0.4, thickness = 0.6 },
  ngon = { sides = 4, power = 1.5, circle = 0.8, corners = 1.3 },
  curl = { c1 = 0.5, c2 = 0.3 },
  rectangles = { x = 0.7, y = 0.45 },
  disc2 = { rot = 0.7, twist = 1.1 },
  super_shape = { rnd = 0.3, m = 5, n1 = 0.8, n2 = 1.5, n3 = 2.2, holes = 0.1 },
  flower = { petals = 3, holes = -0.6 },
  conic = { eccentricity = 0.7, holes = -0.4 },
  parabola = { height = 1.6, width = 1.3 },
  bent2 = { x = 1.7, y = 0.4 },
  bipolar = { shift = 0.4 },
  cell = { size = 0.45 },
  cpow = { r = 1.3, i = 0.4, power = 3 },
  curve = { xamp = 0.6, yamp = -0.8, xlength = 0.5, ylength = 0.9 },
  escher = { beta = 1.2 },
  lazysusan = { x = 0.3, y = 0.2, spin = 1.4, space = 0.3, twist = 2 },
  modulus = { x = 0.8, y = 0.5 },
  oscilloscope = { separation = 0.7, frequency = 0.6, amplitude = 0.5, damping = 0.4 },
  popcorn2 = { x = 0.5, y = -0.3, c = 1.1 },
  separation = { x = 0.6, xinside = 0.3, y = 0.4, yinside = -0.2 },
  split = { xsize = 0.8, ysize = 1.3 },
  splits = { x = 0.3, y = 0.55 },
  stripes = { space = 0.5, warp = 2.5 },
  wedge = { angle = 0.9, hole = 0.3, count = 3, swirl = 0.5 },
  wedge_julia = { angle = 0.6, count = 3, power = 2, dist = 1.4 },
  wedge_sph = { angle = 0.8, hole = 0.2, count = 2, swirl = 0.3 },
  whorl = { inside = 0.3, outside = -0.6 },
  waves2 = { scalex = 0.4, scaley = 0.3, freqx = 3, freqy = 4.5 },
  auger = { sym = 0.6, weight = 0.4, freq = 3, scale = 0.8 },
  flux = { spread = -0.8 },
  mobius = {
    re_a = 0.9,
    im_a = 0.3,
    re_b = -0.4,
    im_b = 0.2,
    re_c = 0.3,
    im_c = -0.5,
    re_d = 1.1,
    im_d = 0.4,
  },
}

-- An even square of points, sent through a lopsided map and then one variation.
local WEIGHT, COEFS = 0.9, { 1.9, 0.5, -0.7, 1.3, 0.55, -0.4 }
local function through(name)
  local attributes = ('%s="%s"'):format(name, WEIGHT)
    .. (name:find "^pre_" and ' linear="0.8"' or "")
  for key, value in pairs(PARAMETERS[name] or {}) do
    attributes = attributes .. (' %s_%s="%s"'):format(name, key, value)
  end
  return flame(
    '<xform weight="1" color="0" square="1" coefs="1 0 0 1 0 0"/>'
      .. ('<finalxform color="0" %s coefs="%s"/>'):format(attributes, table.concat(COEFS, " "))
  )
end

-- These have tests of their own.
local NOT_IN_FLAM3 = {}
for name in
  ("secant flatten hemisphere sineblur spherical3D blur3D curl3D julia3D pre_gaussian_blur"):gmatch "%S+"
do
  NOT_IN_FLAM3[name] = true
end

-- Read from the engine's table, so that a new variation cannot go untested.
local names, flames = {}, {}
for line in shell.read(shell.root .. "/engine/fractal/density/variations.c"):gmatch "[^\n]+" do
  local name = line:match '^%s*PLAIN%("([%w_]+)"' or line:match '^%s*{"([%w_]+)"'
  if name and not NOT_IN_FLAM3[name] then
    names[#names + 1], flames[#flames + 1] = name, through(name)
  end
end

local drawn, wanted = ours("variations", flames), flam3("variations", flames)
for i, name in ipairs(names) do
  expect.test(name .. " agrees with flam3", function() agree(drawn[i], wanted[i]) end)
end

expect.test("no variation would pass for another", function()
  assert(#names == 99, "only " .. #names .. " variations")
  for i = 1, #names do
    for j = i + 1, math.min(#names, i + expect.seeds(3, #names)) do
      differ(drawn[i], wanted[j], names[i] .. " and " .. names[j])
    end
  end
end)

expect.test("other programs' variations agree with flam3's where their formulas meet", function()
  local function final(attributes, first)
    return flame(
      ('<xform weight="1" color="0" %s coefs="1 0 0 1 0 0"/><finalxform color="0" %s coefs="%s"/>'):format(
        first or 'square="1"',
        attributes,
        table.concat(COEFS, " ")
      )
    )
  end
  local theirs, same = {}, {}
  for i, pair in ipairs {
    { 'linear3D="0.9" flatten="1"', 'linear="0.9"' },
    { 'spherical3D="0.9"', 'spherical="0.9"' },
    { 'julia3D="0.9" julia3D_power="-3"', 'julian="0.9" julian_power="-3" julian_dist="1"' },
    { 'pre_gaussian_blur="0.7" linear="1"', 'pre_blur="0.7" linear="1"' },
    { 'curl3D="0.9" curl3D_cx="0.5"', 'curl="0.9" curl_c1="0.5" curl_c2="0"' },
    {
      'Mobius="0.9" Re_A="1" Im_C="0.5" Re_D="1"',
      'mobius="0.9" mobius_re_a="1" mobius_im_c="0.5" mobius_re_d="1"',
    },
  } do
    theirs[i], same[i] = final(pair[1]), final(pair[2])
  end
  theirs, same = ours("theirs", theirs), flam3("same", same)
  for i = 1, #theirs do
    agree(theirs[i], same[i])
  end
end)

expect.test("hemisphere, sineblur and blur3D fill a disc as their formulas say", function()
  shell.script(
    "radii.lua",
    [[
    local canvas = craze.canvas { size = "80x80px", background = "black" }
    canvas:fill(canvas.page, craze.fractal.flame { frame = canvas.page, center = { 0, 0 }, span = 4, smooth = false,
      samples = 1e5, resolution = 80, transforms = { { variations = { blur = 3 } } },
      final = { variations = { [craze.param("v", "")] = 1 } } })]]
  )
  for name, radius in pairs { hemisphere = 3 / math.sqrt(10), sineblur = 1, blur3D = 2 } do
    shell.craze("render radii.lua -o r.png --set v=" .. name)
    local picture = shell.picture "r.png"
    expect.above(picture:rgb(40 + math.floor(20 * math.min(radius, 1) * 0.8), 40), 0, name)
    expect.equal(picture:rgb(39 + math.min(40, math.ceil(20 * radius) + 2), 40), 0, name)
  end
end)

-- The paper has V(x, y) = (x, 1 / (v cos(v r))), which is then multiplied by its weight v.
expect.test("secant follows the paper's formula", function()
  local STEPS, counts = 700, {}
  for i = 0.5, STEPS do
    for j = 0.5, STEPS do
      local u, v = i / STEPS - 0.5, j / STEPS - 0.5
      local x, y = COEFS[1] * u + COEFS[3] * v + COEFS[5], COEFS[2] * u + COEFS[4] * v + COEFS[6]
      x, y = WEIGHT * x, 1 / math.cos(WEIGHT * math.sqrt(x * x + y * y))
      local col, row = ((x - 0.1) / SPAN + 0.5) * SIDE // 1, ((y + 0.2) / SPAN + 0.5) * SIDE // 1
      if col >= 0 and col < SIDE then
        counts[row * SIDE + col] = (counts[row * SIDE + col] or 0) + 1
      end
    end
  end
  local bytes = { ("P6 %d %d 255\n"):format(SIDE, SIDE) }
  for at = 0, SIDE * SIDE - 1 do
    local density = (counts[at] or 0) / STEPS ^ 2 * (SIDE / SPAN) ^ 2
    local level = math.min(1, math.sqrt(0.6 * 268 / 256 * math.log(1 + density)))
    bytes[#bytes + 1] = string.char(math.floor(255 * level + 0.5)):rep(2) .. "\0"
  end
  local truth = shell.decode("cat " .. shell.write("secant.ppm", table.concat(bytes)))
  local pictures = ours("secant", { through "secant", through "secant2" })
  agree(pictures[1], truth)
  differ(pictures[2], truth, "secant2 and secant")
end)

local function trio(first, rest)
  return ([[
    <xform weight="1" color="0" linear="0.8" swirl="0.2" coefs="0.6 0.2 -0.2 0.6 -0.6 -0.4" %s/>
    <xform weight="2" color="0.5" sinusoidal="1.2" coefs="0.5 -0.1 0.2 0.5 0.7 -0.3"/>
    <xform weight="1.5" color="1" linear="0.7" julia="0.3" coefs="0.6 0 0.1 0.6 0 0.9"/>
    %s]]):format(first or "", rest or "")
end

local FEATURES = {
  { "several transforms", flame(trio()) },
  { "post", flame(trio 'post="0.8 0.5 -0.3 1.1 -0.3 0.2"') },
  {
    "finalxform",
    flame(trio("", '<finalxform color="1" color_speed="0.4" eyefish="1" coefs="0 1 -1 0 0.2 0"/>')),
  },
  { "chaos", flame(trio 'chaos="6 0 1"') },
  { "opacity", flame(trio 'opacity="0.5"') },
  { "a symmetry element", flame(trio("", '<symmetry kind="3"/>')) },
  { "a mirror symmetry", flame(trio("", '<symmetry kind="-2"/>')) },
  { "colour", flame((trio():gsub('color="0.5"', 'color="0.95"'))) },
  { "colour speed", flame((trio():gsub("<xform", '<xform color_speed="0.1"'))) },
  { "rotate", flame(trio(), { rotate = 35 }) },
  { "zoom", flame(trio(), { zoom = 0.5 }) },
  { "brightness", flame(trio(), { brightness = 1.2 }) },
  { "gamma", flame(trio(), { gamma = 4 }) },
  { "gamma threshold", flame(trio(), { gamma_threshold = 0.5 }) },
  { "vibrancy", flame(trio(), { vibrancy = 0 }) },
  { "background", flame(trio(), { background = "0.2 0.4 0.6" }) },
  { "overexposure", flame(trio(), { brightness = 8 }) },
}

local featured = {}
for i, feature in ipairs(FEATURES) do
  featured[i] = feature[2]
end
drawn, wanted = ours("features", featured), flam3("features", featured)
for i, feature in ipairs(FEATURES) do
  expect.test(feature[1] .. " agrees with flam3", function()
    agree(drawn[i], wanted[i])
    if i > 1 then differ(drawn[1], wanted[i], "the pictures with and without it") end
  end)
end

save("print", { flame(trio(), { estimator_radius = 9 }) })
shell.script(
  "print.lua",
  [[
  local canvas = craze.canvas { size = { 100, 100 }, margin = 0 }
  local options = { samples = craze.param("samples", 1e6), resolution = craze.param("grid", 1000) }
  canvas:fill(canvas.page, craze.fractal.load("print.flame", options))]]
)

expect.test("mean brightness does not change with resolution", function()
  local means = {}
  for i, pixels in ipairs { 200, 1000, 3000 } do
    shell.craze("render print.lua --set samples=2e6 -o bright.png --pixels " .. pixels)
    means[i] = tonumber(shell.run "pngtopam bright.png | pamsumm -mean -brief")
    print(("# mean level at %d pixels: %.2f"):format(pixels, means[i]))
  end
  assert(means[2] > 4, "the picture is nearly black")
  expect.near(means[1], means[2], 0.02 * means[2], "200 pixels")
  expect.near(means[3], means[2], 0.02 * means[2], "3,000 pixels")
end)

expect.test("the bytes do not change with --jobs or the instruction set", function()
  save("all", { through "secant", table.concat(flames), table.concat(featured, "", 1, 5) })
  shell.write("few.lua", (shell.read("column.lua"):gsub("4e5", "1e4")))
  for _, job in ipairs {
    "few.lua --set file=all.flame --set side=" .. SIDE,
    "print.lua --set grid=300 --pixels 400",
  } do
    shell.craze("render " .. job .. " --jobs 1 -o first.png")
    for _, way in ipairs { { "", 3 }, { "CRAZE_SIMD=baseline", 2 }, { "CRAZE_SIMD=avx2", 2 } } do
      shell.run(("%s %s render %s --jobs %d -o next.png"):format(way[1], shell.binary, job, way[2]))
      local note = (": %s %s --jobs %d"):format(way[1], job, way[2])
      assert(
        shell.picture("first.png").data == shell.picture("next.png").data,
        "other pixels" .. note
      )
      assert(shell.same("first.png", "next.png"), "the same pixels in other bytes" .. note)
    end
  end
end)

-- Its counts alone take 16 bytes a pixel, which is 64 MB.
expect.test("a flame too large for --memory has the same pixels", function()
  local command = "render print.lua --set samples=3e5 --pixels 2000 --jobs 2"
  shell.craze(command .. " -o plenty.png")
  shell.craze(command .. " --memory 48 -o strips.png")
  local same = shell.run "pngtopam plenty.png | cksum" == shell.run "pngtopam strips.png | cksum"
  assert(same, "the pixels differ")
end)

expect.test("SVG and PDF show the flame as the PNG does", function()
  shell.craze "render print.lua --set grid=200 --pixels 200 -o all.png -o all.svg -o all.pdf"
  shell.validate "all"
  local png = shell.picture "all.png"
  assert(select(2, png:levels()) > 100, "the picture is nearly black")
  for _, name in ipairs { "all.svg", "all.pdf" } do
    local gap, where = shell.difference(png, shell.picture(name, 200, 200), 8)
    expect.near(gap, 0, 6, name .. " at " .. where)
  end
end)
