local expect = require "scripts.expect"
local shell = require "cli.shell"

local function script(name, body)
  return shell.script(
    name,
    'local canvas = craze.canvas { size = "60x40px", background = "white" }; ' .. body
  )
end

-- Every way to keep a mark: on the canvas, fading, nested, turned, blended, clipped and blurred.
script(
  "busy.lua",
  [[local dice = craze.random()
  local trails = canvas:layer { fade = dice:float(0.02, 0.5), name = "trails" }
  local layers = { canvas, trails, trails:layer { rotate = 20, fade = 0.1 },
    canvas:layer { blend = "multiply", clip = craze.circle(canvas.center, 18) },
    canvas:layer { fade = 0.2, blur = 1 } }
  trails:fill(craze.circle({ 10, 10 }, 8), "teal")
  local at = craze.vec(30, 20)
  canvas:simulate({ seconds = 1, fps = 24, warmup = 3 }, function(target)
    for _ = 1, 4 do
      local from, on = at, dice:chance(0.2) and target or dice:pick(layers)
      at = craze.vec(dice:float(60), dice:float(40))
      local color = craze.rgb(dice:float(), dice:float(), dice:float(), dice:pick { 1, 0.4 })
      if dice:chance(0.2) then on = on:layer { rotate = 5, blend = dice:pick { "normal", "screen" } } end
      if dice:chance(0.6) then on:stroke(craze.line { from, at }, color, { width = dice:float(0.2, 4) })
      else on:fill(craze.circle(at, 7), dice:chance(0.5) and color or craze.ramp { color, "red" }(craze.noise())) end
    end
  end)]]
)

expect.test("a frame has one digest and one picture, however it is reached", function()
  for seed = 1, expect.seeds(3, 60) do
    local render = "render busy.lua --seed " .. seed
    shell.craze(render .. " -o 'all/{frame}.png' -o film.apng")
    shell.craze(render .. " --part 2/3 -o 'part/{frame}.png'")
    for _, frame in ipairs { 2, 11, 23 } do
      local name = ("%04d.png"):format(frame)
      shell.craze(("%s --frames %d -o alone.png"):format(render, frame))
      shell.craze(("%s --time %f -o timed.png"):format(render, (frame - 0.8) / 23))
      shell.craze("render all/" .. name .. " -o recalled.png")
      shell.run(
        ("ffmpeg -v error -y -i film.apng -vf 'select=eq(n\\,%d)' -frames:v 1 filmed.png"):format(
          frame - 1
        )
      )
      for _, other in ipairs {
        "all/" .. name,
        "part/" .. name,
        "timed.png",
        "recalled.png",
        "filmed.png",
      } do
        local note = ("seed %d, %s"):format(seed, other)
        expect.near(
          shell.difference(shell.picture(other), shell.picture "alone.png", 1),
          0,
          2,
          note
        )
        if other ~= "filmed.png" then
          expect.equal(shell.info(other).digest, shell.info("alone.png").digest, note)
        end
      end
    end
  end
end)

expect.test("a mark k frames old has (1 - f)^k of its opacity, and leaves no ghost", function()
  script(
    "fading.lua",
    [[local trails = canvas:layer { fade = 0.02 }
    canvas:simulate({ seconds = 20 }, function(_, _, n)
      if n <= 60 then trails:fill(craze.rect(n - 1, 0, 1, 40), "black") end
    end)]]
  )
  shell.craze "render fading.lua --frames 60 -o it.png -o it.svg -o it.pdf"
  for _, name in ipairs { "it.png", "it.svg", "it.pdf" } do
    local picture = shell.picture(name, 240, 160)
    for n = 1, 60 do
      local level = picture:rgb(math.floor((n - 0.5) * picture.width / 60), 20)
      expect.near(level, 255 * (1 - 0.98 ^ (60 - n)), 1.5, name)
    end
  end
  expect.equal(shell.read("it.svg"):find "<image", nil)
  expect.holds(shell.read "it.svg", "<path")
  shell.craze "render fading.lua -o 'late/{frame}.png' -o late.svg"
  expect.equal(shell.picture("late/0400.png"):levels(), 255)
  expect.equal(shell.read("late.svg"):find "<path", nil, "faded marks are dropped")
end)

expect.test("the target is for one frame, and variables and streams carry on", function()
  script(
    "order.lua",
    [[local sum, dice = 0, craze.random()
    canvas:simulate({ seconds = 1, fps = 3, warmup = 2 }, function(target, t, n)
      sum = sum + dice:float()
      print(n, t, sum)
      target:fill(craze.rect(10 * n + 10, 0, 10, 10), "red")
      canvas:fill(craze.rect(10 * n + 10, 20, 10, 10), "blue")
    end)]]
  )
  script(
    "sums.lua",
    [[local sum = 0
    for n = -1, 3 do sum = sum + craze.random():float() print(n, math.max(0.0, (n - 1) / 2), sum) end]]
  )
  expect.equal(
    shell.craze("render order.lua -o it.png").out,
    shell.craze("render sums.lua -o no.png").out
  )
  local picture = shell.picture "it.png"
  for n = -1, 3 do
    expect.equal(picture:hex(10 * n + 15, 5), n == 3 and "#ff0000" or "#ffffff")
    expect.equal(picture:hex(10 * n + 15, 25), "#0000ff")
  end
end)

expect.test("each frame has the whole time limit", function()
  script("slow.lua", "canvas:simulate({ seconds = 3 }, function() for _ = 1, 2e6 do end end)")
  shell.craze "render slow.lua --timeout 0.25 -o it.png"
  script("endless.lua", "canvas:simulate({}, function(_, _, n) while n == 5 do end end)")
  expect.holds(shell.craze("render endless.lua --timeout 0.2 -o no.apng", 1).err, "endless.lua:1:")
  assert(not shell.exists "no.apng")
end)

expect.test("a layer of one frame cannot be used in the next", function()
  for body, message in pairs {
    ["kept = kept or canvas:layer() kept:fill(canvas.page, 'red')"] = "made in an earlier frame",
    ["kept = kept or target:layer() kept:layer()"] = "made in an earlier frame",
    ["canvas:layer { fade = 0.1 }"] = "before canvas:simulate",
  } do
    script("stale.lua", "local kept; canvas:simulate({}, function(target) " .. body .. " end)")
    expect.holds(shell.craze("render stale.lua -o no.png", 1).err, message)
  end
end)

expect.test("animate warns, once, of a change that the next frame will not see", function()
  for change, name in pairs {
    ["x = x + 30"] = "x",
    ["trail[#trail + 1] = n"] = "trail",
    ["ball.at.x = n + 5"] = "ball",
    ["move()"] = "x",
    ["speed = n + 2"] = "speed",
    ["scratch = craze.random():float() + x + #trail"] = false,
  } do
    script(
      "afresh.lua",
      "local x, trail, ball = 10, {}, { at = { x = 1 } }; speed = 1; local function move() x = 0 end\n"
        .. "canvas:animate({ seconds = 1, fps = 5 }, function(_, _, n) "
        .. change
        .. " end)"
    )
    local said = shell.craze("render afresh.lua -o afresh.apng").err
    expect.equal(select(2, said:gsub("canvas:simulate", "")), name and 1 or 0, change)
    expect.equal(said:match "afresh.lua:2: .*changes '(%a+)'", name or nil)
  end
  script("idle.lua", "canvas:layer { fade = 0.1 }")
  expect.holds(shell.craze("render idle.lua -o it.png").err, "'fade' does nothing")
end)

expect.test("evolve and growth give the same bits on any vectors and cores", function()
  script(
    "bits.lua",
    [[local v = craze.reaction({ size = 3, steps = 150 }).v
    canvas:fill(canvas.page, craze.ramp { "white", "black" }(v * 3))
    canvas:stroke(craze.growth({ spacing = 1, steps = 250 }).lines, "red")]]
  )
  local digest = shell.info("bits.lua").digest
  for _, level in ipairs { "baseline", "avx2" } do
    expect.holds(
      shell.run(("CRAZE_SIMD=%s %s info bits.lua --jobs 1"):format(level, shell.binary)),
      digest
    )
  end
end)
