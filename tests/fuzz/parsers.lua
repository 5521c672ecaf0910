-- The targets that go through Lua. Each gets the input, which every file "input.*" holds too, and
-- a hash of it to draw lots with. fuzzer.c runs this among the engine's modules, and any error
-- that comes out is a fault.
local craze = require "craze"
local native = require "craze.native"
local paper = require "craze.paper"

native.warn = function() end

-- Growing a fractal takes far longer than reading it, so one input in so many goes that far.
local RARELY = 101

local frame, survey = craze.rect(0, 0, 100, 100), native.point_source_survey

---The result, or nil after a message of craze's own, which begins with the script's name.
local function try(call, ...)
  local ok, result = xpcall(
    call,
    function(problem) return string.find(problem, "^clear: ") == nil and debug.traceback(problem) end,
    ...
  )
  if not ok and result then error(result, 0) end
  return ok and result or nil
end

local function sample(field)
  if getmetatable(field) == "field" then try(field.sample, field, craze.vec(31, 47)) end
end

local parsers = {}

function parsers.sizes(input) try(paper.measure, input) end

function parsers.formulas(input, lot)
  local options = { frame = frame, formula = input, constants = { a = 1.5 }, iterations = 8 }
  sample(try(craze.fractal.escape, options))
  if lot % RARELY ~= 0 then return end
  sample(try(craze.fractal.newton, options))
  options.iterations, options.resolution, options.samples = nil, 8, 1
  try(craze.fractal.attractor, options)
end

function parsers.svg(input, lot)
  try(craze.path, input)
  try(
    craze.svg,
    "input.svg",
    { frame = lot % 2 == 0 and frame or nil, strokes = lot % 5 == 0 and "lines" or nil }
  )
end

function parsers.palettes(input)
  for _, file in ipairs {
    "input.gpl",
    "input.hex",
    "input.map",
    "input.ase",
    "input.txt",
    "input.pal",
    "input.aco",
    "input.ggr",
    "input.ugr",
  } do
    local palette = try(craze.palette, file)
    if palette then
      assert(palette[1].hex and palette[#palette].hex and craze.ramp(palette)(0.3).hex)
    end
  end
  try(craze.palette, input)
end

function parsers.data()
  try(craze.data, "input.csv")
  try(craze.data, "input.json")
end

function parsers.fonts()
  try(craze.text, '!" aé', { font = "input.jhf", width = 5, align = "justify" })
  try(craze.text, "ab é\nø", { font = "input.svg" })
end

function parsers.images() try(craze.image, "input.png") end

function parsers.masks(input, lot)
  try(craze.maze, { within = frame, mask = lot % 2 == 0 and "input.txt" or input .. "\n" })
end

function parsers.fractals(_, lot)
  local grows = lot % RARELY == 0
  native.point_source_survey = grows and survey or function() return 0.5, 0, 0, 1, 1 end
  for _, case in ipairs {
    { "input.ifs", { resolution = 8, samples = 1 } },
    { "input.l", { iterations = not grows and 1 or nil } },
    { "input.flame", {} },
    { "input.kfr", { iterations = 20 } }, -- A file may rightly ask for a billion.
  } do
    local file, options = table.unpack(case)
    local names = try(craze.fractal.names, file)
    options.frame, options.name = frame, names and #names
    local made = names and try(craze.fractal.load, file, options)
    if grows then sample(made) end
  end
end

return parsers
