// The output formats. Each lives in one file, and has one line in format.c.
#pragma once

#include "base/outfile.h"
#include "render/plan.h"
#include "render/press.h"

typedef struct {
  double dpi; // 0 for the default.
  int pixels; // The long side, or 0.
  int samples;
} Resolution;

// A scene with all that a file of it needs.
typedef struct {
  const Scene *scene;
  int width, height; // In pixels. A vector file's images lie on the same grid.
  double dpi;
  int samples;
  const char *title;
  const char *recipe;     // JSON, in ASCII.
  const Press *press;     // For a TIFF in CMYK, or NULL.
  const Press *proof;     // For a raster that shows how it would print, or NULL.
  bool is_grey;           // It is opaque too, so a raster needs one channel.
  const char *only_layer; // For a plot of one pen, or NULL.
  double hatch;           // For a plot: the spacing of its fills' lines, or NaN.
} Picture;

static inline bool picture_has_alpha(const Picture *picture) {
  return (picture->scene->page.background & 255) != 255 && !picture->proof;
}

typedef struct {
  const char *name;
  const char *extensions[3];
  bool is_raster;
  int max_side;
  double max_pixels;
  // A failure to write sticks to the file, and need not be returned.
  bool (*write)(const Picture *picture, OutFile *file, Error *error);
  // Whether a file that begins with these bytes, followed by a NUL, is of this format.
  bool (*recognises)(const char *head, size_t size);
  // Returns false when the file holds no recipe.
  bool (*read_recipe)(const char *bytes, size_t size, Text *recipe);
} Format;

#define RASTER_MAX_SIDE 500000
#define RASTER_MAX_PIXELS 0x1p35

extern const Format PNG_FORMAT, JPEG_FORMAT, SVG_FORMAT, PDF_FORMAT, TIFF_FORMAT;

// By the name's extension.
const Format *format_for_name(const char *path, Error *error);

// By the file's first bytes. NULL when it is no picture, or cannot be read.
const Format *format_of_file(const char *path);
bool format_read_recipe(const Format *format, const char *path, Text *recipe, Error *error);

// Works out the picture's size, and refuses one that the format cannot hold.
bool picture_measure(Picture *picture, const Resolution *resolution, const Format *format,
                     Error *error);

// A device of this size that shows the whole sheet.
Device picture_device(const Picture *picture, double width, double height, bool is_raster);
