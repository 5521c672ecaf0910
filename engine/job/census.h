// Running a job's seeds for their traits, without writing any picture.
#pragma once

#include "job/job.h"
#include "job/likeness.h"

typedef struct {
  json_t *rows; // Of the seeds that --where lets through: `seed`, `traits`, `rejected`.
  ARRAY(Signature) signatures; // With --distinct, one for each row that is not rejected.
  json_t *seen;                // For each trait that any seed had, its first few values as keys.
  size_t tried, accepted, rejected;
  bool owns_number;
} Census;

// Without --distinct, it stops once --take is met. Returns the worst exit status. Whatever that is,
// call census_free.
int census_take(const Job *job, Census *census);
void census_free(Census *census);

// A trait's value as --set would give it. A new string.
json_t *trait_text(const json_t *value);

// "NAME=VALUE", "NAME>N" and the like, as an object with `name`, `test` and `value`.
json_t *where_parse(const char *text, Error *error);
