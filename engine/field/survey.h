// What a field of lengths comes to over an area, judged from a coarse grid of samples.
#pragma once

#include "field/field.h"
#include "geom/region.h"

// Of the values above 0. With none, `low` is the greater.
typedef struct {
  double low, high;
  double squares; // How many squares of that side would fit in the area.
} LengthSurvey;

static inline LengthSurvey survey_lengths(const Region *region, const Field *field) {
  enum { SIDE = 32 };
  Box box = region->bounds;
  LengthSurvey inside = {INFINITY, 0, 0}, all = inside;
  for (int row = 0; row < SIDE; row++)
    for (int col = 0; col < SIDE; col++) {
      Vec place = {lerp(box.left, box.right, (col + 0.5) / SIDE),
                   lerp(box.top, box.bottom, (row + 0.5) / SIDE)};
      double length = field_at(field, place);
      if (!(length > 0 && length < INFINITY)) continue;
      LengthSurvey *survey = region_contains(region, place) ? &inside : &all;
      *survey = (LengthSurvey){lesser(survey->low, length), greater(survey->high, length),
                               survey->squares + box_width(box) / length * box_height(box) /
                                                     length / (SIDE * SIDE)};
    }
  // A thin area may lie between all the samples.
  return inside.high > 0 ? inside : (LengthSurvey){all.low, all.high, 0};
}
