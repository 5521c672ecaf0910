// Moving pictures, made from frames that are each a PNG of ours.
#pragma once

#include "os/outfile.h"

typedef struct {
  OutFile file;
  double fps;
  uint32_t frame_count, added, sequence;
  int encoder, feed; // ffmpeg's process and its input, or 0.
} Reel;

// Whether the name ends in .apng, .gif, .mp4 or .webp.
bool reel_is_named(const char *path);
// False when the name needs ffmpeg, and that is missing.
bool reel_can_make(const char *path, Error *error);

// Whatever these return, call reel_close. After reel_finish, publish its file.
bool reel_open(Reel *reel, const char *path, double fps, uint32_t frame_count, Error *error);
bool reel_add(Reel *reel, const char *png, size_t size, Error *error);
bool reel_finish(Reel *reel, Error *error);
void reel_close(Reel *reel);
