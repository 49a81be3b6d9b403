#include "read/gids.h"

#include <inttypes.h>
#include <stdio.h>

static amc_map_tile_ref resolve(const amc_node *node, uint32_t gid) {
    return amc_map_search_ranges(node->document->ranges, node->document->range_count, gid);
}

static bool use(const amc_node *node, amc_map_tile_ref tile) {
    if (!amc_map_has_tile(tile.tileset, tile.id)) return false;
    amc_map_tileset *tileset = node->document->reader->tilesets[tile.tileset->index];
    if (tileset->used_count <= tile.id) tileset->used_count = tile.id + 1;
    return true;
}

static void refuse(const amc_node *node, uint32_t gid, const char *user) {
    amc_map_tile_ref tile = resolve(node, gid);
    if (!tile.tileset) {
        (void)amc_node_refuse(node, "%s has the gid %" PRIu32 ", which is in no tileset", user,
                              gid);
        return;
    }
    const char *advice =
        *tile.tileset->image.path ? "; if its image has grown, save the tileset again" : "";
    (void)amc_node_refuse(
        node, "%s has the gid %" PRIu32 ", but the tileset \"%.80s\" has no tile %" PRIu32 "%s",
        user, gid, tile.tileset->name, tile.id, advice);
}

amc_map_tile_ref amc_use_gid(const amc_node *node, uint32_t gid) {
    amc_map_tile_ref tile = resolve(node, gid);
    if (use(node, tile)) return tile;
    refuse(node, gid, "the object");
    return (amc_map_tile_ref){0};
}

void amc_use_cells(const amc_node *node, amc_map_rect area, uint32_t *gids) {
    uint32_t *gid = gids;
    uint32_t previous = 0;
    for (int row = 0; row < area.height; row++) {
        for (int column = 0; column < area.width; column++, gid++) {
            uint32_t plain = *gid & ~AMC_MAP_FLAGS;
            if (!plain) *gid = 0;
            if (!plain || plain == previous) continue;
            previous = plain;
            if (use(node, resolve(node, plain))) continue;
            char cell[48];
            snprintf(cell, sizeof cell, "the cell (%d, %d)", area.x + column, area.y + row);
            refuse(node, *gid, cell);
            return;
        }
    }
}
