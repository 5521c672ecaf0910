#include "base/error.h"

#include <stdarg.h>
#include <stdio.h>
#include <unistd.h>

#include "base/progress.h"

static void (*locator)(Error *place);

void error_set_locator(void (*locate)(Error *place)) {
  locator = locate;
}

bool fail(Error *error, const char *format, ...) {
  Error fresh; // The arguments may point into `error`.
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(fresh.text, sizeof fresh.text, format, arguments);
  va_end(arguments);
  *error = fresh;
  return false;
}

int complain(const Error *error, int status) {
  progress_erase();
  fflush(stdout);
  fprintf(stderr, "craze: %s\n", error->text);
  return status;
}

__attribute__((format(printf, 2, 0))) static void say(const char *label, const char *format,
                                                      va_list arguments) {
  Error place = {""};
  Error message;
  if (locator) locator(&place);
  vsnprintf(message.text, sizeof message.text, format, arguments);
  fail(&message, "%s%s%s", place.text, label, message.text);
  complain(&message, STATUS_FAILED);
}

void warn(const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  say("warning: ", format, arguments);
  va_end(arguments);
}

void warn_at(const char *place, const char *message) {
  Error warning;
  fail(&warning, "%swarning: %s", place, message);
  complain(&warning, STATUS_FAILED);
}

void give_up(const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  say("", format, arguments);
  va_end(arguments);
  _exit(STATUS_FAILED);
}
