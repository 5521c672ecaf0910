-- Simulations, and what grows.
return function(build, scratch, release)
  local craze = build .. "/craze "
  local function trails(frames)
    return ("%srender tests/bench/trails.lua --set frames=%d -o %s/film.apng"):format(
      craze,
      frames,
      scratch
    )
  end
  local small = " --seed 101 --pixels 900 -o " .. scratch .. "/it.png"
  return {
    {
      name = "simulate, 900 frames of trails",
      ours = trails(900),
      peer = trails(90),
      costs = 12,
      against = "90 frames",
    },
    {
      name = "evolve, Gray-Scott on 1000 x 1000",
      ours = craze .. "info tests/bench/gray_scott.lua",
      peer = build .. "/tests/bench/plain_gray_scott 1000 500",
      costs = 1.5,
      against = "plain C",
    },
    {
      name = "reaction on A3 at 900 px",
      ours = craze .. "render tests/bench/growing.lua" .. small,
      peer = release .. " render tests/frozen/series/heartwood.lua" .. small,
      costs = 1,
      against = "the last release's Heartwood",
    },
    {
      name = "growth, 200 rings",
      ours = craze .. "info tests/bench/growing.lua --set rings=200",
      peer = craze .. "info tests/bench/growing.lua --set rings=20",
      costs = 13,
      against = "20 rings",
    },
  }
end
