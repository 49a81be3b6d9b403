/* The camera, which decides what part of the world the window shows. Call these functions from the
 * main thread.
 *
 * Screen positions are in window units, from the top left corner with y down. They match
 * amc_input_mouse at any pixel density, and with a virtual resolution. */
#ifndef AMC_CAMERA_H
#define AMC_CAMERA_H

#include <amc/geometry.h>
#include <amc/handles.h>

AMC_BEGIN_DECLS

/** The zoom stays between these two limits. */
#define AMC_MIN_ZOOM 1e-6
#define AMC_MAX_ZOOM 1e6

/** At most this many layers have a parallax other than (1, 1). */
#define AMC_MAX_PARALLAX_LAYERS 1024

/** Puts a point of the world in the middle of the window, and stops following. To move a camera
 *  that is to go on following, use amc_camera_set_offset or amc_camera_shake. */
bool amc_camera_set_position(amc_vec2 position);

/** Returns the point of the world in the middle of the window, leaving out any shake. At first it
 *  is the origin. */
amc_vec2 amc_camera_position(void);

/** Sets how many window units show one world unit. Fails outside AMC_MIN_ZOOM to AMC_MAX_ZOOM. */
bool amc_camera_set_zoom(double zoom);

/** Returns how many window units show one world unit. At first it is 40. */
double amc_camera_zoom(void);

/** Turns the camera counter-clockwise to an angle in radians, so that the world seems to turn
 *  clockwise about the middle of the window. */
bool amc_camera_set_angle(double angle);

/** Returns the camera's angle, which at first is 0. */
double amc_camera_angle(void);

/** Centres the camera on an area of the world, and stops following. Until the zoom is next set, it
 *  is the largest at which an area of that size fits the window, however that is resized. Fails if
 *  the area is empty. */
bool amc_camera_fit(amc_bounds area);

/** Keeps a Controlee in the middle of the window until it is removed. The null handle stops
 *  following. With a `lag` of zero the target holds perfectly still on screen. Otherwise the camera
 *  closes 63% of the gap in every `lag` seconds, whether or not the game is paused. `lag` is at
 *  most 1e6. */
bool amc_camera_follow(amc_controlee target, double lag);

/** Makes a following camera aim this far from its target, in world units. */
bool amc_camera_set_offset(amc_vec2 offset);

/** Lets the target move in a box of this size, in world units, before the camera goes after it. The
 *  box is in the middle of the window, and turns with the camera. At first it is (0, 0). */
bool amc_camera_set_dead_zone(amc_vec2 size);

/** Keeps the whole view inside an area of the world. Along an axis where the view is the larger,
 *  the area is centred. A zeroed area frees the camera, and any other that is empty fails. */
bool amc_camera_set_bounds(amc_bounds area);

/** Shakes the view by up to `distance` world units along each axis. It dies away over `seconds`, at
 *  most 1e6, whether or not the game is paused. It replaces a shake under way unless that is still
 *  the stronger. Zero for either stops all shaking. */
bool amc_camera_shake(double distance, double seconds);

/** Makes a layer of the world scroll at `factor` times the usual rate along each axis. At (1, 1) it
 *  scrolls as usual, at (0.5, 0.5) it seems far away, and at (0, 0) it stays on the screen. Layers
 *  line up when the camera is at the origin. Each factor is at most 1e3 in magnitude. */
bool amc_camera_set_parallax(int layer, amc_vec2 factor);

/** Returns the parallax of a layer of the world, which at first is (1, 1). */
amc_vec2 amc_camera_parallax(int layer);

/** Returns the least upright box that holds the part of the world that the window shows. This and
 *  the two conversions include the shake, and are for layers without parallax. */
amc_bounds amc_camera_view(void);

/** Returns the point of the world that is shown at a screen position. */
amc_vec2 amc_screen_to_world(amc_vec2 screen);

/** Returns the screen position at which a point of the world is shown. */
amc_vec2 amc_world_to_screen(amc_vec2 world);

AMC_END_DECLS

#endif
