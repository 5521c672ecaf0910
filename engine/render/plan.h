// A scene laid out for one device: a flat list of steps, with everything decided that the formats
// must agree on. Raster and vector output both draw a plan, through pen.h and trace.h.
#pragma once

#include "paint/shader.h"
#include "render/style.h"

typedef struct {
  Matrix matrix; // From page units to the device's.
  Box view;      // The device's extent.
  bool is_raster;
  Vec density; // Pixels to each of its units, across and down.
  int samples; // Along each side of a pixel that needs them.
} Device;

typedef enum {
  STEP_DRAW,
  STEP_OPEN,
  STEP_CLOSE,
  STEP_UNDERLAY, // For a vector file: only the lines that hide the seams of the fills that follow.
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
  bool is_mask;     // It is not drawn: it is the mask of the layer that opens next.
  bool isolates;    // Its layer is drawn by itself, and then laid on its parent.
  uint32_t mask;    // For a layer: one more than the index of its mask, or 0.
  const char *place;
  uint32_t clip;        // The opening step of the innermost layer with a clip, or NONE.
  const Shader *shader; // For a paint with a kind, once the plan is compiled.
} Step;

typedef struct {
  Device device;
  Rgba background;
  ARRAY(Step) steps;
  ARRAY(void *) objects; // Made for this plan.
  ARRAY(void *) blocks;
  Preparations preparations; // Unless it was given some to share.
  uint32_t clip;             // While it is made: for the steps to come.
  Box added;                 // While it is made: round the layers that a vector file cannot add.
  Map costly_uses;           // For a SampleCache.
} Plan;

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

// The plan borrows from the scene.
Plan plan_make(const Scene *scene, Device device);
// Of what a layer holds, as if it were the canvas.
Plan plan_make_from(const Layer *layer, Rgba background, Device device);
void plan_free(Plan *plan);

// Gives each step its shader, and prepares what those need. `to_pixels` maps the device to the grid
// of pixels that will be shaded. `shared` may be NULL.
void plan_compile(Plan *plan, Matrix to_pixels, Preparations *shared);
