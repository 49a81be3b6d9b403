/* Lists the parts of a level and the owners of its properties, and indexes them. */
#include "level.h"

#include <stdio.h>
#include <string.h>

uint64_t amc_hash_name(const char *name) {
    return amc_index_hash(AMC_HASH_START, name, strlen(name));
}

static bool list_parts(amc_level *level) {
    const amc_map *map = level->map;
    size_t object_count = 0;
    for (size_t i = 0; i < map->layer_count; i++) object_count += map->layers[i].object_count;
    level->part_count = object_count + map->layer_count;
    level->parts = amc_arena_take(&level->arena, level->part_count * sizeof *level->parts);
    level->cells = amc_arena_take(&level->arena, map->layer_count * sizeof *level->cells);
    if (!level->parts || !level->cells) return false;

    level->layers = level->parts + object_count;
    amc_level_part *part = level->parts;
    for (size_t i = 0; i < map->layer_count; i++) {
        const amc_map_layer *layer = &map->layers[i];
        level->layers[i] = (amc_level_part){.layer_part = &level->layers[i], .layer = layer};
        for (size_t j = 0; j < layer->object_count; j++) {
            *part = level->layers[i];
            part++->object = &layer->objects[j];
        }
    }
    return true;
}

static bool index_parts(amc_level *level) {
    for (const amc_level_part *part = level->parts; part < level->parts + level->part_count;
         part++) {
        const char *name = amc_part_name(part);
        if ((*name && !amc_index_add(&level->by_name, amc_hash_name(name), part)) ||
            (part->object && !amc_index_add(&level->by_object, (uintptr_t)part->object, part))) {
            return false;
        }
    }
    amc_index_sort(&level->by_name, 0);
    amc_index_sort(&level->by_object, 0);
    return true;
}

static void add_owner(amc_level *level, const amc_map_properties *properties,
                      const amc_map_place *place) {
    level->owners[level->owner_count++] = (amc_property_owner){properties, place};
}

static bool list_owners(amc_level *level) {
    const amc_map *map = level->map;
    size_t count = 1 + level->part_count;
    for (size_t i = 0; i < map->tileset_count; i++) count += map->tilesets[i]->described_count;
    level->owners = amc_arena_take(&level->arena, count * sizeof *level->owners);
    level->first_tile_owners = amc_arena_take(&level->arena, map->tileset_count * sizeof(size_t));
    if (!level->owners || !level->first_tile_owners) return false;

    add_owner(level, &map->properties, &map->place);
    for (const amc_level_part *part = level->parts; part < level->layers; part++)
        add_owner(level, &part->object->properties, &part->object->place);
    for (size_t i = 0; i < map->layer_count; i++)
        add_owner(level, &map->layers[i].properties, &map->layers[i].place);
    for (size_t i = 0; i < map->tileset_count; i++) {
        const amc_map_tileset *tileset = map->tilesets[i];
        level->first_tile_owners[i] = level->owner_count;
        for (size_t j = 0; j < tileset->described_count; j++)
            add_owner(level, &tileset->tiles[j].properties, &tileset->tiles[j].place);
    }
    return true;
}

static bool add_set(amc_index *index, const amc_map_properties *set) {
    return !set->count || amc_index_add(index, (uintptr_t)set->items, set);
}

/* This goes down one depth of nesting at a time. Many owners can share one array, and sorting lets
 * each array be searched only once. */
static bool index_members(amc_level *level) {
    amc_index *index = &level->members;
    for (size_t i = 0; i < level->owner_count; i++)
        if (!add_set(index, level->owners[i].properties)) return false;
    for (size_t first = 0, end; (end = index->count) > first; first = end) {
        amc_index_sort(index, first);
        for (size_t i = first; i < end; i++) {
            if (i > first && index->items[i].key == index->items[i - 1].key) continue;
            const amc_map_properties *set = index->items[i].value;
            for (size_t j = 0; j < set->count; j++)
                if (!add_set(index, &set->items[j].members)) return false;
        }
    }
    amc_index_sort(index, 0);
    return true;
}

static bool name_items(amc_level *level) {
    size_t longest = 0;
    for (size_t i = 0; i < level->members.count; i++) {
        const amc_map_properties *set = level->members.items[i].value;
        if (!*set->items->name && set->count > longest) longest = set->count;
    }
    level->item_names = amc_arena_take(&level->arena, longest * sizeof *level->item_names);
    for (size_t i = 0; level->item_names && i < longest; i++)
        snprintf(level->item_names[i], sizeof *level->item_names, "%u", (unsigned)i);
    return level->item_names != NULL;
}

bool amc_level_list_parts(const char *function, amc_level *level) {
    return (list_parts(level) && index_parts(level) && list_owners(level) && index_members(level) &&
            name_items(level)) ||
           amc_map_refuse(function, level->map->place, "out of memory");
}
