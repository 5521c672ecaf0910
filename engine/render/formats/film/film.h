// What a format of film gives to video.c.
#pragma once

#include "os/outfile.h"
#include "render/formats/film/ffmpeg.h"
#include "render/formats/film/timing.h"

typedef struct {
  OutFile file;
  const struct FilmFormat *format;
  const struct Encoder *encoder; // The one of the format's that works here, if it needs any.
  void *state;                   // The format's own.
  FilmTiming timing;
  uint32_t added, kept; // How many frames have come, and how many of those the format was given.
  int width, height;
  Bytes recipe; // As recipe_block.h has it.
} VideoWriter;

typedef struct FilmFormat {
  const char *extension;
  const Encoder *encoders; // Best first, ending in an empty one. NULL when it needs no ffmpeg.
  // Each of these is 0 where it does not apply.
  int ticks_per_second; // Its delays are whole ticks.
  int longest_side;     // In pixels.
  double longest_delay; // In seconds.

  // Called once the sides are known. It allocates the writer's `state`.
  bool (*begin)(VideoWriter *video, Error *error);
  // Called for each frame that the timing keeps. The writer's `kept` is its index among those.
  bool (*add)(VideoWriter *video, const char *png, size_t size, Error *error);
  bool (*finish)(VideoWriter *video, Error *error);
  void (*close)(void *state); // Frees what the state holds, but not the state. May be NULL.
} FilmFormat;

extern const FilmFormat APNG_FILM, GIF_FILM, MP4_FILM, WEBP_FILM;

// Where a PNG has its width, and then its height.
enum { PNG_SIDES_AT = 16 };
