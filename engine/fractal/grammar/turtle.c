#include "fractal/grammar/lsystem.h"

const char *const ACTION_NAMES[] = {"nothing", "draw",  "move", "turn",  "swap",    "scale", "push",
                                    "pop",     "begin", "end",  "color", "recolor", NULL};

typedef struct {
  Vec at;
  double headings[2], sense, stride, color;
} Turtle;

typedef struct {
  Tracks tracks;
  Turtle turtle;
  ARRAY(Turtle) stack;
  Points corners;   // Of the polygons that have begun.
  Indices polygons; // Where each one's corners begin.
  bool is_drawing;
} Drawing;

static void end_item(Drawing *drawing, bool filled) {
  shapes_end_item(drawing->tracks.shapes);
  array_push(&drawing->tracks.depths, (double)drawing->stack.count);
  array_push(&drawing->tracks.colors, drawing->turtle.color);
  array_push(&drawing->tracks.filled, filled);
}

static void lift_pen(Drawing *drawing) {
  if (drawing->is_drawing) end_item(drawing, false);
  drawing->is_drawing = false;
}

static void advance(Drawing *drawing, const Command *command) {
  Turtle *turtle = &drawing->turtle;
  bool draws = command->action == TURTLE_DRAW && !drawing->polygons.count;
  if (draws && !drawing->is_drawing) shapes_move_to(drawing->tracks.shapes, turtle->at);
  turtle->at =
      vec_step(turtle->at, vec_heading(turtle->headings[command->compass]), turtle->stride);
  if (draws) shapes_line_to(drawing->tracks.shapes, turtle->at);
  if (drawing->polygons.count) array_push(&drawing->corners, turtle->at);
  drawing->is_drawing = draws;
}

static void end_polygon(Drawing *drawing) {
  size_t first = drawing->polygons.at[--drawing->polygons.count],
         count = drawing->corners.count - first;
  const Vec *corners = drawing->corners.at + first;
  if (count > 1 &&
      vec_distance(corners[0], corners[count - 1]) < 1e-9 * fabs(drawing->turtle.stride))
    count--;
  if (count > 2) {
    shapes_add_points(drawing->tracks.shapes, corners, count, true);
    drawing->tracks.shapes->tidy = false;
    end_item(drawing, true);
  }
  drawing->corners.count = first;
}

static void obey(Drawing *drawing, const Command *command) {
  Turtle *turtle = &drawing->turtle;
  if (command->action == TURTLE_MOVE || command->action >= TURTLE_PUSH) lift_pen(drawing);
  switch (command->action) {
  case TURTLE_NOTHING: break;
  case TURTLE_DRAW:
  case TURTLE_MOVE: advance(drawing, command); break;
  case TURTLE_TURN:
    turtle->headings[command->compass] =
        fmod(turtle->headings[command->compass] + turtle->sense * command->amount, 360);
    break;
  case TURTLE_SWAP: turtle->sense = -turtle->sense; break;
  case TURTLE_SCALE: turtle->stride = clamp(turtle->stride * command->amount, 1e-100, 1e100); break;
  case TURTLE_PUSH: array_push(&drawing->stack, *turtle); break;
  case TURTLE_POP:
    if (drawing->stack.count) *turtle = drawing->stack.at[--drawing->stack.count];
    break;
  case TURTLE_BEGIN:
    array_push(&drawing->polygons, (uint32_t)drawing->corners.count);
    array_push(&drawing->corners, turtle->at);
    break;
  case TURTLE_END:
    if (drawing->polygons.count) end_polygon(drawing);
    break;
  case TURTLE_COLOR: turtle->color = command->amount; break;
  case TURTLE_RECOLOR: turtle->color += command->amount; break;
  }
}

Tracks turtle_draw(const LSystem *system, const Word *word) {
  Drawing drawing = {
      .tracks.shapes = shapes_new(),
      .turtle = {.headings = {system->heading, system->heading}, .sense = 1, .stride = 1}};
  drawing.tracks.shapes->tidy = true;
  for (size_t i = 0; i < word->count; i++) obey(&drawing, &system->commands[word->at[i]]);
  lift_pen(&drawing);
  array_free(&drawing.stack);
  array_free(&drawing.corners);
  array_free(&drawing.polygons);
  return drawing.tracks;
}
