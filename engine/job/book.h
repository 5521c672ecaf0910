// PDFs that are gathered from several pictures: a page for each seed, or a script's own pages.
#pragma once

#include "job/destinations.h"
#include "render/formats/pdf.h"

// The first page's recipe, less the digest and whatever else does not hold for all pages.
json_t *book_recipe(const Job *job, OutputKind kind, const json_t *first_page);

// Adds a copy, unless it is empty.
void book_add(Pdfs *pages, const Text *pdf);

// Writes each of the job's outputs of this kind. Returns an exit status.
int book_write(const Job *job, OutputKind kind, Pdfs *pages);

// Hands a worker's pages to its job, as one PDF. Returns an exit status.
int book_send(const Job *job, Pdfs *pages);
