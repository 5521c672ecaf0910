-- Mud, glaze and Substrate, which divide an area into plates.
local crossings = require "crossings"
local expect = require "expect"
local fracture = require "fracture"
local plane = require "plane"

local MIDDLE = fracture.MIDDLE
local grow, halves, mean, figure = fracture.grow, fracture.halves, fracture.mean, fracture.figure

---The angle, from 0 to 90, at which a crack's end meets each segment of an older one.
local function meeting(point, neighbour, segments, position)
  local best
  for _, s in ipairs(segments) do
    if s.item >= position then break end
    local near = math.abs(s[1] - point[1]) + math.abs(s[2] - point[2]) < 1e-7
      or math.abs(s[3] - point[1]) + math.abs(s[4] - point[2]) < 1e-7
    if near then
      local turn = ((neighbour - point).angle - math.deg(math.atan(s[4] - s[2], s[3] - s[1]))) % 180
      best = math.min(best or 90, turn, 180 - turn)
    end
  end
  return best
end

expect.test("glaze: at least 80% of the junctions are within 15 degrees of square", function()
  local shares = {}
  for seed = 1, expect.seeds(4, 200) do
    local lines, squares = grow("mud", { roughness = 0, size = 12, seed = seed }).lines, {}
    local segments = crossings.segments(lines)
    for position, line in ipairs(lines) do
      local p = line:points()
      for _, tip in ipairs { { p[1], p[2] }, { p[#p], p[#p - 1] } } do
        local angle = meeting(tip[1], tip[2], segments, position)
        if angle then squares[#squares + 1] = angle >= 75 and 1 or 0 end
      end
    end
    expect.above(#squares, #lines, seed)
    shares[seed] = mean(squares)
  end
  local least = math.min(table.unpack(shares))
  figure("square junctions: mean %.3f, least %.3f", mean(shares), least)
  assert(least >= 0.8, least)
end)

expect.test("mud: older cracks are wider, in their columns and in their gaps", function()
  for seed = 1, expect.seeds(3, 200) do
    local cracks = grow("mud", { size = 12, width = 1.5, seed = seed })
    local lines, stated, drawn = cracks.lines, math.huge, math.huge
    assert(lines.thickness:max() <= 1.5 + 1e-9, seed)
    for _, span in ipairs {
      { 1, #lines // 8 },
      { #lines // 8 + 1, #lines // 2 },
      { #lines // 2 + 1, #lines },
    } do
      local part = lines:slice(span[1], span[2])
      local width = cracks.gaps:slice(span[1], span[2]).area:sum() / part.length:sum()
      expect.above(stated, part.thickness:mean(), seed)
      expect.above(drawn, width, seed)
      stated, drawn = part.thickness:mean(), width
    end
  end
end)

for _, model in ipairs { "mud", "substrate" } do
  expect.test(model .. ": size sets the width of the pieces, as a number or a field", function()
    local function width(shards) return math.sqrt(shards.area:mean()) end
    local ratios, lefts, rights = {}, {}, {}
    for seed = 1, expect.seeds(3, 200) do
      for _, size in ipairs { 5, 12 } do
        ratios[#ratios + 1] = width(grow(model, { size = size, seed = seed }).shards) / size
        expect.near(ratios[#ratios], 1, 0.3, seed)
      end
      local shards = grow(model, { size = halves(4, 12), seed = seed }).shards
      lefts[seed] = width(shards:filter(function(shard) return shard.x < 45 end))
      rights[seed] = width(shards:filter(function(shard) return shard.x > 55 end))
    end
    figure(
      "width over size %.2f; for 4 and 12: %.1f, %.1f",
      mean(ratios),
      mean(lefts),
      mean(rights)
    )
    expect.near(mean(lefts) / 4, 1, 0.3, "left")
    expect.near(mean(rights) / 12, 1, 0.3, "right")
  end)
end

expect.test("mud: plates are longer along the grain, by stretch", function()
  local function elongation(heading, options)
    local logs = {}
    for _, shard in ipairs(grow("mud", options).shards:rotate(-heading, MIDDLE)) do
      logs[#logs + 1] = math.log(shard.width / shard.height)
    end
    return math.exp(mean(logs))
  end
  for seed = 1, expect.seeds(2, 200) do
    local heading = seed * 37 % 180
    expect.near(elongation(heading, { size = 8, seed = seed }), 1, 0.25, seed)
    local usual = elongation(heading, { size = 8, grain = heading, seed = seed })
    expect.near(usual, 3, 1.1, seed)
    expect.above(
      elongation(heading, { size = 8, grain = heading, stretch = 6, seed = seed }),
      usual,
      seed
    )
  end
end)

expect.test(
  "substrate: straight branches leave their parents within 2 degrees of square",
  function()
    for seed = 1, expect.seeds(4, 200) do
      local lines, count = grow("substrate", { size = 8, seed = seed }).lines, 0
      for _, line in ipairs(lines) do
        local chord = line:along(1) - line:along(0)
        expect.near(line.length, chord.length, 1e-6, seed)
        if line.parent > 0 then
          local parent = lines:get(line.parent)
          expect.near((chord.angle - (parent:along(1) - parent:along(0)).angle) % 180, 90, 2, seed)
          expect.near(plane.distance(crossings.segments { parent }, (line:along(0))), 0, 1e-6, seed)
          count = count + 1
        end
      end
      expect.above(count, 30, seed)
    end
  end
)

expect.test("substrate: curve is the share of cracks that bend", function()
  local bent = {}
  for seed = 1, expect.seeds(4, 200) do
    for _, line in ipairs(grow("substrate", { size = 8, curve = 0.4, seed = seed }).lines) do
      local chord = (line:along(1) - line:along(0)).length
      if line.length > 4 then bent[#bent + 1] = line.length > chord + 1e-7 and 1 or 0 end
    end
  end
  expect.near(mean(bent), 0.4, 0.1)
end)
