// Scenes for a CMYK press.
//
// Inks do not mix as light does, so translucency and blends cannot be left to the press. Opaque
// marks of one colour stay as they are. Every other mark keeps its shape, and shows the finished
// picture.
#pragma once

#include "render/picture.h"

typedef ARRAY(Scene *) Scenes;

// Gives a measured picture what its `cmyk` needs. The scenes that it makes go into `made`, and must
// outlive it. The caller frees the picture's `spots`.
void press_prepare(Picture *picture, bool is_raster, Scenes *made);

// For each of a scene's draws, whether its colour reaches the press as it is: it is opaque, not
// shaded, and not under any mark that is neither. `visit` gets only those.
void press_each_solid(const Scene *scene, void (*visit)(void *context, const Draw *draw),
                      void *context);
