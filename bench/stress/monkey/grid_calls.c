/* Grids, which are bodies too, so that the other topics also use them. */
#include "monkey.h"

enum { MOST_KINDS = 4, MOST_CELLS = MOST_CELLS_ACROSS * MOST_CELLS_ACROSS };

static amc_cell_kind any_kind(monkey *m, bool may_have_points) {
    amc_cell_kind kind = {.empty = odds_of(m, 50)};
    kind.sensor = odds_of(m, 250);
    kind.one_way = odds_of(m, kind.sensor ? 10 : 250);
    if (!kind.empty && odds_of(m, 500)) kind.shape = any_body_shape(m);
    /* All shapes share the monkey's points, so only the last one that is made may have any. */
    if (kind.shape.points && !may_have_points) kind.shape = amc_box(1, 0.5);
    if (is_spiteful(m)) kind.shape_count = 1;
    return kind;
}

static void add_grid(monkey *m) {
    amc_cell_kind kinds[MOST_KINDS];
    uint32_t cells[MOST_CELLS];
    amc_grid_desc desc = {any_tiling(m), .kinds = kinds};
    int kind_count = amc_rng_int(&m->rng, 1, MOST_KINDS);
    for (int i = 0; i < kind_count; i++) kinds[i] = any_kind(m, i == kind_count - 1);
    desc.kind_count = is_spiteful(m) ? SIZE_MAX : (size_t)kind_count;
    desc.material.elasticity = any_optional(m, 0, 1);
    desc.filter = any_filter(m);
    for (int i = 0; i < MOST_CELLS; i++)
        cells[i] = odds_of(m, 600) ? 0 : (uint32_t)amc_rng_int(&m->rng, 1, kind_count);
    if (is_spiteful(m)) cells[0] = UINT32_MAX;
    if (desc.tiling.columns <= MOST_CELLS_ACROSS && desc.tiling.rows <= MOST_CELLS_ACROSS)
        desc.cells = cells;
    amc_controlee owner = {any_handle(m, CONTROLEES)};
    amc_body grid = {0};
    ADD(150, BODIES, grid = amc_grid_add(owner, is_spiteful(m) ? NULL : &desc));
    if (grid.id) remember(m, GRIDS, grid.id);
}

void call_grids(monkey *m) {
    add_grid(m);
    amc_body grid = {any_handle(m, odds_of(m, 800) ? GRIDS : BODIES)};
    for (int i = 0; i < 3; i++) {
        amc_cell cell = any_cell(m);
        TRY(500, CHANGE, amc_grid_set_cell(grid, cell, (uint32_t)any_int(m, 0, 2)));
        LOOK(100, READ, amc_grid_cell(grid, cell));
    }
}
