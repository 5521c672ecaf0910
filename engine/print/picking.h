// Which of a script's lines drew what shows at a point.
#pragma once

#include "scene/scene.h"

// Each is a "file:line: ". Those that are not needed are NULL.
typedef struct {
  const char *places[3];
} Picked;

// What lies exactly at the point comes first, from the top down to what is opaque. Then come the
// marks that pass within `reach` of it. Both are in page units.
Picked scene_pick(const Scene *scene, Vec point, double reach);
