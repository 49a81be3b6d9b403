#include "placement/lattice.h"

amc_affine amc_isometric_projection(int cell_width, int cell_height, int rows) {
    double slope = cell_width / (2.0 * cell_height);
    return (amc_affine){{slope, 0.5}, {-slope, 0.5}, {floor((double)rows * cell_width / 2), 0}};
}

static double even_side(int pixels) {
    return pixels > 1 ? pixels - pixels % 2 : pixels;
}

/* Tiled keeps staggered cells on whole pixels. It rounds their size down to even, and then rounds
 * down the height of a hexagon's points. */
static amc_lattice staggered_lattice(const amc_map *map) {
    amc_vec2 size = {even_side(map->tile_width), even_side(map->tile_height)}, box = size;
    double *across = map->staggers_x ? &box.x : &box.y;
    double point = trunc((*across - map->hexagon_side) / 2);
    /* A hexagon whose sides are longer than its cell is a rectangle with a gap after it. */
    double side = map->hexagon_side + fmin(point, 0);
    *across = fmax(side + 2 * fmax(point, 0), 1);
    return (amc_lattice){
        .tiling = {.cell_size = box,
                   .orientation = map->staggers_x ? AMC_STAGGERED_COLUMNS : AMC_STAGGERED_ROWS,
                   .hexagon_side = side,
                   .stagger_even = map->staggers_even},
        .anchor = {-box.x / 2, size.y - box.y / 2},
        .projection = amc_affine_scaling(1, 1)};
}

amc_lattice amc_lattice_of(const amc_map *map) {
    if (map->orientation == AMC_MAP_STAGGERED || map->orientation == AMC_MAP_HEXAGONAL)
        return staggered_lattice(map);
    amc_vec2 size = {map->tile_width, map->tile_height};
    amc_lattice lattice = {.tiling.cell_size = size,
                           .anchor = {-size.x / 2, size.y / 2},
                           .projection = amc_affine_scaling(1, 1)};
    if (map->orientation == AMC_MAP_ISOMETRIC) {
        lattice.tiling.orientation = AMC_ISOMETRIC;
        lattice.projection =
            amc_isometric_projection(map->tile_width, map->tile_height, map->height);
        lattice.origin.x = lattice.projection.origin.x - size.x / 2;
    }
    return lattice;
}

static amc_vec2 middle_of(const amc_lattice *lattice, amc_cell cell) {
    amc_vec2 middle = amc_cell_center(lattice->tiling, cell);
    return amc_v2(lattice->origin.x + middle.x, lattice->origin.y - middle.y);
}

amc_lattice amc_lattice_from(amc_lattice lattice, amc_cell first) {
    amc_vec2 middle = middle_of(&lattice, first);
    amc_orientation orientation = lattice.tiling.orientation;
    if ((orientation == AMC_STAGGERED_ROWS && first.row % 2) ||
        (orientation == AMC_STAGGERED_COLUMNS && first.column % 2)) {
        lattice.tiling.stagger_even = !lattice.tiling.stagger_even;
    }
    lattice.origin =
        amc_vec2_add(lattice.origin, amc_vec2_sub(middle, middle_of(&lattice, (amc_cell){0, 0})));
    return lattice;
}

/* The cells that reach furthest are in the corners or, where there is a stagger, next to them. */
amc_bounds amc_lattice_bounds(amc_lattice lattice, amc_map_rect cells) {
    int columns[] = {0, cells.width > 1, cells.width - 1};
    int rows[] = {0, cells.height > 1, cells.height - 1};
    amc_bounds box = AMC_NO_BOUNDS;
    for (int i = 0; i < 9; i++) {
        amc_cell cell = {cells.x + columns[i % 3], cells.y + rows[i / 3]};
        box = amc_bounds_with(box, middle_of(&lattice, cell));
    }
    amc_vec2 half = amc_vec2_scale(lattice.tiling.cell_size, 0.5);
    return (amc_bounds){amc_vec2_sub(box.min, half), amc_vec2_add(box.max, half)};
}
