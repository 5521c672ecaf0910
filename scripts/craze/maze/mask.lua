-- A maze's mask, in any of its forms, as a field that is at least 0.5 where cells stay.
local check = require "craze.check"
local field = require "craze.field"
local geometry = require "craze.geometry"
local native = require "craze.native"
local pictures = require "craze.import.pictures"

local mask = {}

local FREE = { ["."] = 1, ["-"] = 1, o = 1, O = 1, [" "] = 1, _ = 1, X = 0, x = 0, ["#"] = 0 }
local IMAGES = {}
for extension in string.gmatch("png jpg jpeg tif tiff webp gif heic heif avif", "%S+") do
  IMAGES[extension] = true
end
-- An image up to this size has a cell for each pixel.
local MOST_PIXELS = 200

---The lines of a text picture, each with its number, without its indent, header or title.
---@param text string
---@return { [1]: string, [2]: integer }[]
local function rows_of(text)
  local rows, number, indent = {}, 0, math.maxinteger
  for line in
    string.gmatch(
      string.gsub(string.gsub(text, "\r\n?", "\n"), "\u{a0}", " ") .. "\n",
      "([^\n]*)\n"
    )
  do
    number, line = number + 1, string.match(line, "^.*%S") or ""
    local is_heading = #rows == 0
      and (
        string.find(line, "^%s*%d+%s*[xX]%s*%d+$")
        or string.find(line, "^%s*[A-NP-WYZa-np-wyz]%a+$")
        or #string.gsub(line, "[-.oOxX#_%s]", "") > #line / 3 and #line > 3
      )
    if line ~= "" and not is_heading then
      rows[#rows + 1], indent = { line, number }, math.min(indent, #string.match(line, "^%s*"))
    end
  end
  for _, row in ipairs(rows) do
    row[1] = string.sub(row[1], indent + 1)
  end
  return rows
end

---@param text string
---@param name string
---@return craze.ColumnHandle values, integer cols, integer rows
local function read_picture(text, name)
  local rows, values = rows_of(text), {}
  if #rows == 0 then
    check.fail(
      "%s:1: the mask is empty, or only words; draw it with . for a cell and X for none",
      name
    )
  end
  local cols = #rows[1][1]
  for _, row in ipairs(rows) do
    local line, number = row[1], row[2]
    local stray = string.match(line, "[^-.oOxX#_ ][\128-\191]*")
    if stray then
      check.fail(
        "%s:%d: cannot read %s; use . for a cell and X for none",
        name,
        number,
        stray == "\t" and "a tab" or check.describe(stray)
      )
    end
    if #line ~= cols then
      check.fail(
        "%s:%d: this row has %d cells and the first has %d; make them all as long",
        name,
        number,
        #line,
        cols
      )
    end
    for mark in string.gmatch(line, ".") do
      values[#values + 1] = FREE[mark]
    end
  end
  return native.column(values, #values), cols, #rows
end

---Lays a picture's own grid over `within`, unless the options give one.
---@param spec table
---@param box number[]
---@param cols integer
---@param rows integer
---@return number[] frame
local function place_picture(spec, box, cols, rows)
  if spec.cols and spec.rows then return box end
  local pitch = math.max(1e-9, math.min((box[3] - box[1]) / cols, (box[4] - box[2]) / rows))
  local left, top = (box[1] + box[3] - pitch * cols) / 2, (box[2] + box[4] - pitch * rows) / 2
  local frame = { left, top, left + pitch * cols, top + pitch * rows }
  if spec.cells or spec.cell or spec.cols or spec.rows then return frame end
  if (spec.grid or "square") ~= "square" or spec.angle then
    spec.cell = pitch
  elseif native.is_box(spec.within) then
    spec.within, spec.cols, spec.rows = native.rect(frame), cols, rows
  else
    spec.cell, spec.center = pitch, { left + pitch / 2, top + pitch / 2 }
  end
  return frame
end

---@param spec table The maze's options. A picture may set its grid.
---@param name "mask"|"route"
---@param box number[] The bounds of `within`.
---@return craze.FieldHandle
function mask.field(spec, name, box)
  local given = spec[name]
  if geometry.of(given) then given = 0.5 - given:distance() end
  if getmetatable(given) == "paint" then given = given.lightness end
  if field.of(given) then return field.handle(given, name) end
  if type(given) == "table" and not getmetatable(given) then
    for i = 1, #given do
      check.string(given[i], name .. "[" .. i .. "]")
    end
    given = table.concat(given, "\n") .. "\n"
  end
  if type(given) ~= "string" then
    check.expected(name, "a shape, a field, an image, a text picture or a file's name", given)
  end
  local is_file = not string.find(given, "\n")
    and string.find(check.string(given, name), "[^-.oOxX#_ ]")
  if is_file and IMAGES[string.lower(string.match(given, "%.(%w+)$") or "")] then
    local image = pictures.image(given, { frame = geometry.shape(native.rect(box)) })
    if math.max(image.width, image.height) <= MOST_PIXELS then
      local frame = place_picture(spec, box, image.width, image.height)
      image = pictures.image(given, { frame = geometry.shape(native.rect(frame)), fit = "stretch" })
    end
    return field.handle(image.lightness, name)
  end
  local values, cols, rows =
    read_picture(is_file and native.read_text(given) or given, is_file and given or name)
  return native.field_table(values, cols, place_picture(spec, box, cols, rows))
end

return mask
