#include "studio/downloads.h"

#include <glib.h>
#include <minizip/zip.h>
#include <stdint.h>
#include <string.h>
#include <unistd.h>

char *download_folder(Error *error) {
  char *folder = g_dir_make_tmp("craze-XXXXXX", NULL);
  if (!folder)
    fail(error, "cannot make a temporary folder in %s; set TMPDIR to another place",
         g_get_tmp_dir());
  return folder;
}

bool download_name_is_safe(const char *name) {
  return name && *name && *name != '.' &&
         !name[strspn(name, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "-_.{}")];
}

static int compare_paths(const void *a, const void *b) {
  return strcmp(*(char *const *)a, *(char *const *)b);
}

static GPtrArray *files_in(const char *folder) {
  GPtrArray *paths = g_ptr_array_new_with_free_func(g_free);
  GDir *listing = g_dir_open(folder, 0, NULL);
  for (const char *name; listing && (name = g_dir_read_name(listing));)
    g_ptr_array_add(paths, g_build_filename(folder, name, NULL));
  if (listing) g_dir_close(listing);
  g_ptr_array_sort(paths, compare_paths);
  return paths;
}

void download_remove(const char *folder) {
  if (!folder) return;
  GPtrArray *paths = files_in(folder);
  for (guint i = 0; i < paths->len; i++) unlink(paths->pdata[i]);
  g_ptr_array_unref(paths);
  rmdir(folder);
}

// Pictures are compressed already, so they are stored as they are.
static bool add_to_archive(zipFile archive, const char *path) {
  enum { PIECE = 1 << 24, UTF8_NAME = 1 << 11 };
  GMappedFile *file = g_mapped_file_new(path, false, NULL);
  if (!file) return false;
  size_t size = g_mapped_file_get_length(file);
  GDateTime *now = g_date_time_new_now_local();
  zip_fileinfo info = {.tmz_date = {.tm_min = g_date_time_get_minute(now),
                                    .tm_hour = g_date_time_get_hour(now),
                                    .tm_mday = g_date_time_get_day_of_month(now),
                                    .tm_mon = g_date_time_get_month(now) - 1,
                                    .tm_year = g_date_time_get_year(now)}};
  g_date_time_unref(now);
  bool ok = !zipOpenNewFileInZip4_64(archive, strrchr(path, '/') + 1, &info, NULL, 0, NULL, 0, NULL,
                                     0, 0, 0, 0, 0, 0, NULL, 0, 0, UTF8_NAME, size >= UINT32_MAX);
  for (size_t at = 0; ok && at < size; at += PIECE)
    ok = !zipWriteInFileInZip(archive, g_mapped_file_get_contents(file) + at,
                              (unsigned)MIN(PIECE, size - at));
  g_mapped_file_unref(file);
  return ok && !zipCloseFileInZip(archive);
}

char *download_pack(const char *folder, const char *name, Error *error) {
  GPtrArray *paths = files_in(folder);
  char *path = paths->len == 1 ? g_strdup(paths->pdata[0])
                               : g_strdup_printf("%s/%s.zip", folder,
                                                 download_name_is_safe(name) ? name : "export");
  bool ok = true;
  if (paths->len != 1) {
    zipFile archive = zipOpen64(path, APPEND_STATUS_CREATE);
    for (guint i = 0; archive && ok && i < paths->len; i++)
      ok = add_to_archive(archive, paths->pdata[i]) && !unlink(paths->pdata[i]);
    ok = (archive && !zipClose(archive, NULL) && ok) ||
         fail(error, "cannot write %s; is there space where it goes?", path);
  }
  g_ptr_array_unref(paths);
  if (!ok) g_clear_pointer(&path, g_free);
  return path;
}
