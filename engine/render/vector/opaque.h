// The flattener's rule for a press.
//
// Inks do not mix as light does, so translucency and blends cannot be left to the press. Opaque
// colours and gradients stay as they are. Every other mark keeps its outline, and is filled from
// one image of the finished picture. Cutting that into runs would only cover the type between them.
#pragma once

#include "render/picture.h"
#include "scene/walk.h"

// As scene_flattened.
const Scene *scene_made_opaque(const Picture *picture, const Device *device, Scenes *made);

// Whether it has plain, opaque colours, in layers that do not mix it with anything.
bool draw_is_solid(const Draw *draw, const Scope *scope);

// Visits each draw whose colour reaches the press as it is: it is solid, and so is all above it.
void scene_each_solid(const Scene *scene, void (*visit)(void *context, const Draw *draw),
                      void *context);

// Returns a paint for the caller to drop. `draw` is NULL for a layer with an effect.
typedef Paint *PaintChooser(void *context, const Draw *draw, const Scope *scope);

// The same marks, each opaque, in the paint that `choose` gives it.
Scene *scene_repainted(const Scene *scene, Rgba background, PaintChooser *choose, void *context);

Rgba rgba_on_white(Rgba color);
