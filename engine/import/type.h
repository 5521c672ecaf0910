// Text as outlines, laid out by Pango once, unhinted, at one large size.
#pragma once

#include "base/text.h"
#include "geom/column.h"
#include "geom/shapes.h"

typedef struct {
  const char *text;
  const char *name;                       // The family or the file, as the script gave it.
  const char *family;                     // Or NULL, with a font file.
  const char *font_file;                  // A path that the caller has allowed.
  double size, weight, tracking, leading; // `leading` is in ems, or 0 for the font's own.
  bool italic, justifies, is_open;
  const char *axes;     // As "wdth=80,slnt=-8", or NULL.
  const char *features; // As "smcp=1,liga=0", or NULL.
  double align;         // 0 for left, 0.5 for centre and 1 for right.
  double width;         // At which lines wrap, or 0.
  Vec at;
} TypeSpec;

typedef struct {
  Shapes *glyphs;  // One item for each glyph that has an outline.
  Column *lines;   // Each glyph's line, from 1.
  Column *spans;   // For each glyph in turn, the x of the middle of its advance, and that advance.
  double advance;  // Of the widest line.
  Text font_files; // The paths of those used, each followed by a newline.
  Text warnings;   // Likewise.
} Typeset;

// The caller owns all parts of the result. A font with no outlines for the text is refused.
bool type_set(const TypeSpec *spec, Typeset *result, Error *error);

// Whether a font has been installed or removed since this process first set any text.
bool type_fonts_have_changed(void);
