// An estimate of where a scene differs from an earlier one, which need not be there any more.
#pragma once

#include "base/map.h"
#include "scene/scene.h"

// Puts the scene's marks into `marks`, and returns the box round those that `earlier` lacks. With
// another `view`, or another number of layers, it lacks them all.
Box scene_changes(const Scene *scene, Hash view, const Map *earlier, Map *marks);
