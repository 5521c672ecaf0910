// Turns a tree of sparks into cracks. At a fork the crack goes on along the main channel, or else
// along the larger branch, and a branch is as wide as what it feeds.
#include "crack/lightning.h"

typedef struct {
  double mass;   // How many sparks it feeds, itself included.
  uint32_t heir; // The child that carries its crack on, or NONE.
  Tip tip;
  bool is_laid;
} Limb;

static double rank(const Sparks *sparks, const Limb *limbs, uint32_t index) {
  return index == NONE ? 0 : sparks->at[index].is_main ? INFINITY : limbs[index].mass;
}

static Limb *weigh(const Sparks *sparks) {
  Limb *limbs = NEW(Limb, sparks->count);
  for (size_t i = 0; i < sparks->count; i++) limbs[i] = (Limb){.mass = 1, .heir = NONE};
  for (uint32_t i = (uint32_t)sparks->count; i-- > 0;) {
    if (sparks->at[i].parent == NONE) continue;
    Limb *parent = &limbs[sparks->at[i].parent];
    parent->mass += limbs[i].mass;
    if (rank(sparks, limbs, i) >= rank(sparks, limbs, parent->heir)) parent->heir = i;
  }
  return limbs;
}

// A discharge that struck nothing has its main channel along its largest branches.
static void choose_main(Sparks *sparks, const Limb *limbs) {
  for (size_t i = 0; i < sparks->count; i++)
    if (sparks->at[i].is_main) return;
  for (uint32_t i = sparks->count ? 0 : NONE; i != NONE; i = limbs[i].heir)
    sparks->at[i].is_main = true;
}

// Each link has a kink of its own, so that the links' equal lengths do not show.
static bool lay_link(CrackGraph *graph, Tip *tip, Vec to, Random *random) {
  Vec from = graph->nodes.at[tip->node],
      kink = vec_lerp(from, to, random_between(random, 0.25, 0.75));
  kink = vec_step(kink, vec_right(vec_sub(to, from)), random_between(random, -0.17, 0.17));
  if (crack_graph_cast(graph, from, kink).segment == NONE && !crack_graph_advance(graph, tip, kink))
    return false;
  return crack_graph_advance(graph, tip, to);
}

CrackGraph *lightning_grow(const CrackSpec *spec, const LightningSpec *lightning) {
  CrackGraph *graph = crack_graph_new(spec, 2 * lightning->link, true);
  Random random = random_from(spec->seed);
  Sparks sparks = breakdown_grow(graph, spec, lightning, &random);
  Limb *limbs = weigh(&sparks);
  choose_main(&sparks, limbs);
  for (uint32_t i = 0; i < sparks.count && !graph->truncated; i++) {
    const Spark *spark = &sparks.at[i];
    bool is_root = spark->parent == NONE;
    Limb *limb = &limbs[i], *parent = &limbs[is_root ? i : spark->parent];
    // The shortest stubs would look like fur.
    if (!is_root && parent->heir != i && limb->mass < lesser(3, 2 * lightning->eta - 1.5)) continue;
    // A channel that a wall has cut starts again beyond it.
    if (is_root || (!parent->is_laid && spark->is_main && lightning->along)) {
      limb->tip = tip_at(crack_graph_node_at(graph, spark->at), NONE, 0);
      limb->is_laid = true;
    } else if (parent->is_laid) {
      limb->tip = parent->heir == i ? parent->tip : tip_at(parent->tip.node, parent->tip.crack, 0);
      double share = limb->mass / (double)sparks.count;
      limb->tip.width =
          spec->width *
          (spark->is_main ? 0.7 + 0.3 * sqrt(share) : lesser(0.62, 0.07 + 0.95 * pow(share, 0.42)));
      limb->is_laid = lay_link(graph, &limb->tip, spark->at, &random);
      // A channel that is too short to record has no crack.
      if (limb->is_laid && spark->is_main && limb->heir == NONE && limb->tip.crack != NONE &&
          (lightning->toward || lightning->along)) {
        graph->cracks.at[limb->tip.crack].attached = true; // It arrives at its full width.
        graph->cracks.at[limb->tip.crack].end_width = INFINITY;
      }
    }
  }
  memory_free(limbs);
  array_free(&sparks);
  crack_graph_finish(graph);
  return graph;
}
