-- Iterated function systems and strange attractors, as fields of density.
local check = require "craze.check"
local column = require "craze.column"
local field = require "craze.field"
local geometry = require "craze.geometry"
local native = require "craze.native"
local plane = require "craze.fractal.plane"
local random = require "craze.random"

local density = {}

---@class craze.DensityOptions: craze.Seeded
---@field frame? craze.Shape It is fitted to these bounds. By default the canvas inside its margin.
---@field center? number[] The point of its own plane at the frame's centre. There, y points up.
---@field span? number The frame's width on that plane.
---@field angle? number Turns the picture clockwise.
---@field resolution? integer The cells along the frame of the grid that scripts sample. Default 1,000.
---@field samples? number The points on that grid. Default 12 for each cell.

---@class craze.IfsOptions: craze.DensityOptions
---@field maps? number[][] Each is `{ a, b, c, d, e, f, p }`: x' = ax + by + e, y' = cx + dy + f, with the weight p. By default that follows the map's area.
---@field preset? "fern"|"sierpinski"|"carpet"|"koch"|"dragon"|"levy"|"tree"|"spiral" A well-known one, whose settings the other options change.

---@class craze.AttractorOptions: craze.DensityOptions
---@field formula? string|string[] `{ x', y' }` in x and y, or the next z in z.
---@field constants? table<string, number|number[]> The presets have a, b, c and d.
---@field start? number[] Orbits begin near it. Default `{ 0.1, 0.1 }`.
---@field preset? "clifford"|"de_jong"|"svensson"|"ikeda"|"henon" A well-known one, whose settings the other options change.

---An IFS's density, which can also make copies of a shape.
---@class craze.Ifs: craze.Field
---@field shapes fun(self: craze.Ifs, shape: craze.Shape?, iterations: integer): craze.Set

local IDENTITY = { 1, 0, 0, 1, 0, 0 }

---@param given any
---@param name string
---@return table[]
local function check_maps(given, name)
  local maps, total = {}, 0
  for i = 1, #check.list(given, name) do
    local label = name .. "[" .. i .. "]"
    local map = plane.affine(given[i], label)
    local weight = check.length(
      given[i][7] or math.max(math.abs(map[1] * map[4] - map[2] * map[3]), 0.01),
      label .. "[7]"
    )
    maps[i], total =
      { affine = map, post = IDENTITY, weight = weight, variations = { { 1, 1 } } }, total + weight
  end
  if #maps > 100 or total == 0 then
    check.fail("'%s' takes from 1 to 100 maps, and one needs a weight above 0", name)
  end
  return maps
end

local THIRD, ROOT = 1 / 3, math.sqrt(3) / 6
local CARPET = {}
for i = 0, 8 do
  CARPET[#CARPET + 1] = i ~= 4 and { THIRD, 0, 0, THIRD, i % 3 / 3, i // 3 / 3 } or nil
end

local SYSTEMS = {
  fern = {
    maps = {
      { 0, 0, 0, 0.16, 0, 0, 0.01 },
      { 0.85, 0.04, -0.04, 0.85, 0, 1.6, 0.85 },
      { 0.2, -0.26, 0.23, 0.22, 0, 1.6, 0.07 },
      { -0.15, 0.28, 0.26, 0.24, 0, 0.44, 0.07 },
    },
  },
  sierpinski = {
    maps = {
      { 0.5, 0, 0, 0.5, 0, 0 },
      { 0.5, 0, 0, 0.5, 0.5, 0 },
      { 0.5, 0, 0, 0.5, 0.25, 1.5 * ROOT },
    },
  },
  carpet = { maps = CARPET },
  koch = {
    maps = {
      { THIRD, 0, 0, THIRD, 0, 0 },
      { 1 / 6, -ROOT, ROOT, 1 / 6, THIRD, 0 },
      { 1 / 6, ROOT, -ROOT, 1 / 6, 0.5, ROOT },
      { THIRD, 0, 0, THIRD, 2 / 3, 0 },
    },
  },
  dragon = { maps = { { 0.5, -0.5, 0.5, 0.5, 0, 0 }, { -0.5, -0.5, 0.5, -0.5, 1, 0 } } },
  levy = { maps = { { 0.5, -0.5, 0.5, 0.5, 0, 0 }, { 0.5, 0.5, -0.5, 0.5, 0.5, 0.5 } } },
  tree = {
    maps = {
      { 0.03, 0, 0, 0.42, 0, 0, 0.04 },
      { 0.5, -0.36, 0.36, 0.5, 0, 0.62 },
      { 0.44, 0.4, -0.4, 0.44, 0, 0.8 },
      { 0.55, 0.06, -0.06, 0.55, 0, 0.9 },
    },
  },
  spiral = {
    maps = { { 0.87, -0.33, 0.33, 0.87, 0, 0, 0.9 }, { 0.2, 0.08, -0.08, 0.2, 1, 0, 0.1 } },
  },
}

local VIEW = check.merge(random.OPTIONS, plane.VIEW)
local IFS = check.merge(VIEW, { maps = check_maps })

---How much a step shrinks things on average, as a logarithm: the largest Lyapunov exponent.
---@param maps table[]
---@return number
local function growth_of(maps)
  local dice, weights, x, y, total = random.private(1), {}, 0.6, 0.8, 0
  for i, map in ipairs(maps) do
    weights[i] = map.weight
  end
  local odds = column.column(weights)
  for _ = 1, 1000 do
    local m = (dice:pick(maps, odds) --[[@as table]]).affine
    x, y = m[1] * x + m[2] * y + 1e-9, m[3] * x + m[4] * y
    local size = math.sqrt(x * x + y * y)
    x, y, total = x / size, y / size, total + math.log(size)
  end
  return total / 1000
end

---@param spec table
---@param extent number[]
---@param extras? table
---@return craze.Field
local function expose(spec, extent, extras)
  spec.frame = plane.frame(spec.frame)
  if not spec.frame then return field.wrap(native.field_constant(0), nil, nil, extras) end
  spec.to_page, spec.resolution, spec.smooth =
    plane.to_page(spec, extent, -1), spec.resolution or 1000, true
  spec.samples = spec.samples or (12 * spec.resolution ^ 2)
  return field.wrap(native.expose(spec), spec.frame, nil, extras)
end

---@param spec table
---@param extent number[]
---@return function
local function copier(spec, extent)
  return function(self, shape, iterations)
    field.self(self)
    check.whole(0, 64)(iterations, "iterations")
    if not spec.frame then return geometry.set(native.concatenate {}) end
    local to_plane, maps = plane.invert(spec.to_page), {}
    for i, map in ipairs(spec.transforms) do
      maps[i] = plane.compose(plane.compose(to_plane, map.affine), spec.to_page)
    end
    local copies = shape and native.merged(geometry.handle(shape, "shape"))
      or native.copies(native.rect(extent), { spec.to_page })
    for _ = 1, iterations do
      copies = native.copies(copies, maps)
    end
    local count = native.count(copies)
    local first = column.wrap(native.column_range(0, count)) // math.max(1, count // #maps) + 1
    return geometry.set(copies):with("branch", first)
  end
end

---The density of an iterated function system, from 0 to 1. `:shapes(shape, iterations)` gives a
---set of copies instead, whose `branch` is the last map that each went through.
---@param options? craze.IfsOptions
---@return craze.Ifs
function density.ifs(options)
  local spec = plane.with_preset(options, IFS, SYSTEMS, "maps", "fern")
  local growth = growth_of(spec.maps)
  spec.transforms, spec.seed, spec.settling =
    spec.maps,
    random.seed_for(spec, "fractal"),
    math.min(2000, 30 + math.ceil(-16 / math.min(growth, -1e-4)))
  spec.source = native.chaos(spec)
  local extent = { select(2, native.point_source_survey(spec.source, 0)) }
  if growth > -1e-4 or not extent[1] then
    check.fail "this IFS diverges: on average its maps do not shrink; make a, b, c and d smaller"
  end
  return expose(spec, extent, { shapes = copier(spec, extent) }) --[[@as craze.Ifs]]
end

local ATTRACTORS = {
  clifford = {
    formula = { "sin(a*y) + c*cos(a*x)", "sin(b*x) + d*cos(b*y)" },
    constants = { a = -1.4, b = 1.6, c = 1, d = 0.7 },
  },
  de_jong = {
    formula = { "sin(a*y) - cos(b*x)", "sin(c*x) - cos(d*y)" },
    constants = { a = 1.4, b = -2.3, c = 2.4, d = -2.1 },
  },
  svensson = {
    formula = { "d*sin(a*x) - sin(b*y)", "c*cos(a*x) + cos(b*y)" },
    constants = { a = 1.5, b = -1.8, c = 1.6, d = 0.9 },
  },
  ikeda = {
    formula = "a + b*z*exp(i*(c - d/(1 + x^2 + y^2)))",
    constants = { a = 0.85, b = 0.9, c = 0.4, d = 7.7 },
  },
  henon = { formula = { "1 - a*x^2 + y", "b*x" }, constants = { a = 1.4, b = 0.3 } },
}

local ATTRACTOR = check.merge(VIEW, {
  constants = plane.constants,
  start = plane.complex,
  formula = function(formula, name)
    if type(formula) == "string" then
      local x, y = string.match(check.string(formula, name), "^(.-)[,;](.*)$")
      return x and { x, y } or { formula }
    end
    if #check.list(formula, name) ~= 2 then
      check.expected(name, "two formulas, for the next x and the next y", formula)
    end
    return { check.string(formula[1], name .. "[1]"), check.string(formula[2], name .. "[2]") }
  end,
})

---The density of a map's orbits, from 0 to 1.
---@param options? craze.AttractorOptions
---@return craze.Field
function density.attractor(options)
  local spec = plane.with_preset(options, ATTRACTOR, ATTRACTORS, "formula", "clifford")
  spec.formula, spec.formula_y = spec.formula[1], spec.formula[2]
  spec.constants, spec.start, spec.seed =
    plane.list_constants(spec.constants),
    spec.start or { 0.1, 0.1 },
    random.seed_for(spec, "fractal")
  spec.source = native.attractor(spec)
  local survey = { native.point_source_survey(spec.source, 0) }
  if not survey[1] then
    check.fail "this attractor diverges: its orbits fly off; try other constants, or another `start`"
  end
  if survey[1] < 0.005 or survey[4] - survey[2] + survey[5] - survey[3] < 1e-6 then
    native.warn "this attractor settles on a few points; try other constants"
  end
  return expose(spec, { table.unpack(survey, 2) })
end

return density
