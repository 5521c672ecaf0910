// How alike pictures look, judged on thumbnails.
#pragma once

#include "scene/scene.h"

enum { FIGURE_SIDE = 8, EDGE_SIDE = 4, EDGE_WAYS = 4, COLOR_SIDE = 3 };

// Whole numbers, so that every machine compares them alike. The first two tell the layout, whatever
// the palette. Each is a grid over the page.
typedef struct {
  uint8_t figure[FIGURE_SIDE * FIGURE_SIDE];        // How far it stands out from the ground.
  uint8_t edges[EDGE_SIDE * EDGE_SIDE * EDGE_WAYS]; // How much it changes in each direction.
  uint8_t colors[COLOR_SIDE * COLOR_SIDE * 3];      // Its mean colour.
} Signature;

bool signature_of(const Scene *scene, Signature *signature, Error *error);

// Marks `wanted` of them that lie far apart, by farthest-point sampling. The caller frees the
// marks.
bool *signatures_choose(const Signature *all, size_t count, size_t wanted);
