local craze = require "craze"

craze.canvas { size = { 1000, 1000 } }
local points = craze.scatter { spacing = 800 / math.sqrt(craze.param("items", 100000)) }
print(#craze.voronoi(points):round(0.1))
