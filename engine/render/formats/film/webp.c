// ffmpeg encodes each frame of a WebP as a still, and the stills are joined here. Its own animation
// encoder holds the whole film in memory, and guesses the last frame's delay.
#include <glib.h>
#include <stdio.h>

#include "render/formats/film/film.h"
#include "render/formats/film/frame.h"
#include "render/formats/film/spool.h"

enum {
  BLOCK = 16,
  MARGIN = 4,       // Colour bleeds across the edge of what is encoded, from up to this far.
  CHUNK_HEADER = 8, // A name and a size.
  FILE_HEADER = 12,
  VP8X_SIZE = 10,
  ANIM_SIZE = 6,
  ANMF_SIZE = 16, // Without the chunks of its picture.
};

static const Encoder ENCODERS[] = {{"libwebp", "-pix_fmt bgra -quality 90"}, {NULL, NULL}};

typedef struct {
  Spool spool; // The stills, one after another.
  Ffmpeg ffmpeg;
  Frame frame, previous, patch;
  Bytes is_patch; // For each frame, whether it is laid over the one before.
} Webp;

static bool begin(VideoWriter *video, Error *error) {
  Webp *webp = video->state = NEW(Webp, 1);
  webp->frame = frame_new(video->width, video->height);
  webp->previous = frame_new(video->width, video->height);
  webp->patch = frame_new(video->width, video->height);
  char input[64];
  snprintf(input, sizeof input, "-f rawvideo -pix_fmt rgba -s %dx%d", video->width, video->height);
  return spool_open(&webp->spool, &video->file, error) &&
         ffmpeg_start(&webp->ffmpeg, video->file.name.at, input, video->encoder, "-f image2pipe",
                      webp->spool.descriptor, error);
}

static bool is_opaque(const Frame *frame) {
  for (size_t i = 0; i < frame_area(frame); i++)
    if (frame->pixels[i].alpha != 255) return false;
  return true;
}

static bool has_changed(const Webp *webp, int left, int top) {
  size_t size = (size_t)MIN(BLOCK, webp->frame.width - left) * sizeof(FramePixel);
  for (int y = top; y < MIN(top + BLOCK, webp->frame.height); y++)
    if (memcmp(frame_at(&webp->frame, left, y), frame_at(&webp->previous, left, y), size) != 0)
      return true;
  return false;
}

// The frame, transparent where it is as it was, which costs next to nothing to encode.
static void make_patch(Webp *webp) {
  const Frame *patch = &webp->patch;
  memcpy(patch->pixels, webp->frame.pixels, frame_area(patch) * sizeof(FramePixel));
  for (size_t i = 0; i < frame_area(patch); i++) patch->pixels[i].alpha = 0;
  for (int top = 0; top < patch->height; top += BLOCK)
    for (int left = 0; left < patch->width; left += BLOCK) {
      if (!has_changed(webp, left, top)) continue;
      for (int y = MAX(0, top - MARGIN); y < MIN(top + BLOCK + MARGIN, patch->height); y++)
        for (int x = MAX(0, left - MARGIN); x < MIN(left + BLOCK + MARGIN, patch->width); x++)
          frame_at(patch, x, y)->alpha = 255;
    }
}

static bool add(VideoWriter *video, const char *png, size_t size, Error *error) {
  Webp *webp = video->state;
  SWAP(webp->frame, webp->previous);
  if (!frame_decode(&webp->frame, png, size, error)) return false;
  bool is_patch = video->kept && is_opaque(&webp->frame);
  array_push(&webp->is_patch, is_patch);
  if (is_patch) make_patch(webp);
  const Frame *sent = is_patch ? &webp->patch : &webp->frame;
  return ffmpeg_feed(&webp->ffmpeg, sent->pixels, frame_area(sent) * sizeof(FramePixel), error);
}

static void add_number(Bytes *out, uint64_t number, int size) {
  for (int i = 0; i < size; i++) array_push(out, (uint8_t)(number >> 8 * i));
}

static void begin_chunk(Bytes *out, const char *name, uint64_t size) {
  array_append(out, name, 4);
  add_number(out, size, 4);
}

static void add_sides(Bytes *out, const VideoWriter *video) {
  add_number(out, (uint64_t)video->width - 1, 3);
  add_number(out, (uint64_t)video->height - 1, 3);
}

// Where the chunks of a still's picture lie in the spool.
typedef struct {
  uint64_t start, end;
} Still;

// Moves on to the still that follows. A zeroed one is followed by the first.
static bool find_next(const Spool *spool, Still *still, Bytes *buffer, Error *error) {
  if (!spool_read(spool, still->end, FILE_HEADER + CHUNK_HEADER, buffer, error)) return false;
  uint32_t size = 0;
  memcpy(&size, buffer->at + 4, sizeof size);
  bool has_vp8x = !memcmp(buffer->at + FILE_HEADER, "VP8X", 4);
  still->start = still->end + FILE_HEADER + (has_vp8x ? CHUNK_HEADER + VP8X_SIZE : 0);
  still->end += CHUNK_HEADER + (uint64_t)GUINT32_FROM_LE(size);
  return true;
}

// The header has the file's size, which is added up first, since the file may be a pipe.
static bool write_header(VideoWriter *video, Bytes *buffer, Error *error) {
  enum { ANIMATED = 0x02, HAS_ALPHA = 0x10 };
  const Webp *webp = video->state;
  uint64_t size =
      4 + CHUNK_HEADER + VP8X_SIZE + CHUNK_HEADER + ANIM_SIZE + CHUNK_HEADER + video->recipe.count;
  Still still = {0};
  for (uint32_t i = 0; i < video->kept; i++) {
    if (!find_next(&webp->spool, &still, buffer, error)) return false;
    size += CHUNK_HEADER + ANMF_SIZE + still.end - still.start;
  }
  if (size > UINT32_MAX - CHUNK_HEADER)
    return fail(error, "%s would be over the 4 GB that a WebP can hold; write a .mp4",
                video->file.name.at);
  buffer->count = 0;
  begin_chunk(buffer, "RIFF", size);
  array_append(buffer, "WEBP", 4);
  begin_chunk(buffer, "VP8X", VP8X_SIZE);
  add_number(buffer, ANIMATED | HAS_ALPHA, 4);
  add_sides(buffer, video);
  begin_chunk(buffer, "ANIM", ANIM_SIZE);
  add_number(buffer, 0, ANIM_SIZE); // A transparent background, and no end to the loops.
  outfile_write(&video->file, buffer->at, buffer->count);
  return true;
}

static bool write_frame(VideoWriter *video, uint32_t index, Still still, Bytes *buffer,
                        Error *error) {
  enum { BLENDS = 0, REPLACES = 0x02 };
  const Webp *webp = video->state;
  buffer->count = 0;
  begin_chunk(buffer, "ANMF", ANMF_SIZE + still.end - still.start);
  add_number(buffer, 0, 6); // Its left and top.
  add_sides(buffer, video);
  add_number(buffer, timing_delay(&video->timing, index), 3);
  add_number(buffer, webp->is_patch.at[index] ? BLENDS : REPLACES, 1);
  outfile_write(&video->file, buffer->at, buffer->count);
  if (!spool_read(&webp->spool, still.start, still.end - still.start, buffer, error)) return false;
  outfile_write(&video->file, buffer->at, buffer->count);
  return true;
}

static bool finish(VideoWriter *video, Error *error) {
  Webp *webp = video->state;
  Bytes buffer = {0};
  Still still = {0};
  if (video->recipe.count % 2) array_push(&video->recipe, 0); // Chunks have even sizes.
  bool is_well = ffmpeg_finish(&webp->ffmpeg, error) && write_header(video, &buffer, error);
  for (uint32_t i = 0; is_well && i < video->kept; i++)
    is_well = find_next(&webp->spool, &still, &buffer, error) &&
              write_frame(video, i, still, &buffer, error);
  buffer.count = 0;
  begin_chunk(&buffer, "CRAZ", video->recipe.count);
  array_append(&buffer, video->recipe.at, video->recipe.count);
  outfile_write(&video->file, buffer.at, buffer.count);
  array_free(&buffer);
  return is_well;
}

static void close_webp(void *state) {
  Webp *webp = state;
  ffmpeg_close(&webp->ffmpeg);
  spool_close(&webp->spool);
  memory_free(webp->frame.pixels);
  memory_free(webp->previous.pixels);
  memory_free(webp->patch.pixels);
  array_free(&webp->is_patch);
}

const FilmFormat WEBP_FILM = {.extension = "webp",
                              .encoders = ENCODERS,
                              .ticks_per_second = 1000,
                              .longest_side = 16383,
                              .begin = begin,
                              .add = add,
                              .finish = finish,
                              .close = close_webp};
