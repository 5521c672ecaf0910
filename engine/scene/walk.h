// Going through a scene: which layers are seen, and what each inherits from those round it.
//
// Whatever reads a scene asks here, so that the picture, the print check, picking and the plotter
// agree. How far things reach is in extent.h, and what a draw covers in cover.h.
#pragma once

#include "scene/scene.h"

typedef enum { AUDIENCE_PICTURE, AUDIENCE_PENS } Audience;

// A layer, with all that it inherits. "The root" is the space in which the walk began.
typedef struct Scope {
  const struct Scope *parent; // NULL for the root.
  Matrix matrix;              // From the layer's coordinates to the root's. It can be inverted.
  // In the root: the part of its box that the clips leave, with no margin for anti-aliasing. An
  // effect can bring marks into view from outside it, so what draws an effect starts a new root.
  Box visible;
  // The layer's own clip, in the root, or NULL. Only scene_walk makes it.
  const Shapes *clip;
  double opacity;
  bool blends;
  const Layer *effects; // The innermost with any, or NULL.
  PlotUse plot;
  const char *plate; // The name of the top-level layer that it lies in, or NULL.
  int plate_depth;
} Scope;

// Whether a mark there lets what is under it show, however opaque its own paint.
static inline bool scope_mixes(const Scope *scope) {
  return scope->opacity < 1 || scope->blends;
}

// Whether the layer can be seen, judged by its own settings alone.
bool layer_shows(const Layer *layer, Audience audience);

static inline Scope scope_root(Matrix matrix, Box visible) {
  return (Scope){.matrix = matrix, .visible = visible, .opacity = 1, .plate_depth = 1};
}

// One step inwards, which allocates nothing. False when nothing in the layer can be seen. `inner`
// points to `outer`, so they are two variables.
bool scope_enter(const Scope *outer, const Layer *layer, Audience audience, Scope *inner);

// `scope` is that of the layer which holds the node.
typedef void Visitor(void *context, const Scope *scope, const Node *node);

typedef struct {
  Audience audience;
  bool from_top;         // The last drawn comes first.
  bool stops_at_effects; // A layer with effects is visited as one node, and not entered.
  Visitor *visit;
  void *context;
} Walk;

// Visits the fills and strokes of each layer that can be seen. `matrix` takes the page to the root,
// in which `visible` lies.
void scene_walk(const Scene *scene, Matrix matrix, Box visible, const Walk *walk);
