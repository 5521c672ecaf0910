-- The crack models.
return {
  walk = require("craze.crack.walk").walk,
  impact = require("craze.crack.impact").impact,
  mud = require("craze.crack.mud").mud,
  substrate = require("craze.crack.substrate").substrate,
  lightning = require("craze.crack.lightning").lightning,
}
