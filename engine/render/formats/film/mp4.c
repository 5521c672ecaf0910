// An MP4 is H.264, which every browser plays. Left to choose, an ffmpeg without libx264 would write
// MPEG-4 Part 2, which none does.
#include <stdio.h>
#include <unistd.h>

#include "base/exact.h"
#include "render/formats/film/film.h"

// Many players refuse all but yuv420p. nv12 is the same, as hardware lays it out.
static const Encoder ENCODERS[] = {{"libx264", "-pix_fmt yuv420p -crf 17"},
                                   {"libopenh264", "-pix_fmt yuv420p"},
                                   {"h264_videotoolbox", "-pix_fmt yuv420p"},
                                   {"h264_nvenc", "-pix_fmt yuv420p"},
                                   {"h264_qsv", "-pix_fmt nv12"},
                                   {"h264_amf", "-pix_fmt yuv420p"},
                                   {"h264_v4l2m2m", "-pix_fmt yuv420p"},
                                   {NULL, NULL}};

// Lays the frame on white, and pads it to the even sides that yuv420p needs.
#define FILTERS                                                                                    \
  "split[a][b];[a]lutrgb=255:255:255:255[white];[white][b]overlay=format=rgb,"                     \
  "pad=ceil(iw/2)*2:ceil(ih/2)*2:color=white,scale=out_color_matrix=bt709"

static bool begin(VideoWriter *video, Error *error) {
  // Half a bit a pixel keeps fine lines sharp. An encoder that is given -crf ignores the rate.
  double fps = video->timing.fps,
         bit_rate = clamp(fps * video->width * video->height / 2, 1e6, 1e8);
  char input[64], output[512];
  snprintf(input, sizeof input, "-f image2pipe -c:v png -framerate %g", fps);
  snprintf(output, sizeof output,
           "-vf " FILTERS " -b:v %.0f -colorspace bt709 -color_primaries bt709 -color_trc "
           "iec61966-2-1 -color_range tv -movflags +faststart -f mp4",
           bit_rate);
  video->state = NEW(Ffmpeg, 1);
  return ffmpeg_start(video->state, video->file.name.at, input, video->encoder, output,
                      video->file.descriptor, error);
}

static bool add(VideoWriter *video, const char *png, size_t size, Error *error) {
  return ffmpeg_feed(video->state, png, size, error);
}

static bool finish(VideoWriter *video, Error *error) {
  if (!ffmpeg_finish(video->state, error)) return false;
  uint32_t size = __builtin_bswap32(8 + (uint32_t)video->recipe.count);
  lseek(video->file.descriptor, 0, SEEK_END);
  outfile_write(&video->file, &size, sizeof size);
  outfile_write(&video->file, "free", 4);
  outfile_write(&video->file, video->recipe.at, video->recipe.count);
  return true;
}

static void close_mp4(void *state) {
  ffmpeg_close(state);
}

const FilmFormat MP4_FILM = {.extension = "mp4",
                             .encoders = ENCODERS,
                             .begin = begin,
                             .add = add,
                             .finish = finish,
                             .close = close_mp4};
