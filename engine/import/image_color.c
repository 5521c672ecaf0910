#include "import/image_color.h"

#include <lcms2.h>

#include "base/threads.h"

static cmsHPROFILE profile_of_primaries(const ImageColor *color, cmsHPROFILE srgb) {
  static const double SRGB[] = {0.3127, 0.329, 0.64, 0.33, 0.3, 0.6, 0.15, 0.06};
  const double *xy = color->primaries[1] > 0 ? color->primaries : SRGB;
  cmsToneCurve *curve = color->gamma > 0 ? cmsBuildGamma(NULL, 1 / color->gamma)
                                         : cmsDupToneCurve(cmsReadTag(srgb, cmsSigRedTRCTag));
  if (!curve) return NULL;
  cmsHPROFILE made = cmsCreateRGBProfile(
      &(cmsCIExyY){xy[0], xy[1], 1},
      &(cmsCIExyYTRIPLE){{xy[2], xy[3], 1}, {xy[4], xy[5], 1}, {xy[6], xy[7], 1}},
      (cmsToneCurve *[]){curve, curve, curve});
  cmsFreeToneCurve(curve);
  return made;
}

static cmsHPROFILE profile_of(const ImageColor *color, cmsHPROFILE srgb) {
  if (color->model == IMAGE_LAB) return cmsCreateLab4Profile(NULL);
  if (color->profile.count)
    return cmsOpenProfileFromMem(color->profile.at, (cmsUInt32Number)color->profile.count);
  return color->model == IMAGE_CMYK ? NULL : profile_of_primaries(color, srgb);
}

static bool is_grey(cmsHPROFILE profile) {
  return cmsGetColorSpace(profile) == cmsSigGrayData;
}

static cmsHTRANSFORM transform_new(cmsHPROFILE profile, cmsHPROFILE srgb, ImageModel model,
                                   bool is_wide) {
  cmsUInt32Number depth = BYTES_SH(is_wide ? 2 : 1);
  cmsUInt32Number rgba = COLORSPACE_SH(PT_RGB) | CHANNELS_SH(3) | EXTRA_SH(1);
  cmsUInt32Number from = model == IMAGE_CMYK  ? COLORSPACE_SH(PT_CMYK) | CHANNELS_SH(4)
                         : model == IMAGE_LAB ? COLORSPACE_SH(PT_Lab) | CHANNELS_SH(3) | EXTRA_SH(1)
                         : is_grey(profile) ? COLORSPACE_SH(PT_GRAY) | CHANNELS_SH(1) | EXTRA_SH(3)
                                            : rgba;
  // lcms optimises these into a coarse table, which is several levels out near black and at the
  // edge of sRGB's gamut. Inks are such a table already.
  bool is_exact = is_grey(profile) || model == IMAGE_LAB || (is_wide && model == IMAGE_RGB);
  return cmsCreateTransform(profile, from | depth, srgb, rgba | depth, INTENT_PERCEPTUAL,
                            is_exact ? cmsFLAGS_NOOPTIMIZE : 0);
}

// Many programs embed sRGB itself, which must change no pixel.
static bool is_srgb(cmsHPROFILE profile, cmsHPROFILE srgb) {
  cmsHTRANSFORM transform = transform_new(profile, srgb, IMAGE_RGB, false);
  if (!transform) return false;
  bool is_same = true;
  for (int i = 0; i < 512 && is_same; i++) {
    Texel given = {(uint8_t)(i % 8 * 36), (uint8_t)(i / 8 % 8 * 36), (uint8_t)(i / 64 * 36)}, got;
    if (is_grey(profile)) given = (Texel){(uint8_t)i, (uint8_t)i, (uint8_t)i};
    cmsDoTransform(transform, &given, &got, 1);
    for (int k = 0; k < 3; k++)
      if (abs(given[k] - got[k]) > (given[k] ? 2 : 6)) is_same = false;
  }
  cmsDeleteTransform(transform);
  return is_same;
}

typedef struct {
  Bitmap *bitmap;
  cmsHTRANSFORM transform;
} Conversion;

// In place, so the fourth channel stays as it is.
static void convert_row(void *context, size_t y, int thread) {
  (void)thread;
  const Conversion *conversion = context;
  void *row = bitmap_row(conversion->bitmap, y);
  cmsDoTransform(conversion->transform, row, row, (cmsUInt32Number)conversion->bitmap->width);
}

static bool convert(Bitmap *bitmap, cmsHPROFILE profile, cmsHPROFILE srgb, ImageModel model) {
  if (model == IMAGE_RGB && is_srgb(profile, srgb)) return true;
  Conversion conversion = {bitmap, transform_new(profile, srgb, model, !bitmap->texels)};
  if (!conversion.transform) return false;
  threads_for(bitmap->height, convert_row, &conversion);
  cmsDeleteTransform(conversion.transform);
  return true;
}

// Puts alpha where the black ink was. Inks that no profile converted are mixed as ideal ones.
static void finish_inks(Bitmap *bitmap, const uint16_t *alpha, bool is_converted) {
  uint16_t max = bitmap_max_level(bitmap);
  for (size_t i = 0; i < bitmap->width * bitmap->height; i++) {
    WideTexel texel = bitmap_get(bitmap, i), bare = max - texel;
    for (int k = 0; k < 3 && !is_converted; k++)
      texel[k] = (uint16_t)((uint32_t)bare[k] * bare[3] / max);
    texel[3] = alpha ? alpha[i] : max;
    bitmap_set(bitmap, i, texel);
  }
}

bool image_to_srgb(Bitmap *bitmap, const ImageColor *color) {
  if (color->model == IMAGE_RGB && !color->profile.count && color->gamma == 0 &&
      color->primaries[1] == 0)
    return true;
  cmsHPROFILE srgb = cmsCreate_sRGBProfile();
  if (!srgb) memory_exhausted();
  cmsHPROFILE profile = profile_of(color, srgb);
  bool ok = profile && convert(bitmap, profile, srgb, color->model);
  if (profile) cmsCloseProfile(profile);
  cmsCloseProfile(srgb);
  if (color->model == IMAGE_CMYK) finish_inks(bitmap, color->ink_alpha, ok);
  return ok;
}
