#include "read/gids.h"

#include <amc/texture.h>

#include <inttypes.h>
#include <stdio.h>

static amc_map_tile_ref resolve(const amc_node *node, uint32_t gid) {
    return amc_map_search_ranges(node->document->ranges, node->document->range_count, gid);
}

/* People add rows to a sheet's image and paint with them, without saving the tileset again, since
 * Tiled goes by the image. If there is no image to go by, the tile is simply unknown. */
static void measure_image(const amc_node *node, amc_map_tileset *sheet) {
    amc_map_reader *reader = node->document->reader;
    FILE *image = reader->has_failed ? NULL : fopen(sheet->image.path, "rb");
    if (!image) return;
    fclose(image);
    amc_map_prefix prefix = amc_map_prefix_of(reader->function, sheet->image.place);
    amc_vec2 size = amc_addon_read_image(prefix.text, sheet->image.path, NULL, NULL);
    reader->has_failed = size.x == 0;
    int columns = amc_map_tiles_along(sheet, (int)size.x, sheet->tile_width);
    uint32_t count =
        (uint32_t)(columns * amc_map_tiles_along(sheet, (int)size.y, sheet->tile_height));
    if (count <= sheet->tile_count) return;
    sheet->columns = columns;
    sheet->tile_count = count;
}

bool amc_use_tile(const amc_node *node, amc_map_tileset *tileset, uint32_t id) {
    if (*tileset->image.path && !amc_map_has_tile(tileset, id)) measure_image(node, tileset);
    if (!amc_map_has_tile(tileset, id)) return false;
    if (tileset->used_count <= id) tileset->used_count = id + 1;
    return true;
}

static bool use(const amc_node *node, amc_map_tile_ref tile) {
    return tile.tileset &&
           amc_use_tile(node, node->document->reader->tilesets[tile.tileset->index], tile.id);
}

static void refuse(const amc_node *node, uint32_t gid, const char *user) {
    amc_map_tile_ref tile = resolve(node, gid);
    if (!tile.tileset) {
        (void)amc_node_refuse(node, "%s has the gid %" PRIu32 ", which is in no tileset", user,
                              gid);
        return;
    }
    (void)amc_node_refuse(
        node, "%s has the gid %" PRIu32 ", but the tileset \"%.80s\" has no tile %" PRIu32, user,
        gid, tile.tileset->name, tile.id);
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
