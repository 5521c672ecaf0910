// What a recipe calls a file outside the script's folder.
//
// Pictures are shared, and a path tells of its owner and their clients. So such a file is called
// "(outside)/rain.csv", and a second of that name "(outside)/2/rain.csv", in the order of reading.
// A script that is run again reads in the same order, and so finds its embedded files.
#pragma once

#include <jansson.h>
#include <stdbool.h>

#define OUTSIDE "(outside)"

// Whether the path is absolute, climbs out of the folder where it starts, or is such a name.
bool outside_is(const char *path);

// `names` holds the name of each path so far. This gives a new string, and adds nothing.
json_t *outside_name(json_t *names, const char *path);

// Where the folders that a script may read hold the file that is called `name`, best of all with
// that `hash`, which may be NULL. NULL if it is no such name, or they do not. Free it with g_free.
char *outside_find(const char *name, const json_t *folders, const json_t *hash);

// A new string to stand for a value that holds paths in `names`, or the start of one. NULL for any
// other.
json_t *outside_hidden(json_t *names, const char *value);
