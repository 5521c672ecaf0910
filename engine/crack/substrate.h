// Cracks that leave older ones at right angles, after Jared Tarbell's Substrate.
#pragma once

#include "crack/graph.h"
#include "field/field.h"

typedef struct {
  PerPlace size;  // Above 0.
  PerPlace curve; // The chance that a crack curves.
} SubstrateSpec;

// Without starts, it begins at a few places in each piece of the area.
CrackGraph *substrate_grow(const CrackSpec *spec, const SubstrateSpec *substrate);
