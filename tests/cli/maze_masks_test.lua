local expect = require "scripts.expect"
local shell = require "cli.shell"

shell.script(
  "cells.lua",
  [[
  craze.canvas { size = "100x100px" }
  local maze, rows = craze.maze { mask = craze.param("file", "") }, {}
  for row = 1, maze.cells.row:max() do
    rows[row] = {}
    for col = 1, maze.cells.col:max() do rows[row][col] = "X" end
  end
  for _, cell in ipairs(maze.cells) do rows[cell.row][cell.col] = "." end
  for i, row in ipairs(rows) do rows[i] = table.concat(row) end
  print("cells " .. table.concat(rows, "/") .. " " .. #maze.passages)]]
)

local function run(name, status) return shell.craze("info cells.lua --set file=" .. name, status) end

local function cells(name) return run(name).out:match "cells ([^\n]*)" end

-- No flip or turn leaves it the same. It has 14 cells in 2 pieces.
local PICTURE = "X...X\n.X...\nXX.X.\n.....\n"
local WANTED = "X...X/.X.../XX.X./..... 12"

for _, form in ipairs {
  { "as it is", PICTURE },
  { "without a last newline", PICTURE:sub(1, -2) },
  { "under a header", "5x4\n" .. PICTURE },
  { "under a title", "My first mask\n\n" .. PICTURE },
  { "under a title and a header", "# A garden\n5 x 4\n" .. PICTURE },
  { "with CRLF", (PICTURE:gsub("\n", "\r\n")) },
  { "with CR", (PICTURE:gsub("\n", "\r")) },
  { "with a BOM", "\u{feff}" .. PICTURE },
  { "with a BOM, a header and CRLF", "\u{feff}5x4\r\n" .. PICTURE:gsub("\n", "\r\n") },
  { "with trailing spaces", (PICTURE:gsub("\n", " \t \n", 2)) },
  { "between blank lines", "\n\n" .. PICTURE .. "\n \n" },
  { "indented", (PICTURE:gsub("[^\n]+", "   %0")) },
  { "in # and -", (PICTURE:gsub("[X.]", { X = "#", ["."] = "-" })) },
  { "in x and o", (PICTURE:gsub("[X.]", { X = "x", ["."] = "o" })) },
} do
  expect.test(
    "a text mask reads " .. form[1],
    function() expect.equal(cells(shell.write("mask.txt", form[2])), WANTED) end
  )
end

expect.test("a bad text mask names its line", function()
  for _, case in ipairs {
    { "....\n....\n...\n....\n", "bad.txt:3: this row has 3 cells and the first has 4" },
    { "A title\r\n\r\n4x2\r\n....\r\n.....\r\n", "bad.txt:5: this row has 5 cells" },
    { "....\n..?.\n", "bad.txt:2: cannot read" },
    { "....\n.\t..\n", "bad.txt:2: cannot read a tab" },
    { "", "bad.txt:1: the mask is empty" },
    { "\u{feff}\r\n  \r\n", "bad.txt:1: the mask is empty" },
    { "10x10\n", "bad.txt:1: the mask is empty" },
  } do
    expect.holds(run(shell.write("bad.txt", case[1]), 1).err, case[2])
  end
  expect.holds(run("absent.txt", 1).err, "absent.txt")
end)

local function png(name, head, blocked, free, options)
  shell.write("mask.pnm", head .. PICTURE:gsub("[X.]", { X = blocked .. " ", ["."] = free .. " " }))
  shell.run(("pnmtopng %s mask.pnm >%s"):format(options or "", name))
  return name
end

expect.test("a small PNG has a cell for each light pixel", function()
  expect.equal(cells(png("bits.png", "P1 5 4\n", "1", "0")), WANTED)
  expect.equal(cells(png("grey.png", "P2 5 4 255\n", "60", "200", "-force")), WANTED)
  expect.equal(cells(png("deep.png", "P2 5 4 65535\n", "1001", "64001", "-force")), WANTED)
  expect.equal(cells(png("palette.png", "P3 5 4 255\n", "0 0 120", "255 255 0")), WANTED)
  expect.equal(cells(png("LACED.PNG", "P3 5 4 9\n", "0 0 0", "9 9 9", "-interlace")), WANTED)
end)

expect.test("a cut or empty PNG is named", function()
  local whole = shell.read(png("whole.png", "P1 5 4\n", "1", "0"))
  expect.holds(run(shell.write("cut.png", whole:sub(1, 40)), 1).err, "cut.png")
  expect.holds(run(shell.write("empty.png", ""), 1).err, "empty.png")
end)

-- A sanitizer's own frames need more.
if not shell.sanitized then
  expect.test("a 2000×2000 maze carves and solves on a 256 KB stack", function()
    shell.script(
      "large.lua",
      [[
      craze.canvas { size = "10x10px" }
      local maze = craze.maze { within = craze.rect(0, 0, 2000, 2000), cell = 1 }
      local route = maze:solve()
      print("route", maze.carved, route.cells[1].id, route.cells[#route.cells].id)]]
    )
    local out = shell.run("ulimit -s 256 && timeout 300 " .. shell.binary .. " info large.lua")
    expect.equal(out:match "route%s+([^\n]*)", "4000000\t1\t4000000")
  end)
end
