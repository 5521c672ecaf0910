#include "geom/path_data.h"

#include <ctype.h>

#include "geom/curve.h"

typedef struct {
  Shapes *shapes;
  Vec at, start;
  Vec control;   // The last control point, which S and T reflect.
  char previous; // The last command, in upper case.
  bool drawing;  // A contour is open.
} Pen;

static const char *skip_separators(const char *text) {
  return text + strspn(text, " \t\n\r\f,");
}

bool path_data_number(const char **text, double *number) {
  const char *start = skip_separators(*text);
  const char *digits = start + (*start == '+' || *start == '-');
  if (!isdigit((unsigned char)digits[*digits == '.'])) return false;
  if (digits[0] == '0' && tolower((unsigned char)digits[1]) == 'x') return false;
  char *end = NULL;
  *number = strtod(start, &end);
  if (!(fabs(*number) <= COORDINATE_LIMIT)) return false;
  *text = end;
  return true;
}

// An arc's flags are single digits, so "011" is two flags and a number.
static bool read_flag(const char **text, double *flag) {
  const char *digit = skip_separators(*text);
  if (*digit != '0' && *digit != '1') return false;
  *flag = *digit - '0';
  *text = digit + 1;
  return true;
}

// From the ends to the centre, as in the implementation notes of SVG 1.1, F.6.5 and F.6.6.
static void arc_to(Pen *pen, Vec radii, double tilt, bool large, bool clockwise, Vec end) {
  if (vec_equal(pen->at, end)) return;
  radii = (Vec){fabs(radii.x), fabs(radii.y)};
  Vec half = vec_turn(vec_scale(vec_sub(pen->at, end), 0.5), vec_heading(-tilt));
  half = (Vec){half.x / radii.x, half.y / radii.y};
  double reach = vec_length(half);
  if (!(reach > 1e-12 && reach < 1e12)) {
    shapes_line_to(pen->shapes, end);
    return;
  }
  if (reach > 1) {
    radii = vec_scale(radii, reach);
    half = vec_unit(half);
    reach = 1;
  }
  double aside = sqrt(1 - reach * reach) / reach;
  Vec center = vec_scale(vec_right(half), large == clockwise ? aside : -aside);
  double from = vec_angle(vec_sub(half, center));
  double sweep = vec_angle(vec_sub(vec_scale(half, -1), center)) - from;
  if (clockwise && sweep < 0) sweep += 360;
  if (!clockwise && sweep > 0) sweep -= 360;
  Matrix ellipse = matrix_about((Vec){0, 0}, radii, tilt);
  Vec origin = vec_add(vec_lerp(pen->at, end, 0.5), matrix_apply(&ellipse, center));
  ellipse.dx = origin.x;
  ellipse.dy = origin.y;
  shapes_arc_to(pen->shapes, &ellipse, from, sweep);
  array_last(&pen->shapes->points) = end;
}

static Vec reflected_control(const Pen *pen, const char *kin) {
  return strchr(kin, pen->previous) ? vec_lerp(pen->control, pen->at, 2) : pen->at;
}

static void draw(Pen *pen, char command, bool relative, const double *n, int count) {
  Vec origin = relative ? pen->at : (Vec){0, 0};
  Vec first = vec_add(origin, (Vec){n[0], n[1]});
  Vec end = count >= 2 ? vec_add(origin, (Vec){n[count - 2], n[count - 1]}) : pen->start;
  if (command == 'H') end = (Vec){origin.x + n[0], pen->at.y};
  if (command == 'V') end = (Vec){pen->at.x, origin.y + n[0]};
  if (command == 'Z' && pen->previous == 'M') shapes_add_points(pen->shapes, &pen->at, 1, true);
  if (command != 'M' && command != 'Z' && !pen->drawing) shapes_move_to(pen->shapes, pen->at);
  switch (command) {
  case 'M': pen->start = end; break;
  case 'Z':
    if (pen->drawing) shapes_close(pen->shapes);
    break;
  case 'C':
    pen->control = vec_add(origin, (Vec){n[2], n[3]});
    shapes_curve_to(pen->shapes, first, pen->control, end);
    break;
  case 'S':
    shapes_curve_to(pen->shapes, reflected_control(pen, "CS"), first, end);
    pen->control = first;
    break;
  case 'Q':
  case 'T':
    pen->control = command == 'Q' ? first : reflected_control(pen, "QT");
    shapes_curve_to(pen->shapes, vec_lerp(pen->at, pen->control, 2.0 / 3),
                    vec_lerp(end, pen->control, 2.0 / 3), end);
    break;
  case 'A': arc_to(pen, (Vec){n[0], n[1]}, n[2], n[3] != 0, n[4] != 0, end); break;
  default: shapes_line_to(pen->shapes, end);
  }
  pen->drawing = command != 'M' && command != 'Z';
  pen->at = end;
  pen->previous = command;
}

bool path_data_parse(const char *data, Shapes *shapes, Error *error) {
  static const char COMMANDS[] = "MLHVCSQTAZ";
  static const int ARGUMENTS[] = {2, 2, 1, 1, 6, 4, 4, 2, 7, 0};
  Pen pen = {.shapes = shapes, .previous = ' '};
  char letter = 0;
  for (const char *at = skip_separators(data); *at; at = skip_separators(at)) {
    long column = at - data + 1;
    if (isalpha((unsigned char)*at))
      letter = *at++;
    else if (letter == 'M' || letter == 'm')
      letter = letter == 'M' ? 'L' : 'l';
    else if (!letter || pen.previous == 'Z')
      return fail(error, "path data: expected a command such as M at character %ld", column);
    const char *command = strchr(COMMANDS, toupper((unsigned char)letter));
    if (!command)
      return fail(error, "path data: unknown command '%c' at character %ld; the commands are %s",
                  letter, column, COMMANDS);
    if (pen.previous == ' ' && *command != 'M') return fail(error, "path data must begin with M");
    int count = ARGUMENTS[command - COMMANDS];
    double numbers[7] = {0};
    for (int i = 0; i < count; i++) {
      bool is_flag = *command == 'A' && (i == 3 || i == 4);
      if (!(is_flag ? read_flag : path_data_number)(&at, &numbers[i]))
        return fail(error, "path data: '%c' at character %ld needs %d numbers, and %d can be read",
                    letter, column, count, i);
    }
    draw(&pen, *command, islower((unsigned char)letter), numbers, count);
  }
  return true;
}
