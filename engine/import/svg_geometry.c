#include "import/svg_geometry.h"

#include "geom/curve.h"
#include "geom/path_data.h"
#include "import/svg_style.h"

bool svg_length(const char *text, double whole, double *length) {
  const struct {
    const char *name;
    double size;
  } units[] = {{"", 1},           {"px", 1},   {"%", whole / 100}, {"mm", 96 / 25.4},
               {"cm", 96 / 2.54}, {"in", 96},  {"pt", 96.0 / 72},  {"pc", 16},
               {"em", 16},        {"rem", 16}, {"ex", 8}};
  if (!text || !*text || !strcmp(text, "auto") || !strcmp(text, "inherit")) return true;
  const char *unit = text;
  double number = 0;
  if (path_data_number(&unit, &number)) {
    unit += strspn(unit, " ");
    size_t size = strcspn(unit, " ");
    for (size_t i = 0; i < COUNT_OF(units); i++) {
      if (strlen(units[i].name) != size || g_ascii_strncasecmp(unit, units[i].name, size)) continue;
      *length = number * units[i].size;
      return true;
    }
  }
  return false;
}

static bool one_transform(const char *name, const double *n, int count, Matrix *m) {
  Vec slant = vec_heading(n[0]);
  if (!g_ascii_strncasecmp(name, "matrix", 6) && count == 6)
    *m = (Matrix){n[0], n[1], n[2], n[3], n[4], n[5]};
  else if (!g_ascii_strncasecmp(name, "translateY", 10) && count == 1)
    *m = (Matrix){1, 0, 0, 1, 0, n[0]};
  else if (!g_ascii_strncasecmp(name, "scaleX", 6) && count == 1)
    *m = (Matrix){n[0], 0, 0, 1, 0, 0};
  else if (!g_ascii_strncasecmp(name, "scaleY", 6) && count == 1)
    *m = (Matrix){1, 0, 0, n[0], 0, 0};
  else if (!g_ascii_strncasecmp(name, "translate", 9) && count <= 2)
    *m = (Matrix){1, 0, 0, 1, n[0], n[1]};
  else if (!g_ascii_strncasecmp(name, "scale", 5) && count <= 2)
    *m = (Matrix){n[0], 0, 0, n[count - 1], 0, 0};
  else if (!g_ascii_strncasecmp(name, "rotate", 6) && (count == 1 || count == 3))
    *m = matrix_about((Vec){n[1], n[2]}, (Vec){1, 1}, n[0]);
  else if (!g_ascii_strncasecmp(name, "skewX", 5) && count == 1 && slant.x != 0)
    *m = (Matrix){1, 0, slant.y / slant.x, 1, 0, 0};
  else if (!g_ascii_strncasecmp(name, "skewY", 5) && count == 1 && slant.x != 0)
    *m = (Matrix){1, slant.y / slant.x, 0, 1, 0, 0};
  else
    return false;
  return true;
}

bool svg_transform(const char *text, Matrix *matrix) {
  Matrix all = *matrix = MATRIX_IDENTITY;
  for (const char *at = text; at && *(at += strspn(at, " ,")) && strcmp(at, "none"); at++) {
    const char *name = at;
    double numbers[6] = {0};
    int count = 0;
    at += strcspn(at, "(");
    at += *at == '(';
    while (count < 6 && path_data_number(&at, &numbers[count])) {
      at += !strncmp(at, "px", 2) ? 2 : !strncmp(at, "deg", 3) ? 3 : 0;
      count++;
    }
    at += strspn(at, " ");
    Matrix step;
    if (*at != ')' || !count || !one_transform(name, numbers, count, &step)) return false;
    all = matrix_then(step, all);
  }
  *matrix = all;
  return true;
}

bool svg_box(const char *text, Box *box) {
  double n[4];
  for (int i = 0; i < 4; i++)
    if (!text || !path_data_number(&text, &n[i]) || (i >= 2 && n[i] <= 0)) return false;
  *box = (Box){n[0], n[1], n[0] + n[2], n[1] + n[3]};
  return true;
}

bool svg_view_box(const Element *element, Box *box) {
  return svg_box(xml_attribute(element, "viewBox"), box);
}

Matrix svg_fit_view(const Element *element, Box view, Box port) {
  const char *how = xml_attribute(element, "preserveAspectRatio");
  if (!how) how = "";
  Vec scale = {box_width(port) / box_width(view), box_height(port) / box_height(view)};
  if (!strstr(how, "none"))
    scale.x = scale.y = strstr(how, "slice") ? greater(scale.x, scale.y) : lesser(scale.x, scale.y);
  double across = strstr(how, "xMin") ? 0 : strstr(how, "xMax") ? 1 : 0.5;
  double down = strstr(how, "YMin") ? 0 : strstr(how, "YMax") ? 1 : 0.5;
  return (Matrix){scale.x,
                  0,
                  0,
                  scale.y,
                  lerp(port.left, port.right, across) -
                      scale.x * lerp(view.left, view.right, across),
                  lerp(port.top, port.bottom, down) - scale.y * lerp(view.top, view.bottom, down)};
}

void svg_read_pair(const Element *element, const char *x, const char *y, Vec whole, Vec *pair) {
  svg_length(xml_attribute(element, x), whole.x, &pair->x);
  svg_length(xml_attribute(element, y), whole.y, &pair->y);
}

static void add_rect(Shapes *out, Vec at, Vec size, Vec radii) {
  radii = (Vec){lesser(radii.x, size.x / 2), lesser(radii.y, size.y / 2)};
  if (!(size.x > 0 && size.y > 0)) return;
  if (!(radii.x > 0 && radii.y > 0)) {
    shapes_add_rect(out, box_between(at, vec_add(at, size)));
    return;
  }
  Box inner = box_between(vec_add(at, radii), vec_sub(vec_add(at, size), radii));
  const Vec centers[] = {{inner.right, inner.top},
                         {inner.right, inner.bottom},
                         {inner.left, inner.bottom},
                         {inner.left, inner.top}};
  shapes_move_to(out, (Vec){inner.left, at.y});
  for (int i = 0; i < 4; i++) {
    Matrix corner = {radii.x, 0, 0, radii.y, centers[i].x, centers[i].y};
    shapes_line_to(out, matrix_apply(&corner, vec_heading(90 * i - 90)));
    shapes_arc_to(out, &corner, 90 * i - 90, 90);
  }
  shapes_close(out);
}

static bool add_polyline(Shapes *out, const char *at, bool closed, Error *error) {
  Points points = {0};
  for (Vec point; at && path_data_number(&at, &point.x) && path_data_number(&at, &point.y);)
    array_push(&points, point);
  shapes_add_points(out, points.at, points.count, closed);
  array_free(&points);
  return !at || !at[strspn(at, " ,")] ||
         fail(error, "cannot read the points at '%.20s'; they must be numbers", at);
}

bool svg_add_shape(const Element *element, Vec viewport, Shapes *out, Error *error) {
  Vec at = {0, 0}, other = {0, 0}, radii = {-1, -1};
  if (svg_is(element, "path")) {
    const char *data = xml_attribute(element, "d");
    return !data || path_data_parse(data, out, error);
  }
  if (svg_is(element, "polygon") || svg_is(element, "polyline"))
    return add_polyline(out, xml_attribute(element, "points"), svg_is(element, "polygon"), error);
  if (svg_is(element, "line")) {
    svg_read_pair(element, "x1", "y1", viewport, &at);
    svg_read_pair(element, "x2", "y2", viewport, &other);
    shapes_add_points(out, (Vec[]){at, other}, 2, false);
    return true;
  }
  bool is_circle = svg_is(element, "circle");
  if (is_circle)
    svg_length(xml_attribute(element, "r"), svg_diagonal(viewport), &radii.x);
  else
    svg_read_pair(element, "rx", "ry", viewport, &radii);
  radii = (Vec){radii.x < 0 ? radii.y : radii.x, radii.y < 0 ? radii.x : radii.y};
  if (svg_is(element, "rect")) {
    svg_read_pair(element, "x", "y", viewport, &at);
    svg_read_pair(element, "width", "height", viewport, &other);
    add_rect(out, at, other, radii);
  } else if (is_circle || svg_is(element, "ellipse")) {
    svg_read_pair(element, "cx", "cy", viewport, &at);
    if (radii.x > 0 && radii.y > 0) shapes_add_ellipse(out, at, radii);
  }
  return true;
}
