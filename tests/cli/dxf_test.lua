-- DXF for cutters, as ezdxf reads it.
local expect = require "scripts.expect"
local json = require "dkjson"
local shell = require "cli.shell"

shell.write(
  "read.py",
  [[
import ezdxf, json, math, sys
document = ezdxf.readfile(sys.argv[1])
lines = []
for line in document.modelspace():
    points = [tuple(point)[:2] for point in line.points()]
    path = points + points[:1] if line.is_closed else points
    lines.append(dict(layer=line.dxf.layer, closed=line.is_closed, points=points,
                      color=document.layers.get(line.dxf.layer).color,
                      length=sum(map(math.dist, path, path[1:]))))
print(json.dumps(dict(units=document.units, errors=len(document.audit().errors), lines=lines)))]]
)

local function read(name)
  local drawing = json.decode(shell.run("/usr/bin/python3 read.py " .. name))
  expect.equal(drawing.errors, 0)
  expect.equal(drawing.units, 4, "millimetres")
  return drawing.lines
end

local function length_of(lines)
  local sum = 0
  for _, line in ipairs(lines) do
    sum = sum + line.length
  end
  return sum
end

expect.test("it has the plot's length, and shards' shared lines are cut once", function()
  shell.script(
    "shards.lua",
    [[local canvas = craze.canvas { size = { 120, 90 }, margin = 10 }
    local shards = craze.crack.mud { size = 15 }.shards
    canvas:stroke(shards, "red")
    print(shards:borders().length:sum() + canvas.inner.length)]]
  )
  local result = shell.craze "render shards.lua --plot -o a.svg -o a.dxf"
  local length = length_of(read "a.dxf")
  expect.near(length, tonumber(result.err:match "([%d.]+) mm drawn"), 0.06)
  expect.near(length, tonumber(result.out:match "[%d.]+"), 0.5)
end)

expect.test("layers, closed outlines and y up; what lies inside is cut first", function()
  shell.script(
    "plate.lua",
    [[local canvas = craze.canvas { size = "192x96px" }
    local cut = canvas:layer { name = "Découpe" }
    cut:stroke(craze.set { craze.rect(0, 0, 96, 48), craze.rect(24, 12, 24, 24) }, "red")
    canvas:layer { name = "a\n0\nEOF<" }:stroke(craze.line { { 100, 0 }, { 192, 0 } }, "blue")
    canvas:layer { name = "A/0:EOF>" }:stroke(craze.line { { 100, 9 }, { 192, 9 } }, "blue")]]
  )
  shell.craze "render plate.lua -o a.dxf"
  local lines, said = read "a.dxf", {}
  for i, line in ipairs(lines) do
    said[i] = ("%s %s %d %.1f"):format(line.layer, line.closed, #line.points, line.length)
  end
  expect.equal(
    table.concat(said, ", "),
    "Découpe true 4 25.4, Découpe true 4 76.2, a_0_EOF_ false 2 24.3, A_0_EOF__3 false 2 24.3"
  )
  expect.equal(lines[1].color .. " " .. lines[3].color, "1 5")
  assert(lines[4].color ~= 5, "two layers share a colour")
  expect.near(lines[3].points[1][2], 25.4, 1e-9, "the top of the page")
end)

expect.test("it holds its recipe, and takes --hatch and {layer}", function()
  shell.script(
    "block.lua",
    [[local canvas = craze.canvas { size = { 30, 30 } }
    craze.param("note", (" |"):rep(300))
    canvas:layer { name = "engrave" }:fill(craze.rect(5, 5, 20, 20), "black")]]
  )
  shell.craze "render block.lua --seed 5 --hatch 1 -o '{layer}.dxf' -o block.png"
  expect.near(length_of(read "engrave.dxf"), 80 + 400, 15)
  expect.equal(shell.info("engrave.dxf").params.note, (" |"):rep(300))
  expect.equal(shell.craze("render engrave.dxf -o again.png").err, "")
  expect.equal(shell.info("again.png").digest, shell.info("block.png").digest)
  expect.holds(shell.craze("render block.lua --marks -o a.dxf", 2).err, "--marks needs")
end)
