-- The workloads of traits and editions, as workloads.lua lists the rest.
return function(build, scratch)
  local function craze(command, flags)
    return ("%s/craze %s tests/bench/series.lua %s"):format(build, command, flags)
  end
  local function choose(seeds)
    return craze("traits", "--take 50 --distinct --seed 1.." .. seeds) .. " 2>/dev/null"
  end
  return {
    {
      name = "editions: traits of 1,000 seeds",
      ours = craze("traits", "--seed 1..1000"),
      peer = ("sh -c 'for i in $(seq 100); do %s; done'"):format(craze("info", "--seed $i")),
      scale = 10,
      against = "separate runs",
      faster = 5,
    },
    {
      name = "editions: --distinct among 1,000",
      ours = choose(1000),
      peer = craze(
        "render",
        "--seed 1..1000 --pixels 96 --samples 1 -o '" .. scratch .. "/t/{seed}.png'"
      ),
      against = "their thumbnails",
      costs = 1.1,
    },
    {
      name = "editions: --distinct among 2,000",
      ours = choose(2000),
      peer = choose(200),
      against = "a tenth as many",
      costs = 13,
    },
  }
end
