-- The plates of CMYK files, as Ghostscript and libtiff read them.
local shell = require "cli.shell"

local ICC = "/usr/share/color/icc/ghostscript/"
local separations = {}

-- Each plate as a picture, in which white is no ink.
function separations.of_pdf(stem)
  shell.run(
    ("gs -q -sDEVICE=tiffsep -r800 -dDownScaleFactor=8 -sOutputICCProfile=%sdefault_cmyk.icc -o %s-gs.tif %s.pdf"):format(
      ICC,
      stem,
      stem
    )
  )
  return setmetatable({}, {
    __index = function(_, ink)
      return shell.decode(("tifftopnm '%s-gs(%s).tif' | ppmtoppm"):format(stem, ink))
    end,
  })
end

-- A quarter of its size each way.
function separations.of_tiff(name, position, width, height)
  shell.run("tiffcp -c none -r 9999 " .. name .. " raw.tif")
  local header = "P7\nWIDTH %d\nHEIGHT %d\nDEPTH 4\nMAXVAL 255\nENDHDR\n"
  local inks = shell.read("raw.tif"):sub(9, 8 + width * height * 4)
  return shell.decode(
    ("pamchannel -infile %s -tupletype GRAYSCALE %d | pamtopnm | pamscale -linear -reduce 4 | pnminvert | ppmtoppm"):format(
      shell.write("inks.pam", header:format(width, height) .. inks),
      position - 1
    )
  )
end

return separations
