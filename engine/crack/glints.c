// A crack's wall is a run of facets, each tilted its own way. A facet shines when it faces the
// light.
#include "crack/glints.h"

#include "field/noise.h"
#include "geom/course.h"

enum { STATIONS = 8 };

static double reach_of(const GlintSpec *spec, Vec point) {
  double reach = spec->centers.count ? INFINITY : 0.3;
  for (size_t i = 0; i < spec->centers.count; i++)
    reach = lesser(reach, vec_distance(point, spec->centers.at[i]) / spec->size);
  return reach;
}

// One edge follows the crack. The other swells to `width`, on the right when that is positive.
static void add_sliver(Shapes *out, const Course *course, double from, double to, double width,
                       Random *random) {
  Vec outline[2 * STATIONS], direction;
  double peak = random_between(random, 0.15, 0.85);
  for (int i = 0; i <= STATIONS; i++) {
    double t = (double)i / STATIONS, swell = sqrt(lesser(t / peak, (1 - t) / (1 - peak)));
    outline[i] = course_point(course, lerp(from, to, t), false, &direction);
    if (i > 0 && i < STATIONS)
      outline[2 * STATIONS - i] = vec_step(outline[i], vec_right(direction),
                                           width * swell * random_between(random, 0.65, 1));
  }
  shapes_add_points(out, outline, COUNT_OF(outline), true);
  shapes_end_item(out);
}

Shapes *strands_glints(const Strands *strands, const GlintSpec *spec, Numbers *brightness) {
  Shapes *lines = strands_lines(strands), *glints = shapes_new();
  Field *patches = field_noise(
      (NoiseSpec){.seed = spec->seed, .scale = spec->size * 0.2, .octaves = 2, .roughness = 0.5});
  Course course = {0};
  for (size_t crack = 0; crack < strands->crack_count; crack++) {
    Random random = random_from(spec->seed + crack); // So that a growing crack keeps its glints.
    course_measure(&course, lines, &lines->contours.at[crack]);
    double to = 0;
    while (to < course.length) {
      double from = to;
      Vec direction, at = course_point(&course, from, false, &direction);
      double reach = reach_of(spec, at), facing = vec_cross(direction, vec_heading(spec->light));
      to = lesser(course.length, from + spec->size * (0.012 + 0.13 * lesser(reach, 0.9)) *
                                            random_between(&random, 0.3, 2));
      double shine = (0.3 + 0.7 * facing * facing) * (0.25 + 1.4 * field_at(patches, at)) *
                         random_between(&random, 0.15, 1.15) +
                     0.45 * exp(-reach / 0.05);
      double side = random_sign(&random);
      if (shine < 0.3 + 0.4 * lesser(reach, 0.8)) continue;
      double width =
          lesser(3.6 * strands->graph->cracks.at[crack].width * shine, 0.12 * (to - from));
      add_sliver(glints, &course, from, to, side * width, &random);
      array_push(brightness, lesser(1, shine));
    }
  }
  array_free(&course.legs);
  object_drop(patches);
  object_drop(lines);
  return glints;
}
