#include "paint/bitmap.h"

#include "paint/lightness.h"

typedef float Channels __attribute__((vector_size(16)));

static void destroy(void *object) {
  Bitmap *bitmap = object;
  memory_free(bitmap->texels);
  memory_free(bitmap->wide_texels);
  object_drop(bitmap->half);
}

const ObjectType BITMAP_TYPE = {"bitmap", destroy};

static Bitmap *new_bitmap(size_t width, size_t height, bool is_wide) {
  Bitmap *bitmap = object_new(&BITMAP_TYPE, sizeof(Bitmap));
  bitmap->width = width;
  bitmap->height = height;
  if (is_wide)
    bitmap->wide_texels = NEW(WideTexel, width * height);
  else
    bitmap->texels = NEW(Texel, width * height);
  return bitmap;
}

Bitmap *bitmap_new(size_t width, size_t height) {
  return new_bitmap(width, height, false);
}

Bitmap *bitmap_new_wide(size_t width, size_t height) {
  return new_bitmap(width, height, true);
}

Bitmap *bitmap_new_like(const Bitmap *model, size_t width, size_t height) {
  return new_bitmap(width, height, !model->texels);
}

void *bitmap_row(Bitmap *bitmap, size_t y) {
  if (bitmap->texels) return bitmap->texels + y * bitmap->width;
  return bitmap->wide_texels + y * bitmap->width;
}

static Channels texel_at(const Bitmap *bitmap, size_t x, size_t y) {
  return __builtin_convertvector(bitmap_get(bitmap, y * bitmap->width + x), Channels);
}

// Bilinear, at shares of the width and the height, in the bitmap's own levels.
static Channels interpolate(const Bitmap *bitmap, Vec share) {
  double x = clamp(share.x * (double)bitmap->width - 0.5, 0, (double)bitmap->width - 1);
  double y = clamp(share.y * (double)bitmap->height - 0.5, 0, (double)bitmap->height - 1);
  size_t left = (size_t)x, top = (size_t)y;
  size_t right = left + (left + 1 < bitmap->width), bottom = top + (top + 1 < bitmap->height);
  float across = (float)(x - (double)left), down = (float)(y - (double)top);
  Channels upper = texel_at(bitmap, left, top), lower = texel_at(bitmap, left, bottom);
  upper += (texel_at(bitmap, right, top) - upper) * across;
  lower += (texel_at(bitmap, right, bottom) - lower) * across;
  return upper + (lower - upper) * down;
}

// The same from 0 to 255, whatever the depth.
static Channels look_up(const Bitmap *bitmap, Vec share) {
  Channels levels = interpolate(bitmap, share);
  return bitmap->texels ? levels : levels / 257;
}

static void premultiply(Bitmap *bitmap) {
  uint32_t max = bitmap_max_level(bitmap);
  for (size_t i = 0; i < bitmap->width * bitmap->height; i++) {
    WideTexel texel = bitmap_get(bitmap, i);
    if (texel[3] == max) continue;
    for (int channel = 0; channel < 3; channel++)
      texel[channel] = (uint16_t)(((uint32_t)texel[channel] * texel[3] + max / 2) / max);
    bitmap_set(bitmap, i, texel);
  }
}

static Bitmap *halved(const Bitmap *bitmap) {
  Bitmap *half = bitmap_new_like(bitmap, (bitmap->width + 1) / 2, (bitmap->height + 1) / 2);
  for (size_t y = 0; y < half->height; y++)
    for (size_t x = 0; x < half->width; x++) {
      Vec share = {((double)x + 0.5) / (double)half->width,
                   ((double)y + 0.5) / (double)half->height};
      bitmap_set(half, y * half->width + x,
                 __builtin_convertvector(interpolate(bitmap, share) + 0.5F, WideTexel));
    }
  return half;
}

void bitmap_finish(Bitmap *bitmap) {
  premultiply(bitmap);
  bitmap->digest = hash_of(bitmap->texels ? "bitmap" : "wide bitmap");
  HASH_NUMBERS(&bitmap->digest, (double)bitmap->width);
  hash_bytes(&bitmap->digest, bitmap_row(bitmap, 0),
             bitmap->width * bitmap->height * (bitmap->texels ? sizeof(Texel) : sizeof(WideTexel)));
  for (; bitmap->width > 1 || bitmap->height > 1; bitmap = bitmap->half)
    bitmap->half = halved(bitmap);
}

static Vec share_of(Box box, Vec point) {
  return (Vec){(point.x - box.left) / box_width(box), (point.y - box.top) / box_height(box)};
}

static void hash_placed(Hash *digest, const Bitmap *bitmap, Box box) {
  hash_join(digest, bitmap->digest);
  HASH_NUMBERS(digest, box.left, box.top, box.right, box.bottom);
}

typedef struct {
  Paint paint;
  Box box;
} BitmapPaint;

static void shade_bitmap(const Paint *paint, const PaintInput *input, Tone *tones) {
  double pixel = input->samples->pixel;
  Box box = ((const BitmapPaint *)paint)->box;
  const Bitmap *bitmap = paint->owned;
  while (bitmap->half &&
         lesser((double)bitmap->width / box_width(box), (double)bitmap->height / box_height(box)) *
                 pixel >
             1.5)
    bitmap = bitmap->half;
  for (size_t i = 0; i < input->samples->count; i++) {
    Vec point = samples_point(input->samples, i);
    // It fades over one pixel beyond its edge, so that filling its own frame leaves no pale rim.
    double cover = greater(0, 1 - sqrt(box_squared_gap(box, point)) / pixel);
    Channels c = look_up(bitmap, share_of(box, point)) * (float)(256 * cover);
    tones[i] = (Tone){(uint16_t)c[2], (uint16_t)c[1], (uint16_t)c[0], (uint16_t)c[3]};
  }
}

static void bound_paint(const Paint *paint, PaintBounds *bounds) {
  bounds->is_flat =
      !box_touches(box_grown(((const BitmapPaint *)paint)->box, bounds->pixel), bounds->box);
}

Paint *bitmap_paint(const Bitmap *bitmap, Box box) {
  static const PaintKind KIND = {.name = "image", .shade = shade_bitmap, .bound = bound_paint};
  BitmapPaint *self = paint_shaded(sizeof(BitmapPaint), &KIND);
  self->box = box;
  self->paint.texel =
      greater(box_width(box) / (double)bitmap->width, box_height(box) / (double)bitmap->height);
  self->paint.owned = object_keep(bitmap);
  hash_placed(&self->paint.digest, bitmap, box);
  return &self->paint;
}

typedef struct {
  Field field;
  Box box;
  bool is_alpha;
} BitmapField;

static void sample_bitmap(const Field *field, const Vec *points, size_t count, double *values) {
  const BitmapField *self = (const BitmapField *)field;
  double red[FIELD_BATCH], green[FIELD_BATCH], blue[FIELD_BATCH];
  for (size_t i = 0; i < count; i++) {
    Channels c = look_up(field->owns[0], share_of(self->box, points[i]));
    values[i] = c[3] / 255.0;
    c = (c + (255 - c[3])) / 255; // Over white.
    red[i] = c[0], green[i] = c[1], blue[i] = c[2];
  }
  if (count && !self->is_alpha) CPU_PICK(lightnesses)(red, green, blue, count, values);
  Box reach = box_grown(self->box, 1e-9 * box_size(self->box));
  for (size_t i = 0; i < count; i++)
    if (!box_holds(reach, box_at(points[i]))) values[i] = NAN;
}

static Interval bound_field(const Field *field, Box box) {
  Box own = ((const BitmapField *)field)->box;
  if (!box_touches(box_grown(own, 1e-9 * box_size(own)), box)) return INTERVAL_NONE;
  return (Interval){0, 1, !box_holds(own, box)};
}

static Field *bitmap_field(const Bitmap *bitmap, Box box, bool is_alpha) {
  static const FieldKind KIND = {.bound = bound_field};
  BitmapField *self =
      field_new(sizeof(BitmapField), is_alpha ? "alpha" : "lightness", sample_bitmap, &KIND);
  self->box = box;
  self->is_alpha = is_alpha;
  self->field.sharp = true;
  self->field.owns[0] = object_keep(bitmap);
  hash_placed(&self->field.digest, bitmap, box);
  return &self->field;
}

Field *bitmap_lightness(const Bitmap *bitmap, Box box) {
  return bitmap_field(bitmap, box, false);
}

Field *bitmap_alpha(const Bitmap *bitmap, Box box) {
  return bitmap_field(bitmap, box, true);
}
