#include "crack/strands.h"

#include "base/sort.h"

static void order_junctions(Strands *strands) {
  const CrackGraph *graph = strands->graph;
  size_t count = graph->junctions.count;
  uint64_t *keys = NEW(uint64_t, count);
  strands->first_junction = NEW(uint32_t, graph->segments.count + 1);
  for (size_t i = 0; i < count; i++) {
    const Junction *junction = &graph->junctions.at[i];
    keys[i] = map_pair(junction->segment, (uint32_t)(junction->along * UINT32_MAX));
    strands->first_junction[junction->segment + 1]++;
  }
  for (size_t i = 0; i < graph->segments.count; i++)
    strands->first_junction[i + 1] += strands->first_junction[i];
  strands->junctions = sort_order(keys, count);
  for (size_t i = 0; i < count; i++)
    strands->junctions[i] = graph->junctions.at[strands->junctions[i]].node;
  memory_free(keys);
}

Strands strands_new(const CrackGraph *graph, size_t segment_count) {
  Strands strands = {.graph = graph, .segment_count = segment_count};
  order_junctions(&strands);
  uint32_t *next = strands.first_segment = NEW(uint32_t, graph->cracks.count + 2);
  for (size_t i = graph->wall_count; i < segment_count; i++) {
    uint32_t crack = graph->segments.at[i].crack;
    next[crack + 2]++;
    if (crack >= strands.crack_count) strands.crack_count = crack + 1;
  }
  for (size_t crack = 0; crack < strands.crack_count; crack++) next[crack + 2] += next[crack + 1];
  strands.segments = NEW(uint32_t, segment_count - graph->wall_count);
  for (size_t i = graph->wall_count; i < segment_count; i++)
    strands.segments[next[graph->segments.at[i].crack + 1]++] = (uint32_t)i;
  return strands;
}

void strands_free(Strands *strands) {
  memory_free(strands->first_junction);
  memory_free(strands->junctions);
  memory_free(strands->first_segment);
  memory_free(strands->segments);
}

static void add_point(Points *points, Numbers *widths, Vec point, double width) {
  if (points->count && vec_equal(point, array_last(points))) return;
  array_push(points, point);
  array_push(widths, width);
}

void strands_trace(const Strands *strands, size_t crack, Points *points, Numbers *widths) {
  const CrackGraph *graph = strands->graph;
  points->count = widths->count = 0;
  for (uint32_t i = strands->first_segment[crack]; i < strands->first_segment[crack + 1]; i++) {
    uint32_t index = strands->segments[i];
    const Segment *segment = &graph->segments.at[index];
    add_point(points, widths, graph->nodes.at[segment->from], segment->width);
    for (uint32_t k = strands->first_junction[index]; k < strands->first_junction[index + 1]; k++)
      add_point(points, widths, graph->nodes.at[strands->junctions[k]], segment->width);
    add_point(points, widths, graph->nodes.at[segment->to], segment->width);
  }
}

Shapes *strands_lines(const Strands *strands) {
  Shapes *lines = shapes_new();
  lines->tidy = true;
  Points points = {0};
  Numbers widths = {0};
  for (size_t crack = 0; crack < strands->crack_count; crack++) {
    strands_trace(strands, crack, &points, &widths);
    shapes_add_points(lines, points.at, points.count, false);
    shapes_end_item(lines);
  }
  array_free(&points);
  array_free(&widths);
  return lines;
}
