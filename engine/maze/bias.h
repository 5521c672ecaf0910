// A leaning toward passages that run across the grid, or down it.
#pragma once

#include "field/field.h"
#include "maze/layout.h"

// By node, from -1 for down to 1 for across. NULL when there is no leaning. The caller frees it.
float *bias_table(const Layout *layout, PerPlace bias);

// How likely a side is to be chosen, against 1 without a leaning. It is never 0.
double bias_weight(const Layout *layout, const float *bias, uint32_t node, uint32_t side);

// As carver_pick_side, by weight. `lot` is from 0 up to 1.
uint32_t bias_pick(const Layout *layout, const float *bias, const uint8_t *flags, uint32_t node,
                   unsigned mask, unsigned wanted, double lot);
