#include "job/output.h"

#include <glib.h>
#include <unistd.h>

#include "base/progress.h"
#include "job/recipe.h"
#include "plot/plot.h"
#include "print/marks.h"
#include "print/plates.h"
#include "render/formats/pdf.h"
#include "render/raster/raster.h"
#include "scene/window.h"

static void add_credits(Output *output, const json_t *recipe, const char *layer) {
  const char *name = json_string_value(json_object_get(json_object_get(recipe, "script"), "name"));
  if (!name) name = "";
  text_add(&output->title, name, strlen(name) - (g_str_has_suffix(name, ".lua") ? 4 : 0));
  if (recipe)
    recipe_print(recipe, false, &output->recipe);
  else
    text_print(&output->recipe, "{}");
  json_t *seeds = seeds_as_text(recipe);
  text_print(&output->caption, "%s  ·  seed %s%s%s", output->title.at,
             json_string_value(json_object_get(seeds, "seed")), layer ? "  ·  " : "",
             layer ? layer : "");
  json_decref(seeds);
}

static Scene *derive(Output *output, Scene *scene) {
  array_push(&output->derived, scene);
  return scene;
}

static void free_derived(Picture *picture, Scenes *derived) {
  scenes_free(derived);
  array_free(&picture->spots);
}

bool output_prepare(Output *output, const Job *job, const Scene *scene, const json_t *recipe,
                    const char *layer, const Format *format, Error *error) {
  const Printing *printing = &job->printing;
  *output = (Output){.format = format,
                     .paper = format == &PDF_FORMAT ? printing->tile_size : (Vec){0, 0},
                     .overlap = printing->overlap};
  add_credits(output, recipe, layer);
  bool is_plot = format == &PLOT_FORMAT || format == &CUT_FORMAT,
       is_plate = layer && printing->plates && !is_plot;
  // A plot keeps the other layers, whose fills hide lines too.
  if (layer && !is_plot)
    scene = derive(output, is_plate ? scene_plate(scene, layer, format->is_raster ? 0xffffffff : 0)
                                    : scene_of_layer(scene, layer));
  if (printing->paper) scene = derive(output, printing_on_paper(printing, scene));
  if (box_width(printing->crop) > 0) scene = derive(output, scene_window(scene, printing->crop));
  MarksInk ink = printing->cmyk && format == &PDF_FORMAT    ? MARKS_REGISTRATION
                 : printing->cmyk && format == &TIFF_FORMAT ? MARKS_RICH_BLACK
                                                            : MARKS_BLACK;
  if (printing->marks && !is_plot)
    scene = derive(output, scene_with_marks(scene, output->caption.at, ink));
  output->picture = (Picture){
      .scene = scene,
      .title = output->title.at,
      .recipe = output->recipe.at,
      .is_grey = is_plate,
      .quality = printing->quality,
      .is_deep = printing->depth == 16 && (format == &PNG_FORMAT || format == &TIFF_FORMAT),
      .tiles = job->tiles,
      .batches = job->batches,
      .only_layer = layer,
      .hatch = printing->hatch,
      .pens = printing->pens,
      .cmyk = format == &TIFF_FORMAT || format == &PDF_FORMAT ? printing->cmyk : NULL,
      .keeps_black = printing_keeps_black(printing, format),
      .proof = format == &TIFF_FORMAT ? NULL : printing->proofing};
  if (!picture_measure(&output->picture, &job->resolution, format, error)) return false;
  if (output->picture.cmyk && output->paper.x == 0)
    press_prepare(&output->picture, format->is_raster, &output->derived);
  return true;
}

static bool write_to(const Picture *picture, const Output *output, int descriptor, Error *error) {
  OutFile file = {.name = output->title, .descriptor = descriptor};
  bool ok =
      picture ? output->format->write(picture, &file, error) : output_write(output, &file, error);
  return ok && (!file.failure ||
                fail(error, "cannot keep a picture in memory: %s", strerror(file.failure)));
}

static bool write_tiles(const Output *output, OutFile *file, Error *error) {
  const Picture *whole = &output->picture;
  Tiling tiling;
  if (!tiling_make(&tiling, &whole->scene->page, output->paper, output->overlap, error))
    return false;
  // A flame is exposed once for the whole poster, so that its tiles match.
  Preparations preparations = {0};
  Plan plan = plan_make(whole->scene, picture_device(whole, whole->width, whole->height, false));
  plan_compile(&plan, MATRIX_IDENTITY, &preparations);
  plan_free(&plan);
  Pdfs pages = {0};
  bool ok = true;
  for (size_t i = 0, count = tiling.cols * tiling.rows; ok && i < count; i++) {
    progress_stretch((double)i / (double)count, (double)(i + 1) / (double)count);
    Scene *tile = scene_tile(whole->scene, &tiling, i, output->caption.at);
    Picture picture = {.scene = tile,
                       .title = whole->title,
                       .recipe = "{}",
                       .is_tile = true,
                       .quality = whole->quality,
                       .preparations = &preparations,
                       .cmyk = whole->cmyk,
                       .keeps_black = whole->keeps_black};
    Scenes derived = {0};
    int memfile = memfile_new();
    ok =
        picture_measure(&picture, &(Resolution){whole->dpi, 0, whole->samples}, &PDF_FORMAT, error);
    if (ok && picture.cmyk) press_prepare(&picture, false, &derived);
    ok = ok && write_to(&picture, output, memfile, error);
    free_derived(&picture, &derived);
    array_push(&pages, memfile_read(memfile));
    close(memfile);
    scene_free(tile);
  }
  ok = ok && pdf_join(&pages, whole->recipe, file, error);
  pdfs_free(&pages);
  preparations_free(&preparations);
  return ok;
}

bool output_write(const Output *output, OutFile *file, Error *error) {
  return output->paper.x > 0 ? write_tiles(output, file, error)
                             : output->format->write(&output->picture, file, error);
}

void output_free(Output *output) {
  free_derived(&output->picture, &output->derived);
  array_free(&output->title);
  array_free(&output->recipe);
  array_free(&output->caption);
}

bool output_send(const Job *job, const Scene *scene, const json_t *recipe, const Format *format,
                 int descriptor, Error *error) {
  Output output;
  bool ok = output_prepare(&output, job, scene, recipe, NULL, format, error) &&
            write_to(NULL, &output, descriptor, error);
  output_free(&output);
  return ok;
}
