// The weight, italic, axes and features that a text asks of a loaded font.
#pragma once

#include "import/type_font.h"

// Loads a variable font again, with the text's axes and the one that makes it italic.
bool font_set_axes(const TypeSpec *spec, Font *font, Error *error);

// Names each weight, italic and feature that was asked for and that the font lacks.
void font_warn(const TypeSpec *spec, const Font *font, Text *warnings);
