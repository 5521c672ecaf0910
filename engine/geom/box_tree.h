// A tree over boxes that never change, for finding those near a place.
#pragma once

#include "base/object.h"
#include "geom/vec.h"

// A complete binary tree: node n has the children 2n and 2n + 1, and the root is 1.
typedef struct BoxTree {
  Object object;
  size_t first_leaf;
  Box *nodes;
  uint32_t *entries; // For each leaf, the index of its box among those given.
} BoxTree;

BoxTree *box_tree_new(const Box *boxes, size_t count);

typedef struct {
  const BoxTree *tree;
  Box query;
  size_t node; // The next to look at, or 0 at the end.
} BoxSearch;

static inline BoxSearch box_search(const BoxTree *tree, Box query) {
  return (BoxSearch){tree, query, 1};
}

// The index of another box that touches the query, or NONE.
static inline uint32_t box_search_next(BoxSearch *search) {
  const BoxTree *tree = search->tree;
  for (size_t node = search->node; node;) {
    bool touches = box_touches(tree->nodes[node], search->query);
    if (touches && node < tree->first_leaf) {
      node *= 2;
      continue;
    }
    size_t leaf = node;
    node = (node + 1) >> __builtin_ctzll(node + 1); // Up while a right child, then across.
    if (node == 1) node = 0;
    if (!touches) continue;
    search->node = node;
    return tree->entries[leaf - tree->first_leaf];
  }
  search->node = 0;
  return NONE;
}
