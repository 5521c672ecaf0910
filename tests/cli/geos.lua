-- The pinned digests are GEOS 3.11's. Later versions offset some outlines a little differently.
local shell = require "cli.shell"

local KNOWN = { ["look.mud"] = true, lost = true, shatter = true, series = true }
local is_pinned = shell.craze("--version").out:find "GEOS 3%.11%."

-- Whether the digest of that name may differ with the GEOS in use.
return function(name) return not is_pinned and KNOWN[name] end
