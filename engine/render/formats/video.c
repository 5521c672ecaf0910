#include "render/formats/video.h"

#include <glib.h>

#include "render/formats/film/recipe_block.h"
#include "render/formats/png.h"

static const FilmFormat *format_of(const char *path) {
  static const FilmFormat *const FORMATS[] = {&APNG_FILM, &GIF_FILM, &MP4_FILM, &WEBP_FILM};
  for (size_t i = 0; i < COUNT_OF(FORMATS); i++)
    if (!strcasecmp(path_extension(path), FORMATS[i]->extension)) return FORMATS[i];
  return NULL;
}

bool video_is_named(const char *path) {
  return format_of(path);
}

bool video_can_make(const char *path, Error *error) {
  char *found = g_find_program_in_path("ffmpeg");
  bool can = found || !format_of(path)->encoders;
  g_free(found);
  return can || fail(error,
                     "%s needs the program ffmpeg; install it (on Debian: sudo apt install "
                     "ffmpeg), or write a .apng",
                     path);
}

bool video_open(VideoWriter *video, const char *path, double fps, uint32_t frame_count,
                Error *error) {
  const FilmFormat *format = format_of(path);
  *video = (VideoWriter){.file.descriptor = -1,
                         .format = format,
                         .timing = timing_new(fps, frame_count, format->ticks_per_second)};
  if (format->longest_delay > 0 && 1 / fps > format->longest_delay)
    return fail(error, "%s cannot show a frame for over %g seconds; raise `fps`, or write a .apng",
                path, format->longest_delay);
  if (format->encoders && !(video->encoder = ffmpeg_choose(format->encoders, path, error)))
    return false;
  return outfile_open(&video->file, path, error);
}

bool video_add(VideoWriter *video, const char *png, size_t size, Error *error) {
  if (video->added++ != timing_frame(&video->timing, video->kept)) return true;
  if (!video->kept) {
    video->width = (int)png_number(png + PNG_SIDES_AT);
    video->height = (int)png_number(png + PNG_SIDES_AT + 4);
    int most = video->format->longest_side;
    if (most && MAX(video->width, video->height) > most)
      return fail(error, "%s cannot be over %d pixels wide or high; give a smaller --pixels",
                  video->file.name.at, most);
    recipe_block_add(&video->recipe, png, size);
    if (!video->format->begin(video, error)) return false;
  }
  bool is_added = video->format->add(video, png, size, error);
  video->kept++;
  return is_added;
}

bool video_finish(VideoWriter *video, Error *error) {
  return video->format->finish(video, error) && outfile_finish(&video->file, error);
}

void video_close(VideoWriter *video) {
  if (video->state && video->format->close) video->format->close(video->state);
  memory_free(video->state);
  array_free(&video->recipe);
  outfile_close(&video->file);
}
