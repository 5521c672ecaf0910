local expect = require "scripts.expect"
local json = require "dkjson"
local shell = require "cli.shell"

local FILMS = "-o @.apng -o @.gif -o @.mp4 -o @.webp"

-- The sides are odd, which yuv420p cannot hold.
shell.script(
  "film.lua",
  [[
  local paper = craze.param("paper", true) and "white" or nil
  local canvas = craze.canvas { size = "65x33px", background = paper }
  canvas:fill(craze.rect(0, 16, 65, 17), "#0a6e6e")
  local fps, unlucky = craze.param("fps", 10), craze.param("unlucky", 0)
  canvas:animate({ seconds = craze.param("frames", 6) / fps, fps = fps, loop = true }, function(target, t, n)
    if n == unlucky then error "no luck" end
    target:fill(craze.rect(8 * n, 0, 8, 16), "#c9820b")
    target:fill(craze.circle({ 60, 30 * t }, 1 + math.random()), "black")
  end)]]
)

shell.craze("render film.lua --jobs 3 -o 'frames/{frame}.png' " .. FILMS:gsub("@", "film"))

local function probe(name)
  local out = shell.run("ffprobe -v error -count_frames -show_streams -of json " .. name)
  return json.decode(out).streams[1]
end

local function pixels(name)
  return shell.run(
    "ffmpeg -v error -i " .. name .. " -fps_mode passthrough -pix_fmt rgba -f rawvideo -"
  )
end

-- Each frame of a film, as ffmpeg decodes it, cut to the canvas.
local function frames_of(name)
  local filter = " -fps_mode passthrough -vf format=rgb24,crop=65:33:0:0 "
  shell.run("rm -f decoded*; ffmpeg -v error -i " .. name .. filter .. "decoded%d.ppm")
  local frames = {}
  for i, file in ipairs(shell.lines "ls decoded*") do
    frames[i] = shell.decode("cat " .. file)
  end
  return frames
end

local function looks_like_the_frames(frames, tolerance)
  expect.equal(#frames, 6)
  for n, frame in ipairs(frames) do
    local gap, where = shell.difference(frame, shell.picture(("frames/%04d.png"):format(n)), 8)
    expect.near(gap, 0, tolerance, ("frame %d at %s"):format(n, where))
  end
end

expect.test("a sequence is numbered from 1, and each frame is its own", function()
  expect.equal(shell.list "frames", "0001.png 0002.png 0003.png 0004.png 0005.png 0006.png")
  for n = 1, 6 do
    local frame = shell.picture(("frames/%04d.png"):format(n))
    expect.equal(frame:hex(8 * n - 1, 4) .. frame:hex(8 * n, 4), "#ffffff#c9820b")
  end
end)

expect.test("an APNG holds exactly the frames, at their rate, and loops for ever", function()
  local stream = probe "film.apng"
  expect.equal(stream.codec_name, "apng")
  expect.equal(stream.r_frame_rate, "10/1")
  expect.equal(pixels "film.apng" == pixels "frames/%04d.png", true)
  local data = shell.read "film.apng"
  local count, plays = (">I4I4"):unpack(data, data:match "acTL()")
  expect.equal(count .. " frames, " .. plays, "6 frames, 0")
  expect.equal(shell.run "pngtopam film.apng" == shell.run "pngtopam frames/0001.png", true)
end)

expect.test("transparent frames of an APNG leave no trail", function()
  shell.craze "render film.lua --set paper=false -o clear.apng"
  shell.craze "render film.lua --set paper=false -o 'clear/{frame}.png'"
  expect.equal(pixels "clear.apng" == pixels "clear/%04d.png", true)
end)

expect.test("an APNG's delays add up to its length, and none is 10 ms or less", function()
  for _, fps in ipairs { 0.001, 0.5, 29.97, 60, 120 } do
    shell.craze("render film.lua -o rate.apng --set fps=" .. fps)
    local data, length = shell.read "rate.apng", 0
    for at in data:gmatch "fcTL()" do
      local ticks, per_second = (">I2I2"):unpack(data, at + 20)
      assert(ticks / per_second > 0.0105, fps)
      length = length + ticks / per_second
    end
    expect.near(length, 6 / fps, 0.0005, fps)
  end
end)

expect.test("a fast film keeps frames from all through it, and an MP4 keeps them all", function()
  shell.craze "render film.lua --set fps=180 -o fast.apng -o fast.mp4"
  expect.equal(
    pixels "fast.apng"
      == pixels "frames/0001.png" .. pixels "frames/0003.png" .. pixels "frames/0005.png",
    true
  )
  local stream = probe "fast.mp4"
  expect.equal(stream.nb_read_frames, "6")
  expect.near(tonumber(stream.duration), 6 / 180, 0.001)
end)

expect.test("--frames makes a shorter film", function()
  shell.craze "render film.lua --frames 3..6 -o short.apng"
  local whole = pixels "film.apng"
  expect.equal(pixels "short.apng" == whole:sub(#whole // 3 + 1), true)
end)

expect.test("a GIF shows the frames, and loops for ever", function()
  expect.equal(probe("film.gif").r_frame_rate, "10/1")
  expect.holds(shell.read "film.gif", "NETSCAPE2.0\3\1\0\0")
  looks_like_the_frames(frames_of "film.gif", 2)
end)

expect.test("a GIF keeps a flat colour exact, and a gradient beside it smooth", function()
  shell.script(
    "colors.lua",
    [[local canvas = craze.canvas { size = "256x128px", background = "#c83214" }
    canvas:animate({ seconds = 0.4, fps = 10 }, function(target, t)
      target:fill(craze.rect(0, 32, 256, 32), "#c93315")
      local colors = { "navy", craze.oklch(0.6, 0.2, 300 * t), "#c83214", "gold", "teal" }
      local gradient = craze.gradient { from = { 0, 64 }, to = { 256, 128 }, colors = colors }
      target:fill(craze.rect(0, 64, 256, 64), gradient)
    end)]]
  )
  shell.craze "render colors.lua -o colors.gif -o 'colors/{frame}.png'"
  local first = shell.decode "giftopnm colors.gif"
  for y = 0, 63 do
    for x = 0, 255 do
      expect.equal(first:hex(x, y), y < 32 and "#c83214" or "#c93315")
    end
  end
  expect.near(shell.difference(first, shell.picture "colors/0001.png", 8), 0, 3)
end)

-- ffmpeg's own palette filters hold every frame: here, 1 MB each.
expect.test("the memory of a GIF and a WebP does not grow with the frames", function()
  shell.script(
    "long.lua",
    [[local canvas = craze.canvas { size = "500x500px", background = "white" }
    canvas:animate({ seconds = craze.param("frames", 1) / 25, fps = 25 }, function(target, t)
      target:fill(craze.circle({ 500 * t, 250 }, 50), "teal")
    end)]]
  )
  local ffmpeg = shell.lines("command -v ffmpeg")[1]
  shell.write("measured/ffmpeg", "#!/bin/sh\nexec " .. ffmpeg .. ' -benchmark "$@" -v info 2>said')
  shell.run "chmod +x measured/ffmpeg"
  -- craze's own memory is held by its limit, and ffmpeg reports its peak.
  local function megabytes(frames, name)
    local command = "PATH=$PWD/measured %s render long.lua --memory 64 --set frames=%d -o %s"
    shell.run(command:format(shell.binary, frames, name))
    return tonumber(shell.read("said"):match "maxrss=(%d+)") / 1024
  end
  for _, name in ipairs { "long.gif", "long.webp" } do
    expect.near(megabytes(100, name), megabytes(10, name), 15, name)
  end
end)

expect.test("an MP4 is yuv420p with even sides, and keeps the colours", function()
  local stream = probe "film.mp4"
  expect.equal(stream.codec_name .. " " .. stream.pix_fmt, "h264 yuv420p")
  expect.equal(stream.r_frame_rate, "10/1")
  expect.equal(stream.width .. "x" .. stream.height, "66x34")
  looks_like_the_frames(frames_of "film.mp4", 8)
end)

expect.test("an MP4 of a transparent canvas is on white, like a JPEG", function()
  shell.craze "render film.lua --set paper=false -o clear.mp4"
  looks_like_the_frames(frames_of "clear.mp4", 8)
end)

-- ffmpeg decodes no animated WebP, so each frame's patch is taken out as a still.
expect.test("a WebP has the frames at their rate, and loops for ever", function()
  local data, at, durations, chunks = shell.read "film.webp", 13, {}, {}
  expect.equal(data:sub(1, 12), ("<c4I4c4"):pack("RIFF", #data - 8, "WEBP"))
  while at <= #data do
    local name, body = ("<c4s4"):unpack(data, at)
    if name == "ANMF" then durations[#durations + 1] = ("<I3"):unpack(body, 13) end
    chunks[name], at = chunks[name] or body, at + 8 + #body + #body % 2
  end
  expect.equal(table.concat(durations, " "), "100 100 100 100 100 100")
  expect.equal(("<I2"):unpack(chunks.ANIM, 5), 0)
  shell.write("first.webp", ("<c4s4"):pack("RIFF", "WEBP" .. chunks.ANMF:sub(17)))
  local first = frames_of("first.webp")[1]
  -- Its colour bleeds at edges. Another frame differs by over 200.
  expect.near(shell.difference(first, shell.picture "frames/0001.png", 8), 0, 20)
end)

expect.test("a film's bytes do not depend on --jobs", function()
  shell.craze("render film.lua --jobs 1 -o 'serial/{frame}.png' " .. FILMS:gsub("@", "serial"))
  shell.run "diff -r frames serial"
  for format in FILMS:gmatch "%.%w+" do
    expect.equal(shell.same("serial" .. format, "film" .. format), true, format)
  end
end)

expect.test("no name means anything to a shell or to ffmpeg", function()
  local names = { "-y.gif", "a b; $(echo c) 'é\".gif", "pipe:1.gif", "%03d.gif", "LOUD.GIF" }
  local flags = ""
  for _, name in ipairs(names) do
    flags = flags .. " -o " .. shell.quote(name)
  end
  shell.run("mkdir odd && cd odd && " .. shell.binary .. " render ../film.lua" .. flags)
  expect.equal(#shell.lines "ls -A odd", #names)
  for _, name in ipairs(names) do
    expect.equal(shell.same("odd/" .. name, "film.gif"), true, name)
  end
end)

expect.test("without ffmpeg, the message says how to get it, and APNG still works", function()
  local command = "PATH= " .. shell.binary .. " render film.lua -o bare/a."
  for _, format in ipairs { "gif", "mp4", "webp" } do
    local result = shell.try(command .. format)
    assert(result.status == 1 or result.status == 2, result.err)
    expect.holds(result.err, "install ffmpeg")
    expect.equal(shell.list "bare", "")
  end
  shell.run(command .. "apng")
  expect.equal(shell.same("bare/a.apng", "film.apng"), true)
end)

expect.test("an ffmpeg that fails is reported, and leaves no file", function()
  shell.write("mock/ffmpeg", "#!/bin/sh\necho 'no such encoder' >&2\nexit 1\n")
  shell.run "chmod +x mock/ffmpeg"
  local result = shell.try("PATH=$PWD/mock " .. shell.binary .. " render film.lua -o mocked/a.mp4")
  expect.equal(result.status, 1)
  expect.holds(result.err, "no such encoder")
  expect.holds(result.err, "mocked/a.mp4")
  expect.equal(shell.list "mocked", "")
end)

-- An ffmpeg whose only H.264 encoder has this name. The real libx264 does its work.
local function with_encoder(name)
  shell.write(
    "limited/ffmpeg",
    ([[#!/bin/sh
for word; do
  shift
  case $word in
  %s) word=libx264 ;;
  libx264 | libopenh264 | h264_*) echo "Unknown encoder '$word'" >&2 && exit 1 ;;
  esac
  set -- "$@" "$word"
done
exec %s "$@"]]):format(name, shell.lines("command -v ffmpeg")[1])
  )
  shell.run "chmod +x limited/ffmpeg"
  return "PATH=$PWD/limited " .. shell.binary
end

expect.test("without libx264, an MP4 takes another H.264 encoder", function()
  for _, name in ipairs { "libopenh264", "h264_qsv" } do
    local result = shell.try(with_encoder(name) .. " render film.lua -o other.mp4")
    expect.equal(result.status .. result.err, "0", name)
    local stream = probe "other.mp4"
    expect.equal(stream.codec_name .. " " .. stream.pix_fmt, "h264 yuv420p")
    looks_like_the_frames(frames_of "other.mp4", 8)
  end
end)

expect.test("with no H.264 encoder, an MP4 is refused before any frame is drawn", function()
  local result =
    shell.try(with_encoder "none" .. " render film.lua -o none/a.mp4 -o 'none/{frame}.png'")
  expect.equal(result.status, 1)
  expect.holds(result.err, "no working encoder for none/a.mp4")
  expect.holds(result.err, "install an ffmpeg that has libx264")
  expect.equal(shell.list "none", "")
end)

expect.test("a film that finds no room fails, and leaves no file", function()
  for format in FILMS:gmatch "%.%w+" do
    -- Each frame fits under the limit, and the film does not.
    local command = "ulimit -f 16; %s render film.lua --set frames=600 -o full/a%s"
    local result = shell.try(command:format(shell.binary, format))
    expect.equal(result.status, 1, format)
    expect.holds(result.err, "full/a" .. format)
    expect.equal(shell.list "full", "")
  end
end)

expect.test("a film that its format cannot hold is refused", function()
  local result = shell.craze("render film.lua --set fps=0.001 -o over/a.gif", 1)
  expect.holds(result.err, "cannot show a frame for over 655 seconds")
  shell.script("wide.lua", 'craze.canvas { size = "16384x1px" }')
  expect.holds(shell.craze("render wide.lua -o over/a.webp", 1).err, "over 16383 pixels")
  expect.equal(shell.list "over", "")
end)

expect.test("a failing frame leaves no film, and an earlier one whole", function()
  shell.write("failed/a.mp4", "earlier")
  local result = shell.craze("render film.lua --set unlucky=4 " .. FILMS:gsub("@", "failed/a"), 1)
  expect.holds(result.err, "film.lua:6: no luck")
  expect.equal(shell.list "failed", "a.mp4")
  expect.equal(shell.read "failed/a.mp4", "earlier")
end)

expect.test("a film takes no single moment, and no frame that does not exist", function()
  expect.holds(shell.craze("render film.lua --time 0.5 -o no/a.apng", 2).err, "--time")
  local result = shell.try(shell.binary .. " render film.lua --frames 5..7 -o no/a.apng")
  assert(result.status == 1 or result.status == 2, result.err)
  expect.holds(result.err, "frame")
  expect.equal(shell.list "no", "")
end)
