-- A maze as a plain graph, rebuilt from its passages.
local links = {}

---For each cell's id, the list of ids linked to it.
function links.of(maze)
  local graph, ids = {}, maze.cells.id
  for i = 1, #ids do
    graph[ids[i]] = {}
  end
  local from, to = maze.passages.from, maze.passages.to
  for i = 1, #from do
    table.insert(graph[from[i]], to[i])
    table.insert(graph[to[i]], from[i])
  end
  return graph
end

---The steps from `start` to each id that it reaches, added to `steps`.
function links.steps(graph, start, steps)
  steps = steps or {}
  steps[start] = 0
  local queue = { start }
  for _, id in ipairs(queue) do
    for _, other in ipairs(graph[id]) do
      if not steps[other] then
        steps[other], queue[#queue + 1] = steps[id] + 1, other
      end
    end
  end
  return steps
end

function links.pieces(graph)
  local seen, count = {}, 0
  for id in pairs(graph) do
    if not seen[id] then
      count = count + 1
      links.steps(graph, id, seen)
    end
  end
  return count
end

---The graph of a set's `col` and `row` in four directions, by position, and its count of edges.
function links.adjacent(cells)
  local cols, rows, at, graph, edges = cells.col, cells.row, {}, {}, 0
  for i = 1, #cells do
    at[rows[i] << 20 | cols[i]], graph[i] = i, {}
  end
  for i = 1, #cells do
    for _, offset in ipairs { 1, 1 << 20 } do
      local other = at[(rows[i] << 20 | cols[i]) + offset]
      if other then
        edges = edges + 1
        table.insert(graph[i], other)
        table.insert(graph[other], i)
      end
    end
  end
  return graph, edges
end

return links
