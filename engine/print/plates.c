#include "print/plates.h"

#include <glib.h>

#include "print/survey.h"
#include "scene/window.h"

static void find_stray(void *context, const Scope *scope, const Node *node) {
  const char **place = context;
  if (!scope->plate && !*place) *place = node->place;
}

PlateNames plate_names(const Scene *scene) {
  PlateNames names = {0};
  for (size_t i = 0; i < scene->layers.count; i++) {
    const Layer *layer = scene->layers.at[i];
    bool is_new = layer->depth == 1 && layer->name;
    for (size_t k = 0; is_new && k < names.count; k++)
      is_new = strcmp(names.at[k], layer->name) != 0;
    if (is_new) array_push(&names, layer->name);
  }
  return names;
}

void plates_warn_of_strays(const Scene *scene) {
  const char *stray = NULL;
  survey_scene(scene, AUDIENCE_PICTURE, find_stray, (void *)&stray);
  if (stray)
    warn_at(stray, "this lies in no named layer, so no {layer} file has it; draw it on "
                   "canvas:layer { name = ... }");
}

Scene *scene_of_layer(const Scene *scene, const char *name) {
  Scene *part = scene_new(scene->page);
  for (size_t i = 0; i < scene->layers.count; i++)
    if (scene->layers.at[i]->depth == 1 && !g_strcmp0(scene->layers.at[i]->name, name))
      scene_add_copy(part, 0, scene->layers.at[i]);
  return part;
}

typedef struct {
  Color paper;
  double strongest;
  Rgba color; // The strongest.
} Ink;

// How far a colour lies from the paper's: darker on a light paper, and lighter on a dark one.
static double strength_of(const Ink *ink, Color color) {
  Color paper = ink->paper;
  double way = paper.r + paper.g + paper.b > 1.5 ? 1 : -1;
  return greater(greater(0, way * (paper.r - color.r)),
                 greater(way * (paper.g - color.g), way * (paper.b - color.b)));
}

static Color grey_of(const Ink *ink, Color color) {
  double level = 1 - lesser(1, strength_of(ink, color) / ink->strongest);
  return (Color){level, level, level, color.a};
}

static void weigh(void *context, const Scope *scope, const Node *node) {
  Ink *ink = context;
  Colors colors = {0};
  if (scope->effects && scope->effects->effects.shadow.color.a > 0)
    array_push(&colors, color_pack(scope->effects->effects.shadow.color));
  survey_colors(&node->draw, &colors);
  for (size_t i = 0; i < colors.count; i++) {
    double strength = strength_of(ink, color_unpack(colors.at[i]));
    if (strength > ink->strongest) *ink = (Ink){ink->paper, strength, colors.at[i] | 255};
  }
  array_free(&colors);
}

typedef struct {
  Paint paint;
  Ink ink;
} GreyPaint;

static void shade_grey(const Paint *paint, const PaintInput *input, Tone *tones) {
  for (size_t i = 0; i < input->samples->count; i++) {
    Tone tone = input->parts[0][i];
    tones[i] =
        tone[3] ? tone_of(grey_of(&((const GreyPaint *)paint)->ink, tone_color(tone))) : tone;
  }
}

static Paint *grey_paint(const Ink *ink, const Paint *colored) {
  if (colored->colors) {
    Rgba *greys = NEW(Rgba, colored->count);
    for (size_t i = 0; i < colored->count; i++)
      greys[i] = color_pack(grey_of(ink, color_unpack(colored->colors[i])));
    Paint *grey = paint_per_item(greys, colored->count);
    if (colored->alphas) grey->alphas = memory_copy(colored->alphas, colored->count, sizeof(float));
    return grey;
  }
  if (!colored->kind) {
    Paint *grey = paint_solid(color_pack(grey_of(ink, color_unpack(colored->color))));
    grey->alpha = colored->alpha;
    return grey;
  }
  static const PaintKind KIND = {.name = "plate", .shade = shade_grey};
  GreyPaint *self = paint_shaded(sizeof(GreyPaint), &KIND);
  self->ink = *ink;
  paint_include(&self->paint, 0, colored);
  self->paint.spills = colored->spills;
  return &self->paint;
}

Rgba scene_turn_grey(Scene *plate, Rgba ground) {
  Ink ink = {color_unpack(page_paper(&plate->page)), 0.05, 255};
  survey_scene(plate, AUDIENCE_PICTURE, weigh, &ink);
  plate->page.background = ground;
  for (size_t i = 0; i < plate->layers.count; i++) {
    Layer *layer = plate->layers.at[i];
    if (layer->depth == 1 || layer->is_spot) layer->blend = 0;
    layer->effects.shadow.color = grey_of(&ink, layer->effects.shadow.color);
    for (size_t k = 0; k < layer->nodes.count; k++) {
      Draw *draw = &layer->nodes.at[k].draw;
      Paint *colored = draw->paint;
      if (colored) draw->paint = grey_paint(&ink, colored);
      object_drop(colored);
    }
  }
  return ink.color;
}

Scene *scene_plate(const Scene *scene, const char *name, Rgba ground) {
  Scene *plate = scene_of_layer(scene, name);
  scene_turn_grey(plate, ground);
  return plate;
}
