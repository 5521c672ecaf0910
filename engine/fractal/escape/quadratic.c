#include "base/cpu.h"
#include "fractal/escape/quadratic_lanes.h"

Field *quadratic_field(const EscapeSpec *spec) {
  return escape_new(sizeof(Escape), "quadratic", CPU_PICK(quadratic_sample), spec);
}
