// An SVG drawing as layers and fills of a scene.
#pragma once

#include "import/svg.h"
#include "scene/scene.h"

// Fits and centres the drawing's page in `frame`, which becomes the box that it takes up, and cuts
// the drawing to that. One without a page has its outlines fitted. False, with nothing added, when
// its groups would nest deeper than layers can.
bool scene_add_drawing(Scene *scene, size_t parent, const SvgDrawing *drawing, Box *frame,
                       const char *place);
