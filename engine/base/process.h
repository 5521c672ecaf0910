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

// Runs `work` in a child and returns its exit status. Ctrl-C, SIGTERM or SIGHUP kills the child,
// removes its unfinished files and then ends this process by the same signal.
int process_run(int (*work)(void *context), void *context);

// Asks the parent to remove the file, should it still be there when this process ends.
void process_remove_later(const char *path);

// Limits what this process may allocate from now on, its libraries included.
void process_limit_memory(size_t bytes);
