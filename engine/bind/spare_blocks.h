// Memory for Lua, which makes and frees small blocks by the million. Freed ones are kept in a list
// for each size and used again, which is several times quicker than malloc. For one thread only.
#pragma once

#include <stddef.h>

// As realloc and free. The second takes the size that the block was last asked to have.
void *spare_blocks_resize(void *block, size_t size);
void spare_blocks_free(void *block, size_t size);

// Hands those that are kept back to the system.
void spare_blocks_release(void);
