#include "read/tilesets.h"

#include "map/names.h"
#include "read/attributes.h"
#include "read/files.h"
#include "read/gids.h"
#include "read/objects.h"
#include "read/path.h"
#include "read/properties.h"
#include "read/sort.h"

#include <inttypes.h>

static int read_pixels(const amc_node *node, const char *name) {
    return amc_node_int(node, name, 0, AMC_MOST_PIXELS, 0);
}

static void read_frames(const amc_node *animation, amc_map_tile *tile) {
    size_t count = amc_node_count(animation, "frame");
    amc_map_frame *frames = amc_node_keep(animation, count, sizeof *frames);
    if (!frames) return;
    const amc_node *node = amc_node_child(animation, "frame");
    for (size_t i = 0; i < count; i++, node = amc_node_next_alike(node)) {
        frames[i].tile = (uint32_t)amc_node_int(node, "tileid", 0, (int)~AMC_MAP_FLAGS, 0);
        frames[i].milliseconds = amc_node_int(node, "duration", 0, INT32_MAX, 0);
    }
    tile->frames = frames;
    tile->frame_count = count;
}

/* The shapes of a tile have ids of their own. */
static void read_shapes(const amc_node *group, amc_map_tile *tile) {
    amc_map_reader *reader = group->document->reader;
    amc_reserve_object_ids(group);
    tile->shapes = amc_read_objects(group, &tile->shape_count);
    for (size_t i = 0; i < tile->shape_count; i++) {
        if (tile->shapes[i].shape != AMC_MAP_TILE) continue;
        (void)amc_reader_refuse(reader, tile->shapes[i].place,
                                "a tile as a collision shape is not supported");
    }
    /* Before Tiled 1.1, the group could have properties, which Tiled now gives to the tile. */
    tile->properties = amc_merge_properties(group, amc_read_properties(group), tile->properties);
}

static void read_tile(const amc_node *node, amc_map_tile *tile) {
    tile->place = amc_node_place(node);
    tile->class_name = amc_node_class(node);
    tile->properties = amc_read_properties(node);
    tile->image = amc_node_image(node);
    tile->part.x = read_pixels(node, "x");
    tile->part.y = read_pixels(node, "y");
    tile->part.width = read_pixels(node, "width");
    tile->part.height = read_pixels(node, "height");
    if (!tile->part.width || !tile->part.height) tile->part = (amc_map_rect){0};
    const amc_node *animation = amc_node_child(node, "animation");
    if (animation) read_frames(animation, tile);
    const amc_node *group = amc_node_child(node, "objectgroup");
    if (group) read_shapes(group, tile);
}

static void use_frames(const amc_node *node, amc_map_tileset *tileset, const amc_map_tile *tile) {
    for (size_t i = 0; i < tile->frame_count; i++) {
        uint32_t id = tile->frames[i].tile;
        if (amc_use_tile(node, tileset, id)) continue;
        (void)amc_node_refuse(
            node, "the animation shows tile %" PRIu32 ", which the tileset does not have", id);
    }
}

static void read_tiles(const amc_node *node, amc_map_tileset *tileset) {
    size_t count;
    const amc_keyed_node *sorted = amc_sort_children(node, "tile", "id", 0, &count);
    amc_map_tile *tiles = amc_node_keep(node, count, sizeof *tiles);
    if (!tiles) return;
    for (size_t i = 0; i < count; i++) {
        tiles[i].id = (uint32_t)sorted[i].number;
        read_tile(sorted[i].node, &tiles[i]);
    }
    tileset->tiles = tiles;
    tileset->described_count = count;
    for (size_t i = 0; i < count; i++) use_frames(sorted[i].node, tileset, &tiles[i]);
}

/* Tiled goes by the image. Other tools state a wrong size or a wrong count, so the larger holds. */
static void measure_sheet(const amc_node *node, amc_map_tileset *sheet) {
    if (!sheet->tile_width || !sheet->tile_height) {
        (void)amc_node_refuse(
            node, "a tileset with an image needs a tilewidth and a tileheight of at least 1");
        return;
    }
    int columns = amc_map_tiles_along(sheet, sheet->image.width, sheet->tile_width);
    int64_t fitting =
        (int64_t)columns * amc_map_tiles_along(sheet, sheet->image.height, sheet->tile_height);
    int64_t stated = amc_node_int(node, "tilecount", 0, INT32_MAX, 0);
    int64_t count = fitting > stated ? fitting : stated;
    sheet->tile_count = count < INT32_MAX ? (uint32_t)count : INT32_MAX;
    sheet->columns = fitting ? columns : amc_node_int(node, "columns", 0, INT32_MAX, 0);
}

static void read_drawing_rules(const amc_node *node, amc_map_tileset *tileset) {
    static const char *const sizes[] = {"tile", "grid", NULL};
    static const char *const fills[] = {"stretch", "preserve-aspect-fit", NULL};
    static const char *const grids[] = {"orthogonal", "isometric", NULL};
    tileset->object_alignment =
        (amc_map_alignment)amc_node_choice(node, "objectalignment", amc_map_alignment_names);
    tileset->is_drawn_at_grid_size = amc_node_choice(node, "tilerendersize", sizes);
    tileset->preserves_aspect = amc_node_choice(node, "fillmode", fills);
    const amc_node *offset = amc_node_child(node, "tileoffset");
    if (offset) tileset->offset = amc_node_vec2(offset, "x", "y", 0);

    const amc_node *grid = amc_node_child(node, "grid");
    if (grid) {
        tileset->has_isometric_grid = amc_node_choice(grid, "orientation", grids);
        tileset->grid_width = read_pixels(grid, "width");
        tileset->grid_height = read_pixels(grid, "height");
    }
    if (!tileset->grid_width || !tileset->grid_height) {
        tileset->grid_width = tileset->tile_width;
        tileset->grid_height = tileset->tile_height;
    }
}

static void *read_tileset(const amc_node *node) {
    amc_map_reader *reader = node->document->reader;
    if (*amc_node_raw(node, "source")) {
        (void)amc_node_refuse(node, "a tileset's own file cannot have a source");
    }
    amc_node_spend(node, AMC_BUDGET_TILESETS, 1);
    amc_map_tileset *tileset = amc_node_keep(node, 1, sizeof *tileset);
    if (!tileset) return NULL;
    tileset->index = reader->tileset_count++;
    reader->tilesets[tileset->index] = tileset;

    tileset->place = amc_node_place(node);
    tileset->name = amc_node_string(node, "name");
    tileset->class_name = amc_node_string(node, "class");
    tileset->properties = amc_read_properties(node);
    tileset->tile_width = read_pixels(node, "tilewidth");
    tileset->tile_height = read_pixels(node, "tileheight");
    tileset->margin = read_pixels(node, "margin");
    tileset->spacing = read_pixels(node, "spacing");
    tileset->image = amc_node_image(node);
    if (*tileset->image.path) measure_sheet(node, tileset);
    read_drawing_rules(node, tileset);
    read_tiles(node, tileset);
    return tileset;
}

void amc_read_tilesets(const amc_node *root) {
    size_t count;
    const amc_keyed_node *sorted = amc_sort_children(root, "tileset", "firstgid", 1, &count);
    amc_map_gid_range *ranges = amc_node_keep(root, count, sizeof *ranges);
    if (!ranges) return;
    for (size_t i = 0; i < count; i++) {
        const amc_node *node = sorted[i].node;
        const char *path = amc_resolve_path(node, amc_node_raw(node, "source"));
        ranges[i].first_gid = (uint32_t)sorted[i].number;
        ranges[i].tileset =
            *path ? amc_read_named_file(node, path, "tileset", read_tileset) : read_tileset(node);
        if (amc_node_failed(root)) return;
    }
    root->document->ranges = ranges;
    root->document->range_count = count;
}
