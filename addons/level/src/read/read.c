#include "read/read.h"

#include "map/names.h"
#include "read/attributes.h"
#include "read/cells.h"
#include "read/files.h"
#include "read/layers.h"
#include "read/objects.h"
#include "read/properties.h"
#include "read/tilesets.h"

#include <string.h>

static int read_required(const amc_node *root, const char *name, int low, int high) {
    amc_node_require(root, name);
    return amc_node_int(root, name, low, high, low);
}

static void read_grid(const amc_node *root, amc_map *map) {
    static const char *const axes[] = {"y", "x", NULL}, *const indices[] = {"odd", "even", NULL};
    amc_node_require(root, "orientation");
    if (strcmp(amc_node_raw(root, "orientation"), "oblique") == 0) {
        (void)amc_node_refuse(root, "oblique maps are not supported");
    }
    map->orientation =
        (amc_map_orientation)amc_node_choice(root, "orientation", amc_map_orientation_names);
    map->is_infinite = amc_node_bool(root, "infinite", false);
    map->width = read_required(root, "width", !map->is_infinite, 2 * AMC_FARTHEST_CELL);
    map->height = read_required(root, "height", !map->is_infinite, 2 * AMC_FARTHEST_CELL);
    if (!map->is_infinite) amc_check_cell_counts(root, map->width, map->height);
    map->tile_width = read_required(root, "tilewidth", 1, AMC_MOST_PIXELS);
    map->tile_height = read_required(root, "tileheight", 1, AMC_MOST_PIXELS);

    if (map->orientation != AMC_MAP_STAGGERED && map->orientation != AMC_MAP_HEXAGONAL) return;
    map->staggers_x = amc_node_choice(root, "staggeraxis", axes);
    map->staggers_even = amc_node_choice(root, "staggerindex", indices);
    if (map->orientation == AMC_MAP_HEXAGONAL) {
        map->hexagon_side = amc_node_int(root, "hexsidelength", 0, AMC_MOST_PIXELS, 0);
    }
}

static void *read_map(const amc_node *root) {
    amc_map_reader *reader = root->document->reader;
    amc_map *map = amc_node_keep(root, 1, sizeof *map);
    if (!map) return NULL;
    map->place = amc_node_place(root);
    read_grid(root, map);
    map->render_order =
        (amc_map_render_order)amc_node_choice(root, "renderorder", amc_map_render_order_names);
    map->parallax_origin = amc_node_vec2(root, "parallaxoriginx", "parallaxoriginy", 0);
    map->background = amc_node_color(root, "backgroundcolor", 0);
    map->class_name = amc_node_string(root, "class");
    map->properties = amc_read_properties(root);
    amc_count_properties(root, map->properties);

    amc_read_tilesets(root);
    map->ranges = root->document->ranges;
    map->range_count = root->document->range_count;
    amc_reserve_object_ids(root);
    amc_read_layers(root, map);
    if (reader->has_failed) return NULL;
    amc_index_objects(root, map);
    return map;
}

/* Gives a map the lists that grew while it was read, without their spare room. */
static void keep_lists(const amc_node *start, amc_map *map) {
    const amc_map_reader *reader = start->document->reader;
    const amc_map_tileset **tilesets =
        amc_node_keep(start, reader->tileset_count, sizeof *tilesets);
    const char **files = amc_node_keep(start, reader->file_count, sizeof *files);
    if (!tilesets || !files) return;
    for (; map->tileset_count < reader->tileset_count; map->tileset_count++) {
        tilesets[map->tileset_count] = reader->tilesets[map->tileset_count];
    }
    map->tilesets = tilesets;
    map->files = memcpy(files, reader->paths, reader->file_count * sizeof *files);
    map->file_count = reader->file_count;
}

amc_map *amc_map_read(const char *function, const char *path) {
    if (!path) {
        amc_addon_refuse(function, "path is null");
        return NULL;
    }
    amc_map_reader reader = {.function = function};
    amc_node start = amc_node_at_line(&(amc_document){.reader = &reader, .path = path}, 0);
    reader.files = amc_node_take(&start, &reader.scratch, AMC_MOST_FILES, sizeof *reader.files);
    reader.paths = amc_node_take(&start, &reader.scratch, AMC_MOST_FILES, sizeof *reader.paths);
    reader.tilesets =
        amc_node_take(&start, &reader.scratch, AMC_MOST_TILESETS, sizeof *reader.tilesets);
    const char *kept = amc_node_keep_text(&start, path, strlen(path));

    amc_map *map = reader.has_failed ? NULL : amc_read_named_file(&start, kept, "map", read_map);
    if (map) keep_lists(&start, map);
    amc_arena_free(reader.scratch);
    if (!map || reader.has_failed) {
        amc_arena_free(reader.arena);
        return NULL;
    }
    map->arena = reader.arena;
    return map;
}
