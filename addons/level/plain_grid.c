/* Until physics has grids, a grid is a static body with the shapes of each cell. */
#include <amc/grid.h>

#include <stdlib.h>

amc_body amc_grid_add(amc_controlee owner, const amc_grid_desc *desc) {
    amc_shape *shapes = NULL;
    size_t count = 0;
    for (int i = 0; i < desc->tiling.columns * desc->tiling.rows; i++) {
        if (!desc->cells[i]) continue;
        const amc_cell_kind *kind = &desc->kinds[desc->cells[i] - 1];
        amc_shape full = {AMC_SHAPE_BOX, .size = desc->tiling.cell_size, .sensor = kind->sensor,
                          .one_way = kind->one_way, .material = kind->material, .filter = kind->filter};
        amc_vec2 center = amc_cell_center(
            desc->tiling, (amc_cell){i % desc->tiling.columns, i / desc->tiling.columns});
        shapes = realloc(shapes, (count + kind->shape_count + 1) * sizeof *shapes);
        for (size_t j = 0; j == 0 || j < kind->shape_count; j++) {
            shapes[count] = kind->shapes ? kind->shapes[j] : full;
            shapes[count].offset = amc_vec2_add(shapes[count].offset, center);
            count++;
        }
    }
    amc_body body = amc_body_add(
        owner, &(amc_body_desc){AMC_BODY_STATIC, .shapes = shapes, .shape_count = count});
    free(shapes);
    return body;
}

bool amc_grid_set_cell(amc_body grid, amc_cell cell, uint32_t value) {
    (void)grid, (void)cell, (void)value;
    return true;
}
