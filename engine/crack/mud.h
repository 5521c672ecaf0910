// Drying mud, and crazed glaze.
#pragma once

#include "crack/graph.h"
#include "field/field.h"

typedef struct {
  PerPlace size;  // Above 0.
  double largest; // The size at which cracks have their full width.
  PerPlace roughness;
  PerPlace grain; // A heading, when `stretch` is above 1.
  double stretch; // How much longer plates are along the grain than across it.
} MudSpec;

CrackGraph *mud_grow(const CrackSpec *spec, const MudSpec *mud);
