/* The pictures of tile layers and image layers. */
#include "scenery/scenery_data.h"

/* Tiled's flags have the same bits as amc's, except where they turn a hexagon. */
static uint32_t flags_of(const amc_map *map, uint32_t flags) {
    if (map->orientation != AMC_MAP_HEXAGONAL) return flags & ~AMC_MAP_TURN_120;
    return flags & AMC_MAP_FLIP_DIAGONAL ? (flags & ~AMC_MAP_FLIP_DIAGONAL) | AMC_TILE_TURN_60
                                         : flags;
}

static bool put_tile(const char *function, const amc_scenery *scenery, amc_tile_layer layer,
                     amc_cell cell, amc_map_tile_ref tile) {
    if (!tile.tileset) return amc_tile_layer_set_cell(layer, cell, 0);
    const amc_tile *found = amc_tile_catalog_get(function, &scenery->catalog, tile);
    if (!found) return false;
    uint32_t value = (uint32_t)(found - scenery->catalog.tiles) + 1;
    return amc_tile_layer_set_cell(layer, cell,
                                   value | flags_of(scenery->placement->map, tile.flags));
}

static bool put_chunk(const char *function, const amc_scenery *scenery, amc_tile_layer layer,
                      amc_cell first, const amc_map_chunk *chunk) {
    const uint32_t *gid = chunk->gids;
    for (int y = 0; y < chunk->area.height; y++) {
        for (int x = 0; x < chunk->area.width; x++) {
            amc_cell cell = {chunk->area.x - first.column + x, chunk->area.y - first.row + y};
            amc_map_tile_ref tile = amc_map_resolve_gid(scenery->placement->map, *gid++);
            if (!put_tile(function, scenery, layer, cell, tile)) return false;
        }
    }
    return true;
}

static amc_tile_layer_desc styled_as(const amc_scenery *scenery, const amc_map_layer *layer) {
    return (amc_tile_layer_desc){.color = amc_scenery_fade(layer->style.tint, layer->style.opacity),
                                 .layer = amc_scenery_draw_layer(scenery, layer),
                                 .additive = layer->blend == AMC_MAP_ADD};
}

static bool add_tiles(const char *function, amc_scenery *scenery, const amc_map_layer *layer,
                      amc_controlee owner) {
    const amc_map *map = scenery->placement->map;
    amc_layer_place place = amc_place_layer(scenery->placement, layer);
    amc_tile_layer_desc desc = styled_as(scenery, layer);
    desc.tiling = place.tiling;
    desc.tiles_of = scenery->first_tile_layer;
    if (!desc.tiles_of.id && scenery->catalog.tile_count) {
        desc.tiles = scenery->catalog.tiles;
        desc.tile_count = scenery->catalog.tile_count;
    }
    /* Tiled heeds the render order on an orthogonal map alone. */
    amc_map_render_order order =
        map->orientation == AMC_MAP_ORTHOGONAL ? map->render_order : AMC_MAP_RIGHT_DOWN;
    desc.right_to_left = order == AMC_MAP_LEFT_DOWN || order == AMC_MAP_LEFT_UP;
    desc.bottom_to_top = order == AMC_MAP_RIGHT_UP || order == AMC_MAP_LEFT_UP;

    amc_tile_layer added = amc_tile_layer_add(owner, &desc);
    if (!added.id) return false;
    if (!desc.tiles_of.id) scenery->first_tile_layer = added;
    for (size_t i = 0; i < layer->chunk_count; i++) {
        if (!put_chunk(function, scenery, added, place.first, &layer->chunks[i])) return false;
    }
    return true;
}

/* An image that repeats is a tile layer of one cell, and any other is a sprite. */
static bool add_image(const char *function, const amc_scenery *scenery, const amc_map_layer *layer,
                      const char *texture, amc_controlee owner) {
    amc_vec2 pixels = amc_texture_size(texture);
    double unit = scenery->placement->pixels_per_unit;
    amc_vec2 size = {pixels.x / unit, pixels.y / unit};
    amc_tile_layer_desc desc = styled_as(scenery, layer);
    if (!layer->repeats_x && !layer->repeats_y) {
        amc_sprite_desc sprite = {texture,    .size = size,        .pivot = {-0.5, 0.5},
                                  desc.color, .layer = desc.layer, .additive = desc.additive};
        return amc_sprite_add(owner, &sprite).id != 0;
    }
    if (!amc_check_cell_pixels(function, scenery->placement, layer->place, pixels)) return false;
    desc.tiling = (amc_tiling){1, 1, size};
    desc.cells = &(const uint32_t){1};
    desc.texture = texture;
    desc.repeat_x = layer->repeats_x;
    desc.repeat_y = layer->repeats_y;
    return amc_tile_layer_add(owner, &desc).id != 0;
}

bool amc_scenery_add_layer(const char *function, amc_scenery *scenery, const amc_map_layer *layer,
                           amc_controlee owner) {
    if (!scenery->is_drawn) return true;
    if (layer->kind == AMC_MAP_TILE_LAYER) return add_tiles(function, scenery, layer, owner);
    const char *texture = scenery->layer_textures[layer - scenery->placement->map->layers];
    return !texture || add_image(function, scenery, layer, texture, owner);
}

bool amc_scenery_set_cell(const char *function, const amc_scenery *scenery, amc_controlee owner,
                          amc_cell cell, amc_map_tile_ref tile) {
    amc_tile_layer layer = scenery->is_drawn ? amc_tile_layer_of(owner) : (amc_tile_layer){0};
    return !layer.id || put_tile(function, scenery, layer, cell, tile);
}
