#include "render/raster/sparse.h"

void sparse_add(SparseImage *image, const Surface *surface) {
  PixelBox box = surface->box;
  SparseBand *band = &image->bands[box.top / SPARSE_BAND_HEIGHT];
  for (int y = box.top; y < box.top + box.height; y++)
    for (int left = box.left; left < box.left + box.width; left += GROUP_PIXELS) {
      size_t index = surface_group(surface, left, y);
      const PixelGroup *group = &surface->groups[index];
      for (int i = 0; surface->states[index] && i < GROUP_PIXELS; i++)
        if (group->channels[3][i] > 0 && left + i < box.left + box.width)
          array_push(band, (SparsePixel){{group->channels[0][i], group->channels[1][i],
                                          group->channels[2][i], group->channels[3][i]},
                                         (uint16_t)(left + i),
                                         (uint16_t)y});
    }
}

void sparse_lay(const SparseImage *image, Surface *target, float opacity) {
  PixelBox box = target->box;
  Groups groups = surface_groups(target, box);
  const SparseBand *band = &image->bands[box.top / SPARSE_BAND_HEIGHT];
  for (size_t i = 0; i < band->count; i++) {
    const SparsePixel *one = &band->at[i];
    size_t x = (size_t)(one->x - box.left);
    Pixel color = {one->color[0], one->color[1], one->color[2], one->color[3]};
    if (x < (size_t)box.width)
      composite_pixel(&groups, x, (size_t)(one->y - box.top), color * opacity, GROUP_TOUCHED);
  }
}
