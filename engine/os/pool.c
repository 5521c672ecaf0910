#include "os/pool.h"

#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <unistd.h>

#include "base/progress.h"
#include "base/threads.h"
#include "os/process.h"

typedef struct {
  PoolWork *work;
  void *context;
  size_t index;
  int threads, memfile, printed; // `printed` is -1 when the task is alone.
  Child child;                   // Its pid is 0 once it has ended.
  int status;
} Task;

static int run_task(void *context) {
  const Task *task = context;
  threads_set_count(task->threads);
  if (task->printed >= 0) {
    dup2(task->printed, STDOUT_FILENO);
    progress_mute(true);
  }
  return task->work(task->context, task->index, task->memfile);
}

// Returns how many have ended.
static size_t await_some(Task *tasks, size_t window) {
  struct pollfd *ends = NEW(struct pollfd, window);
  for (size_t i = 0; i < window; i++)
    ends[i] = (struct pollfd){tasks[i].child.pid ? tasks[i].child.ended : -1, POLLIN, 0};
  poll(ends, window, progress_keep_up());
  size_t count = 0;
  for (size_t i = 0; i < window; i++) {
    if (!ends[i].revents) continue;
    tasks[i].status = process_await(&tasks[i].child);
    count++;
  }
  memory_free(ends);
  return count;
}

static bool hand_over(Task *task, PoolDelivery *deliver) {
  if (task->printed >= 0) {
    Text printed = memfile_read(task->printed);
    if (task->status == STATUS_AGAIN) printed.count = 0;
    if (printed.count) progress_make_way(stdout);
    fwrite(printed.at, 1, printed.count, stdout);
    array_free(&printed);
    close(task->printed);
  }
  Text memfile = memfile_read(task->memfile);
  close(task->memfile);
  bool goes_on = deliver(task->context, task->index, task->status, &memfile);
  array_free(&memfile);
  return goes_on;
}

void pool_run(size_t count, PoolWork *work, PoolDelivery *deliver, void *context) {
  size_t cores = (size_t)threads_count(), width = count < cores ? count : cores,
         window = width < 64 ? 4 * width + 1 : width;
  Task *tasks = NEW(Task, window);
  bool goes_on = true;
  for (size_t started = 0, delivered = 0, running = 0; delivered < count && goes_on;) {
    for (; started < count && running < width && started < delivered + window;
         started++, running++) {
      Task *task = &tasks[started % window];
      *task = (Task){work,          context,
                     started,       (int)(cores / width),
                     memfile_new(), count > 1 ? memfile_new() : -1,
                     {0},           0};
      task->child = process_start(run_task, task);
    }
    running -= await_some(tasks, window);
    while (goes_on && delivered < started && !tasks[delivered % window].child.pid) {
      goes_on = hand_over(&tasks[delivered++ % window], deliver);
      if (count > 1) progress_show((double)delivered / (double)count);
    }
  }
  for (size_t i = 0; i < window; i++)
    if (tasks[i].child.pid) process_cancel(&tasks[i].child);
  memory_free(tasks);
}

void pool_run_here(size_t count, PoolWork *work, PoolDelivery *deliver, void *context) {
  bool goes_on = true;
  for (size_t i = 0; i < count && goes_on; i++) {
    Task task = {.context = context, .index = i, .memfile = memfile_new(), .printed = -1};
    bool was_muted = progress_mute(true);
    task.status = work(context, i, task.memfile);
    progress_mute(was_muted);
    goes_on = hand_over(&task, deliver);
    progress_stretch(0, 1);
    progress_show((double)(i + 1) / (double)count);
  }
}
