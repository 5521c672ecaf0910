// Saying what a PDF's colours mean: sRGB, or a press's inks as PDF/X-4 asks.
#pragma once

#include <qpdf/qpdf-c.h>

#include "render/picture.h"

// PDF's name for the spot colour that prints on every plate. No script's layer is one.
#define SPOT_REGISTRATION "All"

void pdf_tag_as_srgb(qpdf_data pdf);

// Its paths and images are in inks already.
void pdf_tag_for_press(qpdf_data pdf, const Picture *picture);

// Lays the page of `plate` over that of `pdf`, in the spot's ink. It must stay open until `pdf` is
// written.
void pdf_overprint(qpdf_data pdf, qpdf_data plate, const Picture *picture, size_t spot);

// Call this on a PDF that was read in, before it or its pages are written again, so that its spots
// keep their names.
void pdf_escape_spot_names(qpdf_data pdf);
