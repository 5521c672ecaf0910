// Several seeds in one PDF, a page each.
#pragma once

#include "job/job.h"
#include "render/formats/pdf.h"

// Writes each of the job's books from the PDFs that its seeds made. Returns an exit status.
int book_write(const Job *job, Pdfs *pages);
