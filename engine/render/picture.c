#include "render/picture.h"

Device picture_device(const Picture *picture, double width, double height, bool is_raster) {
  Box sheet = page_sheet(&picture->scene->page);
  double across = width / box_width(sheet), down = height / box_height(sheet);
  return (Device){{across, 0, 0, down, -sheet.left * across, -sheet.top * down},
                  {0, 0, width, height},
                  is_raster,
                  {picture->width / width, picture->height / height},
                  picture->samples};
}
