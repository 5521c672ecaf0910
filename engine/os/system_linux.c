// Linux with glibc.
#include "os/system.h"

#include <dirent.h>
#include <fcntl.h>
#include <malloc.h>
#include <math.h>
#include <sched.h>
#include <signal.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <time.h>
#include <unistd.h>

const char OS_DESCRIPTOR_FOLDER[] = "/proc/self/fd/";

const char *os_own_program(void) {
  return "/proc/self/exe";
}

void os_note_started_as(const char *name) {
  (void)name;
}

int os_core_count(void) {
  cpu_set_t cores;
  return sched_getaffinity(0, sizeof cores, &cores) ? 1 : CPU_COUNT(&cores);
}

// A number from /proc/self/status, or 0.
static size_t own_status(const char *name) {
  FILE *status = fopen("/proc/self/status", "re");
  char line[256];
  size_t value = 0;
  while (status && fgets(line, sizeof line, status))
    if (!strncmp(line, name, strlen(name))) value = strtoul(line + strlen(name), NULL, 10);
  if (status) fclose(status);
  return value;
}

bool os_has_busy_threads(void) {
  if (own_status("Threads:") < 2) return false;
  DIR *tasks = opendir("/proc/self/task");
  bool is_busy = false;
  for (const struct dirent *task; tasks && !is_busy && (task = readdir(tasks));) {
    long id = strtol(task->d_name, NULL, 10);
    char path[64], line[128] = "";
    snprintf(path, sizeof path, "/proc/self/task/%ld/stat", id);
    FILE *stat = id && id != gettid() ? fopen(path, "re") : NULL;
    const char *name_end = stat && fgets(line, sizeof line, stat) ? strrchr(line, ')') : NULL;
    is_busy = name_end && name_end[2] != 'S';
    if (stat) fclose(stat);
  }
  if (tasks) closedir(tasks);
  return is_busy;
}

static struct timespec timespec_of(double seconds) {
  return (struct timespec){(time_t)seconds, (long)ceil(fmod(seconds, 1) * 999999999)};
}

void os_set_work_alarm(double seconds, double interval) {
  static timer_t timer;
  static bool is_set;
  if (is_set) timer_delete(timer);
  is_set = seconds > 0 &&
           timer_create(CLOCK_THREAD_CPUTIME_ID,
                        &(struct sigevent){.sigev_notify = SIGEV_SIGNAL, .sigev_signo = SIGALRM},
                        &timer) == 0;
  if (is_set)
    timer_settime(timer, 0, &(struct itimerspec){timespec_of(interval), timespec_of(seconds)},
                  NULL);
}

size_t os_address_space(void) {
  return own_status("VmSize:") << 10;
}

size_t os_block_size(void *block) {
  return malloc_usable_size(block);
}

void os_prefer_large_pages(void *block, size_t size) {
  size_t before = (uintptr_t)block % 4096;
  madvise((char *)block - before, before + size, MADV_HUGEPAGE);
}

void os_tune_allocator(void) {
  mallopt(M_ARENA_MAX, 2);
  mallopt(M_MMAP_THRESHOLD, 16 << 20); // A band's buffers come and go too often to map afresh.
  mallopt(M_TRIM_THRESHOLD, 32 << 20);
}

void os_release_memory(void) {
  malloc_trim(0);
}

int os_anonymous_file(void) {
  return memfd_create("craze", MFD_CLOEXEC);
}

bool os_pipe(int ends[2]) {
  return pipe2(ends, O_CLOEXEC) == 0;
}

bool os_socket_pair(int ends[2]) {
  return socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) == 0;
}

void os_end_with_parent(int signal_number) {
  prctl(PR_SET_PDEATHSIG, signal_number);
}

void os_adopt_orphans(void) {
  prctl(PR_SET_CHILD_SUBREAPER, 1);
}

void os_spawn_closing_from(posix_spawn_file_actions_t *actions, int first) {
  posix_spawn_file_actions_addclosefrom_np(actions, first);
}
