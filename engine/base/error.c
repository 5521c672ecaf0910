#include "base/error.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/progress.h"
#include "base/report.h"

static void (*locator)(Error *place);

void error_set_locator(void (*locate)(Error *place)) {
  locator = locate;
}

bool fail(Error *error, const char *format, ...) {
  Error fresh = {0}; // The arguments may point into `error`.
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(fresh.text, sizeof fresh.text, format, arguments);
  va_end(arguments);
  *error = fresh;
  return false;
}

void error_take_place(Error *error) {
  const char *end = error->text + strcspn(error->text, "\n");
  for (const char *colon = error->text; (colon = strchr(colon, ':')) && colon < end; colon++) {
    size_t digits = strspn(colon + 1, "0123456789");
    if (!digits || digits > 9 || colon[1 + digits] != ':') continue;
    error->file_length = (int)(colon - error->text);
    error->line = (int)strtol(colon + 1, NULL, 10);
    return;
  }
}

static void print(const Error *error, bool is_warning) {
  Report report;
  report_format(&report, error, is_warning);
  progress_erase();
  fflush(stdout);
  fputs(report.text, stderr);
}

int complain(const Error *error, int status) {
  print(error, false);
  return status;
}

__attribute__((format(printf, 2, 0))) static void say(bool is_warning, const char *format,
                                                      va_list arguments) {
  Error place = {0};
  Error message;
  if (locator) locator(&place);
  vsnprintf(message.text, sizeof message.text, format, arguments);
  fail(&message, "%s%s%s", place.text, is_warning ? "warning: " : "", message.text);
  if (locator) error_take_place(&message);
  print(&message, is_warning);
}

void inform(const char *format, ...) {
  if (report_is_records()) return;
  progress_erase();
  fflush(stdout);
  va_list arguments;
  va_start(arguments, format);
  fputs("craze: ", stderr);
  vfprintf(stderr, format, arguments);
  fputc('\n', stderr);
  va_end(arguments);
}

void warn(const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  say(true, format, arguments);
  va_end(arguments);
}

void warn_at(const char *place, const char *message) {
  Error warning;
  fail(&warning, "%swarning: %s", place, message);
  error_take_place(&warning);
  print(&warning, true);
}

void give_up(const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  say(false, format, arguments);
  va_end(arguments);
  _exit(STATUS_FAILED);
}
