// Lindenmayer systems: rewriting a word, and drawing it with a turtle.
#pragma once

#include "base/error.h"
#include "geom/shapes.h"

typedef uint16_t Symbol; // An index of `commands`.
typedef ARRAY(Symbol) Word;

typedef enum {
  TURTLE_NOTHING,
  TURTLE_DRAW,
  TURTLE_MOVE,
  TURTLE_TURN,
  TURTLE_SWAP, // Left for right.
  TURTLE_SCALE,
  TURTLE_PUSH,
  TURTLE_POP,
  TURTLE_BEGIN, // A polygon.
  TURTLE_END,
  TURTLE_COLOR,
  TURTLE_RECOLOR, // By an amount.
} Action;

// In the order of Action, ending in NULL.
extern const char *const ACTION_NAMES[];

typedef struct {
  Action action;
  double amount;
  int compass; // Fractint's turtle keeps two headings, and each command uses one.
  uint32_t first_rule, rule_count;
} Command;

typedef struct {
  const Symbol *symbols;
  size_t count;
  double weight;
} Rule;

typedef struct {
  const Command *commands;
  size_t command_count;
  const Rule *rules;
  Rule axiom;
  uint32_t iterations;
  uint64_t seed;
  double heading;
} LSystem;

// Refuses a word that could grow too long, before it makes any of it.
bool lsystem_expand(const LSystem *system, Word *word, Error *error);

typedef struct {
  Shapes *shapes; // An item for each run without a fork, and for each polygon.
  Numbers depths, colors, filled;
} Tracks;

Tracks turtle_draw(const LSystem *system, const Word *word);
