// A file with no name, on disk, that holds a film's frames between two passes.
#pragma once

#include "os/outfile.h"

typedef struct {
  int descriptor; // Negative if it could not be opened.
  const char *film_name;
} Spool;

// It lies beside the film, since the system's temporary folder is often in memory. Whatever this
// returns, call spool_close.
bool spool_open(Spool *spool, const OutFile *film, Error *error);
bool spool_write(Spool *spool, const void *bytes, size_t size, Error *error);

// Replaces `bytes` with so many from that offset.
bool spool_read(const Spool *spool, uint64_t offset, size_t size, Bytes *bytes, Error *error);
void spool_close(Spool *spool);
