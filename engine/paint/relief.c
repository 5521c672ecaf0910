// Slopes come from the samples next to each one, so a pixel costs one height, and detail that is
// finer than a pixel flattens out.
#include "paint/relief.h"

#include "field/compiled.h"
#include "field/moved.h"
#include "paint/kernels.h"

enum { HEIGHT, GLOSS, METAL };

typedef struct {
  Paint paint;
  Light light;
  bool is_matt;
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

// The change from one sample to the next, from those on either side that have a height.
static inline double change_at(double before, double own, double after) {
  double both = (after - before) / 2;
  return !isnan(both) ? both : !isnan(after) ? after - own : !isnan(before) ? own - before : 0;
}

static void slopes_of_pixels(const Samples *samples, const double *heights, double *slopes_x,
                             double *slopes_y) {
  enum { STRIDE = TILE_COLS + 2 };
  double tile[(TILE_ROWS + 2) * STRIDE];
  memset(tile, 0xff, sizeof tile); // These bits are a NaN.
  for (size_t at = 0; at < samples->count; at += SPAN) {
    PixelSpan span = samples->spans[at / SPAN];
    memcpy(&tile[(span.row + 1) * STRIDE + span.col + 1], heights + at, SPAN * sizeof *tile);
  }
  Matrix m = matrix_inverse(&samples->to_page);
  for (size_t at = 0; at < samples->count; at += SPAN) {
    PixelSpan span = samples->spans[at / SPAN];
    const double *own = &tile[(span.row + 1) * STRIDE + span.col + 1];
    for (size_t i = 0; i < SPAN; i++, own++) {
      double across = change_at(own[-1], *own, own[1]);
      double down = change_at(own[-STRIDE], *own, own[STRIDE]);
      slopes_x[at + i] = across * m.xx + down * m.yx;
      slopes_y[at + i] = across * m.xy + down * m.yy;
    }
  }
}

// The next sample along an axis of its square, or else the one before, or else itself.
static size_t neighbor_of(const double *heights, size_t at, size_t place, size_t side, size_t gap) {
  return place + 1 < side && !isnan(heights[at + gap]) ? at + gap : place ? at - gap : at;
}

static void slopes_of_squares(const Samples *samples, const double *heights, double *slopes_x,
                              double *slopes_y) {
  size_t side = (size_t)samples->side, whole = samples->count - samples->count % (side * side);
  for (size_t at = 0, across = 0, down = 0; at < whole; at++) {
    size_t a = neighbor_of(heights, at, across, side, side);
    size_t b = neighbor_of(heights, at, down, side, 1);
    Vec own = samples_point(samples, at), to_a = vec_sub(samples_point(samples, a), own),
        to_b = vec_sub(samples_point(samples, b), own);
    double rise_a = heights[a] - heights[at], rise_b = heights[b] - heights[at];
    double rate = 1 / vec_cross(to_a, to_b);
    slopes_x[at] = (rise_a * to_b.y - rise_b * to_a.y) * rate;
    slopes_y[at] = (rise_b * to_a.x - rise_a * to_b.x) * rate;
    if (++down < side) continue;
    down = 0;
    if (++across == side) across = 0;
  }
  for (size_t at = whole; at < samples->count; at++) slopes_x[at] = slopes_y[at] = 0;
}

// For points in no order, the height is sampled again to each side.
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
  for (size_t i = 0; i < count; i++)
    slopes[i] =
        change_at(room[2 * count + i], input->fields[HEIGHT][i], room[3 * count + i]) / step;
  memory_free(room);
}

static void shade(const Paint *paint, const PaintInput *input, Tone *tones) {
  const Relief *self = (const Relief *)paint;
  const Samples *samples = input->samples;
  const Filter *filter = ((const Prepared *)input->prepared)->surroundings;
  size_t count = samples->count;
  double *slopes = memory_resize(NULL, 4 * count, sizeof(double));
  FilterValue *surroundings = filter ? (FilterValue *)(slopes + 2 * count) : NULL;
  if (samples->spans || samples->side > 1) {
    (samples->spans ? slopes_of_pixels : slopes_of_squares)(samples, input->fields[HEIGHT], slopes,
                                                            slopes + count);
  } else {
    slopes_along(paint, input, (Vec){1, 0}, slopes);
    slopes_along(paint, input, (Vec){0, 1}, slopes + count);
  }
  if (filter) filter_read(filter, samples, surroundings);
  ReliefSurface surface = {input->parts[0],      input->fields[HEIGHT], slopes,      slopes + count,
                           input->fields[GLOSS], input->fields[METAL],  surroundings};
  CPU_PICK(relief_tones)(&surface, &self->light, count, tones);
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
      .name = "relief", .shade = shade, .bound = bound, .prepare = prepare};
  Relief *self = paint_shaded(sizeof(Relief), &KIND);
  Paint *paint = &self->paint;
  Vec up = vec_heading(spec->elevation);
  self->light = (Light){vec_heading(spec->heading), up.y, up.x, spec->reach};
  self->is_matt = is_zero(spec->gloss) && is_zero(spec->metal);
  paint_include(paint, 0, spec->color);
  paint_include_field(paint, HEIGHT, spec->height);
  paint_include_field(paint, self->is_matt ? -1 : GLOSS, spec->gloss);
  paint_include_field(paint, self->is_matt ? -1 : METAL, spec->metal);
  paint->sharp = paint->is_textured = paint->reads_neighbors = true;
  HASH_NUMBERS(&paint->digest, spec->heading, spec->elevation, spec->reach);
  return paint;
}
