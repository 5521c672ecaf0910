-- What a plot holds. plot_order_test.lua has how it is merged and ordered.
local expect = require "scripts.expect"
local plotter = require "cli.plotter"
local shell = require "cli.shell"

local plot = plotter.plot

local function each_point(drawn, visit)
  for _, line in ipairs(drawn.lines) do
    for i = 2, #line do
      for t = 0, 1, 0.125 do
        local a, b = line[i - 1], line[i]
        visit(a[1] + t * (b[1] - a[1]), a[2] + t * (b[2] - a[2]))
      end
    end
  end
end

expect.test(
  "a plot has only plain lines in millimetres, in a numbered layer for each pen",
  function()
    local drawn = plot(
      [[local fine = canvas:layer { name = "fine" }
    draw(craze.circle({ 30, 30 }, 20), "red", fine)
    draw(line(0, 70, 30, 70), "red", fine:layer { name = "inner", scale = 2, about = { 0, 70 } })
    canvas:layer({ name = "bold" }):fill(craze.text("a", { size = 20, at = { 80, 30 } }), "red")
    draw(line(10, 75, 20, 75), "blue")]],
      "",
      'size = { 120, 80 }, bleed = 3, background = "ivory"'
    )
    local function ask(path) return shell.xpath("plot.svg", path) end
    expect.equal(
      ask "concat(/*/@width, ' ', /*/@height, ' ', /*/@viewBox)",
      "120mm 80mm 0 0 120 80"
    )
    local inkscape = "namespace-uri()='http://www.inkscape.org/namespaces/inkscape'"
    expect.equal(ask("count(/*/*[@fill='none'][@*[" .. inkscape .. "]='layer'])"), "3")
    expect.equal(ask "count(/*/*[not(contains('g title metadata', local-name()))])", "0")
    expect.equal(
      ask "count(/*/*[local-name()='g']//*[not(starts-with(local-name(), 'poly'))] | //@transform)",
      "0"
    )
    for i, wanted in ipairs { "1 fine #ff0000", "2 bold #ff0000", "3 #0000ff #0000ff" } do
      expect.equal(drawn[i].label .. " " .. drawn[i].color, wanted)
    end
    expect.near(drawn[1].length, 40 * math.pi + 60, 0.05)
  end
)

for _, grid in ipairs { "square", "hex", "triangle", "polar" } do
  expect.test("a " .. grid .. " maze is as long as its walls, and as reported", function()
    for seed = 1, expect.seeds(2, 20) do
      local drawn = plot(
        ([[local maze = craze.maze { within = craze.circle(canvas.center, 45), cell = 5,
          grid = %q, angle = (craze.seed - 1) * 17, doors = true }
        draw(maze.walls)
        print(maze.walls.length:sum())]]):format(grid),
        "--seed " .. seed
      )
      expect.near(drawn.length, tonumber(drawn.out), grid == "polar" and 0.5 or 0.02, seed)
      local length, travel, lifts =
        drawn.err:match "1 pen, (%S+) mm drawn, (%S+) mm of travel, (%d+) pen lifts"
      expect.near(tonumber(length), drawn.length, 0.06)
      expect.near(tonumber(travel), drawn.travel, 0.06)
      expect.equal(tonumber(lifts), #drawn.lines)
    end
  end)
end

expect.test("no point lies outside nested, turned clips with a hole", function()
  local drawn = plot(
    [[local outer = canvas:layer { clip = craze.circle({ 50, 50 }, 40):subtract(craze.circle({ 50, 50 }, 12)) }
    local inner = outer:layer({ rotate = 45, about = { 50, 50 } }):layer { clip = craze.rect(0, 30, 100, 40) }
    draw(craze.maze { within = craze.rect(-20, -20, 140, 140), cell = 3 }.walls, "black", inner)
    inner:fill(craze.circle({ 20, 50 }, 25), "red")]],
    "--hatch 2"
  )
  local nearest, farthest, widest = math.huge, 0, 0
  each_point(drawn, function(x, y)
    local radius = plotter.distance({ x, y }, { 50, 50 })
    nearest, farthest = math.min(nearest, radius), math.max(farthest, radius)
    widest = math.max(widest, math.abs(x - y) / math.sqrt(2))
  end)
  expect.near(nearest, 12, 0.02)
  expect.near(farthest, 40, 0.02)
  expect.near(widest, 20, 0.001)
end)

local RULE, BOX = "draw(line(10, 50, 90, 50)) ", "craze.rect(30, 40, 20, 20)"
-- The length is that of the black pen.
for _, case in ipairs {
  { "the page cuts a line", "draw(line(-50, -25, 150, 125))", 125 },
  { "a line along the page's edge stays", "draw(canvas.page)", 400 },
  { "a line along a clip's edge stays", "draw(@, nil, canvas:layer { clip = @ })", 80 },
  { "a later fill hides a line", RULE .. 'canvas:fill(@, "red")', 60 },
  { "a fill in the paper's colour hides a line", RULE .. 'canvas:fill(@, "white")', 60 },
  { "an earlier fill hides nothing", 'canvas:fill(@, "red") ' .. RULE, 80 },
  { "a translucent colour hides nothing", RULE .. 'canvas:fill(@, "#ff000080")', 80 },
  { "a translucent fill hides nothing", RULE .. 'canvas:fill(@, "red", { opacity = 0.9 })', 80 },
  {
    "a translucent layer hides nothing",
    RULE .. 'canvas:layer({ opacity = 0.9 }):fill(@, "red")',
    80,
  },
  {
    "a blended layer hides nothing",
    RULE .. 'canvas:layer({ blend = "multiply" }):fill(@, "red")',
    80,
  },
  {
    "a fill in a lower layer hides nothing",
    "local low = canvas:layer {} " .. RULE .. 'low:fill(@, "red")',
    80,
  },
  {
    "overlapping fills hide their union",
    RULE .. 'canvas:fill(craze.set { @, @:translate(5, 1) }, "red")',
    55,
  },
  { "a line shows through a hole", RULE .. 'canvas:fill(@:subtract(@:scale(0.5)), "red")', 70 },
  {
    "a line shows through an even-odd hole",
    RULE
      .. 'canvas:fill(craze.path "M30 40h20v20h-20z M35 45h10v10h-10z", "red", { rule = "evenodd" })',
    70,
  },
  {
    "a fill hides only inside its clip",
    RULE .. 'canvas:layer({ clip = craze.rect(45, 0, 50, 99) }):fill(@, "red")',
    75,
  },
  {
    "a turned fill hides its diagonal",
    RULE .. 'canvas:layer({ rotate = 45, about = { 40, 50 } }):fill(@, "red")',
    80 - 20 * math.sqrt(2),
  },
  {
    "an opaque gradient hides a line",
    RULE
      .. 'canvas:fill(@, craze.gradient { from = { 0, 0 }, to = { 99, 0 }, colors = { "red", "blue" } })',
    60,
  },
  {
    "a fill becomes its outline, holes included",
    'canvas:fill(@:subtract(@:scale(0.5)), "black")',
    120,
  },
  {
    "a fill of an open line is outlined all round",
    'canvas:fill(craze.path "M10 10h30v40", "black")',
    120,
  },
  {
    "a later item hides an earlier one's outline",
    'canvas:fill(craze.set { @, @:translate(10, 10) }, "black")',
    140,
  },
} do
  expect.test(case[1], function()
    local length = 0
    for _, pen in ipairs(plot((case[2]:gsub("@", BOX)))) do
      if pen.color == "#000000" then length = length + pen.length end
    end
    expect.near(length, case[3], 0.002)
  end)
end

expect.test("dashes become strokes, and scale with their layer", function()
  local drawn = plot [[canvas:layer({ scale = 2, about = { 0, 0 } })
    :stroke(line(5, 5, 24, 5), "black", { width = 0.2, dash = { 3, 2 } })]]
  local spans = {}
  for i, line in ipairs(drawn.lines) do
    local a, b = line[1][1], line[#line][1]
    spans[i] = ("%g-%g"):format(math.min(a, b), math.max(a, b))
  end
  table.sort(spans)
  expect.equal(table.concat(spans, " "), "10-16 20-26 30-36 40-46")
end)

expect.test("hatching fills the area at its spacing, and spares a hole", function()
  for _, spacing in ipairs { 0.5, 2 } do
    local drawn = plot(
      'canvas:fill(craze.rect(20, 20, 60, 60):subtract(craze.rect(40, 40, 20, 20)), "black")',
      "--hatch " .. spacing
    )
    expect.near(drawn.length - 320, 3200 / spacing, 32 / spacing)
    each_point(
      drawn,
      function(x, y) expect.near(math.max(math.abs(x - 50), math.abs(y - 50)), 20, 10.001) end
    )
  end
end)

expect.test("a dot is drawn once, unless it is hidden or outside its clip", function()
  local drawn = plot [[for _, x in ipairs { 10, 10, 20, 40, 120 } do draw(line(x, 50, x, 50)) end
    draw(line(70, 70, 70, 70), nil, canvas:layer { clip = craze.rect(0, 0, 9, 9) })
    canvas:fill(craze.rect(30, 40, 20, 20), "white")]]
  expect.equal(#drawn.lines, 2)
  expect.equal(drawn.length, 0)
  expect.equal(drawn.lines[1][2][1] .. " " .. drawn.lines[2][2][1], "10 20")
end)

expect.test("a pixel canvas is plotted at 96 pixels to the inch", function()
  local drawn = plot("draw(line(96, 48, 999, 48))", "", 'size = "384x192px"')
  expect.equal(
    shell.xpath("plot.svg", "concat(/*/@width, ' ', /*/@viewBox)"),
    "101.6mm 0 0 101.6 50.8"
  )
  expect.near(drawn.length, 76.2, 0.001)
  expect.near(plotter.distance(drawn.lines[1][1], { 25.4, 12.7 }), 0, 0.001)
end)

expect.test("what a pen cannot draw is named in a warning, with its line", function()
  expect.equal(select(2, plot(RULE).err:gsub("art.lua:", "")), 0)
  for _, case in ipairs {
    { "field", 'canvas:fill(@, craze.ramp { "red", "blue" }(craze.noise { scale = 9 }))' },
    { "opacity", 'canvas:fill(@, "red", { opacity = 0.5 })' },
    { "blend", 'canvas:layer({ blend = "multiply" }):fill(@, "red")' },
    { "wide", 'canvas:stroke(@, "red", { width = 5 })' },
    { "tapered", 'canvas:stroke(line(1, 1, 9, 9), "red", { width = 1, taper = { 1, 0 } })' },
    { "paper's own colour", 'canvas:stroke(@, "white", { width = 0.3 })' },
    {
      "one pen",
      'local pen = canvas:layer { name = "a" } pen:fill(@, "red") pen:fill(@, "blue")',
    },
    {
      "12 colours",
      "for i = 0, 25 do canvas:stroke(line(1, i, 9, i), craze.rgb(i % 3 / 2, i // 3 % 3 / 2, i // 9 / 2)) end",
    },
  } do
    expect.holds(plot(RULE .. "\n" .. case[2]:gsub("@", BOX)).err:match "art.lua:3:[^\n]*", case[1])
  end
end)

expect.test("a layer's name stays text", function()
  local name = [["/><rect width='9'/> &amp; é]]
  plot(("draw(line(1, 1, 9, 9), nil, canvas:layer { name = %q })"):format(name))
  expect.equal(shell.xpath("plot.svg", "string(//@*[local-name()='label'])"), "1 " .. name)
  expect.equal(shell.xpath("plot.svg", "count(//*[local-name()='rect'])"), "0")
end)

expect.test("each layer's plot is hidden by the other layers' fills", function()
  plot [[draw(line(10, 50, 90, 50), nil, canvas:layer { name = "low" })
    canvas:layer({ name = "high" }):fill(craze.rect(30, 40, 20, 20), "red")]]
  expect.holds(shell.craze("render art.lua --plot -o '{layer}.svg'").err, "low.svg: 1 pen, 60.0 mm")
end)

expect.test("a line drawing's plot looks like its PNG", function()
  plot(
    [[local lens = canvas:layer { name = "a", clip = craze.circle({ 45, 45 }, 40), rotate = 20 }
    draw(craze.maze { within = canvas.page, cell = 6, grid = "hex" }.walls, "navy", lens)
    canvas:fill(craze.circle({ 60, 60 }, 15), "white")
    draw(craze.text("Plot", { size = 25, at = { 40, 70 } }), "red")
    canvas:stroke(craze.path "M 5 95 C 40 60 60 120 110 80", "green", { width = 0.3, dash = { 4, 3 } })]],
    "--pixels 500 -o plot.png"
  )
  local ours = shell.picture "plot.png"
  local gap, where = shell.difference(ours, shell.picture("plot.svg", 500, 500), 5)
  expect.near(gap, 0, 20, where)
  assert(ours:levels() < 20)
end)
