#include "import/image_color.h"

#include <lcms2.h>

static cmsHPROFILE profile_of_png(const ImageColor *color, cmsHPROFILE srgb) {
  static const double SRGB[] = {0.3127, 0.329, 0.64, 0.33, 0.3, 0.6, 0.15, 0.06};
  const double *xy = color->primaries[1] > 0 ? color->primaries : SRGB;
  // Programs write a gamma of 1 / 2.2 to mean sRGB's own curve.
  cmsToneCurve *curve = color->gamma > 0 && fabs(color->gamma * 2.2 - 1) > 0.02
                            ? cmsBuildGamma(NULL, 1 / color->gamma)
                            : cmsDupToneCurve(cmsReadTag(srgb, cmsSigRedTRCTag));
  if (!curve) return NULL;
  cmsHPROFILE made = cmsCreateRGBProfile(
      &(cmsCIExyY){xy[0], xy[1], 1},
      &(cmsCIExyYTRIPLE){{xy[2], xy[3], 1}, {xy[4], xy[5], 1}, {xy[6], xy[7], 1}},
      (cmsToneCurve *[]){curve, curve, curve});
  cmsFreeToneCurve(curve);
  return made;
}

// Many programs embed sRGB itself, which must change no pixel.
static bool changes_nothing(cmsHTRANSFORM transform, bool is_grey) {
  for (int i = 0; i < 512; i++) {
    Texel given = {(uint8_t)(i % 8 * 36), (uint8_t)(i / 8 % 8 * 36), (uint8_t)(i / 64 * 36)}, got;
    if (is_grey) given = (Texel){(uint8_t)i, (uint8_t)i, (uint8_t)i};
    cmsDoTransform(transform, &given, &got, 1);
    for (int k = 0; k < 3; k++)
      if (abs(given[k] - got[k]) > (given[k] ? 2 : 6)) return false;
  }
  return true;
}

static bool convert(Bitmap *bitmap, cmsHPROFILE profile, cmsHPROFILE srgb, bool has_inks) {
  bool is_grey = cmsGetColorSpace(profile) == cmsSigGrayData;
  cmsUInt32Number format = has_inks  ? TYPE_CMYK_8
                           : is_grey ? TYPE_GRAY_8 | EXTRA_SH(3)
                                     : TYPE_RGBA_8;
  cmsHTRANSFORM transform = cmsCreateTransform(
      profile, format, srgb, TYPE_RGBA_8, INTENT_PERCEPTUAL, is_grey ? cmsFLAGS_NOOPTIMIZE : 0);
  if (!transform) return false;
  if (has_inks || !changes_nothing(transform, is_grey))
    cmsDoTransform(transform, bitmap->texels, bitmap->texels,
                   (cmsUInt32Number)(bitmap->width * bitmap->height));
  cmsDeleteTransform(transform);
  return true;
}

bool image_to_srgb(Bitmap *bitmap, const ImageColor *color) {
  if (!color->has_inks && !color->profile.count && color->gamma == 0 && color->primaries[1] == 0)
    return true;
  cmsHPROFILE srgb = cmsCreate_sRGBProfile();
  if (!srgb) memory_exhausted();
  cmsHPROFILE profile =
      color->profile.count
          ? cmsOpenProfileFromMem(color->profile.at, (cmsUInt32Number)color->profile.count)
      : color->has_inks ? NULL
                        : profile_of_png(color, srgb);
  bool ok = profile && convert(bitmap, profile, srgb, color->has_inks);
  if (profile) cmsCloseProfile(profile);
  cmsCloseProfile(srgb);
  for (size_t i = 0; color->has_inks && i < bitmap->width * bitmap->height; i++) {
    Texel bare = ~bitmap->texels[i];
    for (int k = 0; k < 3 && !ok; k++) bitmap->texels[i][k] = (uint8_t)(bare[k] * bare[3] / 255);
    bitmap->texels[i][3] = 255;
  }
  return ok;
}
