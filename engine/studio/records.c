#include "studio/records.h"

#include <glib.h>

#include "os/memfile.h"

enum { MOST_SAID = 1 << 17 };

json_t *records_read_printed(int memfile) {
  Text bytes = memfile_read(memfile);
  size_t skipped = bytes.count > MOST_SAID ? bytes.count - MOST_SAID : 0;
  char *valid = g_utf8_make_valid(bytes.at + skipped, (gssize)(bytes.count - skipped));
  json_t *text = json_string(valid);
  g_free(valid);
  array_free(&bytes);
  return text;
}

json_t *records_read(int memfile) {
  json_t *text = records_read_printed(memfile), *records = json_array();
  char **lines = g_strsplit(json_is_string(text) ? json_string_value(text) : "", "\n", -1);
  for (char **line = lines; *line && line[1]; line++) {
    json_t *record = json_loads(*line, 0, NULL);
    if (!record && **line) record = json_pack("{ss ss}", "type", "error", "message", *line);
    if (record) json_array_append_new(records, record);
  }
  g_strfreev(lines);
  json_decref(text);
  return records;
}

static bool has_type(const json_t *record, const char *type) {
  return !g_strcmp0(json_string_value(json_object_get(record, "type")), type);
}

json_t *records_last(const json_t *records, const char *type) {
  for (size_t i = json_array_size(records); i-- > 0;)
    if (has_type(json_array_get(records, i), type)) return json_array_get(records, i);
  return NULL;
}

json_t *records_messages(const json_t *records, const char *type) {
  Text all = {0};
  text_add(&all, "", 0);
  for (size_t i = 0; i < json_array_size(records); i++) {
    const json_t *record = json_array_get(records, i);
    const char *message = json_string_value(json_object_get(record, "message"));
    if (message && has_type(record, type)) text_print(&all, "%s%s", all.count ? "\n" : "", message);
  }
  json_t *messages = json_string(all.at);
  array_free(&all);
  return messages;
}
