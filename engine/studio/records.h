// Reading what a worker has written so far. base/report.h describes its records.
#pragma once

#include <jansson.h>

// A list of them. A line that a library wrote counts as an error.
json_t *records_read(int memfile);

// The latest of a type, or NULL.
json_t *records_last(const json_t *records, const char *type);

// The messages of a type, as a string with a line each.
json_t *records_messages(const json_t *records, const char *type);

// What a script printed, which may be anything, as a string.
json_t *records_read_printed(int memfile);
