// What a process says on standard error: lines for a person, or records for the studio.
//
// A record is a line of JSON with a `type`. An "error" or a "warning" has a `message`, and may have
// a `file` and a `line`. A "progress" has the share that is `done`.
#pragma once

#include "base/error.h"

// From now on, in this process and its children.
void report_as_records(void);
bool report_is_records(void);

typedef struct {
  char text[8 * sizeof(Error)]; // Room for JSON's escapes.
} Report;

// The line to write, with its end.
void report_format(Report *report, const Error *error, bool is_warning);
