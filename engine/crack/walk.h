// The dice walker: tips that wander, and roll for a branch at every step.
#pragma once

#include "base/dice.h"
#include "crack/graph.h"
#include "field/field.h"

// A tip, before its step.
typedef struct {
  Vec at;
  double heading, length;
  uint32_t generation, steps;
} WalkerView;

// A number that is left NaN is drawn at random.
typedef struct {
  double turn, chance, fork;
  bool stops;
} Decision;

typedef struct {
  double heading; // NaN to draw one.
  double spread;  // NaN for the full circle.
  uint32_t count, steps;
  PerPlace turn, shortest_step, longest_step, fork;
  PerPlace chance; // Of a branch at each step, unless there are dice.
  PerPlace rate;   // Branches for each unit of length, on top of those.
  const Dice *dice;
  const Field *steer; // Headings, or NULL.
  PerPlace pull;      // The share of the way that a tip turns to them at each step.
  bool (*decide)(void *context, const WalkerView *view,
                 Decision *decision); // May be NULL. False ends all growth.
  void *context;
  bool avoid;
} WalkSpec;

CrackGraph *walk_grow(const CrackSpec *spec, const WalkSpec *walk);
