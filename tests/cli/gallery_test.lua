-- The gallery's series. `make test-full` also runs 100 seeds of each.
local expect = require "scripts.expect"
local shell = require "cli.shell"

local folder = shell.root .. "/gallery/"
local names = shell.lines("cd " .. shell.quote(folder) .. " && basename -s .lua *.lua")
local SEEDS, SIDE = expect.seeds(0, 100), 20

-- A series, with the seed of its picture in the index.
local function hero(name)
  local seed = shell.info(shell.quote(folder .. "pictures/" .. name .. ".jpg")).seed
  return shell.quote(folder .. name .. ".lua") .. " --seed " .. seed
end

-- A picture's lightness, reduced to 20 x 20, with a mean of 0 and a length of 1.
local function lightness(file)
  local reduce = "pngtopam %s | ppmtopgm | pamscale -width %d -height %d | ppmtoppm"
  local picture, values, length = shell.decode(reduce:format(file, SIDE, SIDE)), {}, 0
  local _, _, mean = picture:levels()
  for i = 1, SIDE * SIDE do
    values[i] = picture:rgb((i - 1) % SIDE, (i - 1) // SIDE) - mean
    length = length + values[i] ^ 2
  end
  for i = 1, #values do
    values[i] = values[i] / math.sqrt(length)
  end
  return values
end

local function median_correlation(files)
  local pictures, all = {}, {}
  for i, file in ipairs(files) do
    pictures[i] = lightness(file)
    for j = 1, i - 1 do
      local sum = 0
      for k, value in ipairs(pictures[i]) do
        sum = sum + value * pictures[j][k]
      end
      all[#all + 1] = sum
    end
  end
  table.sort(all)
  return all[#all // 2 + 1]
end

expect.test("the index shows ten series, in under 8 MB", function()
  local index, bytes = shell.read(folder .. "README.md"), 0
  expect.equal(#names, 10)
  for _, name in ipairs(names) do
    expect.holds(index, "(" .. name .. ".lua)")
    for _, view in ipairs { "", "-seeds", "-detail" } do
      expect.holds(index, "pictures/" .. name .. view .. ".jpg")
      bytes = bytes + #shell.read(folder .. "pictures/" .. name .. view .. ".jpg")
    end
  end
  expect.above(8e6, bytes)
end)

for _, name in ipairs(names) do
  expect.test(name .. " has four traits, and is fit to print", function()
    local count = 0
    for _ in pairs(shell.info(shell.quote(folder .. "pictures/" .. name .. ".jpg")).traits) do
      count = count + 1
    end
    expect.above(count, 3)
    shell.craze("check " .. hero(name))
  end)

  if SEEDS > 0 then
    local script = shell.quote(folder .. name .. ".lua")
    expect.test(name .. " works on square and on wide paper", function()
      for _, paper in ipairs { "50x50cm", "70x40cm" } do
        local flags = " --set paper=%s --seed 1..9 --take 2 --pixels 400 -o '%s-%s-{number}.png'"
        local said = shell.craze("render " .. script .. flags:format(paper, name, paper)).err
        assert(not said:find "warning", said)
      end
    end)

    expect.test(name .. " runs cleanly, rejects few seeds, and does not repeat itself", function()
      -- Seeds run alone, since a batch would run each once more to number it.
      local each =
        "seq %d | xargs -P $(nproc) -I@ %s render %s --seed @ --jobs 1 --pixels 200 --samples 1 -o %s/@.png"
      local said, rejected = shell.try(each:format(SEEDS, shell.binary, script, name)).err, 0
      for line in said:gmatch "[^\n]+" do
        assert(line:find " rejects seed ", line)
        rejected = rejected + 1
      end
      local files = shell.lines("ls " .. name .. "/*.png")
      expect.equal(#files + rejected, SEEDS)
      expect.above(SEEDS / 3, rejected)
      local median = median_correlation(files)
      print(("# %s: %d rejected, median correlation %.2f"):format(name, rejected, median))
      assert(median <= 0.6, median)
    end)
  end
end

expect.test("the risograph series gives a plate for each of three inks", function()
  shell.craze("render " .. hero "basins" .. " --plates --pixels 200 -o 'plates/{layer}.png'")
  local plates = shell.lines "ls plates/*.png"
  expect.equal(#plates, 3)
  for _, plate in ipairs(plates) do
    local least, most = shell.picture(plate):levels()
    assert(least < 100 and most == 255, plate .. " needs both ink and bare paper")
  end
end)

expect.test("the plotter series gives lines for two pens, and leaves nothing out", function()
  local said = shell.craze("render " .. hero "soundings" .. " --plot -o plot.svg").err
  assert(not said:find "warning", said)
  expect.equal(shell.xpath("plot.svg", "count(//*[@*[local-name()='groupmode']='layer'])"), "2")
  expect.equal(shell.xpath("plot.svg", "count(//*[local-name()='image'])"), "0")
end)
