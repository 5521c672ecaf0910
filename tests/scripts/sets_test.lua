local craze = require "craze"
local expect = require "expect"
local listed = require "listed"

local row = craze
  .set({
    craze.rect(0, 0, 2, 2),
    craze.rect(2, 0, 1, 2),
    craze.rect(5, 0, 3, 2),
    craze.rect(7, 0, 2, 2),
  })
  :with("rank", { 2, false, 1, 2 })

expect.test("measures are columns, and the rest describes the whole", function()
  expect.equal(listed(row.area), "4 2 6 4")
  expect.equal(listed(row.x), "1 2.5 6.5 8")
  expect.equal(row.width, 9)
  expect.equal(row[5], nil)
  expect.equal(row[2].rank, nil)
  expect.near(row:merge().area, 14, 1e-6)
  expect.equal(#row:merge():parts(), 2)
end)

expect.test("ids and columns survive sorting, slicing, filtering and moving", function()
  local sorted = row:sort(row.rank)
  expect.equal(listed(sorted.id), "3 1 4 2")
  local kept = sorted
    :slice(2, -1)
    :filter(function(item) return item.id ~= 4 end)
    :translate(10, 0)
    :map(function(item) return item:scale(2) end)
  expect.equal(listed(kept.id), "1 2")
  expect.equal(listed(kept.rank), "2 -")
  expect.equal(kept:get(2).area, 8)
  expect.equal(kept:get(3), nil)
  expect.equal(listed(row:map(function() return craze.line {} end).rank), "2 - 1 2")
end)

expect.test("at finds the topmost item", function()
  expect.equal(row:at({ 7.5, 1 }).id, 4)
  expect.equal(row:at { 4, 1 }, nil)
end)

expect.test("transforms take columns, about the whole or each item", function()
  expect.equal(listed(row:translate(row.id, 0).x), "2 4.5 9.5 12")
  expect.equal(listed(row:rotate(180).x), "8 6.5 2.5 1")
  expect.equal(listed(row:scale(row.id, "each").area), "4 8 54 64")
  expect.equal(listed(row:scale(row.id, "each").x), listed(row.x))
end)

expect.test("a column cannot hide a property or differ in length", function()
  for _, name in ipairs { "area", "id", "length", "bounds" } do
    expect.fails(name, row.with, row, name, 1)
  end
  expect.fails("2 entries for 4 items", row.with, row, "short", { 1, 2 })
end)

expect.test("copies lie on their points, and take looks up positions", function()
  local copies = craze.copies(craze.rect(7, 7, 2, 4), { { 0, 1 }, { 10, 20 } })
  expect.near(copies[2].center.x + copies[2].center.y + copies[1].area, 38, 1e-9)
  expect.equal(#craze.copies(craze.rect(0, 0, 1, 1), {}), 0)
  local taken = craze.column({ 5, false, 7 }):take(craze.column { 3, 2, 3, 1 })
  expect.equal(("%s %s %s %s"):format(taken[1], taken[2], taken[3], taken[4]), "7 nil 7 5")
  expect.fails("positions", taken.take, taken, { 9 })
end)

expect.test("a column hides the method of its name, on the set and on its items", function()
  local pair = craze.set { craze.rect(0, 0, 1, 1), craze.rect(2, 0, 1, 1) }
  for _, name in ipairs { "distance", "sort", "field", "offset" } do
    local named = pair:with(name, { 5, 6 })
    expect.equal(named[name][2], 6)
    expect.equal(named[1][name], 5)
    expect.equal(type(pair[name]), "function")
  end
  expect.fails("every set already has", pair.with, pair, "area", 1)
end)
