// Each round throws darts for a smaller radius than the last. A dart with that much room becomes a
// circle, and grows until it touches something.
#include "field/packing.h"

#include "base/random.h"
#include "field/survey.h"
#include "geom/buckets.h"
#include "geom/curve.h"

// The radius from one round to the next, how far a circle may outgrow it, and the darts' pitch in
// radii. The last round is finer, so as to leave few gaps.
static const double SHRINK = 0.8, GROWTH = 2, PITCH = 2.2, LAST_PITCH = 0.7;
static const double MOST_DARTS = 5e7;

typedef struct {
  const PackingSpec *spec;
  const Region *area, *walls;
  Random random;
  Points *centers;
  Numbers *radii;
  Buckets buckets;
  bool has_collapsed;
} Packing;

static void list_circle(Packing *packing, uint32_t i) {
  buckets_add(&packing->buckets, box_grown(box_at(packing->centers->at[i]), packing->radii->at[i]),
              i);
}

static void throw_dart(Packing *packing, Vec at, double target) {
  const PackingSpec *spec = packing->spec;
  double smallest = field_at(spec->smallest, at), largest = field_at(spec->largest, at);
  packing->has_collapsed |= smallest <= 0 && region_contains(packing->area, at);
  if (!(smallest > 0 && largest >= smallest)) return;
  double room = lesser(largest, GROWTH * target),
         needed = greater(smallest, lesser(target, largest));
  BucketSearch search = buckets_search(&packing->buckets, box_grown(box_at(at), room + spec->gap));
  for (uint32_t i; room >= needed && (i = buckets_next(&search)) != NONE;)
    room =
        lesser(room, vec_distance(at, packing->centers->at[i]) - packing->radii->at[i] - spec->gap);
  if (room < needed || !region_contains(packing->area, at)) return;
  room = region_nearest_within(packing->walls, at, room, &(Vec){0, 0});
  if (room < needed) return;
  array_push(packing->centers, at);
  array_push(packing->radii, room);
  list_circle(packing, (uint32_t)packing->radii->count - 1);
}

// Two radii and a gap lie between centres, so with a wide gap fewer darts will do.
static double pitch_for(const PackingSpec *spec, double target, bool is_last) {
  return (is_last ? LAST_PITCH : PITCH) * (target + spec->gap / 4);
}

static double darts_along(double side, double pitch) {
  return greater(ceil(side / pitch), 4);
}

// One dart in each square of a grid. Four sweeps share them, so that no circle's neighbours all
// come from one side.
static void throw_round(Packing *packing, double target, bool is_last) {
  Box box = packing->area->bounds;
  double pitch = pitch_for(packing->spec, target, is_last);
  size_t cols = (size_t)darts_along(box_width(box), pitch),
         rows = (size_t)darts_along(box_height(box), pitch);
  packing->buckets = buckets_new(box, 2 * GROWTH * target + packing->spec->gap, MOST_DARTS);
  for (uint32_t i = 0; i < packing->radii->count; i++) list_circle(packing, i);
  for (size_t sweep = 0; sweep < 4; sweep++)
    for (size_t row = sweep % 2; row < rows && !packing->has_collapsed; row += 2)
      for (size_t col = (sweep + sweep / 2) % 2; col < cols; col += 2) {
        Vec at;
        at.x =
            lerp(box.left, box.right, ((double)col + random_unit(&packing->random)) / (double)cols);
        at.y =
            lerp(box.top, box.bottom, ((double)row + random_unit(&packing->random)) / (double)rows);
        throw_dart(packing, at, target);
      }
  buckets_free(&packing->buckets);
}

bool pack_circles(const PackingSpec *spec, Points *centers, Numbers *radii, Error *error) {
  const Region *area = shapes_region(spec->within);
  Box box = area->bounds;
  if (!area->has_area || !(lesser(box_width(box), box_height(box)) > 1e-9)) return true;
  double least = lesser(survey_lengths(area, spec->smallest).low, box_size(box)),
         most = lesser(survey_lengths(area, spec->largest).high, box_size(box) / 2),
         pitch = pitch_for(spec, least, true);
  if (darts_along(box_width(box), pitch) * darts_along(box_height(box), pitch) > MOST_DARTS)
    return fail(error, "over 5 million of the smallest circles would fit in these bounds; make the "
                       "least radius larger");
  Shapes *flat = spec->within->disjoint ? shapes_flat(spec->within) : NULL;
  Packing packing = {spec,
                     area,
                     flat ? region_of_contours(flat, false) : object_keep(area),
                     random_from(spec->seed),
                     centers,
                     radii,
                     .has_collapsed = false};
  double target = most;
  // Beside the gap, far smaller radii are all alike.
  while (target > greater(least, spec->gap / 1000)) {
    throw_round(&packing, target, false);
    target *= SHRINK;
  }
  throw_round(&packing, least, true);
  object_drop(packing.walls);
  object_drop(flat);
  return !packing.has_collapsed ||
         fail(error,
              "the least radius falls to 0 or below; keep it above 0, as in field:remap(1, 4)");
}
