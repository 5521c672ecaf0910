---@meta craze.native
-- The bindings in engine/bind/, described for the type checker. This file never runs.

---An object of the engine's.
---@class craze.Handle: userdata

---@class craze.Native
---@field settings { seed: integer|string, reseeds: table<string, integer|string>, set: table<string, string>, like: table<string, string>, is_preview: boolean? }
---@field [string] fun(...: any): any, any, any, any, any, any
local native = {}

return native
