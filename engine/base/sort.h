// A stable sort whose time is linear in the count.
#pragma once

#include "base/array.h"

// The indices 0..count-1 in ascending order of their keys, ties in their own order. The caller
// frees the result. Overwrites `keys`.
uint32_t *sort_order(uint64_t *keys, size_t count);

// A key that sorts as the number does, with NaN last.
uint64_t sort_key(double number);
