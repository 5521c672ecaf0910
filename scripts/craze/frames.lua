-- Many pictures from one script: frames that each start afresh, frames that build on each other,
-- and the pages of a book.
local canvas = require "craze.canvas"
local check = require "craze.check"
local native = require "craze.native"
local target = require "craze.target"
local variables = require "craze.sandbox.variables"

local frames = {}

---@class craze.Canvas
local Canvas = canvas.methods

---@class craze.AnimateOptions
---@field seconds? number Default 4.
---@field fps? number Default 30.
---@field loop? boolean Stops one frame short of t = 1, so that the first frame follows the last.

---@class craze.SimulateOptions
---@field seconds? number Default 4.
---@field fps? number Default 30.
---@field warmup? integer How many frames run before the first that is shown. In those, `t` is 0 and `n` rises to 0. Default 0.

local LENGTH = { seconds = check.between(0.001, 86400), fps = check.between(0.001, 1000) }
local MOST_PAGES = 10000
local ANIMATE = check.merge(LENGTH, { loop = check.boolean })
local SIMULATE = check.merge(LENGTH, { warmup = check.whole(0, 1000000) })

---@param state table
---@param given table
---@param draw any
local function set_moving(state, given, draw)
  if state.animation and state.animation.pages then
    check.fail "the canvas already has pages; draw them all in one function"
  elseif state.animation then
    check.fail "the canvas is already animated; draw everything that moves in one function"
  end
  local seconds, fps = given.seconds or 4, given.fps or 30
  state.draw_frame = check.callback(draw, "draw")
  state.animation = {
    seconds = seconds,
    fps = fps,
    loop = given.loop or false,
    frames = math.max(1, math.floor(seconds * fps + 0.5)),
  }
end

---Makes the picture move. The top level runs once, and `draw` adds each frame on top of it,
---starting from the state that the top level left.
---@param options craze.AnimateOptions
---@param draw fun(target: craze.Target, t: number, n: integer) `t` runs from 0 to 1, and `n` from 1.
function Canvas:animate(options, draw)
  set_moving(canvas.self(self), check.options(options, ANIMATE), draw)
end

---As `animate`, but the frames run in order, and variables and random streams carry on from one to
---the next. What `draw` puts on `target` lasts for that frame. What it puts on the canvas, or on a
---layer that the top level made, stays.
---@param options craze.SimulateOptions
---@param draw fun(target: craze.Target, t: number, n: integer) `t` runs from 0 to 1, and `n` from 1.
function Canvas:simulate(options, draw)
  local state, given = canvas.self(self), check.options(options, SIMULATE)
  set_moving(state, given, draw)
  state.animation.warmup = given.warmup or 0
  state.last_run = -state.animation.warmup
  native.scene_simulate()
end

---Makes a book. The top level runs once, and `draw` adds each page on top of it, starting from the
---state that the top level left. A PDF holds every page, and other formats take `{page}`.
---@param count integer
---@param draw fun(target: craze.Target, n: integer) `n` runs from 1.
function Canvas:pages(count, draw)
  local state = canvas.self(self)
  count = check.whole(1, MOST_PAGES)(count, "count")
  set_moving(state, { seconds = count, fps = 1 }, draw)
  state.animation.pages = true
end

---A frame's number and its time: the one asked for, or else the last, or a book's first page. A
---simulation has no moments between its frames.
---@param animation table
---@param frame? integer
---@param time? number
---@return integer, number
local function moment_of(animation, frame, time)
  local count = animation.frames
  if frame and frame > count then
    local lack = animation.pages and "page %d; the book" or "frame %d; the animation"
    native.misuse(string.format("--frames: there is no " .. lack .. " has %d", frame, count))
  end
  local steps = animation.loop and count or count - 1
  frame = frame or time and math.min(count, math.floor(time * steps + 0.5) + 1)
  frame = frame or animation.pages and 1 or count
  if time and not animation.warmup and not animation.pages then return frame, time + 0.0 end
  return frame, frame < 1 and 0.0 or steps > 0 and (frame - 1) / steps or 1.0
end

---How many more frames the simulation must run.
---@param frame? integer
---@param time? number
---@return integer
function frames.ahead(frame, time)
  local state = canvas.current or {}
  return moment_of(state.animation, frame, time) - state.last_run
end

---Runs the simulation's next frame.
function frames.step()
  local state = canvas.current or {}
  local frame, time = moment_of(state.animation, state.last_run + 1)
  state.last_run, state.page.is_in_frame = frame, true
  native.scene_begin_frame()
  state.draw_frame(target.layer { index = -1, page = state.page, stretch = 1 }, time, frame)
  native.scene_end_frame()
end

local LOST_IN_FRAME = "a frame changes '%s', but the next starts again from the top level's value; "
  .. "for frames that build on each other, use canvas:simulate"
local LOST_IN_PAGE = "a page changes '%s', but the next starts again from the top level's value; "
  .. "work it out at the top level, or from the page's number"

---@param state table
local function draw_afresh(state)
  local before = state.animation.frames > 1 and variables.note(state.draw_frame)
  if state.animation.pages then
    state.draw_frame(target.layer(state), state.moment.page)
  else
    state.draw_frame(target.layer(state), state.moment.time, state.moment.frame)
  end
  local name = before and variables.first_changed(before)
  if not name then return end
  local source = debug.getinfo(state.draw_frame, "S")
  local message = "%s:%d: " .. (state.animation.pages and LOST_IN_PAGE or LOST_IN_FRAME)
  native.warn(string.format(message, string.sub(source.source, 2), source.linedefined, name))
end

---Draws a frame, or a moment, or else the last frame. A simulation has run up to it already.
---@param frame? integer
---@param time? number
function frames.finish(frame, time)
  local state = canvas.current or { page = {} }
  if state.animation then
    frame, time = moment_of(state.animation, frame, time)
    state.moment = { frame = frame, time = time }
    if state.animation.pages then
      state.moment.page, state.moment.pages = frame, state.animation.frames
    end
    if not state.last_run then draw_afresh(state) end
  elseif frame and frame > 1 then
    native.misuse "--frames: the script is not an animation; see canvas:animate"
  end
  if state.page.fades_at and not state.last_run then
    native.warn(state.page.fades_at .. "'fade' does nothing without canvas:simulate")
  end
end

return frames
