// Dice notation: a sum such as "2d6+1" or "d20+d4-2", or a test such as "d1000>995".
#pragma once

#include "base/error.h"
#include "base/random.h"

enum { DICE_MAX_TERMS = 8 };

typedef struct {
  struct {
    int64_t count, sides, sign;
  } terms[DICE_MAX_TERMS];
  int term_count;
  int64_t bonus;
  bool is_test;
  int64_t target;
  bool passes_below, passes_at, passes_above;
} Dice;

bool dice_parse(const char *text, Dice *dice, Error *error);
int64_t dice_roll(const Dice *dice, Random *random);
bool dice_pass(const Dice *dice, Random *random);
