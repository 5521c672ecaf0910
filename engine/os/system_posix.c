// Any POSIX system. `make test-posix` runs it on Linux.
#include <errno.h>
#include <fcntl.h>
#include <glib.h>
#include <pthread.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/socket.h>
#include <sys/time.h>
#include <time.h>
#include <unistd.h>

#include "os/system.h"

// POSIX has no word for a block's size, but every allocator has its own.
#ifdef __APPLE__
#include <malloc/malloc.h>
#define malloc_usable_size malloc_size
#else
#include <malloc.h>
#endif

enum { TICK_US = 20000, MOST_DESCRIPTORS = 4096 };

const char OS_DESCRIPTOR_FOLDER[] = "/dev/fd/";

static char *own_program;

const char *os_own_program(void) {
  return own_program ? own_program : "craze";
}

void os_note_started_as(const char *name) {
  own_program = g_find_program_in_path(name);
}

int os_core_count(void) {
  return (int)MAX(1, sysconf(_SC_NPROCESSORS_ONLN));
}

static double seconds_on(clockid_t clock) {
  struct timespec now = {0};
  clock_gettime(clock, &now);
  return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

static double others_seconds(void) {
  return seconds_on(CLOCK_PROCESS_CPUTIME_ID) - seconds_on(CLOCK_THREAD_CPUTIME_ID);
}

// A thread that has had no core for these two milliseconds is missed.
bool os_has_busy_threads(void) {
  double before = others_seconds();
  g_usleep(2000);
  return others_seconds() - before > 1e-4;
}

// The only timer of CPU time counts all threads, so it ticks, and each tick reads one thread's
// clock.
static struct {
  pthread_t thread;
  double deadline, interval;
} work_alarm;

static void on_tick(int signal_number) {
  int code = errno;
  if (!pthread_equal(pthread_self(), work_alarm.thread)) {
    pthread_kill(work_alarm.thread, signal_number);
  } else if (seconds_on(CLOCK_THREAD_CPUTIME_ID) >= work_alarm.deadline) {
    work_alarm.deadline += work_alarm.interval;
    raise(SIGALRM);
  }
  errno = code;
}

void os_set_work_alarm(double seconds, double interval) {
  work_alarm.thread = pthread_self();
  work_alarm.deadline = seconds > 0 ? seconds_on(CLOCK_THREAD_CPUTIME_ID) + seconds : G_MAXDOUBLE;
  work_alarm.interval = interval;
  sigaction(SIGPROF, &(struct sigaction){.sa_handler = on_tick, .sa_flags = SA_RESTART}, NULL);
  struct timeval tick = {0, seconds > 0 ? TICK_US : 0};
  setitimer(ITIMER_PROF, &(struct itimerval){tick, tick}, NULL);
}

// POSIX cannot say. This covers the libraries, and the heaps that malloc keeps for threads.
size_t os_address_space(void) {
  return (size_t)(256 + 64 * os_core_count()) << 20;
}

size_t os_block_size(void *block) {
  return block ? malloc_usable_size(block) : 0;
}

// These three are hints that POSIX has no way to give.
void os_prefer_large_pages(void *block, size_t size) {
  (void)block, (void)size;
}
void os_tune_allocator(void) {}
void os_adopt_orphans(void) {}

static bool close_on_exec(const int *descriptors, int count) {
  for (int i = 0; i < count; i++) fcntl(descriptors[i], F_SETFD, FD_CLOEXEC);
  return true;
}

void os_release_memory(void) {}

int os_anonymous_file(void) {
  char *path = g_build_filename(g_get_tmp_dir(), "craze-XXXXXX", NULL);
  int descriptor = g_mkstemp_full(path, O_RDWR | O_CLOEXEC, 0600);
  if (descriptor >= 0) unlink(path);
  g_free(path);
  return descriptor;
}

bool os_pipe(int ends[2]) {
  return pipe(ends) == 0 && close_on_exec(ends, 2);
}

bool os_socket_pair(int ends[2]) {
  return socketpair(AF_UNIX, SOCK_STREAM, 0, ends) == 0 && close_on_exec(ends, 2);
}

static struct {
  pid_t id;
  int signal_number;
} parent;

static void *watch_parent(void *unused) {
  while (getppid() == parent.id) g_usleep(TICK_US);
  kill(getpid(), parent.signal_number);
  return unused;
}

void os_end_with_parent(int signal_number) {
  parent.id = getppid();
  parent.signal_number = signal_number;
  sigset_t all, usual;
  sigfillset(&all);
  pthread_sigmask(SIG_BLOCK, &all, &usual);
  pthread_t watcher;
  if (!pthread_create(&watcher, NULL, watch_parent, NULL)) pthread_detach(watcher);
  pthread_sigmask(SIG_SETMASK, &usual, NULL);
}

void os_spawn_closing_from(posix_spawn_file_actions_t *actions, int first) {
  for (int descriptor = first; descriptor < MOST_DESCRIPTORS; descriptor++)
    if (fcntl(descriptor, F_GETFD) == 0) posix_spawn_file_actions_addclose(actions, descriptor);
}
