#include "render/raster/tile.h"

#include "paint/points.h"
#include "render/pen.h"
#include "render/raster/hidden.h"
#include "render/raster/marks.h"

// A layer that is being drawn.
typedef struct {
  Surface *surface;
  Mask own_clip;
  const Mask *clip; // Its own, or else the nearest round it, or NULL.
} Level;

typedef struct {
  Workspace *space;
  const Plan *plan;
  SampleCache cache;
  Hidden hidden;
  Level *level;
} Tile;

typedef struct {
  Surface *target;
  const Mask *mask;
  float alpha;
} Coat;

static void lay_row(void *context, PixelBox row, const Tone *tones) {
  const Coat *coat = context;
  surface_lay_tones(coat->target, coat->mask, row, tones, coat->alpha);
}

// Lays a step's paint through the workspace's mask, but for what will not be seen, and clears it.
static void lay_paint(Tile *tile, const Step *step, PixelBox part, Surface *target, float alpha) {
  const Mask *mask = &tile->space->mask, *clip = tile->level->clip;
  for (int y = part.top; clip && y < part.top + part.height; y++) {
    uint8_t *covers = mask_at(mask, part.left, y);
    const uint8_t *inside = mask_at(clip, part.left, y);
    for (int x = 0; x < part.width; x++) covers[x] = inside[x] ? covers[x] : 0;
  }
  hidden_erase(&tile->hidden, step, mask);
  shade_pixels(&(Shading){.shader = step->shader,
                          .cache = &tile->cache,
                          .to_page = matrix_inverse(&step->matrix),
                          .samples = tile->plan->device.samples,
                          .is_deep = tile->plan->device.is_deep,
                          .box = part,
                          .mask = mask_at(mask, part.left, part.top),
                          .mask_stride = mask->stride,
                          .take = lay_row,
                          .context = &(Coat){target, mask, alpha}});
  mask_clear(mask, part);
}

// A step's paint by itself, wherever something has been laid on a surface.
static Surface *paint_over(Tile *tile, const Step *step, PixelBox part, const Surface *surface) {
  surface_find_laid(surface, &tile->space->mask, part);
  Surface *paint = workspace_surface(tile->space);
  lay_paint(tile, step, part, paint, 1);
  return paint;
}

// A shaded paint is laid once through all the items.
static void draw_shaded(Tile *tile, Run run, PixelBox part) {
  if (marks_are_one_coat(run.step)) {
    marks_cover(&tile->space->mask, run, part);
    lay_paint(tile, run.step, part, tile->level->surface,
              draw_style(&run.step->draw, run.first->item).alpha);
    return;
  }
  Surface *coats = workspace_surface(tile->space);
  marks_draw(tile->space, coats, run, part);
  surface_lay_layer(tile->level->surface, paint_over(tile, run.step, part, coats), part,
                    &(Laying){.mask = coats, .opacity = 1});
  workspace_give_back(tile->space, 2);
}

static void draw_grains(const Tile *tile, const Step *step) {
  const Surface *target = tile->level->surface;
  Groups pixels = surface_groups(target, target->box);
  points_lay(step->draw.paint, array_last(&step->shader->stages).preparation->made,
             matrix_then((Matrix){1, 0, 0, 1, target->box.left, target->box.top},
                         matrix_inverse(&step->matrix)),
             target->box.width, &pixels);
}

static void open_layer(Tile *tile, Run run, PixelBox part) {
  Level *level = ++tile->level;
  *level = (Level){.surface = workspace_surface(tile->space), .clip = level[-1].clip};
  level->surface->adds = run.step->seams;
  if (!run.step->layer->clip) return;
  level->own_clip = workspace_mask(tile->space);
  level->clip = &level->own_clip;
  marks_cover_together(level->clip, run, part);
}

static void close_layer(Tile *tile, const Step *step, PixelBox part) {
  Level *level = tile->level;
  Laying how = {step->layer->clip ? level->clip : NULL, NULL, step->layer->opacity,
                step->layer->blend};
  if (step->mask)
    how.mask = paint_over(tile, &tile->plan->steps.at[step->mask - 1], part, level->surface);
  surface_lay_layer(level[-1].surface, level->surface, part, &how);
  workspace_give_back(tile->space, how.mask ? 2 : 1);
  if (how.clip) mask_free(&level->own_clip);
  tile->level--;
}

const Surface *tile_draw(Workspace *space, const Plan *plan, const Bins *bins, int col, int row) {
  const Bin *bin = bins_at(bins, col, row);
  Level levels[SCENE_MAX_DEPTH + 2 * SCENE_MAX_EFFECTS + 2];
  levels[0] = (Level){.surface = workspace_surface(space)};
  levels->surface->base = pixel_of(plan->background, (plan->background & 255) / 255.0);
  Tile tile = {space, plan, {.uses = &plan->costly_uses}, hidden_find(space, plan, bin), levels};
  for (Run run = bin_run(plan, bin, bin->at); run.step; run = bin_run(plan, bin, run.end)) {
    const Step *step = run.step;
    PixelBox part = pixel_box(box_intersection(step->box, pixel_box_extent(space->box)));
    if (part.width && part.height) {
      if (step->kind == STEP_OPEN)
        open_layer(&tile, run, part);
      else if (step->kind == STEP_CLOSE)
        close_layer(&tile, step, part);
      else if (paint_is_plain_points(step->draw.paint))
        draw_grains(&tile, step);
      else if (step->shader)
        draw_shaded(&tile, run, part);
      else
        marks_draw(space, tile.level->surface, run, part);
    }
    if (step->is_effect &&
        !__atomic_sub_fetch(&bins->waiting[run.first->step], 1, __ATOMIC_RELAXED))
      shader_forget(step->shader);
  }
  sample_cache_free(&tile.cache);
  hidden_free(&tile.hidden);
  return levels->surface;
}

bool tile_can_be_plain(const Plan *plan) {
  for (size_t i = 0; i < plan->steps.count; i++) {
    const Step *step = &plan->steps.at[i];
    if (step->kind == STEP_DRAW ? !marks_are_plain(step) : step->isolates) return false;
  }
  return (plan->background & 255) == 255 && !plan->device.is_deep;
}

void tile_draw_plain(const Plan *plan, const Bin *bin, PixelBox box, uint32_t *pixels,
                     size_t stride) {
  cairo_t *cr = pen_context_on(pixels, CAIRO_FORMAT_ARGB32, box, stride * sizeof *pixels);
  pen_set_color(cr, plan->background);
  cairo_paint(cr);
  for (Run run = bin_run(plan, bin, bin->at); run.step; run = bin_run(plan, bin, run.end))
    marks_paint(cr, box, run);
  pen_context_free(cr);
}
