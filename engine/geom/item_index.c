#include "geom/item_index.h"

#include "geom/measure.h"
#include "geom/region.h"

typedef struct ItemIndex {
  Object object;
  BoxTree *tree;
  ARRAY(Region *) regions; // By item, NULL for a small one.
} ItemIndex;

static void destroy(void *object) {
  ItemIndex *index = object;
  object_drop(index->tree);
  for (size_t i = 0; i < index->regions.count; i++) object_drop(index->regions.at[i]);
  array_free(&index->regions);
}

static const ObjectType ITEM_INDEX_TYPE = {"item index", destroy};

void shapes_index_items(const Shapes *shapes) {
  if (shapes->item_index) return;
  ItemIndex *index = object_new(&ITEM_INDEX_TYPE, sizeof(ItemIndex));
  Box *boxes = NEW(Box, shapes_count(shapes));
  for (size_t item = 0; item < shapes_count(shapes); item++) {
    boxes[item] = item_bounds(shapes, item);
    size_t edges = 0;
    FOR_CONTOURS (contour, shapes, item) edges += contour->count * (contour->curved ? 8 : 1);
    bool is_large = edges > 200 || (edges > 32 && shapes_count(shapes) == 1);
    array_push(&index->regions, is_large ? region_of_rings(shapes, item) : NULL);
  }
  index->tree = box_tree_new(boxes, shapes_count(shapes));
  memory_free(boxes);
  ((Shapes *)shapes)->item_index = index;
}

uint32_t shapes_other_item_at(const Shapes *shapes, Vec point, uint32_t passed_over) {
  const double touching = 1e-9;
  shapes_index_items(shapes);
  uint32_t last = NONE;
  BoxSearch search = box_search(shapes->item_index->tree, box_grown(box_at(point), touching));
  for (uint32_t item; (item = box_search_next(&search)) != NONE;) {
    const Region *region = shapes->item_index->regions.at[item];
    if (item == passed_over || (last != NONE && item < last)) continue;
    if (region ? region_winding(region, point) || region_is_near(region, point, touching)
               : item_contains(shapes, item, point))
      last = item;
  }
  return last;
}
