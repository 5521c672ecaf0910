// What would go wrong in print.
#pragma once

#include <jansson.h>

#include "render/cmyk_profile.h"
#include "scene/scene.h"

// An array of findings, each with `file`, `line`, `kind` and `message`: the worst of each kind for
// each line of the script. `press` may be NULL.
json_t *preflight(const Scene *scene, const CmykProfile *cmyk);
