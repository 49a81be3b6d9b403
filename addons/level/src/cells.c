/* The level has each cell as it was loaded. Changes go into *pages*: copies of a run of cells, each
 * made when the first of those changes, and each a block that snapshots hold. So a layer
 * that stays as it is takes next to none of the Application's heap. */
#include "cells.h"

#include <amc/controlee.h>
#include <amc/manager.h>
#include <amc/snapshot.h>

#include <stdlib.h>
#include <string.h>

enum { PAGE_CELLS = 4096 };

/* This is the data of a tile layer's Controlee. */
typedef struct layer_state {
    /* This is null until a cell collides. */
    amc_body grid;
    /* The pages from this one on are all null. */
    size_t page_end;
    uint32_t *pages[];
} layer_state;

/* This is a cell of a tile layer, or a place outside it. */
typedef struct spot {
    const amc_level *level;
    const amc_level_part *layer;
    const amc_level_cells *cells;
    layer_state *state;
    amc_transform pose;
    amc_cell cell;
    bool is_inside;
    size_t index;
} spot;

static size_t count_of(const amc_level_cells *cells) {
    return (size_t)cells->tiling.columns * (size_t)cells->tiling.rows;
}

amc_data amc_cells_data(const amc_level_cells *cells) {
    size_t pages = (count_of(cells) + PAGE_CELLS - 1) / PAGE_CELLS;
    return (amc_data){NULL, pages ? sizeof(layer_state) + pages * sizeof(uint32_t *) : 0};
}

void amc_cells_cleanup(amc_controlee layer) {
    layer_state *state = amc_controlee_data(layer);
    for (size_t i = 0; i < state->page_end; i++) {
        amc_memory_free(state->pages[i]);
        state->pages[i] = NULL;
    }
}

static uint32_t value_of(const amc_level *level, const amc_level_cells *cells, uint32_t gid) {
    return amc_tile_kinds_value(cells->kinds, amc_map_resolve_gid(level->map, gid));
}

static bool refuse_unfit(const char *function, const amc_level *level, uint32_t gid) {
    amc_map_tile_ref tile = amc_map_resolve_gid(level->map, gid);
    return amc_map_refuse(function, amc_map_find_tile(tile.tileset, tile.id)->place,
                          "the tile's shapes reach past 256 cells or have more than 4096 parts, so "
                          "it cannot collide in a tile layer; place it as an object");
}

bool amc_cells_check(const char *function, const amc_level *level, const amc_level_cells *cells,
                     bool *collide) {
    const uint32_t *gids = cells->gids;
    bool sees_all = cells->kinds->has_unfit_tile;
    *collide = false;
    for (size_t i = 0, count = count_of(cells);
         i < count && (sees_all || (cells->kinds->count && !*collide)); i++) {
        if (!gids[i] || (i && gids[i] == gids[i - 1])) continue;
        uint32_t value = value_of(level, cells, gids[i]);
        if (value == AMC_UNFIT_TILE) return refuse_unfit(function, level, gids[i]);
        *collide |= value != 0;
    }
    return true;
}

bool amc_cells_add_grid(const char *function, const amc_level *level, const amc_level_part *layer) {
    const amc_level_cells *cells = &level->cells[layer - level->layers];
    size_t count = count_of(cells);
    uint32_t *values = calloc(count, sizeof *values);
    if (!values) return amc_map_refuse(function, layer->layer->place, "out of memory");
    const uint32_t *gids = cells->gids;
    for (size_t i = 0; i < count; i++) {
        if (!gids[i]) continue;
        values[i] = i && gids[i] == gids[i - 1] ? values[i - 1] : value_of(level, cells, gids[i]);
    }
    layer_state *state = amc_controlee_data(layer->controlee);
    state->grid =
        amc_grid_add(layer->controlee, &(amc_grid_desc){.tiling = cells->tiling,
                                                        .cells = values,
                                                        .kinds = cells->kinds->kinds,
                                                        .kind_count = cells->kinds->count});
    free(values);
    return state->grid.id != 0;
}

/* A layer that has been removed can still be read until its cleanup. */
static bool locate(const char *function, amc_addon_access access, amc_controlee layer,
                   amc_vec2 point, spot *at) {
    if (!amc_addon_allows(function, access)) return false;
    at->layer = amc_level_part_of(function, layer, &at->level);
    if (!at->layer || at->layer->object || at->layer->layer->kind != AMC_MAP_TILE_LAYER) {
        amc_addon_refuse(function, "layer is not the Controlee of a level's tile layer");
        return false;
    }
    if (access != AMC_ADDON_READ && !amc_controlee_is_alive(layer)) {
        amc_addon_refuse(function, "the layer has been removed");
        return false;
    }
    const double most = AMC_MAX_COORDINATE;
    at->state = amc_controlee_data(layer);
    if (!at->state || !amc_addon_check_range(function, "point.x", point.x, -most, most) ||
        !amc_addon_check_range(function, "point.y", point.y, -most, most)) {
        return false;
    }
    at->cells = &at->level->cells[at->layer - at->level->layers];
    at->pose = amc_controlee_world_transform(layer);
    amc_tiling tiling = at->cells->tiling;
    amc_vec2 local = amc_vec2_rotate(amc_vec2_sub(point, at->pose.position), -at->pose.angle);
    amc_vec2 scale = at->pose.scale;
    /* A layer that is scaled to nothing holds no point. */
    amc_cell cell = at->cell =
        scale.x == 0 || scale.y == 0
            ? (amc_cell){-1, -1}
            : amc_cell_at(tiling, amc_v2(local.x / scale.x, local.y / scale.y));
    at->is_inside =
        cell.column >= 0 && cell.column < tiling.columns && cell.row >= 0 && cell.row < tiling.rows;
    at->index = at->is_inside ? (size_t)cell.row * (size_t)tiling.columns + (size_t)cell.column : 0;
    return true;
}

static uint32_t gid_at(const spot *at) {
    if (!at->is_inside) return 0;
    const uint32_t *changed = at->state->pages[at->index / PAGE_CELLS];
    return changed ? changed[at->index % PAGE_CELLS] : at->cells->gids[at->index];
}

amc_level_tile amc_level_tile_at(amc_controlee layer, amc_vec2 point) {
    amc_level_tile found = {.class_name = ""};
    spot at;
    if (!locate(__func__, AMC_ADDON_READ, layer, point, &at)) return found;
    found.cell = at.cell;
    found.center = amc_transform_point(at.pose, amc_cell_center(at.cells->tiling, at.cell));
    found.id = gid_at(&at);
    amc_map_tile_ref ref = amc_map_resolve_gid(at.level->map, found.id);
    const amc_map_tile *tile = amc_map_find_tile(ref.tileset, ref.id);
    if (tile) {
        size_t first = at.level->first_tile_owners[ref.tileset->index];
        found.class_name = tile->class_name;
        found.properties =
            amc_properties_of_owner(at.level, first + (size_t)(tile - ref.tileset->tiles));
    }
    return found;
}

/* Returns where the cell's tile can be changed, or null after an error. */
static uint32_t *open_page(const spot *at) {
    layer_state *state = at->state;
    size_t page = at->index / PAGE_CELLS, first = page * PAGE_CELLS;
    if (!state->pages[page]) {
        size_t left = count_of(at->cells) - first;
        size_t size = (left < PAGE_CELLS ? left : PAGE_CELLS) * sizeof(uint32_t);
        uint32_t *copy = amc_memory_allocate(size);
        if (!copy) return NULL;
        state->pages[page] = memcpy(copy, at->cells->gids + first, size);
        if (page >= state->page_end) state->page_end = page + 1;
    }
    return state->pages[page] + (at->index - first);
}

/* A layer has no grid only while none of its cells has collided, so those of the map will do for a
 * new one. A grid that the program has removed stays away. */
static bool set_collision(const char *function, const spot *at, uint32_t gid) {
    uint32_t value = value_of(at->level, at->cells, gid);
    if (!at->state->grid.id && value && amc_manager_is_alive(at->level->physics)) {
        amc_controlee layer = at->layer->controlee;
        if (amc_body_of(layer).id || amc_controlee_parent(layer).id) {
            return amc_addon_refuse(function,
                                    "the tile collides, and a layer that has been given a "
                                    "body or a parent cannot get a grid");
        }
        if (!amc_cells_add_grid(function, at->level, at->layer)) return false;
    }
    return !amc_body_is_alive(at->state->grid) ||
           amc_grid_set_cell(at->state->grid, at->cell, value);
}

static bool set_picture(const char *function, const spot *at, uint32_t gid) {
    return amc_scenery_set_cell(function, at->level->scenery, at->layer->controlee, at->cell,
                                amc_map_resolve_gid(at->level->map, gid));
}

static bool check_change(const char *function, const spot *at, amc_vec2 point, uint32_t gid) {
    if (!at->is_inside)
        return amc_addon_refuse(function, "point (%g, %g) is outside the layer", point.x, point.y);
    if (gid && !amc_level_check_gid(function, at->level, gid)) return false;
    return value_of(at->level, at->cells, gid) != AMC_UNFIT_TILE ||
           refuse_unfit(function, at->level, gid);
}

bool amc_level_set_tile(amc_controlee layer, amc_vec2 point, uint32_t id) {
    /* An empty cell that is flipped is still empty. */
    if (!(id & ~AMC_MAP_FLAGS)) id = 0;
    spot at;
    if (!locate(__func__, AMC_ADDON_EXTEND, layer, point, &at) ||
        !check_change(__func__, &at, point, id)) {
        return false;
    }
    if (gid_at(&at) == id) return true;
    uint32_t *gid = open_page(&at);
    if (!gid || !set_picture(__func__, &at, id)) return false;
    if (!set_collision(__func__, &at, id)) {
        set_picture(__func__, &at, *gid);
        return false;
    }
    *gid = id;
    return true;
}

uint32_t amc_level_find_tile(amc_manager level, const char *class_name) {
    const amc_level *loaded = amc_level_get(__func__, level);
    if (!loaded || !amc_level_check_given(__func__, "class_name", class_name)) return 0;
    for (size_t i = 0; *class_name && i < loaded->map->range_count; i++) {
        const amc_map_gid_range *range = &loaded->map->ranges[i];
        for (size_t j = 0; j < range->tileset->described_count; j++) {
            const amc_map_tile *tile = &range->tileset->tiles[j];
            uint32_t gid = range->first_gid + tile->id;
            if (!strcmp(tile->class_name, class_name) &&
                amc_map_has_tile(range->tileset, tile->id) &&
                amc_map_resolve_gid(loaded->map, gid).tileset == range->tileset) {
                return gid;
            }
        }
    }
    return 0;
}
