#include "scenery/catalog.h"

#include <stdlib.h>
#include <string.h>

/* A frame of no duration stops Tiled's animation, so it gets the longest that amc allows. */
static const double LONGEST_KEYFRAME = 1e6;

static bool is_sheet(const amc_map_tileset *tileset) {
    return *tileset->image.path;
}

/* Tiled cuts a sheet by the size of its image, whatever the file says. */
static bool count_sheet(const char *function, const amc_map_tileset *tileset, size_t *count) {
    const amc_map_image *image = &tileset->image;
    amc_map_prefix prefix = amc_map_prefix_of(function, image->place);
    amc_vec2 size = amc_addon_read_image(prefix.text, image->path, NULL, NULL);
    if (size.x == 0) return false;
    int columns = amc_map_tiles_along(tileset, (int)size.x, tileset->tile_width);
    int rows = amc_map_tiles_along(tileset, (int)size.y, tileset->tile_height);
    if (columns > AMC_MAX_SHEET_SIDE || rows > AMC_MAX_SHEET_SIDE) {
        return amc_addon_refuse(prefix.text, "%s has %d by %d tiles; it may have %d each way",
                                image->path, columns, rows, AMC_MAX_SHEET_SIDE);
    }
    *count = (size_t)columns * (size_t)rows;
    return tileset->used_count <= *count ||
           amc_addon_refuse(prefix.text,
                            "tile %u is outside %s, which is %.0f by %.0f and holds %d tiles",
                            tileset->used_count - 1, image->path, size.x, size.y, columns * rows);
}

static bool count_tiles(const char *function, amc_tile_catalog *catalog, size_t *keyframe_count) {
    const amc_map *map = catalog->placement->map;
    for (size_t i = 0; i < map->tileset_count; i++) {
        const amc_map_tileset *tileset = map->tilesets[i];
        amc_tile_catalog_section *section = &catalog->sections[i];
        *section = (amc_tile_catalog_section){catalog->tile_count, tileset->described_count,
                                              tileset->preserves_aspect};
        if (is_sheet(tileset) && !count_sheet(function, tileset, &section->count)) return false;
        size_t copies = section->has_transposed ? 2 : 1;
        catalog->tile_count += copies * section->count;
        for (size_t t = 0; t < tileset->described_count; t++)
            *keyframe_count += copies * tileset->tiles[t].frame_count;
        if (catalog->tile_count > AMC_MAX_TILES || *keyframe_count > AMC_MAX_TILES) {
            return amc_map_refuse(function, tileset->place,
                                  "the tilesets have more than %d tiles or frames of animation",
                                  AMC_MAX_TILES);
        }
    }
    return true;
}

static bool load_sheet(const char *function, const amc_map_tileset *tileset,
                       amc_level_textures *textures, amc_tile *tiles, size_t count) {
    amc_texture_desc cut = {.margin = tileset->margin,
                            .spacing = (int)fmin(tileset->spacing, AMC_MAX_TEXTURE_SIZE),
                            .frame_width = tileset->tile_width,
                            .frame_height = tileset->tile_height};
    const char *id = amc_level_textures_load(function, textures, &tileset->image, cut);
    for (size_t i = 0; i < count; i++) tiles[i] = (amc_tile){id, (int)i};
    return id != NULL;
}

/* This is a tile of a collection, which has an image. */
typedef struct member {
    const amc_map_tile *tile;
} member;

static int compare_images(const member *a, const member *b) {
    amc_color first = a->tile->image.transparent, second = b->tile->image.transparent;
    int order = strcmp(a->tile->image.path, b->tile->image.path);
    return order ? order : (first > second) - (first < second);
}

static int compare_members(const void *a, const void *b) {
    const member *first = a, *second = b;
    int order = compare_images(first, second);
    return order ? order : (first->tile > second->tile) - (first->tile < second->tile);
}

/* Makes one texture of members that have the same image, with a frame for each. */
static bool load_members(const char *function, amc_tile_catalog *catalog,
                         const amc_map_tileset *tileset, amc_level_textures *textures,
                         const member *members, size_t count) {
    amc_image_rect *frames = calloc(count, sizeof *frames);
    if (!frames) return amc_addon_refuse(function, "out of memory");
    for (size_t i = 0; i < count; i++) {
        const amc_map_tile *tile = members[i].tile;
        amc_vec2 size =
            amc_tile_pixel_size(catalog->placement, (amc_map_tile_ref){tileset, tile->id});
        amc_map_rect part = amc_tile_is_part(tile) ? tile->part : (amc_map_rect){0};
        frames[i] = (amc_image_rect){part.x, part.y, (int)size.x, (int)size.y};
    }
    const char *id =
        amc_level_textures_load(function, textures, &members->tile->image,
                                (amc_texture_desc){.frames = frames, .frame_count = count});
    free(frames);
    amc_tile *tiles = &catalog->tiles[catalog->sections[tileset->index].first];
    for (size_t i = 0; i < count; i++)
        tiles[members[i].tile - tileset->tiles] = (amc_tile){id, (int)i};
    return id != NULL;
}

static bool load_collection(const char *function, amc_tile_catalog *catalog,
                            const amc_map_tileset *tileset, amc_level_textures *textures) {
    member *members = calloc(tileset->described_count, sizeof *members);
    if (!members) return amc_addon_refuse(function, "out of memory");
    size_t count = 0;
    for (size_t i = 0; i < tileset->described_count; i++) {
        if (*tileset->tiles[i].image.path) members[count++].tile = &tileset->tiles[i];
    }
    qsort(members, count, sizeof *members, compare_members);
    bool loaded = true;
    for (size_t first = 0, end = 0; loaded && first < count; first = end) {
        while (end < count && end - first < AMC_MAX_LISTED_FRAMES &&
               compare_images(&members[first], &members[end]) == 0)
            end++;
        loaded = load_members(function, catalog, tileset, textures, members + first, end - first);
    }
    free(members);
    return loaded;
}

/* Gives a tile its keyframes, but for any whose tile has no image. */
static void animate(amc_tile_catalog *catalog, const amc_map_tileset *tileset,
                    const amc_map_tile *described, amc_tile *tile) {
    amc_keyframe *keyframes = &catalog->keyframes[catalog->keyframe_count];
    for (size_t i = 0; described && i < described->frame_count; i++) {
        amc_map_frame frame = described->frames[i];
        const amc_tile *shown =
            amc_tile_catalog_find(catalog, (amc_map_tile_ref){tileset, frame.tile});
        if (!shown || !shown->texture) continue;
        double seconds = frame.milliseconds > 0 ? frame.milliseconds / 1000.0 : LONGEST_KEYFRAME;
        keyframes[tile->keyframe_count++] =
            (amc_keyframe){shown->texture, shown->frame, fmin(seconds, LONGEST_KEYFRAME)};
        tile->keyframes = keyframes;
    }
    catalog->keyframe_count += tile->keyframe_count;
}

static void lay_out(amc_tile_catalog *catalog, const amc_map_tileset *tileset) {
    amc_tile_catalog_section section = catalog->sections[tileset->index];
    for (size_t i = 0; i < section.count; i++) {
        amc_map_tile_ref ref = {tileset, is_sheet(tileset) ? (uint32_t)i : tileset->tiles[i].id};
        amc_tile *tile = &catalog->tiles[section.first + i];
        amc_bounds box = amc_place_tile_box(catalog->placement, ref);
        tile->size = amc_vec2_sub(box.max, box.min);
        tile->offset = box.min;
        tile->empty = !tile->texture;
        animate(catalog, tileset, amc_map_find_tile(tileset, ref.id), tile);
        if (!section.has_transposed) continue;
        ref.flags = AMC_MAP_FLIP_DIAGONAL;
        tile[section.count] = *tile;
        tile[section.count].offset = amc_place_tile_box(catalog->placement, ref).min;
    }
}

bool amc_tile_catalog_load(const char *function, amc_tile_catalog *catalog,
                           const amc_placement *placement, amc_level_textures *textures) {
    const amc_map *map = placement->map;
    *catalog =
        (amc_tile_catalog){placement, calloc(map->tileset_count + 1, sizeof *catalog->sections)};
    if (!catalog->sections) return amc_addon_refuse(function, "out of memory");
    size_t keyframe_count = 0;
    if (!count_tiles(function, catalog, &keyframe_count)) return false;
    catalog->tiles = calloc(catalog->tile_count + 1, sizeof *catalog->tiles);
    catalog->keyframes = calloc(keyframe_count + 1, sizeof *catalog->keyframes);
    if (!catalog->tiles || !catalog->keyframes) return amc_addon_refuse(function, "out of memory");

    for (size_t i = 0; i < map->tileset_count; i++) {
        const amc_map_tileset *tileset = map->tilesets[i];
        amc_tile_catalog_section section = catalog->sections[i];
        if (!section.count) continue;
        bool loaded = is_sheet(tileset) ? load_sheet(function, tileset, textures,
                                                     &catalog->tiles[section.first], section.count)
                                        : load_collection(function, catalog, tileset, textures);
        if (!loaded) return false;
        lay_out(catalog, tileset);
    }
    return true;
}

void amc_tile_catalog_free(amc_tile_catalog *catalog) {
    free(catalog->sections);
    free(catalog->tiles);
    free(catalog->keyframes);
}

const amc_tile *amc_tile_catalog_find(const amc_tile_catalog *catalog, amc_map_tile_ref tile) {
    const amc_map_tileset *tileset = tile.tileset;
    amc_tile_catalog_section section = catalog->sections[tileset->index];
    size_t index = tile.id;
    if (!is_sheet(tileset)) {
        const amc_map_tile *described = amc_map_find_tile(tileset, tile.id);
        index = described ? (size_t)(described - tileset->tiles) : section.count;
    }
    if (index >= section.count) return NULL;
    if (section.has_transposed && amc_tile_is_transposed(catalog->placement->map, tile))
        index += section.count;
    return &catalog->tiles[section.first + index];
}

const amc_tile *amc_tile_catalog_get(const char *function, const amc_tile_catalog *catalog,
                                     amc_map_tile_ref tile) {
    const amc_tile *found = amc_tile_catalog_find(catalog, tile);
    if (!found)
        amc_map_refuse(function, tile.tileset->place, "the tileset has no tile %u", tile.id);
    return found;
}
