#include "base/report.h"

#include <stdio.h>
#include <string.h>

static bool is_records;

void report_as_records(void) {
  is_records = true;
}

bool report_is_records(void) {
  return is_records;
}

// No library does this, because running out of memory is reported too. The text is cut short
// rather than leave no room for the rest of the record.
static char *add_json_text(char *at, const char *text, size_t size) {
  const char *end = at + 3 * sizeof(Error);
  for (size_t i = 0; i < size && at < end; i++) {
    if (text[i] == '"' || text[i] == '\\' || (unsigned char)text[i] < ' ')
      at += snprintf(at, 7, "\\u%04x", (unsigned char)text[i]);
    else
      *at++ = text[i];
  }
  return at;
}

void report_format(Report *report, const Error *error, bool is_warning) {
  if (!is_records) {
    snprintf(report->text, sizeof report->text, "craze: %s\n", error->text);
    return;
  }
  char *at = report->text;
  at += snprintf(at, 64, "{\"type\":\"%s\",\"line\":%d,\"file\":\"",
                 is_warning ? "warning" : "error", error->line);
  at = add_json_text(at, error->text, (size_t)error->file_length);
  at += snprintf(at, 16, "\",\"message\":\"");
  snprintf(add_json_text(at, error->text, strlen(error->text)), 4, "\"}\n");
}
