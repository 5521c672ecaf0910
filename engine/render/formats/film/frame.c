#include "render/formats/film/frame.h"

#include <png.h>

Frame frame_new(int width, int height) {
  return (Frame){width, height, NEW(FramePixel, (size_t)width * (size_t)height)};
}

bool frame_decode(Frame *frame, const void *png, size_t size, Error *error) {
  png_image image = {.version = PNG_IMAGE_VERSION};
  bool is_read = png_image_begin_read_from_memory(&image, png, size) &&
                 (int)image.width == frame->width && (int)image.height == frame->height;
  image.format = PNG_FORMAT_RGBA;
  is_read = is_read && png_image_finish_read(&image, NULL, frame->pixels, 0, NULL);
  png_image_free(&image);
  return is_read || fail(error, "cannot read back a frame of the film: %s", image.message);
}
