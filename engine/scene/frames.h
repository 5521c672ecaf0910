// A scene that a simulation carries on from one frame to the next.
//
// What a frame draws on a layer of the top level goes into a batch, which is a layer of its own
// within that one. Fading lowers a batch's opacity, and a film need draw each batch only once. What
// a frame adds to the canvas outside any batch lasts for that frame.
#pragma once

#include "scene/scene.h"

// Removes what was for the last frame alone or has faded away, and fades the rest.
void scene_begin_frame(Scene *scene);
void scene_end_frame(Scene *scene);

// The index of the layer with that id, or SIZE_MAX if it was made in an earlier frame.
size_t scene_open_layer(const Scene *scene, size_t id);

// The index at which marks that are to stay on that layer must be added now.
size_t scene_batch_on(Scene *scene, size_t index);
