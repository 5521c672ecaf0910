// Formulas over complex numbers, as a list of terms that each refer only to earlier ones.
#pragma once

#include "base/error.h"
#include "geom/vec.h"

typedef enum {
  TERM_INPUT,
  TERM_CONSTANT,
  TERM_ADD,
  TERM_SUBTRACT,
  TERM_MULTIPLY,
  TERM_DIVIDE,
  TERM_SQUARE,
  TERM_SQUARE_ADD, // a² + b, which is most of most fractals.
  TERM_CONJUGATE,
  TERM_REAL,
  TERM_IMAGINARY,
  TERM_ABS,
  TERM_SIGNS, // Each part of b, negated where that part of a is negative.
  TERM_EXP,
  TERM_LOG,
  TERM_SQRT,
  TERM_SINE, // Of a real number.
} TermKind;

// The first terms of every formula. The slopes are how z changes as a pixel moves across and down.
enum { INPUT_Z, INPUT_C, INPUT_ACROSS, INPUT_DOWN, INPUT_COUNT };

enum { FORMULA_MAX_TERMS = 1024 };

typedef struct {
  TermKind kind;
  int a, b;
  Vec value;
  bool is_real;
} Term;

typedef struct {
  Term terms[FORMULA_MAX_TERMS];
  int count;
  bool overflowed;
} Formula;

void formula_begin(Formula *formula);

// These return a term's index. They fold constants, and never list one term twice.
int formula_constant(Formula *formula, Vec value);
int formula_term(Formula *formula, TermKind kind, int a, int b);
int formula_power(Formula *formula, int base, int exponent);

// How fast a term changes when z and c change as fast as the given terms.
int formula_slope(Formula *formula, int term, int of_z, int of_c);

static inline Vec complex_times(Vec a, Vec b) {
  return vec_turn(a, b);
}

// What a name stands for.
typedef struct {
  const char *name;
  int term;
} Meaning;

// Returns the term that `text` comes to, or -1 with an error that points at its column.
int formula_parse(Formula *formula, const char *text, const Meaning *meanings, size_t count,
                  Error *error);
