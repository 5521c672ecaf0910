-- GIMP's .ggr and Ultra Fractal's .ugr. Both mix in sRGB and a ramp in Oklab, so each stretch between
-- two of the file's colours becomes several stops.
local check = require "craze.check"
local color = require "craze.color"
local unread = require "craze.import.unread"

local gradients = {}

local STEPS = 16

---@alias craze.GradientStop { [1]: number, [2]: number[] }

---@param from number[]
---@param to number[]
---@param t number
---@return number[]
local function mix(from, to, t)
  local mixed = {}
  for i = 1, 4 do
    mixed[i] = math.max(0, math.min(1, from[i] + (to[i] - from[i]) * t))
  end
  return mixed
end

---@param c number[]
---@return number[] hsva With the hue in turns.
local function to_hsv(c)
  local high = math.max(c[1], c[2], c[3])
  local range = high - math.min(c[1], c[2], c[3])
  local lead = high == c[1] and 1 or high == c[2] and 2 or 3
  local hue = range > 0 and ((c[lead % 3 + 1] - c[(lead + 1) % 3 + 1]) / range + 2 * lead - 2) / 6
    or 0
  return { hue % 1, high > 0 and range / high or 0, high, c[4] }
end

---@param from number[]
---@param to number[]
---@param t number
---@param way integer 1 for a rising hue, and -1 for a falling one.
---@return number[]
local function mix_hues(from, to, t, way)
  from, to = to_hsv(from), to_hsv(to)
  local mixed, turn = mix(from, to, t), (way * (to[1] - from[1])) % 1
  local hue = (from[1] + way * (turn == 0 and 1 or turn) * t) % 1
  local text = string.format(
    "hwb(%.6f %.6f%% %.6f%% / %.6f)",
    360 * hue,
    100 * (1 - mixed[2]) * mixed[3],
    100 * (1 - mixed[3]),
    mixed[4]
  )
  return (color.read(text)) --[[@as number[] ]]
end

-- GIMP's blends: linear, curved, sine, two spheres, and a step. `even` is a half at the midpoint.
---@type table<integer, fun(even: number, t: number, middle: number): number>
local BLENDS = {
  [0] = function(even) return even end,
  function(_, t, middle) return t ^ (math.log(0.5) / math.log(middle)) end,
  function(even) return (1 - math.cos(math.pi * even)) / 2 end,
  function(even) return math.sqrt(1 - (even - 1) ^ 2) end,
  function(even) return 1 - math.sqrt(1 - even ^ 2) end,
  function(even) return even < 0.5 and 0 or 1 end,
}

---@param n number[] A segment's line.
---@param stops craze.GradientStop[]
local function add_segment(n, stops)
  local from, to, width = table.move(n, 4, 7, 1, {}), table.move(n, 8, 11, 1, {}), n[3] - n[1]
  local middle = math.max(1e-6, math.min(1 - 1e-6, width > 0 and (n[2] - n[1]) / width or 0.5))
  for i = 0, 2 * STEPS + 1 do
    -- The midpoint comes twice, for the step.
    local even = i <= STEPS and i / STEPS / 2 * (1 - 1e-12) or (i - 1) / STEPS / 2
    local t = even < 0.5 and 2 * even * middle or middle + (2 * even - 1) * (1 - middle)
    local share = BLENDS[n[12]](even, t, middle)
    local place = math.max(n[1] + width * t, stops[1] and stops[#stops][1] or 0)
    stops[#stops + 1] = {
      math.min(1, place),
      n[13] == 0 and mix(from, to, share) or mix_hues(from, to, share, 3 - 2 * n[13]),
    }
  end
end

---@param text string
---@param file string
---@return number[][] colors, craze.GradientStop[] stops
function gradients.gimp(text, file)
  local colors, stops, number, count = {}, {}, 0, nil
  for line in string.gmatch(text .. "\n", "([^\n]*)\n") do
    local n = {}
    number = number + 1
    for word in string.gmatch(line, "%S+") do
      n[#n + 1] = tonumber((string.gsub(word, ",", "."))) or (0 / 0)
    end
    if count and #n > 0 and not string.find(line, "^%s*#") then
      local is_sound = #n >= 13
        and BLENDS[n[12]]
        and (n[13] == 0 or n[13] == 1 or n[13] == 2)
        and n[1] <= n[3]
      for i = 1, 11 do
        is_sound = is_sound and math.abs(n[i] - 0.5) <= 0.501
      end
      if not is_sound then
        check.fail("%s:%d: this is not a segment of a GIMP gradient; export it again", file, number)
      end
      unread.warn(file, number, {
        ["an end that takes GIMP's current colours"] = tostring(
          (n[14] or 0) + (n[15] or 0) ~= 0 and 1 or 0
        ),
      }, {})
      add_segment(n, stops)
      if
        #colors == 0
        or table.concat(colors[#colors], " ")
          ~= table.concat(mix({ table.unpack(n, 4, 7) }, n, 0), " ")
      then
        colors[#colors + 1] = mix({ table.unpack(n, 4, 7) }, n, 0)
      end
      colors[#colors + 1], count = mix({ table.unpack(n, 8, 11) }, n, 0), count - 1
    elseif #n == 1 and n[1] >= 0 then
      count = n[1]
    end
  end
  if count ~= 0 then
    check.fail(
      "%s:%d: it has another count of segments than it says; export it again",
      file,
      number
    )
  end
  return colors, stops
end

local UGR_KEYS = unread.known "title smooth rotation index color numnodes linked opacity=255"

---@param text string
---@param file string
---@param wanted? string
---@return string body, integer line
local function find_entry(text, file, wanted)
  local names, at = {}, 1
  while true do
    local open = string.find(text, "{", at, true)
    local close = open and string.find(text, "}", open, true)
    if not close then break end
    local before =
      string.match(string.sub(text, math.max(at, open - 200), open - 1), "([^\n]-)%s*$")
    names[#names + 1], at = string.match(before, "^%s*(.*)"), close + 1
    local body = string.sub(text, open + 1, close - 1)
    if wanted == names[#names] or not wanted and string.find(body, "color=", 1, true) then
      return body, 1 + select(2, string.gsub(string.sub(text, 1, open), "\n", ""))
    end
  end
  if not wanted then
    check.fail("%s:1: there is no gradient in it; check that it is the right file", file)
  end
  check.fail("%s has no gradient '%s'; %s", file, wanted, check.suggest(wanted, names))
  return "", 0
end

---It runs round 400 places, and a smooth one follows a spline.
---@param text string
---@param file string
---@param wanted? string
---@return number[][] colors, craze.GradientStop[] stops
function gradients.ultra_fractal(text, file, wanted)
  local body, line = find_entry(text, file, wanted)
  local section = string.match(body, "^(.-)opacity:") or body
  local at_place, index, places, colors, stops = {}, nil, {}, {}, {}
  for key, value in string.gmatch(string.gsub(body, '"[^"]*"', "x"), "%f[%w](%w+)=(%S*)") do
    local number = math.tointeger(tonumber(value))
    if (key == "index" or key == "color") and not number or key == "color" and not index then
      check.fail(
        "%s:%d: in this gradient, %s=%s needs an index and a whole number; export it again",
        file,
        line,
        key,
        value
      )
    end
    index = key == "index" and number or index
    if key == "color" then
      at_place[index % 400] =
        { (number & 255) / 255, (number >> 8 & 255) / 255, (number >> 16 & 255) / 255, 1 }
    end
    unread.warn(file, line, { [key] = value }, UGR_KEYS)
  end
  for place = 0, 399 do
    if at_place[place] then
      places[#places + 1], colors[#colors + 1] = place, at_place[place]
    end
  end
  local count, is_smooth = #places, string.find(section, "smooth=yes", 1, true)
  for place = 0, count > 0 and 399 or -1 do
    local k = 0
    while k < count and places[k + 1] <= place do
      k = k + 1
    end
    local from = places[k] or places[count] - 400
    local t = (place - from) / ((places[k + 1] or places[1] + 400) - from)
    local a, b, c, d =
      colors[(k - 2) % count + 1],
      colors[(k - 1) % count + 1],
      colors[k % count + 1],
      colors[(k + 1) % count + 1]
    local mixed = mix(b, c, t)
    for i = 1, is_smooth and 3 or 0 do
      mixed[i] = mixed[i]
        - t * (1 - t) / 2 * ((1 - t) * (a[i] - 2 * b[i] + c[i]) + t * (b[i] - 2 * c[i] + d[i]))
    end
    stops[#stops + 1] = { place / 399, mix(mixed, mixed, 0) }
  end
  return colors, stops
end

return gradients
