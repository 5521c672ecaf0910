#include "paint/relief.h"

#include "field/compiled.h"
#include "field/kernels.h"
#include "field/roughness.h"
#include "paint/kernels.h"

enum { HEIGHT, GLOSS, METAL };

typedef struct {
  Paint paint;
  Light light;
  bool is_matt;
  double print_pixel;
} Relief;

typedef struct {
  Object object;
  Filter *surroundings;  // NULL with no shadows.
  CompiledField *height; // NULL if it would have to be prepared again, for so rare a use.
} Prepared;

static void destroy(void *object) {
  object_drop(((Prepared *)object)->surroundings);
  object_drop(((Prepared *)object)->height);
}

static void *prepare(const void *owner, Box area, double pixel) {
  static const ObjectType TYPE = {"prepared relief", destroy};
  const Relief *self = owner;
  const Field *height = self->paint.fields[HEIGHT];
  Prepared *made = object_new(&TYPE, sizeof(Prepared));
  if (self->light.reach > pixel / 4)
    made->surroundings = surroundings_new(height, &self->light, area, pixel);
  if (!height->is_prepared) made->height = field_compile(height, area, pixel);
  return made;
}

// For points in no order, the height is sampled again to each side. Its slopes are doubles.
static void slopes_along(const Paint *paint, const PaintInput *input, Vec way, double *slopes) {
  const CompiledField *compiled = ((const Prepared *)input->prepared)->height;
  size_t count = input->samples->count;
  double *room = memory_resize(NULL, 4 * count, sizeof(double)), step = input->samples->pixel / 2;
  for (size_t side = 0; side < 2; side++) {
    Vec shift = vec_scale(way, side ? step : -step);
    Samples moved = samples_moved(input->samples, &(Matrix){1, 0, 0, 1, shift.x, shift.y}, room);
    if (compiled)
      compiled_field_run(compiled, &moved, step / 500, room + (2 + side) * count);
    else
      field_fill_exactly(paint->fields[HEIGHT], &moved, room + (2 + side) * count);
  }
  for (size_t i = 0; i < count; i++) {
    double before = room[2 * count + i], after = room[3 * count + i],
           own = value_at(input->fields[HEIGHT], i);
    double both = (after - before) / 2;
    slopes[i] = (!isnan(both)     ? both
                 : !isnan(after)  ? after - own
                 : !isnan(before) ? own - before
                                  : 0) /
                step;
  }
  memory_free(room);
  if (!input->fields[HEIGHT].is_double)
    CPU_PICK(convert)((Operand){slopes, 1, 0}, true, count, false, slopes);
}

static void shade(const Paint *paint, const PaintInput *input, Tone *tones) {
  const Relief *self = (const Relief *)paint;
  const Samples *samples = input->samples;
  const Filter *filter = ((const Prepared *)input->prepared)->surroundings;
  size_t count = samples->count;
  bool is_double = input->fields[HEIGHT].is_double;
  double *slopes = memory_resize(NULL, 5 * count, sizeof(double));
  float *planes = (float *)(slopes + 2 * count), *lost = planes + 4 * count;
  ReliefSurface surface = {.colors = input->parts[0],
                           .heights = input->fields[HEIGHT].at,
                           .slopes_x = slopes,
                           .slopes_y = slopes + count,
                           .gloss = input->fields[GLOSS].at,
                           .metal = input->fields[METAL].at};
  if (samples->spans || samples->side) {
    CPU_PICK_FOR(is_double, slopes_find)(samples, surface.heights, slopes, slopes + count);
  } else {
    slopes_along(paint, input, (Vec){1, 0}, slopes);
    slopes_along(paint, input, (Vec){0, 1}, slopes + count);
  }
  for (size_t k = 0; filter && k < COUNT_OF(surface.surroundings); k++)
    surface.surroundings[k] = planes + k * count;
  if (filter) filter_read_planes(filter, samples, surface.surroundings);
  if (input->bounds->reads_detail && !samples->is_exact &&
      roughness_find(input->evaluator, input->first_node, samples, self->print_pixel, lost,
                     lost + count)) {
    surface.lost_heights = lost;
    surface.lost_slopes = lost + count;
  }
  CPU_PICK_FOR(is_double, relief_tones)(&surface, &self->light, count, tones);
  memory_free(slopes);
}

static void bound(const Paint *paint, PaintBounds *bounds) {
  const Relief *self = (const Relief *)paint;
  const PaintBounds *color = bounds->parts[0];
  Interval height = bounds->fields[HEIGHT];
  bounds->is_opaque = color->is_opaque && !height.may_miss;
  if (interval_is_none(height) || (color->is_flat && !color->tone[3])) {
    bounds->is_flat = true;
  } else if (self->is_matt && color->is_flat && interval_is_constant(height)) {
    Box near = box_grown(bounds->box, 1.2 * self->light.reach + 4 * bounds->pixel);
    bounds->is_flat = interval_is_constant(field_bound(paint->fields[HEIGHT], near));
    bounds->tone = color->tone;
  }
  bounds->reads_detail = bounds->pixel > 1.05 * self->print_pixel;
  // The errors that a tolerance lets in are smooth, so they change a slope by far less than this.
  bounds->tolerances[HEIGHT] = bounds->pixel * (self->is_matt ? 0.03 : 0.01);
  bounds->tolerances[GLOSS] = bounds->tolerances[METAL] = 0.002;
}

static bool is_zero(const Field *field) {
  Interval all = field_bound(field, (Box){-1e12, -1e12, 1e12, 1e12});
  return all.high <= 0;
}

Paint *paint_relief(const ReliefSpec *spec) {
  static const PaintKind KIND = {
      .name = "relief", .shade = shade, .bound = bound, .prepare = prepare, .locates_itself = true};
  Relief *self = paint_shaded(sizeof(Relief), &KIND);
  Paint *paint = &self->paint;
  Vec up = vec_heading(spec->elevation);
  self->light = (Light){vec_heading(spec->heading), up.y, up.x, spec->reach};
  self->print_pixel = spec->print_pixel;
  self->is_matt = is_zero(spec->gloss) && is_zero(spec->metal);
  paint_include(paint, 0, spec->color);
  paint_include_field(paint, HEIGHT, spec->height);
  paint_include_field(paint, self->is_matt ? -1 : GLOSS, spec->gloss);
  paint_include_field(paint, self->is_matt ? -1 : METAL, spec->metal);
  paint->sharp = paint->is_textured = paint->reads_neighbors = true;
  HASH_NUMBERS(&paint->digest, spec->heading, spec->elevation, spec->reach);
  return paint;
}
