-- What the engine calls to run a script. See engine/bind/script.h.
local canvas = require "craze.canvas"
local check = require "craze.check"
local frames = require "craze.frames"
local native = require "craze.native"
local param = require "craze.param"
local random = require "craze.random"
local sandbox = require "craze.sandbox"
local strings = require "craze.sandbox.strings"
local tail_calls = require "craze.sandbox.tail_calls"

local runtime = { frames_ahead = frames.ahead, step = frames.step }

---Runs the top level, and returns how many frames there are, and whether those are a book's pages.
---@param source string
---@param path string
---@return { frames: integer, has_pages: boolean }
function runtime.run(source, path)
  sandbox.folder = string.match(path, "^.*/") or ""
  sandbox.compile(source, path)()
  local animation = canvas.current and canvas.current.animation or { frames = 0 }
  return { frames = animation.frames, has_pages = animation.pages and true or false }
end

---@param frame? integer
---@param time? number
function runtime.finish(frame, time)
  frames.finish(frame, time)
  param.check_settings()
  for _, name in ipairs(check.names(native.settings.reseeds)) do
    if not random.names[name] and not native.settings.is_preview then
      native.warn(
        string.format(
          "--reseed: the script uses no stream '%s'; %s",
          name,
          check.suggest(name, check.names(random.names))
        )
      )
    end
  end
end

---@return table
function runtime.describe()
  local params, traits, state = {}, {}, canvas.current or {}
  for _, control in ipairs(param.controls) do
    if control.trait then traits[control.name] = control.value end
    if not control.trait or control.given then params[control.name] = control.value end
  end
  local page = state.page
  return {
    params = params,
    traits = next(traits) and traits,
    controls = setmetatable(param.controls, {}),
    streams = setmetatable(check.names(random.names), {}),
    size = page and {
      width = page.width,
      height = page.height,
      bleed = page.bleed,
      unit = page.in_pixels and "px" or "mm",
    },
    inner = state.inner_box,
    animation = state.animation,
    moment = state.moment,
  }
end

---@param topic? string
---@return string
function runtime.reference(topic) return require("craze.reference").page(topic) end

---@return table
function runtime.glossary() return require("craze.reference").glossary() end

---@param size string
---@return { width: number, height: number, in_pixels: boolean }
function runtime.paper(size)
  local width, height, in_pixels = require("craze.paper").measure(size)
  return { width = width, height = height, in_pixels = in_pixels }
end

local MOST_CALLERS = 5

---Words an error for the user: their file and line, and the calls in their files that led there.
---@param problem any
---@return string
function runtime.explain(problem)
  local message = string.gsub(strings.tostring(problem), "^%[craze[%w.]*%]:%d+: ", "")
  local method = string.match(message, "attempt to call a nil value %(method '(%a+)'%)$")
  if method and string.find(" lighten darken alpha mix ", " " .. method .. " ", 1, true) then
    message = message .. "; a string has no such method, so write craze.color(...):" .. method
  end
  if string.find(message, "attempt to call a column value %(method '[%w_]+'%)$") then
    message = message .. "; a column of that name hides the method, so give the column another"
  end
  local place = native.locate()
  if not string.find(message, "^[^\n]-:%d+: ") and string.sub(message, 1, #place) ~= place then
    message = place .. message
  end
  local lines, seen = { message }, { [string.sub(place, 1, -3)] = true }
  local is_innermost = true
  for level = 2, 200 do
    local frame = debug.getinfo(level, "Sl")
    if not frame or #lines > MOST_CALLERS then break end
    local caller = string.sub(frame.source, 1, 1) == "@"
      and string.sub(frame.source, 2) .. ":" .. frame.currentline
    if caller and is_innermost then
      is_innermost = false
      local returns = level > 2
          and debug.getinfo(level - 1, "t").istailcall
          and tail_calls.behind(string.sub(frame.source, 2), frame.currentline)
        or {}
      if #returns > 0 then
        lines[#lines + 1] = "  or in the call that is returned at "
          .. table.concat(returns, " or ", 1, math.min(#returns, MOST_CALLERS))
      end
    end
    if caller and not seen[caller] then
      lines[#lines + 1], seen[caller] = "  called from " .. caller, true
    end
  end
  return table.concat(lines, "\n")
end

return runtime
