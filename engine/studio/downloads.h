// An export's temporary folder, and the one file that a browser saves from it.
#pragma once

#include "base/error.h"

// Both return a path to be freed with g_free, or NULL.
char *download_folder(Error *error);
// The folder's only file, or else a new ZIP archive of them all, which is called after `name`.
char *download_pack(const char *folder, const char *name, Error *error);

// Removes the folder, which may be NULL, with its files.
void download_remove(const char *folder);

// Whether a name can only lead to a visible file in such a folder.
bool download_name_is_safe(const char *name);
