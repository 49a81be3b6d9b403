/* The camera, which decides what part of the world the window shows. Call these functions from the
 * main thread.
 *
 * Screen positions are in window units, from the top left corner with y down. They match
 * amc_input_mouse at any pixel density. */
#ifndef AMC_CAMERA_H
#define AMC_CAMERA_H

#include <amc/geometry.h>
#include <amc/handles.h>

AMC_BEGIN_DECLS

/** The zoom stays between these two limits. */
#define AMC_MIN_ZOOM 1e-6
#define AMC_MAX_ZOOM 1e6

/** Puts a point of the world in the middle of the window, and stops following. */
bool amc_camera_set_position(amc_vec2 position);

/** Returns the point of the world in the middle of the window, which at first is the origin. */
amc_vec2 amc_camera_position(void);

/** Sets how many window units show one world unit. Fails outside AMC_MIN_ZOOM to AMC_MAX_ZOOM. */
bool amc_camera_set_zoom(double zoom);

/** Returns how many window units show one world unit. At first it is 40. */
double amc_camera_zoom(void);

/** Centres the camera on an area of the world, and stops following. Until the zoom is next set, it
 *  is the largest at which an area of that size fits the window, however that is resized. Fails if
 *  the area is empty. */
bool amc_camera_fit(amc_bounds area);

/** Keeps a Controlee in the middle of the window until it is removed. The null handle stops
 *  following. With a `lag` of zero the target holds perfectly still on screen. Otherwise the camera
 *  closes 63% of the gap in every `lag` seconds, whether or not the game is paused. `lag` is at
 *  most 1e6. */
bool amc_camera_follow(amc_controlee target, double lag);

/** Returns the part of the world that the window shows. */
amc_bounds amc_camera_view(void);

/** Returns the point of the world that is shown at a screen position. */
amc_vec2 amc_screen_to_world(amc_vec2 screen);

/** Returns the screen position at which a point of the world is shown. */
amc_vec2 amc_world_to_screen(amc_vec2 world);

AMC_END_DECLS

#endif
