#include "os/outfile.h"

#include <errno.h>
#include <fcntl.h>
#include <glib.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

#include "os/process.h"

static bool cannot_write(const OutFile *file, int code, Error *error) {
  const char *fix = "";
  if (code == ENOSPC || code == EDQUOT || code == EFBIG)
    fix = "; free some space or write elsewhere";
  if (code == EACCES || code == EROFS) fix = "; choose a folder that you may write to";
  return fail(error, "cannot write %s: %s%s", file->name.at, strerror(code), fix);
}

static int open_temporary(OutFile *file) {
  static int serial;
  char *folder = g_path_get_dirname(file->target.at);
  int descriptor = -1;
  if (g_mkdir_with_parents(folder, 0777) == 0) {
    // The clock keeps apart machines that share a folder, and so may share a process id.
    text_print(&file->temporary, "%s/.craze-%d-%d-%llx.part", folder, getpid(), serial++,
               (unsigned long long)g_get_real_time());
    process_remove_later(file->temporary.at);
    descriptor = open(file->temporary.at, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
  }
  int code = errno;
  g_free(folder);
  errno = code;
  return descriptor;
}

// The file at the end may not be there yet.
static void follow_links(const char *path, Text *target) {
  char *at = g_strdup(path), *link = NULL;
  for (int links = 0; links < 40 && (link = g_file_read_link(at, NULL)); links++) {
    char *folder = g_path_get_dirname(at);
    g_free(at);
    at = *link == '/' ? g_strdup(link) : g_build_filename(folder, link, NULL);
    g_free(folder);
    g_free(link);
  }
  text_print(target, "%s", at);
  g_free(at);
}

char *outfile_resolve(const char *path) {
  Text target = {0};
  follow_links(path, &target);
  // Folders that are missing will be made, and then are no links.
  char **parts = g_strsplit(target.at, "/", -1),
       *resolved = *target.at == '/' ? g_strdup("/") : g_get_current_dir();
  for (char **part = parts; *part; part++) {
    char *joined = g_build_filename(resolved, *part, NULL), *real = realpath(joined, NULL);
    g_free(resolved);
    resolved = g_canonicalize_filename(real ? real : joined, NULL);
    free(real);
    g_free(joined);
  }
  g_strfreev(parts);
  array_free(&target);
  return resolved;
}

bool outfile_open(OutFile *file, const char *path, Error *error) {
  *file = (OutFile){.descriptor = -1};
  text_print(&file->name, "%s", path);
  follow_links(path, &file->target);
  struct stat earlier;
  bool exists = stat(path, &earlier) == 0;
  if (!exists && errno == ELOOP) return cannot_write(file, errno, error);
  if (exists && S_ISREG(earlier.st_mode) && access(path, W_OK) && errno == EACCES)
    return fail(error, "cannot write %s: it is read-only; remove it, or choose another name", path);
  if (exists && !S_ISREG(earlier.st_mode))
    file->descriptor = open(path, O_WRONLY | O_CLOEXEC);
  else
    file->descriptor = open_temporary(file);
  if (file->descriptor < 0) return cannot_write(file, errno, error);
  if (exists && S_ISREG(earlier.st_mode)) fchmod(file->descriptor, earlier.st_mode & 0777);
  return true;
}

bool outfile_write(OutFile *file, const void *bytes, size_t size) {
  for (size_t done = 0; done < size && !file->failure;) {
    ssize_t written = write(file->descriptor, (const char *)bytes + done, size - done);
    if (written >= 0)
      done += (size_t)written;
    else if (errno != EINTR)
      file->failure = errno;
  }
  return !file->failure;
}

bool outfile_finish(OutFile *file, Error *error) {
  if (close(file->descriptor) && !file->failure) file->failure = errno;
  file->descriptor = -1;
  return !file->failure || cannot_write(file, file->failure, error);
}

bool outfile_publish(OutFile *file, Error *error) {
  if (file->temporary.count && rename(file->temporary.at, file->target.at))
    return cannot_write(file, errno, error);
  file->temporary.count = 0;
  return true;
}

void outfile_close(OutFile *file) {
  if (file->descriptor >= 0) close(file->descriptor);
  if (file->temporary.count) unlink(file->temporary.at);
  array_free(&file->name);
  array_free(&file->target);
  array_free(&file->temporary);
}

static bool save(const char *path, const void *bytes, size_t size, bool syncs, Error *error) {
  OutFile file;
  bool ok = outfile_open(&file, path, error);
  if (ok && outfile_write(&file, bytes, size) && syncs && fsync(file.descriptor))
    file.failure = errno;
  ok = ok && outfile_finish(&file, error) && outfile_publish(&file, error);
  outfile_close(&file);
  return ok;
}

bool outfile_save(const char *path, const void *bytes, size_t size, Error *error) {
  return save(path, bytes, size, false, error);
}

// The file first grows to its new size, so that a full disk stops it before any old byte changes.
static bool overwrite(const char *path, off_t old_size, const char *bytes, size_t size,
                      Error *error) {
  OutFile file = {.descriptor = open(path, O_WRONLY | O_CLOEXEC)};
  text_print(&file.name, "%s", path);
  size_t head = MIN(size, (size_t)old_size);
  bool has_room = file.descriptor >= 0 && lseek(file.descriptor, old_size, SEEK_SET) >= 0 &&
                  outfile_write(&file, bytes + head, size - head);
  bool ok = has_room && !lseek(file.descriptor, 0, SEEK_SET) && outfile_write(&file, bytes, head) &&
            !ftruncate(file.descriptor, (off_t)size) && !fsync(file.descriptor);
  if (!ok) cannot_write(&file, errno, error);
  if (!has_room) (void)!ftruncate(file.descriptor, old_size);
  outfile_close(&file);
  return ok;
}

bool outfile_replace(const char *path, const void *bytes, size_t size, Error *error) {
  struct stat status;
  if (stat(path, &status)) return save(path, bytes, size, true, error);
  if (!(status.st_mode & 0222) || (access(path, W_OK) && errno == EACCES))
    return fail(error, "cannot write %s: it is read-only; allow writing with chmod u+w", path);
  return status.st_nlink > 1 ? overwrite(path, status.st_size, bytes, size, error)
                             : save(path, bytes, size, true, error);
}
