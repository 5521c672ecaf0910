// Draws a plan into a vector file. The format supplies cairo contexts and the groups round them.
#pragma once

#include "render/picture.h"
#include "render/trace.h"
#include "render/vector/stored_image.h"

// Some of a step's items, by their positions in its order.
typedef struct {
  const Step *step;
  size_t first, end;
} ItemRange;

typedef struct {
  const char *name; // May be NULL.
  ItemRange clip;   // Its step is NULL when there is no clip.
  double opacity;
  int blend;
  bool isolated;
  bool masked;  // By the latest mask.
  Box box;      // Round all that it holds.
  size_t marks; // About how many.
} Group;

typedef struct VectorSink VectorSink;

struct VectorSink {
  size_t max_path_points; // A longer path is drawn in parts.
  bool keeps_alpha_apart; // In its images.
  // Where to draw something that will take about `size` bytes. Valid until the next call.
  cairo_t *(*context)(VectorSink *sink, size_t size);
  void (*open)(VectorSink *sink, const Group *group);
  void (*close)(VectorSink *sink, const Group *group);
  // What is drawn between these two, in white, is a mask for the next group.
  void (*begin_mask)(VectorSink *sink, const Group *group);
  void (*end_mask)(VectorSink *sink);
  // `placing` maps the image's own pixels, counted from its corner, to the device.
  void (*draw_image)(VectorSink *sink, StoredImage *image, Matrix placing);
};

// The sheet's size in points, which are the device's units.
Vec vector_page_size(const Picture *picture);

// How many decimals a coordinate needs. A press cannot show a hundredth of a point, but a very
// small page is likely to be enlarged.
static inline int vector_decimals(Vec size, double unit) {
  return unit > 1 || greater(size.x, size.y) < 200 ? 3 : 2;
}

// `unit` is how many points make one unit of the device. The caller frees the images.
StoredImages vector_draw(const Picture *picture, double unit, VectorSink *sink);

// Traces the areas of some items.
void vector_trace_areas(cairo_t *cr, ItemRange items);
