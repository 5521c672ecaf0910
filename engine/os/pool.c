#include "os/pool.h"

#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <sys/mman.h>
#include <unistd.h>

#include "os/process.h"
#include "base/progress.h"
#include "base/threads.h"

int parcel_new(void) {
  int parcel = memfd_create("craze", MFD_CLOEXEC);
  if (parcel < 0) give_up("cannot start a worker: %s", strerror(errno));
  return parcel;
}

Text parcel_read(int parcel) {
  Text bytes = {0};
  text_add(&bytes, "", 0);
  char block[1 << 15];
  for (ssize_t got = 0; (got = pread(parcel, block, sizeof block, (off_t)bytes.count)) > 0;)
    text_add(&bytes, block, (size_t)got);
  return bytes;
}

typedef struct {
  PoolWork *work;
  void *context;
  size_t index;
  int threads, parcel, printed; // `printed` is -1 when the piece is alone.
  Child child;                  // Its pid is 0 once it has ended.
  int status;
} Piece;

static int do_piece(void *context) {
  const Piece *piece = context;
  threads_set_count(piece->threads);
  if (piece->printed >= 0) {
    dup2(piece->printed, STDOUT_FILENO);
    progress_mute();
  }
  return piece->work(piece->context, piece->index, piece->parcel);
}

// Returns how many have ended.
static size_t await_some(Piece *pieces, size_t window) {
  struct pollfd *ends = NEW(struct pollfd, window);
  for (size_t i = 0; i < window; i++)
    ends[i] = (struct pollfd){pieces[i].child.pid ? pieces[i].child.ended : -1, POLLIN, 0};
  poll(ends, window, progress_keep_up());
  size_t count = 0;
  for (size_t i = 0; i < window; i++) {
    if (!ends[i].revents) continue;
    pieces[i].status = process_await(&pieces[i].child);
    count++;
  }
  memory_free(ends);
  return count;
}

static bool hand_over(Piece *piece, PoolDelivery *deliver) {
  if (piece->printed >= 0) {
    Text printed = parcel_read(piece->printed);
    if (printed.count) progress_make_way(stdout);
    fwrite(printed.at, 1, printed.count, stdout);
    array_free(&printed);
    close(piece->printed);
  }
  Text parcel = parcel_read(piece->parcel);
  close(piece->parcel);
  bool goes_on = deliver(piece->context, piece->index, piece->status, &parcel);
  array_free(&parcel);
  return goes_on;
}

void pool_run(size_t count, PoolWork *work, PoolDelivery *deliver, void *context) {
  size_t cores = (size_t)threads_count(), width = count < cores ? count : cores,
         window = width < 64 ? 4 * width + 1 : width;
  Piece *pieces = NEW(Piece, window);
  bool goes_on = true;
  for (size_t started = 0, delivered = 0, running = 0; delivered < count && goes_on;) {
    for (; started < count && running < width && started < delivered + window;
         started++, running++) {
      Piece *piece = &pieces[started % window];
      *piece = (Piece){
          work, context, started, (int)(cores / width), parcel_new(), count > 1 ? parcel_new() : -1,
          {0},  0};
      piece->child = process_start(do_piece, piece);
    }
    running -= await_some(pieces, window);
    while (goes_on && delivered < started && !pieces[delivered % window].child.pid) {
      goes_on = hand_over(&pieces[delivered++ % window], deliver);
      if (count > 1) progress_show((double)delivered / (double)count);
    }
  }
  for (size_t i = 0; i < window; i++)
    if (pieces[i].child.pid) process_cancel(&pieces[i].child);
  memory_free(pieces);
}
