/* Game time: pause, single step and scale, and how far the run has come. Call these functions from
 * the main thread. */
#ifndef AMC_CLOCK_H
#define AMC_CLOCK_H

#include <amc/base.h>

AMC_BEGIN_DECLS

/** Pauses or resumes the game, from the next frame. A pause stops the ticks, and every Manager that
 *  does not have `runs_while_paused`. Commands still reach the bodies. */
bool amc_set_paused(bool paused);

/** Returns whether the game is paused, or will be from the next frame. */
bool amc_is_paused(void);

/** Pauses the game, and then runs exactly one tick and one update of the Managers that it
 *  paused. */
bool amc_single_step(void);

/** Sets the speed of the game, from 0.01 to 100. Ticks come that much faster, and their dt stays
 *  the same. On the real clock it also scales the dt of the Managers that pause with the game. */
bool amc_set_time_scale(double scale);

/** Returns the speed of the game, which is 1 at first. */
double amc_time_scale(void);

/** This tells how far the run has come. amc_reset starts `frames`, `ticks` and `seconds` again. */
typedef struct amc_status {
    /** So many frames have begun, which makes it 1 in the first update. */
    uint64_t frames;
    /** This is the number of the tick that this frame sees. In cleanup it is the last tick that
     *  ran. */
    uint64_t ticks;
    /** So many ticks were dropped because the physics thread was too late; see `max_catch_up`. */
    uint64_t dropped_ticks;
    /** This is a hash of every body's pose and velocity at the tick that this frame sees. */
    uint64_t state_hash;
    /** This is the sum of the dt that the Application's `update` has been given. */
    double seconds;
    /** There were so many bodies at the tick that this frame sees. */
    size_t bodies;
    /** The last picture showed so many sprites, in so many draw calls. */
    size_t sprites, draw_calls;
    /** This is set if SIGINT or SIGTERM has come since the Application opened. */
    bool interrupted;
} amc_status;

/** Returns how far the run has come. */
amc_status amc_app_status(void);

AMC_END_DECLS

#endif
