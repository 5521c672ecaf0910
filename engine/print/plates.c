#include "print/plates.h"

#include <glib.h>

#include "print/survey.h"
#include "scene/cover.h"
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

// Tones are measured from the paper's colour, one way. With a way of 0 every colour is solid ink.
typedef struct {
  Color paper;
  double way; // 1 where darker is more ink, and -1 where lighter is.
  double strongest;
  Rgba color; // The strongest.
} Ink;

// Less than this from the paper is no other colour.
static const double LEAST_STRENGTH = 0.05;

static double strength_of(const Ink *ink, Color color) {
  Color paper = ink->paper;
  double way = ink->way;
  return way == 0 ? 1
                  : greater(greater(0, way * (paper.r - color.r)),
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
    if (strength > ink->strongest) *ink = (Ink){ink->paper, ink->way, strength, colors.at[i] | 255};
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

// Ink is usually darker than a light paper and lighter than a dark one. But white prints on kraft,
// and even on white.
static Ink ink_of(const Scene *marks) {
  Color paper = color_unpack(page_paper(&marks->page));
  double usual = paper.r + paper.g + paper.b > 1.5 ? 1 : -1, ways[] = {usual, -usual, 0};
  Ink ink = {.strongest = LEAST_STRENGTH};
  for (size_t i = 0; i < COUNT_OF(ways) && ink.strongest == LEAST_STRENGTH; i++) {
    ink = (Ink){paper, ways[i], LEAST_STRENGTH, 255};
    survey_scene(marks, AUDIENCE_PICTURE, weigh, &ink);
  }
  return ink;
}

typedef struct {
  Scene *scene;
  const char *name;
  bool is_spot;
  const Ink *ink; // NULL to copy only the ink's own marks, in their colours.
  bool has_begun;
} Plating;

// Where a mark lies: on the plate, where it may hide the plate's ink, or where it cannot.
typedef enum { ON_PLATE, HIDING, SEEN_THROUGH } Standing;

static void add_mark(const Plating *job, size_t into, const Node *node, Standing standing) {
  static const Ink NO_INK = {.way = 1, .strongest = 1}; // Nothing is darker than its black paper.
  Draw draw = node->draw;
  if (standing == ON_PLATE)
    draw.paint = job->ink ? grey_paint(job->ink, draw.paint) : object_keep(draw.paint);
  else if (standing == HIDING && job->ink && job->has_begun && draw_is_opaque(&draw))
    draw.paint = draw.paint->kind ? paint_solid(0xffffffff) : grey_paint(&NO_INK, draw.paint);
  else
    return;
  scene_add_draw(job->scene, into, &draw, node->place);
  object_drop(draw.paint);
}

static void add_marks(Plating *job, size_t into, const Layer *layer, Standing standing) {
  for (const Node *node = layer->nodes.at; node < layer->nodes.at + layer->nodes.count; node++) {
    if (!node->layer) {
      add_mark(job, into, node, standing);
      continue;
    }
    Layer own = *node->layer;
    Effects *effects = &own.effects;
    bool is_plate =
        !g_strcmp0(own.name, job->name) && (job->is_spot ? own.is_spot : own.depth == 1);
    bool mixes = own.blend || own.opacity < 1 || effects->mask || effects->blur > 0;
    Standing inner = standing == ON_PLATE || is_plate ? ON_PLATE : mixes ? SEEN_THROUGH : standing;
    job->has_begun |= is_plate;
    if (standing != ON_PLATE || own.is_spot) own.blend = 0;
    if (inner != ON_PLATE) {
      own.name = NULL;
      effects->shadow.color.a = 0;
    } else if (job->ink) {
      effects->shadow.color = grey_of(job->ink, effects->shadow.color);
    }
    add_marks(job, scene_add_empty_copy(job->scene, into, own), node->layer, inner);
  }
}

static Scene *plate_of(const Scene *scene, Plating job, Rgba *color) {
  Plating marks = job;
  marks.scene = scene_new(scene->page);
  add_marks(&marks, 0, scene->layers.at[0], HIDING);
  Ink ink = ink_of(marks.scene);
  scene_free(marks.scene);
  job.scene = scene_new(scene->page);
  job.ink = &ink;
  add_marks(&job, 0, scene->layers.at[0], HIDING);
  job.scene->page.background = 0;
  *color = ink.color;
  return job.scene;
}

Scene *scene_plate(const Scene *scene, const char *name, Rgba ground) {
  Scene *plate = plate_of(scene, (Plating){.name = name}, &(Rgba){0});
  plate->page.background = ground;
  return plate;
}

Scene *scene_spot_plate(const Scene *scene, const char *name, Rgba *color) {
  return plate_of(scene, (Plating){.name = name, .is_spot = true}, color);
}
