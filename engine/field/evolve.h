// Fields that are iterated on a grid by a rule, such as diffusion, waves or Life.
//
// A rule is a field for each value, made by arithmetic from the fields below and any others.
#pragma once

#include "base/error.h"
#include "field/field.h"
#include "geom/region.h"

enum { EVOLVE_MOST_CELLS = 16 << 20, EVOLVE_MOST_VALUES = 16 };

// Within a rule: the present value with that index; a field so many cells away; and the four
// neighbours' sum less four times the cell's own. Elsewhere they have no values.
Field *field_of_state(size_t index);
Field *field_near(const Field *field, int across, int down);
Field *field_laplacian(const Field *field);

typedef struct {
  const Shapes *within;
  double cell;
  size_t count;
  const Field *starts[EVOLVE_MOST_VALUES], *rules[EVOLVE_MOST_VALUES];
} EvolveSpec;

// The values of all the cells at one step.
typedef struct Evolved Evolved;
extern const ObjectType EVOLVED_TYPE;

Evolved *evolve_start(const EvolveSpec *spec, Error *error);

// Where a value stopped being a finite number.
typedef struct {
  size_t value;
  long step;
} BlowUp;

// NULL if the rule blows up.
Evolved *evolve_after(const Evolved *state, long steps, BlowUp *blow_up);

Field *evolved_field(const Evolved *state, size_t index);
