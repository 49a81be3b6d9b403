/* Pixel snapping for the camera. It decides only what pictures show.
 *
 * Each thing is snapped to a grid that is fixed in the world, and the view moves over that grid in
 * whole cells. So still things never shiver against each other. But if the view were simply rounded
 * too, it and its target would step at different moments, and the target would shiver against the
 * screen. So the view takes its steps when the target does, as long as that keeps it within a cell
 * of its exact place and never moves it backwards. */
#ifndef AMC_CAMERA_SNAPPING_H
#define AMC_CAMERA_SNAPPING_H

#include "camera/camera.h"

/* This is what the last picture chose. A zeroed one has no history. */
typedef struct amc_snapping {
    /* The history holds only while these three stay the same. */
    amc_controlee target;
    double cells_per_unit, angle;
    /* These are in cells from the world's origin, along the picture's axes. They are the view's top
     * left corner before and after snapping, and the target after snapping. */
    amc_vec2 exact, corner, target_cell;
} amc_snapping;

/* Returns the top left corner of the view, in whole cells from the world's origin. `grid` is a
 * view, upright or at a right angle, that shows that origin at pixel (0, 0), and `exact` is the
 * corner before snapping. `size` is the view's size in cells. A second call for the same frame
 * gives the same result. */
amc_vec2 amc_snap_corner(amc_snapping *history, const amc_camera *camera, const amc_view *grid,
                         amc_vec2 exact, amc_vec2 size);

/* Returns the position of a Controlee's topmost ancestor, or its own if it has no parent. */
static inline amc_vec2 amc_root_position(const amc_controlee_node *controlee) {
    while (controlee->parent) controlee = controlee->parent;
    return controlee->transform.position;
}

#endif
