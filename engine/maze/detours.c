// A detour leaves the path, goes round a corner at which cells meet, and joins it again a few cells
// on. Taking every detour that gains cells fills most of an area, but strands single cells. Detours
// that gain nothing, or lose a little, move those about until they meet and can be taken in.
#include "maze/path.h"

enum { LONGEST_DETOUR = 10, LONGEST_BYPASSED = 7, ROUNDS = 150 };

typedef struct {
  Path *path;
  const bool *may_use;
  // In cells: the path stops growing at `most`, and no detour may take it past `ceiling`.
  size_t most, ceiling;
  Indices waiting;   // Free cells that may have a detour which gains.
  Indices free;      // Those that had none.
  bool *is_listed;   // In `free`.
  double reluctance; // The chance that a detour which goes straight on is put off.
} Filler;

typedef struct {
  uint32_t ends[2]; // On the path, in its order.
  uint32_t cells[2 * LONGEST_DETOUR];
  int count, bypassed;
} Detour;

static bool is_usable(const Filler *job, uint32_t node) {
  return graph_has(&job->path->layout->graph, node) && (!job->may_use || job->may_use[node]);
}

// The next side that leads anywhere, clockwise for a `turn` of 1, and the other way for -1.
static uint32_t side_after(const Graph *graph, uint32_t node, uint32_t side, int turn) {
  uint32_t count = graph_sides(graph, node);
  for (uint32_t i = 0; i < count; i++) {
    side = (side + count + (uint32_t)turn) % count;
    if (graph_joins(graph, node, side)) break;
  }
  return side;
}

// Goes on through free cells, always turning one way, and returns the path's cell that it meets.
static uint32_t walk_round(const Filler *job, uint32_t node, uint32_t side, int turn,
                           Detour *detour) {
  const Graph *graph = &job->path->layout->graph;
  while (graph_joins(graph, node, side)) {
    uint32_t next = graph_across(graph, node, side);
    if (path_has(job->path, next)) return next;
    if (!is_usable(job, next) || detour->count == LONGEST_DETOUR) break;
    for (int i = 0; i < detour->count; i++)
      if (detour->cells[i] == next) return NONE;
    detour->cells[detour->count++] = next;
    side = side_after(graph, next, graph_back(graph, node, side), turn);
    node = next;
  }
  return NONE;
}

static void reverse(Detour *detour) {
  for (int i = 0; i < detour->count / 2; i++)
    SWAP(detour->cells[i], detour->cells[detour->count - 1 - i]);
  SWAP(detour->ends[0], detour->ends[1]);
}

static bool is_soon_after(const Filler *job, Detour *detour) {
  uint32_t node = job->path->next[detour->ends[0]];
  for (detour->bypassed = 0; node != detour->ends[1]; node = job->path->next[node])
    if (++detour->bypassed > LONGEST_BYPASSED || !is_usable(job, node)) return false;
  return true;
}

// The one through a free cell, round the corner that follows one of its sides.
static bool find_detour(const Filler *job, uint32_t node, uint32_t side, Detour *detour) {
  *detour = (Detour){.cells = {node}, .count = 1};
  if ((detour->ends[1] = walk_round(job, node, side, -1, detour)) == NONE) return false;
  reverse(detour);
  detour->ends[1] =
      walk_round(job, node, side_after(&job->path->layout->graph, node, side, 1), 1, detour);
  if (detour->ends[1] == NONE || detour->ends[0] == detour->ends[1]) return false;
  if (is_soon_after(job, detour)) return true;
  reverse(detour);
  return is_soon_after(job, detour);
}

static void wake_neighbors(Filler *job, uint32_t node) {
  const Graph *graph = &job->path->layout->graph;
  for (uint32_t side = 0; side < graph_sides(graph, node); side++) {
    uint32_t next = graph_across(graph, node, side);
    if (is_usable(job, next) && !path_has(job->path, next)) array_push(&job->waiting, next);
  }
}

static void list_as_free(Filler *job, uint32_t node) {
  if (!job->is_listed[node]) array_push(&job->free, node);
  job->is_listed[node] = true;
}

static void take(Filler *job, const Detour *detour) {
  Path *path = job->path;
  uint32_t last = detour->ends[0];
  for (uint32_t node = path->next[last]; node != detour->ends[1]; node = path->next[node])
    list_as_free(job, node);
  path_cut(path, last, detour->ends[1]);
  for (int i = 0; i <= detour->count; i++) {
    uint32_t node = i < detour->count ? detour->cells[i] : detour->ends[1];
    path->next[last] = node;
    path->before[node] = last;
    last = node;
  }
  path->count += (size_t)detour->count;
  for (int i = 0; i < detour->count; i++) wake_neighbors(job, detour->cells[i]);
}

// Left alone, such detours grow into long, straight pairs of corridors, which give the route away.
static bool goes_straight_on(const Path *path, const Detour *detour) {
  const Layout *layout = path->layout;
  Vec end = layout->center(layout, detour->ends[0]),
      before = vec_sub(end, layout->center(layout, path->before[detour->ends[0]])),
      after = vec_sub(layout->center(layout, detour->cells[0]), end);
  return vec_dot(before, after) > 0.9 * vec_length(before) * vec_length(after);
}

// Tries a cell's corners from a random one, and takes the first detour that gains at least so much.
static void try_cell(Filler *job, uint32_t node, int least_gain) {
  if (path_has(job->path, node) || job->path->count >= job->most) return;
  uint32_t sides = graph_sides(&job->path->layout->graph, node),
           first = (uint32_t)random_below(&job->path->random, sides);
  Detour detour;
  for (uint32_t i = 0; i < sides; i++)
    if (find_detour(job, node, (first + i) % sides, &detour) &&
        detour.count - detour.bypassed >= least_gain &&
        job->path->count + (size_t)detour.count - (size_t)detour.bypassed <= job->ceiling &&
        !(goes_straight_on(job->path, &detour) &&
          random_chance(&job->path->random, job->reluctance))) {
      take(job, &detour);
      return;
    }
  list_as_free(job, node);
}

// In a random order, so that it spreads evenly.
static void take_all_gains(Filler *job) {
  Indices *waiting = &job->waiting;
  for (size_t at = 0; at < waiting->count && job->path->count < job->most; at++) {
    size_t other = at + random_below(&job->path->random, waiting->count - at);
    SWAP(waiting->at[at], waiting->at[other]);
    try_cell(job, waiting->at[at], 1);
  }
  waiting->count = 0;
}

static void shake(Filler *job, double chance_of_loss) {
  Indices cells = job->free;
  job->free = (Indices){0};
  for (size_t i = 0; i < cells.count; i++) job->is_listed[cells.at[i]] = false;
  for (size_t i = 0; i < cells.count; i++) {
    try_cell(job, cells.at[i], random_chance(&job->path->random, chance_of_loss) ? -2 : 0);
    take_all_gains(job);
  }
  array_free(&cells);
}

void path_lengthen(Path *path, const bool *may_use, size_t most) {
  Filler job = {path,
                may_use,
                most,
                most == SIZE_MAX ? most : most + (most - 1) / 20,
                .is_listed = NEW(bool, path->layout->graph.node_count),
                .reluctance = 0.9};
  uint32_t node = path->first;
  for (size_t i = 0; i < path->count; i++, node = path->next[node]) wake_neighbors(&job, node);
  take_all_gains(&job);
  for (int round = 0; round < ROUNDS && job.free.count && path->count < most; round++) {
    if (round == ROUNDS - 10) job.reluctance = 0;
    shake(&job, 0.4 * greater(0, 1 - round / (ROUNDS - 10.0)));
  }
  array_free(&job.waiting);
  array_free(&job.free);
  memory_free(job.is_listed);
}
