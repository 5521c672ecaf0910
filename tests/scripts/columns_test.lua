local craze = require "craze"
local expect = require "expect"
local listed = require "listed"

local c = craze.column { 4, false, -2, 1 }

expect.test("arithmetic matches Lua's, and missing entries stay missing", function()
  expect.equal(listed(1 + c * c), "17 - 5 2")
  expect.equal(listed(c % 3), "1 - 1 1")
  expect.equal(listed(-c // 3), "-2 - 0 -1")
  expect.equal(listed(c ^ 0), "1 - 1 1")
  expect.equal(listed(c ^ 0.5), "2 - - 1")
  expect.equal(listed(6 / (c - 1)), "2 - -2 -")
  expect.equal(math.type((c * 2)[1]), "integer")
end)

expect.test("sums skip what is missing", function()
  expect.equal(listed { #c, c:min(), c:max(), c:sum(), c:mean() }, "4 -2 4 3 1")
  expect.equal(craze.column({ false }):mean(), nil)
  expect.equal(#craze.column { 1, nil, nil, 4 }, 4)
end)

expect.test("remap, clamp, ease, default, where and map", function()
  expect.equal(listed(c:remap(10, 20)), "20 - 10 15")
  expect.equal(listed(c:remap(0, 1, { range = { 0, 2 } })), "2 - -1 0.5")
  expect.equal(listed(c:clamp(0, 2)), "2 - 0 1")
  expect.equal(listed((c / 2):ease()), "1 - 0 0.5")
  expect.equal(listed(c:default(9)), "4 9 -2 1")
  expect.equal(listed(c:where(c - 1)), "4 - - -")
  expect.equal(listed(c:map(function(v, i) return v > 0 and v + i or nil end)), "5 - - 5")
end)

expect.test("a long column gives the same bits as its entries one at a time", function()
  local dice, entries = craze.random "bits", { 0, -0.0, 180, -360, 1e300, 1e-300, false, 1, -1 }
  for i = #entries + 1, 203 do
    entries[i] = dice:float(-1, 1) * 10 ^ dice:float(-3, 6)
  end
  local operations = { function(column) return column:sin() end }
  for _, power in ipairs { 0, 3, -1, 0.55, 7 } do
    operations[#operations + 1] = function(column) return column ^ power end
  end
  local function bits(value) return value and ("%a"):format(value) end
  for _, operate in ipairs(operations) do
    local all = operate(craze.column(entries))
    for i, entry in ipairs(entries) do
      expect.equal(bits(all[i]), bits(operate(craze.column { entry })[1]), i)
    end
  end
end)
