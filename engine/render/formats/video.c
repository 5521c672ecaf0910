#include "render/formats/video.h"

#include <errno.h>
#include <fcntl.h>
#include <glib.h>
#include <math.h>
#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

#include "os/process.h"
#include "os/system.h"
#include "render/formats/png.h"

typedef struct {
  const char *extension;
  const char *arguments; // For ffmpeg, between spaces. NULL when we write it ourselves.
} Kind;

// Many players refuse all but yuv420p, which needs even sides. Browsers slow down a GIF of over
// 50 frames a second, so it drops frames instead.
static const Kind KINDS[] = {
    {"apng", NULL},
    {"gif", "-vf "
            "fps=min(source_fps\\,50),split[a][b];[a]palettegen[p];[b][p]paletteuse=dither=bayer:"
            "diff_mode=rectangle "
            "-loop 0 -f gif"},
    {"mp4", "-vf "
            "split[a][b];[a]lutrgb=255:255:255:255[white];[white][b]overlay=format=rgb,pad=ceil(iw/"
            "2)*2:ceil(ih/2)*2:color=white,scale=out_color_matrix=bt709 -pix_fmt yuv420p "
            "-colorspace bt709 -color_primaries bt709 -color_trc iec61966-2-1 -color_range tv -crf "
            "17 -movflags +faststart -f mp4"},
    {"webp", "-c:v libwebp_anim -quality 90 -loop 0 -f webp"},
};

static const Kind *kind_of(const char *path) {
  for (size_t i = 0; i < COUNT_OF(KINDS); i++)
    if (!strcasecmp(path_extension(path), KINDS[i].extension)) return &KINDS[i];
  return NULL;
}

bool video_is_named(const char *path) {
  return kind_of(path);
}

bool video_can_make(const char *path, Error *error) {
  char *found = g_find_program_in_path("ffmpeg");
  bool can = found || !kind_of(path)->arguments;
  g_free(found);
  return can || fail(error,
                     "%s needs the program ffmpeg; install it (on Debian: sudo apt install "
                     "ffmpeg), or write a .apng",
                     path);
}

static bool start_encoder(VideoWriter *video, const char *arguments, Error *error) {
  int ends[2];
  if (!os_pipe(ends)) return fail(error, "cannot start ffmpeg: %s", strerror(errno));
  // The file is known by its descriptor, so nothing in its name can be taken for an option.
  char *line = g_strdup_printf("ffmpeg -v error -y -f image2pipe -c:v png -framerate %g -i - "
                               "-fflags +bitexact -flags +bitexact %s file:/dev/fd/3",
                               video->fps, arguments);
  char **words = g_strsplit(line, " ", -1);
  video->encoder = process_spawn(
      words, (int[]){ends[0], STDERR_FILENO, STDERR_FILENO, video->file.descriptor}, 4);
  int code = errno;
  video->feed = ends[1];
  close(ends[0]);
  g_strfreev(words);
  g_free(line);
  signal(SIGPIPE, SIG_IGN);
  return video->encoder || fail(error, "cannot start ffmpeg: %s", strerror(code));
}

bool video_open(VideoWriter *video, const char *path, double fps, uint32_t frame_count,
                Error *error) {
  *video = (VideoWriter){.fps = fps, .frame_count = frame_count};
  const char *arguments = kind_of(path)->arguments;
  return outfile_open(&video->file, path, error) &&
         (!arguments || start_encoder(video, arguments, error));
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

// The first frame keeps all its chunks. A later one gives only its pixels, renamed and numbered.
static void add_apng_frame(VideoWriter *video, const char *png, size_t size) {
  enum { SIGNATURE = 8, SIDES = 16 };
  Bytes out = {0};
  if (!video->added) array_append(&out, png, SIGNATURE);
  bool has_begun = false;
  for (size_t at = SIGNATURE, length = 0; at < size; at += length + 12) {
    length = png_number(png + at);
    bool is_pixels = !memcmp(png + at + 4, "IDAT", 4);
    if (is_pixels && !has_begun) {
      if (!video->added) add_numbered(&out, "acTL", video->frame_count, "\0\0\0", 4);
      uint32_t ticks = video->fps < 60 ? 1000 : 50,
               per_second = (uint32_t)lround(ticks * video->fps);
      uint8_t control[22] = {[16] = (uint8_t)(ticks >> 8),
                             (uint8_t)ticks,
                             (uint8_t)(per_second >> 8),
                             (uint8_t)per_second};
      memcpy(control, png + SIDES, 8);
      add_numbered(&out, "fcTL", video->sequence++, control, sizeof control);
      has_begun = true;
    }
    if (is_pixels && video->added)
      add_numbered(&out, "fdAT", video->sequence++, png + at + 8, length);
    else if (!video->added && memcmp(png + at + 4, "IEND", 4) != 0)
      array_append(&out, png + at, length + 12);
  }
  if (++video->added == video->frame_count) png_add_chunk(&out, "IEND", "", 0);
  outfile_write(&video->file, out.at, out.count);
  array_free(&out);
}

static bool blame_encoder(const VideoWriter *video, Error *error) {
  return fail(error, "ffmpeg could not write %s; see what it said above", video->file.name.at);
}

bool video_add(VideoWriter *video, const char *png, size_t size, Error *error) {
  if (video->encoder)
    return outfile_write(&(OutFile){.descriptor = video->feed}, png, size) ||
           blame_encoder(video, error);
  add_apng_frame(video, png, size);
  return true;
}

static bool await_encoder(VideoWriter *video) {
  int ending = 0;
  if (video->feed) close(video->feed);
  if (video->encoder) waitpid(video->encoder, &ending, 0);
  video->encoder = video->feed = 0;
  return ending == 0;
}

bool video_finish(VideoWriter *video, Error *error) {
  return await_encoder(video) ? outfile_finish(&video->file, error) : blame_encoder(video, error);
}

void video_close(VideoWriter *video) {
  if (video->encoder) kill(video->encoder, SIGKILL);
  await_encoder(video);
  outfile_close(&video->file);
}
