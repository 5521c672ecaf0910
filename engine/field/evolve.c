// Each thread takes a band of rows through several steps in a copy of its own, so that the cells
// stay in its cache and the threads seldom meet. The copy has enough rows to either side for that,
// which lose their meaning step by step. No result depends on how the rows are shared out.
#include "base/threads.h"
#include "field/cell_field.h"
#include "field/kernels.h"

enum { BATCH = 224, WIDEST = 8, BAND_ROWS = 72, HALO_ROWS = 10 };

typedef struct {
  int first, end;
} Span;

// What all the states of one run share.
typedef struct {
  Object object;
  const Shapes *within;
  CellGrid grid;
  Rule rule;
  double *inside;  // 0 for a cell of the area, or else NaN.
  Span *spans;     // For each row, the columns that have such cells.
  double **others; // Those of the rule's that never change.
} Evolution;

struct Evolved {
  Object object;
  const Evolution *run;
  long step;
  double *values; // A grid for each, in turn.
};

static void destroy_evolution(void *object) {
  Evolution *run = object;
  for (size_t i = 0; run->others && i < run->rule.others.count; i++) memory_free(run->others[i]);
  memory_free((void *)run->others);
  memory_free(run->inside);
  memory_free(run->spans);
  rule_free(&run->rule);
  object_drop(run->within);
}

static void destroy_state(void *object) {
  Evolved *state = object;
  memory_free(state->values);
  object_drop(state->run);
}

static const ObjectType EVOLUTION_TYPE = {"evolution", destroy_evolution};
const ObjectType EVOLVED_TYPE = {"state", destroy_state};

static double *new_nans(size_t count) {
  double *values = memory_resize(NULL, count, sizeof(double));
  for (size_t i = 0; i < count; i++) values[i] = NAN;
  return values;
}

static Vec cell_center(const CellGrid *grid, int col, int row) {
  return vec_step(grid->corner, (Vec){col + 0.5, row + 0.5}, grid->cell);
}

static void find_inside(void *context, size_t row, int thread) {
  (void)thread;
  Evolution *run = context;
  Span *span = &run->spans[row];
  for (int col = 0; col < run->grid.cols; col++) {
    if (!region_contains(shapes_region(run->within), cell_center(&run->grid, col, (int)row)))
      continue;
    run->inside[cell_index(&run->grid, col, (int)row)] = 0;
    *span = (Span){span->end ? span->first : col, col + 1};
  }
}

typedef struct {
  const Evolution *run;
  const Field *field;
  double missing;
  double *cells;
} Sampling;

static void sample_row(void *context, size_t row, int thread) {
  (void)thread;
  const Sampling *job = context;
  Span span = job->run->spans[row];
  Vec points[FIELD_BATCH];
  for (int first = span.first; first < span.end; first += FIELD_BATCH) {
    size_t count = (size_t)lesser(FIELD_BATCH, span.end - first),
           at = cell_index(&job->run->grid, first, (int)row);
    for (size_t i = 0; i < count; i++)
      points[i] = cell_center(&job->run->grid, first + (int)i, (int)row);
    job->field->sample(job->field, points, count, job->cells + at);
    for (size_t i = at; i < at + count; i++)
      job->cells[i] = (isnan(job->cells[i]) ? job->missing : job->cells[i]) + job->run->inside[i];
  }
}

static bool lay_out(Evolution *run, double cell, Error *error) {
  const Region *region = shapes_region(run->within);
  if (!region->has_area) return fail(error, "'within' has no area; give a closed shape");
  Box box = region->bounds;
  double cols = greater(1, ceil(box_width(box) / cell - 1e-9)),
         rows = greater(1, ceil(box_height(box) / cell - 1e-9));
  if ((cols + 2 * WIDEST) * rows > 1.1 * EVOLVE_MOST_CELLS || cols * rows > EVOLVE_MOST_CELLS)
    return fail(error, "that would be %.0f x %.0f cells, and the limit is %d; make 'cell' larger",
                cols, rows, EVOLVE_MOST_CELLS);
  int border = run->rule.border;
  run->grid = (CellGrid){{box.left, box.top},
                         cell,
                         (int)cols,
                         (int)rows,
                         (size_t)cols + 2 * (size_t)border + WIDEST,
                         border};
  run->inside = new_nans(cell_grid_size(&run->grid));
  run->spans = NEW(Span, (size_t)rows);
  threads_for((size_t)rows, find_inside, run);
  for (int row = 0; row < run->grid.rows; row++)
    if (run->spans[row].end) return true;
  return fail(error, "no cell's centre lies in 'within'; make 'cell' smaller");
}

static Evolved *new_state(const Evolution *run, long step) {
  Evolved *state = object_new(&EVOLVED_TYPE, sizeof(Evolved));
  state->run = object_keep(run);
  state->step = step;
  state->values = new_nans(run->rule.count * cell_grid_size(&run->grid));
  return state;
}

Evolved *evolve_start(const EvolveSpec *spec, Error *error) {
  Evolution *run = object_new(&EVOLUTION_TYPE, sizeof(Evolution));
  run->within = object_keep(spec->within);
  Evolved *state = NULL;
  if (rule_compile(&run->rule, spec->rules, spec->count, error) &&
      lay_out(run, spec->cell, error)) {
    size_t size = cell_grid_size(&run->grid), rows = (size_t)run->grid.rows;
    run->others = NEW(double *, run->rule.others.count);
    for (size_t i = 0; i < run->rule.others.count; i++)
      if (run->rule.others.at[i])
        threads_for(rows, sample_row,
                    &(Sampling){run, run->rule.others.at[i], NAN, run->others[i] = new_nans(size)});
    state = new_state(run, 0);
    for (size_t i = 0; i < spec->count; i++)
      threads_for(rows, sample_row, &(Sampling){run, spec->starts[i], 0, state->values + i * size});
  }
  object_drop(run);
  return state;
}

// One thread's copy of a band.
typedef struct {
  double *cells, *slots;
  double **grids; // By the rule's numbers. Each begins at the same row.
  __typeof__(cells_operate_baseline) *operate;
  BlowUp blow_up;
} Band;

typedef struct {
  const Evolution *run;
  const Evolved *from;
  Evolved *to;
  size_t band_size;
  Band bands[THREADS_MAX];
} Round;

static const double *values_of(const Band *band, const Source *source, size_t at) {
  return source->kind == SOURCE_NUMBER ? &source->number
         : source->kind == SOURCE_GRID ? band->grids[source->index] + at
                                       : band->slots + source->index * BATCH;
}

static void run_instruction(const Band *band, const RuleInstruction *one, size_t stride, size_t at,
                            size_t count) {
  const double *a = values_of(band, &one->a, at);
  double *out = band->slots + one->slot * BATCH;
  if (one->action == RULE_LAPLACIAN)
    CPU_PICK(cells_laplacian)(a, stride, count, out);
  else if (one->action == RULE_NEAR)
    operator_apply_to(OPERATOR_DEFAULT,
                      (Operands){a + one->down * (ptrdiff_t)stride + one->across, a, 1, 1}, count,
                      out);
  else
    band->operate(one->operation,
                  &(Operands){a, values_of(band, &one->b, at), one->a.kind != SOURCE_NUMBER,
                              one->b.kind != SOURCE_NUMBER},
                  count, out);
}

static void note_blow_up(BlowUp *first, BlowUp found) {
  if (!first->step || found.step < first->step ||
      (found.step == first->step && found.value < first->value))
    *first = found;
}

// `origin` is the index in the whole grid at which the band's copy begins.
static void run_row(const Evolution *run, Band *band, const RulePass *pass, int row, size_t origin,
                    long step) {
  Span span = run->spans[row];
  for (int first = span.first; first < span.end; first += BATCH) {
    size_t count = ((size_t)lesser(BATCH, span.end - first) + WIDEST - 1) / WIDEST * WIDEST,
           at = cell_index(&run->grid, first, row) - origin;
    for (size_t i = 0; i < pass->instructions.count; i++)
      run_instruction(band, &pass->instructions.at[i], run->grid.stride, at, count);
    for (size_t i = 0; i < pass->results.count; i++) {
      const Source *result = &pass->results.at[i];
      if (!CPU_PICK(cells_store)(values_of(band, result, at), result->kind != SOURCE_NUMBER,
                                 run->inside + origin + at, count,
                                 band->grids[pass->first_grid + i] + at) &&
          pass->first_grid == run->rule.count)
        note_blow_up(&band->blow_up, (BlowUp){i, step});
    }
  }
}

static void run_band(void *context, size_t index, int thread) {
  Round *round = context;
  const Evolution *run = round->run;
  const CellGrid *grid = &run->grid;
  const Rule *rule = &run->rule;
  Band *band = &round->bands[thread];
  size_t grid_count = 2 * rule->count + rule->others.count, size = cell_grid_size(grid);
  if (!band->cells) {
    band->cells = memory_resize(NULL, grid_count * round->band_size, sizeof(double));
    band->slots = NEW(double, (rule->slot_count + 1) * BATCH);
    band->operate = CPU_PICK(cells_operate);
    band->grids = NEW(double *, grid_count);
  }
  int top = (int)index * BAND_ROWS, bottom = (int)lesser(top + BAND_ROWS, grid->rows),
      halo = rule->reach * (int)(round->to->step - round->from->step);
  size_t origin = (size_t)greater(0, top - halo) * grid->stride,
         length = (size_t)lesser((double)round->band_size, (double)(size - origin));
  for (size_t i = 0; i < grid_count; i++) {
    double *fixed = i < 2 * rule->count ? NULL : run->others[i - 2 * rule->count];
    band->grids[i] = fixed ? fixed + origin : band->cells + i * round->band_size;
    const double *start = i < rule->count ? round->from->values + i * size : run->inside;
    if (!fixed) memcpy(band->grids[i], start + origin, length * sizeof(double));
  }
  for (long step = round->from->step + 1; step <= round->to->step; step++) {
    for (const RulePass *pass = rule->passes.at; pass <= &array_last(&rule->passes); pass++) {
      halo -= pass->reach;
      for (int row = (int)greater(0, top - halo); row < lesser(grid->rows, bottom + halo); row++)
        run_row(run, band, pass, row, origin, step);
    }
    for (size_t i = 0; i < rule->count; i++) SWAP(band->grids[i], band->grids[rule->count + i]);
  }
  size_t first = cell_index(grid, 0, top);
  for (size_t i = 0; i < rule->count; i++)
    memcpy(round->to->values + i * size + first, band->grids[i] + first - origin,
           ((size_t)(bottom - top - 1) * grid->stride + (size_t)grid->cols) * sizeof(double));
}

Evolved *evolve_after(const Evolved *state, long steps, BlowUp *blow_up) {
  const Evolution *run = state->run;
  int reach = run->rule.reach;
  long most_steps = reach ? (long)greater(1, floor((double)HALO_ROWS / reach)) : 64,
       last = state->step + steps;
  Round *round = NEW(Round, 1);
  round->run = run;
  round->band_size =
      (size_t)(BAND_ROWS + 2 * (most_steps * reach + run->grid.border) + 1) * run->grid.stride;
  Evolved *now = object_keep(state), *spare = NULL;
  *blow_up = (BlowUp){0};
  while (now->step < last && !blow_up->step) {
    round->from = now;
    round->to = spare ? spare : new_state(run, 0);
    round->to->step = last - now->step < most_steps ? last : now->step + most_steps;
    threads_for((size_t)(run->grid.rows + BAND_ROWS - 1) / BAND_ROWS, run_band, round);
    for (int i = 0; i < threads_count(); i++)
      if (round->bands[i].blow_up.step) note_blow_up(blow_up, round->bands[i].blow_up);
    spare = now == state ? NULL : now;
    if (!spare) object_drop(now);
    now = round->to;
  }
  for (size_t i = 0; i < THREADS_MAX; i++) {
    memory_free(round->bands[i].cells);
    memory_free(round->bands[i].slots);
    memory_free((void *)round->bands[i].grids);
  }
  memory_free(round);
  object_drop(spare);
  if (blow_up->step) object_drop(now);
  return blow_up->step ? NULL : now;
}

Field *evolved_field(const Evolved *state, size_t index) {
  const Evolution *run = state->run;
  return field_of_cells(&run->grid, state->values + index * cell_grid_size(&run->grid),
                        run->within);
}
