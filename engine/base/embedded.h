// The files that scripts/dev/embed compiles in: scripts/craze/, the studio's page with
// CodeMirror, the gallery's scripts, the examples and the stroke font.
#pragma once

#include <stddef.h>
#include <string.h>

typedef struct {
  const char *path; // As in the source tree.
  const unsigned char *bytes;
  size_t size;
} Embedded;

extern const Embedded EMBEDDED[]; // Ends in one with no path.

// The file whose path is these two together, or NULL.
static inline const Embedded *embedded_find(const char *folder, const char *name) {
  for (const Embedded *file = EMBEDDED; file->path; file++)
    if (!strncmp(file->path, folder, strlen(folder)) && !strcmp(file->path + strlen(folder), name))
      return file;
  return NULL;
}
