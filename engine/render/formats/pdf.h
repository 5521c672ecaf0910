// PDFs of several pages.
#pragma once

#include "render/formats/format.h"

typedef ARRAY(Text) Pdfs;

// Writes the pages of all these PDFs of ours as one, with the first's title.
bool pdf_join(const Pdfs *parts, const char *recipe, OutFile *file, Error *error);
void pdfs_free(Pdfs *parts);
