// A GIF takes two passes. The first counts the colours of each frame and sets it aside on disk. The
// second maps the frames to one palette, and ffmpeg compresses them.
#include <stdio.h>
#include <unistd.h>

#include "render/formats/film/film.h"
#include "render/formats/film/quantize.h"
#include "render/formats/film/spool.h"

enum { TICKS_PER_SECOND = 100 };

static const Encoder ENCODERS[] = {{"gif", "-pix_fmt pal8"}, {NULL, NULL}};

typedef struct {
  Spool spool; // For each frame, the size of its PNG, and then that.
  Frame frame;
  Quantizer *quantizer;
  Ffmpeg ffmpeg;
} Gif;

static bool begin(VideoWriter *video, Error *error) {
  Gif *gif = video->state = NEW(Gif, 1);
  gif->frame = frame_new(video->width, video->height);
  gif->quantizer = quantizer_new();
  return spool_open(&gif->spool, &video->file, error);
}

static bool add(VideoWriter *video, const char *png, size_t size, Error *error) {
  Gif *gif = video->state;
  if (!frame_decode(&gif->frame, png, size, error)) return false;
  quantizer_count(gif->quantizer, &gif->frame);
  return spool_write(&gif->spool, &size, sizeof size, error) &&
         spool_write(&gif->spool, png, size, error);
}

// ffmpeg rounds each frame's start to a tick as timing_delay does, but must be told the last delay.
static bool start_ffmpeg(VideoWriter *video, Error *error) {
  Gif *gif = video->state;
  const FilmTiming *timing = &video->timing;
  char input[128], output[64];
  snprintf(input, sizeof input, "-f rawvideo -pix_fmt pal8 -s %dx%d -framerate %.17g", video->width,
           video->height, (double)TICKS_PER_SECOND * timing->kept_count / (double)timing->length);
  snprintf(output, sizeof output, "-loop 0 -final_delay %u -f gif",
           timing_delay(timing, timing->kept_count - 1));
  return ffmpeg_start(&gif->ffmpeg, video->file.name.at, input, video->encoder, output,
                      video->file.descriptor, error);
}

// Reads the frame at `offset`, and moves that on to the next.
static bool read_frame(Gif *gif, uint64_t *offset, Bytes *buffer, Error *error) {
  size_t size = 0;
  if (!spool_read(&gif->spool, *offset, sizeof size, buffer, error)) return false;
  memcpy(&size, buffer->at, sizeof size);
  *offset += sizeof size + size;
  return spool_read(&gif->spool, *offset - size, size, buffer, error) &&
         frame_decode(&gif->frame, buffer->at, size, error);
}

static bool finish(VideoWriter *video, Error *error) {
  Gif *gif = video->state;
  uint32_t palette[PALETTE_SIZE];
  quantizer_choose(gif->quantizer, palette);
  uint8_t *indices = NEW(uint8_t, frame_area(&gif->frame));
  Bytes buffer = {0};
  uint64_t offset = 0;
  bool is_well = start_ffmpeg(video, error);
  for (uint32_t i = 0; is_well && i < video->kept; i++) {
    is_well = read_frame(gif, &offset, &buffer, error);
    if (!is_well) break;
    quantizer_map(gif->quantizer, &gif->frame, indices);
    is_well = ffmpeg_feed(&gif->ffmpeg, indices, frame_area(&gif->frame), error) &&
              ffmpeg_feed(&gif->ffmpeg, palette, sizeof palette, error);
  }
  array_free(&buffer);
  memory_free(indices);
  if (!is_well || !ffmpeg_finish(&gif->ffmpeg, error)) return false;
  // The recipe goes before the one byte that ends a GIF. A pipe cannot go back for that.
  if (lseek(video->file.descriptor, -1, SEEK_END) < 0) return true;
  outfile_write(&video->file, video->recipe.at, video->recipe.count);
  outfile_write(&video->file, ";", 1);
  return true;
}

static void close_gif(void *state) {
  Gif *gif = state;
  ffmpeg_close(&gif->ffmpeg);
  spool_close(&gif->spool);
  quantizer_free(gif->quantizer);
  memory_free(gif->frame.pixels);
}

const FilmFormat GIF_FILM = {.extension = "gif",
                             .encoders = ENCODERS,
                             .ticks_per_second = TICKS_PER_SECOND,
                             .longest_side = UINT16_MAX,
                             .longest_delay = 655,
                             .begin = begin,
                             .add = add,
                             .finish = finish,
                             .close = close_gif};
