#include "base/map.h"

#include "base/random.h"

static MapSlot *find(const Map *map, uint64_t key) {
  size_t mask = map->capacity - 1;
  size_t at = random_scramble(key) & mask;
  while (map->slots[at].value != NONE && map->slots[at].key != key) at = (at + 1) & mask;
  return &map->slots[at];
}

static void grow(Map *map) {
  Map old = *map;
  map->capacity = old.capacity ? old.capacity * 2 : 64;
  map->slots = memory_resize(NULL, map->capacity, sizeof(MapSlot));
  memset(map->slots, 0xff, map->capacity * sizeof(MapSlot));
  for (size_t i = 0; i < old.capacity; i++)
    if (old.slots[i].value != NONE) *find(map, old.slots[i].key) = old.slots[i];
  memory_free(old.slots);
}

uint32_t map_get(const Map *map, uint64_t key) {
  return map->capacity ? find(map, key)->value : NONE;
}

uint32_t map_put(Map *map, uint64_t key, uint32_t value) {
  if (map->count * 3 >= map->capacity * 2) grow(map);
  MapSlot *slot = find(map, key);
  uint32_t replaced = slot->value;
  map->count += replaced == NONE;
  *slot = (MapSlot){key, value};
  return replaced;
}

void map_free(Map *map) {
  memory_free(map->slots);
  *map = (Map){0};
}
