// Which of a script's lines drew what shows at a point.
#pragma once

#include "scene/scene.h"

// Its "file:line: ". `reach` is how near a line must pass. Both are in page units.
const char *scene_pick(const Scene *scene, Vec point, double reach);
