// sum := product (('+' | '-') product)*      product := signed (('*' | '/')? signed)*
// signed := ('+' | '-') signed | atom ('^' signed)?
// atom := number | name | function '(' sum ')' | '(' sum ')' | '|' sum '|'
#include <ctype.h>
#include <glib.h>

#include "base/text.h"
#include "fractal/formula/formula.h"

enum { MAX_DEPTH = 100, SHOWN = 60 };

typedef struct {
  Formula *formula;
  const char *text, *at;
  const Meaning *meanings;
  size_t meaning_count;
  Error *error;
  bool failed;
  int depth;
} Parser;

static int refuse(Parser *parser, const char *at, const char *problem) {
  if (parser->failed) return INPUT_Z;
  const char *shown = at - parser->text > SHOWN ? at - SHOWN : parser->text;
  char *line = g_strdelimit(g_utf8_make_valid(shown, (gssize)strnlen(shown, (size_t)2 * SHOWN)),
                            "\t\r\n", ' ');
  fail(parser->error, "in the formula, at column %ld: %s\n    %s\n    %*s",
       (long)(at - parser->text) + 1, problem, line, (int)(at - shown) + 1, "^");
  g_free(line);
  parser->failed = true;
  return INPUT_Z;
}

static char peek(Parser *parser) {
  while (isspace((unsigned char)*parser->at)) parser->at++;
  return parser->failed ? '\0' : *parser->at;
}

static bool take(Parser *parser, char mark) {
  if (peek(parser) != mark) return false;
  parser->at++;
  return true;
}

static int term(Parser *parser, TermKind kind, int a, int b) {
  return formula_term(parser->formula, kind, a, b);
}

static int scaled(Parser *parser, int a, double re, double im) {
  return term(parser, TERM_MULTIPLY, a, formula_constant(parser->formula, (Vec){re, im}));
}

static int shifted(Parser *parser, int a, double by) {
  return term(parser, TERM_ADD, a, formula_constant(parser->formula, (Vec){by, 0}));
}

// sinh, or with TERM_ADD cosh.
static int hyperbolic(Parser *parser, TermKind kind, int a) {
  int rising = term(parser, TERM_EXP, a, a), opposite = scaled(parser, a, -1, 0);
  return scaled(parser, term(parser, kind, rising, term(parser, TERM_EXP, opposite, opposite)), 0.5,
                0);
}

static int sine(Parser *parser, int a) {
  if (parser->formula->terms[a].is_real) return term(parser, TERM_SINE, a, a);
  return scaled(parser, hyperbolic(parser, TERM_SUBTRACT, scaled(parser, a, 0, 1)), 0, -1);
}

static int cosine(Parser *parser, int a) {
  return parser->formula->terms[a].is_real ? sine(parser, shifted(parser, a, M_PI / 2))
                                           : hyperbolic(parser, TERM_ADD, scaled(parser, a, 0, 1));
}

static int logarithm(Parser *parser, int a) {
  return term(parser, TERM_LOG, a, a);
}

static int arcsine(Parser *parser, int a) {
  int rest = shifted(parser, scaled(parser, term(parser, TERM_MULTIPLY, a, a), -1, 0), 1),
      turned = scaled(parser, a, 0, 1);
  return scaled(
      parser,
      logarithm(parser, term(parser, TERM_ADD, turned, term(parser, TERM_SQRT, rest, rest))), 0,
      -1);
}

// The first few are terms of their own.
static const char *const FUNCTIONS[] = {"conj", "re",   "im",   "abs", "fold", "exp",  "log",
                                        "sqrt", "sin",  "cos",  "tan", "sinh", "cosh", "tanh",
                                        "asin", "acos", "atan", "arg", "ln",   "sqr"};

static int apply(Parser *parser, size_t function, int a) {
  enum { SIN = TERM_SINE - TERM_CONJUGATE, COS, TAN, SINH, COSH, TANH, ASIN, ACOS, ATAN, ARG, LN };
  int first = 0;
  switch (function) {
  case SIN: return sine(parser, a);
  case COS: return cosine(parser, a);
  case TAN: first = sine(parser, a); return term(parser, TERM_DIVIDE, first, cosine(parser, a));
  case SINH: return hyperbolic(parser, TERM_SUBTRACT, a);
  case COSH: return hyperbolic(parser, TERM_ADD, a);
  case TANH:
    first = hyperbolic(parser, TERM_SUBTRACT, a);
    return term(parser, TERM_DIVIDE, first, hyperbolic(parser, TERM_ADD, a));
  case ASIN: return arcsine(parser, a);
  case ACOS: return shifted(parser, scaled(parser, arcsine(parser, a), -1, 0), M_PI / 2);
  case ATAN:
    first = logarithm(parser, shifted(parser, scaled(parser, a, 0, -1), 1));
    return scaled(parser,
                  term(parser, TERM_SUBTRACT, first,
                       logarithm(parser, shifted(parser, scaled(parser, a, 0, 1), 1))),
                  0, 0.5);
  case ARG: first = logarithm(parser, a); return term(parser, TERM_IMAGINARY, first, first);
  case LN: return logarithm(parser, a);
  default:
    return term(parser, function < SIN ? (TermKind)(TERM_CONJUGATE + function) : TERM_MULTIPLY, a,
                a);
  }
}

static int parse_sum(Parser *parser);

static int parse_until(Parser *parser, char closing) {
  int inner = parse_sum(parser);
  return take(parser, closing)
             ? inner
             : refuse(parser, parser->at, closing == ')' ? "expected ')'" : "expected '|'");
}

static int refuse_name(Parser *parser, const char *start, const char *name) {
  ARRAY(const char *) known = {0};
  for (size_t i = 0; i < parser->meaning_count; i++) array_push(&known, parser->meanings[i].name);
  array_append(&known, FUNCTIONS, COUNT_OF(FUNCTIONS));
  const char *nearest = strlen(name) > 2 ? text_nearest(name, known.at, known.count) : NULL;
  Error problem;
  if (nearest)
    fail(&problem, "unknown name '%s'; did you mean '%s'?", name, nearest);
  else
    fail(&problem, "unknown name '%s'; give its value in `constants`, or write * between two names",
         name);
  array_free(&known);
  return refuse(parser, start, problem.text);
}

static int parse_name(Parser *parser) {
  const char *start = parser->at;
  char name[40] = "";
  for (size_t size = 0; isalnum((unsigned char)*parser->at) || *parser->at == '_'; parser->at++)
    if (size + 1 < sizeof name) name[size++] = *parser->at;
  for (size_t i = 0; i < parser->meaning_count; i++)
    if (!strcmp(name, parser->meanings[i].name)) return parser->meanings[i].term;
  for (size_t i = 0; i < COUNT_OF(FUNCTIONS); i++)
    if (!strcasecmp(name, FUNCTIONS[i]))
      return take(parser, '(') ? apply(parser, i, parse_until(parser, ')'))
                               : refuse(parser, parser->at, "expected '(' after a function's name");
  if (!strcmp(name, "i")) return formula_constant(parser->formula, (Vec){0, 1});
  if (!strcmp(name, "pi") || !strcmp(name, "e"))
    return formula_constant(parser->formula, (Vec){*name == 'e' ? M_E : M_PI, 0});
  return refuse_name(parser, start, name);
}

static int parse_atom(Parser *parser) {
  unsigned char first = (unsigned char)peek(parser);
  if (take(parser, '(')) return parse_until(parser, ')');
  if (take(parser, '|')) return apply(parser, TERM_ABS - TERM_CONJUGATE, parse_until(parser, '|'));
  if (isalpha(first) || first == '_') return parse_name(parser);
  char *end = NULL;
  double value = isdigit(first) || first == '.' ? g_ascii_strtod(parser->at, &end) : 0;
  if (!end || end == parser->at)
    return refuse(parser, parser->at,
                  first ? "expected a number, a name or '('" : "the formula ends too soon");
  if (!isfinite(value)) return refuse(parser, parser->at, "this number is too large");
  parser->at = end;
  return formula_constant(parser->formula, (Vec){value, 0});
}

static int parse_signed(Parser *parser) {
  if (++parser->depth > MAX_DEPTH) return refuse(parser, parser->at, "it nests too deeply");
  int result = take(parser, '-')   ? scaled(parser, parse_signed(parser), -1, 0)
               : take(parser, '+') ? parse_signed(parser)
                                   : parse_atom(parser);
  bool stars = peek(parser) == '*' && parser->at[1] == '*';
  if (stars) parser->at += 2;
  if (stars || take(parser, '^'))
    result = formula_power(parser->formula, result, parse_signed(parser));
  parser->depth--;
  return result;
}

static int parse_product(Parser *parser) {
  for (int result = parse_signed(parser);;) {
    if (take(parser, '/'))
      result = term(parser, TERM_DIVIDE, result, parse_signed(parser));
    else if (take(parser, '*') || peek(parser) == '(' || isalpha((unsigned char)peek(parser)))
      result = term(parser, TERM_MULTIPLY, result, parse_signed(parser));
    else
      return result;
  }
}

static int parse_sum(Parser *parser) {
  for (int result = parse_product(parser);;) {
    if (take(parser, '+'))
      result = term(parser, TERM_ADD, result, parse_product(parser));
    else if (take(parser, '-'))
      result = term(parser, TERM_SUBTRACT, result, parse_product(parser));
    else
      return result;
  }
}

int formula_parse(Formula *formula, const char *text, const Meaning *meanings, size_t count,
                  Error *error) {
  Parser parser = {formula, text, text, meanings, count, error, false, 0};
  int result = parse_sum(&parser);
  if (peek(&parser))
    refuse(&parser, parser.at,
           *parser.at == '=' ? "write only what follows the '='" : "expected + - * / or ^");
  return parser.failed ? -1 : result;
}
