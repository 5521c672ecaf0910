// Small type on pages of our own making.
#pragma once

#include "scene/scene.h"

// `align` is 0 for left, 0.5 for centre and 1 for right.
void scene_add_label(Scene *scene, const char *text, Vec at, double size, double align, Rgba color);
