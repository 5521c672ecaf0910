// Rewriting the streams of a PDF that cairo has made.
#pragma once

#include <cairo.h>
#include <qpdf/qpdf-c.h>

#include "render/vector/stored_image.h"

// `value` is in PDF's own syntax.
void pdf_set_key(qpdf_data pdf, qpdf_oh dictionary, const char *key, const char *value);

// cairo would keep every image whole in memory, and compress them on one core. So it draws a small
// translucent one whose colour is the real one's id, and that is replaced afterwards.
enum { STAND_IN_SIDE = 16 };
cairo_surface_t *pdf_stand_in(uint32_t id);

void pdf_put_in_images(qpdf_data pdf, const StoredImages *images);

// No colour of eight bits is this one, so a fill in it can be found again.
#define GROUND_RED 0.25
#define GROUND_GREEN 0.5
#define GROUND_BLUE 0.75

// Rounds the coordinates of every path, and leaves out the fills in that colour.
void pdf_shorten_paths(qpdf_data pdf, int decimals);
