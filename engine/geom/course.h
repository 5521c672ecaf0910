// A contour measured along its length, so that parts of it can be taken with their curves.
#pragma once

#include "geom/shapes.h"

// A straight edge from p[0] to p[3], or a cubic curve. None has a length of 0.
typedef struct {
  Vec p[4];
  bool curved;
  double start, length;
} Leg;

// A zeroed Course is empty, and its owner frees `legs`.
typedef struct {
  ARRAY(Leg) legs;
  double length;
} Course;

// Replaces what the course held.
void course_measure(Course *course, const Shapes *shapes, const Contour *contour);

// The unit direction at a leg's start or end.
Vec leg_direction(const Leg *leg, bool at_end);

// The course has a leg. At a corner, `arriving` chooses between the two directions.
Vec course_point(const Course *course, double distance, bool arriving, Vec *direction);

// Continues a contour that has reached the point at `from` as far as `to`.
void course_follow(const Course *course, double from, double to, Shapes *out);
