// A variation is all that decides an artwork besides its sources. A page writes one as an object of
// texts: a `seed`, and perhaps `reseeds`, `set`, the `traits` of a keep, a list `where`, and the
// name of the keep whose sources are `kept`.
#pragma once

#include "studio/board.h"

// As ScriptSpec has them, with the path of the `kept` picture if there is one. Values that the
// script no longer takes will be passed over. NULL when a seed or a condition cannot be read.
json_t *variation_settings(const Studio *studio, json_t *variation, Error *error);
