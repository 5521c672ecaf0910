#include "field/prepared.h"

Preparation *preparations_find(Preparations *list, const void *owner, Preparer *prepare) {
  uint32_t known = map_get(&list->by_owner, (uintptr_t)owner);
  if (known != NONE) return list->all.at[known];
  Preparation *fresh = NEW(Preparation, 1);
  *fresh = (Preparation){object_keep(owner), prepare, BOX_EMPTY, BOX_EMPTY, INFINITY, 0, NULL};
  map_put(&list->by_owner, (uintptr_t)owner, (uint32_t)list->all.count);
  array_push(&list->all, fresh);
  return fresh;
}

void preparation_request(Preparation *preparation, Box area, double pixel) {
  preparation->wanted_area = box_union(preparation->wanted_area, area);
  preparation->wanted_pixel = lesser(preparation->wanted_pixel, pixel);
}

// Pictures of one size differ a little in their pixels, which are rounded to fit the page.
static bool still_fits(const Preparation *one) {
  return fabs(one->pixel / one->wanted_pixel - 1) < 0.005 &&
         box_holds(box_grown(one->area, 3 * one->pixel), one->wanted_area);
}

void preparations_make(const Preparations *list) {
  for (size_t i = 0; i < list->all.count; i++) {
    Preparation *one = list->all.at[i];
    if (!box_is_empty(one->wanted_area) && !still_fits(one)) {
      object_drop(one->made);
      one->area = one->wanted_area;
      one->pixel = one->wanted_pixel;
      one->made = one->prepare(one->owner, one->area, one->pixel);
    }
    one->wanted_area = BOX_EMPTY;
    one->wanted_pixel = INFINITY;
  }
}

void preparations_free(Preparations *list) {
  for (size_t i = 0; i < list->all.count; i++) {
    object_drop(list->all.at[i]->made);
    object_drop(list->all.at[i]->owner);
    memory_free(list->all.at[i]);
  }
  array_free(&list->all);
  map_free(&list->by_owner);
  *list = (Preparations){0};
}
