#include "render_canvas.h"

#include "placement/lattice.h"

/* Tiled holds cells in blocks that have this many cells on a side. */
static const double BLOCK = 16;

static amc_bounds with_blocks_of(amc_bounds box, const amc_map_chunk *chunk) {
    const uint32_t *gid = chunk->gids;
    for (int y = chunk->area.y; y < chunk->area.y + chunk->area.height; y++) {
        for (int x = chunk->area.x; x < chunk->area.x + chunk->area.width; x++) {
            if (!*gid++) continue;
            amc_vec2 corner = {floor(x / BLOCK) * BLOCK, floor(y / BLOCK) * BLOCK};
            box = amc_bounds_with(amc_bounds_with(box, corner),
                                  amc_vec2_add(corner, amc_v2(BLOCK, BLOCK)));
        }
    }
    return box;
}

amc_bounds blocks_of(const amc_map_layer *layer) {
    amc_bounds box = AMC_NO_BOUNDS;
    for (size_t i = 0; i < layer->chunk_count; i++) box = with_blocks_of(box, &layer->chunks[i]);
    return box;
}

static amc_bounds cells_of(const amc_map *map) {
    if (!map->is_infinite) return (amc_bounds){.max = {map->width, map->height}};
    amc_bounds box = AMC_NO_BOUNDS;
    for (size_t i = 0; i < map->layer_count; i++) {
        amc_bounds own = blocks_of(&map->layers[i]);
        if (own.min.x < own.max.x) box = amc_bounds_with(amc_bounds_with(box, own.min), own.max);
    }
    return box.min.x < box.max.x ? box : (amc_bounds){.max = {1, 1}};
}

static amc_bounds box_at(amc_vec2 corner, amc_vec2 size) {
    return (amc_bounds){corner, amc_vec2_add(corner, size)};
}

/* The left side is right only where the first cell is on the map's own axis, as it is on any finite
 * map. Otherwise tmxrasterizer cuts off a part of the map, and so this does too. */
static amc_bounds isometric_box(const amc_map *map, amc_bounds cells) {
    double first = cells.min.x + cells.min.y, span = cells.max.x + cells.max.y - first;
    amc_vec2 half = {map->tile_width / 2.0, map->tile_height / 2.0};
    return box_at(amc_v2(trunc(first * half.x), trunc(first * half.y)),
                  amc_v2(trunc(span * half.x), trunc(span * half.y)));
}

static amc_vec2 swap_if(bool swapped, amc_vec2 v) {
    return swapped ? amc_v2(v.y, v.x) : v;
}

/* The sums are for staggered rows, and columns have their axes swapped. */
static amc_bounds staggered_box(const amc_map *map, amc_bounds cells) {
    amc_tiling tiling = amc_lattice_of(map).tiling;
    amc_vec2 cell = swap_if(map->staggers_x, tiling.cell_size);
    amc_vec2 first = swap_if(map->staggers_x, cells.min);
    amc_vec2 count = swap_if(map->staggers_x, amc_vec2_sub(cells.max, cells.min));
    double spacing = (cell.y + tiling.hexagon_side) / 2;
    amc_vec2 size = {(count.x + (count.y > 1 ? 0.5 : 0)) * cell.x,
                     (count.y - 1) * spacing + cell.y};
    return box_at(swap_if(map->staggers_x, amc_v2(first.x * cell.x, first.y * spacing)),
                  swap_if(map->staggers_x, amc_v2(floor(size.x), floor(size.y))));
}

static amc_bounds box_of_cells(const amc_map *map, amc_bounds cells) {
    if (map->orientation == AMC_MAP_ISOMETRIC) return isometric_box(map, cells);
    if (map->orientation != AMC_MAP_ORTHOGONAL) return staggered_box(map, cells);
    amc_affine scaling = amc_affine_scaling(map->tile_width, map->tile_height);
    return (amc_bounds){amc_affine_point(scaling, cells.min), amc_affine_point(scaling, cells.max)};
}

amc_bounds canvas_of(const amc_map *map) {
    amc_bounds box = box_of_cells(map, cells_of(map)), offsets = {{0, 0}, {0, 0}};
    for (size_t i = 0; i < map->layer_count; i++) {
        if (map->layers[i].kind != AMC_MAP_GROUP)
            offsets = amc_bounds_with(offsets, map->layers[i].style.offset);
    }
    return (amc_bounds){{box.min.x + floor(offsets.min.x), box.min.y + floor(offsets.min.y)},
                        {box.max.x + ceil(offsets.max.x), box.max.y + ceil(offsets.max.y)}};
}
