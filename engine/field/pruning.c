#include "field/pruning.h"

#include "field/items.h"
#include "field/moved.h"

static void bound_frame(const TapeInstruction *frame, const NodeState *states, NodeState *state) {
  const NodeState *outer = &states[frame->frame];
  state->is_warped = outer->is_warped;
  state->may_jump = outer->may_jump;
  state->pixel = outer->pixel;
  if (frame->a == NONE) {
    const Matrix *back = &((const MovedField *)frame->field)->back;
    state->box = matrix_apply_box(back, outer->box);
    state->pixel *= matrix_stretch(back);
    return;
  }
  const NodeState *dx = &states[frame->a], *dy = &states[frame->b];
  state->box = warp_source(outer->box, dx->bounds, dy->bounds);
  state->is_warped |= !interval_is_constant(dx->bounds) || !interval_is_constant(dy->bounds);
  state->may_jump |= dx->may_jump || dy->may_jump;
}

static void bound_leaf(const TapeInstruction *leaf, const NodeState *frame, bool is_exact,
                       NodeState *state) {
  const FieldKind *kind = leaf->field->kind;
  FieldArea area = {frame->box, frame->pixel, is_exact,
                    leaf->preparation ? leaf->preparation->made : NULL};
  state->leaf = kind->bound_painted
                    ? kind->bound_painted(leaf->field, &area)
                    : (FieldBounds){kind->bound ? kind->bound(leaf->field, area.box) : INTERVAL_ANY,
                                    INFINITY, INFINITY, false};
  state->bounds = state->leaf.values;
  state->may_jump = frame->may_jump || state->leaf.steepness == INFINITY;
  state->leaf.is_smooth &= !frame->may_jump;
}

static bool has_steps(Operator operation) {
  return operation == OPERATOR_MODULO || operation == OPERATOR_FLOOR_DIVIDE ||
         operation == OPERATOR_HEADING;
}

void prune_bound(const Tape *tape, NodeState *states, Box box, double pixel, bool is_exact) {
  for (size_t i = 0; i < tape->instructions.count; i++) {
    const TapeInstruction *one = &tape->instructions.at[i];
    NodeState *state = &states[i];
    state->is_wanted = false;
    state->error = 0;
    if (one->kind == TAPE_FRAME) {
      if (one->field)
        bound_frame(one, states, state);
      else
        *state = (NodeState){.box = box, .pixel = pixel};
      continue;
    }
    if (one->kind == TAPE_LEAF) {
      bound_leaf(one, &states[one->frame], is_exact, state);
    } else if (one->kind == TAPE_LOOKUP) {
      state->bounds = items_bound(one->field, states[one->a].bounds);
      state->may_jump = true;
    } else {
      state->bounds =
          interval_operate(one->operation, states[one->a].bounds, states[one->b].bounds);
      state->may_jump =
          states[one->a].may_jump || states[one->b].may_jump || has_steps(one->operation);
    }
    state->may_jump =
        (state->may_jump || state->bounds.may_miss) && state->bounds.low < state->bounds.high;
    state->may_jump |= state->bounds.may_miss && state->bounds.low == state->bounds.high;
  }
}

void prune_want(NodeState *state, double tolerance) {
  state->tolerance = state->is_wanted ? lesser(tolerance, state->tolerance) : tolerance;
  state->is_wanted = true;
}

// What rounding an operand to a float does to the result, in units of FLOAT_ROUNDING.
static double operand_rounding(Interval operand, double rate) {
  double size = interval_size(operand);
  return !(size < 1e30) ? INFINITY : rate == 0 ? 0 : rate * size;
}

// The operands share the tolerance by their weights.
static void settle_operation(const Tape *tape, const TapeInstruction *one, NodeState *states,
                             NodeState *state) {
  const TapeInstruction *all = tape->instructions.at;
  Interval a = states[one->a].bounds, b = states[one->b].bounds;
  Vec rates = interval_sensitivity(one->operation, a, b);
  Vec weights = {rates.x == 0 || interval_is_constant(a) ? 0 : all[one->a].weight,
                 rates.y == 0 || interval_is_constant(b) ? 0 : all[one->b].weight};
  double each = state->tolerance / (weights.x + weights.y);
  prune_want(&states[one->a], rates.x == 0 ? INFINITY : greater(each * weights.x / rates.x, 0));
  prune_want(&states[one->b], rates.y == 0 ? INFINITY : greater(each * weights.y / rates.y, 0));
  bool is_fixed = interval_is_constant(b);
  if (one->operation == OPERATOR_POWER && is_fixed) rates.y = 0;
  state->rates = rates;
  // Rounding could carry a remainder round to the other end of its range.
  state->rounding = one->operation == OPERATOR_MODULO && !is_fixed
                        ? INFINITY
                        : interval_size(state->bounds) + operand_rounding(a, rates.x) +
                              operand_rounding(b, rates.y);
}

// Under a warp, half of a leaf's tolerance goes to the places where it is sampled.
static void settle_leaf(const TapeInstruction *leaf, NodeState *frame, double slack,
                        NodeState *state) {
  if (isfinite(state->leaf.steepness)) state->error = slack * frame->pixel * state->leaf.steepness;
  state->tolerance = greater(state->tolerance, state->error);
  if (frame->is_warped) state->tolerance /= 2;
  prune_want(frame, greater(state->tolerance / state->leaf.steepness, 0));
  state->is_double = !leaf->field->kind->fill_singles ||
                     needs_doubles(state->leaf.rounding / FLOAT_ROUNDING, state->tolerance);
}

static void settle_frame(const TapeInstruction *frame, NodeState *states, const NodeState *state) {
  NodeState *outer = &states[frame->frame];
  double share = frame->a != NONE && outer->is_warped ? state->tolerance / 2 : state->tolerance;
  prune_want(outer, share * outer->pixel / state->pixel);
  if (frame->a == NONE) return;
  prune_want(&states[frame->a], share / M_SQRT2);
  prune_want(&states[frame->b], share / M_SQRT2);
}

// Doubles gain an operation nothing when its operands are already further off than floats would be.
static void choose_precision(const TapeInstruction *one, const NodeState *states,
                             NodeState *state) {
  double error = state->rates.x * states[one->a].error + state->rates.y * states[one->b].error;
  state->error = isfinite(error) ? error : 0;
  state->is_double = needs_doubles(state->rounding, node_tolerance(state));
}

// A node stands still only well within its tolerance, or the steps between tiles would show.
void prune_settle(const Tape *tape, NodeState *states, bool is_exact, double slack) {
  for (size_t i = tape->instructions.count; i-- > 1;) {
    const TapeInstruction *one = &tape->instructions.at[i];
    NodeState *state = &states[i];
    if (!state->is_wanted) continue;
    if (one->kind == TAPE_FRAME) {
      settle_frame(one, states, state);
      continue;
    }
    Interval bounds = state->bounds;
    double range = bounds.high - bounds.low; // An endless one has no middle, at any tolerance.
    state->is_constant = interval_is_none(bounds) ||
                         (!bounds.may_miss && isfinite(range) && range <= state->tolerance / 4);
    if (state->is_constant) continue;
    if (one->kind == TAPE_LEAF) {
      settle_leaf(one, &states[one->frame], slack, state);
    } else if (one->kind == TAPE_OPERATION) {
      settle_operation(tape, one, states, state);
    } else {
      prune_want(&states[one->a], 0);
      state->is_double = needs_doubles(interval_size(bounds), state->tolerance);
    }
  }
  for (size_t i = 1; i < tape->instructions.count; i++) {
    const TapeInstruction *one = &tape->instructions.at[i];
    if (one->kind == TAPE_OPERATION && states[i].is_wanted && !states[i].is_constant)
      choose_precision(one, states, &states[i]);
    states[i].is_double |= is_exact;
  }
}
