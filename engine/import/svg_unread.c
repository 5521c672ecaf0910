#include "import/svg_unread.h"

// Each between spaces. They are read, or cannot change a shape.
static const char HARMLESS[] =
    " id class style d points x y x1 y1 x2 y2 cx cy r rx ry width height href viewbox "
    "preserveaspectratio version "
    "baseprofile xmlns transform display visibility overflow opacity color fill fill-opacity "
    "fill-rule stroke "
    "stroke-width stroke-opacity stroke-linecap stroke-linejoin stroke-miterlimit stroke-dasharray "
    "stroke-dashoffset paint-order clip-path clip-rule clippathunits mask mask-type maskunits "
    "maskcontentunits "
    "systemlanguage requiredextensions requiredfeatures enable-background isolation role tabindex "
    "focusable lang "
    "name title label target rel type cursor pointer-events user-select zoomandpan "
    "contentscripttype "
    "contentstyletype externalresourcesrequired line-height letter-spacing word-spacing "
    "white-space direction "
    "writing-mode baseline-shift dominant-baseline alignment-baseline unicode-bidi "
    "block-progression inline-size "
    "kerning transform-box animation transition ";
static const char *const HARMLESS_STARTS[] = {"font",  "text-",  "shape-", "color-",    "image-",
                                              "stop-", "solid-", "flood-", "lighting-", "glyph-",
                                              "data-", "aria-",  "on",     "-",         NULL};

// At these values nothing is asked for.
static const char NEUTRAL[] = " none normal auto inherit initial unset transparent 0 ";

static bool is_listed(const char *list, const char *word) {
  char *spaced = g_strconcat(" ", word, " ", NULL);
  bool found = strcasestr(list, spaced);
  g_free(spaced);
  return found;
}

static bool is_harmless(const char *name, const char *value) {
  for (const char *const *start = HARMLESS_STARTS; *start; start++)
    if (g_str_has_prefix(name, *start)) return true;
  return !*value || strchr(name, ':') || is_listed(HARMLESS, name) || is_listed(NEUTRAL, value) ||
         (!strcmp(name, "vector-effect") && !strcmp(value, "non-scaling-stroke"));
}

static int compare_names(const void *a, const void *b) {
  return strcmp(*(const char *const *)a, *(const char *const *)b);
}

void svg_note_properties(SvgNotes *notes, const Element *element, GHashTable *style) {
  guint count = 0;
  const char **names = (const char **)g_hash_table_get_keys_as_array(style, &count);
  qsort((void *)names, count, sizeof *names, compare_names);
  for (const char **name = names; *name; name++) {
    if (is_harmless(*name, g_hash_table_lookup(style, *name))) continue;
    svg_skip(notes, g_str_has_prefix(*name, "marker")  ? "markers"
                    : !strcmp(*name, "filter")         ? "filters"
                    : !strcmp(*name, "mix-blend-mode") ? "blend modes (mix-blend-mode)"
                                                       : *name);
  }
  g_free((void *)names);
  for (size_t i = 0; i < element->children.count; i++)
    if (g_str_has_prefix(element->children.at[i]->name, "animate") ||
        svg_is(element->children.at[i], "set"))
      svg_skip(notes, "animation");
}

void svg_note_element(SvgNotes *notes, const Element *element) {
  const char *name = element->name + (g_str_has_prefix(element->name, "svg:") ? 4 : 0);
  if (is_listed(" text flowRoot ", name))
    svg_skip(notes, "text (convert it to paths)");
  else if (is_listed(" image foreignObject ", name))
    svg_skip(notes, svg_is(element, "image") ? "images" : "foreign objects");
  else if (!strchr(name, ':') && !xml_attribute(element, "xmlns") &&
           !is_listed(" defs title desc metadata style symbol clipPath mask marker pattern filter "
                      "linearGradient "
                      "radialGradient view font font-face color-profile cursor set animate "
                      "animateTransform "
                      "animateMotion ",
                      name))
    svg_skip(notes, name);
}
