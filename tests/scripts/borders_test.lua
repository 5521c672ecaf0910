local craze = require "craze"
local expect = require "expect"
local mazes = require "mazes"

expect.test("a grid's borders are its inner lines, each once, with the ids on its sides", function()
  local borders = craze.grid({ within = craze.rect(0, 0, 30, 20), cols = 3, rows = 2 }):borders()
  local found = {}
  for i, border in ipairs(borders) do
    expect.near(border.length, 10, 1e-9)
    found[i] = ("%d-%d"):format(border.a, border.b)
  end
  table.sort(found)
  expect.equal(table.concat(found, " "), "1-2 1-4 2-3 2-5 3-6 4-5 5-6")
end)

expect.test("in a tiling, the perimeters add up to the outline and twice the borders", function()
  for _, grid in ipairs { "voronoi", "shards" } do
    for seed = 1, expect.seeds(3, 30) do
      local cells = mazes.layout(grid, 9, seed).cells
      expect.near(cells.length:sum(), 400 + 2 * cells:borders().length:sum(), 0.05, grid .. seed)
    end
  end
end)

expect.test("a side that meets two items is split, and a corner is no border", function()
  local bricks = craze.set {
    craze.rect(0, 0, 20, 10),
    craze.rect(5, 10, 10, 10),
    craze.rect(15, 10, 10, 10),
    craze.rect(25, 20, 5, 5),
  }
  local borders = bricks:borders()
  expect.equal(#borders, 3)
  expect.near(borders.length:sum(), 10 + 5 + 10, 1e-9)
  expect.equal(#craze.set({}):borders(), 0)
end)
