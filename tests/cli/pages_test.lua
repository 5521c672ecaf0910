-- Books from canvas:pages.
local expect = require "scripts.expect"
local json = require "dkjson"
local shell = require "cli.shell"

shell.script(
  "book.lua",
  [[local canvas = craze.canvas { size = "20x10px", background = "white" }
  canvas:fill(craze.rect(0, 0, 10, 10), "blue")
  canvas:pages(4, function(page, n)
    page:fill(craze.rect(10, 0, 10, 10), ("#%02x%02x00"):format(n * 16, craze.seed * 16))
  end)]]
)

-- The colour of each page's right half. What the top level drew must be on each.
local function colors_in(name)
  local colors = {}
  for n = 1, tonumber(shell.run("qpdf --check " .. name .. " >/dev/null && qpdf --show-npages " .. name)) do
    local page = shell.decode(("mutool draw -r 96 -F ppm -o - %s %d"):format(name, n))
    expect.equal(page:hex(5, 5), "#0000ff")
    local red, green = page:rgb(15, 5)
    colors[n] = ("%.0f%.0f"):format(red / 16, green / 16)
  end
  return table.concat(colors, " ")
end

expect.test("a PDF holds every page, and other formats take {page}", function()
  shell.craze "render book.lua -o book.pdf -o 'pages/{page}.png' -o 'pages/{page}.pdf'"
  expect.equal(colors_in "book.pdf", "11 21 31 41")
  expect.equal(colors_in "pages/3.pdf", "31")
  expect.equal(shell.picture("pages/4.png"):hex(15, 5), "#401000")
  expect.holds(shell.craze("render book.lua -o all.png", 2).err, "put {page} in its name")
  expect.holds(shell.craze("render book.lua -o '{layer}.pdf'", 2).err, "put {page} in its name")
  expect.holds(shell.craze("render book.lua -o a.pdf -o a.apng", 2).err, "a book and a film")
end)

expect.test("--frames chooses pages, and a file is made again from its recipe", function()
  shell.craze "render book.lua --frames 2..3 -o part.pdf -o 'p{page}.png'"
  for name, colors in pairs {
    ["part.pdf"] = "21 31",
    ["book.pdf"] = "11 21 31 41",
    ["p3.png"] = "31",
  } do
    expect.equal(shell.craze("render -o again.pdf " .. name).err, "")
    expect.equal(colors_in "again.pdf", colors)
  end
  expect.holds(
    shell.craze("render book.lua --frames 2..5 -o a.pdf", 2).err,
    "no page 5; the book has 4"
  )
end)

expect.test("several seeds make one volume or a book each, in parts and resumed", function()
  shell.craze "render book.lua --seed 1..2 -o volume.pdf"
  expect.equal(colors_in "volume.pdf", "11 21 31 41 12 22 32 42")
  local command = "render book.lua --seed 1..2 -o 'shelf/{seed}.pdf' -o 'shelf/{seed}-{page}.png' "
  shell.craze(command .. "--part 2/2")
  expect.equal(shell.list "shelf", "2-1.png 2-2.png 2-3.png 2-4.png 2.pdf")
  shell.craze(command .. "--resume")
  expect.equal(colors_in "shelf/1.pdf" .. " " .. colors_in "shelf/2.pdf", colors_in "volume.pdf")
  local before = shell.run "stat -c %i shelf/1.pdf"
  shell.craze "render book.lua --seed 1..2 -o 'shelf/{seed}.pdf' --resume"
  expect.equal(shell.run "stat -c %i shelf/1.pdf", before)
end)

expect.test("a page that fails leaves the old book", function()
  shell.script("bad.lua", "craze.canvas {}:pages(3, function(_, n) assert(n ~= 2, 'torn') end)")
  shell.write("bad.pdf", "older")
  expect.holds(shell.craze("render bad.lua -o bad.pdf", 1).err, "torn")
  expect.equal(shell.read "bad.pdf", "older")
end)

expect.test("craze check goes through the pages, and names a shared fault once", function()
  shell.script(
    "thin.lua",
    [[local canvas = craze.canvas { size = "A5", margin = 20 }
    canvas:stroke(canvas.inner, "black", { width = 0.01 })
    canvas:pages(5, function(page, n)
      page:stroke(craze.circle(canvas.center, 9), "black", { width = n == 4 and 0.02 or 1 })
    end)]]
  )
  local said = {}
  for i, finding in ipairs(json.decode(shell.craze("check thin.lua --json", 1).out).findings) do
    said[i] = finding.line .. " on " .. finding.page
  end
  expect.equal(table.concat(said, ", "), "2 on 1, 4 on 4")
  expect.holds(shell.craze("check thin.lua", 1).out, "thin.lua:4: on page 4, ")
end)

expect.test("a variable that a page changes is warned of", function()
  shell.script("count.lua", "local k = 0 craze.canvas {}:pages(2, function() k = k + 1 end)")
  expect.holds(shell.craze("render count.lua -o a.pdf").err, "a page changes 'k'")
end)

expect.test("in the puzzle book the answers come last", function()
  local script = shell.quote(shell.root .. "/examples/puzzle_book.lua") .. " --set mazes=8"
  shell.craze("check " .. script)
  shell.craze("render " .. script .. " -o puzzles.pdf")
  for n = 1, 10 do
    local page, red = shell.decode("mutool draw -r 72 -F ppm -o - puzzles.pdf " .. n), 0
    for at = page.start, #page.data, 3 do
      red = red + (page.data:byte(at) - page.data:byte(at + 1) > 80 and 1 or 0)
    end
    expect.equal(red > 1000, n > 8, n)
  end
end)
