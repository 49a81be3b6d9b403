#include "extent.h"

#include "placement/affine.h"

#include <amc/controlee.h>
#include <amc/manager.h>

static amc_bounds with_rectangle(amc_bounds box, amc_vec2 middle, double angle, amc_vec2 size) {
    for (int i = 0; i < 4; i++) {
        amc_vec2 corner = {i % 2 ? 0.5 : -0.5, i / 2 ? 0.5 : -0.5};
        box =
            amc_bounds_with(box, amc_transform_point((amc_transform){middle, angle, size}, corner));
    }
    return box;
}

static amc_bounds with_object(amc_bounds box, amc_level_object object) {
    for (size_t i = 0; i < object.point_count; i++) box = amc_bounds_with(box, object.points[i]);
    return object.point_count ? box
                              : with_rectangle(box, object.position, object.angle, object.size);
}

static amc_bounds with_cells(amc_bounds box, amc_vec2 origin, amc_tiling tiling) {
    for (int i = 0; i < 4; i++) {
        amc_cell corner = {i % 2 ? tiling.columns - 1 : 0, i / 2 ? tiling.rows - 1 : 0};
        amc_vec2 middle = amc_vec2_add(origin, amc_cell_center(tiling, corner));
        box = with_rectangle(box, middle, 0, tiling.cell_size);
    }
    return box;
}

amc_bounds extent_of(amc_manager level) {
    amc_bounds box = amc_level_describe(level).bounds;
    for (amc_controlee c = amc_manager_first(level); c.id; c = amc_controlee_next(c)) {
        amc_level_object object = amc_level_object_of(c);
        amc_tiling tiling = amc_level_layer_of(c).tiling;
        if (object.controlee.id) box = with_object(box, object);
        if (tiling.columns) box = with_cells(box, amc_controlee_position(c), tiling);
    }
    return box;
}
