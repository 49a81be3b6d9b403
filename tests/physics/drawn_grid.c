#include "drawn_grid.h"

#include <string.h>

const amc_cell_kind *grid_kinds(void) {
    static const amc_vec2 rising[] = {{-0.5, -0.5}, {0.5, -0.5}, {0.5, 0.5}};
    static const amc_vec2 falling[] = {{-0.5, -0.5}, {0.5, -0.5}, {-0.5, 0.5}};
    static const amc_cell_kind kinds[GRID_VALUES] = {
        [RISING] = {{AMC_SHAPE_POLYGON, .points = rising, .point_count = 3}},
        [FALLING] = {{AMC_SHAPE_POLYGON, .points = falling, .point_count = 3}},
        [SLAB] = {{AMC_SHAPE_BOX, .size = {1, 0.5}, .offset = {0, -0.25}}},
        [PLATFORM] = {{AMC_SHAPE_BOX, .size = {1, 0.25}, .offset = {0, 0.375}}, .one_way = true},
        [WATER] = {.sensor = true},
        [BOULDER] = {{AMC_SHAPE_CIRCLE, 0.5}},
        [WIRE] = {{AMC_SHAPE_SEGMENT, .from = {-0.5, 0.5}, .to = {0.5, 0.5}}, .one_way = true}};
    return kinds + BLOCK;
}

amc_body add_grid(amc_material material, int columns, int rows, const uint32_t *cells) {
    amc_controlee owner =
        amc_controlee_add(rig_manager(), &(amc_controlee_desc){.position = {0, rows}});
    amc_body grid = amc_grid_add(
        owner, &(amc_grid_desc){{columns, rows}, cells, grid_kinds(), GRID_VALUES - 1, material});
    assert_true(grid.id);
    return grid;
}

amc_body add_drawn_grid(amc_material material, const char *const *rows) {
    uint32_t cells[1024];
    size_t count = 0, columns = strlen(rows[0]);
    for (; *rows; rows++) {
        assert_true(strlen(*rows) == columns && count + columns <= 1024);
        for (const char *letter = *rows; *letter; letter++)
            cells[count++] = (uint32_t)strcspn(GRID_LETTERS, (char[]){*letter, 0});
    }
    return add_grid(material, (int)columns, (int)(count / columns), cells);
}
