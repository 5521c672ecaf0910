// Moving pictures, made from frames that are each a PNG of ours.
#pragma once

#include "render/formats/film/film.h"

// Whether the name ends in .apng, .gif, .mp4 or .webp.
bool video_is_named(const char *path);
// False when the name needs ffmpeg, and that is missing.
bool video_can_make(const char *path, Error *error);

// Whatever these return, call video_close. After video_finish, publish its file.
bool video_open(VideoWriter *video, const char *path, double fps, uint32_t frame_count,
                Error *error);
bool video_add(VideoWriter *video, const char *png, size_t size, Error *error);
bool video_finish(VideoWriter *video, Error *error);
void video_close(VideoWriter *video);
