#include "render/cmyk_profile.h"

#include <lcms2.h>

enum { PROFILE_MAX_BYTES = 64 << 20, DATE_OFFSET = 24 };

Bytes srgb_profile(void) {
  cmsHPROFILE made = cmsCreate_sRGBProfile();
  cmsUInt32Number size = 0;
  if (!made || !cmsSaveProfileToMem(made, NULL, &size)) memory_exhausted();
  Bytes bytes = {0};
  array_reserve(&bytes, size);
  if (!cmsSaveProfileToMem(made, bytes.at, &size)) memory_exhausted();
  bytes.count = size;
  cmsCloseProfile(made);
  static const uint8_t NEW_YEAR_2000[12] = {2000 >> 8, 2000 & 255, 0,
                                            1,         0,          1}; // lcms2 writes the time.
  memcpy(bytes.at + DATE_OFFSET, NEW_YEAR_2000, sizeof NEW_YEAR_2000);
  return bytes;
}

// Each grey gets the tint whose lightness lies as far from the paper's toward solid black's.
static bool match_blacks(CmykProfile *self, cmsHPROFILE cmyk, cmsHPROFILE lab) {
  cmsHTRANSFORM measure =
      cmsCreateTransform(cmyk, TYPE_CMYK_8, lab, TYPE_Lab_DBL, INTENT_RELATIVE_COLORIMETRIC, 0);
  if (!measure) return false;
  cmsCIELab tints[256], grey;
  for (int i = 0; i < 256; i++)
    cmsDoTransform(measure, (uint8_t[]){0, 0, 0, (uint8_t)i}, &tints[i], 1);
  for (int level = 1, ink = 255; level < 255; level++) {
    cmsDoTransform(self->to_lab, &(Rgba){(Rgba)level * 0x01010100U}, &grey, 1);
    while (ink > 0 && tints[ink].L < lerp(tints[255].L, tints[0].L, grey.L / 100)) ink--;
    self->blacks[level] = (uint8_t)ink;
  }
  self->blacks[0] = 255;
  cmsDeleteTransform(measure);
  return true;
}

static bool link_transforms(CmykProfile *self, cmsHPROFILE cmyk, bool is_relative) {
  cmsUInt32Number intent = is_relative ? INTENT_RELATIVE_COLORIMETRIC : INTENT_PERCEPTUAL,
                  flags = is_relative ? cmsFLAGS_BLACKPOINTCOMPENSATION : 0;
  Bytes bytes = srgb_profile();
  cmsHPROFILE srgb = cmsOpenProfileFromMem(bytes.at, (cmsUInt32Number)bytes.count),
              lab = cmsCreateLab4Profile(NULL);
  self->to_inks = cmsCreateTransform(srgb, TYPE_BGRA_8, cmyk, TYPE_CMYK_8, intent, flags);
  self->to_proof =
      cmsCreateProofingTransform(srgb, TYPE_BGRA_8, srgb, TYPE_BGRA_8, cmyk, intent,
                                 INTENT_RELATIVE_COLORIMETRIC, flags | cmsFLAGS_SOFTPROOFING);
  self->to_lab =
      cmsCreateTransform(srgb, TYPE_ABGR_8, lab, TYPE_Lab_DBL, INTENT_RELATIVE_COLORIMETRIC, 0);
  // Black is matched to the press's black both ways, so that only hue and chroma can fall short.
  self->to_printed_lab = cmsCreateMultiprofileTransform(
      (cmsHPROFILE[]){srgb, cmyk, cmyk, lab}, 4, TYPE_ABGR_8, TYPE_Lab_DBL,
      INTENT_RELATIVE_COLORIMETRIC, cmsFLAGS_BLACKPOINTCOMPENSATION | cmsFLAGS_NOOPTIMIZE);
  bool ok = self->to_inks && self->to_proof && self->to_lab && self->to_printed_lab &&
            match_blacks(self, cmyk, lab);
  cmsGetProfileInfoASCII(cmyk, cmsInfoDescription, "en", "US", self->name, sizeof self->name);
  cmsCloseProfile(lab);
  cmsCloseProfile(srgb);
  array_free(&bytes);
  return ok;
}

CmykProfile *cmyk_open(const char *path, bool is_relative, Error *error) {
  CmykProfile *self = NEW(CmykProfile, 1);
  bool ok = text_read_file(path, PROFILE_MAX_BYTES, &self->profile, error);
  cmsHPROFILE profile =
      ok ? cmsOpenProfileFromMem(self->profile.at, (cmsUInt32Number)self->profile.count) : NULL;
  ok = ok && (profile ||
              fail(error, "%s is not an ICC profile; ask the print shop for its .icc file", path));
  ok = ok &&
       (cmsGetColorSpace(profile) == cmsSigCmykData ||
        fail(error, "%s is not a CMYK profile; ask the print shop for the one of its press", path));
  ok = ok &&
       (link_transforms(self, profile, is_relative) ||
        fail(error, "%s cannot convert to CMYK and back; ask the print shop for its output profile",
             path));
  if (profile) cmsCloseProfile(profile);
  if (!ok) cmyk_close(self);
  return ok ? self : NULL;
}

void cmyk_close(CmykProfile *self) {
  if (!self) return;
  void *transforms[] = {self->to_inks, self->to_proof, self->to_lab, self->to_printed_lab};
  for (size_t i = 0; i < COUNT_OF(transforms); i++)
    if (transforms[i]) cmsDeleteTransform(transforms[i]);
  array_free(&self->profile);
  memory_free(self);
}

void cmyk_separate(const CmykProfile *self, const uint32_t *pixels, size_t count, uint8_t *inks) {
  cmsDoTransform(self->to_inks, pixels, inks, (cmsUInt32Number)count);
}

void cmyk_inks(const CmykProfile *self, Rgba color, bool keeps_black, uint8_t inks[4]) {
  cmyk_separate(self, &(uint32_t){color >> 8 | 0xff000000}, 1, inks);
  if (keeps_black && rgba_is_grey(color))
    memcpy(inks, (uint8_t[]){0, 0, 0, self->blacks[color >> 24]}, 4);
}

void cmyk_proof(const CmykProfile *self, uint32_t *pixels, size_t count) {
  cmsDoTransform(self->to_proof, pixels, pixels, (cmsUInt32Number)count);
}

double cmyk_shortfall(const CmykProfile *self, Rgba color) {
  cmsCIELab wanted, printed;
  cmsDoTransform(self->to_lab, &color, &wanted, 1);
  cmsDoTransform(self->to_printed_lab, &color, &printed, 1);
  return cmsCIE2000DeltaE(&wanted, &printed, 1, 1, 1);
}

void cmyk_separate_keeping_black(const CmykProfile *cmyk, uint32_t *pixels, const uint32_t *blacks,
                                 size_t count) {
  uint8_t(*channels)[4] = (uint8_t(*)[4])pixels;
  for (size_t i = 0; i < count; i++) {
    int rest = 255 - (int)(blacks[i] >> 16 & 255), level = (int)(blacks[i] & 255);
    for (int k = 0; rest && rest < 255 && k < 3; k++)
      channels[i][k] = (uint8_t)clamp((channels[i][k] - level) * 255.0 / rest + 0.5, 0, 255);
  }
  cmyk_separate(cmyk, pixels, count, channels[0]);
  for (size_t i = 0; i < count; i++) {
    uint32_t rest = 255 - (blacks[i] >> 16 & 255), ink = blacks[i] >> 8 & 255;
    for (int k = 0; rest < 255 && k < 4; k++)
      channels[i][k] =
          (uint8_t)lesser(channels[i][k] * rest / 255.0 + (k == 3 ? ink : 0) + 0.5, 255);
  }
}
