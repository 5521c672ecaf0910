// The Oklab matrices are Björn Ottosson's, and the others those of CSS Color 4.
#include "paint/color.h"

#include <pthread.h>

double color_decode(double channel) {
  double size = fabs(channel);
  return copysign(size <= 0.04045 ? size / 12.92 : pow((size + 0.055) / 1.055, 2.4), channel);
}

double color_encode(double light) {
  if (light >= 1) return 1;
  return light > 0.0031308 ? 1.055 * pow(light, 1 / 2.4) - 0.055 : greater(light, 0) * 12.92;
}

Oklab color_to_oklab(Color color) {
  double r = color_decode(color.r), g = color_decode(color.g), b = color_decode(color.b);
  double l = cbrt(0.4122214708 * r + 0.5363325363 * g + 0.0514459929 * b);
  double m = cbrt(0.2119034982 * r + 0.6806995451 * g + 0.1073969566 * b);
  double s = cbrt(0.0883024619 * r + 0.2817188376 * g + 0.6299787005 * b);
  return (Oklab){0.2104542553 * l + 0.7936177850 * m - 0.0040720468 * s,
                 1.9779984951 * l - 2.4285922050 * m + 0.4505937099 * s,
                 0.0259040371 * l + 0.7827717662 * m - 0.8086757660 * s, color.a};
}

static double cubed(double x) {
  return x * x * x;
}

// In linear light, unclipped.
static inline Color light_of(Oklab lab) {
  double l = cubed(lab.l + 0.3963377774 * lab.a + 0.2158037573 * lab.b);
  double m = cubed(lab.l - 0.1055613458 * lab.a - 0.0638541728 * lab.b);
  double s = cubed(lab.l - 0.0894841775 * lab.a - 1.2914855480 * lab.b);
  return (Color){4.0767416621 * l - 3.3077115913 * m + 0.2309699292 * s,
                 -1.2684380046 * l + 2.6097574011 * m - 0.3413193965 * s,
                 -0.0041960863 * l - 0.7034186147 * m + 1.7076147010 * s, lab.alpha};
}

static Color encoded(Color light) {
  return (Color){color_encode(light.r), color_encode(light.g), color_encode(light.b),
                 clamp(light.a, 0, 1)};
}

Color color_from_oklab(Oklab lab) {
  return encoded(light_of(lab));
}

// The curve is tabulated by the light's square root, in which it is nearly straight.
static double encode_roughly(double light) {
  enum { STEPS = 512 };
  static double table[STEPS + 2];
  if (table[STEPS + 1] == 0)
    for (int i = 0; i <= STEPS + 1; i++) table[i] = 1.055 * pow((double)i / STEPS, 2 / 2.4) - 0.055;
  if (!(light > 0.0031308 && light < 1)) return color_encode(light);
  double at = sqrt(light) * STEPS;
  return lerp(table[(int)at], table[(int)at + 1], at - (int)at);
}

Color color_from_oklab_roughly(Oklab lab) {
  Color light = light_of(lab);
  return (Color){encode_roughly(light.r), encode_roughly(light.g), encode_roughly(light.b),
                 clamp(light.a, 0, 1)};
}

// A step of light is narrower than any byte's, so it holds at most one threshold.
enum { LIGHT_STEPS = 4096 };
static double thresholds[257]; // The least light that rounds to each byte.
static uint8_t first_bytes[LIGHT_STEPS + 1];

static void tabulate_bytes(void) {
  for (int byte = 1; byte <= 256; byte++) thresholds[byte] = color_decode((byte - 0.5) / 255);
  for (int step = 0, byte = 0; step <= LIGHT_STEPS; step++) {
    byte += (double)step / LIGHT_STEPS >= thresholds[byte + 1];
    first_bytes[step] = (uint8_t)byte;
  }
}

static inline Rgba encoded_byte(double light) {
  light = clamp(light, 0, 1);
  Rgba byte = first_bytes[(int)(light * LIGHT_STEPS)];
  return byte + (light >= thresholds[byte + 1]);
}

Rgba color_pack_oklab(Oklab lab) {
  static pthread_once_t once = PTHREAD_ONCE_INIT;
  pthread_once(&once, tabulate_bytes);
  Color light = light_of(lab);
  return encoded_byte(light.r) << 24 | encoded_byte(light.g) << 16 | encoded_byte(light.b) << 8 |
         color_byte(light.a);
}

static bool fits(Oklab lab) {
  Color light = light_of(lab);
  return lesser(light.r, lesser(light.g, light.b)) > -2e-4 &&
         greater(light.r, greater(light.g, light.b)) < 1.002;
}

Color color_fit_oklab(Oklab lab) {
  lab.l = clamp(lab.l, 0, 1);
  if (fits(lab)) return color_from_oklab(lab);
  double kept = 0;
  for (int halving = 1; halving <= 24; halving++) {
    double more = kept + 1.0 / (1 << halving);
    if (fits((Oklab){lab.l, lab.a * more, lab.b * more, 1})) kept = more;
  }
  return color_from_oklab((Oklab){lab.l, lab.a * kept, lab.b * kept, lab.alpha});
}

Color color_from_xyz(const double xyz[3], bool d50, double alpha) {
  static const double TO_SRGB[2][9] = {
      {3.2409699419, -1.5373831776, -0.4986107603, -0.9692436363, 1.8759675015, 0.0415550574,
       0.0556300797, -0.2039769589, 1.0569715142},
      {3.1341358530, -1.6173859980, -0.4906622179, -0.9787954766, 1.9162543774, 0.0334428734,
       0.0719553926, -0.2289767598, 1.4053860351}};
  double light[3] = {0};
  for (int i = 0; i < 9; i++) light[i / 3] += TO_SRGB[d50][i] * xyz[i % 3];
  return encoded((Color){light[0], light[1], light[2], alpha});
}

Color color_from_cielab(double l, double a, double b, double alpha) {
  static const double D50_WHITE[] = {0.9642956764, 1, 0.8251046025};
  double y = (l + 16) / 116;
  double xyz[] = {y + a / 500, y, y - b / 200};
  for (int i = 0; i < 3; i++)
    xyz[i] = D50_WHITE[i] * (xyz[i] > 6.0 / 29 ? cubed(xyz[i]) : (116 * xyz[i] - 16) * 27 / 24389);
  return color_from_xyz(xyz, true, alpha);
}

Oklab oklab_mix(Oklab from, Oklab to, double t) {
  double alpha = lerp(from.alpha, to.alpha, t);
  if (alpha > 0) t = t * to.alpha / alpha;
  return (Oklab){lerp(from.l, to.l, t), lerp(from.a, to.a, t), lerp(from.b, to.b, t), alpha};
}
