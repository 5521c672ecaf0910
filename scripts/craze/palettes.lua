-- The named palettes. Each line is the paper, the ink, the accent, and three colours that run from
-- near the ink toward the paper. Scripts rely on these values, so they never change.

---@type table<string, string>
return {
  abyss = "#06141f #e3f1ee #ff7a59 #8fd0cb #3a8fa0 #17465e",
  adobe = "#f3e6d3 #3a2118 #1f8f8b #8c3f26 #c4703f #e2b183",
  amethyst = "#f4eff2 #261a36 #e0a030 #553a78 #8d6fa8 #c9b3d1",
  aurora = "#0a1020 #eafaf0 #e85d9e #7fe3b0 #2fa39a #27507a",
  blueprint = "#123a6b #f2f6fa #ffc845 #b5d0ea #6f9fd0 #35669f",
  celadon = "#eef0e6 #22302c #b5502f #4d7268 #83a996 #bad0bc",
  chalkboard = "#1e2825 #f0eee4 #f2b45a #b9d3c8 #7c9d97 #455e5a",
  cinder = "#131114 #f7ead7 #4fb3bf #f2a65a #c8502e #6a2428",
  citrus = "#fbf5e2 #27351f #e4502a #5b7a2c #b3b339 #f2d264",
  coral = "#fcf1e8 #33202e #178a8f #96344a #e0685c #f5b197",
  delft = "#f5f3ec #14204a #d9822b #27458f #5f83c0 #b2c6e2",
  dune = "#f6eddc #35291f #2d5f8a #7d5a3a #b98d55 #e0c590",
  dusk = "#191630 #fbe8d3 #ffd04a #f09c82 #b0587e #55356b",
  fjord = "#eef2f2 #15242e #d8452f #2e5266 #648ea0 #b0c8cf",
  gilt = "#121110 #f3e9cf #b8392d #dcb95e #9c7430 #4d3b20",
  glacier = "#f6fafb #0f2c44 #f08a3c #1d6489 #58aac2 #b3dfe6",
  graphite = "#f1efea #1b1b1e #e03a2b #4b4b50 #87868a #c4c2c0",
  harvest = "#f7eed9 #2e2016 #52703f #8a3a1c #cf7a22 #ebbd5c",
  heather = "#f1ede8 #2d2630 #7f9a3c #5e4a63 #967a92 #cbb6bd",
  kintsugi = "#f1eadb #14213d #c9962b #1c3f77 #2c7590 #9cc4bf",
  lagoon = "#f4efe6 #132b30 #e0782a #0a6466 #3fa093 #a5d3bd",
  lichen = "#efeee3 #252a22 #d0702a #525f45 #8b9870 #c3c8a4",
  moss = "#111a14 #edf0dc #e8863a #b5c878 #688f4e #2f5137",
  neon = "#0d0b1a #f5f1ff #c8f135 #ff6ec0 #8d4de0 #2d2a80",
  oxblood = "#f4ece3 #230f12 #c79a3a #6b1a24 #a84a44 #dba594",
  riso = "#faf6ec #1d2560 #ffd91a #0b6fbd #f7549f #f9b9cd",
  sakura = "#fbf3f0 #33232a #6c8f4e #86455a #cf8194 #f0c4c8",
  woodblock = "#efe4cc #191f2e #cc3d26 #24466b #6a8f9c #c5bf9f",
}
