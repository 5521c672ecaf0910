// Worker processes. Whatever happens to one, its parent lives to clean up and to say so.
#pragma once

#include <stddef.h>

#if defined __SANITIZE_ADDRESS__
#define UNDER_ASAN 1
#elif defined __has_feature
#if __has_feature(address_sanitizer)
#define UNDER_ASAN 1
#endif
#endif

// Undoes what a parent may have left that would hide how a child ended, or a script's time limit.
void process_reset_signals(void);

// Runs `work` in a child and returns its exit status. Ctrl-C, SIGTERM or SIGHUP kills the child,
// removes its unfinished files and then ends this process by the same signal.
int process_run(int (*work)(void *context), void *context);

typedef struct {
  int pid;
  int ended; // A descriptor that polls as readable once it has.
} Child;

// As fork. The parent is left with the pipe's first end, and the child with its second.
int process_fork_with_pipe(int ends[2]);

// From a worker: starts a child, and then waits for its exit status, or kills it.
Child process_start(int (*work)(void *context), void *context);
int process_await(Child *child);
void process_cancel(Child *child);

// Runs `work` in a process that may be replaced, as process_attempt does, and waits for the last of
// its replacements. `socket` is closed here, so that it ends with them.
void process_run_lineage(int (*work)(void *context), void *context, int socket);

typedef enum { ATTEMPT_DONE, ATTEMPT_DIED, ATTEMPT_CANCELLED } Attempt;

// Runs `work` in this very process, while a fork stands by with the state from before. If the work
// ends the process, or a "!" or the end arrives on `socket`, it is the fork that returns.
Attempt process_attempt(void (*work)(void *context), void *context, int socket);

// Starts a program, without a shell or our limit on memory, and returns its pid, or 0 with errno
// set. It gets these descriptors as its first ones. Any thread may call this.
int process_spawn(char *const *words, const int *descriptors, int count);

// What this process and its children print to standard error is lost from now on.
void process_mute(void);

// Asks the parent to remove the file, should it still be there when this process ends.
void process_remove_later(const char *path);

// Limits what this process may allocate from now on, its libraries included.
void process_limit_memory(size_t bytes);
