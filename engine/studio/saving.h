// The editor's writes. They reach only the files that source_name (revisions.h) gives a name.
#pragma once

#include "studio/board.h"

// Writes `text` to the source called `name`, but only if the file still holds the text `base`. It
// answers with `is_saved`, the file's `text` afterwards, and the `revision` that has it.
Route route_save;

// Makes the script, which must not exist yet, from a `piece` (job/pieces.h) or else empty.
Route route_create;
