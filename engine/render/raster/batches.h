// The pixels of a simulation's batches (scene/frames.h), kept from one frame of a film to the next.
//
// A batch that fades is kept by itself, since each frame lays it with another opacity. Those that
// do not are merged as they come. Only pixels that were touched are held, in floats.
#pragma once

#include "render/raster/surface.h"
#include "render/step.h"

// Beyond `bytes`, batches are drawn afresh in each frame.
BatchCache *batch_cache_new(size_t bytes);
void batch_cache_free(BatchCache *cache);

// Call it after each frame. It forgets what that frame did not use.
void batch_cache_sweep(BatchCache *cache);

// For a Device.
KeptBatches batches_keep(const Device *device, const Node *nodes, size_t count, Matrix matrix);
