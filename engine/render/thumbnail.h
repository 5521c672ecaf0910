// A small copy of a picture that has been drawn already.
#pragma once

#include "base/text.h"

// Writes one of our own PNGs again, no longer than `side` pixels. A failure leaves no picture.
void thumbnail_write(const Text *png, double side, const char *path);
