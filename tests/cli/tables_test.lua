-- craze.data: headers, comments, the types of columns, and JSON's awkward values.
local expect = require "scripts.expect"
local shell = require "cli.shell"
local tables = require "cli.tables"

-- A case is a file's text, its rows (false if it is refused), and part of the message, if any.
local function check(cases)
  for _, case in ipairs(cases) do
    case.text = case[1]
  end
  local faults = {}
  for _, case in ipairs(tables.read(cases)) do
    local says = case[3] and (case.message or ""):find(case[3], 1, true)
    if (case.got or false) ~= case[2] or not (says or case.message == case[3]) then
      faults[#faults + 1] = ("%q gave %s, %s"):format(case.text, case.got, case.message)
    end
  end
  expect.equal(table.concat(faults, "\n"), "")
end

local RAIN, ANTS =
  "{{day=1 rain=2.5} {day=2 rain=4}}", "{{kind='a' name='ant'} {kind='b' name='bee'}}"

expect.test("the header is found below titles and comments", function()
  local cases = {}
  for i, above in ipairs {
    "Rain in Newtown, 2024\n",
    "Rain in Newtown, by day\n",
    "Rain, snow, and hail\nNewtown, 2024\n",
    "Rainfall,\n2024,\n,\n",
    "# station 4, daily\n# see the notes\n",
    '# the gauge, "old\n#\n#station,four\n',
    ("# a note, and more\n"):rep(250),
  } do
    cases[i] = { above .. "day,rain\n1,2.5\n2,4\n", RAIN }
  end
  check(cases)
  check {
    { "Rain, daily\nNewtown, 2024\nGauge, old\nday;rain\n1;2,5\n2;4,0\n", RAIN },
    { "Station,Newtown\nYear,2024\n\na,b,c\nx,1,2\n", "{{a='x' b=1 c=2}}" },
    { "Insects, by kind\n\nname,kind\nant,a\nbee,b\n", ANTS },
    { "Rain in Newtown, 2024\nrain\n1,5\n2\n", "{{rain=1.5} {rain=2}}" },
    { "Rain, 2024\nrain\n1\u{202F}000,5\n2,5\n", "{{rain=1000.5} {rain=2.5}}" },
    {
      "country,2019,2020\nA,1,2\nB,3,4\n",
      "{{2019=1 2020=2 country='A'} {2019=3 2020=4 country='B'}}",
    },
    { "Sizes\nid,2020-01,2020-02\nA,1,2\n", "{{2020-01=1 2020-02=2 id='A'}}" },
    { "# x,y\n1,2\n3,4\n", "{{# x=1 y=2} {# x=3 y=4}}" },
    { "#,name\n1,ant\n2,bee\n", "{{#=1 name='ant'} {#=2 name='bee'}}" },
    { ",name\n0,ant\n1,bee\n", "{{0 name='ant'} {1 name='bee'}}" },
    { "```csv\nday,rain\n1,2.5\n2,4\n```\n", RAIN },
    { "# only a comment\n", "{}" },
  }
end)

expect.test("a header in doubt is named with the option that settles it", function()
  local headless, units = "ant\t18\t8\nbee\t15\t6\n", "day,rain\nno,mm\n1,2.5\n2,4\n"
  check {
    { headless, "{{18=15 8=6 ant='bee'}}", "header = false" },
    { headless, "{{'ant' 18 8} {'bee' 15 6}}", options = "{ header = false }" },
    { headless, "{{18=15 8=6 ant='bee'}}", options = "{ header = 1 }" },
    { "ant,1950,1990\nbee,1940,2001\n", "{{1950=1940 1990=2001 ant='bee'}}", "header = false" },
    { "#ff0000,red\n#00ff00,lime\n", "{{#ff0000='#00ff00' red='lime'}}", "header = false" },
    { units, "{{day='no' rain='mm'} {day=1 rain=2.5} {day=2 rain=4}}", "header = 2" },
    { units, "{{mm=2.5 no=1} {mm=4 no=2}}", options = "{ header = 2 }" },
    { '"Rain" a;b;c\n\nday,rain\n1,2.5\n2,4\n', RAIN, options = "{ header = 3 }" },
    { "# a note\n1,,3\n4,5,\n", "{{1 nil 3} {4 5 nil}}", options = "{ header = false }" },
    { "1,5\n2\n", "{{1.5} {2}}", options = "{ header = false, decimal = ',' }" },
    { "a\n\nb\n", false, ":2: there is no header", options = "{ header = 2 }" },
    { "a\n", false, ":9: there is no header", options = "{ header = 9 }" },
    { "a\n", false, "'header' must be", options = "{ header = true }" },
  }
end)

expect.test(
  "every row is kept, and no comment",
  function()
    check {
      { 'rain\n12\n\n14\n""\n15\n', "{{rain=12} {rain=14} {} {rain=15}}" },
      { "x,\n1,\n2,\n3,hello\n", "{{x=1} {x=2} {2='hello' x=3}}" },
      { "x,\n1,a\n2,b\n", "{{2='a' x=1} {2='b' x=2}}", "header = 1" },
      { "day,rain\n1,2.5,0\n2,4,1\n", "{{3=0 day=1 rain=2.5} {3=1 day=2 rain=4}}" },
      { "a,b\n1,2\n1,5,2\n", "{{a=1 b=2} {3=2 a=1 b=5}}", ":3: this row has 3 values" },
      { 'day,rain\n1,2.5\n# moved, see the notes\n"",""\n#old,5\n2,4\n# end\n', RAIN },
      { "ink,n\n#fa0,1\n#art,2\nred,3\n", "{{ink='#fa0' n=1} {ink='#art' n=2} {ink='red' n=3}}" },
      { "a,n\nx,1\n# of legs,2\n", "{{a='x' n=1} {a='# of legs' n=2}}", ":3: this line is kept" },
      { "#,#\n.,#\n", "{{'#' '#'} {'.' '#'}}", options = "{ header = false }" },
    }
  end
)

expect.test("a column's type and decimal mark come from all of its own cells", function()
  local either = "may be a fraction or thousands"
  check {
    {
      "code\n1f600\n25fb\n23e9\n2049\n",
      "{{code='1f600'} {code='25fb'} {code='23e9'} {code='2049'}}",
    },
    { "code\n23e9\nface\n", "{{code='23e9'} {code='face'}}" },
    { "month,rain\n09,35\n10,50\n", "{{month='09' rain=35} {month='10' rain=50}}" },
    { "v\n1.10\n1.2.3\n", "{{v='1.10'} {v='1.2.3'}}" },
    { "v\nn/a\n1e3\n2\npending\n3\n", "{{v='n/a'} {v=1000} {v=2} {v='pending'} {v=3}}" },
    { "a,v\nx,1\ny,(2)\n", "{{a='x' v=1} {a='y' v='(2)'}}", ":3: '(2)' is not a number" },
    { "a\tn\nA\t12.500\nB\t3.200\nC\t950\n", false, ":2: '12.500' " .. either },
    { "a\tn\nA\t12.500\n", "{{a='A' n=12500}}", options = "{ decimal = ',' }" },
    { 'pop,note\n"1,234","1,2"\n', false, ":2: '1,234' " .. either },
    { 'pop,note\n1.234,"1,2"\n', false, ":2: '1.234' " .. either },
    { "a,n\nA,12.500\nC,950\n", false, either },
    { "a,n\nA,12.500\nC,1.125\n", "{{a='A' n=12.5} {a='C' n=1.125}}" },
    { "a\tn\nA\t12.500\nB\t0.125\n", "{{a='A' n=12.5} {a='B' n=0.125}}" },
    { "a;b\n1.5;2,5\n", "{{a=1.5 b=2.5}}" },
    { "a;b\n1.500;2\n", "{{a='1.500' b=2}}", options = "{ text = { 'a' } }" },
    { "1,2\n", "{{1 '2'}}", options = "{ header = false, text = { 2 } }" },
    { "code\n1\n", false, "did you mean 'code'?", options = "{ text = { 'cod' } }" },
    { "code\n1\n", false, "'text[1]' must be", options = "{ text = { 2 } }" },
  }
end)

expect.test("a JSON list keeps its nulls' places, and a huge integer is a float", function()
  shell.write("nulls.json", '{"inside": [1, null, 3, null, 5], "last": [null, 2, null]}')
  shell.write(
    "big.geojson",
    [=[[18446744073709551615, -9223372036854775809, 9223372036854775807, 1,
       "\"18446744073709551615", 0.18446744073709551615, 18446744073709551615e-1]]=]
  )
  shell.craze("info " .. shell.script(
    "t.lua",
    [[
    local lists, big = craze.data "nulls.json", craze.data "big.geojson"
    local inside, last = craze.column(lists.inside), craze.column(lists.last)
    assert(#lists.inside == 5 and lists.inside[2] == nil and #inside == 5 and inside:sum() == 9)
    assert(#lists.last == 3 and #last == 3 and last[3] == nil and last[2] == 2)
    table.insert(lists.last, 4)
    assert(#lists.last == 4 and lists.last[4] == 4)
    for length = 3, 0, -1 do
      table.remove(lists.last)
      assert(#lists.last == length)
    end
    assert(big[1] == 2.0 ^ 64 and big[2] == -2.0 ^ 63 and big[3] == math.maxinteger)
    assert(math.type(big[4]) == "integer" and big[5] == '"18446744073709551615')
    assert(big[6] == 0.18446744073709551615 and big[7] == 18446744073709551615e-1)]]
  ))
  check { { "[18446744073709551615,\n1e999]", false, ".json:2:", extension = "json" } }
end)
