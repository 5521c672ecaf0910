// The union is worked out on a flat copy. Each run of its edges that came from one curve is then
// replaced by that part of the curve.
#include "import/type_overlaps.h"

#include "geom/box_tree.h"
#include "geom/curve.h"
#include "geom/measure.h"
#include "geom/overlay.h"

static const double FLATNESS = 0.02; // How far the flat copy may stray from the curves.
static const double ROUNDING = 1e-3; // More than the union moves any point.

// An edge of the flat copy. On a curve, it runs from parameter `start` to `end`.
typedef struct {
  Vec from, to;
  const Vec *curve; // Or NULL.
  double start, end;
} Chord;

typedef struct {
  Shapes *shapes;
  ARRAY(Chord) chords;
  BoxTree *tree;
} FlatCopy;

static void flatten_contour(FlatCopy *flat, const Shapes *glyph, const Contour *contour) {
  const Vec *points = contour_points(glyph, contour);
  Points line = {0};
  array_push(&line, points[0]);
  for (uint32_t i = 0; i < contour->count; i++) {
    const Vec *curve = shapes_curve_at(glyph, contour->first + i) ? points + i : NULL;
    size_t first = line.count - 1;
    if (curve) {
      curve_flatten(curve, FLATNESS, &line);
      i += 2;
    } else {
      array_push(&line, points[(i + 1) % contour->count]);
    }
    double step = 1 / (double)(line.count - 1 - first);
    for (size_t k = 0; first + k + 1 < line.count; k++)
      array_push(&flat->chords, (Chord){line.at[first + k], line.at[first + k + 1], curve,
                                        (double)k * step, (double)(k + 1) * step});
  }
  shapes_add_points(flat->shapes, line.at, line.count, true);
  array_free(&line);
}

static BoxTree *index_chords(const FlatCopy *flat) {
  ARRAY(Box) boxes = {0};
  for (const Chord *chord = flat->chords.at; boxes.count < flat->chords.count; chord++)
    array_push(&boxes, box_grown(box_between(chord->from, chord->to), ROUNDING));
  BoxTree *tree = box_tree_new(boxes.at, boxes.count);
  array_free(&boxes);
  return tree;
}

// An edge of the union, with the curve that it lies on, if any.
static Chord trace_edge(const FlatCopy *flat, Vec from, Vec to) {
  BoxSearch search = box_search(flat->tree, box_at(vec_lerp(from, to, 0.5)));
  for (uint32_t i; (i = box_search_next(&search)) != NONE;) {
    Chord chord = flat->chords.at[i];
    if (!chord.curve || vec_equal(chord.from, chord.to) ||
        segment_distance(chord.from, chord.to, from) > ROUNDING ||
        segment_distance(chord.from, chord.to, to) > ROUNDING)
      continue;
    double span = chord.end - chord.start;
    return (Chord){from, to, chord.curve,
                   chord.start + span * segment_project(chord.from, chord.to, from),
                   chord.start + span * segment_project(chord.from, chord.to, to)};
  }
  return (Chord){.from = from, .to = to};
}

static bool continues(const Chord *one, const Chord *next) {
  return one->curve && one->curve == next->curve && fabs(one->end - next->start) < 1e-3;
}

// A third of the curve's derivative.
static Vec handle_at(const Vec curve[4], double t) {
  Vec a = vec_sub(curve[1], curve[0]), b = vec_sub(curve[2], curve[1]),
      c = vec_sub(curve[3], curve[2]);
  return vec_lerp(vec_lerp(a, b, t), vec_lerp(b, c, t), t);
}

static void add_run(Shapes *out, const Chord *run) {
  double span = run->end - run->start;
  if (run->curve)
    shapes_curve_to(out, vec_step(run->from, handle_at(run->curve, run->start), span),
                    vec_step(run->to, handle_at(run->curve, run->end), -span), run->to);
  else
    shapes_line_to(out, run->to);
}

static void add_with_curves(Shapes *out, const FlatCopy *flat, const Vec *ring, size_t count) {
  shapes_move_to(out, ring[0]);
  Chord run = trace_edge(flat, ring[0], ring[1]);
  for (size_t i = 1; i < count; i++) {
    Chord edge = trace_edge(flat, ring[i], ring[(i + 1) % count]);
    if (continues(&run, &edge)) {
      run.to = edge.to;
      run.end = edge.end;
    } else {
      add_run(out, &run);
      run = edge;
    }
  }
  add_run(out, &run);
  shapes_close(out);
}

// Fonts for engraving draw each stroke out and back. A union would erase those.
static bool has_single_lines(const Shapes *flat) {
  FOR_CONTOURS (ring, flat, 0)
    if (fabs(ring_signed_area(contour_points(flat, ring), ring->count)) <
        FLATNESS * contour_length(flat, ring))
      return true;
  return false;
}

Shapes *glyph_without_overlaps(const Shapes *glyph) {
  FlatCopy flat = {.shapes = shapes_new()};
  FOR_CONTOURS (contour, glyph, 0) flatten_contour(&flat, glyph, contour);
  shapes_end_item(flat.shapes);
  Shapes *united = shapes_tidied(flat.shapes), *result = NULL;
  bool has_overlaps =
      flat.chords.count && item_length(united, 0) < item_length(flat.shapes, 0) - 5 * FLATNESS;
  if (has_overlaps && !has_single_lines(flat.shapes) && !shapes_item_is_empty(united, 0)) {
    flat.tree = index_chords(&flat);
    result = shapes_new();
    FOR_CONTOURS (ring, united, 0)
      add_with_curves(result, &flat, contour_points(united, ring), ring->count);
    shapes_end_item(result);
    object_drop(flat.tree);
  }
  object_drop(united);
  object_drop(flat.shapes);
  array_free(&flat.chords);
  return result ? result : object_keep(glyph);
}
