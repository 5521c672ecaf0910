#include "job/book.h"

#include "job/destinations.h"
#include "job/names.h"
#include "job/recipe.h"

static json_t *book_recipe(const Job *job, const Text *first_page) {
  Text text = {0};
  PDF_FORMAT.read_recipe(first_page->at, first_page->count, &text);
  json_t *page = json_loadb(text.at, text.count, 0, NULL);
  if (!page) memory_exhausted();
  json_t *recipe = recipe_of_book(page, job->seeds);
  json_decref(page);
  array_free(&text);
  return recipe;
}

int book_write(const Job *job, Pdfs *pages) {
  Error error;
  json_t *recipe = book_recipe(job, &pages->at[0]);
  Text credits = {0};
  recipe_print(recipe, false, &credits);
  bool ok = true;
  for (size_t i = 0; ok && i < job->outputs.count; i++) {
    if (output_kind(job, job->outputs.at[i]) != OUTPUT_BOOK) continue;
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
