// Running the program ffmpeg, which encodes the frames that it is fed.
#pragma once

#include "os/outfile.h"

typedef struct Encoder {
  const char *name;    // As ffmpeg knows it.
  const char *options; // Between spaces.
} Encoder;

// The first of the list that encodes a trial frame. That ffmpeg lists an encoder is not enough,
// since it also lists those whose hardware is absent.
const Encoder *ffmpeg_choose(const Encoder *encoders, const char *film_name, Error *error);

// A zeroed one is not running.
typedef struct {
  int pid, feed;
  const char *film_name; // For messages.
} Ffmpeg;

// `input` and `output` are options between spaces, and the result goes to `descriptor`.
bool ffmpeg_start(Ffmpeg *ffmpeg, const char *film_name, const char *input, const Encoder *encoder,
                  const char *output, int descriptor, Error *error);
bool ffmpeg_feed(Ffmpeg *ffmpeg, const void *bytes, size_t size, Error *error);

// Waits for it to write the rest.
bool ffmpeg_finish(Ffmpeg *ffmpeg, Error *error);

// Stops it, if it still runs.
void ffmpeg_close(Ffmpeg *ffmpeg);
