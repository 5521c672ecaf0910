// Which frames a film keeps, and for how long it shows each.
//
// Browsers show a frame of 10 ms or less for 100 ms, in APNG, GIF and WebP alike. So a faster film
// keeps fewer frames, evenly spread, and their delays add up to its true length.
#pragma once

#include <stdint.h>

typedef struct {
  double fps;
  uint32_t frame_count, kept_count;
  uint64_t length; // In the format's ticks.
} FilmTiming;

// With no ticks, every frame is kept.
FilmTiming timing_new(double fps, uint32_t frame_count, int ticks_per_second);

// The index among all frames of the kept one with this index.
uint32_t timing_frame(const FilmTiming *timing, uint32_t kept);

// In ticks.
uint32_t timing_delay(const FilmTiming *timing, uint32_t kept);
