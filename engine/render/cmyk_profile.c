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

static bool link_transforms(Press *press, cmsHPROFILE cmyk) {
  Bytes bytes = srgb_profile();
  cmsHPROFILE srgb = cmsOpenProfileFromMem(bytes.at, (cmsUInt32Number)bytes.count),
              lab = cmsCreateLab4Profile(NULL);
  press->to_inks = cmsCreateTransform(srgb, TYPE_BGRA_8, cmyk, TYPE_CMYK_8, INTENT_PERCEPTUAL, 0);
  press->to_proof =
      cmsCreateProofingTransform(srgb, TYPE_BGRA_8, srgb, TYPE_BGRA_8, cmyk, INTENT_PERCEPTUAL,
                                 INTENT_RELATIVE_COLORIMETRIC, cmsFLAGS_SOFTPROOFING);
  press->to_lab =
      cmsCreateTransform(srgb, TYPE_ABGR_8, lab, TYPE_Lab_DBL, INTENT_RELATIVE_COLORIMETRIC, 0);
  // Black is matched to the press's black both ways, so that only hue and chroma can fall short.
  press->to_printed_lab = cmsCreateMultiprofileTransform(
      (cmsHPROFILE[]){srgb, cmyk, cmyk, lab}, 4, TYPE_ABGR_8, TYPE_Lab_DBL,
      INTENT_RELATIVE_COLORIMETRIC, cmsFLAGS_BLACKPOINTCOMPENSATION | cmsFLAGS_NOOPTIMIZE);
  cmsCloseProfile(lab);
  cmsCloseProfile(srgb);
  array_free(&bytes);
  return press->to_inks && press->to_proof && press->to_lab && press->to_printed_lab;
}

Press *press_open(const char *path, Error *error) {
  Press *press = NEW(Press, 1);
  bool ok = text_read_file(path, PROFILE_MAX_BYTES, &press->profile, error);
  cmsHPROFILE profile =
      ok ? cmsOpenProfileFromMem(press->profile.at, (cmsUInt32Number)press->profile.count) : NULL;
  ok = ok && (profile ||
              fail(error, "%s is not an ICC profile; ask the print shop for its .icc file", path));
  ok = ok &&
       (cmsGetColorSpace(profile) == cmsSigCmykData ||
        fail(error, "%s is not a CMYK profile; ask the print shop for the one of its press", path));
  ok = ok &&
       (link_transforms(press, profile) ||
        fail(error, "%s cannot convert to CMYK and back; ask the print shop for its output profile",
             path));
  if (profile) cmsCloseProfile(profile);
  if (!ok) press_close(press);
  return ok ? press : NULL;
}

void press_close(Press *press) {
  if (!press) return;
  void *transforms[] = {press->to_inks, press->to_proof, press->to_lab, press->to_printed_lab};
  for (size_t i = 0; i < COUNT_OF(transforms); i++)
    if (transforms[i]) cmsDeleteTransform(transforms[i]);
  array_free(&press->profile);
  memory_free(press);
}

void press_separate(const Press *press, const uint32_t *pixels, size_t count, uint8_t *inks) {
  cmsDoTransform(press->to_inks, pixels, inks, (cmsUInt32Number)count);
}

void press_proof(const Press *press, uint32_t *pixels, size_t count) {
  cmsDoTransform(press->to_proof, pixels, pixels, (cmsUInt32Number)count);
}

double press_shortfall(const Press *press, Rgba color) {
  cmsCIELab wanted, printed;
  cmsDoTransform(press->to_lab, &color, &wanted, 1);
  cmsDoTransform(press->to_printed_lab, &color, &printed, 1);
  return cmsCIE2000DeltaE(&wanted, &printed, 1, 1, 1);
}
