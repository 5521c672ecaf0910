#include "base/dice.h"

#include <ctype.h>
#include <string.h>

enum { MAX_COUNT = 1000, MAX_NUMBER = 1000000000 };

static bool take(const char **text, const char *word) {
  while (isspace((unsigned char)**text)) ++*text;
  if (strncasecmp(*text, word, strlen(word)) != 0) return false;
  *text += strlen(word);
  return true;
}

static bool take_number(const char **text, int64_t *number) {
  take(text, "");
  if (!isdigit((unsigned char)**text)) return false;
  for (*number = 0; isdigit((unsigned char)**text) && *number <= MAX_NUMBER; ++*text)
    *number = *number * 10 + (**text - '0');
  return true;
}

// Each take_ function below returns what is wrong, or NULL.
static const char *take_term(const char **text, int sign, Dice *dice) {
  int64_t count = 1;
  int64_t sides = 0;
  bool has_count = take_number(text, &count);
  if (!take(text, "d")) {
    if (!has_count) return "expected dice or a number";
    dice->bonus += sign * count;
    return count > MAX_NUMBER ? "a number is too large" : NULL;
  }
  if (take(text, "%"))
    sides = 100;
  else if (!take_number(text, &sides))
    return "the number of sides is missing";
  if (sides < 1 || sides > MAX_NUMBER) return "a die has from 1 to 1000000000 sides";
  if (count < 1 || count > MAX_COUNT) return "a roll takes from 1 to 1000 dice";
  if (dice->term_count == DICE_MAX_TERMS) return "there are more than 8 kinds of dice";
  dice->terms[dice->term_count].count = count;
  dice->terms[dice->term_count].sides = sides;
  dice->terms[dice->term_count++].sign = sign;
  return NULL;
}

static const char *take_test(const char **text, Dice *dice) {
  if (take(text, "~=") || take(text, "!=")) {
    dice->passes_below = dice->passes_above = true;
  } else {
    dice->passes_below = take(text, "<");
    dice->passes_above = !dice->passes_below && take(text, ">");
    dice->passes_at = take(text, "==") || take(text, "=");
  }
  dice->is_test = dice->passes_below || dice->passes_at || dice->passes_above;
  if (!dice->is_test) return NULL;
  int sign = take(text, "-") ? -1 : 1;
  if (!take_number(text, &dice->target)) return "the number to compare with is missing";
  dice->target *= sign;
  return NULL;
}

static const char *take_dice(const char *text, Dice *dice) {
  const char *problem = take_term(&text, 1, dice);
  while (!problem) {
    if (take(&text, "+"))
      problem = take_term(&text, 1, dice);
    else if (take(&text, "-"))
      problem = take_term(&text, -1, dice);
    else
      break;
  }
  if (!problem) problem = take_test(&text, dice);
  if (problem) return problem;
  take(&text, "");
  if (*text) return "there is more after the roll";
  return dice->term_count ? NULL : "there is no die in it";
}

bool dice_parse(const char *text, Dice *dice, Error *error) {
  *dice = (Dice){0};
  const char *problem = take_dice(text, dice);
  if (!problem) return true;
  return fail(error, "cannot read the dice '%.60s': %s; write them like '2d6+1' or 'd1000>995'",
              text, problem);
}

int64_t dice_roll(const Dice *dice, Random *random) {
  int64_t total = dice->bonus;
  for (int term = 0; term < dice->term_count; term++)
    for (int die = 0; die < dice->terms[term].count; die++)
      total += dice->terms[term].sign *
               (1 + (int64_t)random_below(random, (uint64_t)dice->terms[term].sides));
  return total;
}

bool dice_pass(const Dice *dice, Random *random) {
  int64_t total = dice_roll(dice, random);
  if (total == dice->target) return dice->passes_at;
  return total < dice->target ? dice->passes_below : dice->passes_above;
}
