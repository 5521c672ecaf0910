-- What the command-line tests share. Commands run in the scratch folder, and file names are
-- relative to it. Pictures are decoded by netpbm, which has no limit on their sides.
local json = require "dkjson"

local shell = {}

function shell.quote(text) return "'" .. text:gsub("'", [['\'']]) .. "'" end

shell.root = assert(io.popen "pwd"):read "l"
shell.scratch = assert(os.getenv "SCRATCH", "SCRATCH must name an empty folder")
shell.sanitized = os.getenv "CRAZE_SANITIZED" ~= nil
shell.binary = shell.quote(assert(os.getenv "CRAZE", "CRAZE must name the program"))
shell.FORMATS = { "png", "svg", "pdf", "jpg" }
shell.HEADER = 'local craze = require "craze"; '

function shell.other_binary()
  local path = os.getenv "CRAZE_OTHER"
  return path and shell.quote(path:find "^/" and path or shell.root .. "/" .. path)
end

local function locate(name) return name:find "^/" and name or shell.scratch .. "/" .. name end

function shell.read(name)
  local file <close> = assert(io.open(locate(name), "rb"))
  return file:read "a"
end

function shell.exists(name)
  local file <close> = io.open(locate(name), "rb")
  return file ~= nil
end

-- Gives { status, out, err }. A signal reads as 128 plus its number, as in a shell.
function shell.try(command)
  local folder = shell.quote(shell.scratch)
  local pipe = assert(io.popen(("cd %s && { %s\n} 2>.stderr </dev/null"):format(folder, command)))
  local out = pipe:read "a"
  local _, how, code = pipe:close()
  return { status = how == "signal" and 128 + code or code, out = out, err = shell.read ".stderr" }
end

local function insist(status, command)
  local result = shell.try(command)
  if result.status ~= status then
    local said = (result.err .. result.out):sub(1, 600)
    error(("status %d, not %d, from %s: %s"):format(result.status, status, command, said), 0)
  end
  return result
end

function shell.run(command) return insist(0, command).out end

function shell.lines(command)
  local lines = {}
  for line in shell.run(command):gmatch "[^\n]+" do
    lines[#lines + 1] = line
  end
  return lines
end

-- Tells whether `has_come` turned true within half a minute or so.
function shell.await(has_come)
  for _ = 1, 600 do
    if has_come() then return true end
    shell.run "sleep 0.05"
  end
  return false
end

-- Hidden files count, so that a stray temporary file shows.
function shell.list(folder)
  return table.concat(shell.lines("[ ! -d " .. folder .. " ] || LC_ALL=C ls -A " .. folder), " ")
end

function shell.write(name, text)
  local folder = name:match "^(.*)/"
  if folder then shell.run("mkdir -p " .. shell.quote(folder)) end
  local file <close> = assert(io.open(locate(name), "wb"))
  assert(file:write(text))
  return name
end

-- The header shares the first line, so that line numbers are those of `body`.
function shell.script(name, body) return shell.write(name, shell.HEADER .. body) end

local SECONDS = os.getenv "CRAZE_SECONDS" or "300"

-- The outer time limit turns a hang into a failed test. An emulated processor needs a longer one.
function shell.craze(arguments, status)
  return insist(status or 0, ("timeout -k 5 %s %s %s"):format(SECONDS, shell.binary, arguments))
end

function shell.info(arguments)
  local out = shell.craze("info --json " .. arguments).out
  return (assert(json.decode(out), "not JSON: " .. out))
end

function shell.outputs(stem) return (("-o @.png -o @.svg -o @.pdf -o @.jpg"):gsub("@", stem)) end

function shell.same(a, b) return shell.read(a) == shell.read(b) end

function shell.xpath(name, path)
  return (shell.run("xmllint --xpath " .. shell.quote(path) .. " " .. name):gsub("\n$", ""))
end

function shell.validate(stem)
  shell.run((("pngcheck -q @.png && qpdf --check @.pdf && xmllint --noout @.svg"):gsub("@", stem)))
end

local Picture = {}
Picture.__index = Picture

-- x and y start at 0.
function Picture:rgb(x, y)
  assert(x >= 0 and x < self.width and y >= 0 and y < self.height, "no such pixel")
  local at = self.start + (y * self.width + x) * 3
  return self.data:byte(at, at + 2)
end

function Picture:hex(x, y) return ("#%02x%02x%02x"):format(self:rgb(x, y)) end

-- The least, greatest and mean level over all channels, in a rectangle or everywhere.
function Picture:levels(left, top, width, height)
  left, top, width, height = left or 0, top or 0, width or self.width, height or self.height
  local least, most, sum = 255, 0, 0
  for y = top, top + height - 1 do
    for x = left, left + width - 1 do
      local r, g, b = self:rgb(x, y)
      least, most, sum = math.min(least, r, g, b), math.max(most, r, g, b), sum + r + g + b
    end
  end
  return least, most, sum / (width * height * 3)
end

-- Reads what a command prints as an 8-bit PPM.
function shell.decode(command)
  local data = shell.run(command)
  local width, height, start = data:match "^P6%s(%d+)%s(%d+)%s255%s()"
  assert(width, "no picture from " .. command)
  local picture = { data = data, start = start, width = tonumber(width), height = tonumber(height) }
  assert(#data - start + 1 == picture.width * picture.height * 3, "a short picture")
  return setmetatable(picture, Picture)
end

local ON_WHITE = "pngtopam -mix -background=rgb:ff/ff/ff"
local READERS = {
  png = ON_WHITE .. " NAME | ppmtoppm",
  jpg = "jpegtopnm NAME",
  svg = "rsvg-convert -b white -w WIDTH -h HEIGHT NAME | " .. ON_WHITE .. " | ppmtoppm",
  pdf = "pdftocairo -png -singlefile -scale-to-x WIDTH -scale-to-y HEIGHT NAME -"
    .. " | pngtopam | ppmtoppm",
}

-- A file's pixels on white. SVG and PDF need a size, and are drawn by librsvg and poppler.
function shell.picture(name, width, height)
  local words = { NAME = shell.quote(name), WIDTH = width, HEIGHT = height }
  return shell.decode((READERS[name:match "%w+$"]:gsub("%u+", words)))
end

-- Shows an SVG in Chromium at that size, and gives the name of a PNG of it.
function shell.browse(name, width, height)
  local page = '<body style="margin:0"><img src="%s" width=%d height=%d>'
  shell.write("browse.html", page:format(name, width, height))
  shell.run(
    ([[chromium --headless --no-sandbox --disable-gpu --disable-background-networking \
    --hide-scrollbars --user-data-dir=browser --window-size=%d,%d --screenshot=window.png browse.html &&
    pngtopam window.png | pamcut 0 0 %d %d | pamtopng >browse.png]]):format(
      width + 500,
      height + 300,
      width,
      height
    )
  )
  return "browse.png"
end

-- The greatest difference between two pictures' mean colours in any block of `side` pixels, which
-- forgives anti-aliasing but not a small missing feature. Also gives that block's place.
function shell.difference(a, b, side)
  assert(a.width == b.width and a.height == b.height, "the pictures differ in size")
  local worst, where = 0, "nowhere"
  for top = 0, a.height - side, side do
    for left = 0, a.width - side, side do
      local red, green, blue = 0, 0, 0
      for y = top, top + side - 1 do
        for x = left, left + side - 1 do
          local r1, g1, b1 = a:rgb(x, y)
          local r2, g2, b2 = b:rgb(x, y)
          red, green, blue = red + r1 - r2, green + g1 - g2, blue + b1 - b2
        end
      end
      local gap = math.max(math.abs(red), math.abs(green), math.abs(blue)) / side ^ 2
      if gap > worst then
        worst, where = gap, left .. "," .. top
      end
    end
  end
  return worst, where
end

-- All three families, with a field, a clip, a blend, text and Lua's own maths.
shell.MEDLEY = [[
local canvas = craze.canvas { size = { 120, 90 }, margin = 5, background = "#f4efe6" }
local ink = craze.ramp { "#22333b", "#0a6e6e", "#c9820b" }
local maze = craze.maze { within = canvas.inner, cell = craze.param("cell", 4), doors = true }
canvas:fill(maze.cells, ink(maze.cells.depth))
canvas:stroke(maze.walls, "white", { width = 0.5 })
local disc = craze.circle(canvas.center, 30)
local lens = canvas:layer { name = "lens", clip = disc, blend = "multiply", opacity = 0.9 }
lens:fill(canvas.page, ink(craze.fractal.mandelbrot { frame = disc, iterations = 100 }))
local corner = craze.rect(0, 0, 30, 30)
canvas:fill(corner, ink(craze.fractal.julia { frame = corner, c = { -0.8, 0.156 } }))
canvas:fill(craze.fractal.tiles { frame = craze.rect(90, 5, 24, 24), iterations = 3 }.cells, "red")
local cracks = craze.crack.walk { within = canvas.inner, at = canvas.center, count = 6, steps = 40 }
canvas:stroke(cracks.lines, "black", { width = 0.3 })
canvas:fill(craze.text("craze", { size = 10, at = { 8, 82 } }):rotate(-7), "gold")
local dice, points, x, y = craze.random "look", {}, 0.1, 0.2
for i = 1, 200 do
  x, y = math.sin(-1.4 * y) + math.cos(1.4 * x), math.exp(math.sin(1.6 * x)) - 2 ^ math.cos(3 * y)
  points[i] = { 100 + 5 * x + dice:normal(0, 0.1), 70 + 5 * y + math.random() }
end
canvas:stroke(craze.line(points), craze.oklch(0.7, 0.1, dice:float(0, 360)), { width = 0.1 })
]]

return shell
