/* The camera's shake, which is state. It is a function of the Application's time alone, so it is
 * the same at any frame rate, and takes nothing from the game's random stream. */
#ifndef AMC_CAMERA_SHAKE_H
#define AMC_CAMERA_SHAKE_H

#include <amc/geometry.h>

/* A zeroed shake is still. */
typedef struct amc_shake {
    /* The shake began with this reach, in world units, and falls evenly to none. */
    double distance;
    /* It lasts for `seconds` from the time `start`. */
    double start, seconds;
} amc_shake;

/* Starts a shake at the current frame's time, by the rules of amc_camera_shake. */
void amc_shake_start(amc_shake *shake, double distance, double seconds);

/* Returns how far the shake moves the view in the current frame. */
amc_vec2 amc_shake_offset(const amc_shake *shake);

#endif
