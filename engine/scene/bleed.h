// Filling a bleed that is wider than the one the script drew for, as when an artwork is shrunk.
#pragma once

#include "scene/scene.h"

// Adds all that `source` has on its canvas to a layer of `scene`. Fills and clips that reach the
// edge of its sheet run on to the edge of `wider`, which is in its own coordinates.
void scene_add_bleeding(Scene *scene, size_t layer, const Scene *source, Box wider);
