#include "field/cell_field.h"

// A Catmull-Rom spline reads two cells to each side, and the area may reach one beyond the grid.
enum { MARGIN = 3 };

typedef struct {
  Field field;
  CellGrid grid;
  const Region *within;
  double values[];
} CellField;

// The outline runs between the cells, so those just outside take the mean of their neighbours.
static void extend_outward(const CellGrid *grid, double *values) {
  ARRAY(size_t) cells = {0};
  Numbers means = {0};
  const ptrdiff_t stride = (ptrdiff_t)grid->stride, steps[] = {-1, 1, -stride, stride};
  for (int ring = 0; ring < 2 * MARGIN; ring++, cells.count = means.count = 0) {
    for (size_t at = grid->stride; at < cell_grid_size(grid) - grid->stride; at++) {
      if (!isnan(values[at])) continue;
      double sum = 0, count = 0;
      for (size_t k = 0; k < COUNT_OF(steps); k++)
        if (!isnan((values + at)[steps[k]])) sum += (values + at)[steps[k]], count++;
      if (count == 0) continue;
      array_push(&cells, at);
      array_push(&means, sum / count);
    }
    for (size_t i = 0; i < cells.count; i++) values[cells.at[i]] = means.at[i];
  }
  array_free(&cells);
  array_free(&means);
}

static double spline(const double *four, double t) {
  double a = four[0], b = four[1], c = four[2], d = four[3];
  return b + t / 2 * (c - a + t * (2 * a - 5 * b + 4 * c - d + t * (3 * (b - c) + d - a)));
}

// In cells, from the centre of the first.
static Vec place_in(const CellGrid *grid, Vec point) {
  return (Vec){clamp((point.x - grid->corner.x) / grid->cell - 0.5, -1, grid->cols),
               clamp((point.y - grid->corner.y) / grid->cell - 0.5, -1, grid->rows)};
}

static void sample_cells(const Field *field, const Vec *points, size_t count, double *values) {
  const CellField *cells = (const CellField *)field;
  const Region *within = cells->within;
  Side side = count > 4 ? region_side_of(within, box_around(points, count)) : SIDE_UNSURE;
  for (size_t i = 0; i < count; i++) {
    values[i] = NAN;
    // A point on the outline counts as inside.
    if (side == SIDE_OUTSIDE || !box_holds(within->bounds, box_at(points[i])) ||
        (side == SIDE_UNSURE && !within->is_box && !region_contains(within, points[i])))
      continue;
    Vec at = place_in(&cells->grid, points[i]), node = {floor(at.x), floor(at.y)};
    const double *row = cells->values + cell_index(&cells->grid, (int)node.x - 1, (int)node.y - 1);
    double across[4];
    for (int k = 0; k < 4; k++, row += cells->grid.stride) across[k] = spline(row, at.x - node.x);
    values[i] = spline(across, at.y - node.y);
  }
}

static FieldBounds bound_cells(const Field *field, const FieldArea *area) {
  const CellField *cells = (const CellField *)field;
  const CellGrid *grid = &cells->grid;
  Side side = region_side_of(cells->within, area->box);
  FieldBounds bounds = {INTERVAL_NONE, INFINITY, INFINITY, false};
  if (side == SIDE_OUTSIDE) return bounds;
  Vec from = place_in(grid, (Vec){area->box.left, area->box.top}),
      to = place_in(grid, (Vec){area->box.right, area->box.bottom});
  double low = INFINITY, high = -INFINITY;
  bool has_gap = side == SIDE_UNSURE;
  for (int row = (int)floor(from.y) - 1; row <= (int)floor(to.y) + 2; row++)
    for (int col = (int)floor(from.x) - 1; col <= (int)floor(to.x) + 2; col++) {
      double value = cells->values[cell_index(grid, col, row)];
      low = lesser(value, low), high = greater(value, high), has_gap |= isnan(value);
    }
  if (low > high) return bounds;
  // The spline's negative weights add up to at most 9/32, and its slope to 3 ranges in a cell.
  double range = high - low;
  bounds.values = (Interval){low - range * 9 / 32, high + range * 9 / 32, has_gap};
  if (!has_gap) bounds.steepness = 3 * range / grid->cell;
  bounds.is_smooth = !has_gap && grid->cell > 3 * area->pixel;
  return bounds;
}

static Interval bound_roughly(const Field *field, Box box) {
  return bound_cells(field, &(FieldArea){.box = box}).values;
}

Field *field_of_cells(const CellGrid *grid, const double *values, const Shapes *within) {
  static const FieldKind KIND = {.bound = bound_roughly, .bound_painted = bound_cells};
  CellGrid own = *grid;
  own.border = MARGIN + 1;
  own.stride = (size_t)grid->cols + 2 * (size_t)own.border;
  size_t size = cell_grid_size(&own);
  CellField *cells =
      field_new(sizeof(CellField) + size * sizeof(double), "cells", sample_cells, &KIND);
  cells->grid = own;
  cells->within = shapes_region(within);
  cells->field.owns[0] = object_keep(within);
  cells->field.sharp = true;
  for (size_t i = 0; i < size; i++) cells->values[i] = NAN;
  HASH_NUMBERS(&cells->field.digest, grid->cell);
  hash_join(&cells->field.digest, shapes_digest(within));
  for (int row = 0; row < grid->rows; row++) {
    const double *first = values + cell_index(grid, 0, row);
    memcpy(cells->values + cell_index(&own, 0, row), first, (size_t)grid->cols * sizeof *first);
    hash_numbers(&cells->field.digest, first, (size_t)grid->cols);
  }
  extend_outward(&own, cells->values);
  return &cells->field;
}
