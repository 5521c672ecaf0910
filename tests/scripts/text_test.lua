local craze = require "craze"
local expect = require "expect"
local listed = require "listed"

expect.test("each visible glyph is an item, with its line", function()
  expect.equal(listed(craze.text("a b\nçd").line), "1 1 2 2")
  expect.equal(#craze.text " \n", 0)
  assert(not craze.text("O"):contains(craze.text("O").center))
end)

expect.test("size is the em, and at lies on the baseline", function()
  local letter = craze.text("H", { size = 100, at = { 10, 200 } })
  expect.near(letter:point(0, 1).y, 200, 1e-6)
  expect.near(letter.height, 72.7, 0.5)
  expect.near(
    craze.text("Hollow maze", { size = 0.5 }).width * 600,
    craze.text("Hollow maze", { size = 300 }).width,
    1e-6
  )
end)

expect.test("align, tracking, weight and width shape the text", function()
  local function set(options)
    options.size = 10
    return craze.text("HHH HHH", options)
  end
  local plain = set {}
  expect.near(set({ align = "center" }).center.x, 0, 0.05)
  expect.near(set({ align = "center", tracking = 0.5 }).center.x, 0, 0.05)
  expect.near(set({ align = "right" }).center.x, -plain.center.x, 0.05)
  expect.near(set({ tracking = 0.5 }).width, plain.width + 30, 0.05)
  assert(set({ weight = 900 }).area:sum() > 1.5 * plain.area:sum())
  expect.equal(listed(set({ width = 30 }).line), "1 1 1 2 2 2")
  expect.near(set({ width = 30, align = "center" }).center.x, 0, 0.05)
end)

expect.test("a missing family becomes Inter, and a missing file is named", function()
  expect.equal(craze.text("maze", { font = "Nowhere Grotesk" }).width, craze.text("maze").width)
  expect.fails("nowhere.ttf", craze.text, "a", { font = "nowhere.ttf" })
end)
