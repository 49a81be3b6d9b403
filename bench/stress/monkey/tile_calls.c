/* The monkey's calls on tilings and tile layers. */
#include "monkey.h"

enum { MOST_TILES = 3, MOST_KEYFRAMES = 2 };

amc_tiling any_tiling(monkey *m) {
    amc_tiling tiling = {0};
    tiling.columns = any_int(m, 1, MOST_CELLS_ACROSS - 1);
    tiling.rows = any_int(m, 1, MOST_CELLS_ACROSS - 1);
    tiling.cell_size.x = any_optional(m, 0.5, 2);
    tiling.cell_size.y = any_optional(m, 0.5, 2);
    if (odds_of(m, 500)) tiling.orientation = (amc_orientation)any_int(m, 0, AMC_STAGGERED_COLUMNS);
    if (tiling.orientation >= AMC_STAGGERED_ROWS || is_spiteful(m)) {
        tiling.hexagon_side = any_optional(m, 0, 0.5);
        tiling.stagger_even = odds_of(m, 500);
    }
    return tiling;
}

amc_cell any_cell(monkey *m) {
    int column = any_int(m, 0, 3);
    return (amc_cell){column, any_int(m, 0, 3)};
}

static uint32_t any_value(monkey *m) {
    uint32_t flags = odds_of(m, 500) ? (uint32_t)amc_rng_bits(&m->rng) & AMC_TILE_FLAGS : 0;
    return (uint32_t)any_int(m, 0, 1) | flags;
}

static amc_tile any_tile(monkey *m, amc_keyframe keyframes[MOST_KEYFRAMES]) {
    amc_tile tile = {.empty = odds_of(m, 100)};
    if (odds_of(m, 200)) tile.texture = any_name(m);
    tile.frame = any_int(m, 0, 0);
    tile.size.x = any_optional(m, 0.1, 3);
    tile.size.y = any_optional(m, 0.1, 3);
    tile.offset = any_vector(m, 1);
    if (odds_of(m, 700)) return tile;
    for (size_t i = 0; i < MOST_KEYFRAMES; i++) {
        keyframes[i].texture = odds_of(m, 200) ? any_name(m) : NULL;
        keyframes[i].frame = any_int(m, 0, 0);
        keyframes[i].seconds = any_number(m, 0.001, 0.1);
    }
    tile.keyframes = is_spiteful(m) ? NULL : keyframes;
    tile.keyframe_count = is_spiteful(m) ? SIZE_MAX : MOST_KEYFRAMES;
    return tile;
}

static void add_layer(monkey *m, amc_controlee owner) {
    uint32_t cells[MOST_CELLS_ACROSS * MOST_CELLS_ACROSS];
    amc_keyframe keyframes[MOST_TILES][MOST_KEYFRAMES];
    amc_tile tiles[MOST_TILES];
    uint32_t usual = any_value(m);
    for (size_t i = 0; i < COUNT_OF(cells); i++) cells[i] = odds_of(m, 20) ? any_value(m) : usual;
    for (size_t i = 0; i < MOST_TILES; i++) tiles[i] = any_tile(m, keyframes[i]);

    amc_tile_layer_desc desc = {any_tiling(m)};
    if (desc.tiling.columns <= MOST_CELLS_ACROSS && desc.tiling.rows <= MOST_CELLS_ACROSS)
        desc.cells = odds_of(m, 800) ? cells : NULL;
    if (odds_of(m, 200)) desc.tiles_of.id = any_handle(m, TILE_LAYERS);
    if (!desc.tiles_of.id || is_spiteful(m)) {
        desc.texture = odds_of(m, 500) ? any_name(m) : NULL;
        desc.tile_count = is_spiteful(m) ? SIZE_MAX : (size_t)amc_rng_int(&m->rng, 0, MOST_TILES);
        desc.tiles = (desc.tile_count > 0) != is_spiteful(m) ? tiles : NULL;
    }
    desc.color = any_color(m);
    desc.layer = any_int(m, -3, 3);
    desc.additive = odds_of(m, 200);
    desc.right_to_left = odds_of(m, 500);
    desc.bottom_to_top = odds_of(m, 500);
    desc.repeat_x = odds_of(m, 100);
    desc.repeat_y = odds_of(m, 100);
    ADD(500, TILE_LAYERS, amc_tile_layer_add(owner, is_spiteful(m) ? NULL : &desc));
}

void call_tile_layers(monkey *m) {
    amc_controlee owner = {any_handle(m, CONTROLEES)};
    add_layer(m, owner);

    amc_tile_layer layer = {any_handle(m, TILE_LAYERS)};
    amc_cell cell = any_cell(m);
    LOOK(100, READ, !(layer = amc_tile_layer_of(owner)).id);
    TRY(100, CHANGE, amc_tile_layer_remove(layer));
    TRY(500, CHANGE, amc_tile_layer_set_cell(layer, cell, any_value(m)));
    TRY(200, CHANGE, amc_tile_layer_set_color(layer, any_color(m)));
    TRY(200, READ, amc_tile_layer_owner(layer).id);
    TRY(200, READ, amc_tile_layer_tiling(layer).columns);
    LOOK(200, READ, amc_tile_layer_is_alive(layer));
    LOOK(500, READ, amc_tile_layer_cell(layer, cell));

    /* These two check nothing, so a tiling that is not finite may give a point that is not. */
    amc_tiling tiling = any_tiling(m);
    LOOK(200, ANY_SIDE, isnan(sum_of(amc_cell_center(tiling, cell))) != 0);
    LOOK(200, ANY_SIDE, amc_cell_at(tiling, any_vector(m, 9)).column);
}
