#include "job/printing.h"

#include <glib.h>

#include "bind/script.h"
#include "job/names.h"
#include "plot/plot.h"
#include "print/marks.h"
#include "scene/window.h"

static const double USUAL_OVERLAP = 10;

typedef struct {
  bool is_given;
  const char *flag, *extensions, *needs;
} Demand;

static bool holds(const Demand *demand, const char *output) {
  char *extension = NULL;
  if (asprintf(&extension, " %s ", path_extension(output)) < 0) memory_exhausted();
  bool found = strcasestr(demand->extensions, extension);
  free(extension);
  return found;
}

// A flag applies to the outputs that can hold it.
static bool check_demand(const Demand *demand, const char *const *outputs, size_t count,
                         Error *error) {
  size_t able = 0;
  for (size_t i = 0; i < count; i++) able += holds(demand, outputs[i]);
  if (!demand->is_given || able == count) return true;
  if (!able)
    return fail(error, "%s needs %s, which %s is not; change the name after -o", demand->flag,
                demand->needs, outputs[0]);
  for (size_t i = 0; i < count; i++)
    if (!holds(demand, outputs[i]))
      warn("%s does not apply to %s: it needs %s", demand->flag, outputs[i], demand->needs);
  return true;
}

static bool check_outputs(const Printing *printing, const char *const *outputs, size_t count,
                          Error *error) {
  const Demand demands[] = {
      {printing->profile, "--profile", " tif tiff pdf ",
       "a TIFF or a PDF, the formats here that hold CMYK"},
      {printing->proof, "--proof", " png jpg jpeg ", "a PNG or a JPEG"},
      {printing->depth == 16, "--depth 16", " png tif tiff ", "a PNG or a TIFF"},
      {printing->quality, "--quality", " jpg jpeg svg pdf ", "a JPEG, an SVG or a PDF"},
      {printing->tile, "--tile", " pdf ", "a PDF"},
      {printing->plot, "--plot", " svg dxf ", "an SVG"},
      {printing->plates, "--plates", " png jpg jpeg tif tiff svg pdf ",
       "a still picture for print"},
      {printing->marks, "--marks", " png jpg jpeg tif tiff svg pdf ", "a still picture for print"},
  };
  for (size_t i = 0; i < COUNT_OF(demands); i++)
    if (!check_demand(&demands[i], outputs, count, error)) return false;
  bool has_layers = false;
  for (size_t i = 0; i < count; i++) has_layers |= name_has(outputs[i], "layer");
  return has_layers || !printing->plates ||
         fail(error,
              "--plates writes a file for each named layer; put {layer} in the name after -o");
}

static bool check_together(const Printing *printing, bool cuts, Error *error) {
  if (!printing->tile && !isnan(printing->overlap))
    return fail(error, "--overlap goes with --tile");
  if (!printing->plot && !cuts && (!isnan(printing->hatch) || printing->pens))
    return fail(error, "%s goes with --plot, or with a DXF", printing->pens ? "--pens" : "--hatch");
  if (!printing->profile && (printing->black || printing->ink_limit > 0))
    return fail(error, "%s goes with --profile", printing->black ? "--black" : "--ink-limit");
  if (printing->intent && !printing->profile && !printing->proof)
    return fail(error, "--intent goes with --profile or --proof");
  if (printing->depth == 16 && (printing->profile || printing->proof))
    return fail(error, "--depth 16 is for RGB and greys, so leave out %s",
                printing->profile ? "--profile" : "--proof");
  if (printing->quality && (printing->profile || printing->plates))
    warn("--quality leaves the inks of a PDF or an SVG lossless");
  if (printing->marks && (printing->tile || printing->plot))
    return fail(error, "give --marks or %s, not both", printing->tile ? "--tile" : "--plot");
  if (!box_is_empty(printing->crop) && (printing->plot || cuts))
    return fail(error, "give --crop or %s, not both; clip a layer instead",
                cuts ? "a DXF" : "--plot");
  if (printing->plates && (printing->profile || printing->proof || printing->plot))
    return fail(error,
                "--plates are greyscale, so they go with none of --profile, --proof and --plot");
  return true;
}

static bool measure_paper(const char *flag, const char *size, Page *page, Error *error) {
  json_t *paper = script_ask("paper", size, error);
  if (!paper) return fail(error, "%s: %s", flag, error->text);
  *page = (Page){.width = json_number_value(json_object_get(paper, "width")),
                 .height = json_number_value(json_object_get(paper, "height")),
                 .in_pixels = json_is_true(json_object_get(paper, "in_pixels"))};
  json_decref(paper);
  return true;
}

// A paper with a name turns to suit the artwork. One with its sides given stays as it is.
Scene *printing_on_paper(const Printing *printing, const Scene *scene) {
  if (!printing->paper) return NULL;
  Page paper = printing->paper_size;
  if (g_ascii_isalpha(*printing->paper) && scene->page.width > scene->page.height) {
    paper.width = printing->paper_size.height;
    paper.height = printing->paper_size.width;
  }
  return scene_on_paper(scene, paper);
}

static bool measure_tile(Printing *printing, Error *error) {
  Page tile = {0};
  if (!measure_paper("--tile", printing->tile, &tile, error)) return false;
  printing->tile_size =
      vec_scale((Vec){tile.width, tile.height}, 25.4 / page_units_per_inch(&tile));
  if (isnan(printing->overlap)) printing->overlap = USUAL_OVERLAP;
  return lesser(printing->tile_size.x, printing->tile_size.y) >
             2 * TILE_MARGIN + printing->overlap ||
         fail(error,
              "a tile of %s has no room for an overlap of %g mm inside its margins of %g mm; use a "
              "larger paper, or a smaller --overlap",
              printing->tile, printing->overlap, TILE_MARGIN);
}

bool printing_prepare(Printing *printing, const char *const *outputs, size_t count, Error *error) {
  bool is_relative = !g_strcmp0(printing->intent, "relative"), cuts = false;
  for (size_t i = 0; i < count; i++) cuts |= printing_format(printing, outputs[i]) == &CUT_FORMAT;
  return check_together(printing, cuts, error) && check_outputs(printing, outputs, count, error) &&
         (!printing->paper ||
          measure_paper("--paper", printing->paper, &printing->paper_size, error)) &&
         (!printing->tile || measure_tile(printing, error)) &&
         (!printing->profile ||
          (printing->cmyk = cmyk_open(printing->profile, is_relative, error))) &&
         (!printing->proof ||
          (printing->proofing = cmyk_open(printing->proof, is_relative, error)));
}

bool printing_keeps_black(const Printing *printing, const Format *format) {
  return printing->black ? !strcmp(printing->black, "pure") : format == &PDF_FORMAT;
}

void printing_free(Printing *printing) {
  cmyk_close(printing->cmyk);
  cmyk_close(printing->proofing);
  printing->cmyk = printing->proofing = NULL;
}

const Format *printing_format(const Printing *printing, const char *name) {
  const Format *format = format_for_name(name, &(Error){0});
  if (format == &DXF_FORMAT) return &CUT_FORMAT;
  return printing->plot && format == &SVG_FORMAT ? &PLOT_FORMAT : format;
}
