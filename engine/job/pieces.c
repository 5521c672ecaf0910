#include "job/pieces.h"

#include <glib.h>

#include "base/embedded.h"
#include "os/outfile.h"

// A file's path within the gallery or the examples, or NULL.
static const char *short_path(const Embedded *file) {
  bool belongs =
      g_str_has_prefix(file->path, "gallery/") || g_str_has_prefix(file->path, "examples/");
  return belongs ? strchr(file->path, '/') + 1 : NULL;
}

// NULL for a file that is no piece. Free it with g_free.
static char *name_of(const Embedded *file) {
  const char *path = short_path(file);
  return path && g_str_has_suffix(path, ".lua") ? g_strndup(path, strlen(path) - 4) : NULL;
}

static json_t *first_sentence(const Embedded *file) {
  GString *words = g_string_new_len((const char *)file->bytes, (gssize)file->size);
  g_string_replace(words, "\n-- ", " ", 0);
  const char *start = words->str + strspn(words->str, "- "), *end = start;
  // A series begins with its title, which says too little.
  for (int stops = g_str_has_prefix(file->path, "gallery/") ? 2 : 1; stops && *end != '\n'; end++)
    stops -= (*end == '.' || *end == ':') && end[1] == ' ';
  json_t *sentence = json_stringn(start, (size_t)(end - start));
  g_string_free(words, true);
  return sentence;
}

json_t *pieces_list(void) {
  json_t *pieces = json_array();
  for (const Embedded *file = EMBEDDED; file->path; file++) {
    char *name = name_of(file);
    if (name)
      json_array_insert_new(pieces, strcmp(name, "starter") ? json_array_size(pieces) : 0,
                            json_pack("{ss so}", "name", name, "about", first_sentence(file)));
    g_free(name);
  }
  return pieces;
}

static const Embedded *find_piece(const char *wanted, Error *error) {
  GPtrArray *names = g_ptr_array_new_with_free_func(g_free);
  const Embedded *found = NULL;
  for (const Embedded *file = EMBEDDED; file->path; file++) {
    char *name = name_of(file);
    if (!name) continue;
    g_ptr_array_add(names, name);
    if (!strcasecmp(name, wanted) || !strcmp(short_path(file), wanted) ||
        !strcmp(file->path, wanted))
      found = file;
  }
  g_ptr_array_add(names, NULL);
  char *all = g_strjoinv(", ", (char **)names->pdata);
  if (!found) fail(error, "there is no piece '%s'; choose from %s", wanted, all);
  g_free(all);
  g_ptr_array_unref(names);
  return found;
}

static bool is_there(const char *path) {
  return g_file_test(path, G_FILE_TEST_EXISTS | G_FILE_TEST_IS_SYMLINK);
}

// A piece reads the files whose paths stand in it in quotes.
static bool copy_if_read(const Embedded *piece, const Embedded *file, const char *folder,
                         Error *error) {
  char *quoted = g_strdup_printf("\"%s\"", short_path(file)),
       *path = g_build_filename(folder, short_path(file), NULL);
  bool ok = !g_strstr_len((const char *)piece->bytes, (gssize)piece->size, quoted) ||
            is_there(path) || outfile_save(path, file->bytes, file->size, error);
  g_free(path);
  g_free(quoted);
  return ok;
}

bool piece_copy(const char *name, const char *path, Error *error) {
  const Embedded *piece = find_piece(name, error);
  bool ok =
      piece && (!is_there(path) || fail(error, "%s is already there; choose another name", path));
  char *folder = g_path_get_dirname(path);
  for (const Embedded *file = EMBEDDED; ok && file->path; file++)
    if (short_path(file)) ok = copy_if_read(piece, file, folder, error);
  g_free(folder);
  return ok && (!is_there(path) || fail(error, "the piece reads %s; choose another name", path)) &&
         outfile_save(path, piece->bytes, piece->size, error);
}
