#include "paint/shader.h"

static void destroy(void *object) {
  Shader *shader = object;
  object_drop(shader_paint(shader));
  tape_free(&shader->tape);
  array_free(&shader->stages);
}

static const ObjectType SHADER_TYPE = {"shader", destroy};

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
                     memory_resize(NULL, shader->stages.count * SAMPLES_MAX, sizeof(Tone))};
}

void shader_run_free(ShaderRun *run) {
  evaluator_free(&run->evaluator);
  memory_free(run->states);
  memory_free(run->tones);
}

static void bound_stage(const ShaderRun *run, uint32_t index, Box box, double pixel) {
  const ShaderStage *stage = &run->shader->stages.at[index];
  PaintBounds *bounds = &run->states[index].bounds;
  run->states[index] = (StageState){true, {.box = box, .pixel = pixel}};
  for (int i = 0; i < PAINT_FIELDS; i++)
    if (stage->fields[i] != NONE)
      bounds->fields[i] = evaluator_interval(&run->evaluator, stage->fields[i]);
  if (stage->paint->kind->bound) stage->paint->kind->bound(stage->paint, bounds);
  if (bounds->is_flat) return;
  for (int i = 0; i < PAINT_FIELDS; i++)
    if (stage->fields[i] != NONE)
      evaluator_want(&run->evaluator, stage->fields[i], bounds->tolerances[i]);
  for (int i = 0; i < PAINT_PARTS; i++)
    if (stage->parts[i] != NONE) bound_stage(run, stage->parts[i], box, pixel);
}

const PaintBounds *shader_bound(const ShaderRun *run, Box box, double pixel) {
  uint32_t last = (uint32_t)run->shader->stages.count - 1;
  for (uint32_t i = 0; i < last; i++) run->states[i].is_wanted = false;
  evaluator_bound(&run->evaluator, box);
  bound_stage(run, last, box, pixel);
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
      if (stage->parts[i] != NONE)
        input.parts[i] = run->tones + (size_t)stage->parts[i] * SAMPLES_MAX;
    stage->paint->kind->shade(stage->paint, &input, tones);
  }
  return tones;
}

bool shader_is_opaque_in(const Shader *shader, Box box) {
  ShaderRun run = shader_run_new(shader, NULL);
  bool is_opaque = shader_bound(&run, box, box_size(box))->is_opaque;
  shader_run_free(&run);
  return is_opaque;
}

bool paint_is_opaque_in(const Paint *paint, Box box) {
  if (paint->gradient) return paint->gradient->ramp->is_opaque;
  Preparations unmade = {0};
  Shader *shader = shader_new(paint, &unmade);
  bool is_opaque = shader_is_opaque_in(shader, box);
  object_drop(shader);
  preparations_free(&unmade);
  return is_opaque;
}

void paint_sample(const Paint *paint, const Vec *points, size_t count, double pixel, Tone *tones) {
  Preparations preparations = {0};
  Shader *shader = shader_new(paint, &preparations);
  Box box = box_around(points, count);
  shader_request(shader, box, pixel);
  preparations_make(&preparations);
  ShaderRun run = shader_run_new(shader, NULL);
  shader_bound(&run, box, pixel);
  double x[SAMPLES_MAX], y[SAMPLES_MAX];
  for (size_t first = 0; first < count; first += SAMPLES_MAX) {
    size_t size = count - first < SAMPLES_MAX ? count - first : SAMPLES_MAX;
    Samples samples = {.x = x, .y = y, .pixel = pixel};
    for (; samples.count < size || samples.count % SPAN; samples.count++) {
      Vec point = points[first + (samples.count < size ? samples.count : 0)];
      x[samples.count] = point.x;
      y[samples.count] = point.y;
    }
    memcpy(tones + first, shader_shade(&run, &samples), size * sizeof *tones);
  }
  shader_run_free(&run);
  object_drop(shader);
  preparations_free(&preparations);
}
