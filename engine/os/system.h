// The calls that differ between systems: system_linux.c or system_posix.c, as the Makefile's SYSTEM
// says. This file needs no other of ours, so base/ may use it.
#pragma once

#include <spawn.h>
#include <stdbool.h>
#include <stddef.h>

// A path that runs this very program. main passes on the name by which it was started.
const char *os_own_program(void);
void os_note_started_as(const char *name);

// With a descriptor's number after it, a path that opens the same file.
extern const char OS_DESCRIPTOR_FOLDER[];

// The cores that this process may use.
int os_core_count(void);

// Whether any other thread of this process is not asleep.
bool os_has_busy_threads(void);

// Raises SIGALRM when the calling thread has run for so long, and then at each `interval` more. The
// time that it spends stopped, or waiting for a core, does not count. 0 takes the alarm back.
void os_set_work_alarm(double seconds, double interval);

// The bytes of address space that this process has mapped.
size_t os_address_space(void);

// The usable size of a block from malloc, or 0 for NULL.
size_t os_block_size(void *block);
void os_prefer_large_pages(void *block, size_t size);

// Keeps malloc to two heaps, and lets it reuse blocks of several megabytes.
void os_tune_allocator(void);

// Gives back what has been freed in small blocks, where the allocator would keep it.
void os_release_memory(void);

// A file with no name, or -1. Like the ends of the pipe and the sockets, it is closed on exec.
int os_anonymous_file(void);
bool os_pipe(int ends[2]);
bool os_socket_pair(int ends[2]);

// This process is sent the signal when its parent ends.
void os_end_with_parent(int signal_number);

// Where the system can, descendants that lose their parent become this process's children.
void os_adopt_orphans(void);

// The program will inherit no descriptor from `first` on.
void os_spawn_closing_from(posix_spawn_file_actions_t *actions, int first);
