local craze = require "craze"
local expect = require "expect"
local listed = require "listed"

expect.test("pairs and next go in a fixed order", function()
  local first, second = {}, {}
  local source = {
    [second] = 9,
    [true] = 7,
    pear = 5,
    [1000] = 3,
    [-4] = 1,
    apple = 4,
    [2.5] = 2,
    [first] = 8,
    [false] = 6,
  }
  local by_pairs, by_next = {}, {}
  for _, v in pairs(source) do
    by_pairs[#by_pairs + 1] = v
  end
  for key, v in next, source do
    by_next[#by_next + 1], source[key] = v, nil
  end
  expect.equal(listed(by_pairs), "1 2 3 4 5 6 7 8 9")
  expect.equal(listed(by_next), listed(by_pairs))
  expect.equal(next(source), nil)
end)

expect.test("table.sort is stable on a large list", function()
  local list = {}
  for i = 1, 5000 do
    list[i] = { math.random(9), i }
  end
  table.sort(list, function(a, b) return a[1] < b[1] end)
  for i = 2, #list do
    assert(list[i - 1][1] * 1e4 + list[i - 1][2] < list[i][1] * 1e4 + list[i][2], i)
  end
end)

expect.test("table.sort takes an empty list with named fields, as in plain Lua", function()
  local packed = table.pack()
  table.sort(packed)
  expect.equal(packed.n, 0)
end)

expect.test("no address shows", function()
  for _, text in ipairs {
    tostring {},
    tostring(print),
    ("%s"):format {},
    tostring(craze.rect(0, 0, 1, 1)),
  } do
    assert(not text:find "0x", text)
  end
  expect.fails("%p", string.format, "%p", {})
end)

expect.test("NaN has one spelling", function()
  for _, nan in ipairs { 0 / 0, -(0 / 0) } do
    expect.equal(tostring(nan), "nan")
    expect.equal(("%g"):format(nan), "nan")
  end
end)

expect.test("NaN has that spelling when joined to text", function()
  for _, nan in ipairs { 0 / 0, -(0 / 0) } do
    expect.equal(table.concat { nan }, "nan", "table.concat")
    expect.equal("" .. nan, "nan", "joined with ..")
  end
end)

expect.test("reseeding math.random repeats it", function()
  local function draws()
    math.randomseed(11)
    return listed { math.random(), math.random(1000), math.random(5, 5000) }
  end
  expect.equal(draws(), draws())
end)

expect.test("maths agrees with known values", function()
  expect.near(math.sin(1), 0.8414709848078965, 2e-16)
  expect.near(math.exp(1), 2.718281828459045, 5e-16)
  expect.equal(listed { 2 ^ 10, (-2) ^ 3, math.log(8, 2), math.log(1000, 10) }, "1024 -8 3 3")
  for n = 0, 15 do
    expect.equal(10 ^ n, tonumber("1e" .. n), n)
  end
  for n = 0, 33 do
    expect.equal(3 ^ n, n == 0 and 1 or math.tointeger(3 ^ (n - 1)) * 3, n)
  end
end)

expect.test("files, clocks and binary chunks are left out", function()
  for _, name in ipairs { "io", "os", "debug", "package", "dofile", "loadfile" } do
    expect.fails("not available", load("return " .. name))
    expect.fails("no module", require, name)
  end
  expect.equal(string.dump or ("").dump or coroutine.close, nil)
  expect.equal(load "\27Lua", nil)
end)

expect.test("the collector cannot be observed", function()
  local ran, weak = false, setmetatable({ {} }, { __mode = "v" })
  setmetatable({}, { __gc = function() ran = true end })
  collectgarbage()
  assert(weak[1] and not ran)
  expect.equal(collectgarbage "count", 0)
end)
