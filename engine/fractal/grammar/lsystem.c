#include "fractal/grammar/lsystem.h"

#include "base/random.h"

static const double MOST_SYMBOLS = 5e7;

static double total_length(const Rule *rule, const double *lengths) {
  double total = 0;
  for (size_t i = 0; i < rule->count; i++) total += lengths[rule->symbols[i]];
  return total;
}

// How many of the iterations stay within the limit, if every choice were the longest.
static uint32_t iterations_that_fit(const LSystem *system) {
  double *lengths = NEW(double, system->command_count), *next = NEW(double, system->command_count),
         work = 0;
  for (size_t i = 0; i < system->command_count; i++) lengths[i] = 1;
  uint32_t done = 0;
  for (; done < system->iterations; done++) {
    for (size_t i = 0; i < system->command_count; i++) {
      const Command *command = &system->commands[i];
      next[i] = command->rule_count == 0;
      for (uint32_t k = 0; k < command->rule_count; k++)
        next[i] = greater(next[i], total_length(&system->rules[command->first_rule + k], lengths));
    }
    SWAP(lengths, next);
    double length = total_length(&system->axiom, lengths);
    if (length > MOST_SYMBOLS || (work += length) > 20 * MOST_SYMBOLS) break;
  }
  memory_free(lengths);
  memory_free(next);
  return done;
}

static const Rule *choose(const Rule *rules, uint32_t count, Random *random) {
  if (count == 1) return rules;
  double left = 0;
  for (uint32_t i = 0; i < count; i++) left += rules[i].weight;
  left *= random_unit(random);
  while (--count && (left -= rules->weight) >= 0) rules++;
  return rules;
}

bool lsystem_expand(const LSystem *system, Word *word, Error *error) {
  uint32_t most = iterations_that_fit(system);
  if (most < system->iterations)
    return fail(error, "%u iterations would pass 50 million symbols; the most that fit is %u",
                system->iterations, most);
  Random random = random_from(system->seed);
  Word next = {0};
  array_append(word, system->axiom.symbols, system->axiom.count);
  for (uint32_t round = 0; round < system->iterations; round++) {
    next.count = 0;
    for (size_t i = 0; i < word->count; i++) {
      const Command *command = &system->commands[word->at[i]];
      const Rule *rule = command->rule_count ? choose(system->rules + command->first_rule,
                                                      command->rule_count, &random)
                                             : NULL;
      if (rule)
        array_append(&next, rule->symbols, rule->count);
      else
        array_push(&next, word->at[i]);
    }
    SWAP(*word, next);
  }
  array_free(&next);
  return true;
}
