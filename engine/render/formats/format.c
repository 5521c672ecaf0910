#include "render/formats/format.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

static const Format *const FORMATS[] = {&PNG_FORMAT,  &SVG_FORMAT,  &PDF_FORMAT,
                                        &JPEG_FORMAT, &TIFF_FORMAT, &DXF_FORMAT};

const Format *format_for_name(const char *path, Error *error) {
  Text known = {0};
  const Format *found = NULL;
  for (size_t i = 0; i < COUNT_OF(FORMATS); i++) {
    text_print(&known, "%s.%s",
               i == 0                      ? ""
               : i + 1 < COUNT_OF(FORMATS) ? ", "
                                           : " or ",
               FORMATS[i]->extensions[0]);
    for (const char *const *extension = FORMATS[i]->extensions; *extension; extension++)
      if (!strcasecmp(*extension, path_extension(path))) found = FORMATS[i];
  }
  if (!found)
    fail(error,
         "cannot tell the format of '%s'; end the name in %s, or for an animation in .apng, .gif, "
         ".mp4 or .webp",
         path, known.at);
  array_free(&known);
  return found;
}

const Format *format_of_file(const char *path) {
  char head[64] = "";
  struct stat status;
  int file =
      stat(path, &status) || !S_ISREG(status.st_mode) ? -1 : open(path, O_RDONLY | O_CLOEXEC);
  if (file < 0) return NULL;
  ssize_t size = read(file, head, sizeof head - 1);
  close(file);
  for (size_t i = 0; i < COUNT_OF(FORMATS) && size > 0; i++)
    if (FORMATS[i]->recognises(head, (size_t)size)) return FORMATS[i];
  return size > 0 && FILM_FORMAT.recognises(head, (size_t)size) ? &FILM_FORMAT : NULL;
}

bool format_read_recipe(const Format *format, const char *path, Text *recipe, Error *error) {
  struct stat status = {0};
  int file = open(path, O_RDONLY | O_CLOEXEC);
  void *bytes = MAP_FAILED;
  if (file >= 0 && fstat(file, &status) == 0)
    bytes = mmap(NULL, (size_t)status.st_size, PROT_READ, MAP_PRIVATE, file, 0);
  int code = errno;
  if (file >= 0) close(file);
  if (bytes == MAP_FAILED) return fail(error, "cannot read %s: %s", path, strerror(code));
  bool found = format->read_recipe(bytes, (size_t)status.st_size, recipe);
  munmap(bytes, (size_t)status.st_size);
  return found || fail(error,
                       "%s holds no recipe: craze did not make this %s, or it was damaged or saved "
                       "again by another program",
                       path, format->name);
}

static bool has_images(const Scene *scene) {
  for (size_t i = 0; i < scene->layers.count; i++) {
    const Layer *layer = scene->layers.at[i];
    if (layer_has_effects(layer) || layer->blend == BLEND_ADD) return true;
    for (size_t k = 0; k < layer->nodes.count; k++) {
      const Paint *paint = layer->nodes.at[k].draw.paint;
      if (paint && paint_is_image(paint)) return true;
    }
  }
  return false;
}

bool picture_measure(Picture *picture, const Resolution *resolution, const Format *format,
                     Error *error) {
  const Page *page = &picture->scene->page;
  Box sheet = page_sheet(page);
  double inch = page_units_per_inch(page);
  picture->samples = resolution->samples;
  picture->dpi = resolution->dpi > 0 ? resolution->dpi : page->in_pixels ? 96 : 300;
  if (resolution->pixels) picture->dpi = resolution->pixels / box_size(sheet) * inch;
  double width = greater(1, round(box_width(sheet) / inch * picture->dpi));
  double height = greater(1, round(box_height(sheet) / inch * picture->dpi));
  if (format->is_raster || has_images(picture->scene)) {
    if (greater(width, height) > format->max_side || width * height > format->max_pixels)
      return fail(error,
                  "the picture would be %.0f x %.0f pixels, and the limit for %s is %d a side and "
                  "%.0f in all; lower --dpi or --pixels",
                  width, height, format->name, format->max_side, format->max_pixels);
  }
  picture->width = (int)lesser(width, RASTER_MAX_SIDE);
  picture->height = (int)lesser(height, RASTER_MAX_SIDE);
  return true;
}
