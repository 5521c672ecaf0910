-- A column or a list as text, with "-" for a missing entry.
return function(values)
  local words = {}
  for i = 1, #values do
    words[i] = values[i] and string.format("%.9g", values[i] + 0) or "-"
  end
  return table.concat(words, " ")
end
