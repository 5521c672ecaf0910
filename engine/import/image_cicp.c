#include "import/image_cicp.h"

enum { UNSPECIFIED = 2, TRANSFER_PQ = 16, TRANSFER_HLG = 18 };

// White, red, green and blue as x and y, or NULL.
static const double *primaries_of(int code) {
  static const double PRIMARIES[][8] = {
      [1] = {0.3127, 0.329, 0.64, 0.33, 0.3, 0.6, 0.15, 0.06},        // BT.709 and sRGB
      [4] = {0.31, 0.316, 0.67, 0.33, 0.21, 0.71, 0.14, 0.08},        // NTSC of 1953
      [5] = {0.3127, 0.329, 0.64, 0.33, 0.29, 0.6, 0.15, 0.06},       // PAL
      [6] = {0.3127, 0.329, 0.63, 0.34, 0.31, 0.595, 0.155, 0.07},    // SMPTE 170M
      [7] = {0.3127, 0.329, 0.63, 0.34, 0.31, 0.595, 0.155, 0.07},    // SMPTE 240M
      [8] = {0.31, 0.316, 0.681, 0.319, 0.243, 0.692, 0.145, 0.049},  // Film
      [9] = {0.3127, 0.329, 0.708, 0.292, 0.17, 0.797, 0.131, 0.046}, // BT.2020
      [11] = {0.314, 0.351, 0.68, 0.32, 0.265, 0.69, 0.15, 0.06},     // DCI-P3
      [12] = {0.3127, 0.329, 0.68, 0.32, 0.265, 0.69, 0.15, 0.06},    // Display P3
      [22] = {0.3127, 0.329, 0.63, 0.34, 0.295, 0.605, 0.155, 0.077}, // EBU 3213
  };
  return code < (int)COUNT_OF(PRIMARIES) && PRIMARIES[code][0] > 0 ? PRIMARIES[code] : NULL;
}

// As ImageColor has it, or NaN.
static double gamma_of(int transfer) {
  switch (transfer) {
  case 1: // BT.709, BT.601 and BT.2020 give a camera's curve. They are shown as BT.1886 says.
  case 6:
  case 14:
  case 15: return 1 / 2.4;
  case 13: return 0;
  case 4: return 1 / 2.2;
  case 5: return 1 / 2.8;
  case 8: return 1;
  default: return NAN;
  }
}

// Video puts black at 16 and white at 235, times 256 at 16 bits.
static void expand_range(Bitmap *bitmap) {
  double max = bitmap_max_level(bitmap), unit = (max + 1) / 256;
  for (size_t i = 0; i < bitmap->width * bitmap->height; i++) {
    WideTexel texel = bitmap_get(bitmap, i);
    for (int k = 0; k < 3; k++)
      texel[k] = (uint16_t)lrint(clamp((texel[k] / unit - 16) / 219, 0, 1) * max);
    bitmap_set(bitmap, i, texel);
  }
}

bool image_apply_cicp(StoredImage *image, const uint8_t codes[4], Error *error) {
  ImageColor *color = &image->color;
  int transfer = codes[1];
  if (transfer == TRANSFER_PQ || transfer == TRANSFER_HLG) {
    fail(error, "it is an HDR picture (%s), which craze %s; export it as SDR, in sRGB",
         transfer == TRANSFER_PQ ? "PQ" : "HLG",
         color->profile.count ? "shows only as its colour profile has it" : "cannot show");
    return color->profile.count > 0;
  }
  const double *primaries = primaries_of(codes[0]);
  double gamma = gamma_of(transfer);
  bool is_rgb = codes[2] == 0, is_full_range = codes[3] != 0;
  if (!is_full_range) expand_range(image->bitmap);
  if (primaries && !isnan(gamma) && is_rgb) {
    array_free(&color->profile);
    memcpy(color->primaries, primaries, sizeof color->primaries);
    color->gamma = gamma;
  } else if (!color->profile.count && (!is_rgb || (!primaries && codes[0] != UNSPECIFIED) ||
                                       (isnan(gamma) && transfer != UNSPECIFIED))) {
    fail(error,
         "it names a colour space that craze does not know (cICP %d/%d/%d), so its colours are a "
         "guess; export it as sRGB",
         codes[0], transfer, codes[2]);
  }
  return true;
}
