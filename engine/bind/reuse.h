// Keeping the bindings' results from one run of a script to the next, in one process.
//
// Values never change, so a call is known by a hash of its function and its arguments, and an
// object by the call that made it. A call that reads a file, warns or runs Lua is always made
// again, and what it gives is known by its contents.
#pragma once

#include <stdbool.h>
#include <stddef.h>

// For every script that is loaded from now on. Results are kept while the engine holds under
// `bytes`.
void reuse_begin(size_t bytes);

// Call it between runs, with the last script closed. It forgets what has long been unused.
void reuse_next_run(void);

// Results that are kept already are still used.
void reuse_keep_no_more(void);

// Notes a file whose contents a library remembers, as cairo does a font's.
void reuse_depend_on(const char *path);

// Whether such a file has changed, so that only a new process will see it as it is.
bool reuse_is_outdated(void);
