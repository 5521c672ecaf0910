// Building text, and reading text files however they were saved.
#pragma once

#include "base/array.h"
#include "base/error.h"

// Always followed by a NUL that `count` leaves out, once anything has been added.
typedef ARRAY(char) Text;

enum { TEXT_FILE_MAX_BYTES = 64 << 20 };

void text_add(Text *text, const char *bytes, size_t size);
PRINTF_LIKE(2) void text_print(Text *text, const char *format, ...);

// Adds `plain` so that it reads as itself in XML content or in a quoted attribute.
void text_add_xml(Text *text, const char *plain);

// Reads a regular file of at most `limit` bytes as it is.
bool text_read_file(const char *path, size_t limit, Text *bytes, Error *error);

// Turns a file's bytes into UTF-8 with "\n" line ends and no byte-order mark. They may be UTF-8,
// UTF-16, UTF-32 or Windows-1252. Returns false when they are not text.
bool text_decode(Text *text);

// What follows the last dot of the file's name, or "".
const char *path_extension(const char *path);
const char *path_name(const char *path);
bool paths_are_same(const char *one, const char *other); // By their spelling, not by links.

// The closest of `names` when `word` looks like a slip for it, or NULL.
const char *text_nearest(const char *word, const char *const *names, size_t count);

// Adds "did you mean ...?" with that one, or else lists them all.
void text_suggest(Text *text, const char *word, const char *const *names, size_t count);
