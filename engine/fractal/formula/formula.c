#include "fractal/formula/formula.h"

void formula_begin(Formula *formula) {
  formula->overflowed = false;
  for (formula->count = 0; formula->count < INPUT_COUNT; formula->count++)
    formula->terms[formula->count] = (Term){.kind = TERM_INPUT};
}

static int list(Formula *formula, Term term) {
  for (int i = INPUT_COUNT; i < formula->count; i++) {
    const Term *known = &formula->terms[i];
    if (known->kind == term.kind && known->a == term.a && known->b == term.b &&
        vec_equal(known->value, term.value))
      return i;
  }
  formula->overflowed |= formula->count == FORMULA_MAX_TERMS;
  if (formula->overflowed) return INPUT_Z;
  formula->terms[formula->count] = term;
  return formula->count++;
}

int formula_constant(Formula *formula, Vec value) {
  return list(formula, (Term){.kind = TERM_CONSTANT, .value = value, .is_real = value.y == 0});
}

static int number(Formula *formula, double value) {
  return formula_constant(formula, (Vec){value, 0});
}

static bool equals(const Term *term, double value) {
  return term->kind == TERM_CONSTANT && vec_equal(term->value, (Vec){value, 0});
}

// A term that is the same as the operation, or -1.
static int shortcut(Formula *formula, TermKind kind, int a, int b) {
  const Term *left = &formula->terms[a], *right = &formula->terms[b];
  if (left->kind == TERM_CONSTANT && right->kind == TERM_CONSTANT) {
    Vec x = left->value, y = right->value;
    if (kind == TERM_ADD || kind == TERM_SUBTRACT)
      return formula_constant(formula, vec_step(x, y, kind == TERM_ADD ? 1 : -1));
    if (kind == TERM_MULTIPLY) return formula_constant(formula, complex_times(x, y));
    if (kind == TERM_DIVIDE && y.y == 0 && y.x != 0)
      return formula_constant(formula, (Vec){x.x / y.x, x.y / y.x});
  }
  if ((kind == TERM_ADD || kind == TERM_SUBTRACT) && equals(right, 0)) return a;
  if (kind == TERM_ADD && equals(left, 0)) return b;
  if (kind == TERM_MULTIPLY && (equals(left, 0) || equals(right, 1))) return a;
  if (kind == TERM_MULTIPLY && (equals(right, 0) || equals(left, 1))) return b;
  if (kind == TERM_DIVIDE && (equals(left, 0) || equals(right, 1))) return a;
  if (kind == TERM_MULTIPLY && a == b) return formula_term(formula, TERM_SQUARE, a, a);
  if (kind == TERM_ADD && (left->kind == TERM_SQUARE || right->kind == TERM_SQUARE))
    return left->kind == TERM_SQUARE ? formula_term(formula, TERM_SQUARE_ADD, left->a, b)
                                     : formula_term(formula, TERM_SQUARE_ADD, right->a, a);
  return (kind == TERM_REAL || kind == TERM_CONJUGATE) && left->is_real ? a : -1;
}

int formula_term(Formula *formula, TermKind kind, int a, int b) {
  int same = shortcut(formula, kind, a, b);
  if (same >= 0) return same;
  bool is_real = kind == TERM_REAL || kind == TERM_IMAGINARY || kind == TERM_ABS ||
                 (formula->terms[a].is_real && formula->terms[b].is_real && kind != TERM_LOG &&
                  kind != TERM_SQRT);
  return list(formula, (Term){.kind = kind, .a = a, .b = b, .is_real = is_real});
}

static int times(Formula *formula, int a, int b) {
  return formula_term(formula, TERM_MULTIPLY, a, b);
}

static int of(Formula *formula, TermKind kind, int a) {
  return formula_term(formula, kind, a, a);
}

int formula_power(Formula *formula, int base, int exponent) {
  Term power = formula->terms[exponent];
  double whole = fabs(power.value.x);
  if (power.kind != TERM_CONSTANT || !power.is_real || whole != floor(whole) || whole > 1e6)
    return of(formula, TERM_EXP, times(formula, exponent, of(formula, TERM_LOG, base)));
  int one = number(formula, 1), result = one;
  for (int bit = 1 << 20; bit; bit /= 2) {
    result = times(formula, result, result);
    if ((int)whole & bit) result = times(formula, result, base);
  }
  return power.value.x < 0 ? formula_term(formula, TERM_DIVIDE, one, result) : result;
}

// `da` and `db` are the slopes of the term's operands.
static int slope_of(Formula *f, int index, int da, int db) {
  Term term = f->terms[index];
  int two = number(f, 2);
  switch (term.kind) {
  case TERM_ADD:
  case TERM_SUBTRACT: return formula_term(f, term.kind, da, db);
  case TERM_MULTIPLY: {
    int first = times(f, da, term.b);
    return formula_term(f, TERM_ADD, first, times(f, term.a, db));
  }
  case TERM_DIVIDE:
    return formula_term(f, TERM_DIVIDE, formula_term(f, TERM_SUBTRACT, da, times(f, index, db)),
                        term.b);
  case TERM_SQUARE: return times(f, times(f, two, term.a), da);
  case TERM_SQUARE_ADD: return formula_term(f, TERM_ADD, times(f, times(f, two, term.a), da), db);
  case TERM_ABS: {
    int size = formula_term(f, TERM_ADD, index, number(f, 1e-150));
    return formula_term(f, TERM_DIVIDE,
                        of(f, TERM_REAL, times(f, of(f, TERM_CONJUGATE, term.a), da)), size);
  }
  case TERM_SIGNS: return formula_term(f, TERM_SIGNS, term.a, db);
  case TERM_EXP: return times(f, index, da);
  case TERM_LOG: return formula_term(f, TERM_DIVIDE, da, term.a);
  case TERM_SQRT: return formula_term(f, TERM_DIVIDE, da, times(f, two, index));
  case TERM_SINE:
    return times(f, of(f, TERM_SINE, formula_term(f, TERM_ADD, term.a, number(f, M_PI / 2))), da);
  default: return of(f, term.kind, da);
  }
}

int formula_slope(Formula *formula, int term, int of_z, int of_c) {
  int zero = number(formula, 0),
      slopes[FORMULA_MAX_TERMS] = {
          [INPUT_Z] = of_z, [INPUT_C] = of_c, [INPUT_ACROSS] = zero, [INPUT_DOWN] = zero};
  for (int i = INPUT_COUNT; i <= term; i++) {
    Term own = formula->terms[i];
    bool is_still = own.kind == TERM_CONSTANT || (slopes[own.a] == zero && slopes[own.b] == zero);
    slopes[i] = is_still ? zero : slope_of(formula, i, slopes[own.a], slopes[own.b]);
  }
  return slopes[term];
}
