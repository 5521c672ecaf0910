-- Plots a script, and reads the SVG as a plotter would.
local shell = require "cli.shell"

local plotter = {}

function plotter.distance(a, b) return math.sqrt((a[1] - b[1]) ^ 2 + (a[2] - b[2]) ^ 2) end

local function read_pen(head, body)
  local pen = { label = head:match 'inkscape:label="(.-)"', color = head:match ' stroke="(.-)"' }
  local at = { 0, 0 }
  pen.id = head:match '^id="(.-)"'
  pen.length, pen.travel = 0, 0
  for element, points in body:gmatch '<(poly%l+) points="(.-)"' do
    local line = { closed = element == "polygon" }
    if line.closed then points = points .. " " .. points:match "%S+" end
    for x, y in points:gmatch "(%S+),(%S+)" do
      local point, kind = { tonumber(x), tonumber(y) }, #line == 0 and "travel" or "length"
      pen[kind], line[#line + 1], at = pen[kind] + plotter.distance(at, point), point, point
    end
    pen[#pen + 1] = line
  end
  return pen
end

-- Writes plot.svg from `body`, which starts on line 2 and has `canvas`, `line` and `draw`.
-- Gives a list of pens, each a list of lines, with totals and what craze said.
function plotter.plot(body, flags, canvas)
  shell.script(
    "art.lua",
    ("local canvas = craze.canvas { %s }; "):format(
      canvas or 'size = { 100, 100 }, background = "white"'
    )
      .. "local function line(a, b, c, d) return craze.line { { a, b }, { c, d } } end; "
      .. "local function draw(shape, ink, target) (target or canvas):stroke(shape, ink or 'black', { width = 0.3 }) end\n"
      .. body
  )
  local result = shell.craze("render art.lua --plot -o plot.svg " .. (flags or ""))
  local plot = { out = result.out, err = result.err, length = 0, travel = 0, lines = {} }
  for head, lines in shell.read("plot.svg"):gmatch "<g (.-)>(.-)</g>" do
    local pen = read_pen(head, lines)
    plot[#plot + 1], plot.length, plot.travel =
      pen, plot.length + pen.length, plot.travel + pen.travel
    table.move(pen, 1, #pen, #plot.lines + 1, plot.lines)
  end
  return plot
end

return plotter
