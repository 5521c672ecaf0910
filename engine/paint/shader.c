#include "paint/shader.h"

#include "base/threads.h"
#include "field/kernels.h"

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
  for (size_t i = 0; i < shader->tape.instructions.count; i++)
    if (shader->tape.instructions.at[i].preparation)
      preparation_request(shader->tape.instructions.at[i].preparation, area, pixel);
}

typedef struct StageState {
  bool is_wanted;
  PaintBounds bounds;
} StageState;

ShaderRun shader_run_new(const Shader *shader, SampleCache *cache) {
  return (ShaderRun){shader, evaluator_new(&shader->tape, SAMPLES_MAX, cache),
                     NEW(StageState, shader->stages.count),
                     memory_resize(NULL, shader->stages.count * SAMPLES_MAX, sizeof(Tone)), false};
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
      (StageState){false,
                   {.box = box,
                    .pixel = pixel,
                    .prepared = stage->preparation ? stage->preparation->made : NULL}};
  for (int i = 0; i < PAINT_FIELDS; i++)
    if (stage->fields[i] != NONE)
      bounds->fields[i] = evaluator_interval(&run->evaluator, stage->fields[i]);
  for (int i = 0; i < PAINT_PARTS; i++)
    if (stage->parts[i] != NONE) bounds->parts[i] = &run->states[stage->parts[i]].bounds;
  if (stage->paint->kind->bound) stage->paint->kind->bound(stage->paint, bounds);
}

static void want_stage(const ShaderRun *run, uint32_t index) {
  const ShaderStage *stage = &run->shader->stages.at[index];
  const PaintBounds *bounds = &run->states[index].bounds;
  run->states[index].is_wanted = true;
  if (bounds->is_flat) return;
  for (int i = 0; i < PAINT_FIELDS; i++)
    if (stage->fields[i] != NONE)
      evaluator_want(&run->evaluator, stage->fields[i], run->is_exact ? 0 : bounds->tolerances[i]);
  for (int i = 0; i < PAINT_PARTS; i++)
    if (stage->parts[i] != NONE && !bounds->skips[i]) want_stage(run, stage->parts[i]);
}

const PaintBounds *shader_bound(const ShaderRun *run, Box box, double pixel) {
  uint32_t last = (uint32_t)run->shader->stages.count - 1;
  evaluator_bound(&run->evaluator, box);
  for (uint32_t i = 0; i <= last; i++) bound_stage(run, i, box, pixel);
  want_stage(run, last);
  evaluator_settle(&run->evaluator);
  return &run->states[last].bounds;
}

const Tone *shader_shade(const ShaderRun *run, const Samples *samples) {
  evaluator_run(&run->evaluator, samples);
  Tone *tones = run->tones;
  for (size_t index = 0; index < run->shader->stages.count; index++) {
    const ShaderStage *stage = &run->shader->stages.at[index];
    const StageState *state = &run->states[index];
    if (!state->is_wanted) continue;
    tones = run->tones + index * SAMPLES_MAX;
    if (state->bounds.is_flat) {
      for (size_t i = 0; i < samples->count; i++) tones[i] = state->bounds.tone;
      continue;
    }
    PaintInput input = {.samples = samples,
                        .prepared = stage->preparation ? stage->preparation->made : NULL};
    for (int i = 0; i < PAINT_FIELDS; i++)
      if (stage->fields[i] != NONE)
        input.fields[i] = evaluator_values(&run->evaluator, stage->fields[i]);
    for (int i = 0; i < PAINT_PARTS; i++)
      if (stage->parts[i] != NONE && !state->bounds.skips[i])
        input.parts[i] = run->tones + (size_t)stage->parts[i] * SAMPLES_MAX;
    stage->paint->kind->shade(stage->paint, &input, tones);
  }
  return tones;
}

bool paint_is_opaque_in(const Paint *paint, Box box) {
  if (paint->gradient) return paint->gradient->ramp->is_opaque;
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
  ShaderRun run = shader_run_new(shader, NULL);
  PaintBounds bounds = *shader_bound(&run, box, pixel);
  shader_run_free(&run);
  return bounds;
}

void shader_fill(const Shader *shader, const Samples *samples, Tone *tones) {
  ShaderRun run = shader_run_new(shader, NULL);
  shader_bound(&run,
               box_grown(CPU_PICK(samples_box)(samples, 0, samples->count), samples->pixel / 2),
               samples->pixel);
  memcpy(tones, shader_shade(&run, samples), samples->count * sizeof *tones);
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
  ShaderRun run = shader_run_new(all->shader, NULL);
  run.is_exact = true;
  for (size_t i = task * TASK_SIZE; i < all->count && i < (task + 1) * TASK_SIZE; i++) {
    double x[SPAN], y[SPAN];
    for (int k = 0; k < SPAN; k++) {
      x[k] = all->points[i].x;
      y[k] = all->points[i].y;
    }
    shader_bound(&run, box_grown(box_at(all->points[i]), all->pixel), all->pixel);
    all->tones[i] =
        *shader_shade(&run, &(Samples){.count = SPAN, .x = x, .y = y, .pixel = all->pixel});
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
