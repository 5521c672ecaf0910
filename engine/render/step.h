// One thing to draw on a device, with everything decided that the formats must agree on.
#pragma once

#include "paint/shader.h"
#include "render/device.h"
#include "render/style.h"

typedef enum {
  STEP_DRAW,
  STEP_OPEN,
  STEP_CLOSE,
  STEP_UNDERLAY, // For a vector file: only the lines that hide the seams of the fills that follow.
  STEP_KEPT, // For a film: pixels that an earlier frame drew, to be laid with its layer's opacity.
} StepKind;

// Anti-aliasing lets a quarter of the background through where two fills meet.
typedef enum {
  SEAMS_NONE,     // It cannot happen, or cannot be helped.
  SEAMS_TILED,    // Items of several colours may touch, and never overlap.
  SEAMS_POSSIBLE, // Opaque items may touch, or overlap.
} Seams;

typedef struct {
  StepKind kind;
  const Layer *layer;
  Draw draw;        // For an opening or closing step, only `shapes`: the layer's clip, if any.
  Matrix matrix;    // From the shapes' coordinates to the device's.
  Box box;          // All that the step, or its layer, can touch on the device.
  uint32_t *order;  // In which to draw the items, or NULL for their own.
  bool joins;       // Items in a row that look alike are drawn as one path.
  Seams seams;      // A layer with SEAMS_TILED holds fills that never overlap.
  int oversampling; // For a raster: how many times finer its marks must be drawn, if over 1.
  bool is_opaque;   // Its shaded paint hides what is under it. Set with `shader`.
  bool is_draft;    // Speed matters more than its outlines do.
  bool is_mask;     // It is not drawn: it is the mask of the layer that opens next.
  bool is_effect;   // Its paint was made for it, and may hold pixels until it has been drawn.
  bool isolates;    // Its layer is drawn by itself, and then laid on its parent.
  uint32_t mask;    // For a layer: one more than the index of its mask, or 0.
  const char *place;
  const SparseImage *kept;
  uint32_t clip;        // The opening step of the innermost layer with a clip, or NONE.
  const Shader *shader; // For a paint with a kind, once the plan is compiled.
} Step;

static inline uint32_t step_item(const Step *step, size_t position) {
  return step->order ? step->order[position] : (uint32_t)position;
}

// What its matrix does to a width, on average.
static inline double step_scale(const Step *step) {
  return sqrt(fabs(matrix_determinant(&step->matrix)));
}

// How far from its line a stroke can paint, on the device. 0 for a fill.
double step_reach(const Step *step, Style style);
Box step_item_box(const Step *step, size_t item);
