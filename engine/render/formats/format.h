// The output formats. Each lives in one file, and has one line in format.c.
#pragma once

#include "os/outfile.h"
#include "render/picture.h"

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

// It has no writer of its own, since a DXF is a plot.
extern const Format DXF_FORMAT;

// By the name's extension.
const Format *format_for_name(const char *path, Error *error);

// By the file's first bytes. NULL when it is no picture, or cannot be read.
const Format *format_of_file(const char *path);
bool format_read_recipe(const Format *format, const char *path, Text *recipe, Error *error);

// Works out the picture's size, and refuses one that the format cannot hold.
bool picture_measure(Picture *picture, const Resolution *resolution, const Format *format,
                     Error *error);

// It reads the recipes of films, and writes nothing.
extern const Format FILM_FORMAT;
