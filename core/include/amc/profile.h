/* Where the time goes. Both loops are always timed, in fixed memory, and --report, --trace and the
 * F3 overlay show the same figures as these functions.
 *
 * The figures follow the wall clock, so a program that lets them steer its logic cannot be
 * replayed. Call these functions from the main thread, unless they say otherwise. */
#ifndef AMC_PROFILE_H
#define AMC_PROFILE_H

#include <amc/geometry.h>

AMC_BEGIN_DECLS

/** Zones nest at most this deep. */
#define AMC_MAX_ZONE_DEPTH 64

/** Each measure keeps this many of its latest samples, for amc_profile_samples. */
#define AMC_MAX_RECENT_SAMPLES 1024

/** A measure is a duration that amc samples by itself, at most once in each tick or frame. */
typedef enum amc_measure {
    /** This is a whole tick, which is made of the next five phases. */
    AMC_MEASURE_TICK,
    /** A tick applies the frames' commands, and runs the `attach`, `detach` and `receive` hooks. */
    AMC_MEASURE_COMMANDS,
    /** A tick runs the `refresh` hooks. */
    AMC_MEASURE_REFRESH,
    /** A tick steps the space. */
    AMC_MEASURE_STEP,
    /** A tick gathers the step's events, spawns and removals. */
    AMC_MEASURE_COLLECT,
    /** A tick copies its results out for the main thread. */
    AMC_MEASURE_PUBLISH,
    /** This is the time from a tick's deadline to its start. It is zero in lockstep. */
    AMC_MEASURE_TICK_LATE,

    /** This is a frame's own work, which is made of the next seven phases. */
    AMC_MEASURE_FRAME,
    /** A frame polls the devices. */
    AMC_MEASURE_INPUT,
    /** A frame takes the newest tick, and interpolates the transforms. */
    AMC_MEASURE_SYNC,
    /** A frame runs the contact, `message` and `mail` hooks. */
    AMC_MEASURE_EVENTS,
    /** A frame runs the `update` and `late_update` hooks. */
    AMC_MEASURE_UPDATE,
    /** A frame cleans up what was removed, and hands its commands over. */
    AMC_MEASURE_COMMIT,
    /** A frame builds its picture. */
    AMC_MEASURE_DRAW,
    /** A frame shows its picture. */
    AMC_MEASURE_PRESENT,
    /** This is the time that a frame spends waiting for a tick or, on one thread, running ticks. */
    AMC_MEASURE_TICK_WAIT,
    /** This is the time from the start of one frame to the start of the next. */
    AMC_MEASURE_FRAME_INTERVAL,
    /** This is how old the simulated moment in a picture is, once that has been presented. */
    AMC_MEASURE_STATE_AGE,
    /** This is the time from reading input to presenting the first picture that shows the tick that
     *  took it. */
    AMC_MEASURE_INPUT_DELAY,

    /** The last five are parts of AMC_MEASURE_STEP. In this one, fast bodies are swept along their
     *  paths. The stock step has no other part. */
    AMC_MEASURE_CONTINUOUS,
    /** The step moves the bodies. */
    AMC_MEASURE_INTEGRATE,
    /** The step finds the pairs of shapes that may touch. */
    AMC_MEASURE_BROAD_PHASE,
    /** The step finds the contacts, runs the `pre_solve` hooks, and puts bodies to sleep. */
    AMC_MEASURE_NARROW_PHASE,
    /** The step solves contacts and joints, and runs the `post_solve` hooks. */
    AMC_MEASURE_SOLVE
} amc_measure;

/** This says what one sample of an amc_timing covers. */
typedef enum amc_timing_type {
    /** A sample is one value of an amc_measure. */
    AMC_TIMING_MEASURE,
    /** A sample is a Manager's updates in one frame, with those of its Controls, or its `refresh`
     *  in one tick. */
    AMC_TIMING_MANAGER,
    /** A sample is the updates in one frame, or the refreshes in one tick, of all the Controls of
     *  one name. */
    AMC_TIMING_CONTROL,
    /** A sample is the time from one amc_zone_begin to its amc_zone_end. */
    AMC_TIMING_ZONE
} amc_timing_type;

/** This sums up the samples of one measure, Manager, kind of Control or zone. */
typedef struct amc_timing {
    /** A measure's name lasts for good, and any other lasts until the Application closes. */
    const char *name;
    amc_timing_type type;
    /** This is set if the samples are from ticks, and not from frames. */
    bool in_tick;
    /** There have been so many samples. */
    uint64_t count;
    /** These are in seconds. The mean and the maximum are exact, and the median and the 99th
     *  percentile are right to 2%. */
    double mean, p50, p99, max;
} amc_timing;

/** Returns the summary of a measure, since the start of the run or the last reset. */
amc_timing amc_profile_measure(amc_measure measure);

/** Returns the time in seconds that a `fraction` of the samples, from 0 to 1, do not exceed. */
double amc_profile_percentile(amc_measure measure, double fraction);

/** Fills `seconds` with the samples from number `*next` on, oldest first, and returns how many
 *  there were. Start `*next` at 0; each call moves it past what it has read. Samples older than the
 *  last `capacity`, or than the last AMC_MAX_RECENT_SAMPLES, are skipped. */
size_t amc_profile_samples(amc_measure measure, uint64_t *next, double *seconds, size_t capacity);

/** Fills `timings` with at most `capacity` of the Managers, kinds of Control and zones that have
 *  been timed so far. Returns how many there are in all.
 *
 *  Where hundreds of Controls of different names alternate, amc saves time by timing them in only
 *  some ticks and frames. From the first call of this function on, or with a report or a trace, it
 *  times them in all. */
size_t amc_profile_breakdown(amc_timing *timings, size_t capacity);

/** Forgets every figure so far, as after loading or warming up. */
bool amc_profile_reset(void);

/** Shows or hides the graphs over the window. F3 does the same, unless an update consumes that
 *  key. */
bool amc_profile_show(bool shown);

/** Moves the graphs clear of your own text and menus. Each part of `anchor` is from 0 to 1: {0, 0}
 *  is the top left corner, where they are at first, and {1, 1} is the bottom right. Shift+F3 moves
 *  them to the next corner. */
bool amc_profile_place(amc_vec2 anchor);

/** Returns how many bytes the whole process has allocated and not freed, in amc or not. It can take
 *  milliseconds. Any thread may call it, and it needs no Application. With musl, which keeps no
 *  such count, it is all the data that the process maps. */
size_t amc_profile_memory(void);

/** Begins to time a stretch of your own code, on either thread. The name is copied, and has at most
 *  255 bytes. Zones nest, and one that begins in a frame or tick must end in it. */
bool amc_zone_begin(const char *name);

/** Ends the innermost zone. Fails if none has begun in this frame or tick. */
bool amc_zone_end(void);

AMC_END_DECLS

#endif
