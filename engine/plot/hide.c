// Each region hides some spans of a piece, and what no span holds is kept. What lies on a region's
// outline is never hidden.
#include "geom/cut.h"
#include "geom/measure.h"
#include "plot/plot.h"

// More than an overlay's rounding.
static const double ON_OUTLINE = 2e-5;

typedef struct {
  Numbers shares;
  Points spans; // Each from x to y, as shares of the piece.
} Hidden;

static void hide_side(Hidden *hidden, const PenSegment *piece, const Region *region, bool inside) {
  cut_find_meetings(region, piece->from, piece->to, &hidden->shares);
  double from = 0;
  for (size_t i = 0; i < hidden->shares.count; from = hidden->shares.at[i++]) {
    Vec span = {from, hidden->shares.at[i]},
        middle = vec_lerp(piece->from, piece->to, (span.x + span.y) / 2);
    if (span.y > span.x && region_contains(region, middle) == inside &&
        !region_is_near(region, middle, ON_OUTLINE))
      array_push(&hidden->spans, span);
  }
}

static int compare_spans(const void *a, const void *b) {
  return ORDER(((const Vec *)a)->x, ((const Vec *)b)->x);
}

static void keep_the_rest(Hidden *hidden, const PenSegment *piece, PenSegments *kept) {
  if (!hidden->spans.count) {
    array_push(kept, *piece);
    return;
  }
  array_sort(&hidden->spans, compare_spans);
  array_push(&hidden->spans, (Vec){1, 1});
  double from = 0, length = vec_distance(piece->from, piece->to);
  for (const Vec *span = hidden->spans.at; span < hidden->spans.at + hidden->spans.count;
       from = greater(from, span++->y))
    if ((span->x - from) * length > 10 * ON_OUTLINE)
      array_push(kept,
                 (PenSegment){vec_lerp(piece->from, piece->to, from),
                              vec_lerp(piece->from, piece->to, span->x), piece->pen, piece->order});
  hidden->spans.count = 0;
}

static void hidden_free(Hidden *hidden) {
  array_free(&hidden->shares);
  array_free(&hidden->spans);
}

void pen_segments_clip(PenSegments *pieces, size_t first, const Region *region) {
  while (first < pieces->count && region->is_box &&
         box_holds(region->bounds, box_between(pieces->at[first].from, pieces->at[first].to)))
    first++;
  if (first == pieces->count) return;
  Hidden hidden = {0};
  PenSegments kept = {0};
  for (size_t i = first; i < pieces->count; i++) {
    hide_side(&hidden, &pieces->at[i], region, false);
    keep_the_rest(&hidden, &pieces->at[i], &kept);
  }
  pieces->count = first;
  array_append(pieces, kept.at, kept.count);
  array_free(&kept);
  hidden_free(&hidden);
}

void plot_hide(Plot *plot) {
  size_t count = plot->cover_orders.count;
  if (!count) return;
  Box *boxes = NEW(Box, count);
  for (size_t i = 0; i < count; i++)
    boxes[i] = box_grown(item_bounds(plot->covers, i), -ON_OUTLINE);
  BoxTree *tree = box_tree_new(boxes, count);
  Shapes **covers = NEW(Shapes *, count); // Each is made when it is first needed.
  Hidden hidden = {0};
  PenSegments kept = {0};
  for (const PenSegment *piece = plot->pieces.at; piece < plot->pieces.at + plot->pieces.count;
       piece++) {
    BoxSearch search = box_search(tree, box_between(piece->from, piece->to));
    bool may_show = piece->order < array_last(&plot->cover_orders);
    for (uint32_t i; may_show && (i = box_search_next(&search)) != NONE;) {
      if (plot->cover_orders.at[i] <= piece->order) continue;
      if (!covers[i]) covers[i] = shapes_select(plot->covers, &i, 1);
      hide_side(&hidden, piece, shapes_region(covers[i]), true);
      may_show = !hidden.spans.count || !vec_equal(array_last(&hidden.spans), (Vec){0, 1});
    }
    keep_the_rest(&hidden, piece, &kept);
  }
  SWAP(kept, plot->pieces);
  array_free(&kept);
  hidden_free(&hidden);
  for (size_t i = 0; i < count; i++) object_drop(covers[i]);
  memory_free((void *)covers);
  object_drop(tree);
  memory_free(boxes);
}
