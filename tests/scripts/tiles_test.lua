local craze = require "craze"
local expect = require "expect"
local links = require "links"
local listed = require "listed"

local frame = craze.rect(0, 0, 64, 64)

local function tiles(pattern, iterations)
  return craze.fractal.tiles { frame = frame, pattern = pattern, iterations = iterations }
end

local function picture(made)
  local marks = {}
  for i = 1, made.size * made.size do
    marks[i] = "."
  end
  for _, cell in ipairs(made.cells) do
    marks[(cell.row - 1) * made.size + cell.col] = "#"
  end
  return (table.concat(marks):gsub(("."):rep(made.size), "%0 "))
end

expect.test("two known patterns give their pictures", function()
  local joined, broken = tiles({ "BX", "YM" }, 2), tiles({ "RG", "BX" }, 2)
  expect.equal(
    picture(joined),
    ".###.... ##.#.... .#...... ##...... #.#.###. #####.## ...#..#. ..##..## "
  )
  expect.equal(
    picture(broken),
    ".#..##.# ##..#.## ##.#..## #.##..#. .###.... ###..... ...#.... ..##.... "
  )
  expect.equal(craze.maze({ cells = joined.cells }).cells.component:max(), 1)
  expect.equal(craze.maze({ cells = broken.cells }).cells.component:max(), 5)
end)

expect.test("of 2,048 patterns 1,136 are connected, and 256 of those have no loop", function()
  local connected, trees = 0, 0
  for code = 0, 2047 do
    local letters = {}
    for i = 1, 3 do
      local at = (code >> 3 * (i - 1)) % 8 + 1
      letters[i] = ("KRGBYMCW"):sub(at, at)
    end
    table.insert(letters, code // 512 + 1, "X")
    local made = tiles({ letters[1] .. letters[2], letters[3] .. letters[4] }, 3)
    local graph, edges = links.adjacent(made.cells)
    expect.equal(#made.cells, 81)
    expect.equal(made.connected, links.pieces(graph) == 1, code)
    if made.connected then
      connected, trees = connected + 1, trees + (edges == 80 and 1 or 0)
    end
  end
  expect.equal(connected, 1136)
  expect.equal(trees, 256)
end)

expect.test("an address names the quadrants that hold a cell", function()
  local made = tiles({ "BX", "YM" }, 3)
  for id, cell in ipairs(made.cells) do
    local wanted = {}
    for step = 1, 4 do
      wanted[step] = cell.y // (64 >> step) % 2 * 2 + cell.x // (64 >> step) % 2 + 1
    end
    expect.equal(listed(made:address(id)), listed(wanted))
    expect.equal(made:find(wanted), id)
  end
  expect.equal(made:find { 2, 1, 1, 1 }, nil)
end)

expect.test("a 3x3 pattern makes Sierpinski's carpet", function()
  local carpet = tiles({ "KKK", "KXK", "KKK" }, 2)
  expect.equal(carpet.size, 27)
  expect.near(carpet.cells.area:sum(), 64 * 64 * (8 / 9) ^ 3, 1e-6)
  expect.equal(#craze.maze({ cells = carpet.cells }).passages, 511)
end)

expect.test("a pattern from the seed is connected", function()
  local seen, kinds = {}, 0
  for seed = 1, expect.seeds(20, 300) do
    local made = craze.fractal.tiles { frame = frame, seed = seed, iterations = 4 }
    expect.equal(links.pieces((links.adjacent(made.cells))), 1, seed)
    local name = table.concat(made.pattern)
    if not seen[name] then kinds = kinds + 1 end
    seen[name] = true
  end
  assert(kinds > 15, kinds)
end)
