#include "render/raster/workspace.h"

#include "render/pen.h"

static Mask mask_on(const Workspace *space, uint8_t *covers) {
  size_t stride = space->stride * GROUP_PIXELS;
  return (Mask){space->box, covers, stride,
                pen_context_on(covers, CAIRO_FORMAT_A8, space->box, stride)};
}

Mask workspace_mask(const Workspace *space) {
  return mask_on(space, NEW(uint8_t, space->group_count * GROUP_PIXELS));
}

void mask_free(Mask *mask) {
  pen_context_free(mask->cr);
  memory_free(mask->covers);
}

Workspace workspace_new(PixelBox box) {
  Workspace space = {.box = box, .stride = ((size_t)box.width + GROUP_PIXELS - 1) / GROUP_PIXELS};
  space.group_count = space.stride * (size_t)box.height;
  space.mask = workspace_mask(&space);
  return space;
}

void workspace_free(Workspace *space) {
  for (size_t i = 0; i < space->surfaces.count; i++) memory_free(space->surfaces.at[i]);
  array_free(&space->surfaces);
  mask_free(&space->mask);
}

void workspace_move(Workspace *space, PixelBox box) {
  pen_context_free(space->mask.cr);
  space->box = box;
  space->mask = mask_on(space, space->mask.covers);
  space->taken = 0;
}

// Its states and its groups follow it in one block, the groups on a line of the cache.
Surface *workspace_surface(Workspace *space) {
  enum { LINE = 64 };
  size_t count = space->group_count;
  if (space->taken == space->surfaces.count)
    array_push(&space->surfaces,
               memory_resize(NULL, sizeof(Surface) + count + LINE + count * sizeof(PixelGroup), 1));
  Surface *surface = space->surfaces.at[space->taken++];
  uint8_t *states = memset(surface + 1, 0, count), *end = states + count;
  *surface =
      (Surface){space->box, space->stride, (PixelGroup *)(void *)(end + -(uintptr_t)end % LINE),
                states,     {0},           false};
  return surface;
}
