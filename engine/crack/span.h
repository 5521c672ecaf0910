// Cracks that are planned first and then laid whole, from one older line to another.
#pragma once

#include "crack/graph.h"

// A zeroed Span is empty.
typedef struct {
  Points points;
  Numbers widths; // At each point.
} Span;

void span_add(Span *span, Vec point, double width);
void span_free(Span *span);

static inline void span_clear(Span *span) {
  span->points.count = span->widths.count = 0;
}

// Lays the part round the plan's middle that no line crosses, carrying each end on by up to `reach`
// until it meets one. Its parent is the younger of the two. False when an end meets nothing.
bool span_lay(CrackGraph *graph, const Span *span, double reach, uint8_t kind);
