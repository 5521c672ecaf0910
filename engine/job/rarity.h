// What `craze traits` prints about a census.
#pragma once

#include "job/census.h"

void rarity_print_summary(const Census *census);
void rarity_print_csv(const Census *census);
void rarity_print_json(const Census *census);
