-- The workloads of light and material, as workloads.lua lists the rest.
return function(build, scratch)
  local function render(settings, flags)
    local command = "%s/craze render tests/bench/materials.lua --seed 1 -o %s/ours.png %s %s"
    return command:format(build, scratch, settings:gsub("%S+", "--set %0"), flags or "")
  end
  local all = {}
  for look in ("gold glaze clay pane paper letterpress watercolor ink pencil sand"):gmatch "%S+" do
    all[#all + 1] = {
      name = "light: " .. look .. ", A2",
      ours = render("kind=" .. look),
      peer = ("%s/tests/bench/plain_cairo strokes %s/peer.png"):format(build, scratch),
      against = "plain cairo's strokes",
      costs = 1,
      memory = 200,
    }
    all[#all + 1] = {
      name = "light: " .. look .. ", 900 px",
      ours = render("kind=" .. look, "--pixels 900"),
      peer = render("kind=" .. look),
      against = "300 dpi",
      faster = 10,
      or_under = 0.5,
    }
  end
  for _, row in ipairs {
    { "a lit Mandelbrot set", "kind=mandelbrot lit=true", "kind=mandelbrot", "unlit", 2.5 },
    { "a 30 mm blur", "kind=blur blur=30", "kind=blur blur=1", "1 mm", 1.5 },
    { "a 30 mm blur", "kind=blur blur=30", "kind=blur", "none", 4 },
  } do
    all[#all + 1] = {
      name = "light: " .. row[1],
      ours = render(row[2]),
      peer = render(row[3]),
      against = row[4],
      costs = row[5],
    }
  end
  all[#all + 1] = {
    name = "light: 10 million points",
    ours = render "kind=points",
    peer = render "kind=dots",
    scale = 10,
    against = "filled dots",
    faster = 1,
    memory = 500,
  }
  all[#all + 1] = {
    name = "light: A0 at 600 dpi, relief and shadow",
    ours = render("kind=hedge size=A0", "--dpi 600"),
    peer = render("kind=hedge size=A0", "--dpi 150"),
    memory = 300,
  }
  return all
end
