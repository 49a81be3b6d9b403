/* Game time: pause, single step and scale, and how far the run has come. */
#ifndef AMC_CLOCK_H
#define AMC_CLOCK_H

#include <amc/base.h>

AMC_BEGIN_DECLS

/** From the next frame, stops or restarts the ticks and every Manager but those that run while
 *  paused. Commands still reach the bodies. */
bool amc_set_paused(bool paused);
bool amc_is_paused(void);

/** Pauses, and then runs exactly one tick and one update of the paused Managers. */
bool amc_single_step(void);

/** From 0.01 to 100. Ticks come that much faster, and their dt stays the same. On the real clock it
 *  also scales the dt of Managers that pause with the game. */
bool amc_set_time_scale(double scale);
double amc_time_scale(void);

typedef struct amc_status {
    /** Frames begun, so 1 in the first update. */
    uint64_t frames;
    /** The tick that this frame sees; in cleanup, the last tick run. */
    uint64_t ticks;
    uint64_t dropped_ticks;
    /** Of every body's pose and velocity at that tick. */
    uint64_t state_hash;
    /** The sum of the Application's dt. */
    double seconds;
    size_t bodies;
    /** Of the last picture. */
    size_t sprites, draw_calls;
    /** SIGINT or SIGTERM has come since the Application opened. */
    bool interrupted;
} amc_status;

amc_status amc_app_status(void);

AMC_END_DECLS

#endif
