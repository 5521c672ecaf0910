// How the engine says that something is wrong.
//
// A fault that the caller can explain or survive is returned: the function fills in an Error and
// gives false or NULL. Running out of memory is neither, so it ends the process through give_up.
// That is safe because all work runs in a worker whose parent removes unfinished files.
#pragma once

#include <stdbool.h>

#define PRINTF_LIKE(at) __attribute__((format(printf, (at), (at) + 1)))

enum {
  STATUS_OK = 0,
  STATUS_FAILED = 1,
  STATUS_USAGE = 2,
  // These pass only between a job and its workers.
  STATUS_REJECTED = 3, // By the script.
  STATUS_UNWANTED = 4, // By --where.
  STATUS_AGAIN = 5,    // The script asked for its number in the edition, which is not known yet.
};

typedef struct {
  char text[2048];
  int file_length, line; // For a fault in a script, whose file the text then begins with. Else 0.
} Error;

// Fills in the error and returns false.
PRINTF_LIKE(2) bool fail(Error *error, const char *format, ...);

// Takes the place from a text that Lua wrote, which begins "file:line:" if it has one.
void error_take_place(Error *error);

// Prints the error and returns `status`.
int complain(const Error *error, int status);

PRINTF_LIKE(1) void inform(const char *format, ...); // Of what is neither a fault nor a result.
PRINTF_LIKE(1) void warn(const char *format, ...);
void warn_at(const char *place, const char *message); // A place is "file:line: ".
PRINTF_LIKE(1) _Noreturn void give_up(const char *format, ...);

// While a script runs, `locate` writes its "file:line: " for warn and give_up. NULL removes it.
void error_set_locator(void (*locate)(Error *place));
