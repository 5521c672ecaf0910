// The leaves lie along a curve through their boxes' centres, so that neighbours share branches.
#include "geom/box_tree.h"

#include "base/sort.h"

static void destroy(void *object) {
  BoxTree *tree = object;
  memory_free(tree->nodes);
  memory_free(tree->entries);
}

static const ObjectType BOX_TREE_TYPE = {"box tree", destroy};

// The share's top sixteen bits, each followed by a zero.
static uint64_t spread_bits(double share) {
  uint64_t bits = (uint64_t)clamp(share * 65536, 0, 65535);
  bits = (bits | bits << 8) & 0x00ff00ff;
  bits = (bits | bits << 4) & 0x0f0f0f0f;
  bits = (bits | bits << 2) & 0x33333333;
  return (bits | bits << 1) & 0x55555555;
}

static uint64_t morton_key(Vec share) {
  return spread_bits(share.x) | spread_bits(share.y) << 1;
}

BoxTree *box_tree_new(const Box *boxes, size_t count) {
  Box all = box_around_boxes(boxes, count);
  uint64_t *keys = NEW(uint64_t, count);
  for (size_t i = 0; i < count; i++) {
    Vec center = box_center(boxes[i]);
    keys[i] = morton_key(
        (Vec){(center.x - all.left) / box_size(all), (center.y - all.top) / box_size(all)});
  }
  BoxTree *tree = object_new(&BOX_TREE_TYPE, sizeof(BoxTree));
  tree->entries = sort_order(keys, count);
  memory_free(keys);
  for (tree->first_leaf = 1; tree->first_leaf < count;) tree->first_leaf *= 2;
  tree->nodes = NEW(Box, 2 * tree->first_leaf);
  for (size_t i = 0; i < tree->first_leaf; i++)
    tree->nodes[tree->first_leaf + i] = i < count ? boxes[tree->entries[i]] : BOX_EMPTY;
  for (size_t node = tree->first_leaf - 1; node > 0; node--)
    tree->nodes[node] = box_union(tree->nodes[2 * node], tree->nodes[2 * node + 1]);
  return tree;
}
