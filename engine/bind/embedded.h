// The files of scripts/craze/, compiled in by scripts/dev/embed.
#pragma once

#include <stddef.h>

typedef struct {
  const char *name; // As `require` knows it.
  const unsigned char *source;
  size_t size;
} Embedded;

extern const Embedded EMBEDDED[]; // Ends in one with no name.
