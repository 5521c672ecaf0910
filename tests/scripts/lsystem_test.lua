local craze = require "craze"
local expect = require "expect"

local FRAME = craze.rect(0, 0, 100, 100)

local function lsystem(options)
  options.frame = options.frame or FRAME
  return craze.fractal.lsystem(options)
end

local function segments(lines)
  local list = {}
  for _, line in ipairs(lines) do
    local points = line:points()
    for i = 2, #points do
      list[#list + 1] = { points[i - 1], points[i] }
    end
  end
  return list
end

local function key(p) return math.floor(p.x * 1e3 + 0.377) .. " " .. math.floor(p.y * 1e3 + 0.377) end

-- Checks each line's points, as x, y, x, y... in steps from the first. The first step is one long.
local function expect_walk(options, wanted)
  options.iterations = options.iterations or 0
  local lines = lsystem(options)
  expect.equal(#lines, #wanted, options.axiom)
  local first = lines[1]:points()
  local origin, step = first[1], (first[2] - first[1]).length
  for i, numbers in ipairs(wanted) do
    local points = lines[i]:points()
    expect.equal(#points, #numbers // 2, options.axiom)
    for k, p in ipairs(points) do
      expect.near((p.x - origin.x) / step, numbers[2 * k - 1], 1e-9, options.axiom)
      expect.near((p.y - origin.y) / step, numbers[2 * k], 1e-9, options.axiom)
    end
  end
  return lines
end

expect.test("the turtle obeys each symbol", function()
  expect_walk({ axiom = "F+G-F" }, { { 0, 0, 1, 0, 1, -1, 2, -1 } })
  expect_walk({ axiom = "F!+F!+F" }, { { 0, 0, 1, 0, 1, 1, 2, 1 } })
  expect_walk({ axiom = "F|@0.25F" }, { { 0, 0, 1, 0, 0.75, 0 } })
  expect_walk({ axiom = "FfXF" }, { { 0, 0, 1, 0 }, { 2, 0, 3, 0 } })
  expect_walk({ axiom = "AFb+A", draw = "A", move = "b" }, { { 0, 0, 1, 0 }, { 2, 0, 2, -1 } })
  expect_walk(
    { axiom = "F-F", heading = -90, angle = 30 },
    { { 0, 0, 0, -1, 0.5, -1 - 0.75 ^ 0.5 } }
  )
end)

expect.test("all symbols are replaced at once", function()
  for n, count in ipairs { 2, 3, 5, 8, 13, 21 } do
    local lines = lsystem { axiom = "F", rules = { F = "F+G", G = "F" }, iterations = n }
    expect.equal(#segments(lines), count)
  end
end)

expect.test("presets have the segments that their rules give, and fit the frame", function()
  for preset, count in pairs {
    koch = function(n) return 4 ^ n end,
    snowflake = function(n) return 3 * 4 ^ n end,
    dragon = function(n) return 2 ^ n end,
    hilbert = function(n) return 4 ^ n - 1 end,
    gosper = function(n) return 7 ^ n end,
    sierpinski = function(n) return 3 ^ n end,
    bush = function(n) return 8 ^ n end,
    plant = function(n) return 3 * (4 ^ n - 2 ^ n) / 2 end,
    penrose = function(n)
      local five, four = 1, 1 -- From the rules with five edges, and those with four.
      for _ = 1, n do
        five, four = 2 * five + 3 * four, 2 * five + 2 * four
      end
      return 5 * four
    end,
  } do
    for n = 1, 4 do
      local lines = lsystem { preset = preset, iterations = n, frame = craze.rect(10, 20, 80, 60) }
      local list = segments(lines)
      expect.equal(#list, count(n), preset)
      local step = (list[1][2] - list[1][1]).length
      expect.near(lines.length:sum(), step * #list, 1e-6, preset)
      expect.near((lines.center - craze.vec(50, 50)).length, 0, 1e-9, preset)
      expect.near(math.max(lines.width / 80, lines.height / 60), 1, 1e-9, preset)
    end
  end
end)

expect.test("Hilbert's curve visits every cell once, by way of neighbours", function()
  for n = 1, expect.seeds(5, 7) do
    local last = 2 ^ n - 1
    local lines =
      lsystem { preset = "hilbert", iterations = n, frame = craze.rect(0, 0, last, last) }
    expect.equal(#lines, 1)
    local points, seen = lines[1]:points(), {}
    for i, p in ipairs(points) do
      assert(not seen[key(p)], "a cell is visited twice")
      seen[key(p)] = true
      if i > 1 then expect.near((p - points[i - 1]).length, 1, 1e-9) end
    end
    for cell = 0, 4 ^ n - 1 do
      assert(seen[key(craze.vec(cell % 2 ^ n, cell // 2 ^ n))], "a cell is missed")
    end
  end
end)

expect.test("Koch's curve grows by a third, and the snowflake has its known area", function()
  for n = 0, 6 do
    expect.near(lsystem({ preset = "koch", iterations = n }).length:sum(), 100 * (4 / 3) ^ n, 1e-6)
    local points = lsystem({ preset = "snowflake", iterations = n })[1]:points()
    expect.near((points[1] - points[#points]).length, 0, 1e-9)
    local side = (points[2] - points[1]).length * 3 ^ n
    local triangle = side ^ 2 * math.sqrt(3) / 4
    expect.near(craze.polygon(points).area, triangle * (8 - 3 * (4 / 9) ^ n) / 5, 1e-3)
  end
end)

expect.test("the dragon repeats no edge, and Gosper's curve no point", function()
  for preset, share in pairs { dragon = 0.5, gosper = 1 } do
    local seen = {}
    for _, ends in ipairs(segments(lsystem { preset = preset })) do
      local place = key(ends[1] * (1 - share) + ends[2] * share)
      assert(not seen[place], preset)
      seen[place] = true
    end
  end
end)

expect.test("a branch returns to its fork, with the heading and the step from there", function()
  local lines = expect_walk({ axiom = "F[+@0.5F[+F]F]-F" }, {
    { 0, 0, 1, 0 },
    { 1, 0, 1, -0.5 },
    { 1, -0.5, 0.5, -0.5 },
    { 1, -0.5, 1, -1 },
    { 1, 0, 1, 1 },
  })
  for i, depth in ipairs { 0, 1, 2, 1, 0 } do
    expect.equal(lines.depth[i], depth)
    expect.equal(lines.birth[i], i)
    expect.equal(lines.filled[i], 0)
  end
end)

expect.test("thickness thins with each depth of a binary tree", function()
  for _, thinning in ipairs { false, 0.5 } do
    local lines = lsystem {
      axiom = "X",
      rules = { X = "F[+X][-X]" },
      angle = 20,
      iterations = 6,
      width = 3,
      thinning = thinning or nil,
    }
    local counts = {}
    for _, line in ipairs(lines) do
      counts[line.depth] = (counts[line.depth] or 0) + 1
      expect.near(line.thickness, 3 * (thinning or 0.72) ^ line.depth, 1e-12)
    end
    for depth = 0, 5 do
      expect.equal(counts[depth], 2 ^ depth)
    end
  end
end)

expect.test("weighted rules are drawn in proportion, and repeat with the seed", function()
  local function word(seed, choices)
    local lines = lsystem {
      axiom = string.rep("X", 2000),
      rules = { X = choices },
      iterations = 1,
      seed = seed,
    }
    local depths = {}
    for i = 1, #lines do
      depths[i] = math.floor(lines.depth[i])
    end
    return table.concat(depths)
  end
  local weighted = { { "[F]", 1 }, { "[[F]]", 0 }, { "[[[F]]]", 3 } }
  for seed = 1, expect.seeds(3, 30) do
    for choices, shares in pairs {
      [weighted] = { 1 / 4, 0, 3 / 4 },
      [{ "[F]", "[[F]]", "[[[F]]]" }] = { 1 / 3, 1 / 3, 1 / 3 },
    } do
      local drawn = word(seed, choices)
      for depth, share in ipairs(shares) do
        local _, count = string.gsub(drawn, tostring(depth), "")
        expect.near(count, 2000 * share, 4.5 * math.sqrt(2000 * share * (1 - share)))
      end
      expect.equal(word(seed, choices), drawn)
      assert(word(seed + 1, choices) ~= drawn)
    end
  end
  local function weed(seed) return lsystem({ preset = "weed", seed = seed }).length:sum() end
  expect.equal(weed(1), weed(1))
  assert(weed(1) ~= weed(2))
end)

expect.test("braces make filled polygons, which may nest", function()
  local lines = lsystem { axiom = "F{F-f-F-F}F", iterations = 0 }
  for i, filled in ipairs { 0, 1, 0 } do
    expect.equal(lines.filled[i], filled)
    expect.equal(lines[i]:contours()[1].closed or false, filled == 1)
  end
  expect.equal(#lines[2]:points(), 4)
  expect.near(lines[2].area, 50 * 50, 1e-6)
  local nested =
    lsystem { axiom = "{FF[{+F+F}]-FF}", iterations = 0, frame = craze.rect(0, 0, 2, 3) }
  expect.equal(#nested, 2)
  expect.near(nested[1].area, 0.5, 1e-9)
  expect.near(nested[2].area, 2, 1e-9)
end)

expect.test("a word that would pass 50 million symbols is refused with what fits", function()
  for _, case in ipairs {
    { "F", { F = "FF" } },
    { "FFF", { F = "FF" } },
    { "F", { F = "F+F--F+F" } },
    { "A", { A = "AB", B = "A" } },
    { "A", { A = "+BF-AFA-FB+", B = "-AF+BFB+FA-" } },
  } do
    local function length(word, n)
      local counts, total = { [word] = 1 }, 0
      for _ = 0, n do
        local later = {}
        total = 0
        for part, times in pairs(counts) do
          total = total + #part * times
          for symbol in string.gmatch(part, ".") do
            local becomes = case[2][symbol] or symbol
            later[becomes] = (later[becomes] or 0) + times
          end
        end
        counts = later
      end
      return total
    end
    local most = 0
    while length(case[1], most + 1) <= 5e7 do
      most = most + 1
    end
    for _, iterations in ipairs { most + 1, 100000 } do
      local ok, problem =
        pcall(lsystem, { axiom = case[1], rules = case[2], iterations = iterations })
      expect.equal(ok, false)
      expect.holds(problem, "50 million")
      expect.equal(tonumber(string.match(problem, "the most that fit is (%d+)")), most)
    end
  end
end)

expect.test("bad rules are refused", function()
  expect.fails("one symbol", lsystem, { axiom = "F", rules = { FF = "F" } })
  expect.fails("above 0", lsystem, { axiom = "F", rules = { F = { { "FF", 0 } } } })
  expect.fails("weight", lsystem, { axiom = "F", rules = { F = { { "FF", -1 }, "F" } } })
  expect.fails("hilbert", lsystem, { preset = "hilbret" })
end)

expect.test("a number beyond a double's range is refused", function()
  local axiom = "D/" .. ("9"):rep(320) .. "D"
  expect.fails("too large", lsystem, { axiom = axiom, dialect = "fractint" })
end)
