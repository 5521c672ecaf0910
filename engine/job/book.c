#include "job/book.h"

#include "job/names.h"
#include "job/recipe.h"

json_t *book_recipe(const Job *job, OutputKind kind, const json_t *first_page) {
  json_t *recipe = json_copy((json_t *)first_page);
  json_object_del(recipe, "digest");
  if (json_object_get(json_object_get(recipe, "moment"), "page") && isnan(job->time)) {
    if (job->first_frame)
      recipe_set_last_frame(recipe, job->last_frame);
    else
      json_object_del(recipe, "moment");
  }
  if (kind == OUTPUT_PAGES) return recipe;
  json_object_del(recipe, "traits");
  json_object_del(recipe, "edition");
  json_object_set(recipe, "seeds", job->seeds);
  return recipe;
}

void book_add(Pdfs *pages, const Text *pdf) {
  if (!pdf->count) return;
  array_push(pages, (Text){0});
  text_add(&array_last(pages), pdf->at, pdf->count);
}

static Text first_recipe(const Pdfs *pages) {
  Text recipe = {0};
  PDF_FORMAT.read_recipe(pages->at[0].at, pages->at[0].count, &recipe);
  return recipe;
}

int book_send(const Job *job, Pdfs *pages) {
  Error error;
  Text recipe = first_recipe(pages);
  OutFile file = {.descriptor = job->memfile};
  bool ok = pdf_join(pages, recipe.at, &file, &error) &&
            (!file.failure ||
             fail(&error, "cannot keep the pages in memory: %s", strerror(file.failure)));
  array_free(&recipe);
  return ok ? STATUS_OK : complain(&error, STATUS_FAILED);
}

int book_write(const Job *job, OutputKind kind, Pdfs *pages) {
  Error error;
  Text stored = first_recipe(pages);
  json_t *first = json_loadb(stored.at, stored.count, 0, NULL);
  if (!first) memory_exhausted();
  array_free(&stored);
  json_t *recipe = book_recipe(job, kind, first);
  json_decref(first);
  Text credits = {0};
  recipe_print(recipe, false, &credits);
  bool ok = true;
  for (size_t i = 0; ok && i < job->outputs.count; i++) {
    if (output_kind(job, job->outputs.at[i]) != kind) continue;
    Text name = {0};
    OutFile file = {.descriptor = -1};
    ok = name_expand(job->outputs.at[i], recipe, NULL, &name, &error) &&
         outfile_open(&file, name.at, &error) && pdf_join(pages, credits.at, &file, &error) &&
         outfile_finish(&file, &error) && outfile_publish(&file, &error);
    outfile_close(&file);
    array_free(&name);
  }
  array_free(&credits);
  json_decref(recipe);
  return ok ? STATUS_OK : complain(&error, STATUS_FAILED);
}
