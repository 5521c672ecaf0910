// Kahn's topological sort, and a way out of each cycle. Along a line of sight the higher is the
// nearer, so all that lies below a roof's height may be painted before all that lies above it.
#include "geom/face_order.h"

#include <math.h>

// For each face, others: those from `starts[face]` up to `starts[face + 1]`.
typedef struct {
  uint32_t *starts, *others;
} Links;

typedef struct {
  uint32_t waits;   // How many faces under it are not done.
  uint32_t visit;   // The last search for a cycle that passed it.
  double busy_with; // The height that it is being painted up to, or infinity.
  bool is_done;
} Progress;

typedef struct {
  Face *faces; // `low` rises as a wall is painted.
  Links under, over;
  Progress *progress;
  Indices ready;
  FacePainter *paint;
  void *context;
} Order;

static Links links_of(const Covers *covers, size_t count, bool is_under) {
  Links links = {NEW(uint32_t, count + 2), NEW(uint32_t, covers->count)};
  for (size_t i = 0; i < covers->count; i++)
    links.starts[2 + (is_under ? covers->at[i].over : covers->at[i].under)]++;
  for (size_t i = 0; i < count; i++) links.starts[i + 2] += links.starts[i + 1];
  for (const Cover *cover = covers->at; cover < covers->at + covers->count; cover++)
    links.others[links.starts[1 + (is_under ? cover->over : cover->under)]++] =
        is_under ? cover->under : cover->over;
  return links;
}

static void finish(Order *order, uint32_t face) {
  if (order->progress[face].is_done) return;
  order->paint(order->context, face, order->faces[face].low, order->faces[face].high);
  order->progress[face].is_done = true;
  for (uint32_t i = order->over.starts[face]; i < order->over.starts[face + 1]; i++)
    if (--order->progress[order->over.others[i]].waits == 0)
      array_push(&order->ready, order->over.others[i]);
}

typedef struct {
  uint32_t face, link;
  double level, was_busy_with;
} Step;

// Paints a face and all that it covers, but nothing above its height.
static void paint_through(Order *order, uint32_t top) {
  ARRAY(Step) path = {0};
  array_push(&path, (Step){top, order->under.starts[top], order->faces[top].high, INFINITY});
  while (path.count) {
    Step *step = &array_last(&path);
    Face *face = &order->faces[step->face];
    order->progress[step->face].busy_with = step->level;
    if (step->link < order->under.starts[step->face + 1]) {
      uint32_t other = order->under.others[step->link++];
      double level = fmin(step->level, order->faces[other].high);
      const Progress *progress = &order->progress[other];
      if (!progress->is_done && order->faces[other].low < step->level &&
          level < progress->busy_with)
        array_push(&path, (Step){other, order->under.starts[other], level, progress->busy_with});
      continue;
    }
    if (step->level == face->high) {
      finish(order, step->face);
    } else if (step->level > face->low) {
      order->paint(order->context, step->face, face->low, step->level);
      face->low = step->level;
    }
    order->progress[step->face].busy_with = step->was_busy_with;
    path.count--;
  }
  array_free(&path);
}

static uint32_t awaited_by(const Order *order, uint32_t face) {
  const uint32_t *other = order->under.others + order->under.starts[face];
  while (order->progress[*other].is_done) other++;
  return *other;
}

// Every face that is left waits for another, so going from one to the next leads into a cycle.
static uint32_t lowest_on_cycle(Order *order, uint32_t face, uint32_t visit) {
  for (; order->progress[face].visit != visit; face = awaited_by(order, face))
    order->progress[face].visit = visit;
  uint32_t lowest = face;
  for (uint32_t other = awaited_by(order, face); other != face; other = awaited_by(order, other))
    if (order->faces[other].high < order->faces[lowest].high) lowest = other;
  return lowest;
}

void faces_order(Face *faces, size_t count, const Covers *covers, FacePainter *paint,
                 void *context) {
  Order order = {faces,
                 links_of(covers, count, true),
                 links_of(covers, count, false),
                 NEW(Progress, count),
                 {0},
                 paint,
                 context};
  for (uint32_t i = 0; i < count; i++) {
    order.progress[i] =
        (Progress){order.under.starts[i + 1] - order.under.starts[i], 0, INFINITY, false};
    if (!order.progress[i].waits) array_push(&order.ready, i);
  }
  for (uint32_t taken = 0, left = 0, visit = 0; left < count;) {
    while (taken < order.ready.count) finish(&order, order.ready.at[taken++]);
    while (left < count && order.progress[left].is_done) left++;
    if (left < count) paint_through(&order, lowest_on_cycle(&order, left, ++visit));
  }
  void *blocks[] = {order.under.starts, order.under.others, order.over.starts, order.over.others,
                    order.progress};
  for (size_t i = 0; i < COUNT_OF(blocks); i++) memory_free(blocks[i]);
  array_free(&order.ready);
}
