local expect = require "scripts.expect"
local shell = require "cli.shell"

local root = shell.quote(shell.root)

local function expect_picture(path)
  local is_book = shell.read(path):find ":pages%("
  shell.craze(
    "render --pixels 160 -o example.png " .. (is_book and "--frames 1 " or "") .. shell.quote(path)
  )
  return shell.picture "example.png"
end

local scripts = shell.lines("cd " .. root .. " && find examples -name '*.lua' | sort")

expect.test("the five classics are there", function()
  local all = table.concat(scripts, " ")
  for _, name in ipairs { "rings", "wanderer", "puzzle", "quadrants", "windshield" } do
    expect.holds(all, "examples/classics/" .. name .. ".lua")
  end
end)

for _, path in ipairs(scripts) do
  expect.test(path .. " draws something", function()
    local picture = expect_picture(shell.root .. "/" .. path)
    local pixels = picture.data:sub(picture.start)
    assert(pixels ~= pixels:sub(1, 3):rep(#pixels // 3), "the picture is one flat colour")
  end)
end

local pages = "cd " .. root .. " && ls ./README.md ./gallery/*.md ./docs/*.md"
for _, page in ipairs(shell.lines(pages)) do
  local number = 0
  for block in shell.read(shell.root .. "/" .. page):gmatch "```lua\n(.-)```" do
    number = number + 1
    expect.test(
      ("block %d of %s renders as it stands"):format(number, page:sub(3)),
      function() expect_picture(shell.write("block.lua", block)) end
    )
  end
  expect.test("the links and pictures of " .. page:sub(3) .. " are there", function()
    local text =
      shell.read(shell.root .. "/" .. page):gsub("`[^`]*`", ""):gsub('="([^"]*%.%a%a%a?)"', "](%1)")
    for target in text:gmatch "%]%(([^)#]+)" do
      local is_ours = not target:find "^https://"
      assert(not is_ours or shell.exists(shell.root .. "/" .. page:match "^.*/" .. target), target)
    end
  end)
end

expect.test(
  "the reference is what the annotations say",
  function()
    assert(
      shell.craze("doc all").out == shell.read(shell.root .. "/docs/reference.md"),
      "run `make docs`"
    )
  end
)

expect.test("the reference defines every type that it names", function()
  local reference, defined, lacking = shell.craze("doc all").out, {}, {}
  for name in reference:gmatch "\n## (%w+)" do
    defined[name] = true
  end
  for type in reference:gmatch "\n%- `[^`]*` %(`(.-)`%)" do
    for name in type:gsub('"[^"]*"', ""):gmatch "%f[%w]%u%l%w*" do
      lacking[#lacking + 1], defined[name] = not defined[name] and name or nil, true
    end
  end
  expect.equal(table.concat(lacking, " "), "")
end)
