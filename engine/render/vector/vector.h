// Draws a plan into a vector file. The format supplies cairo contexts and the groups round them.
#pragma once

#include "render/picture.h"
#include "render/trace.h"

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
} Group;

typedef struct VectorSink VectorSink;

struct VectorSink {
  size_t max_path_points; // A longer path is drawn in parts.
  int image_side;         // A larger image is drawn in tiles.
  // Where to draw something that will take about `size` bytes. Valid until the next call.
  cairo_t *(*context)(VectorSink *sink, size_t size);
  void (*open)(VectorSink *sink, const Group *group);
  void (*close)(VectorSink *sink, const Group *group);
  // Called with each image before it is painted. May be NULL.
  void (*prepare_image)(cairo_surface_t *image);
};

// The sheet's size in points, which are the device's units.
Vec vector_page_size(const Picture *picture);

// `unit` is how many points make one unit of the device.
void vector_draw(const Picture *picture, double unit, VectorSink *sink);

// Traces the areas of some items.
void vector_trace_areas(cairo_t *cr, ItemRange items);
