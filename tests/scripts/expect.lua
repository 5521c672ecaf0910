-- The checks that tests make. It runs both inside craze and under plain Lua.
local expect = {}

local loaded, craze = pcall(require, "craze")
local full = loaded and craze.param("full", false) or not loaded and os.getenv "CRAZE_FULL" ~= nil

-- How many seeds a property is tried on: `many` under `make test-full`.
function expect.seeds(few, many) return full and many or few end

function expect.test(name, body)
  local ok, problem = pcall(body)
  print((ok and "ok - " or "not ok - ") .. name)
  if not ok then print("# " .. tostring(problem)) end
end

local function fail(note, format, ...)
  error(string.format(format, ...) .. (note and " (" .. tostring(note) .. ")" or ""), 3)
end

function expect.equal(actual, wanted, note)
  if actual ~= wanted then fail(note, "expected %s, got %s", tostring(wanted), tostring(actual)) end
end

function expect.near(actual, wanted, tolerance, note)
  local close = type(actual) == "number" and math.abs(actual - wanted) <= tolerance
  if not close then
    fail(note, "expected %s within %s, got %s", wanted, tolerance, tostring(actual))
  end
end

function expect.above(actual, least, note)
  if actual > least then return end
  fail(note, "expected more than %s, got %s", least, actual)
end

function expect.holds(text, part, note)
  if not tostring(text):find(part, 1, true) then
    fail(note, "expected '%s' in: %s", part, tostring(text))
  end
end

function expect.fails(part, body, ...)
  local ok, problem = pcall(body, ...)
  if ok then fail(nil, "expected an error with '%s'", part) end
  if not tostring(problem):find(part, 1, true) then
    fail(nil, "expected '%s' in the error: %s", part, problem)
  end
end

return expect
