// Finding what would go wrong in print.
#pragma once

#include <jansson.h>

#include "render/cmyk_profile.h"
#include "scene/scene.h"

typedef struct {
  const CmykProfile *cmyk; // NULL when there is no press to judge colours for.
  double ink_limit;        // In percent, or 0 to leave the inks unjudged.
  bool keeps_black;
} PressSettings;

// A list of findings, each with `file`, `line`, `kind`, `message`, and perhaps a `box` in
// millimetres.
json_t *preflight(const Scene *scene, PressSettings press);
