#include "camera/snapping.h"

/* Returns whichever of the two whole numbers around `exact` is nearer to `wanted`. */
static double beside(double exact, double wanted) {
    double below = floor(exact + AMC_SNAP_BIAS);
    return fmin(fmax(wanted, below), below + 1);
}

/* Moves the corner along one axis, by the target's step if it can. */
static double step(double corner, double target_step, double last_exact, double exact) {
    double moved = beside(exact, corner + target_step);
    if (exact >= last_exact) moved = fmax(moved, corner);
    return exact <= last_exact ? fmin(moved, corner) : moved;
}

static amc_vec2 in_cells(const amc_view *grid, amc_vec2 pixels) {
    return amc_v2(pixels.x / grid->cell, pixels.y / grid->cell);
}

static amc_vec2 follow(amc_snapping *history, const amc_camera *camera,
                       const amc_controlee_node *target, const amc_view *grid, amc_vec2 exact) {
    amc_vec2 at = amc_controlee_node_world(target).position;
    amc_vec2 cell = in_cells(grid, amc_view_attached_pixel(grid, amc_root_position(target), at));
    amc_snapping now = {camera->target, grid->scale.x / grid->cell, camera->angle, exact,
                        .target_cell = cell};
    if (history->target.id == now.target.id && history->cells_per_unit == now.cells_per_unit &&
        history->angle == now.angle) {
        amc_vec2 moved = amc_vec2_sub(cell, history->target_cell);
        now.corner = amc_v2(step(history->corner.x, moved.x, history->exact.x, exact.x),
                            step(history->corner.y, moved.y, history->exact.y, exact.y));
    } else {
        amc_vec2 gap = amc_vec2_sub(in_cells(grid, amc_view_offset(grid, at)), exact);
        now.corner = amc_v2(beside(exact.x, cell.x - amc_snap(gap.x)),
                            beside(exact.y, cell.y - amc_snap(gap.y)));
    }
    *history = now;
    return now.corner;
}

/* Keeps a view of that size between two edges along one axis, or else leaves it centred. The
 * edges are rounded inwards, since a sprite that ends on one may be snapped either way. */
static double keep_between(double corner, double exact, double size, double edge, double other) {
    double low = ceil(fmin(edge, other) - AMC_SNAP_BIAS);
    double high = floor(fmax(edge, other) - size + AMC_SNAP_BIAS);
    return low <= high ? fmin(fmax(corner, low), high) : amc_snap(exact);
}

amc_vec2 amc_snap_corner(amc_snapping *history, const amc_camera *camera, const amc_view *grid,
                         amc_vec2 exact, amc_vec2 size) {
    const amc_controlee_node *target = amc_camera_target(camera);
    if (!target) *history = (amc_snapping){0};
    amc_vec2 corner = target ? follow(history, camera, target, grid, exact)
                             : amc_v2(amc_snap(exact.x), amc_snap(exact.y));
    if (!amc_camera_is_bounded(camera)) return corner;
    amc_vec2 a = in_cells(grid, amc_view_offset(grid, camera->bounds.min));
    amc_vec2 b = in_cells(grid, amc_view_offset(grid, camera->bounds.max));
    return amc_v2(keep_between(corner.x, exact.x, size.x, a.x, b.x),
                  keep_between(corner.y, exact.y, size.y, a.y, b.y));
}
