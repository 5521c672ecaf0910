#include "base/threads.h"

#include <pthread.h>

#include "os/system.h"

typedef struct {
  ThreadTask *task;
  bool (*deliver)(void *context, size_t index);
  void *context;
  pthread_mutex_t lock;
  pthread_cond_t delivered_more;
  size_t count, started, delivered, window;
  int joined;
  bool stopped, is_delivering;
  bool finished[4 * THREADS_MAX]; // By index modulo the window.
} Queue;

static int chosen_count;
static _Thread_local bool in_task;
static _Thread_local int own_number;

int threads_own_number(void) {
  return own_number;
}

int threads_count(void) {
  if (!chosen_count) threads_set_count(os_core_count());
  return chosen_count;
}

void threads_set_count(int count) {
  chosen_count = count < THREADS_MAX ? count : THREADS_MAX;
}

// One thread delivers at a time, and without the lock, so that the others can go on working.
static void deliver_finished(Queue *queue) {
  if (queue->is_delivering) return;
  queue->is_delivering = true;
  while (!queue->stopped && queue->finished[queue->delivered % queue->window]) {
    size_t index = queue->delivered;
    queue->finished[index % queue->window] = false;
    pthread_mutex_unlock(&queue->lock);
    bool goes_on = queue->deliver(queue->context, index);
    pthread_mutex_lock(&queue->lock);
    queue->stopped = !goes_on;
    queue->delivered++;
    pthread_cond_broadcast(&queue->delivered_more);
  }
  queue->is_delivering = false;
}

static void *work(void *argument) {
  Queue *queue = argument;
  bool was_in_task = in_task;
  in_task = true;
  pthread_mutex_lock(&queue->lock);
  int thread = queue->joined++;
  if (!was_in_task) own_number = thread;
  while (!queue->stopped && queue->started < queue->count) {
    if (queue->deliver && queue->started - queue->delivered >= queue->window) {
      pthread_cond_wait(&queue->delivered_more, &queue->lock);
      continue;
    }
    size_t index = queue->started++;
    pthread_mutex_unlock(&queue->lock);
    queue->task(queue->context, index, thread);
    pthread_mutex_lock(&queue->lock);
    if (!queue->deliver) continue;
    queue->finished[index % queue->window] = true;
    deliver_finished(queue);
  }
  pthread_mutex_unlock(&queue->lock);
  in_task = was_in_task;
  if (!in_task) own_number = 0;
  return NULL;
}

bool threads_for_ordered(size_t count, ThreadTask *task, bool (*deliver)(void *, size_t),
                         void *context) {
  Queue queue = {.task = task,
                 .deliver = deliver,
                 .context = context,
                 .lock = PTHREAD_MUTEX_INITIALIZER,
                 .delivered_more = PTHREAD_COND_INITIALIZER,
                 .count = count,
                 .window = threads_window()};
  pthread_t helpers[THREADS_MAX];
  size_t helper_count = 0;
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, THREAD_STACK_SIZE);
  // A helper that cannot start only leaves more work for the others.
  while (!in_task && helper_count + 1 < (size_t)threads_count() && helper_count + 1 < count &&
         pthread_create(&helpers[helper_count], &attributes, work, &queue) == 0)
    helper_count++;
  pthread_attr_destroy(&attributes);
  work(&queue);
  while (helper_count) pthread_join(helpers[--helper_count], NULL);
  return !queue.stopped;
}

void threads_for(size_t count, ThreadTask *task, void *context) {
  threads_for_ordered(count, task, NULL, context);
}

typedef struct {
  ChunkTask *task;
  void *context;
  size_t count, chunk;
} Chunks;

static void run_chunk(void *context, size_t index, int thread) {
  (void)thread;
  const Chunks *all = context;
  size_t first = index * all->chunk;
  all->task(all->context, first, all->count - first < all->chunk ? all->count : first + all->chunk);
}

void threads_for_chunks(size_t count, size_t chunk, ChunkTask *task, void *context) {
  if (count > chunk)
    threads_for((count + chunk - 1) / chunk, run_chunk, &(Chunks){task, context, count, chunk});
  else if (count)
    task(context, 0, count);
}
