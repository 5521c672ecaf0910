-- Gray and Scott's reaction: v feeds on u, and both spread, u twice as fast. Copy this file beside
-- your script to change it.
local craze = require "craze"

-- `stripe` is how many cells lie between two stripes. The pattern grows from specks, and `apart` and
-- `radius` are theirs, in stripes.
local PATTERNS = {
  maze = { feed = 0.030, kill = 0.0565, stripe = 13, apart = 1.4, radius = 0.3, steps = 1500 },
  worms = { feed = 0.058, kill = 0.065, stripe = 17, apart = 1.6, radius = 0.35, steps = 8000 },
  spots = { feed = 0.034, kill = 0.065, stripe = 18, apart = 0.85, radius = 0.25, steps = 2500 },
  holes = { feed = 0.046, kill = 0.0594, stripe = 15, apart = 0.85, radius = 0.3, steps = 1500 },
}

---@param options craze.ReactionOptions|any It has `within` and `size`.
---@return craze.State
return function(options)
  local pattern, size = PATTERNS[options.pattern or "maze"], options.size
  local feed, kill = options.feed or pattern.feed, options.kill or pattern.kill
  local key, seed = options.key, options.seed
  ---@param shape craze.Shape|any
  ---@return craze.Field
  local function round(shape)
    return shape:distance():step(size * pattern.radius, size * pattern.radius * 0.9):default(0)
  end
  local start = options.start
  if not start then
    local within, spacing = options.within, size * pattern.apart
    local specks = craze.scatter { within = within, spacing = spacing, key = key, seed = seed }
    start = round(craze.segments(specks, specks))
    if pattern == PATTERNS.holes then start = 1 - start end
  elseif getmetatable(start) ~= "field" then
    start = round(start)
  end
  -- A patch that was perfectly even would grow into rings, and never break up.
  local noise = craze.noise { scale = size / 2, key = key, seed = seed }
  start = start:default(0):clamp() * (0.7 + 0.6 * noise)

  local state = craze.evolve {
    within = options.within,
    cell = size / pattern.stripe,
    start = { u = 1 - start / 2, v = start / 4 },
    rule = function(s)
      local meet = s.u * s.v * s.v
      return {
        u = s.u + 0.21 * s.u:laplacian() - meet + feed * (1 - s.u),
        v = s.v + 0.105 * s.v:laplacian() + meet - (feed + kill) * s.v,
      }
    end,
  }
  return state:after(options.steps or pattern.steps)
end
