// Finds and loads the font that a text asks for.
#pragma once

#include <pango/pangocairo.h>

#include "import/type.h"

enum { EM = 1024 }; // The size at which every font is loaded.

typedef struct {
  PangoContext *context;
  PangoFontDescription *face;
  PangoFont *loaded;
} Font;

// Call font_close if this succeeds. Each warning is followed by a newline.
bool font_open(const TypeSpec *spec, Font *font, Text *warnings, Error *error);
void font_close(Font *font);

// One of fontconfig's strings, such as FC_FAMILY, or NULL.
const char *font_property(PangoFont *font, const char *property, int index);

// False for a font of bitmaps, which cairo would trace pixel by pixel.
bool font_has_outlines(PangoFont *font);

// What the font has besides outlines, such as "bitmaps", or NULL.
const char *font_picture_kind(PangoFont *font);

// Says that the font's glyphs are of that kind, and returns false.
bool font_refuse(const TypeSpec *spec, const char *kind, Error *error);
