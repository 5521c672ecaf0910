// A paint compiled for painting: one tape for all its fields, and its parts in order.
#pragma once

#include "field/evaluator.h"
#include "paint/paint.h"

typedef struct {
  const Paint *paint;
  uint32_t fields[PAINT_FIELDS]; // Instructions, or NONE.
  uint32_t parts[PAINT_PARTS];   // Earlier stages, or NONE.
  Preparation *preparation;      // May be NULL.
} ShaderStage;

typedef struct {
  Object object;
  Tape tape;
  ARRAY(ShaderStage) stages; // The last is the paint itself.
  Preparations own;          // Those of shader_prepared.
} Shader;

extern const ObjectType SHADER_TYPE;

static inline const Paint *shader_paint(const Shader *shader) {
  return array_last(&shader->stages).paint;
}

// The paint has a kind. Before it is run, request its area and call preparations_make.
Shader *shader_new(const Paint *paint, Preparations *preparations);
void shader_request(const Shader *shader, Box area, double pixel);

// Ready to run, for a paint that reads another at points of its own choosing.
Shader *shader_prepared(const Paint *paint, Box area, double pixel);

// Drops what its paints keep for painting more. Any thread may call it.
void shader_forget(const Shader *shader);

// One thread's room to run a shader in.
typedef struct {
  const Shader *shader;
  Evaluator evaluator;
  struct StageState *states;
  Tone *tones;   // For each stage, and then room to locate the samples.
  bool is_asked; // For the values that its stages need.
  // How much of their tolerances its fields get. With 0 it serves exact samples.
  double leeway;
} ShaderRun;

// `cache` may be NULL.
ShaderRun shader_run_new(const Shader *shader, SampleCache *cache, double leeway);
void shader_run_free(ShaderRun *run);

// Sets the box in which the next samples will lie. Returns what is known of the paint there.
const PaintBounds *shader_bound(ShaderRun *run, Box box, double pixel);

// The tones last until the next call.
const Tone *shader_shade(ShaderRun *run, const Samples *samples);

// Each of these makes a run of its own. The bounds' `parts` do not last.
PaintBounds shader_bounds_in(const Shader *shader, Box box, double pixel);
void shader_fill(const Shader *shader, const Samples *samples, Tone *tones);

// At any number of points, with no tolerance.
void shader_sample(const Shader *shader, const Vec *points, size_t count, double pixel,
                   Tone *tones);
void paint_sample(const Paint *paint, const Vec *points, size_t count, double pixel, Tone *tones);

// Whether it is sure to hide all that lies under it in the box.
bool paint_is_opaque_in(const Paint *paint, Box box);
