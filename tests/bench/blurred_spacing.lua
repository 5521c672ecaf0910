-- Stipples a photo, which is read a point at a time: plain, blurred, or also resampled.
local craze = require "craze"

craze.canvas { size = "A4", margin = 15 }
local photo, mode = craze.image(craze.param("photo", "photo.png")), craze.param("mode", "blur")
local light = photo.lightness
if mode ~= "plain" then light = light:blur(0.5) end
if mode == "resample" then light = light:resample(0.5) end
print(#craze.scatter { within = photo.frame, spacing = 1 + light:default(1) ^ 2 * 5 })
