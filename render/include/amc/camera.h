/* The camera. Screen positions are in window units, from the top left corner, with y down: the same
 * as amc_input_mouse, at any pixel density. */
#ifndef AMC_CAMERA_H
#define AMC_CAMERA_H

#include <amc/geometry.h>
#include <amc/handles.h>

AMC_BEGIN_DECLS

#define AMC_MIN_ZOOM 1e-6
#define AMC_MAX_ZOOM 1e6

/** The point of the world in the middle of the window; at first the origin. Setting it ends
 *  following. */
bool amc_camera_set_position(amc_vec2 position);
amc_vec2 amc_camera_position(void);

/** Window units to one world unit; at first 40. */
bool amc_camera_set_zoom(double zoom);
double amc_camera_zoom(void);

/** Centres on `area`, and until the zoom is set keeps the largest zoom at which that much fits the
 *  window, however it is resized. */
bool amc_camera_fit(amc_bounds area);

/** Keeps `target` in the middle until it is removed; null stops following. With a `lag` of zero the
 *  target holds perfectly still on screen. Otherwise the camera closes 63% of the gap in every
 *  `lag` seconds, paused or not. */
bool amc_camera_follow(amc_controlee target, double lag);

/** The part of the world that the window shows. */
amc_bounds amc_camera_view(void);

amc_vec2 amc_screen_to_world(amc_vec2 screen);
amc_vec2 amc_world_to_screen(amc_vec2 world);

AMC_END_DECLS

#endif
