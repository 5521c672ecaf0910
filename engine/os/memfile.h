// A file with no name, in memory, through which a child hands bytes to its parent.
#pragma once

#include "base/text.h"

int memfile_new(void);

// All that it holds.
Text memfile_read(int memfile);
