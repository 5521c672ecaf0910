// Counted allocation. No function here returns NULL: see error.h.
#pragma once

#include <stdbool.h>
#include <stddef.h>

// Room for `count` zeroed values of `type`.
#define NEW(type, count) ((type *)memory_new((count), sizeof(type)))

__attribute__((returns_nonnull)) void *memory_new(size_t count, size_t size);
__attribute__((returns_nonnull)) void *memory_resize(void *block, size_t count, size_t size);
__attribute__((returns_nonnull)) void *memory_copy(const void *block, size_t count, size_t size);
void memory_free(void *block);

size_t memory_in_use(void);
void memory_set_limit(size_t bytes);

// Whether `bytes` more than memory_in_use stay within the limit.
bool memory_allows(size_t bytes);
_Noreturn void memory_exhausted(void);
