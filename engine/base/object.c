#include "base/object.h"

#include "base/memory.h"

void *object_new(const ObjectType *type, size_t size) {
  Object *object = memory_new(1, size);
  *object = (Object){type, 1};
  return object;
}

void *object_keep(const void *object) {
  Object *header = (Object *)object;
  if (header) header->references++;
  return header;
}

void object_drop(const void *object) {
  Object *header = (Object *)object;
  if (!header || --header->references > 0) return;
  if (header->type->destroy) header->type->destroy(header);
  memory_free(header);
}
