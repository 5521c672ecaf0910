-- Writes a target's first inputs. Usage: lua5.4 seeds.lua TARGET FOLDER CRAZE
local target, folder, craze = ...

local function swatch(model, ...)
  local values = string.pack(">" .. string.rep("f", select("#", ...)), ...)
  return string.pack(">I2s4", 1, "\0\1\0\0" .. model .. values)
end

local SEEDS = {
  colours = {
    "#0a6e6e80",
    "teal",
    "rgba(10, 43%, 110, 0.5)",
    "hsl(0.5turn 80% 20% / none)",
    "hwb(3rad 10% 20%)",
    "lab(50 -20 30)",
    "oklch(0.6 0.2 140deg)",
    "color(display-p3 1 0.5 0)",
  },
  sizes = { "A3", "letter", "50x70cm", '18" × 24.5"', "400px x 300px" },
  dice = { "2d6+1", "d20 + d% - 2", "d1000>=995", "3D8 ~= -1" },
  formulas = {
    "z^2 + c",
    "fold(z)^-2.5 * conj(c) / (1 + 2i) - abs(re(z)) + im(z)",
    "exp(log(z) * pi) + sqrt(tan(z)) - cosh(|z|)",
    "z^3 - 1",
    "sin(a*y) + cos(x); 0.3*x",
  },
  svg = {
    "M0 0L9 0h1v2C1 2 3 4 5 6s1 1 2 2Q1 1 4 0t3 3A5 4 30 011e1-.5z",
    '<svg viewBox="0 0 9 9"><path d="M0 0L9 0Q5 5 0 9a2 3 0 1 0 1 1z" fill-rule="evenodd"/></svg>',
    '<svg width="9mm" height="1in"><g transform="rotate(9 1 1) skewX(5) scale(2) matrix(1 0 0 1 0 0)">'
      .. '<rect x="1" width="50%" height="4" rx="1"/><ellipse cx="1" rx="2" ry="3"/></g></svg>',
    '<svg><polyline points="0,0 9,1 4,7" stroke="red" stroke-width="2" stroke-dasharray="3 1"'
      .. ' stroke-dashoffset="1" stroke-linecap="round" stroke-miterlimit="4"/></svg>',
    "<svg><style>/**/g .a,#b{stroke:#123!important;stroke-linejoin:round}</style>"
      .. '<g style="opacity:.5;color:blue"><line class="a" x2="5"/><circle id="b" r="2"/></g></svg>',
    '<svg><symbol id="s" viewBox="0 0 2 2" preserveAspectRatio="xMinYMax slice"><circle r="2"/></symbol>'
      .. '<clipPath id="c"><polygon points="0 0 9 0 0 9"/></clipPath>'
      .. '<use href="#s" x="1" width="8" clip-path="url(#c)"/></svg>',
    '<svg viewBox="0 0 9 9"><svg x="1" width="7" viewBox="0 0 8 8"><path transform="scale(1 2)" stroke="red"'
      .. ' stroke-width="1" stroke-dasharray="9 1" fill-rule="evenodd" d="M0 0L9 1 1 8C9 9 0 3 5 0z"/></svg></svg>',
    '<?xml version="1.0"?><!DOCTYPE svg [<!ENTITY e "3">]><svg><linearGradient id="g">'
      .. '<stop stop-color="tan"/></linearGradient><switch><text/><circle r="&e;" fill="url(#g) red"/>'
      .. "</switch></svg>",
  },
  data = {
    'Title\n\na;b;c\n1.234,5;"x ""y""\nz";007\n-2;;1e3\n',
    'sep=,\na,b\n"1,234.5",0.5\n',
    '{"a":[1,2.5,null,"\\u00e9"],"b":{"c":true}}',
  },
  fonts = {
    "    1  1JZ\n    2  6MWRFRT RRY\nQZ\n    3  3JZNFNM\n",
    '<svg><defs><font horiz-adv-x="500"><font-face units-per-em="1000" ascent="800" descent="-200"/>'
      .. '<glyph unicode="a" glyph-name="a" d="M0 0L9 500Q5 5 0 9"/><glyph unicode="e" horiz-adv-x="9"/>'
      .. '<hkern u1="a" g2="a,b" k="40"/></font></defs></svg>',
  },
  images = {},
  palettes = {
    "; paint.net\nFF204060\n",
    "JASC-PAL\n0100\n1\n1 2 3\n",
    "https://coolors.co/palette/264653-2a9d8f",
    string.pack(">I2I2" .. ("I2"):rep(15), 1, 3, 1, 9, 9, 9, 0, 7, 5000, 9, 9, 0, 2, 9, 9, 9, 9),
    "GIMP Gradient\nName: a\n2\n0 .2 .5 1 0 0 1 0 0 1 1 1 1\n.5 .7 1 0 0 1 1 1 1 1 0 2 0 0 0\n",
    'a {\ngradient:\n title="a" smooth=yes index=-5 color=255 index=200 color=65280\n}\n',
    "GIMP Palette\nChannels: RGBA\n#\n10 110 110 255 Teal\n",
    "0 0 0\r\n255,128,64.0 ; remark\r\n",
    "Title\n#0a6e6e\n'fff'\n0xff8800cc, 112233\n",
    "\xff\xfef\0f\0f\0\n\0",
    "ASEF\0\1\0\0\0\0\0\2" .. swatch("RGB ", 1, 0.5, 0) .. swatch("LAB ", 0.5, 20, -20),
    "ASEF\0\1\0\0\0\0\0\2" .. swatch("CMYK", 0, 1, 0, 0.5) .. swatch("Gray", 0.5),
  },
  masks = { "...\n.X.\n...\n", "Title\r\n3 x 2\r\n  o#o\r\n  -\u{a0}_\r\n", ".X\nX.\n" },
  fractals = {
    "fern { ; remark\n.5 0 0 .5 0 0 .5\n.5 0 0 .5 1 1 .5 }\n",
    "Koch {\nAngle 6\nAxiom C2F[@IQ2\\30D/9M<1>1!|G]\nF=F+\n}\n",
    "Re: -0.75\nIm: 0.1\nZoom: 1.5E20\nIterations: 50\nRotateAngle: 9\n",
    "Zoom: 2\nFractalType: 1\nPower: 3\nSeedR: 0.1\nSeedI: 0\n",
    "Re: 0\nUseHybridFormula: 1\nHybridFormula: 0/1|1,0,0,1,2,1,0;0,0,0,0,0,0,0;0\n",
    '<flame name="a" size="9 9" center="0 0" scale="5" zoom="1" rotate="3" background="0 0 0" gamma="2">'
      .. '<xform weight="1" color="0" julian="1" julian_power="3" coefs="1 0 0 1 0 1" chaos="1 1"/>'
      .. '<symmetry kind="-2"/><color index="0" rgb="1 2 3"/><color index="1" rgb="9 9 9"/></flame>',
    '<!-- --><flame><xform linear="1" opacity="1" post=".5 0 0 .5 1 0"/><finalxform swirl="1"/>'
      .. '<palette format="RGB">001122 ffeedd</palette></flame>',
  },
  recipes = {
    '<svg>{"format":1,"seed":1,"seeds":[2,"b"],"reseeds":{"a":3},"params":{"n":[0.1,true]},'
      .. '"moment":{"frame":2,"time":0.5},"script":{"name":"a.lua","sha256":"0"}}</craze:recipe>',
  },
}

local function write(path, bytes) assert(assert(io.open(path, "wb")):write(bytes)):close() end

for i, seed in ipairs(SEEDS[target]) do
  write(folder .. "/seed" .. i, seed)
end

if target == "images" then
  local make =
    [[cd %s && ppmmake red 2 2 | pnmtopng -gamma 1 >seed.png && ppmmake red 2 2 | pnmtojpeg >seed.jpg &&
    jpgicc -e -o/usr/share/color/icc/ghostscript/a98.icc seed.jpg tagged.jpg &&
    ppmpat -g2 -color red,blue 8 8 >seed.ppm && pamdepth 65535 seed.ppm | pamtopng >wide.png &&
    pamtotiff -quiet seed.ppm >palette.tif && pamtotiff -quiet -truecolor -lzw seed.ppm >rgb.tif &&
    tiffcp -t -w 16 -l 16 -p separate -c zip rgb.tif tiles.tif && tiffcp -c jpeg -r 16 rgb.tif jpeg.tif &&
    pamtogif -quiet -interlace -transparent=red seed.ppm >seed.gif && cwebp -quiet seed.ppm -o lossy.webp &&
    img2webp seed.ppm lossy.webp -o film.webp 2>/dev/null && rm seed.ppm]]
  assert(os.execute(make:format(folder)))
end

if target == "recipes" then
  write(
    folder .. "/seed.lua",
    'local canvas = require("craze").canvas { size = "2x2px" } canvas:stroke(canvas.page, "red")'
  )
  for _, format in ipairs { "png", "svg", "pdf", "jpg", "tif", "dxf" } do
    local command = "%s render %s/seed.lua --seed 1 --embed -o %s/seed.%s >/dev/null"
    assert(os.execute(string.format(command, craze, folder, folder, format)))
  end
end
