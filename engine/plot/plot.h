// From a scene to what a pen draws. Each step has a file, and lengths are millimetres on the page.
#pragma once

#include "geom/region.h"
#include "render/formats/format.h"

// A straight piece of a line, or a dot. What has a greater `order` was drawn later.
typedef struct {
  Vec from, to;
  uint32_t pen, order;
} PenSegment;

typedef ARRAY(PenSegment) PenSegments;

// For layers of notes, such as "%guides". A label's number has at most four digits, so no pen has
// it.
enum { NOTES_NUMBER = 10000 };

typedef struct {
  const char *layer; // NULL for a pen that is known by its colour.
  Rgba color;
  long number; // On the plotter, or NOTES_NUMBER.
} Pen;

typedef struct {
  ARRAY(Pen) pens;
  PenSegments pieces;
  Shapes *covers; // An item for each opaque fill.
  Indices cover_orders;
} Plot;

// The lines inside the page and their clips, and the fills that may hide them. With a `hatch` above
// 0, fills get lines that far apart.
Plot plot_collect(const Scene *scene, double hatch);
void plot_free(Plot *plot);

// Keeps what lies inside the region, of the pieces from `first` on.
void pen_segments_clip(PenSegments *pieces, size_t first, const Region *region);

// Removes what lies under a later cover.
void plot_hide(Plot *plot);

// Leaves no stretch twice. Where two pens share one, the later has it.
void pen_segments_merge(PenSegments *pieces);

// The same lines, which are open, in an order, and each in a direction, that keeps the travel
// between them short. The pen starts at the origin.
Shapes *lines_order(const Shapes *lines);

// Outside named layers, colours that differ by less than this, over all channels, share a pen.
#define SAME_INK 0.3
double color_gap(Rgba one, Rgba other);

// Adds a numbered pen's label, as XML. A name that is already a label for AxiDraw's software, as
// "%notes", "!2+s20 gold" or "3 red", stays, unless it has digits that are not its number.
void pen_add_label(Text *out, const Pen *pen);

// Each takes the number in its label, or its place in `order`, or else the first that is free.
// `order` has colours and layers' names with commas between, and may be NULL.
void plot_number_pens(Plot *plot, const char *order);

typedef struct {
  Pen pen;
  Shapes *lines;
} PenLines;

typedef ARRAY(PenLines) AllPenLines;

// All the steps above: what each pen draws, in its order. A pen with no line is left out.
AllPenLines plot_lines(const Picture *picture);
void plot_lines_free(AllPenLines *all);

// Whether it returns to its start, and so has that point twice.
bool pen_line_is_closed(const Shapes *lines, const Contour *line);

// To a ten-thousandth, and far quicker than printf.
void plot_add_length(Text *out, double length, char after);

// These write SVG and DXF, and report the lengths.
extern const Format PLOT_FORMAT, CUT_FORMAT;
