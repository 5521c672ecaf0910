// Rewriting the streams of a PDF that cairo has made.
#pragma once

#include <cairo.h>
#include <qpdf/qpdf-c.h>

#include "render/vector/stored_image.h"

// `value` is in PDF's own syntax.
void pdf_set_key(qpdf_data pdf, qpdf_oh dictionary, const char *key, const char *value);

qpdf_oh pdf_new_stream(qpdf_data pdf, const void *bytes, size_t size);
bool pdf_has_name(qpdf_data pdf, qpdf_oh dictionary, const char *key, const char *name);

// It gets each of cairo's objects, and its dictionary or that of its stream. No handle outlives it.
typedef void PdfVisitor(qpdf_data pdf, qpdf_oh object, qpdf_oh dictionary, const void *context);
void pdf_each_object(qpdf_data pdf, PdfVisitor *visit, const void *context);

// cairo would keep every image whole in memory, and compress them on one core. So it draws a small
// translucent one whose colour is the real one's id, and that is replaced afterwards.
enum { STAND_IN_SIDE = 16 };
cairo_surface_t *pdf_stand_in(uint32_t id);

void pdf_put_in_images(qpdf_data pdf, const StoredImages *images);

// No colour of eight bits is this one, so a fill in it can be found again.
#define GROUND_RED 0.25
#define GROUND_GREEN 0.5
#define GROUND_BLUE 0.75

// Rounds the coordinates of every path, leaves out the fills in that colour, and gives every colour
// in the picture's inks, if it has any.
void pdf_rewrite_paths(qpdf_data pdf, const Picture *picture, int decimals);
