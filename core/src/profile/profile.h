/* The timing of an Application: its two loops, and what passes between them. */
#ifndef AMC_PROFILE_PROFILE_H
#define AMC_PROFILE_PROFILE_H

#include "profile/timeline.h"

#include <amc/handles.h>

typedef struct amc_app amc_app;

/* Follows one frame's input at a time to the picture that shows it, key pressed or not. */
typedef struct amc_input_probe {
    /* Main sets the commit that carries it. The tick that takes that sets `tick`, and zeroes it. */
    _Atomic uint64_t commit;
    uint64_t tick;
    /* The main thread's. */
    amc_time read_at;
    bool under_way;
} amc_input_probe;

typedef struct amc_profile {
    amc_timeline ticks;
    amc_series series[AMC_MEASURES];
    amc_input_probe probe;

    /* The main thread's. */
    amc_timeline frames;
    amc_trace *trace;
    /* The last cycle whose arrow has reached a frame. */
    uint64_t cycles_traced;
    bool overlay_shown;
} amc_profile;

/* Main thread. Both are false, with the error logged, if the trace cannot be written. */
bool amc_profile_open(amc_app *app);
bool amc_profile_close(amc_app *app);

/* Each loop begins a turn, enters its phases, and ends it. */
void amc_profile_begin_frame(amc_app *app, amc_time now);
void amc_profile_begin_tick(amc_tick *tick);
void amc_profile_frame_phase(amc_app *app, amc_measure phase);
void amc_profile_tick_phase(amc_tick *tick, amc_measure phase);
void amc_profile_end_frame(amc_app *app);
void amc_profile_end_tick(amc_tick *tick);

/* Physics thread: the snapshot is about to be handed over. */
void amc_profile_handoff(amc_tick *tick);

#endif
