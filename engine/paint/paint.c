#include "paint/paint.h"

#include "base/random.h"

static void destroy(void *object) {
  Paint *paint = object;
  memory_free(paint->colors);
  memory_free(paint->alphas);
  for (size_t i = 0; i < PAINT_FIELDS; i++) object_drop(paint->fields[i]);
  for (size_t i = 0; i < PAINT_PARTS; i++) object_drop(paint->parts[i]);
  object_drop(paint->owned);
}

const ObjectType PAINT_TYPE = {"paint", destroy};

Tone tone_of(Color color) {
  double full = color.a * TONE_FULL;
  return (Tone){(uint16_t)(color.b * full + 0.5), (uint16_t)(color.g * full + 0.5),
                (uint16_t)(color.r * full + 0.5), (uint16_t)(full + 0.5)};
}

Color tone_color(Tone tone) {
  double full = tone[3];
  return (Color){tone[2] / full, tone[1] / full, tone[0] / full, full / TONE_FULL};
}

Paint *paint_solid(Rgba color) {
  Paint *paint = object_new(&PAINT_TYPE, sizeof(Paint));
  paint->color = color;
  paint->alpha = (float)(color & 255) / 255;
  paint->digest = (Hash){color, 0};
  return paint;
}

Paint *paint_per_item(Rgba *colors, size_t count) {
  Paint *paint = object_new(&PAINT_TYPE, sizeof(Paint));
  paint->colors = colors;
  paint->count = count;
  paint->digest = hash_of("colors");
  hash_bytes(&paint->digest, colors, count * sizeof *colors);
  return paint;
}

Paint *paint_column(const Ramp *ramp, const Mapping *mapping, const Column *column) {
  Rgba *colors = NEW(Rgba, column->count);
  for (size_t i = 0; i < column->count; i++)
    colors[i] = isnan(column->at[i]) ? color_pack(mapping->missing)
                                     : ramp_rgba(ramp, mapping_position(mapping, column->at[i]));
  Paint *paint = paint_per_item(colors, column->count);
  if (!ramp->is_opaque || (mapping->missing.a > 0 && mapping->missing.a < 1))
    paint->alphas = NEW(float, column->count);
  for (size_t i = 0; paint->alphas && i < column->count; i++)
    paint->alphas[i] =
        (float)(isnan(column->at[i])
                    ? mapping->missing
                    : ramp_color_roughly(ramp, mapping_position(mapping, column->at[i])))
            .a;
  return paint;
}

void *paint_shaded(size_t size, const PaintKind *kind) {
  Paint *paint = object_new(&PAINT_TYPE, size);
  paint->color = 0xffffffff;
  paint->alpha = 1;
  paint->kind = kind;
  paint->is_prepared = kind->prepare;
  paint->digest = hash_of(kind->name);
  return paint;
}

typedef struct {
  Paint paint;
  Color color;
} Flat;

static void bound_flat(const Paint *paint, PaintBounds *bounds) {
  bounds->tone = tone_of(((const Flat *)paint)->color);
  bounds->is_flat = true;
  bounds->is_opaque = bounds->tone[3] == TONE_FULL;
}

// A paint with a kind: the same one, or a solid colour as one. It has no colours by item.
static Paint *paint_with_kind(const Paint *paint) {
  static const PaintKind KIND = {.name = "flat", .bound = bound_flat, .locates_itself = true};
  if (paint->kind) return object_keep(paint);
  Flat *flat = paint_shaded(sizeof(Flat), &KIND);
  flat->color = color_unpack(paint->color);
  flat->color.a = paint->alpha;
  HASH_NUMBERS(&flat->paint.digest, paint->color, paint->alpha);
  return &flat->paint;
}

void paint_include_field(Paint *paint, int slot, const Field *field) {
  if (slot >= 0) paint->fields[slot] = object_keep(field);
  paint->sharp |= field->sharp;
  paint->is_textured |= field->is_textured;
  paint->is_prepared |= field->is_prepared;
  hash_join(&paint->digest, field->digest);
}

void paint_include(Paint *paint, int slot, const Paint *part) {
  if (slot >= 0) paint->parts[slot] = paint_with_kind(part);
  paint->sharp |= part->sharp;
  paint->is_textured |= part->is_textured;
  paint->reads_neighbors |= part->reads_neighbors;
  paint->is_prepared |= part->is_prepared;
  paint->weight += part->weight + (slot >= 0 ? 1 : 10);
  paint->texel = greater(paint->texel, part->texel);
  paint->fine_digest =
      random_scramble(paint->fine_digest + part->fine_digest + (uint64_t)(part->alpha * 0x1p24F));
  hash_join(&paint->digest, part->digest);
}
