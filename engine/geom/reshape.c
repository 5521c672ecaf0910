#include "geom/reshape.h"

#include "geom/course.h"
#include "geom/curve.h"
#include "geom/each_item.h"
#include "geom/measure.h"

const char *const RESHAPE_NAMES[] = {"round", "smooth", "simplify", "resample", "subdivide", NULL};

// One contour on its way to `out`, with room to work in.
typedef struct {
  Shapes *out;
  const Shapes *shapes;
  const Contour *contour;
  Course course;
  Points line;
} Work;

// A gentler turn, of under 6 degrees, is taken for part of a flattened curve.
static const double CORNER_COSINE = 0.9945;

typedef struct {
  double at, wanted, cut; // Where it lies, and how far to each side its arc reaches.
} Corner;

typedef ARRAY(Corner) Corners;

// The ends of an open line, and the start of a loop, count as corners that need no arc.
static Corners find_corners(const Course *course, bool closed, double radius) {
  Corners corners = {0};
  size_t count = course->legs.count;
  for (size_t i = 0; i < count; i++) {
    const Leg *leg = &course->legs.at[i];
    double cosine = vec_dot(leg_direction(&course->legs.at[(i + count - 1) % count], true),
                            leg_direction(leg, false));
    double wanted = radius * sqrt(greater(1 - cosine, 0) / greater(1 + cosine, 1e-12));
    if (i == 0 && !closed) wanted = 0;
    if (cosine < CORNER_COSINE || (i == 0 && !closed))
      array_push(&corners, (Corner){leg->start, wanted, wanted});
  }
  if (!closed) array_push(&corners, (Corner){course->length, 0, 0});
  for (size_t i = 0; i + !closed < corners.count; i++) {
    Corner *one = &corners.at[i], *next = &corners.at[(i + 1) % corners.count];
    double room = next->at - one->at + (next <= one ? course->length : 0);
    // Each may have half of the room, and whatever the other does not want.
    one->cut = lesser(one->cut, greater(room / 2, room - next->wanted));
    next->cut = lesser(next->cut, greater(room / 2, room - one->wanted));
  }
  return corners;
}

// On a loop, distances run on past its ends.
static double wrapped(const Course *course, double distance) {
  return distance < 0                ? distance + course->length
         : distance > course->length ? distance - course->length
                                     : distance;
}

static void add_fillet(Shapes *out, const Course *course, Corner corner) {
  Vec arriving, leaving;
  Vec from = course_point(course, wrapped(course, corner.at - corner.cut), false, &arriving);
  Vec to = course_point(course, wrapped(course, corner.at + corner.cut), true, &leaving);
  double half_cosine = sqrt(greater(0, 1 + vec_dot(arriving, leaving)) / 2);
  double handle = 2 * vec_distance(from, to) / (3 * (1 + half_cosine));
  shapes_curve_to(out, vec_step(from, arriving, handle), vec_step(to, leaving, -handle), to);
}

static bool round_corners(Work *work, double radius) {
  Course *course = &work->course;
  bool closed = work->contour->closed;
  course_measure(course, work->shapes, work->contour);
  if (!course->legs.count) return false;
  Corners corners = find_corners(course, closed, radius);
  if (!corners.count) return false;
  Vec start =
      course_point(course, wrapped(course, corners.at[0].at + corners.at[0].cut), true, NULL);
  shapes_move_to(work->out, start);
  for (size_t i = 0; i + !closed < corners.count; i++) {
    Corner one = corners.at[i], next = corners.at[(i + 1) % corners.count];
    double from = one.at + one.cut;
    double to = next.at - next.cut + (i + 1 == corners.count ? course->length : 0);
    course_follow(course, from, to, work->out);
    if (to > course->length)
      course_follow(course, from - course->length, to - course->length, work->out);
    if (next.cut > 0) add_fillet(work->out, course, next);
  }
  if (closed) array_last(&work->out->points) = start;
  array_free(&corners);
  return true;
}

// A quadratic B-spline: each point steers the curve between the middles of its two edges.
static bool smooth(Work *work, double unused) {
  (void)unused;
  contour_flatten(work->shapes, work->contour, &work->line);
  const Vec *points = work->line.at;
  size_t count = work->line.count;
  bool open = !work->contour->closed;
  if (count < 3) return false;
  Vec at = open ? points[0] : vec_lerp(points[count - 1], points[0], 0.5);
  shapes_move_to(work->out, at);
  for (size_t i = open; i + open < count; i++) {
    Vec to =
        open && i + 2 == count ? points[i + 1] : vec_lerp(points[i], points[(i + 1) % count], 0.5);
    shapes_curve_to(work->out, vec_lerp(at, points[i], 2.0 / 3), vec_lerp(to, points[i], 2.0 / 3),
                    to);
    at = to;
  }
  return true;
}

// A loop's first point is repeated at its end.
static const Points *flat_line(Work *work) {
  contour_flatten(work->shapes, work->contour, &work->line);
  if (work->contour->closed) array_push(&work->line, work->line.at[0]);
  return &work->line;
}

// Douglas and Peucker's method. Of equally far points it takes the one nearest the middle, so that
// a long zigzag does not take quadratic time.
static bool simplify(Work *work, double tolerance) {
  const Points *line = flat_line(work);
  Indices pending = {0};
  array_push(&pending, (uint32_t)line->count - 1);
  shapes_move_to(work->out, line->at[0]);
  for (uint32_t from = 0; pending.count && line->count > 1;) {
    uint32_t to = array_last(&pending), farthest = NONE;
    double most = tolerance;
    for (uint32_t i = from + 1; i < to; i++) {
      double gap = segment_distance(line->at[from], line->at[to], line->at[i]);
      if (gap < most || (gap == most && (farthest == NONE || i > (from + to) / 2))) continue;
      most = gap;
      farthest = i;
    }
    if (farthest != NONE) {
      array_push(&pending, farthest);
    } else {
      shapes_line_to(work->out, line->at[from = to]);
      pending.count--;
    }
  }
  array_free(&pending);
  return true;
}

static bool resample(Work *work, double step) {
  Course *course = &work->course;
  bool closed = work->contour->closed;
  course_measure(course, work->shapes, work->contour);
  if (!course->legs.count) return false;
  size_t steps = (size_t)greater(closed ? 3 : 1, round(course->length / step));
  shapes_move_to(work->out, course->legs.at[0].p[0]);
  for (size_t i = 1; i < steps; i++)
    shapes_line_to(work->out,
                   course_point(course, course->length * (double)i / (double)steps, false, NULL));
  if (!closed) shapes_line_to(work->out, array_last(&course->legs).p[3]);
  return true;
}

static bool subdivide(Work *work, double step) {
  const Points *line = flat_line(work);
  shapes_move_to(work->out, line->at[0]);
  for (size_t i = 1; i < line->count; i++) {
    Vec from = line->at[i - 1], to = line->at[i];
    size_t steps = (size_t)greater(1, ceil(vec_distance(from, to) / step - 1e-6));
    for (size_t k = 1; k < steps; k++)
      shapes_line_to(work->out, vec_lerp(from, to, (double)k / (double)steps));
    shapes_line_to(work->out, to);
  }
  return true;
}

typedef struct {
  const Shapes *shapes;
  Reshape how;
  PerItem amount;
} Reshaping;

static void reshape_item(void *context, uint32_t item, Shapes *out) {
  // Each adds one open contour, or returns false when it has nothing to change.
  static bool (*const CHANGES[])(Work *, double) = {round_corners, smooth, simplify, resample,
                                                    subdivide};
  const Reshaping *all = context;
  Work work = {.out = out, .shapes = all->shapes};
  double size = per_item(all->amount, item);
  FOR_CONTOURS (contour, all->shapes, item) {
    work.contour = contour;
    if (!(size > 0 || (size == 0 && all->how == RESHAPE_SIMPLIFY)) ||
        !CHANGES[all->how](&work, size))
      shapes_add_contour(out, all->shapes, contour);
    else if (contour->closed)
      shapes_close(out);
    out->tidy &= !contour->closed;
  }
  array_free(&work.course.legs);
  array_free(&work.line);
}

Shapes *shapes_reshaped(const Shapes *shapes, Reshape how, PerItem amount) {
  // A point takes about a twentieth of the time here that it takes in GEOS.
  return shapes_make_each(shapes_count(shapes), shapes->points.count / 20, reshape_item,
                          &(Reshaping){shapes, how, amount});
}

Shapes *shapes_trimmed(const Shapes *shapes, PerItem from, PerItem to) {
  Shapes *out = shapes_new();
  Course course = {0};
  for (size_t item = 0; item < shapes_count(shapes); item++) {
    double total = item_length(shapes, item);
    double first = per_item(from, item) > 0 ? per_item(from, item) * total : 0;
    double last = per_item(to, item) < 1 ? per_item(to, item) * total : INFINITY;
    FOR_CONTOURS (contour, shapes, item) {
      double length = contour_length(shapes, contour);
      if (first <= 0 && last >= length && last > first) {
        shapes_add_contour(out, shapes, contour);
      } else if (greater(first, 0) < lesser(last, length) - 1e-12) {
        course_measure(&course, shapes, contour);
        double ratio = course.length / length; // The two measures of a curve differ a little.
        if (course.legs.count) {
          shapes_move_to(out, course_point(&course, first * ratio, false, NULL));
          course_follow(&course, first * ratio, last * ratio, out);
        }
      }
      first -= length;
      last -= length;
    }
    shapes_end_item(out);
  }
  array_free(&course.legs);
  return out;
}
