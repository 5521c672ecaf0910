// About a thousand points are iterated at once. In each round they are sorted by the transform that
// each has drawn, so that every transform runs on whole vectors.
#include "fractal/density/chaos.h"

#include "base/cpu.h"
#include "base/random.h"

enum { PLAYERS = 1024, ROOM = PLAYERS + 16, LOTS = 1 << 14 };

typedef struct {
  PointSource source;
  ChaosSpec spec;
  Transform transforms[MOST_TRANSFORMS + 1];
  bool has_chaos;
  uint8_t lots[]; // The next transform for each random value. With chaos, a table for each last
                  // transform.
} Chaos;

typedef struct {
  float x[ROOM], y[ROOM], color[ROOM];
  size_t count;
} Queue;

static void plot(const Chaos *self, const Transform *transform, const Queue *queue, Queue *spare,
                 Random *random, ColoredPoint *points) {
  const Transform *final = self->spec.final;
  const Queue *shown = final ? spare : queue;
  if (final) CPU_PICK(transform_run)
  (final, (PointArrays){(float *)queue->x, (float *)queue->y, queue->count},
   (PointArrays){spare->x, spare->y, 0}, (uint32_t)random_bits(random));
  float kept = final ? (float)(1 - final->color_speed) : 1,
        added = final ? (float)(final->color * final->color_speed) : 0;
  Rgba alpha = color_byte(transform->opacity);
  for (size_t i = 0; i < queue->count; i++) {
    int shade = (int)((queue->color[i] * kept + added) * 256);
    bool is_lost = !(fabsf(shown->x[i]) + fabsf(shown->y[i]) < 1e10F);
    points[i] =
        is_lost ? (ColoredPoint){0}
                : (ColoredPoint){shown->x[i], shown->y[i],
                                 (self->spec.palette[shade > 255 ? 255 : shade] & ~255U) | alpha};
  }
}

// Sends each point to the queue of its next transform. One that was lost starts again anywhere.
static void deal(const uint8_t *lots, const Queue *from, Queue *queues, Random *random) {
  uint64_t bits = 0;
  for (size_t i = 0; i < from->count; i++, bits >>= 16) {
    if (i % 4 == 0) bits = random_bits(random);
    Queue *to = &queues[lots[bits % LOTS]];
    float x = from->x[i], y = from->y[i];
    if (!(fabsf(x) + fabsf(y) < 1e10F)) {
      x = (float)random_between(random, -1, 1);
      y = (float)random_between(random, -1, 1);
    }
    size_t at = to->count++;
    to->x[at] = x;
    to->y[at] = y;
    to->color[at] = from->color[i];
  }
}

static void make(const PointSource *source, size_t batch, ColoredPoint *points) {
  const Chaos *self = (const Chaos *)source;
  size_t count = self->spec.count;
  Random random = random_from(random_scramble(source->seed) + batch);
  TransformRunner *run = CPU_PICK(transform_run);
  Queue *all = NEW(Queue, 2 * count + 1), *now = all, *next = all + count, *spare = all + 2 * count;
  for (; spare->count < PLAYERS; spare->count++) {
    spare->x[spare->count] = NAN;
    spare->color[spare->count] = (float)random_unit(&random);
  }
  deal(self->lots, spare, now, &random);
  for (int round = -self->spec.settling; round < POINT_BATCH / PLAYERS; round++) {
    for (size_t k = 0; k < count; k++) {
      const Transform *transform = &self->transforms[k];
      Queue *queue = &now[k];
      PointArrays crowd = {queue->x, queue->y, queue->count};
      run(transform, crowd, crowd, (uint32_t)random_bits(&random));
      float kept = (float)(1 - transform->color_speed),
            added = (float)(transform->color * transform->color_speed);
      for (size_t i = 0; i < queue->count; i++)
        queue->color[i] = queue->color[i] * kept + added + 1e-9F; // Never a denormal.
      if (round >= 0) {
        plot(self, transform, queue, spare, &random, points);
        points += queue->count;
      }
      deal(self->lots + (self->has_chaos ? (k + 1) * LOTS : 0), queue, next, &random);
      queue->count = 0;
    }
    SWAP(now, next);
  }
  memory_free(all);
}

// `factors` may be NULL.
static void fill_lots(const ChaosSpec *spec, const double *factors, uint8_t *lots) {
  double total = 0, sum = 0;
  for (size_t k = 0; k < spec->count; k++)
    total += spec->transforms[k].weight * (factors ? factors[k] : 1);
  if (total == 0 && factors) {
    fill_lots(spec, NULL, lots);
    return;
  }
  for (size_t k = 0, at = 0; k < spec->count; k++) {
    sum += spec->transforms[k].weight * (factors ? factors[k] : 1);
    while (at < LOTS && ((double)at + 0.5) / LOTS * total < sum) lots[at++] = (uint8_t)k;
  }
}

static void digest_transform(Hash *digest, const Transform *transform, size_t count) {
  hash_numbers(digest, (const double *)&transform->affine, 6);
  hash_numbers(digest, (const double *)&transform->post, 6);
  hash_numbers(digest, transform->chaos, count);
  HASH_NUMBERS(digest, transform->weight, transform->color, transform->color_speed,
               transform->opacity);
  hash_bytes(digest, transform->variations, (size_t)transform->variation_count * sizeof(Variation));
}

PointSource *chaos_new(const ChaosSpec *spec) {
  bool has_chaos = false;
  for (size_t i = 0; i < spec->count * spec->count; i++)
    has_chaos |= spec->transforms[i / spec->count].chaos[i % spec->count] != 1;
  Chaos *self =
      object_new(&POINT_SOURCE_TYPE, sizeof(Chaos) + (has_chaos ? spec->count + 1 : 1) * LOTS);
  self->source.digest = hash_of("chaos");
  self->source.seed = spec->seed;
  self->source.make = make;
  self->has_chaos = has_chaos;
  self->spec = *spec;
  self->spec.transforms =
      memcpy(self->transforms, spec->transforms, spec->count * sizeof(Transform));
  if (spec->final)
    self->spec.final = memcpy(&self->transforms[spec->count], spec->final, sizeof(Transform));
  fill_lots(spec, NULL, self->lots);
  for (size_t k = 0; has_chaos && k < spec->count; k++)
    fill_lots(spec, spec->transforms[k].chaos, self->lots + (k + 1) * LOTS);
  for (size_t k = 0; k < spec->count + (spec->final != NULL); k++)
    digest_transform(&self->source.digest, &self->transforms[k], spec->count);
  hash_bytes(&self->source.digest, spec->palette, sizeof spec->palette);
  return &self->source;
}
