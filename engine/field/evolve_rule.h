// A rule (evolve.h) as a program over grids of cells.
#pragma once

#include "field/evolve.h"

// Rows lie one after another, `stride` apart, with a border all round. A cell of the border, or one
// that is outside the area, holds NaN.
typedef struct {
  Vec corner;
  double cell;
  int cols, rows;
  size_t stride;
  int border;
} CellGrid;

static inline size_t cell_index(const CellGrid *grid, int col, int row) {
  return (size_t)(row + grid->border) * grid->stride + (size_t)(col + grid->border);
}

static inline size_t cell_grid_size(const CellGrid *grid) {
  return (size_t)(grid->rows + 2 * grid->border + 1) * grid->stride;
}

typedef enum { SOURCE_NUMBER, SOURCE_GRID, SOURCE_SLOT } SourceKind;

// Where an instruction finds an operand. A slot holds an earlier instruction's results.
typedef struct {
  SourceKind kind;
  size_t index;
  double number;
} Source;

typedef enum { RULE_OPERATE, RULE_NEAR, RULE_LAPLACIAN } RuleAction;

typedef struct {
  RuleAction action;
  Operator operation;
  Source a, b;
  int across, down;
  size_t slot;
} RuleInstruction;

// One sweep over the cells, which fills some grids. A value that is read at a neighbour must be
// known there first, so it has a pass before those that read it.
typedef struct {
  ARRAY(RuleInstruction) instructions;
  ARRAY(Source) results;
  size_t first_grid; // Of those that the results go to.
  int reach;         // In rows.
} RulePass;

// The grids are numbered: first the values, then their next values, and then the `others`.
typedef struct {
  size_t count; // Of the values.
  // A field that never changes, which is sampled once, or NULL for a grid that a pass fills.
  ARRAY(const Field *) others;
  ARRAY(RulePass) passes; // The last gives the next values.
  size_t slot_count;
  int reach;  // Of all the passes together.
  int border; // The farthest that any instruction reads.
} Rule;

// It borrows the fields. Whatever it returns, call rule_free.
bool rule_compile(Rule *rule, const Field *const *fields, size_t count, Error *error);
void rule_free(Rule *rule);
