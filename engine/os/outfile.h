// Writing a file whole or not at all: the bytes go to a hidden neighbour, which then takes its
// name.
#pragma once

#include "base/text.h"

typedef struct {
  Text name;      // As the user gave it.
  Text target;    // With symbolic links resolved.
  Text temporary; // Empty when the target is a device or a pipe, which is written directly.
  int descriptor;
  int failure; // The first errno. It sticks, and outfile_finish reports it.
} OutFile;

// The absolute path that writing to `path` would reach, without links. Free it with g_free.
char *outfile_resolve(const char *path);

// Creates missing folders. Whatever it returns, call outfile_close.
bool outfile_open(OutFile *file, const char *path, Error *error);
bool outfile_write(OutFile *file, const void *bytes, size_t size);

// Ends the writing. Finish all the files that belong together before publishing any.
bool outfile_finish(OutFile *file, Error *error);
bool outfile_publish(OutFile *file, Error *error);

// Removes whatever has not been published.
void outfile_close(OutFile *file);

// All of those steps, for bytes that are at hand.
bool outfile_save(const char *path, const void *bytes, size_t size, Error *error);

// The same for a file that is someone's only copy. The bytes reach the disk before the old ones go.
// A file with other hard links is written in place, since a new file would part from them.
bool outfile_replace(const char *path, const void *bytes, size_t size, Error *error);
