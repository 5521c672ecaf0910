-- The workloads of the everyday kit and the press, as workloads.lua lists the rest.
return function(build, scratch)
  local function run(kind, items)
    local command = "%s/craze info tests/bench/kit.lua --set kind=%s --set items=%d"
    local file = (" --allow %s --set file=%s/%d.csv"):format(scratch, scratch, items)
    return command:format(build, kind, items) .. (kind == "data" and file or "")
  end
  local all = {}
  for _, row in ipairs {
    { "flow", 50000 },
    { "pack", 500000 },
    { "delaunay", 1000000 },
    { "extrude", 200000 },
    { "data", 300000 },
  } do
    local kind, items = row[1], row[2]
    all[#all + 1] = {
      name = ("kit: %s, %d"):format(kind, items),
      setup = kind == "data"
          and ([[for n in %d %d; do (echo 'a;b;c'; seq $n | sed 's/.*/&;"x &";&,5/') >%s/$n.csv; done]]):format(
            items,
            items // 10,
            scratch
          )
        or nil,
      ours = run(kind, items),
      peer = run(kind, items // 10),
      against = "a tenth as many",
      costs = 13,
      memory_too = true,
    }
  end
  all[#all + 1] = {
    name = "kit: index:near among a million",
    ours = run("index", 1000000),
    peer = run("hash", 1000000),
    against = "a spatial hash in Lua",
    faster = 3,
  }
  local function case(script, mode)
    return ("%s/craze info tests/bench/%s.lua --seed 1 --set mode=%s"):format(build, script, mode)
  end
  all[#all + 1] = {
    name = "kit: arithmetic on points",
    ours = case("vec_arithmetic", "vec"),
    peer = case("vec_arithmetic", "plain"),
    against = "the same on numbers",
    costs = 6,
  }
  local photo = (" --allow %s --set photo=%s/photo.png"):format(scratch, scratch)
  for _, mode in ipairs { "blur", "resample" } do
    all[#all + 1] = {
      name = "kit: scatter by a photo, with " .. mode,
      setup = ("%s/craze render tests/bench/grey_photo.lua --seed 1 --pixels 300 -o %s/photo.png"):format(
        build,
        scratch
      ),
      ours = case("blurred_spacing", mode) .. photo,
      peer = case("blurred_spacing", "plain") .. photo,
      against = "the plain photo",
      costs = 5,
    }
  end
  local poster = ("%s/craze render tests/frozen/posters/poster.lua -o %s/ours.pdf"):format(
    build,
    scratch
  )
  all[#all + 1] = {
    name = "press: a CMYK PDF",
    ours = poster .. " --profile /usr/share/color/icc/ghostscript/default_cmyk.icc",
    peer = poster,
    against = "the RGB one",
    costs = 2,
  }
  return all
end
