// The dice walker: tips that wander, and roll for a branch at every step.
#pragma once

#include "base/dice.h"
#include "crack/web.h"
#include "geom/field.h"

typedef struct {
  double heading; // NaN to draw one.
  uint32_t count, steps;
  PerPlace turn, shortest_step, longest_step, fork;
  PerPlace chance; // Of a branch at each step, unless there are dice.
  const Dice *dice;
  bool avoid;
} WalkSpec;

Web *walk_grow(const WebSpec *spec, const WalkSpec *walk);
