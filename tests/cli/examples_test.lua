local expect = require "scripts.expect"
local shell = require "cli.shell"

local root = shell.quote(shell.root)

local function expect_picture(path)
  shell.craze("render --pixels 160 -o example.png " .. shell.quote(path))
  return shell.picture "example.png"
end

local scripts = shell.lines("cd " .. root .. " && find examples gallery -name '*.lua' | sort")

expect.test("the five classics and the poster are there", function()
  local all = table.concat(scripts, " ")
  for _, name in ipairs { "rings", "wanderer", "puzzle", "quadrants", "windshield" } do
    expect.holds(all, "examples/classics/" .. name .. ".lua")
  end
  expect.holds(all, "gallery/poster.lua")
end)

for _, path in ipairs(scripts) do
  expect.test(path .. " draws something", function()
    local picture = expect_picture(shell.root .. "/" .. path)
    local pixels = picture.data:sub(picture.start)
    assert(pixels ~= pixels:sub(1, 3):rep(#pixels // 3), "the picture is one flat colour")
  end)
end

local pages = "cd "
  .. root
  .. " && find . -path ./README.md -o -path './docs/*.md' -o -path ./build -prune -false | sort"
for _, page in ipairs(shell.lines(pages)) do
  local number = 0
  for block in shell.read(shell.root .. "/" .. page):gmatch "```lua\n(.-)```" do
    number = number + 1
    if block:find("craze.canvas", 1, true) then
      expect.test(("block %d of %s renders"):format(number, page:sub(3)), function()
        local header = block:find 'require%s*%(?"craze"' and "" or shell.HEADER
        expect_picture(shell.write("block.lua", header .. block))
      end)
    end
  end
end
