-- The page, for the defaults of modules that the canvas itself is built from.
local page = {}

---The script's, once it has made its canvas.
---@type { width: number, height: number, bleed: number, in_pixels: boolean }?
page.current = nil

---The sheet's box, or one about as large when there is no canvas yet.
---@return number[]
function page.box()
  local now = page.current or { width = 400, height = 400, bleed = 0 }
  return { -now.bleed, -now.bleed, now.width + now.bleed, now.height + now.bleed }
end

---The long side.
---@return number
function page.size()
  return page.current and math.max(page.current.width, page.current.height) or 400
end

return page
