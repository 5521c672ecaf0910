// What a picture needs for a CMYK press: a plate for each spot colour, and where black is pure.
#pragma once

#include "render/picture.h"

// Gives a measured picture what its `cmyk` needs. The scenes that it makes go into `made`, and must
// outlive it. The caller frees the picture's `spots`.
void press_prepare(Picture *picture, bool is_raster, Scenes *made);
