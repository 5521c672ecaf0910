// Where an image can show, roughly: it need not be shaded or stored anywhere else.
#pragma once

#include "render/plan.h"
#include "render/shade.h"

// A step that paints with the image.
typedef struct {
  const Step *step;
  Box box;         // Round its items, on the device.
  Matrix to_image; // From the device.
} ImageUse;

typedef ARRAY(ImageUse) ImageUses;

// A byte for each square of pixels, which is not 0 where a use lies in it or next to it.
typedef struct {
  PixelBox box;
  int side;
  size_t stride;
  uint8_t *squares;
} Coverage;

// `shrink` is how many of the uses' pixels make one of the box's. The caller frees `squares`.
Coverage coverage_find(const Plan *plan, const ImageUses *uses, int shrink, PixelBox box, int side);

// A byte for each pixel of a part of the box. The caller frees it.
uint8_t *coverage_mask(const Coverage *coverage, PixelBox part);
