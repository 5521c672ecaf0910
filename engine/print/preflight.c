#include "print/preflight.h"

#include <glib.h>

#include "base/map.h"
#include "geom/measure.h"
#include "print/picking.h"
#include "print/press.h"
#include "print/survey.h"
#include "render/formats/format.h"
#include "render/raster/raster.h"
#include "render/vector/opaque.h"

// In millimetres. A guillotine is off by up to about TRIM_PLAY.
static const double THINNEST = 0.15, TEXT_MARGIN = 3, TRIM_PLAY = 0.25;
static const double LEAST_DPI = 150, MOST_SHORTFALL = 6;

// In millimetres: below these, inks that are slightly out of register show. In percent: the least
// ink that counts.
static const double FINE_LINE = 0.25, SMALL_LETTER = 3, LEAST_INK = 10;

// What one line of the script drew.
typedef struct {
  const char *place;
  double width, dpi, text_gap, shortfall;
  Rgba color;
  double ink;
  int fine_inks; // The most that a fine line or small type is printed in.
  Box drawn;     // On the sheet.
  // For each side, in the order of a Box: a bit for each 64th of it where artwork is cut, and one
  // where it runs out to the bleed's edge.
  uint64_t cut[4], bleeds[4];
} Worst;

typedef struct {
  PressSettings press;
  Map solids; // The draws whose colours reach the press as they are.
  Box trim;
  double bleed;
  ARRAY(Worst) lines;
  Map by_place;
  Map shortfalls; // By colour, in hundredths.
} Preflight;

static Worst *worst_at(Preflight *all, const char *place) {
  if (map_get(&all->by_place, (uintptr_t)place) == NONE) {
    map_put(&all->by_place, (uintptr_t)place, (uint32_t)all->lines.count);
    array_push(&all->lines, (Worst){.place = place,
                                    .width = INFINITY,
                                    .dpi = INFINITY,
                                    .text_gap = INFINITY,
                                    .drawn = BOX_EMPTY});
  }
  return &all->lines.at[map_get(&all->by_place, (uintptr_t)place)];
}

// A translucent colour is judged as a tint on white.
static void judge_color(Preflight *all, Worst *worst, Rgba given, double opacity) {
  Color c = color_unpack(given);
  opacity *= c.a;
  Rgba color =
      color_pack((Color){lerp(1, c.r, opacity), lerp(1, c.g, opacity), lerp(1, c.b, opacity), 1});
  if (map_get(&all->shortfalls, color) == NONE)
    map_put(&all->shortfalls, color,
            (uint32_t)clamp(100 * cmyk_shortfall(all->press.cmyk, color), 0, 1e5));
  double shortfall = map_get(&all->shortfalls, color) / 100.0;
  if (shortfall <= worst->shortfall) return;
  worst->shortfall = shortfall;
  worst->color = color;
}

static void note_solid(void *solids, const Draw *draw) {
  map_put(solids, (uintptr_t)draw, 0);
}

static void judge_fine_inks(const Preflight *all, Worst *worst, const Draw *draw) {
  Colors colors = {0};
  survey_colors(draw, &colors);
  bool keeps_black = all->press.keeps_black && map_get(&all->solids, (uintptr_t)draw) != NONE;
  for (size_t i = 0; i < colors.count; i++) {
    uint8_t inks[4];
    int count = 0;
    if ((colors.at[i] & 255) < 255) continue;
    cmyk_inks(all->press.cmyk, colors.at[i], keeps_black, inks);
    for (size_t k = 0; k < COUNT_OF(inks); k++) count += inks[k] / 2.55 >= LEAST_INK;
    worst->fine_inks = MAX(worst->fine_inks, count);
    worst->ink = greater(worst->ink, (inks[0] + inks[1] + inks[2] + inks[3]) / 2.55);
  }
  array_free(&colors);
}

// The inks of the finished picture, where it is a few hundred pixels across.
static void judge_coverage(Preflight *all, const Scene *scene) {
  Picture picture = {
      .scene = scene, .cmyk = all->press.cmyk, .keeps_black = all->press.keeps_black};
  if (!picture_measure(&picture, &(Resolution){.pixels = 800, .samples = 1}, &TIFF_FORMAT,
                       &(Error){0}))
    return;
  Scenes made = {0};
  press_prepare(&picture, true, &made);
  Bytes inks = raster_pixels(&picture);
  double most = 0;
  size_t at = 0, width = (size_t)picture.width;
  for (size_t i = 0; i < inks.count / 4; i++) {
    double total =
        (inks.at[4 * i] + inks.at[4 * i + 1] + inks.at[4 * i + 2] + inks.at[4 * i + 3]) / 2.55;
    if (total > most) at = i;
    most = greater(most, total);
  }
  Box sheet = page_sheet(&scene->page);
  size_t row = at / width;
  Vec point = {lerp(sheet.left, sheet.right, ((double)(at % width) + 0.5) / picture.width),
               lerp(sheet.top, sheet.bottom, ((double)row + 0.5) / picture.height)};
  Worst *worst = worst_at(all, scene_pick(scene, point, box_size(sheet) / 1600).places[0]);
  worst->ink = greater(worst->ink, most);
  array_free(&inks);
  scenes_free(&made);
}

static uint64_t stretch_bits(double from, double to, double length) {
  int first = (int)clamp(64 * from / length, 0, 63), last = (int)clamp(64 * to / length, 0, 63);
  return UINT64_MAX << first & UINT64_MAX >> (63 - last);
}

static void judge_edges(const Preflight *all, Worst *worst, Box box) {
  const double past[] = {-box.left, -box.top, box.right - all->trim.right,
                         box.bottom - all->trim.bottom};
  for (size_t side = 0; side < COUNT_OF(past); side++) {
    if (past[side] <= -TRIM_PLAY) continue;
    uint64_t bits = side % 2 ? stretch_bits(box.left, box.right, all->trim.right)
                             : stretch_bits(box.top, box.bottom, all->trim.bottom);
    worst->cut[side] |= bits;
    if (all->bleed > 0 && past[side] >= all->bleed - lesser(TRIM_PLAY, all->bleed / 2))
      worst->bleeds[side] |= bits;
  }
}

static void judge_text(const Preflight *all, Worst *worst, Box box) {
  worst->text_gap = lesser(
      worst->text_gap, lesser(lesser(box.left, box.top),
                              lesser(all->trim.right - box.right, all->trim.bottom - box.bottom)));
}

// A look paints letters through fields, and keeps their outlines only for the pens.
static void judge_painted_text(void *context, const Scope *scope, const Node *node) {
  Preflight *all = context;
  if (scope->plot != PLOT_ONLY || !node->draw.shapes->lettering) return;
  Shapes *shapes = shapes_moved(node->draw.shapes, &scope->matrix);
  Box box = box_intersection(scope->visible, shapes_bounds(shapes));
  if (!box_is_empty(box) && box_touches(box, all->trim))
    judge_text(all, worst_at(all, node->place), box);
  object_drop(shapes);
}

static void judge(void *context, const Scope *scope, const Node *node) {
  Preflight *all = context;
  const Draw *draw = &node->draw;
  Worst *worst = worst_at(all, node->place);
  double most = matrix_stretch(&scope->matrix),
         least = fabs(matrix_determinant(&scope->matrix)) / most;
  bool shows = false;
  double finest = INFINITY, tallest = 0;
  Shapes *shapes = shapes_moved(draw->shapes, &scope->matrix);
  for (size_t item = 0; item < shapes_count(draw->shapes); item++) {
    double width = draw->stroke ? per_item(draw->stroke->width, item) : 0;
    // Not stroke_reach, which is generous: a line that stops short of the bleed must be found.
    Box box = box_intersection(
        scope->visible,
        box_grown(item_bounds(shapes, item),
                  draw->stroke && draw->stroke->cap != CAP_BUTT ? width * most / 2 : 0));
    if (!survey_item_color(draw, item) || box_is_empty(box)) continue;
    judge_edges(all, worst, box);
    worst->drawn = box_union(worst->drawn, box);
    if (!box_touches(box, all->trim)) continue;
    shows = true;
    // A width that follows a field may taper, so only its widest counts.
    const WidthProfile *profile = draw->stroke ? draw->stroke->profile : NULL;
    if (draw->stroke)
      worst->width =
          lesser(worst->width, width * least * (profile && profile->source ? profile->most : 1));
    if (draw->stroke) finest = lesser(finest, width * least);
    tallest = greater(tallest, box_size(box));
    if (draw->shapes->lettering) judge_text(all, worst, box);
  }
  object_drop(shapes);
  if (shows && draw->paint->texel > 0)
    worst->dpi = lesser(worst->dpi, 25.4 / (draw->paint->texel * most));
  if (shows && all->press.ink_limit > 0 &&
      (finest < FINE_LINE || (draw->shapes->lettering && tallest < SMALL_LETTER)))
    judge_fine_inks(all, worst, draw);
  Colors colors = {0};
  if (shows && all->press.cmyk) survey_colors(draw, &colors);
  for (size_t i = 0; i < colors.count; i++) judge_color(all, worst, colors.at[i], scope->opacity);
  array_free(&colors);
}

// A place is "file:line: ", or "file: ".
static void add_finding(json_t *findings, const Worst *worst, const char *kind, json_t *message) {
  char *file = g_utf8_make_valid(worst->place, (gssize)strlen(worst->place) - 2),
       *colon = strrchr(file, ':'), *end = NULL;
  long line = colon ? strtol(colon + 1, &end, 10) : 0;
  if (line && !*end) *colon = '\0';
  json_array_append_new(findings, json_pack("{ss sI ss so}", "file", file, "line", (json_int_t)line,
                                            "kind", kind, "message", message));
  Box box = worst->drawn;
  if (!box_is_empty(box))
    json_object_set_new(json_array_get(findings, json_array_size(findings) - 1), "box",
                        json_pack("[ffff]", round(10 * box.left) / 10, round(10 * box.top) / 10,
                                  round(10 * box.right) / 10, round(10 * box.bottom) / 10));
  g_free(file);
}

// Artwork that bleeds excuses its neighbours, as in a pattern that covers the sheet.
static void report_bleed(json_t *findings, const Worst *worst, double bleed) {
  static const char *const SIDES[] = {"left", "top", "right", "bottom"};
  Text sides = {0};
  for (size_t i = 0; i < COUNT_OF(SIDES); i++) {
    uint64_t excused = worst->bleeds[i];
    for (int step = 0; step < 4; step++) excused |= excused << 1 | excused >> 1;
    if (worst->cut[i] & ~excused) text_print(&sides, "%s%s", sides.count ? ", " : "", SIDES[i]);
  }
  if (sides.count)
    add_finding(
        findings, worst, "bleed",
        json_sprintf(
            bleed > 0 ? "artwork reaches the trim but not the bleed (%s); extend it to canvas.sheet"
                      : "artwork reaches the trim (%s), and there is no bleed; give the canvas "
                        "bleed = 3, and extend it to canvas.sheet",
            sides.at));
  array_free(&sides);
}

static void report(json_t *findings, const Worst *worst, const Preflight *all) {
  if (worst->width < THINNEST - 1e-6)
    add_finding(findings, worst, "thin_line",
                json_sprintf("a line of %.2g mm is too thin to print; make it at least %g mm wide",
                             worst->width, THINNEST));
  if (worst->dpi < LEAST_DPI - 0.5)
    add_finding(findings, worst, "low_resolution",
                json_sprintf("an image's resolution is only %.0f dpi; use one with more pixels, or "
                             "a smaller frame, to reach %g dpi",
                             worst->dpi, LEAST_DPI));
  if (worst->text_gap < TEXT_MARGIN)
    add_finding(findings, worst, "text_near_trim",
                json_sprintf("text is %.1f mm from the trim, and may be cut; keep it %g mm inside",
                             greater(0, worst->text_gap), TEXT_MARGIN));
  report_bleed(findings, worst, all->bleed);
  if (worst->ink > all->press.ink_limit + 0.5)
    add_finding(findings, worst, "ink_limit",
                json_sprintf("the inks here come to %.0f%%, over the limit of %g%%; use a lighter "
                             "colour, --black pure, "
                             "or a profile made for that limit",
                             worst->ink, all->press.ink_limit));
  if (worst->fine_inks > 1)
    add_finding(
        findings, worst, "several_inks",
        json_sprintf("a thin line or small type prints in %d inks, and blurs if they are out of "
                     "register; make it "
                     "larger, or make it black, above all that is translucent, with --black pure",
                     worst->fine_inks));
  if (worst->shortfall > MOST_SHORTFALL)
    add_finding(findings, worst, "out_of_gamut",
                json_sprintf("the colour #%06x is out of the press's gamut; choose a duller one, "
                             "or see how it prints with --proof",
                             worst->color >> 8));
}

json_t *preflight(const Scene *scene, PressSettings press) {
  const Page *page = &scene->page;
  double scale = page_millimetres(page);
  Preflight all = {.press = press,
                   .bleed = page->bleed * scale,
                   .trim = {0, 0, page->width * scale, page->height * scale}};
  if (press.ink_limit > 0) scene_each_solid(scene, note_solid, &all.solids);
  if (press.cmyk) judge_color(&all, worst_at(&all, scene->place), page->background, 1);
  survey_scene(scene, AUDIENCE_PICTURE, judge, &all);
  survey_scene(scene, AUDIENCE_PENS, judge_painted_text, &all);
  if (press.ink_limit > 0) judge_coverage(&all, scene);
  json_t *findings = json_array();
  for (size_t i = 0; i < all.lines.count; i++) report(findings, &all.lines.at[i], &all);
  array_free(&all.lines);
  map_free(&all.by_place);
  map_free(&all.solids);
  map_free(&all.shortfalls);
  return findings;
}
