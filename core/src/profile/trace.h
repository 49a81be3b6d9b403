/* --trace. Each loop queues its spans, and a thread of the trace's own writes them, so neither loop
 * ever waits for the disk. If that thread falls too far behind, spans are left out and counted. */
#ifndef AMC_PROFILE_TRACE_H
#define AMC_PROFILE_TRACE_H

#include "base/queue.h"
#include "loop/time_source.h"

typedef enum amc_span_type {
    AMC_SPAN_TURN,
    AMC_SPAN_PHASE,
    AMC_SPAN_ZONE,
    /* The two ends of an arrow, at `began_at`, which share a number. */
    AMC_SPAN_ARROW_TAIL,
    AMC_SPAN_ARROW_HEAD
} amc_span_type;

typedef struct amc_span {
    amc_span_type type;
    /* Must last until the trace is closed. */
    const char *name;
    amc_time began_at, ended_at;
    uint64_t number;
} amc_span;

/* One loop's way into the trace. */
typedef struct amc_trace_lane {
    amc_queue spans;
    uint64_t lost;
    pthread_t main_thread;
} amc_trace_lane;

typedef struct amc_trace amc_trace;

/* Times are written from `origin`. Null, with the error logged, on failure. */
amc_trace *amc_trace_open(const char *path, const char *program, amc_time origin);
amc_trace_lane *amc_trace_lane_of(amc_trace *trace, bool ticks);

/* On the thread that runs the lane's loop, which is the one that the span is shown on. */
void amc_trace_add(amc_trace_lane *lane, amc_span span);

/* Once both loops have ended. False, with the error logged, if the file is not whole. */
bool amc_trace_close(amc_trace *trace);

#endif
