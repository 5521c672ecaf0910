#pragma once

#include "paint/paint.h"

// `from` where the share is 0 or missing, `to` where it is 1, and between them mixed in Oklab.
Paint *paint_mixed(const Paint *from, const Paint *to, const Field *share);
