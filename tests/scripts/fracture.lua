-- What the tests of the crack models share.
local craze = require "craze"

local fracture = { SQUARE = craze.rect(0, 0, 100, 100), MIDDLE = craze.vec(50, 50) }

function fracture.grow(model, options)
  options.within = options.within or fracture.SQUARE
  return craze.crack[model](options)
end

function fracture.mean(values)
  assert(#values > 0, "there is nothing to average")
  local sum = 0
  for _, value in ipairs(values) do
    sum = sum + value
  end
  return sum / #values
end

function fracture.figure(format, ...) print("# " .. string.format(format, ...)) end

---A field that is `low` on the left half of the square and `high` on the right.
function fracture.halves(low, high)
  return craze.rect(-500, -500, 550, 1100):distance():clamp(0, 1e-6) * ((high - low) * 1e6) + low
end

return fracture
