local expect = require "scripts.expect"
local json = require "dkjson"
local shell = require "cli.shell"

local PROFILES = "/usr/share/color/icc/ghostscript/"
local PRESS = "--profile " .. PROFILES .. "default_cmyk.icc"
local CANVAS = 'size = { 100, 100 }, margin = 10, bleed = 3, background = "white"'

-- 300 pixels a side, so 150 dpi at 50.8 mm.
shell.run "ppmmake rgb:80/70/60 300 300 | pnmtopng >photo.png"

-- The first of `lines` is line 2.
local function write(lines, canvas)
  shell.script(
    "art.lua",
    ("local canvas = craze.canvas { %s }; local rule = craze.line { { 40, 50 }, { 60, 50 } }\n%s\n"):format(
      canvas or CANVAS,
      table.concat(lines, "\n")
    )
  )
end

local function findings(flags, status)
  local out = shell.craze("check art.lua --json " .. (flags or ""), status or 1).out
  local report, after = json.decode(out)
  assert(report and not out:find("%S", after), "not JSON: " .. out)
  return report.findings
end

-- A line that ends in a comment must have the kinds of finding named there, and no other line any.
local function expect_findings(lines, flags, canvas)
  write(lines, canvas)
  local wanted, got = {}, {}
  for i, line in ipairs(lines) do
    for kind in (line:match "%-%- (.*)" or ""):gmatch "%S+" do
      wanted[#wanted + 1] = ("art.lua:%d %s"):format(i + 1, kind)
    end
  end
  local found = findings(flags, #wanted > 0 and 1 or 0)
  for i, finding in ipairs(found) do
    got[i] = ("%s:%d %s"):format(finding.file, finding.line, finding.kind)
  end
  table.sort(wanted)
  table.sort(got)
  expect.equal(table.concat(got, ", "), table.concat(wanted, ", "))
  return found
end

expect.test("thin lines are measured on the page", function()
  local found = expect_findings {
    'canvas:stroke(rule, "black", { width = 0.05 }) -- thin_line',
    'canvas:stroke(rule, "black", { width = 0.15 })',
    'canvas:stroke(rule, "black", { width = 0.14 }) -- thin_line',
    "local small = canvas:layer { scale = 0.5, about = canvas.center }",
    'small:stroke(rule, "black", { width = 0.4 })',
    'small:layer({ scale = 0.5, rotate = 30, about = canvas.center }):stroke(rule, "black", { width = 0.4 }) -- thin_line',
    'canvas:layer({ scale = 4, about = canvas.center }):stroke(rule, "black", { width = 0.05 })',
    'canvas:stroke(craze.set { rule, rule }, "black", { width = craze.column { 1, 0.1 } }) -- thin_line',
    'for i = 1, 9 do canvas:stroke(rule, "black", { width = (i % 5 + 2) / 100 }) end -- thin_line',
    'canvas:stroke(rule, "black", { width = craze.noise {} * 0.05 }) -- thin_line',
    'canvas:stroke(rule, "black", { width = craze.field.x():step(40, 60) })',
  }
  expect.holds(found[1].message, "0.05 mm")
  expect.holds(found[3].message, "0.1 mm")
  expect.holds(found[5].message, "0.02 mm")
end)

expect.test(
  "a pixel canvas is measured at 96 pixels to the inch",
  function()
    expect_findings({
      'canvas:stroke(rule, "black", { width = 0.5 }) -- thin_line',
      'canvas:stroke(rule, "black", { width = 0.6 })',
    }, "", 'size = "100x100px"')
  end
)

expect.test("an image's resolution is measured on the page", function()
  local found = expect_findings {
    'local function put(target, side) local frame = craze.rect(20, 20, side, side); return frame, craze.image("photo.png", { frame = frame }) end',
    "canvas:fill(put(canvas, 50))",
    "canvas:fill(put(canvas, 76.2)) -- low_resolution",
    "canvas:layer({ scale = 2, about = { 20, 20 } }):fill(put(canvas, 30)) -- low_resolution",
    "canvas:layer({ scale = 0.5, about = { 20, 20 } }):fill(put(canvas, 76.2))",
  }
  expect.holds(found[1].message, "100 dpi")
  expect.holds(found[2].message, "127 dpi")
end)

expect.test(
  "text near any side of the trim is found, also turned or moved",
  function()
    expect_findings {
      'local function word(x, y, align) return craze.text("HHHH", { size = 8, at = { x, y }, align = align }) end',
      'canvas:fill(word(1, 50), "black") -- text_near_trim',
      'canvas:fill(word(99, 50, "right"), "black") -- text_near_trim',
      'canvas:fill(word(40, 7.5), "black") -- text_near_trim',
      'canvas:fill(word(40, 98), "black") -- text_near_trim',
      'canvas:fill(word(4, 96), "black")',
      "craze.look.letterpress(canvas, word(1, 50)) -- text_near_trim",
      "craze.look.gold(canvas, word(40, 97.5)) -- text_near_trim",
      "craze.look.letterpress(canvas, word(40, 25))",
      'canvas:fill(word(40, 25), "black")',
      'canvas:fill(word(40, 25):rotate(-90, { 40, 25 }), "black") -- text_near_trim',
      'canvas:layer({ rotate = -90, about = { 40, 25 } }):fill(word(40, 25), "black") -- text_near_trim',
      'canvas:layer({ rotate = 90, about = { 40, 25 } }):fill(word(40, 25), "black")',
      'canvas:layer({ translate = { -39, 0 } }):fill(word(40, 25), "black") -- text_near_trim',
      'canvas:fill(word(1, 50):translate(20, 0), "black")',
      'canvas:fill(craze.rect(1, 1, 20, 20), "black")',
    }
  end
)

expect.test("artwork that reaches the trim must reach the bleed", function()
  local found = expect_findings {
    'canvas:fill(canvas.page, "gray") -- bleed',
    'canvas:fill(craze.rect(50, -3, 51, 20), "gray") -- bleed',
    'canvas:fill(canvas.sheet, "gray")',
    'canvas:fill(craze.rect(-3, 40, 30, 10), "gray")',
    'canvas:layer({ clip = canvas.page }):fill(canvas.sheet, "gray") -- bleed',
    'canvas:layer({ clip = canvas.inner }):fill(canvas.page, "gray")',
    'canvas:layer({ scale = 2, about = canvas.center }):fill(craze.rect(25, 45, 9, 9), "gray") -- bleed',
    'canvas:stroke(craze.line { { 40, 98 }, { 60, 98 } }, "gray", { width = 4 }) -- bleed',
  }
  expect.holds(found[1].message, "(left, top, right, bottom)")
  expect.holds(found[2].message, "(right)")
  found = expect_findings({ 'canvas:fill(canvas.sheet, "gray") -- bleed' }, "", 'size = "A5"')
  expect.holds(found[1].message, "no bleed")
end)

expect.test(
  "one shape that bleeds does not excuse another from the same line",
  function()
    expect_findings {
      'for i = 0, 1 do canvas:fill(craze.rect(-3 * i, 20 + 30 * i, 30, 10), "gray") end -- bleed',
      'canvas:fill(craze.set { craze.rect(0, 20, 30, 10), craze.rect(-3, 50, 30, 10) }, "gray") -- bleed',
    }
  end
)

expect.test(
  "a turned layer is judged by its shapes, not by their turned bounds",
  function()
    expect_findings {
      "local turned = canvas:layer { rotate = 45, about = canvas.center }",
      'turned:fill(craze.circle(canvas.center, 36), "gray")',
      'turned:fill(craze.circle(canvas.center, 50), "gray") -- bleed',
    }
  end
)

expect.test("colours out of gamut are found, given a profile", function()
  local found = expect_findings({
    'canvas:fill(canvas.inner, "#0000ff") -- out_of_gamut',
    'canvas:stroke(rule, "#00ff00", { width = 1 }) -- out_of_gamut',
    'canvas:fill(canvas.inner, "#a08060")',
    'canvas:fill(canvas.inner, "black")',
    'canvas:fill(canvas.inner, "#00ff00", { opacity = 0.03 })',
    "local cells = craze.grid { within = canvas.inner, cols = 3, rows = 1 }",
    'canvas:fill(cells, craze.ramp { "gray", "#00ff00" }(cells.x)) -- out_of_gamut',
    'canvas:fill(canvas.inner, craze.gradient { from = { 10, 0 }, to = { 90, 0 }, colors = { "gray", "#00ff00", "gray" } }) -- out_of_gamut',
    'canvas:fill(canvas.inner, craze.ramp { "gray", "#00ff00" }(craze.field.linear { from = { 10, 0 }, to = { 90, 0 } })) -- out_of_gamut',
  }, PRESS)
  expect.holds(found[1].message, "#0000ff")
  expect.equal(#findings("", 0), 0)
  write({}, 'size = "A5", background = "#00ff00"')
  found = findings(PRESS)
  expect.equal(#found .. " " .. found[1].kind .. " " .. found[1].line, "1 out_of_gamut 1")
end)

expect.test("a finding names the module, or the line that called craze's own Lua", function()
  shell.write(
    "parts/hair.lua",
    'return function(target, shape)\n\n  target:stroke(shape, "black", { width = 0.05 })\nend\n'
  )
  write {
    'require "parts.hair"(canvas, rule)',
    "local cracks = craze.crack.impact { within = canvas.inner, at = canvas.center }",
    "craze.look.glass(canvas:layer { scale = 0.02, about = canvas.center }, cracks)",
  }
  local places = {}
  for i, finding in ipairs(findings()) do
    places[i] = finding.file .. ":" .. finding.line
  end
  expect.equal(table.concat(places, " "), "parts/hair.lua:3 art.lua:4")
end)

expect.test(
  "what cannot be seen is not reported",
  function()
    expect_findings({
      'canvas:stroke(rule:translate(200, 0), "#00ff00", { width = 0.01 })',
      'canvas:stroke(rule, "transparent", { width = 0.01 })',
      'canvas:layer({ opacity = 0 }):stroke(rule, "#00ff00", { width = 0.01 })',
      'canvas:layer({ clip = craze.rect(10, 10, 9, 9) }):stroke(rule, "#00ff00", { width = 0.01 })',
    }, PRESS)
  end
)

expect.test("a clean poster has no findings", function()
  expect_findings({
    'canvas:fill(canvas.sheet, craze.ramp { "#f4efe6", "#d8c8b0" }(craze.noise { scale = 20 }))',
    "local maze = craze.maze { within = canvas.inner, cell = 5 }",
    'canvas:fill(maze.cells, craze.ramp { "#22333b", "#b08040" }(maze.cells.depth))',
    'canvas:stroke(maze.walls, "white", { width = 0.3 })',
    'canvas:fill(craze.text("Clean", { size = 5, at = { 10, 95 } }), "black")',
    "local frame = craze.rect(40, 40, 25, 25)",
    'canvas:fill(frame, craze.image("photo.png", { frame = frame }))',
  }, PRESS)
  expect.holds(shell.craze("check art.lua").out, "Nothing")
end)

expect.test("the text and the JSON say the same, and follow the parameters", function()
  write {
    'print "chatter"',
    'canvas:stroke(canvas.page, "black", { width = craze.param("width", 0.1) })',
  }
  local lines = { "chatter" }
  for _, finding in ipairs(findings()) do
    lines[#lines + 1] = ("art.lua:3: %s"):format(finding.message)
  end
  expect.equal(#lines, 3)
  expect.equal(shell.craze("check art.lua", 1).out, table.concat(lines, "\n") .. "\n")
  expect.equal(#findings("--set width=6", 0), 0)
end)

expect.test("the status is 1 when any seed has a finding", function()
  write { 'canvas:stroke(rule, "black", { width = craze.seed == 2 and 0.1 or 1 })' }
  shell.craze "check art.lua --seed 1,3"
  expect.holds(shell.craze("check art.lua --seed 1..3", 1).out, "art.lua:2:")
end)

expect.test("a failing script is status 1, and a wrong profile status 2", function()
  write { 'error "out of ink"' }
  expect.holds(shell.craze("check art.lua", 1).err, "art.lua:2: out of ink")
  local refusal = shell.craze("check art.lua --profile " .. PROFILES .. "srgb.icc", 2).err
  expect.holds(refusal, "not a CMYK profile")
end)

expect.test("an edition is checked with the flags that choose it", function()
  write { 'craze.trait("odd", craze.seed % 2 == 1)' }
  local out = shell.craze("check art.lua --seed 1..9 --where odd=true --take 2").out
  expect.equal((out:gsub("Nothing[^\n]*\n", "")), "Seed 1\nSeed 3\n")
end)
