-- craze.data, and type's newer options.
local expect = require "scripts.expect"
local shell = require "cli.shell"

shell.script(
  "show.lua",
  [[
local function show(value)
  if type(value) ~= "table" then return type(value) == "string" and "'" .. value .. "'" or tostring(value) end
  local parts = {}
  for key, entry in pairs(value) do parts[#parts + 1] = (type(key) == "string" and key .. "=" or "") .. show(entry) end
  return "{" .. table.concat(parts, " ") .. "}"
end
local decimal = craze.param("decimal", "")
print(show(craze.data(craze.param("file", ""), { decimal = decimal ~= "" and decimal or nil })))]]
)

local function read(name, text, status, flags)
  local said =
    shell.craze("info show.lua --set file=" .. shell.write(name, text) .. (flags or ""), status)
  return status and said.err or said.out:match "^(.-)\nscript"
end

expect.test("one table reads the same however it was saved", function()
  for _, text in ipairs {
    "name,size\nØ a,1234.5\nb,-2\n",
    "\xEF\xBB\xBFname;size\r\nØ a;1234,5\r\nb;-2",
    'Sizes, 2024\n\nname\tsize\nØ a\t"1,234.5"\n\t\nb\t−2\n\n',
    "Sizes;;\n;;\nname;size;\n\xD8 a;1.234,5;\nb;-2;\n;;\n",
    'sep=,\r"name" , "size"\r"Ø a", "1234,5"\r b , -2e0 \r',
    "name;size\nØ a;1\u{A0}234,5\nb;-2\n",
  } do
    expect.equal(
      read("a.csv", text):gsub("2%.0", "2"),
      "{{name='Ø a' size=1234.5} {name='b' size=-2}}",
      text
    )
  end
end)

expect.test("quotes, gaps, codes, dates and single columns keep their meaning", function()
  expect.equal(
    read("a.csv", 'a,b,c\n"x,""y""\nz",,007\n1.2.2020,0x10\n'),
    [[{{a='x,"y"]] .. "\nz' c='007'} {a='1.2.2020' b='0x10'}}"
  )
  expect.equal(read("a.csv", "v\n1,5\n2\n"), "{{v=1.5} {v=2}}")
  expect.equal(read("a.CSV", "v\nx; y\nz\nw\n"), "{{v='x; y'} {v='z'} {v='w'}}")
  expect.equal(read("a.csv", 'a\n"1,234"\n0.5\n'), "{{a=1234} {a=0.5}}")
  expect.equal(read("a.tsv", "a\tb\n1,234\t2\n", nil, " --set decimal=,"), "{{a=1.234 b=2}}")
  expect.equal(read("a.csv", "\n"), "{}")
  expect.equal(
    read("a.json", '\xEF\xBB\xBF{"a": [1, 2.5, "é"], "b": null, "c": true}'),
    "{a={1 2.5 'é'} c=true}"
  )
  expect.equal(read("a.txt", "a\r\nb"), "'a\nb'")
  assert(shell.info("show.lua --set file=a.txt").files["a.txt"])
end)

expect.test("what is ambiguous or broken is named with its line", function()
  for text, message in pairs {
    ['a,b\n1,2\n"1,234",2\n'] = "a.csv:3: '1,234' may be a fraction or thousands",
    ["a;b\n1.5;1\n2,5;1\n"] = "a.csv:3: '2,5' has a decimal comma",
    ['a,b\n1,2\n"x,2\n'] = "a.csv:3: a quoted value",
    ["T\na,a\n1,2\n"] = "a.csv:2: two columns",
  } do
    expect.holds(read("a.csv", text, 1), message)
  end
  expect.holds(read("a.json", '{\n"a": 1,\n}', 1), "a.json:3:")
end)

expect.test("justified lines fill their width, and features change the glyphs", function()
  local said = shell.craze("info " .. shell.script(
    "t.lua",
    [[
    local words = craze.text(("a maze of cracks "):rep(9) .. "end", { size = 4, width = 60, align = "justify" })
    local last = words.line:max()
    for line = 1, last do
      local width = words:filter(function(glyph) return glyph.line == line end).width
      assert(line == last and width < 55 or math.abs(width - 59.6) < 0.4, line .. " " .. width)
    end
    local function advance(text, features) return craze.text(text, { size = 10, features = features }).advance end
    assert(advance "111" < advance "888" and advance("111", { "tnum" }) == advance("888", { "tnum" }))
    assert(advance "AV" < advance("AV", { "-kern" }) and advance "a " > advance "a")
    assert(craze.text("a"):with("advance", 2).advance[1] == 2)]]
  ))
  expect.equal(said.err, "")
end)

expect.test(
  "text along a line keeps its kerning, and reads outward or inward",
  function()
    shell.craze("info " .. shell.script(
      "t.lua",
      [[
    local plain = craze.text("AVATAR", { size = 8, at = { 0, 0 } })
    local slanted = craze.text("AVATAR", { size = 8, along = craze.line { { 0, 0 }, { 60, 60 } } })
    for i, glyph in ipairs(plain:rotate(45, { 0, 0 })) do assert(glyph.centroid:distance(slanted[i].centroid) < 1e-6) end
    for _, inward in ipairs { false, true } do
      local bent = craze.text("AVATAR", { size = 8, along = craze.circle({ 0, 0 }, 30), inward = inward })
      for i = 2, #bent do
        local a, b = bent[i - 1].centroid, bent[i].centroid
        assert((b.length < 30) == inward and (a:cross(b) < 0) == inward)
        assert(math.abs(math.rad(math.abs(b.angle - a.angle)) * 30 - (plain[i].x - plain[i - 1].x)) < 0.1)
      end
    end]]
    ))
  end
)

expect.test("a style that a font lacks is named, and so is a WOFF", function()
  shell.run "cp \"$(fc-match -f '%{file}' Inter:regular)\" a.otf"
  local said = shell.craze(
    "info "
      .. shell.script(
        "t.lua",
        [[
    craze.text("a", { weight = 800, italic = true })
    craze.text("a", { font = "a.otf", weight = 800, italic = true, features = { "zzzz", "kern" } })]]
      )
  ).err
  expect.equal(
    said:gsub("[^\n]*:2: [^\n]*has no ([^;]*)[^\n]*", "%1"),
    "weight of 800\nitalic\nfeature 'zzzz'\n"
  )
  shell.write("a.woff", "wOFF" .. shell.read "a.otf")
  expect.holds(
    shell.craze("info " .. shell.script("t.lua", 'craze.text("a", { font = "a.woff" })'), 1).err,
    "a.woff is a WOFF font"
  )
end)
