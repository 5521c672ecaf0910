#include "studio/checkpoints.h"

#include <sys/wait.h>
#include <unistd.h>

#include "base/error.h"
#include "os/process.h"

static int way_back = -1; // A pipe to the newest checkpoint.

// The fork may be replaced by others (os/process.h), so it is the pipe that tells of the end.
json_t *checkpoint_stay(void) {
  int ends[2], child = process_fork_with_pipe(ends);
  if (!child) {
    if (way_back >= 0) close(way_back);
    way_back = ends[1];
    return NULL;
  }
  json_t *request = json_loadfd(ends[0], 0, NULL);
  close(ends[0]);
  waitpid(child, NULL, 0);
  if (!request) _exit(STATUS_OK);
  return request;
}

bool checkpoint_is_behind(void) {
  return way_back >= 0;
}

void checkpoint_hand_back(const json_t *request) {
  _exit(json_dumpfd(request, way_back, 0) ? STATUS_FAILED : STATUS_OK);
}
