/* The trace is the file of --trace. Each loop queues its spans, and a thread of the trace's own
 * writes them, so neither loop ever waits for the disk. If that thread falls too far behind, spans
 * are left out and counted. */
#ifndef AMC_PROFILE_TRACE_H
#define AMC_PROFILE_TRACE_H

#include "base/queue.h"
#include "profile/timer_table.h"

#include <amc/internal/simulation.h>

typedef enum amc_span_type {
    AMC_SPAN_TURN,
    AMC_SPAN_PHASE,
    AMC_SPAN_ZONE,
    AMC_SPAN_HOOK,
    /* This is a step's counts, at its `began_at`. */
    AMC_SPAN_COUNTS,
    /* These are the two ends of an arrow. Each is at its `began_at`, and the two share a number. */
    AMC_SPAN_ARROW_TAIL,
    AMC_SPAN_ARROW_HEAD
} amc_span_type;

typedef struct amc_span {
    amc_span_type type;
    /* A hook's name is copied. Any other must last until the trace is closed. */
    const char *name;
    amc_time began_at, ended_at;
    uint64_t number;
    /* A turn or a hook had so much time on a core. */
    amc_time cpu;
    union {
        const amc_timer *hook;
        amc_step_counts counts;
    };
} amc_span;

/* A track holds one loop's spans on their way into the trace. */
typedef struct amc_trace_track {
    amc_queue spans;
    uint64_t lost;
    /* The trace shows its spans on the thread with this number. */
    int thread;
} amc_trace_track;

typedef struct amc_trace amc_trace;

/* Starts a trace whose times are counted from `origin`. If it cannot, it logs why and returns
 * null. */
amc_trace *amc_trace_open(const char *path, const char *program, amc_time origin,
                          bool single_thread);
amc_trace_track *amc_trace_track_of(amc_trace *trace, bool ticks);

/* Only the thread that runs the track's loop may call this. */
void amc_trace_add(amc_trace_track *track, amc_span span);

/* Ends the trace, once both loops have ended. If the file is not whole, it logs why and returns
 * false. */
bool amc_trace_close(amc_trace *trace);

#endif
