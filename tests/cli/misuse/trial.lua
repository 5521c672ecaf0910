-- Runs inside craze: makes each call of `batch`, and measures and draws what it gives.
local batch = require "batch"
local craze = require "craze"
local values = require "values"

local scope = { craze = craze, math = math, coroutine = coroutine, print = print }
scope.tostring, scope.cycle = tostring, {}
scope.cycle[1], scope.cycle[2] = scope.cycle, scope.cycle
scope.canvas = not batch.makes_canvas and craze.canvas { size = { 40, 30 } }

function scope.returning(result)
  return function() return result end
end

function scope.assign(object, key) object[key] = 1 end

function scope.walk_over(object)
  for _, entry in pairs(object) do
    tostring(entry)
  end
end

local function evaluate(code) return assert(load("return " .. code, "=call", "t", scope))() end

local serial = 0
setmetatable(scope, {
  __index = function(_, name)
    serial = serial + 1
    if name == "fresh" then return "name" .. serial end
    scope[name] = evaluate(values.GOOD[name])
    return scope[name]
  end,
})

local function report(problem) print("error " .. tostring(problem):gsub("%c", " ")) end

local function attempt(body, ...)
  local ok, problem = pcall(body, ...)
  if not ok then report(problem) end
end

local use

local function fill(paint) scope.canvas:fill(scope.box, paint) end

local function draw(shape)
  scope.canvas:fill(shape, "#08f8")
  scope.canvas:stroke(shape, "black")
end

local function draw_on(target)
  target:fill(scope.shape, scope.paint)
  target:stroke(scope.line, "red", { dash = 2 })
  target:fill(scope.set, scope.image)
end

-- By what `getmetatable` calls each kind.
local USES = {
  shape = draw,
  set = function(set) draw(set:slice(1, 300)) end,
  colour = fill,
  paint = fill,
  layer = draw_on,
  point = function(point) draw(craze.line { point, { 0, 0 } }) end,
  ramp = function(ramp) fill(ramp(scope.field / 9)) end,
  palette = function(palette) scope.canvas:fill(scope.set, palette:cycle(scope.column)) end,
  column = function(column) use({ column:min(), column:sum(), column:mean(), column[1] }, 1) end,
  ["list of colours"] = function(colors) use(colors[1], 1) end,
  ["web of cracks"] = function(cracks) use(cracks:grown(0.5).gaps, 0) end,
  maze = function(maze) use({ maze:solve(), maze:wander().line, maze:grown(0.5).walls }, 1) end,
  field = function(field)
    use(field:sample { 9, 9 }, 0)
    fill(scope.ramp(field))
    draw(field:contour(0.5, { within = scope.box, step = 5 }))
  end,
  canvas = function(canvas)
    scope.canvas = canvas
    draw_on(canvas)
    fill(craze.grain())
    fill(craze.gradient { colors = scope.ramp })
    use({ craze.noise(), craze.text "a", craze.fractal.mandelbrot { iterations = 9 } }, 1)
  end,
}

-- Follows the properties that the reference lists, and the first entries of lists.
function use(value, depth)
  if type(value) ~= "table" then return end
  local class = getmetatable(value)
  if USES[class] then attempt(USES[class], value) end
  if depth == 0 then return end
  for _, name in ipairs(batch.properties[class] or not class and { 1, 2, 3 } or {}) do
    local ok, property = pcall(function() return value[name] end)
    if class and property ~= property then report "the result is NaN" end
    if ok then use(property, depth - 1) end
    -- Some are only an image's, an IFS's or an item's.
    if not ok and class ~= "paint" and class ~= "field" and name ~= "id" then report(property) end
  end
end

for number, code in ipairs(batch) do
  print("call " .. number)
  local ok, result = pcall(evaluate, code)
  if ok then
    print("result " .. tostring(getmetatable(result)))
    if result ~= result and not code:find "0/0" then report "the result is NaN" end
    use(result, 1)
    if batch.stops_at_result then break end
  else
    report(result)
  end
end
if not scope.canvas then craze.canvas { size = { 40, 30 } } end
print "done"
