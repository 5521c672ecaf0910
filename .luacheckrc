std = "lua54"
-- StyLua keeps the code within 100 columns. An annotation cannot be broken across lines.
max_line_length = false
self = false
