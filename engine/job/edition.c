#include "job/edition.h"

#include "job/census.h"
#include "job/names.h"
#include "job/seeds.h"

json_t *edition_numbers(const json_t *seeds) {
  json_int_t size = (json_int_t)json_array_size(seeds);
  json_t *numbers = json_pack("{s{si sI}}", "", "number", 1, "size", size);
  for (json_int_t i = 0; i < size; i++) {
    json_t *key = trait_text(json_array_get(seeds, (size_t)i));
    json_object_set_new(numbers, json_string_value(key),
                        json_pack("{sI sI}", "number", i + 1, "size", size));
    json_decref(key);
  }
  return numbers;
}

json_t *edition_of(const json_t *numbers, const json_t *seed) {
  json_t *key = trait_text(seed), *found = json_object_get(numbers, json_string_value(key));
  json_decref(key);
  return found ? found : json_object_get(numbers, "");
}

static json_t *accepted_seeds(const Census *census) {
  json_t *seeds = json_array();
  for (size_t i = 0; i < json_array_size(census->rows); i++) {
    const json_t *row = json_array_get(census->rows, i);
    if (json_is_false(json_object_get(row, "rejected")))
      json_array_append(seeds, json_object_get(row, "seed"));
  }
  return seeds;
}

// What the script prints is shown when it is run in earnest.
static int take_silently(const Job *job, Census *census) {
  Job silent = *job;
  silent.is_silent = true;
  return census_take(&silent, census);
}

json_t *edition_accepted(const Job *job) {
  Census census;
  take_silently(job, &census);
  json_t *seeds = accepted_seeds(&census);
  census_free(&census);
  return seeds;
}

static int refuse_too_few(const Job *job, const Census *census) {
  Text said = {0};
  text_print(&said, "%zu of the %zu seeds pass", census->accepted, census->tried);
  if (job->take) text_print(&said, ", and --take asks for %zu", job->take);
  if (census->rejected) text_print(&said, "; the script rejected %zu", census->rejected);
  const json_t *all = json_object_get(job->settings, "where");
  for (size_t i = 0; !census->accepted && i < json_array_size(all); i++) {
    const char *name = json_string_value(json_object_get(json_array_get(all, i), "name")),
               *value = NULL, *separator = "";
    json_t *unused = NULL;
    text_print(&said, "; values of %s include ", name);
    json_object_foreach(json_object_get(census->seen, name), value, unused) {
      text_print(&said, "%s%s", separator, value);
      separator = ", ";
    }
  }
  Error error;
  fail(&error, "%s; give --seed a wider range, or ask for less", said.at);
  array_free(&said);
  return complain(&error, STATUS_FAILED);
}

static json_t *least_alike(const json_t *seeds, const Census *census, size_t count) {
  bool *is_chosen = signatures_choose(census->signatures.at, census->signatures.count, count);
  json_t *chosen = json_array();
  for (size_t i = 0; i < json_array_size(seeds); i++)
    if (is_chosen[i]) json_array_append(chosen, json_array_get(seeds, i));
  memory_free(is_chosen);
  return chosen;
}

static void adopt(Job *job, const Census *census) {
  json_t *accepted = accepted_seeds(census);
  json_decref(job->seeds);
  job->seeds = job->is_distinct ? least_alike(accepted, census, job->take) : json_incref(accepted);
  json_decref(accepted);
  job->is_numbered = true;
  job->owns_number = census->owns_number;
  json_object_del(job->settings, "where");
  Text list = {0};
  seeds_print(job->seeds, &list);
  inform("chose %zu of %zu seeds (%zu rejected): --seed %s", json_array_size(job->seeds),
         census->tried, census->rejected, list.at);
  array_free(&list);
}

int edition_choose(Job *job) {
  bool is_wanted = job->take || json_object_get(job->settings, "where");
  for (size_t i = 0; i < job->outputs.count && json_array_size(job->seeds) > 1; i++)
    is_wanted |= name_has(job->outputs.at[i], "number");
  if (!is_wanted) return STATUS_OK;
  Census census;
  // A seed that fails might pass elsewhere, and then every later print would have another number.
  int status = take_silently(job, &census);
  if (status == STATUS_OK && (!census.accepted || census.accepted < job->take))
    status = refuse_too_few(job, &census);
  if (status == STATUS_OK) adopt(job, &census);
  if (status == STATUS_FAILED && census.accepted && census.accepted >= job->take)
    inform(
        "nothing was drawn, since an edition's numbers depend on every seed; mend the seeds that "
        "fail, or end them with craze.reject");
  census_free(&census);
  return status;
}
