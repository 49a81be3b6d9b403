#include "map/map.h"

#include "base/arena.h"

#include <stdlib.h>

void amc_map_free(amc_map *map) {
    if (map) amc_arena_free(map->arena);
}

amc_map_tile_ref amc_map_resolve_gid(const amc_map *map, uint32_t gid) {
    return amc_map_search_ranges(map->ranges, map->range_count, gid);
}

amc_map_tile_ref amc_map_search_ranges(const amc_map_gid_range *ranges, size_t count,
                                       uint32_t gid) {
    uint32_t plain = gid & ~AMC_MAP_FLAGS;
    size_t low = 0, high = count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (ranges[middle].first_gid <= plain) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    if (!low) return (amc_map_tile_ref){0};
    const amc_map_gid_range *range = &ranges[low - 1];
    return (amc_map_tile_ref){range->tileset, plain - range->first_gid, gid & AMC_MAP_FLAGS};
}

static int compare_tile_id(const void *id, const void *tile) {
    uint32_t wanted = *(const uint32_t *)id, found = ((const amc_map_tile *)tile)->id;
    return (wanted > found) - (wanted < found);
}

const amc_map_tile *amc_map_find_tile(const amc_map_tileset *tileset, uint32_t id) {
    if (!tileset || !tileset->described_count) return NULL;
    return bsearch(&id, tileset->tiles, tileset->described_count, sizeof *tileset->tiles,
                   compare_tile_id);
}

bool amc_map_has_tile(const amc_map_tileset *tileset, uint32_t id) {
    if (!tileset) return false;
    if (*tileset->image.path) return !tileset->tile_count || id < tileset->tile_count;
    const amc_map_tile *tile = amc_map_find_tile(tileset, id);
    return tile && *tile->image.path;
}

int amc_map_tiles_along(const amc_map_tileset *sheet, int image_side, int tile_side) {
    int room = image_side - sheet->margin + sheet->spacing;
    return room > 0 ? room / (tile_side + sheet->spacing) : 0;
}

const amc_map_object *amc_map_find_object(const amc_map *map, int id) {
    size_t low = 0, high = map->identified_count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (map->objects_by_id[middle]->id < id) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    bool is_found = low < map->identified_count && map->objects_by_id[low]->id == id;
    return is_found ? map->objects_by_id[low] : NULL;
}
