// A graph's segments strung together again, with every junction as a node of both lines that meet
// there. Lines drawn from these touch exactly and never cross.
#pragma once

#include "crack/graph.h"

typedef struct {
  const CrackGraph *graph;
  size_t segment_count;
  uint32_t *first_junction; // By segment, into `junctions`, and one more for the end.
  uint32_t *junctions;      // Their nodes, in order along each segment.
  size_t crack_count;       // Of the cracks that have begun.
  uint32_t *first_segment;  // By crack, into `segments`, and one more for the end.
  uint32_t *segments;
} Strands;

// Of the graph as it was with `segment_count` segments, walls included.
Strands strands_new(const CrackGraph *graph, size_t segment_count);
void strands_free(Strands *strands);

// Replaces the lists with a crack's points and its width at each.
void strands_trace(const Strands *strands, size_t crack, Points *points, Numbers *widths);

// One item for each crack.
Shapes *strands_lines(const Strands *strands);
