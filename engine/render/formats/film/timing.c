#include "render/formats/film/timing.h"

#include <math.h>

FilmTiming timing_new(double fps, uint32_t frame_count, int ticks_per_second) {
  FilmTiming timing = {fps, frame_count, frame_count, 0};
  if (!ticks_per_second) return timing;
  uint64_t shortest_delay = (uint64_t)ticks_per_second / 100 + 1; // Just over 10 ms.
  timing.length = (uint64_t)llround(frame_count / fps * ticks_per_second);
  if (timing.length < shortest_delay) timing.length = shortest_delay;
  if (timing.length / shortest_delay < frame_count)
    timing.kept_count = (uint32_t)(timing.length / shortest_delay);
  return timing;
}

// Where a part begins when `whole` is divided evenly among the kept frames, to the nearest.
static uint64_t start_of(const FilmTiming *timing, uint64_t whole, uint32_t kept) {
  return (whole * kept + timing->kept_count / 2) / timing->kept_count;
}

uint32_t timing_frame(const FilmTiming *timing, uint32_t kept) {
  return (uint32_t)start_of(timing, timing->frame_count, kept);
}

uint32_t timing_delay(const FilmTiming *timing, uint32_t kept) {
  return (uint32_t)(start_of(timing, timing->length, kept + 1) -
                    start_of(timing, timing->length, kept));
}
