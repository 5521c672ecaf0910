// Linux with glibc.
#include "os/system.h"

#include <fcntl.h>
#include <malloc.h>
#include <sched.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <unistd.h>

const char OS_OWN_PROGRAM[] = "/proc/self/exe";
const char OS_DESCRIPTOR_FOLDER[] = "/proc/self/fd/";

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

size_t os_thread_count(void) {
  return own_status("Threads:");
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

int os_anonymous_file(void) {
  return memfd_create("craze", MFD_CLOEXEC);
}

bool os_pipe(int ends[2]) {
  return pipe2(ends, O_CLOEXEC) == 0;
}

void os_end_with_parent(int signal_number) {
  prctl(PR_SET_PDEATHSIG, signal_number);
}

void os_spawn_closing_from(posix_spawn_file_actions_t *actions, int first) {
  posix_spawn_file_actions_addclosefrom_np(actions, first);
}
