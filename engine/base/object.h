// Shared ownership. Shapes, columns, fields, paints and the like begin with an Object.
//
// A function that returns one gives its caller a reference to drop, unless it returns it const.
// Only the main thread keeps and drops.
#pragma once

#include <stddef.h>

typedef struct {
  const char *name;
  void (*destroy)(void *object); // Frees what the object owns, but not the object. May be NULL.
} ObjectType;

typedef struct {
  const ObjectType *type;
  size_t references;
} Object;

__attribute__((returns_nonnull)) void *object_new(const ObjectType *type, size_t size);

// Both accept NULL.
void *object_keep(const void *object);
void object_drop(const void *object);
