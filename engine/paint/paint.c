#include "paint/paint.h"

#include "field/plain.h"

static void destroy(void *object) {
  Paint *paint = object;
  memory_free(paint->colors);
  for (size_t i = 0; i < COUNT_OF(paint->owns); i++) object_drop(paint->owns[i]);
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
  return paint_per_item(colors, column->count);
}

void *paint_shaded(size_t size, const char *kind, Shader *shade) {
  Paint *paint = object_new(&PAINT_TYPE, size);
  paint->color = 0xffffffff;
  paint->shade = shade;
  paint->digest = hash_of(kind);
  return paint;
}

enum { TABLE_STEPS = 4096 };

// A ramp as a lookup table, fine enough to need no interpolation. It is made once for each ramp.
typedef struct {
  Object object;
  Tone at[TABLE_STEPS + 1];
} ToneTable;

static const ObjectType TONE_TABLE_TYPE = {"tone table", NULL};

static ToneTable *tone_table(const Ramp *ramp) {
  if (!ramp->table) {
    ToneTable *table = object_new(&TONE_TABLE_TYPE, sizeof(ToneTable));
    for (int i = 0; i <= TABLE_STEPS; i++)
      table->at[i] = tone_of(ramp_color(ramp, (double)i / TABLE_STEPS));
    ((Ramp *)ramp)->table = table;
  }
  return ramp->table;
}

typedef struct {
  Paint paint;
  Mapping mapping;
  Tone missing;
  const ToneTable *table;
  Gradient gradient;
} FieldPaint;

static void shade_field(const Paint *paint, const Vec *points, size_t count, double pixel,
                        Tone *tones) {
  (void)pixel;
  const FieldPaint *self = (const FieldPaint *)paint;
  const Field *field = paint->owns[0];
  double values[FIELD_BATCH];
  field->sample(field, points, count, values);
  for (size_t i = 0; i < count; i++)
    tones[i] =
        isnan(values[i])
            ? self->missing
            : self->table
                  ->at[(int)(mapping_position(&self->mapping, values[i]) * TABLE_STEPS + 0.5)];
}

Paint *paint_field(const Ramp *ramp, const Mapping *mapping, const Field *field) {
  FieldPaint *self = paint_shaded(sizeof(FieldPaint), "field", shade_field);
  self->mapping = *mapping;
  self->missing = tone_of(mapping->missing);
  self->table = tone_table(ramp);
  Paint *paint = &self->paint;
  paint->owns[0] = object_keep(field);
  paint->owns[1] = object_keep(ramp);
  // A ramp given a range of its own may be as steep as any step.
  paint->sharp =
      field->sharp || ramp->has_step || mapping->wrap || mapping->low != 0 || mapping->high != 1;
  hash_join(&paint->digest, field->digest);
  hash_join(&paint->digest, ramp->digest);
  HASH_NUMBERS(&paint->digest, mapping->low, mapping->high, mapping->wrap,
               color_pack(mapping->missing));
  return paint;
}

Paint *paint_gradient(Gradient gradient) {
  Field *field = gradient.radius > 0 ? field_radial(gradient.from, gradient.radius)
                                     : field_linear(gradient.from, gradient.to);
  FieldPaint *self = (FieldPaint *)paint_field(gradient.ramp, &(Mapping){.high = 1}, field);
  object_drop(field);
  self->gradient = gradient;
  self->paint.gradient = &self->gradient;
  return &self->paint;
}
