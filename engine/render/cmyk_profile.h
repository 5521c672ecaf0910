// A printing press, as its CMYK profile describes it. Any thread may use one.
#pragma once

#include "base/text.h"
#include "paint/color.h"

typedef struct {
  Text profile;
  void *to_inks, *to_proof, *to_lab, *to_printed_lab; // lcms2's transforms.
} Press;

Press *press_open(const char *path, Error *error);
void press_close(Press *press);

// These take opaque pixels as cairo keeps them. The first gives four inks for each.
void press_separate(const Press *press, const uint32_t *pixels, size_t count, uint8_t *inks);
void press_proof(const Press *press, uint32_t *pixels, size_t count);

// How far an opaque colour lies from the nearest that the press can print, in CIEDE2000.
double press_shortfall(const Press *press, Rgba color);

// The sRGB profile, always as the same bytes. The caller frees them.
Bytes srgb_profile(void);
