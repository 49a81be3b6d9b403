/* A *track* plays the tweens of a kinematic body's position, or those of its angle, in tick time.
 * It knows nothing of Chipmunk: drives.c shows it the body, and does what it says. */
#ifndef AMC_TICK_TRACKS_H
#define AMC_TICK_TRACKS_H

#include <amc/internal/array.h>
#include <amc/internal/curve.h>

/* A clip is the track's copy of one tween. */
typedef struct amc_clip {
    amc_curve curve;
    uint64_t tween;
    /* It plays no further than this time, which is its end unless the tween was removed. */
    double stop;
    /* On the main thread the tween has gone, or another has started. So if the program moves the
     * body, what is left of the clip is dropped. */
    bool yields;
    /* The tween was removed before its start, so the clip is passed over. */
    bool cancelled;
} amc_clip;

/* A track's clock follows the Manager's; tracks.c says how. */
typedef struct amc_track_clock {
    double time;
    /* The clock has still to gain this many seconds, or to lose them if this is negative. */
    double correction;
    /* The lag has been watched for so many seconds, in which these were the extremes. */
    double watched, greatest_lag, longest_frame;
    bool paused;
} amc_track_clock;

/* A zeroed track is idle. An angle is kept in `x`. */
typedef struct amc_track {
    amc_track_clock clock;
    /* These clips have not started. They are in the order that they will. */
    AMC_ARRAY(amc_clip) queue;
    /* So many tweens have been opened and not closed. */
    size_t open;
    /* While `playing` is set, this clip has reached `point`, on its way from `from`. */
    amc_clip clip;
    amc_curve_point point;
    amc_vec2 from;
    bool playing;
    /* The ticks may start a clip before the main thread does, which can then still remove it. So
     * the clip that it interrupted is kept, with its `from`, until that one is closed. Its `tween`
     * is zero if there is none. */
    amc_clip interrupted;
    amc_vec2 interrupted_from;
    /* The last tick should have brought the body to `value`. If `moving` is set, the track did so
     * by giving it `velocity`. */
    amc_vec2 value, velocity;
    bool moving;
} amc_track;

/* A move is what a track wants done to its part of the body, before a step. */
typedef struct amc_track_move {
    /* With `jumps` the body is teleported to `place`. With `settles` it is there already but for
     * rounding, and is given those very bits. */
    bool jumps, settles;
    amc_vec2 place, velocity;
} amc_track_move;

/* Takes an order from the main thread. `dt` is a tick's length. Returns false when out of memory.
 */
bool amc_track_take(amc_track *track, amc_heap *heap, const amc_glide_order *order, double dt);

/* Plays one tick, for a body that has that place and velocity. If the body is not kinematic, time
 * passes but the track lets go of it. */
amc_track_move amc_track_step(amc_track *track, amc_vec2 place, amc_vec2 velocity,
                              bool is_kinematic, double dt);

static inline bool amc_track_is_idle(const amc_track *track) {
    return !track->open && !track->queue.count && !track->playing && !track->moving;
}

#endif
