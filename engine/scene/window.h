// New scenes that show an earlier one.
#pragma once

#include "scene/scene.h"

// Adds a copy of a layer, with all that is in it.
void scene_add_copy(Scene *scene, size_t parent, const Layer *layer);

// Adds all of another scene, its background too, moved by `placing` and then cut to `clip`.
void scene_add_placed(Scene *scene, size_t parent, const Scene *source, Matrix placing, Box clip,
                      const char *place);

// The scene fitted and centred on a page of another size, with the same bleed and background.
Scene *scene_on_paper(const Scene *scene, Page paper);

// One part of a scene as a page of its own.
Scene *scene_window(const Scene *scene, Box part);

// A new shape: the box, as one item.
Shapes *box_shape(Box box);

// These draw on the canvas itself, and take over their shapes. A width of 0 fills.
void scene_add_plain(Scene *scene, Shapes *shapes, Rgba color, double width);
void scene_add_box(Scene *scene, Box box, Paint *paint);
