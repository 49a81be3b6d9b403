/* The context is what every part of an Application may know of it: its settings, clock, heap and
 * phase, and whether it is stopping. This folder also knows which Application, and which of its two
 * sides, the calling thread is in. That is core's only thread-local link to an Application: a
 * public function follows it once, and passes on the parts that are needed. */
#ifndef AMC_CONTEXT_CONTEXT_H
#define AMC_CONTEXT_CONTEXT_H

#include "base/time_source.h"

#include <amc/handles.h>
#include <amc/internal/app.h>
#include <amc/internal/timing.h>
#include <amc/random.h>

/* The main side runs the frames, and the tick side runs the ticks, on a thread of its own or on the
 * main thread. Only the side itself touches its fields. */
typedef struct amc_side {
    /* This is the stream of amc_random. It is state, so it is kept in the heap. */
    amc_rng *random;
    /* This times the side's loop. */
    amc_timeline *timeline;
    /* This stream times the sleeps of `stall_ms`. */
    amc_rng stalls;
    /* This is set once the running frame or tick is known to be the last. */
    bool stopping;
    /* This side has called amc_fail. */
    bool has_failed;
} amc_side;

/* A restore takes the game's counts back, while recordings, reports and the limits of a run go on
 * counting. These are added to the game's counts, modulo 2^64, to give the run's. */
typedef struct amc_run_offsets {
    uint64_t frames, ticks, cycles, commits;
} amc_run_offsets;

typedef struct amc_context {
    /* These are constant once `initialize` has returned, so both threads read them. Only resets and
     * restores change the seed and the offsets, and no cycle runs meanwhile. */
    amc_settings settings;
    amc_run_offsets offsets;
    const amc_time_source *time;
    amc_heap *heap;
    /* The context never looks inside the world. It only hands it to the public calls on objects. */
    amc_world *world;

    /* These two belong to the main thread. */
    amc_phase phase;
    /* A stop was asked for from outside the program's logic, such as by closing the window. */
    bool stop_requested;

    amc_side main_side, tick_side;
    atomic_bool failed;
} amc_context;

/* A binding says which Application a thread is in. `tick` is set while the tick side runs on the
 * thread. */
typedef struct amc_binding {
    amc_context *context;
    amc_tick *tick;
} amc_binding;

/* Gives the calling thread a binding, and returns the one that it had. */
amc_binding amc_bind_thread(amc_binding binding);

/* Returns the calling thread's context, on either side, or null if no Application is open on it. */
amc_context *amc_current_context(void);

/* Returns the calling thread's context, or logs why the access is not allowed and returns null. */
amc_context *amc_context_get(const char *function, amc_access access);

/* Returns whether the program is between frames, and in no hook. */
bool amc_context_is_idle(const amc_context *context);

/* Keeps the hook that is about to run from starting a frame or closing the Application. This
 * matters for hooks such as `initialize`, which a program that owns its loop can reach between
 * frames. Returns the phase to put back afterwards. */
amc_phase amc_enter_hook(amc_context *context);

/* Makes the exit status 1, for an error that has been logged and need not stop the run. */
static inline void amc_context_mark_failed(amc_context *context) {
    atomic_store_explicit(&context->failed, true, memory_order_relaxed);
}

static inline bool amc_context_has_failed(const amc_context *context) {
    return atomic_load_explicit(&context->failed, memory_order_relaxed);
}

void amc_stall_at_random(amc_context *context);

/* Marks a place where the threads meet, at which `stall_ms` may sleep. Either side may call it. */
static inline void amc_stall_point(amc_context *context) {
    if (context->settings.stall_ms > 0) amc_stall_at_random(context);
}

#endif
