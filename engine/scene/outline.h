// Showing which marks a line of the script drew.
#pragma once

#include "scene/scene.h"

// A new scene on a clear page, with only a bright line round each of those marks. `place` is a
// "file:line: ", and `width` is in page units.
Scene *scene_outline(const Scene *scene, const char *place, double width);
