-- target:place draws an SVG file as librsvg does, in every format, and keeps it as vectors.
local expect = require "scripts.expect"
local shell = require "cli.shell"

-- Differences are in levels of 255, between the means of blocks. Viewers differ most along edges,
-- and poppler paints every pixel that a gradient's outline touches, which is worth 13 levels here.
local SIDE, BLOCK = 200, 5
local TOLERANCES = { png = 10, svg = 10, pdf = 16 }

shell.script("place.lua", (([[
  local canvas = craze.canvas { size = "SIDExSIDEpx", background = "white" }
  canvas:place("logo.svg")]]):gsub("SIDE", SIDE)))

local function svg(body, root)
  return ('<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" %s>\n%s</svg>\n'):format(
    root or 'viewBox="0 0 100 100"',
    body
  )
end

-- Viewers do not smooth a gradient's steps, so they draw larger and their pixels are averaged.
-- pdftocairo is no judge here: it follows a gradient that repeats only roughly.
local function picture_of(name)
  if name:find "png$" then return shell.picture(name) end
  local viewer = name:find "svg$" and "rsvg-convert -b white -w SIDE -h SIDE NAME | pngtopam"
    or "pdftoppm -scale-to SIDE NAME"
  local command = viewer:gsub("%u+", { SIDE = 4 * SIDE, NAME = name })
  return shell.decode(command .. " | pamscale -linear -reduce 4 | ppmtoppm")
end

-- `truth` is what librsvg is to draw, where that is another file.
local function expect_picture(text, truth)
  shell.write("logo.svg", text)
  local said = shell.craze("render place.lua -o out.png -o out.svg -o out.pdf").err
  expect.equal(said:match "[^\n]*warning[^\n]*", nil)
  local wanted = picture_of(shell.write("truth.svg", truth or text))
  assert(wanted.data:find("[^\255]", wanted.start), "librsvg draws nothing")
  for _, format in ipairs { "png", "svg", "pdf" } do
    local gap, where = shell.difference(picture_of("out." .. format), wanted, BLOCK)
    expect.near(gap, 0, TOLERANCES[format], ("%s, at pixel %s"):format(format, where))
  end
  expect.equal(#shell.lines "pdfimages -list out.pdf", 2, "the PDF lists an image")
  expect.equal(shell.read("out.svg"):find "<image", nil)
end

local function matches(name, body, root)
  expect.test(
    "placed as librsvg draws it: " .. name,
    function() expect_picture(svg(body, root)) end
  )
end

local STOPS =
  '<stop stop-color="#e33"/><stop offset="40%" stop-color="gold"/><stop offset="1" stop-color="navy"/>'

local function gradient(kind, id, attributes, stops)
  return ('<%sGradient id="%s" %s>%s</%sGradient>\n'):format(
    kind,
    id,
    attributes,
    stops or STOPS,
    kind
  )
end

-- Four oblongs, each with a gradient of its own.
local function panels(kind, all)
  local parts = {}
  for i, attributes in ipairs(all) do
    parts[i] = gradient(kind, "g" .. i, attributes[1] or attributes, attributes[2])
      .. ('<rect x="%d" y="%d" width="45" height="35" fill="url(#g%d)"/>\n'):format(
        (i - 1) % 2 * 50,
        (i - 1) // 2 * 50,
        i
      )
  end
  return table.concat(parts)
end

matches(
  "linear gradients in both units",
  panels("linear", {
    "",
    'x1="20%" y1="1" x2=".9" y2="10%"',
    'gradientUnits="userSpaceOnUse" x1="5" y1="55" x2="40%" y2="80"',
    'gradientTransform="rotate(50 .5 .5) skewX(20)"',
  })
)
matches(
  "radial gradients, with a focus",
  panels("radial", {
    "",
    'fx=".2" fy="30%"',
    'gradientUnits="userSpaceOnUse" cx="0" cy="0" r="1" gradientTransform="matrix(20 9 -5 12 22 66)"',
    'fx=".4" fr=".15" r=".6"',
  })
)
matches(
  "spread methods on lines",
  panels("linear", {
    'x1=".3" x2=".6" spreadMethod="pad"',
    'x1=".3" x2=".6" y2=".1" spreadMethod="reflect"',
    'x1=".3" x2=".6" y2=".1" spreadMethod="repeat"',
    'x1=".6" x2=".3" spreadMethod="reflect"',
  })
)
matches(
  "spread methods on circles",
  panels("radial", {
    'r=".3" spreadMethod="reflect"',
    'r=".3" spreadMethod="repeat"',
    'r=".35" fx=".4" spreadMethod="reflect"',
    'r=".4" fr=".1" spreadMethod="repeat"',
  })
)
matches(
  "a focus on the rim or outside it",
  panels("radial", { 'fx="0"', 'r=".25" fx=".1"', 'r=".2" fx=".1" fr=".05"', 'r=".1" fr=".5"' })
)
matches(
  "stops that are clear, styled, out of order or in one place",
  "<style>.s { stop-color: teal; stop-opacity: .5 }</style>"
    .. '<rect y="10" width="100" height="15"/>'
    .. panels("linear", {
      { "", '<stop stop-color="red"/><stop offset="1" stop-color="blue" stop-opacity="0"/>' },
      { 'color="orange"', '<stop class="s"/><stop offset="1" style="stop-color:currentColor"/>' },
      {
        "",
        '<stop offset=".6" stop-color="red"/><stop offset=".2"/><stop offset="7" stop-color="tan"/>',
      },
      { 'x1=".5"', '<stop stop-color="red"/><stop stop-color="blue"/><stop offset="1"/>' },
    })
)
matches(
  "gradients with no stops, one stop or no length",
  panels("linear", { { "", "" }, { "", '<stop offset=".5" stop-color="teal"/>' } })
    .. gradient("radial", "r", 'r="0"')
    .. gradient("linear", "l", "")
    .. '<path d="M50 70h40" stroke="url(#l)" stroke-width="9"/>'
    .. '<rect y="50" width="40" height="40" fill="url(#nowhere) orange"/>'
)
matches(
  "attributes and stops inherited through href",
  gradient("linear", "base", 'gradientUnits="userSpaceOnUse" x2="30" spreadMethod="reflect"')
    .. panels("linear", {
      { 'xlink:href="#base"', "" },
      { 'href="#g1" y2="20"', "" },
      { 'href="#g2"', '<stop/><stop offset="1" stop-color="lime"/>' },
    })
    .. gradient("radial", "r", 'href="#g2" cx="70" cy="70" r="20"', "")
    .. '<circle cx="72" cy="72" r="25" fill="url(#r)"/>'
)
matches(
  "gradients on strokes, and through groups and use",
  gradient("linear", "l", 'y2="1"')
    .. gradient("radial", "r", "")
    .. [[<g fill="url(#r)" stroke="url(#l)" stroke-width="6" transform="translate(-5 5)">
    <path id="p" d="M20 10C60 -10 60 40 20 35z" stroke-opacity=".7"/></g>
    <use href="#p" x="20" y="30" transform="scale(1.2 1.4)" fill="url(#l)" fill-opacity=".6"/>]]
)
matches(
  "opacity of groups and of a shape as a whole",
  [[<rect y="20" width="100" height="10"/><g opacity=".6"><circle cx="25" cy="25" r="20" fill="red"/>
  <g opacity=".5"><circle cx="45" cy="25" r="20" fill="blue"/></g></g>
  <g opacity=".8"><circle cx="60" cy="70" r="18" fill="teal" stroke="navy" stroke-width="12" opacity=".5"/></g>]]
)
matches(
  "clips within clips, a mask and a nested viewport",
  gradient("linear", "l", "")
    .. [[<clipPath id="a"><circle cx="30" cy="30" r="25"/><rect x="40" y="10" width="50" height="20"/></clipPath>
    <clipPath id="b"><path d="M0 0H100L0 70z"/></clipPath>
    <g clip-path="url(#a)" opacity=".8"><rect width="100" height="60" fill="tan"/>
    <rect width="100" height="60" fill="url(#l)" clip-path="url(#b)"/></g>
    <svg y="60" width="40" height="35"><circle cx="30" cy="25" r="22" fill="url(#l)"/></svg>
    <mask id="m"><circle cx="75" cy="75" r="20" fill="#fff"/><circle cx="75" cy="75" r="8"/></mask>
    <rect x="50" y="50" width="50" height="40" fill="url(#l)" mask="url(#m)"/>]]
)
matches(
  "a stroked outline that closes only to within rounding has no spur",
  '<rect x="21.8612" y="15.3068" width="59.6099" height="45.3932" rx="6" fill="none" stroke="#000" stroke-width="9"/>'
)
matches(
  "a page with no viewBox",
  gradient("radial", "r", "") .. '<circle cx="20" cy="20" r="18" fill="url(#r)"/>',
  'width="40" height="40"'
)

expect.test("a gradient turns with its shape's own box, as in Chromium", function()
  local shape = '<path d="M20 20C90 0 90 80 20 70z" fill="url(#r)" transform="rotate(35 50 50)"/>'
  shell.write("logo.svg", svg(gradient("radial", "r", 'fx=".3"') .. shape))
  shell.craze "render place.lua -o out.png"
  local wanted = shell.picture(shell.browse("logo.svg", SIDE, SIDE))
  expect.near(shell.difference(shell.picture "out.png", wanted, BLOCK), 0, 10)
end)

expect.test("a repeating gradient holds its end colours within each round", function()
  local function repeating(stops)
    return svg(panels("linear", { { 'x2=".4" spreadMethod="repeat"', stops } }))
  end
  local inner = '<stop offset=".3" stop-color="red"/><stop offset=".6" stop-color="blue"/>'
  local padded = '<stop stop-color="red"/>' .. inner .. '<stop offset="1" stop-color="blue"/>'
  expect_picture(repeating(inner), repeating(padded))
end)

expect.test("a gradient of no length is its last colour, and a very fine one its mean", function()
  local greys = '<stop stop-color="#777"/><stop offset="1" stop-color="#797979"/>'
  expect_picture(
    svg(panels("linear", { 'x2="0"', { 'x2="1e-7" spreadMethod="repeat"', greys } })),
    svg '<path d="M0 0h45v35H0z" fill="navy"/><path d="M50 0h45v35H50z" fill="#787878"/>'
  )
end)

expect.test(
  "a gradient far smaller than its shape still opens in a viewer",
  function()
    expect_picture(
      svg(panels("radial", { 'r="1e-8"' })),
      svg '<path d="M0 0h45v35H0z" fill="navy"/>'
    )
  end
)

local function between(low, high) return low + (high - low) * math.random() end

local function pick(choices) return choices[math.random(#choices)] end

-- `unit` is 1 for a gradient in shares of its shape's box, and 100 for one in user units.
local function any_gradient(id, unit)
  local stops, count = {}, math.random(2, 4)
  for i = 1, count do
    stops[i] = ('<stop offset="%g" stop-color="#%06x" stop-opacity="%g"/>'):format(
      (i - 1 + (i > 1 and i < count and between(-0.3, 0.3) or 0)) / (count - 1),
      math.random(0, 0xffffff),
      pick { 1, 1, 1, 0, 0.5 }
    )
  end
  local function length(name, low, high) return ('%s="%g" '):format(name, unit * between(low, high)) end
  local kind = pick { "linear", "radial" }
  local place = kind == "linear"
      and length("x1", 0, 0.3) .. length("y1", 0, 1) .. length("x2", 0.6, 1) .. length("y2", 0, 1)
    or length("cx", 0.4, 0.6)
      .. length("r", 0.4, 0.6)
      .. length("fx", 0.4, 0.6)
      .. length("fy", 0.4, 0.6)
  local rest = ('gradientUnits="%s" spreadMethod="%s" gradientTransform="rotate(%g %g %g) scale(%g 1)"'):format(
    unit == 1 and "objectBoundingBox" or "userSpaceOnUse",
    pick { "pad", "reflect", "repeat" },
    between(0, 360),
    unit / 2,
    unit / 2,
    between(0.7, 1.4)
  )
  return gradient(kind, id, place .. rest, table.concat(stops))
end

local function any_shape(attributes)
  local x, y, width, height = between(0, 40), between(0, 40), between(35, 70), between(35, 70)
  return pick {
    ('<rect x="%g" y="%g" width="%g" height="%g" rx="6" %s/>'):format(
      x,
      y,
      width,
      height,
      attributes
    ),
    ('<ellipse cx="%g" cy="%g" rx="%g" ry="%g" %s/>'):format(
      x + 30,
      y + 30,
      width / 2,
      height / 2,
      attributes
    ),
    ('<path d="M%g %gh%gq0 %g %g %gz" %s/>'):format(
      x,
      y,
      width,
      height,
      -width,
      height,
      attributes
    ),
  }
end

-- librsvg 2.54 takes too large a box round a shape that is turned, so those have user units.
local function any_item(id)
  local unit = pick { 1, 100 }
  return any_gradient(id, unit)
    .. any_shape(
      ('%s transform="rotate(%g 50 50)"'):format(
        pick({ 'fill="url(#@)"', 'fill="tan" stroke="url(#@)" stroke-width="9"' }):gsub("@", id),
        unit == 1 and 0 or between(-40, 40)
      )
    )
end

for seed = 1, expect.seeds(8, 60) do
  math.randomseed(seed)
  local first, clip = any_item "a", any_shape ""
  local group = pick { 'opacity=".6"', 'clip-path="url(#k)"', 'opacity=".8" clip-path="url(#k)"' }
  local second = any_item "b"
  matches(
    "random gradients, clips and groups, seed " .. seed,
    ('%s<clipPath id="k">%s</clipPath><g %s>%s%s</g>'):format(
      first,
      clip,
      group,
      second,
      any_item "c"
    )
  )
end

local function run(body, text, arguments, status)
  shell.write("logo.svg", text)
  shell.script(
    "a.lua",
    'local canvas = craze.canvas { size = { 100, 100 }, background = "white" }\n' .. body
  )
  return shell.craze(arguments or "info a.lua", status)
end

local FLOOD = '<circle r="900" fill="#008080"/>'

expect.test("the file's viewport is fitted, centred, returned and cut to", function()
  local show = [[local box = canvas:place("logo.svg", { frame = craze.rect(10, 20, 60, 60) })
    print(("[%g %g %g %g]"):format(box:point(0, 0).x, box:point(0, 0).y, box.width, box.height))]]
  for root, box in pairs {
    ['viewBox="5 5 40 20"'] = "[10 35 60 30]",
    ['viewBox="5 5 40 20" width="100%" height="100%"'] = "[10 35 60 30]",
    ['viewBox="5 5 40 20" width="1cm" height="30mm"'] = "[30 20 20 60]",
    ['width="30" height="20"'] = "[10 30 60 40]",
  } do
    expect.holds(run(show, svg(FLOOD, root)).out, box, root)
  end
  expect.holds(run(show, svg('<path d="M7 7h10v30z"/>', "")).out, "[30 20 20 60]")
  run(show, svg(FLOOD, 'viewBox="5 5 40 20"'), "render a.lua --pixels 100 -o a.png")
  local picture = shell.picture "a.png"
  expect.equal(picture:hex(11, 36) .. picture:hex(68, 63), "#008080#008080")
  expect.equal(picture:hex(8, 36) .. picture:hex(40, 33) .. picture:hex(40, 66), ("#ffffff"):rep(3))
end)

local PLACE = 'canvas:place "logo.svg"'

expect.test("a placed drawing reaches the plotter, cut by its clips", function()
  local body = '<clipPath id="c"><rect width="50" height="100"/></clipPath>'
    .. '<rect x="10" y="10" width="80" height="20" clip-path="url(#c)"/>'
  run(PLACE, svg(body), "render a.lua --plot -o plot.svg")
  local picture = shell.picture("plot.svg", 400, 400)
  expect.above(200, (picture:levels(100, 36, 20, 8)))
  expect.equal(picture:levels(210, 0, 190, 400), 255)
end)

expect.test("each of a gradient's settings counts in the digest", function()
  local seen = {}
  for _, attributes in ipairs {
    "",
    'fx=".3"',
    'fr=".1"',
    'spreadMethod="reflect"',
    'spreadMethod="repeat"',
    'gradientTransform="scale(1 2)"',
  } do
    run(PLACE, svg(panels("radial", { attributes })))
    local digest = assert(shell.info("a.lua").digest)
    expect.equal(seen[digest], nil)
    seen[digest] = attributes
  end
end)

expect.test("what is skipped or cannot be read is named", function()
  local body = FLOOD .. "<text>a</text>\n" .. panels("linear", { 'spreadMethod="mirror"' })
  local said = run(PLACE, svg(body)).err
  expect.holds(said, "logo.svg: skipped text")
  expect.holds(said, "logo.svg:3: in <linearGradient>, ignored spreadmethod: 'mirror'")
  expect.holds(run(PLACE, svg("", "")).err, "logo.svg has no visible shapes")
end)

expect.test("a script's options, damage and very deep groups are refused", function()
  local function refusal(body, text) return run(body, text, nil, 1).err end
  expect.holds(
    refusal('canvas:place("logo.svg", { seed = 2 })', svg(FLOOD)),
    "'seed' is for a script"
  )
  expect.holds(
    refusal('canvas:place("logo.svg", { set = {} })', svg(FLOOD)),
    "'set' is for a script"
  )
  expect.holds(refusal(PLACE, svg "<g>"), "logo.svg:2: the XML is damaged")
  local deep = ('<g opacity=".9">' .. FLOOD):rep(70) .. ("</g>"):rep(70)
  expect.holds(refusal(PLACE, svg(deep)), "64 layers deep")
end)
