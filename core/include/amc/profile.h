/* Where the time goes. Both loops are always timed, in fixed memory; --report, --trace and the F3
 * overlay show the same figures. They follow the wall clock, so a program that lets them steer its
 * logic cannot be replayed. */
#ifndef AMC_PROFILE_H
#define AMC_PROFILE_H

#include <amc/base.h>

AMC_BEGIN_DECLS

#define AMC_MAX_ZONE_DEPTH 64
#define AMC_MAX_RECENT_SAMPLES 1024

typedef enum amc_measure {
    /** A whole tick, and then its five phases in order. */
    AMC_MEASURE_TICK,
    AMC_MEASURE_COMMANDS,
    AMC_MEASURE_REFRESH,
    AMC_MEASURE_STEP,
    AMC_MEASURE_COLLECT,
    AMC_MEASURE_PUBLISH,
    /** From a tick's deadline to its start. Zero in lockstep. */
    AMC_MEASURE_TICK_LATE,

    /** A frame's own work, and then its seven phases in order. */
    AMC_MEASURE_FRAME,
    AMC_MEASURE_INPUT,
    AMC_MEASURE_SYNC,
    AMC_MEASURE_EVENTS,
    AMC_MEASURE_UPDATE,
    AMC_MEASURE_COMMIT,
    AMC_MEASURE_DRAW,
    AMC_MEASURE_PRESENT,
    /** What a frame spends waiting for a tick or, on one thread, running ticks. */
    AMC_MEASURE_TICK_WAIT,
    /** From the start of one frame to that of the next. */
    AMC_MEASURE_FRAME_INTERVAL,
    /** How old the simulated moment in a picture is, once it has been presented. */
    AMC_MEASURE_STATE_AGE,
    /** From reading input to presenting the first picture that shows the tick that took it. */
    AMC_MEASURE_INPUT_DELAY
} amc_measure;

typedef enum amc_timing_type {
    AMC_TIMING_MEASURE,
    /** In one frame, a Manager's updates with those of its Controls; in one tick, its refresh. */
    AMC_TIMING_MANAGER,
    /** In one frame or tick, the updates or refreshes of all the Controls of one name. */
    AMC_TIMING_CONTROL,
    /** From one amc_zone_begin to its end. */
    AMC_TIMING_ZONE
} amc_timing_type;

typedef struct amc_timing {
    /** A measure's lasts for good, and any other until the Application closes. */
    const char *name;
    amc_timing_type type;
    /** Of the ticks, and not of the frames. */
    bool in_tick;
    uint64_t count;
    /** Seconds. The percentiles are right to 2%. */
    double mean, p50, p99, max;
} amc_timing;

amc_timing amc_profile_measure(amc_measure measure);

/** The seconds that a `fraction` of the samples, from 0 to 1, do not exceed. */
double amc_profile_percentile(amc_measure measure, double fraction);

/** Fills `seconds` with the samples from number `*next` on, oldest first, and moves `*next` past
 *  them; start it at 0. Returns how many. Those older than the last `capacity`, or than the last
 *  AMC_MAX_RECENT_SAMPLES, are skipped. */
size_t amc_profile_samples(amc_measure measure, uint64_t *next, double *seconds, size_t capacity);

/** The Managers, kinds of Control and zones timed so far. Fills at most `capacity` and returns how
 *  many there are. */
size_t amc_profile_breakdown(amc_timing *timings, size_t capacity);

/** Forgets every figure so far, as after loading or warming up. */
bool amc_profile_reset(void);

/** Shows or hides the graphs over the window, as F3 does unless an update consumes the key. */
bool amc_profile_show(bool shown);

/** Time a stretch of your own code, on either thread. The name is copied. Zones nest, and one that
 *  begins in a frame or tick must end in it. */
bool amc_zone_begin(const char *name);
bool amc_zone_end(void);

AMC_END_DECLS

#endif
