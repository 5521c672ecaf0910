#include "paint/css.h"

#include <ctype.h>

#include "geom/vec.h"

typedef struct {
  double number;
  bool percent;
} Component;

static bool parse_hex(const char *digits, Color *color) {
  size_t count = strlen(digits);
  if (strspn(digits, "0123456789abcdef") != count) return false;
  if (count != 3 && count != 4 && count != 6 && count != 8) return false;
  Rgba packed = 0;
  for (size_t i = 0; i < count; i++) {
    Rgba digit = (Rgba)(isdigit((unsigned char)digits[i]) ? digits[i] - '0' : digits[i] - 'a' + 10);
    packed = count < 6 ? packed << 8 | digit * 17 : packed << 4 | digit;
  }
  *color = color_unpack(count % 3 ? packed : packed << 8 | 255);
  return true;
}

static bool take(const char **text, const char *word) {
  if (strncmp(*text, word, strlen(word)) != 0) return false;
  *text += strlen(word);
  return true;
}

// Reads three components and perhaps an alpha, up to a closing bracket that ends the text.
static bool parse_components(const char *text, Component parts[4]) {
  int count = 0;
  for (; *(text += strspn(text, " \t\n,/")) != ')'; count++) {
    if (count == 4) return false;
    parts[count] = (Component){0};
    if (take(&text, "none")) continue;
    char *end = NULL;
    double number = strtod(text, &end);
    if (end == text || !(fabs(number) < 1e9)) return false;
    text = end;
    if (take(&text, "turn"))
      number *= 360;
    else if (take(&text, "grad"))
      number *= 0.9;
    else if (take(&text, "rad"))
      number *= 180 / M_PI;
    else if (!take(&text, "deg"))
      parts[count].percent = take(&text, "%");
    parts[count].number = number;
  }
  return count >= 3 && !text[1];
}

// The component's value, where 100% stands for `full`.
static double value_of(Component part, double full) {
  return part.percent ? part.number / 100 * full : part.number;
}

static double share_of(Component part, double full) {
  return clamp(value_of(part, full) / full, 0, 1);
}

// A pure hue whose channels are moved to lie between `low` and `high`.
static Color from_hue(double hue, double low, double high, double alpha) {
  double channels[3];
  for (int i = 0; i < 3; i++) {
    double away = fabs(remainder(hue - 120 * i, 360));
    channels[i] = lerp(low, high, clamp(2 - away / 60, 0, 1));
  }
  return (Color){channels[0], channels[1], channels[2], alpha};
}

static double decode_a98(double channel) {
  return copysign(pow(fabs(channel), 563.0 / 256), channel);
}

static double decode_prophoto(double channel) {
  return fabs(channel) <= 1.0 / 32 ? channel / 16 : copysign(pow(fabs(channel), 1.8), channel);
}

static double decode_rec2020(double channel) {
  if (fabs(channel) < 0.0812428583) return channel / 4.5;
  return copysign(pow((fabs(channel) + 0.0992968268) / 1.0992968268, 1 / 0.45), channel);
}

#define SRGB_TO_XYZ                                                                                \
  {                                                                                                \
    0.4123907993, 0.3575843394, 0.1804807884, 0.2126390059, 0.7151686788, 0.0721923154,            \
        0.0193308187, 0.1191947798, 0.9505321522                                                   \
  }

static const struct {
  const char *name;
  double (*decode)(double channel);
  bool d50;
  double to_xyz[9];
} SPACES[] = {
    {"srgb ", color_decode, false, SRGB_TO_XYZ},
    {"srgb-linear ", NULL, false, SRGB_TO_XYZ},
    {"display-p3 ",
     color_decode,
     false,
     {0.4865709486, 0.2656676932, 0.1982172852, 0.2289745641, 0.6917385218, 0.0792869141, 0,
      0.0451133819, 1.0439443689}},
    {"a98-rgb ",
     decode_a98,
     false,
     {0.5766690429, 0.1855582379, 0.1882286462, 0.2973449753, 0.6273635663, 0.0752914585,
      0.0270313614, 0.0706888525, 0.9913375368}},
    {"prophoto-rgb ",
     decode_prophoto,
     true,
     {0.7977666449, 0.1351812974, 0.0313477341, 0.2880748288, 0.7118352342, 0.0000899369, 0, 0,
      0.8251046025}},
    {"rec2020 ",
     decode_rec2020,
     false,
     {0.6369580483, 0.1446169036, 0.1688809752, 0.2627002120, 0.6779980715, 0.0593017165, 0,
      0.0280726930, 1.0609850577}},
    {"xyz ", NULL, false, {1, 0, 0, 0, 1, 0, 0, 0, 1}},
    {"xyz-d65 ", NULL, false, {1, 0, 0, 0, 1, 0, 0, 0, 1}},
    {"xyz-d50 ", NULL, true, {1, 0, 0, 0, 1, 0, 0, 0, 1}},
};

static bool parse_in_space(const char *text, Color *color) {
  Component parts[4] = {[3] = {1, false}};
  text += strspn(text, " ");
  for (size_t space = 0; space < COUNT_OF(SPACES); space++) {
    if (!take(&text, SPACES[space].name)) continue;
    if (!parse_components(text, parts)) return false;
    double xyz[3] = {0};
    for (int i = 0; i < 9; i++) {
      double channel = value_of(parts[i % 3], 1);
      if (SPACES[space].decode) channel = SPACES[space].decode(channel);
      xyz[i / 3] += SPACES[space].to_xyz[i] * channel;
    }
    *color = color_from_xyz(xyz, SPACES[space].d50, share_of(parts[3], 1));
    return true;
  }
  return false;
}

static bool parse_function(const char *text, Color *color) {
  if (take(&text, "color(")) return parse_in_space(text, color);
  Component p[4] = {[3] = {1, false}};
  if (!parse_components(strchr(text, '(') + 1, p)) return false;
  double alpha = share_of(p[3], 1);
  if (take(&text, "rgb(") || take(&text, "rgba(")) {
    *color = (Color){share_of(p[0], 255), share_of(p[1], 255), share_of(p[2], 255), alpha};
  } else if (take(&text, "hsl(") || take(&text, "hsla(")) {
    double light = share_of(p[2], 100);
    double spread = share_of(p[1], 100) * lesser(light, 1 - light);
    *color = from_hue(p[0].number, light - spread, light + spread, alpha);
  } else if (take(&text, "hwb(")) {
    double white = share_of(p[1], 100), black = share_of(p[2], 100);
    double total = greater(1, white + black);
    *color = from_hue(p[0].number, white / total, 1 - black / total, alpha);
  } else {
    bool ok = take(&text, "ok");
    Vec tint = {value_of(p[1], ok ? 0.4 : 125), value_of(p[2], ok ? 0.4 : 125)};
    if (take(&text, "lch("))
      tint = vec_scale(vec_heading(p[2].number), greater(0, value_of(p[1], ok ? 0.4 : 150)));
    else if (!take(&text, "lab("))
      return false;
    *color = ok ? color_from_oklab((Oklab){share_of(p[0], 1), tint.x, tint.y, alpha})
                : color_from_cielab(100 * share_of(p[0], 100), tint.x, tint.y, alpha);
  }
  return true;
}

bool css_parse_color(const char *text, Color *color, Error *error) {
  char lower[160] = "";
  const char *start = text + strspn(text, " \t\n");
  size_t size = 0;
  for (; start[size] && size + 1 < sizeof lower; size++)
    lower[size] = (char)tolower((unsigned char)start[size]);
  while (size && isspace((unsigned char)lower[size - 1])) lower[--size] = '\0';
  const char *nearest = NULL;
  if (lower[0] == '#')
    return parse_hex(lower + 1, color) ||
           fail(error, "cannot read the colour '%.60s'; # takes 3, 4, 6 or 8 hex digits", text);
  if (strchr(lower, '('))
    return parse_function(lower, color) || fail(error,
                                                "cannot read the colour '%.60s'; write it like "
                                                "'rgb(200 80 40 / 50%%)' or 'oklch(0.7 0.1 250)'",
                                                text);
  if (css_named_color(lower, color, &nearest)) return true;
  if (parse_hex(lower, color))
    return fail(error, "unknown colour '%s'; did you mean '#%s'?", lower, lower);
  if (nearest) return fail(error, "unknown colour '%.60s'; did you mean '%s'?", text, nearest);
  return fail(error, "unknown colour '%.60s'; use a CSS colour such as 'teal' or '#0a6e6e'", text);
}
