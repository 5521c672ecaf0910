// Debian's libtiff needs libjbig, which is under the GPL, for a rare kind of fax image. The bundle
// has this in its place: the same names, and a decoder that refuses every image. craze never
// writes JBIG, so the rest is never called.
#define UNUSED(name)                                                                               \
  int name(void);                                                                                  \
  int name(void) {                                                                                 \
    return 0;                                                                                      \
  }

UNUSED(jbg_dec_init)
UNUSED(jbg_dec_free)
UNUSED(jbg_dec_getimage)
UNUSED(jbg_dec_getsize)
UNUSED(jbg_newlen)
UNUSED(jbg_enc_init)
UNUSED(jbg_enc_out)
UNUSED(jbg_enc_free)

int jbg_dec_in(void);
int jbg_dec_in(void) {
  return -1; // Anything but 0 is a failure.
}

const char *jbg_strerror(void);
const char *jbg_strerror(void) {
  return "the bundle cannot read JBIG; save the TIFF with LZW or ZIP compression";
}
