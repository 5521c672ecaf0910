// A scene's named top-level layers, each by itself.
#pragma once

#include "scene/scene.h"

// Their names, each once, in order. They belong to the scene. Warns of what lies in none of them.
typedef ARRAY(const char *) PlateNames;
PlateNames plate_names(const Scene *scene);
void plates_warn_of_strays(const Scene *scene); // Of a mark that lies in none of those.

// The layers of that name, on the background.
Scene *scene_of_layer(const Scene *scene, const char *name);

// The same as amounts of ink, on `ground`: black for its strongest colour, and white for none. An
// opaque mark above it knocks it out.
Scene *scene_plate(const Scene *scene, const char *name, Rgba ground);

// The same for the spot layers of that name, at any depth. It gives the colour that is solid ink.
Scene *scene_spot_plate(const Scene *scene, const char *name, Rgba *color);
