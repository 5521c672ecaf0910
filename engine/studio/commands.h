// Keeps and exports are made by `craze render` itself, so they have the bytes that it gives.
#pragma once

#include "studio/board.h"

typedef struct {
  // Its `output` name, its `flags` such as "--dpi=150", and either a `variation` (variation.h) or
  // the name of a `keep`, which is then made again just as it was.
  json_t *render;
  json_t *files; // They stand in for those on the disk. See revisions.h.
  const char *folder;
  bool embeds;
  bool (*goes_on)(void *context, double share); // Called now and then. False stops it.
  void *context;
} Rendering;

bool command_run(Studio *studio, const Rendering *rendering, Error *error);

// A new list of the studio's own flags that a command needs too.
json_t *command_limits(const Studio *studio);

// A new list of the paths of the CMYK profiles that a command may use.
json_t *command_profiles(const Studio *studio);
