#include "render/raster/surface.h"

void mask_clear(const Mask *mask, PixelBox part) {
  for (int y = part.top; y < part.top + part.height; y++)
    memset(mask_at(mask, part.left, y), 0, (size_t)part.width);
}

Groups surface_groups(const Surface *surface, PixelBox part) {
  size_t first = surface_group(surface, part.left, part.top);
  return (Groups){surface->groups + first,
                  surface->states + first,
                  surface_group(surface, part.left + part.width - 1, part.top) + 1 - first,
                  (size_t)part.height,
                  surface->stride,
                  surface->base,
                  surface->adds};
}

static uint8_t *covers_in(const Surface *surface, const Mask *mask, PixelBox part) {
  return mask->covers + surface_group(surface, part.left, part.top) * GROUP_PIXELS;
}

void surface_lay_color(Surface *target, const Mask *mask, PixelBox part, Pixel color) {
  Groups groups = surface_groups(target, part);
  CPU_PICK(composite_color)(&groups, covers_in(target, mask, part), color);
}

void surface_lay_tones(Surface *target, const Mask *mask, PixelBox row, const Tone *tones,
                       float alpha) {
  Groups groups = surface_groups(target, row);
  Tone aligned[TILE_COLS + GROUP_PIXELS];
  uint8_t covers[TILE_COLS + GROUP_PIXELS] = {0};
  int skip = (row.left - target->box.left) % GROUP_PIXELS;
  memset(aligned, 0, GROUP_PIXELS * sizeof(Tone));
  memset(aligned + (groups.cols - 1) * GROUP_PIXELS, 0, GROUP_PIXELS * sizeof(Tone));
  memcpy(aligned + skip, tones, (size_t)row.width * sizeof(Tone));
  memcpy(covers + skip, mask_at(mask, row.left, row.top), (size_t)row.width);
  CPU_PICK(composite_tones)(&groups, covers, aligned, alpha);
}

Pixel surface_pixel(const Surface *surface, int x, int y) {
  size_t index = surface_group(surface, x, y), at = (size_t)(x - surface->box.left) % GROUP_PIXELS;
  if (!surface->states[index]) return surface->base;
  const PixelGroup *group = &surface->groups[index];
  return (Pixel){group->channels[0][at], group->channels[1][at], group->channels[2][at],
                 group->channels[3][at]};
}

void surface_lay_pixel(Surface *target, int x, int y, Pixel color) {
  Groups all = surface_groups(target, target->box);
  composite_pixel(&all, (size_t)(x - target->box.left), (size_t)(y - target->box.top), color,
                  GROUP_TOUCHED);
}

void surface_lay_speck(Surface *target, Box box, double area, Pixel color) {
  box = box_grown(box, 1e-9);
  double density = lesser(1, area / box_width(box) / box_height(box));
  PixelBox pixels = pixel_box(box_intersection(box, pixel_box_extent(target->box)));
  for (int y = pixels.top; y < pixels.top + pixels.height; y++) {
    for (int x = pixels.left; x < pixels.left + pixels.width; x++) {
      Box part = box_intersection(box, (Box){x, y, x + 1, y + 1});
      surface_lay_pixel(target, x, y,
                        color * (float)(density * box_width(part) * box_height(part)));
    }
  }
}

void surface_lay_layer(Surface *target, const Surface *layer, PixelBox part, const Laying *how) {
  Groups to = surface_groups(target, part), from = surface_groups(layer, part),
         mask = surface_groups(how->mask ? how->mask : layer, part);
  CPU_PICK(composite_layer)
  (&to, &from, how->clip ? covers_in(target, how->clip, part) : NULL, how->mask ? &mask : NULL,
   (float)how->opacity, how->blend);
}

void surface_raise_alpha(Surface *surface, const Mask *mask, PixelBox part) {
  Groups groups = surface_groups(surface, part);
  CPU_PICK(composite_raise)(&groups, covers_in(surface, mask, part));
  mask_clear(mask, part);
}

void surface_find_laid(const Surface *surface, const Mask *mask, PixelBox part) {
  for (int y = part.top; y < part.top + part.height; y++) {
    size_t first = (size_t)(mask_at(mask, part.left, y) - mask->covers),
           end = first + (size_t)part.width;
    for (size_t group = first / GROUP_PIXELS; group * GROUP_PIXELS < end; group++)
      for (size_t i = 0, at = group * GROUP_PIXELS; surface->states[group] && i < GROUP_PIXELS;
           i++, at++)
        mask->covers[at] =
            at >= first && at < end && surface->groups[group].channels[3][i] > 0 ? 255 : 0;
  }
}

void surface_read_bytes(const Surface *surface, uint32_t *pixels, size_t stride) {
  PixelBox box = surface->box;
  for (int y = box.top; y < box.top + box.height; y++, pixels += stride) {
    Groups row = surface_groups(surface, (PixelBox){box.left, y, box.width, 1});
    CPU_PICK(composite_to_bytes)(&row, y, (size_t)box.width, pixels);
  }
}

void surface_read_tones(const Surface *surface, float full, Tone *tones, size_t stride) {
  PixelBox box = surface->box;
  for (int y = box.top; y < box.top + box.height; y++, tones += stride) {
    Groups row = surface_groups(surface, (PixelBox){box.left, y, box.width, 1});
    CPU_PICK(composite_to_tones)(&row, full, (size_t)box.width, tones);
  }
}
