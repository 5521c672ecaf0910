#include "render/formats/film/spool.h"

#include <errno.h>
#include <fcntl.h>
#include <glib.h>
#include <unistd.h>

static bool cannot_keep(const Spool *spool, int code, Error *error) {
  return fail(error, "cannot keep the frames of %s on disk: %s; free some space or write elsewhere",
              spool->film_name, strerror(code));
}

bool spool_open(Spool *spool, const OutFile *film, Error *error) {
  char *folder =
      film->temporary.count ? g_path_get_dirname(film->temporary.at) : g_strdup(g_get_tmp_dir());
  char *path = g_build_filename(folder, ".craze-XXXXXX", NULL);
  *spool = (Spool){g_mkstemp_full(path, O_RDWR | O_CLOEXEC, 0600), film->name.at};
  bool is_open = (spool->descriptor >= 0 && !unlink(path)) || cannot_keep(spool, errno, error);
  g_free(path);
  g_free(folder);
  return is_open;
}

bool spool_write(Spool *spool, const void *bytes, size_t size, Error *error) {
  OutFile file = {.descriptor = spool->descriptor};
  return outfile_write(&file, bytes, size) || cannot_keep(spool, file.failure, error);
}

bool spool_read(const Spool *spool, uint64_t offset, size_t size, Bytes *bytes, Error *error) {
  bytes->count = 0;
  array_reserve(bytes, size);
  while (bytes->count < size) {
    ssize_t got = pread(spool->descriptor, bytes->at + bytes->count, size - bytes->count,
                        (off_t)(offset + bytes->count));
    if (got <= 0)
      return fail(error, "cannot read back the frames of %s: %s", spool->film_name,
                  got ? strerror(errno) : "some are missing");
    bytes->count += (size_t)got;
  }
  return true;
}

void spool_close(Spool *spool) {
  if (spool->descriptor >= 0) close(spool->descriptor);
}
