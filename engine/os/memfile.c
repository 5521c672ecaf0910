#include "os/memfile.h"

#include <errno.h>
#include <unistd.h>

#include "os/system.h"

int memfile_new(void) {
  int memfile = os_anonymous_file();
  if (memfile < 0) give_up("cannot start a worker: %s", strerror(errno));
  return memfile;
}

Text memfile_read(int memfile) {
  Text bytes = {0};
  text_add(&bytes, "", 0);
  char block[1 << 15];
  for (ssize_t got = 0; (got = pread(memfile, block, sizeof block, (off_t)bytes.count)) > 0;)
    text_add(&bytes, block, (size_t)got);
  return bytes;
}
