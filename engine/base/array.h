// Typed arrays that grow. A zeroed one is empty, and its owner calls array_free.
#pragma once

#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"

#define ARRAY(type)                                                                                \
  struct {                                                                                         \
    type *at;                                                                                      \
    size_t count, capacity;                                                                        \
  }

typedef ARRAY(uint32_t) Indices;
typedef ARRAY(double) Numbers;
typedef ARRAY(uint8_t) Bytes;

// An index that names nothing.
#define NONE UINT32_MAX
#define COUNT_OF(fixed) (sizeof(fixed) / sizeof(fixed)[0])

static inline void *array_with_room(void *at, size_t *capacity, size_t needed, size_t size) {
  if (at && needed <= *capacity) return at;
  size_t roomy = *capacity + *capacity / 2;
  *capacity = needed > roomy ? needed : roomy;
  return memory_resize(at, *capacity, size);
}

// Makes room for `more` values after the last.
#define array_reserve(array, more)                                                                 \
  ((array)->at = array_with_room((array)->at, &(array)->capacity, (array)->count + (more),         \
                                 sizeof(__typeof__(*(array)->at))))

#define array_push(array, ...)                                                                     \
  do {                                                                                             \
    __typeof__(*(array)->at) pushed = (__VA_ARGS__);                                               \
    if ((array)->count == (array)->capacity) array_reserve(array, 4);                              \
    (array)->at[(array)->count++] = pushed;                                                        \
  } while (0)

#define array_append(array, values, how_many)                                                      \
  do {                                                                                             \
    size_t added = (how_many);                                                                     \
    array_reserve(array, added);                                                                   \
    if (added) memcpy((array)->at + (array)->count, values, added * sizeof *(array)->at);          \
    (array)->count += added;                                                                       \
  } while (0)

#define array_last(array) ((array)->at[(array)->count - 1])

#define array_sort(array, compare)                                                                 \
  do {                                                                                             \
    if ((array)->count > 1) qsort((array)->at, (array)->count, sizeof *(array)->at, compare);      \
  } while (0)

#define array_free(array)                                                                          \
  (memory_free((array)->at), (array)->at = NULL, (array)->count = (array)->capacity = 0)

// -1, 0 or 1, for writing comparisons.
#define ORDER(a, b) (((a) > (b)) - ((a) < (b)))

#define SWAP(a, b)                                                                                 \
  do {                                                                                             \
    __typeof__(a) swapped = (a);                                                                   \
    (a) = (b);                                                                                     \
    (b) = swapped;                                                                                 \
  } while (0)
