// Kept variations: numbered PNGs in keeps/ beside the script, each with its sources embedded and a
// copy of the script next to it. A deleted one moves to keeps/.deleted/, and its number stays
// taken.
#pragma once

#include "studio/board.h"

// Lists them on the board under "keeps". It takes the studio's lock.
void keeps_announce(Studio *studio);

// Each returns a string to be freed with g_free, or NULL.
// The file of a keep's name.
char *keep_path(const Studio *studio, const json_t *name);
// A new hidden folder among the keeps, from which a draft can be moved into place.
char *keep_draft_folder(const Studio *studio, Error *error);
// Gives the draft the next number, unless it is kept already. Returns what to tell the user.
char *keep_file_away(Studio *studio, const char *draft, Error *error);

// The second deletes the keep with that `name`, or with `undo` brings it back.
Route route_kept, route_discard;
