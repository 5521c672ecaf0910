// A stroke's outline runs up the line's left side, round the end and back down the other side. On
// the inside of a sharp turn it goes through the corner itself, which keeps the winding positive.
#include "geom/stroke.h"

#include "geom/curve.h"
#include "geom/each_item.h"

const char *const CAP_NAMES[] = {"round", "butt", "square", NULL};
const char *const JOIN_NAMES[] = {"round", "miter", "bevel", NULL};

// A flat line with a half width at each point.
typedef struct {
  Points points;
  Numbers radii;
} Spine;

static void spine_add(Spine *spine, Vec point, double radius) {
  if (spine->points.count && vec_equal(point, array_last(&spine->points))) return;
  array_push(&spine->points, point);
  array_push(&spine->radii, radius);
}

static void spine_clear(Spine *spine) {
  spine->points.count = spine->radii.count = 0;
}

static void spine_free(Spine *spine) {
  array_free(&spine->points);
  array_free(&spine->radii);
}

static void turn_round(Shapes *out, Vec center, double radius, Vec from, double sweep) {
  if (radius > 0)
    shapes_arc_to(out, &(Matrix){radius, 0, 0, radius, center.x, center.y}, vec_angle(from), sweep);
}

// Passes the corner `at` on its left side.
static void add_join(Shapes *out, Vec before, Vec at, Vec after, double radius,
                     const Stroke *stroke) {
  Join join = stroke->join;
  double limit = stroke->miter_limit > 0 ? stroke->miter_limit : MITER_LIMIT;
  Vec arriving = vec_scale(vec_right(vec_unit(vec_sub(at, before))), -1);
  Vec leaving = vec_scale(vec_right(vec_unit(vec_sub(after, at))), -1);
  double sine = vec_cross(arriving, leaving);
  double cosine = vec_dot(arriving, leaving);
  Vec miter = vec_step(at, vec_add(arriving, leaving), radius / (1 + cosine));
  bool outside = sine >= 0;
  double shortest = lesser(vec_distance(before, at), vec_distance(at, after));
  bool fits = outside ? cosine > 0.995 || (join == JOIN_MITER && 1 + cosine >= 2 / (limit * limit))
                      : cosine > 0 && -sine * radius <= shortest / 2;
  if (fits) {
    shapes_line_to(out, miter);
    return;
  }
  shapes_line_to(out, vec_step(at, arriving, radius));
  if (!outside) shapes_line_to(out, at);
  if (outside && join == JOIN_ROUND)
    turn_round(out, at, radius, arriving, atan2_degrees(sine, cosine));
  else
    shapes_line_to(out, vec_step(at, leaving, radius));
}

// Crosses from the left of the line's end to its right. `ahead` points out of the line.
static void add_cap(Shapes *out, Vec end, Vec ahead, double radius, Cap cap) {
  Vec left = vec_scale(vec_right(ahead), -1);
  if (cap == CAP_SQUARE) end = vec_step(end, ahead, radius);
  shapes_line_to(out, vec_step(end, left, radius));
  if (cap == CAP_ROUND)
    turn_round(out, end, radius, left, 180);
  else if (radius > 0)
    shapes_line_to(out, vec_step(end, left, -radius));
}

static void begin_empty_contour(Shapes *out) {
  array_push(&out->contours, (Contour){.first = (uint32_t)out->points.count});
}

// `caps` are those of the start and of the end.
static void add_line(Shapes *out, const Vec *points, const double *radii, size_t count, bool closed,
                     const Stroke *stroke, const Cap caps[2]) {
  if (count == 0 || (count == 1 && caps[0] == CAP_BUTT)) return;
  closed &= count > 2;
  for (int back = 0; back < 2; back++) {
    if (closed || !back) begin_empty_contour(out);
    for (size_t k = !closed; k + !closed < count; k++) {
      size_t i = back ? count - 1 - k : k;
      Vec lower = points[(i + count - 1) % count];
      Vec higher = points[(i + 1) % count];
      add_join(out, back ? higher : lower, points[i], back ? lower : higher, radii[i], stroke);
    }
    if (!closed) {
      size_t end = back ? 0 : count - 1;
      Vec ahead = count == 1 ? (Vec){back ? -1 : 1, 0}
                             : vec_unit(vec_sub(points[end], points[back ? 1 : count - 2]));
      add_cap(out, points[end], ahead, radii[end], caps[!back]);
    }
    if (closed || back) shapes_close(out);
  }
}

void stroke_add_line(Shapes *out, const Vec *points, const double *radii, size_t count, bool closed,
                     const Stroke *stroke) {
  add_line(out, points, radii, count, closed, stroke, (Cap[]){stroke->cap, stroke->cap});
}

// An item for each few segments. Neighbours share a segment, so every corner lies within one.
static void add_pieces(Shapes *out, Spine *spine, bool loop, const Stroke *stroke) {
  enum { STEP = 6 };
  loop &= spine->points.count > 2;
  for (size_t i = 0; loop && i < 2; i++) spine_add(spine, spine->points.at[i], spine->radii.at[i]);
  Cap cap = loop ? CAP_BUTT : stroke->cap;
  for (size_t from = 0, to = 0; to < spine->points.count; from += STEP) {
    bool is_last = from + STEP + 2 >= spine->points.count;
    to = is_last ? spine->points.count : from + STEP + 2;
    add_line(out, spine->points.at + from, spine->radii.at + from, to - from, false, stroke,
             (Cap[]){from ? CAP_BUTT : cap, is_last ? cap : CAP_BUTT});
    shapes_end_item(out);
  }
}

static void destroy_profile(void *object) {
  object_drop(((WidthProfile *)object)->source);
}

const ObjectType WIDTH_PROFILE_TYPE = {"width profile", destroy_profile};

// Through three factors the curve is their parabola. Through more, each slope is the harmonic mean
// of those on either side, with which a cubic never overshoots.
static double taper_slope(const WidthProfile *profile, size_t at) {
  const double *taper = profile->taper;
  if (profile->taper_count == 3)
    return (taper[2] - taper[0]) / 2 + ((double)at - 1) * (taper[0] - 2 * taper[1] + taper[2]);
  if (at == 0) return taper[1] - taper[0];
  double before = taper[at] - taper[at - 1];
  if (at + 1 == profile->taper_count) return before;
  double after = taper[at + 1] - taper[at];
  return before * after > 0 ? 2 * before * after / (before + after) : 0;
}

static double taper_at(const WidthProfile *profile, double share) {
  if (!profile || !profile->taper_count) return 1;
  double last = (double)profile->taper_count - 1, place = clamp(share, 0, 1) * last;
  size_t at = (size_t)lesser(place, last - 1);
  double t = place - (double)at;
  return greater(
      0, lerp(profile->taper[at], profile->taper[at + 1], smoothstep(t)) +
             t * (1 - t) * ((1 - t) * taper_slope(profile, at) - t * taper_slope(profile, at + 1)));
}

// How many straight parts a line needs to follow the taper.
static double taper_parts(const WidthProfile *profile) {
  if (!profile) return 0;
  const double *taper = profile->taper;
  if (profile->taper_count != 3) return 12 * (double)profile->taper_count;
  return taper[1] == (taper[0] + taper[2]) / 2 ? 0 : 32;
}

// Whether the spine between two of its points is as good as one straight piece.
static bool is_straight(const Spine *spine, size_t from, size_t to, double tolerance) {
  const Vec *points = spine->points.at;
  for (size_t i = from + 1; i < to; i++) {
    double share = segment_project(points[from], points[to], points[i]);
    if (vec_distance(points[i], vec_lerp(points[from], points[to], share)) +
            fabs(spine->radii.at[i] - lerp(spine->radii.at[from], spine->radii.at[to], share)) >
        tolerance)
      return false;
  }
  return true;
}

// Scales the radii by the profile's source, and then drops the points that are not needed.
static void follow_source(Spine *spine, const WidthProfile *profile) {
  enum { LONGEST = 32 };
  size_t count = spine->points.count, kept = 1;
  double *factors = NEW(double, count);
  profile->sample(profile->source, spine->points.at, count, factors);
  for (size_t i = 0; i < count; i++) spine->radii.at[i] *= clamp(factors[i], 0, 1e6);
  memory_free(factors);
  for (size_t from = 0, to = 1; to < count; from = to++) {
    while (to + 1 < count && to - from < LONGEST &&
           is_straight(spine, from, to + 1, profile->step / 50))
      to++;
    spine->points.at[kept] = spine->points.at[to];
    spine->radii.at[kept++] = spine->radii.at[to];
  }
  spine->points.count = spine->radii.count = kept;
}

// Returns whether the spine is a loop. A taper or dashes open it at its first point.
static bool spine_of(const Shapes *shapes, const Contour *contour, const Stroke *stroke,
                     double width, Spine *spine) {
  Points line = {0};
  contour_flatten(shapes, contour, &line);
  const WidthProfile *profile = stroke->profile;
  size_t taper_count = profile ? profile->taper_count : 0;
  bool has_source = profile && profile->source;
  bool loop = contour->closed && !taper_count && !stroke->dash_count && line.count > 1;
  if (contour->closed && (!loop || has_source)) array_push(&line, line.at[0]);
  double length = 0;
  for (size_t i = 1; i < line.count; i++) length += vec_distance(line.at[i - 1], line.at[i]);
  double parts = taper_parts(profile);
  if (has_source) parts = greater(parts, length / profile->step);
  spine_clear(spine);
  spine_add(spine, line.at[0], width / 2 * taper_at(profile, 0));
  double walked = 0;
  for (size_t i = 1; i < line.count && length > 0; i++) {
    double step = vec_distance(line.at[i - 1], line.at[i]);
    int pieces = (int)greater(1, ceil(parts * step / length));
    for (int k = 1; k <= pieces; k++)
      spine_add(spine,
                k == pieces ? line.at[i] : vec_lerp(line.at[i - 1], line.at[i], (double)k / pieces),
                width / 2 * taper_at(profile, (walked + step * k / pieces) / length));
    walked += step;
  }
  array_free(&line);
  if (has_source) follow_source(spine, profile);
  if (has_source && loop && spine->points.count > 1) spine->radii.count = --spine->points.count;
  return loop;
}

typedef enum { AS_LINES, AS_CAPPED_LINES, AS_OUTLINES, AS_PIECES } Form;

// A square cap is the line carried on by half its width. `way` is the heading of a line of one
// point.
static void add_squared(Shapes *out, const Spine *spine, Vec way) {
  const Vec *points = spine->points.at;
  size_t last = spine->points.count - 1;
  shapes_move_to(out, vec_step(points[0], last ? vec_unit(vec_sub(points[1], points[0])) : way,
                               -spine->radii.at[0]));
  for (size_t i = 1; i < last; i++) shapes_line_to(out, points[i]);
  shapes_line_to(out, vec_step(points[last],
                               last ? vec_unit(vec_sub(points[last], points[last - 1])) : way,
                               spine->radii.at[last]));
}

static void emit(Shapes *out, Spine *spine, bool loop, Vec way, const Stroke *stroke, Form form) {
  if (form == AS_PIECES)
    add_pieces(out, spine, loop, stroke);
  else if (form == AS_OUTLINES)
    stroke_add_line(out, spine->points.at, spine->radii.at, spine->points.count, loop, stroke);
  else if (form == AS_CAPPED_LINES && stroke->cap == CAP_SQUARE &&
           !(loop && spine->points.count > 1))
    add_squared(out, spine, way);
  else
    shapes_add_points(out, spine->points.at, spine->points.count, loop);
}

static void emit_dashes(Shapes *out, const Spine *spine, const Stroke *stroke, Form form) {
  Spine dash = {0};
  Vec way = {1, 0};
  size_t phase = 0;
  double left = stroke->dashes[0] - stroke->dash_offset;
  while (left < 0) left += stroke->dashes[++phase % (size_t)stroke->dash_count];
  spine_add(&dash, spine->points.at[0], spine->radii.at[0]);
  for (size_t i = 1; i < spine->points.count; i++) {
    Vec from = spine->points.at[i - 1];
    Vec to = spine->points.at[i];
    double length = vec_distance(from, to);
    way = vec_unit(vec_sub(to, from));
    while (left < length) {
      double share = left / length;
      spine_add(&dash, vec_lerp(from, to, share),
                lerp(spine->radii.at[i - 1], spine->radii.at[i], share));
      if (phase++ % 2 == 0) emit(out, &dash, false, way, stroke, form);
      dash.points.at[0] = array_last(&dash.points);
      dash.radii.at[0] = array_last(&dash.radii);
      dash.points.count = dash.radii.count = 1;
      left += stroke->dashes[phase % (size_t)stroke->dash_count];
    }
    left -= length;
    spine_add(&dash, to, spine->radii.at[i]);
  }
  if (phase % 2 == 0) emit(out, &dash, false, way, stroke, form);
  spine_free(&dash);
}

typedef struct {
  const Shapes *shapes;
  const Stroke *stroke;
  Form form;
} Conversion;

static void convert_item(void *context, uint32_t item, Shapes *out) {
  const Conversion *all = context;
  Spine spine = {0};
  double width = per_item(all->stroke->width, item);
  FOR_CONTOURS (contour, all->shapes, item) {
    if (!(width > 0)) break;
    bool loop = spine_of(all->shapes, contour, all->stroke, width, &spine);
    if (all->stroke->dash_count)
      emit_dashes(out, &spine, all->stroke, all->form);
    else
      emit(out, &spine, loop, (Vec){1, 0}, all->stroke, all->form);
  }
  spine_free(&spine);
}

static Shapes *convert(const Shapes *shapes, const Stroke *stroke, Form form) {
  Shapes *out = shapes_make_each(shapes_count(shapes), shapes->points.count / 8, convert_item,
                                 &(Conversion){shapes, stroke, form});
  out->tidy = false;
  return out;
}

Shapes *stroke_dashed(const Shapes *shapes, const Stroke *stroke) {
  return convert(shapes, stroke, AS_LINES);
}

Shapes *stroke_dashed_with_caps(const Shapes *shapes, const Stroke *stroke) {
  return convert(shapes, stroke, AS_CAPPED_LINES);
}

Shapes *stroke_outlined(const Shapes *shapes, const Stroke *stroke) {
  return convert(shapes, stroke, AS_OUTLINES);
}

Shapes *stroke_pieces(const Shapes *shapes, const Stroke *stroke) {
  return convert(shapes, stroke, AS_PIECES);
}
