// A printing press, as its CMYK profile describes it. Any thread may use one.
#pragma once

#include "base/text.h"
#include "paint/color.h"

typedef struct {
  Text profile;
  void *to_inks, *to_proof, *to_lab, *to_printed_lab; // lcms2's transforms.
  char name[128];                                     // In ASCII.
  uint8_t blacks[256]; // For each grey, the black ink that stands for it alone.
} CmykProfile;

// The intent is perceptual, or else relative colorimetric with black point compensation.
CmykProfile *cmyk_open(const char *path, bool is_relative, Error *error);
void cmyk_close(CmykProfile *self);

// These take opaque pixels as cairo keeps them. The first gives four inks for each.
void cmyk_separate(const CmykProfile *self, const uint32_t *pixels, size_t count, uint8_t *inks);
void cmyk_proof(const CmykProfile *self, uint32_t *pixels, size_t count);

// The inks of one opaque colour. With `keeps_black`, a grey has black ink alone.
void cmyk_inks(const CmykProfile *self, Rgba color, bool keeps_black, uint8_t inks[4]);

// How far an opaque colour lies from the nearest that the press can print, in CIEDE2000.
double cmyk_shortfall(const CmykProfile *self, Rgba color);

// The sRGB profile, always as the same bytes. The caller frees them.
Bytes srgb_profile(void);

// Takes the solid greys' share out of each pixel, separates the rest, and adds theirs as black ink.
// `blacks` is a picture of them, as picture.h describes it.
void cmyk_separate_keeping_black(const CmykProfile *cmyk, uint32_t *pixels, const uint32_t *blacks,
                                 size_t count);
