#include "render/style.h"

#include "base/map.h"
#include "base/random.h"
#include "base/sort.h"
#include "scene/cover.h"

// Eight bits hold an alpha above this closely enough, and let more items be drawn as one.
static const double FAINT = 0.25;

Style draw_style(const Draw *draw, size_t item) {
  Rgba color = draw->paint->colors ? draw->paint->colors[item] : draw->paint->color;
  double alpha = draw_item_alpha(draw, item);
  if (!alpha) return (Style){0};
  double width = draw->stroke ? per_item(draw->stroke->width, item) : 1;
  Rgba level = color_byte(alpha);
  return (Style){(color & ~255U) | (level ? level : 1), (float)width,
                 alpha > FAINT ? (float)level / 255 : (float)alpha};
}

StyleSummary draw_summarise(const Draw *draw) {
  StyleSummary found = {true, true, true, 1, 0, {0}};
  bool varies = draw_items_vary(draw);
  for (size_t item = 0; item < shapes_count(draw->shapes) && (varies || item == 0); item++) {
    Style style = draw_style(draw, item);
    if (!style.color) continue;
    if (!found.widest.color) found.widest = style;
    found.one_style &= style_equal(style, found.widest);
    found.one_color &= style.color >> 8 == found.widest.color >> 8;
    found.opaque &= rgba_is_opaque(style.color);
    found.least_alpha = (float)lesser(found.least_alpha, style.alpha);
    found.most_alpha = (float)greater(found.most_alpha, style.alpha);
    if (style.width > found.widest.width) found.widest = style;
  }
  return found;
}

uint32_t *draw_order_by_style(const Draw *draw) {
  size_t count = shapes_count(draw->shapes);
  uint64_t *groups = NEW(uint64_t, count);
  Map seen = {0};
  for (size_t item = 0; item < count; item++) {
    Style style = draw_style(draw, item);
    uint32_t words[3];
    memcpy(words, &style, sizeof words);
    uint64_t key = map_pair(words[0], words[1]) ^ random_scramble(words[2]);
    groups[item] = map_get(&seen, key);
    if (groups[item] == NONE) map_put(&seen, key, (uint32_t)(groups[item] = seen.count));
  }
  uint32_t *order = sort_order(groups, count);
  map_free(&seen);
  memory_free(groups);
  return order;
}
