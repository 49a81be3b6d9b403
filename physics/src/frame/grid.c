/* Adding a grid, and changing and reading its cells, on the main thread. */
#include "grid/grid.h"
#include "frame/body.h"
#include "frame/physics.h"
#include "handoff/commands.h"
#include "tick/new_space.h"

#include <amc/internal/error.h>

amc_body amc_grid_add(amc_controlee owner, const amc_grid_desc *desc) {
    amc_physics *physics = amc_physics_for_body(__func__, owner, desc);
    if (!physics) return (amc_body){0};
    amc_grid *grid = amc_grid_new(__func__, amc_app_heap(physics->app), desc,
                                  amc_slop_of(&physics->desc), physics->has_substeps);
    if (!grid) return (amc_body){0};
    return amc_body_create(__func__, physics, owner, &(amc_body_desc){AMC_BODY_STATIC}, grid);
}

static amc_grid *grid_of(const char *function, amc_body body, amc_access access) {
    const amc_shared_body *shared = amc_body_get(function, body, access);
    return shared && amc_check_is_grid(function, shared) ? shared->grid : NULL;
}

bool amc_grid_set_cell(amc_body grid, amc_cell cell, uint32_t value) {
    amc_grid *found = grid_of(__func__, grid, AMC_COMMAND);
    if (!found || !amc_check_cell(__func__, &found->tiling, cell) ||
        !amc_check_cell_value(__func__, found, value))
        return false;
    if (amc_grid_view_get(&found->frame, cell) == value) return true;
    amc_cell_change *command =
        amc_command_push(__func__, amc_current_app(), amc_apply_cell_change, sizeof *command);
    if (!command) return false;
    bool changed = amc_grid_view_set(&found->frame, cell, (uint16_t)value);
    *command = (amc_cell_change){changed ? found : NULL, cell, (uint16_t)value};
    return changed || amc_out_of_memory(__func__);
}

uint32_t amc_grid_cell(amc_body grid, amc_cell cell) {
    const amc_grid *found = grid_of(__func__, grid, AMC_READ);
    return found ? amc_grid_view_get(&found->frame, cell) : 0;
}
