// The editor's writes. They reach only the script, and its modules within its folder.
#pragma once

#include "studio/board.h"

// Writes `text` to the source called `name`, but only if the file still holds the text `base`. It
// answers with `is_saved`, the file's `text` afterwards, and the `revision` that has it.
Route route_save;

// Makes the script, which must not exist yet, from a `piece` (job/pieces.h) or else empty.
Route route_create;
