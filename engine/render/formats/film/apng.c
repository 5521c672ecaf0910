// An APNG is the frames' own chunks, renamed and numbered.
#include "render/formats/film/film.h"
#include "render/formats/png.h"

// Browsers round each delay down to a millisecond, which would play 60 frames a second 4% too fast.
enum { TICKS_PER_SECOND = 1000 };

typedef struct {
  uint32_t sequence; // The number of the next chunk that has one.
} Apng;

static bool begin(VideoWriter *video, Error *error) {
  (void)error;
  video->state = NEW(Apng, 1);
  return true;
}

static void add_numbered(Bytes *out, const char *type, uint32_t number, const void *data,
                         size_t size) {
  Bytes body = {0};
  number = __builtin_bswap32(number);
  array_append(&body, &number, sizeof number);
  array_append(&body, data, size);
  png_add_chunk(out, type, body.at, body.count);
  array_free(&body);
}

static void add_frame_control(Bytes *out, VideoWriter *video, const char *png) {
  Apng *apng = video->state;
  uint32_t ticks = timing_delay(&video->timing, video->kept), per_second = TICKS_PER_SECOND;
  for (; ticks > UINT16_MAX; per_second /= 10) ticks = (ticks + 5) / 10;
  uint8_t control[22] = {[16] = (uint8_t)(ticks >> 8),
                         (uint8_t)ticks,
                         (uint8_t)(per_second >> 8),
                         (uint8_t)per_second};
  memcpy(control, png + PNG_SIDES_AT, 8);
  add_numbered(out, "fcTL", apng->sequence++, control, sizeof control);
}

// The first frame keeps all its chunks. A later one gives only its pixels.
static bool add(VideoWriter *video, const char *png, size_t size, Error *error) {
  enum { SIGNATURE = 8 };
  Apng *apng = video->state;
  Bytes out = {0};
  bool is_first = !video->kept, has_begun = false;
  if (is_first) array_append(&out, png, SIGNATURE);
  for (size_t at = SIGNATURE, length = 0; at < size; at += length + 12) {
    length = png_number(png + at);
    bool is_pixels = !memcmp(png + at + 4, "IDAT", 4);
    if (is_pixels && !has_begun) {
      if (is_first) add_numbered(&out, "acTL", video->timing.kept_count, "\0\0\0", 4);
      add_frame_control(&out, video, png);
      has_begun = true;
    }
    if (is_pixels && !is_first)
      add_numbered(&out, "fdAT", apng->sequence++, png + at + 8, length);
    else if (is_first && memcmp(png + at + 4, "IEND", 4) != 0)
      array_append(&out, png + at, length + 12);
  }
  bool is_written = outfile_write(&video->file, out.at, out.count);
  array_free(&out);
  return is_written || outfile_finish(&video->file, error); // Which explains the failure.
}

static bool finish(VideoWriter *video, Error *error) {
  (void)error;
  Bytes out = {0};
  png_add_chunk(&out, "IEND", "", 0);
  outfile_write(&video->file, out.at, out.count);
  array_free(&out);
  return true;
}

const FilmFormat APNG_FILM = {.extension = "apng",
                              .ticks_per_second = TICKS_PER_SECOND,
                              .begin = begin,
                              .add = add,
                              .finish = finish};
