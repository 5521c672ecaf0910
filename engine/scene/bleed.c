#include "scene/bleed.h"

#include "geom/curve.h"
#include "geom/measure.h"
#include "paint/moved.h"
#include "paint/shader.h"
#include "scene/cover.h"
#include "scene/window.h"

typedef struct {
  Scene *scene;
  Box sheet, wider;
  bool has_bleed;
} Bleeding;

// Shapes that were cut to the sheet end within this much of its edge.
static const double ON_EDGE = 1e-3;

enum { LEFT = 1, TOP = 2, RIGHT = 4, BOTTOM = 8 };

static int sides_reached(Box sheet, Vec point) {
  Box inner = box_grown(sheet, -ON_EDGE);
  return (point.x <= inner.left) * LEFT | (point.y <= inner.top) * TOP |
         (point.x >= inner.right) * RIGHT | (point.y >= inner.bottom) * BOTTOM;
}

static Vec pushed_out(Vec point, int sides, Box wider) {
  if (sides & LEFT) point.x = lesser(point.x, wider.left);
  if (sides & TOP) point.y = lesser(point.y, wider.top);
  if (sides & RIGHT) point.x = greater(point.x, wider.right);
  if (sides & BOTTOM) point.y = greater(point.y, wider.bottom);
  return point;
}

// Each edge that runs along or beyond a side of the sheet is moved outward, and joined to its old
// ends. The area within the sheet is thus the same. False if that would change nothing.
static bool add_extruded(Shapes *out, const Points *ring, const Bleeding *job) {
  Points moved = {0};
  bool changes = false;
  for (size_t i = 0, count = ring->count; i < count; i++) {
    Vec point = ring->at[i];
    int sides = sides_reached(job->sheet, point),
        arriving = sides & sides_reached(job->sheet, ring->at[(i + count - 1) % count]),
        leaving = sides & sides_reached(job->sheet, ring->at[(i + 1) % count]);
    if (!arriving) array_push(&moved, point);
    if (!arriving && !leaving) continue;
    array_push(&moved, pushed_out(point, sides, job->wider));
    changes |= !vec_equal(point, array_last(&moved));
    if (!leaving) array_push(&moved, point);
  }
  if (changes) shapes_add_points(out, moved.at, moved.count, true);
  array_free(&moved);
  return changes;
}

static bool fills_box(const Shapes *shapes, Box box) {
  if (shapes_count(shapes) != 1) return false;
  Box bounds = shapes_bounds(shapes);
  return box_holds(box_grown(bounds, ON_EDGE), box) &&
         fabs(item_signed_area(shapes, 0)) > (1 - 1e-9) * box_width(bounds) * box_height(bounds);
}

// NULL where the shapes stay as they are. Without a bleed only a ground grows, to cover the sliver
// that a paper of nearly the same shape leaves; other outlines on the trim must stay for a plot.
static Shapes *extruded(const Bleeding *job, const Shapes *shapes, const Matrix *to_page) {
  if (box_holds(box_grown(job->sheet, -ON_EDGE), matrix_apply_box(to_page, shapes_bounds(shapes))))
    return NULL;
  Shapes *placed = shapes_moved(shapes, to_page), *grown = shapes_new();
  grown->lettering = shapes->lettering;
  Points ring = {0};
  bool may_grow = job->has_bleed || fills_box(placed, job->sheet), changes = false;
  for (size_t item = 0; may_grow && item < shapes_count(placed); item++) {
    FOR_CONTOURS (contour, placed, item) {
      contour_flatten(placed, contour, &ring);
      if (contour->closed && add_extruded(grown, &ring, job))
        changes = true;
      else
        shapes_add_contour(grown, placed, contour);
    }
    shapes_end_item(grown);
  }
  Matrix back = matrix_inverse(to_page);
  Shapes *result = changes ? shapes_moved(grown, &back) : NULL;
  array_free(&ring);
  object_drop(grown);
  object_drop(placed);
  return result;
}

// Whether a paint is opaque in the middle of each side of a box.
static bool is_opaque_round(const Paint *paint, Box box) {
  double x = (box.left + box.right) / 2, y = (box.top + box.bottom) / 2;
  Vec points[] = {{box.left, y}, {box.right, y}, {x, box.top}, {x, box.bottom}};
  Tone tones[COUNT_OF(points)];
  paint_sample(paint, points, COUNT_OF(points), box_size(box) / 200, tones);
  for (size_t i = 0; i < COUNT_OF(points); i++)
    if (tone_color(tones[i]).a < 0.99) return false;
  return true;
}

// Whether a draw is an opaque ground whose paint ends short of the wider bleed, as an image does.
static bool ends_short(const Bleeding *job, const Draw *draw, const Matrix *to_page) {
  if (draw->stroke || !draw->paint->kind || draw->paint->gradient || !job->has_bleed ||
      box_holds(job->sheet, job->wider) || !draw_items_are_opaque(draw))
    return false;
  Matrix back = matrix_inverse(to_page);
  Box sheet = matrix_apply_box(&back, job->sheet), wider = matrix_apply_box(&back, job->wider);
  return fills_box(draw->shapes, sheet) && !paint_is_opaque_in(draw->paint, wider) &&
         is_opaque_round(draw->paint, box_grown(sheet, -box_size(sheet) / 200)) &&
         !is_opaque_round(draw->paint, wider);
}

// Fills the eight boxes round the sheet with the paint's mirror images, as print shops do.
static void add_mirrored(const Bleeding *job, size_t into, const Node *node,
                         const Matrix *to_page) {
  // The mirrors lie a little within the sheet, so that the paint's soft edge leaves no seam.
  Box axes = box_grown(job->sheet, -box_size(job->sheet) / 1000), wider = job->wider;
  const double xs[] = {wider.left, axes.left, axes.right, wider.right},
               ys[] = {wider.top, axes.top, axes.bottom, wider.bottom};
  Matrix back = matrix_inverse(to_page);
  for (int i = 0; i < 9; i++) {
    int col = i % 3, row = i / 3;
    Box box = {xs[col], ys[row], xs[col + 1], ys[row + 1]};
    if (i == 4 || box_is_empty(box)) continue;
    Matrix mirror = {col == 1 ? 1 : -1,
                     0,
                     0,
                     row == 1 ? 1 : -1,
                     col == 1 ? 0 : 2 * xs[1 + col / 2],
                     row == 1 ? 0 : 2 * ys[1 + row / 2]};
    Draw draw = node->draw;
    draw.shapes = box_shape(matrix_apply_box(&back, box_grown(box, box_size(job->sheet) / 1000)));
    draw.paint = paint_moved(draw.paint, matrix_then(matrix_then(*to_page, mirror), back));
    scene_add_draw(job->scene, into, &draw, node->place);
    object_drop(draw.paint);
    object_drop(draw.shapes);
  }
}

static void add_draw(const Bleeding *job, size_t into, const Node *node, const Matrix *to_page) {
  Draw draw = node->draw;
  bool is_mirrored = ends_short(job, &draw, to_page);
  if (is_mirrored) add_mirrored(job, into, node, to_page);
  Shapes *grown = draw.stroke || is_mirrored ? NULL : extruded(job, draw.shapes, to_page);
  draw.shapes = grown ? grown : node->given;
  scene_add_draw(job->scene, into, &draw, node->place);
  object_drop(grown);
}

static void add_nodes(const Bleeding *job, size_t into, const Layer *layer, Matrix to_page) {
  for (const Node *node = layer->nodes.at; node < layer->nodes.at + layer->nodes.count; node++) {
    if (!node->layer) {
      add_draw(job, into, node, &to_page);
      continue;
    }
    Layer settings = *node->layer;
    Matrix inner = matrix_then(settings.matrix, to_page);
    Shapes *grown = settings.clip ? extruded(job, settings.clip, &inner) : NULL,
           *clip = grown ? fill_areas(&(Draw){.shapes = grown}, &MATRIX_IDENTITY) : NULL;
    if (clip) settings.clip = clip;
    add_nodes(job, scene_add_empty_copy(job->scene, into, settings), node->layer, inner);
    object_drop(clip);
    object_drop(grown);
  }
}

void scene_add_bleeding(Scene *scene, size_t layer, const Scene *source, Box wider) {
  Bleeding job = {scene, page_sheet(&source->page), wider, source->page.bleed > 0};
  add_nodes(&job, layer, source->layers.at[0], MATRIX_IDENTITY);
}
