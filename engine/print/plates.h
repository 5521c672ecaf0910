// A scene's named top-level layers, each by itself.
#pragma once

#include "scene/scene.h"

// Their names, each once, in order. They belong to the scene. Warns of what lies in none of them.
typedef ARRAY(const char *) PlateNames;
PlateNames plate_names(const Scene *scene);
void plates_warn_of_strays(const Scene *scene); // Of a mark that lies in none of those.

// The layers of that name, on the background.
Scene *scene_of_layer(const Scene *scene, const char *name);

// The same as amounts of ink, on `ground`: black for its strongest colour, and white for the
// paper's.
Scene *scene_plate(const Scene *scene, const char *name, Rgba ground);

// Makes a scene into such a plate where it stands, and returns the colour that became solid ink.
Rgba scene_turn_grey(Scene *plate, Rgba ground);
