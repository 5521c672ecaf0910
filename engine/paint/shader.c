#include "paint/shader.h"

#include "field/roughness.h"

#include "base/threads.h"
#include "paint/gradient.h"

static void destroy(void *object) {
  Shader *shader = object;
  object_drop(shader_paint(shader));
  tape_free(&shader->tape);
  array_free(&shader->stages);
  preparations_free(&shader->own);
}

const ObjectType SHADER_TYPE = {"shader", destroy};

static uint32_t add_stage(Shader *shader, const Paint *paint, Preparations *preparations) {
  ShaderStage stage = {.paint = paint};
  for (int i = 0; i < PAINT_FIELDS; i++)
    stage.fields[i] =
        paint->fields[i] ? tape_add(&shader->tape, paint->fields[i], preparations) : NONE;
  for (int i = 0; i < PAINT_PARTS; i++)
    stage.parts[i] = paint->parts[i] ? add_stage(shader, paint->parts[i], preparations) : NONE;
  if (paint->kind->compile) paint->kind->compile(paint);
  if (paint->kind->prepare)
    stage.preparation = preparations_find(preparations, paint, paint->kind->prepare);
  array_push(&shader->stages, stage);
  return (uint32_t)shader->stages.count - 1;
}

Shader *shader_new(const Paint *paint, Preparations *preparations) {
  Shader *shader = object_new(&SHADER_TYPE, sizeof(Shader));
  add_stage(shader, object_keep(paint), preparations);
  tape_finish(&shader->tape);
  return shader;
}

void shader_request(const Shader *shader, Box area, double pixel) {
  for (size_t i = 0; i < shader->stages.count; i++)
    if (shader->stages.at[i].preparation)
      preparation_request(shader->stages.at[i].preparation, area, pixel);
  tape_request(&shader->tape, area, pixel);
}

void shader_forget(const Shader *shader) {
  for (const ShaderStage *stage = shader->stages.at; stage <= &array_last(&shader->stages); stage++)
    if (stage->paint->kind->forget && stage->preparation->made)
      stage->paint->kind->forget(stage->preparation->made);
}

typedef struct StageState {
  bool is_wanted;
  PaintBounds bounds;
  uint32_t buffers[PAINT_FIELDS];
} StageState;

ShaderRun shader_run_new(const Shader *shader, SampleCache *cache, double leeway) {
  return (ShaderRun){.shader = shader,
                     .evaluator = evaluator_new(&shader->tape, cache),
                     .states = NEW(StageState, shader->stages.count),
                     .leeway = leeway};
}

void shader_run_free(ShaderRun *run) {
  evaluator_free(&run->evaluator);
  memory_free(run->states);
  memory_free(run->tones);
}

static void bound_stage(const ShaderRun *run, uint32_t index, Box box, double pixel) {
  const ShaderStage *stage = &run->shader->stages.at[index];
  PaintBounds *bounds = &run->states[index].bounds;
  run->states[index] =
      (StageState){.bounds = {.box = box,
                              .pixel = pixel,
                              .prepared = stage->preparation ? stage->preparation->made : NULL}};
  for (int i = 0; i < PAINT_FIELDS; i++)
    if (stage->fields[i] != NONE)
      bounds->fields[i] = evaluator_interval(&run->evaluator, stage->fields[i]);
  for (int i = 0; i < PAINT_PARTS; i++)
    if (stage->parts[i] != NONE) bounds->parts[i] = &run->states[stage->parts[i]].bounds;
  if (stage->paint->kind->bound) stage->paint->kind->bound(stage->paint, bounds);
}

static void want_stage(ShaderRun *run, uint32_t index) {
  const ShaderStage *stage = &run->shader->stages.at[index];
  const PaintBounds *bounds = &run->states[index].bounds;
  run->states[index].is_wanted = true;
  if (bounds->is_flat) return;
  for (int i = 0; i < PAINT_FIELDS; i++)
    if (stage->fields[i] != NONE)
      evaluator_want(&run->evaluator, stage->fields[i],
                     run->leeway > 0 ? run->leeway * bounds->tolerances[i] : 0);
  if (bounds->reads_detail) roughness_want_factors(&run->evaluator, stage->fields[0]);
  for (int i = 0; i < PAINT_PARTS; i++)
    if (stage->parts[i] != NONE && !bounds->skips[i]) want_stage(run, stage->parts[i]);
}

const PaintBounds *shader_bound(ShaderRun *run, Box box, double pixel) {
  uint32_t last = (uint32_t)run->shader->stages.count - 1;
  run->is_asked = false;
  evaluator_bound(&run->evaluator, box, pixel, run->leeway == 0);
  for (uint32_t i = 0; i <= last; i++) bound_stage(run, i, box, pixel);
  want_stage(run, last);
  evaluator_settle(&run->evaluator);
  return &run->states[last].bounds;
}

static void ask_for_fields(ShaderRun *run, const ShaderStage *stage, StageState *state) {
  const PaintBounds *bounds = &state->bounds;
  bool is_double = stage->paint->kind->takes_doubles || run->leeway == 0;
  for (int i = 0; i < PAINT_FIELDS; i++)
    is_double |= stage->fields[i] != NONE &&
                 needs_doubles(interval_size(bounds->fields[i]),
                               greater(run->leeway * bounds->tolerances[i],
                                       run->evaluator.states[stage->fields[i]].error));
  for (int i = 0; i < PAINT_FIELDS; i++)
    if (stage->fields[i] != NONE)
      state->buffers[i] = evaluator_ask(&run->evaluator, stage->fields[i], is_double);
  if (bounds->period > 0)
    evaluator_watch(&run->evaluator, (Cycle){stage->fields[0], bounds->period});
  if (bounds->reads_detail) evaluator_keep_all(&run->evaluator, stage->fields[0]);
}

static void shade_stage(const ShaderRun *run, size_t index, Samples *samples) {
  const ShaderStage *stage = &run->shader->stages.at[index];
  const StageState *state = &run->states[index];
  Tone *tones = run->tones + index * SAMPLES_MAX;
  if (state->bounds.is_flat) {
    for (size_t at = 0; at < samples->count; at += SPAN)
      for (size_t i = 0; i < SPAN; i++) tones[at + i] = state->bounds.tone;
    return;
  }
  if (!stage->paint->kind->locates_itself)
    samples_locate(samples, (double *)(run->tones + run->shader->stages.count * SAMPLES_MAX));
  PaintInput input = {.samples = samples,
                      .prepared = state->bounds.prepared,
                      .bounds = &state->bounds,
                      .evaluator = &run->evaluator,
                      .first_node = stage->fields[0]};
  for (int i = 0; i < PAINT_FIELDS; i++)
    if (stage->fields[i] != NONE)
      input.fields[i] = evaluator_values(&run->evaluator, state->buffers[i]);
  for (int i = 0; i < PAINT_PARTS; i++)
    if (stage->parts[i] != NONE && !state->bounds.skips[i])
      input.parts[i] = run->tones + (size_t)stage->parts[i] * SAMPLES_MAX;
  stage->paint->kind->shade(stage->paint, &input, tones);
}

const Tone *shader_shade(ShaderRun *run, const Samples *samples) {
  size_t count = run->shader->stages.count;
  if (!run->tones) run->tones = memory_resize(NULL, (count + 2) * SAMPLES_MAX, sizeof(Tone));
  for (size_t i = 0; i < count && !run->is_asked; i++)
    if (run->states[i].is_wanted && !run->states[i].bounds.is_flat)
      ask_for_fields(run, &run->shader->stages.at[i], &run->states[i]);
  run->is_asked = true;
  evaluator_run(&run->evaluator, samples);
  Samples located = *samples;
  for (size_t i = 0; i < count; i++)
    if (run->states[i].is_wanted) shade_stage(run, i, &located);
  return run->tones + (count - 1) * SAMPLES_MAX;
}

bool paint_is_opaque_in(const Paint *paint, Box box) {
  if (paint->gradient)
    return paint->gradient->ramp->is_opaque && !gradient_is_cone(paint->gradient);
  Preparations unmade = {0};
  Shader *shader = shader_new(paint, &unmade);
  bool is_opaque = shader_bounds_in(shader, box, box_size(box)).is_opaque;
  object_drop(shader);
  preparations_free(&unmade);
  return is_opaque;
}

Shader *shader_prepared(const Paint *paint, Box area, double pixel) {
  Preparations own = {0};
  Shader *shader = shader_new(paint, &own);
  shader_request(shader, area, pixel);
  preparations_make(&own);
  shader->own = own;
  return shader;
}

PaintBounds shader_bounds_in(const Shader *shader, Box box, double pixel) {
  ShaderRun run = shader_run_new(shader, NULL, 1);
  PaintBounds bounds = *shader_bound(&run, box, pixel);
  shader_run_free(&run);
  return bounds;
}

void shader_fill(const Shader *shader, const Samples *samples, Tone *tones) {
  ShaderRun run = shader_run_new(shader, NULL, !samples->is_exact);
  shader_bound(&run, box_grown(samples_extent(samples), samples->pixel / 2), samples->pixel);
  Samples alone = *samples;
  alone.neighbors = NULL;
  memcpy(tones, shader_shade(&run, &alone), samples->count * sizeof *tones);
  shader_run_free(&run);
}

enum { TASK_SIZE = 1024 };

typedef struct {
  const Shader *shader;
  const Vec *points;
  size_t count;
  double pixel;
  Tone *tones;
} Sampling;

// Each point by itself, so that its tone does not depend on the others.
static void sample_task(void *context, size_t task, int thread) {
  (void)thread;
  const Sampling *all = context;
  ShaderRun run = shader_run_new(all->shader, NULL, 0);
  for (size_t i = task * TASK_SIZE; i < all->count && i < (task + 1) * TASK_SIZE; i++) {
    double x[SPAN], y[SPAN];
    for (int k = 0; k < SPAN; k++) {
      x[k] = all->points[i].x;
      y[k] = all->points[i].y;
    }
    shader_bound(&run, box_grown(box_at(all->points[i]), all->pixel), all->pixel);
    all->tones[i] = *shader_shade(
        &run, &(Samples){.count = SPAN, .is_exact = true, .x = x, .y = y, .pixel = all->pixel});
  }
  shader_run_free(&run);
}

void shader_sample(const Shader *shader, const Vec *points, size_t count, double pixel,
                   Tone *tones) {
  threads_for((count + TASK_SIZE - 1) / TASK_SIZE, sample_task,
              &(Sampling){shader, points, count, pixel, tones});
}

void paint_sample(const Paint *paint, const Vec *points, size_t count, double pixel, Tone *tones) {
  Shader *shader = shader_prepared(paint, box_around(points, count), pixel);
  shader_sample(shader, points, count, pixel, tones);
  object_drop(shader);
}
