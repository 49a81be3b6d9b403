/* The ticker is the tick loop, which decides when cycles run and on which thread.
 * <amc/internal/simulation.h> says what a cycle and a commit are.
 *
 * Cycles run either at their own deadlines, on the real clock, or through the *gate*, one at a time
 * as the main thread orders them. Either way they run on a thread of their own, unless
 * `single_thread` has the main thread run them. */
#ifndef AMC_LOOP_TICKER_H
#define AMC_LOOP_TICKER_H

#include "loop/schedule.h"
#include "profile/profile.h"
#include "world/tick.h"

enum { AMC_DELAY_BUCKETS = 9 };

typedef struct amc_ticker {
    /* These are constant once ticking has started. */
    amc_context *context;
    amc_handoff *handoff;
    amc_tick *tick;
    amc_profile *profile;
    bool gated, threaded;
    /* Unless this is null, the physics thread calls it just before it publishes each cycle. The
     * counts are the run's. */
    void (*observe_cycle)(void *observer, amc_progress progress);
    void *observer;

    /* These three are the gate. The main thread orders one cycle at a time. It writes
     * `ordered_commits` before it raises `ordered`, and only once `finished` has caught up. */
    uint64_t ordered_commits;
    _Atomic uint64_t ordered, finished;
    /* On the real clock, the main thread adds one to `halts` to halt the ticks, and one more to let
     * them go on. The physics thread answers the first by copying the count to `halted_at`. */
    _Atomic uint64_t halts, halted_at;
    /* The main thread sets `quit`, and the physics thread answers with `exited`. */
    atomic_bool quit, exited;
    /* Each thread sleeps on one of these. */
    amc_wake_signal main_wake, tick_wake;

    /* These belong to the main thread. */
    amc_thread thread;
    bool started, joined;

    /* These belong to the physics thread. */
    amc_schedule schedule;
    /* `delays` is a ring of the worst publish delay in each of the last quarter seconds.
     * `delay_quarter` is the number of the latest quarter second. */
    double delays[AMC_DELAY_BUCKETS];
    int64_t delay_quarter;
} amc_ticker;

/* The main thread runs the loop through the functions of ticker.c. */

/* Returns false if the system is out of resources. The ticker can be destroyed even then. */
bool amc_ticker_init(amc_ticker *ticker, amc_context *context, amc_handoff *handoff, amc_tick *tick,
                     amc_profile *profile);
void amc_ticker_destroy(amc_ticker *ticker);

/* Starts ticking. `gated` must have been set. */
void amc_ticker_start(amc_ticker *ticker);

/* Runs the ticks that are due, if they are the main thread's to run. Frames are `frame_period`
 * seconds apart. */
void amc_ticker_run_due(amc_ticker *ticker, amc_time now, double frame_period);

/* Orders a cycle through the gate, once the one before is over. The cycle applies the commits up to
 * `commits`. */
void amc_ticker_order(amc_ticker *ticker, uint64_t commits);

void amc_ticker_await_thread(amc_ticker *ticker);

/* Waits until every cycle that has been ordered is over. Without a thread, each is so at once. */
static inline void amc_ticker_await(amc_ticker *ticker) {
    if (ticker->threaded) amc_ticker_await_thread(ticker);
}

/* Waits likewise, and returns whether another cycle may be ordered. */
bool amc_ticker_can_run_more(amc_ticker *ticker);

/* Between these two no cycle runs, and the physics thread touches nothing in the heap. The first
 * waits for the cycle that is under way. If the game has been restored meanwhile to before its
 * first commit, or from there, the second ends or starts the ticking. */
void amc_ticker_halt(amc_ticker *ticker);
void amc_ticker_resume(amc_ticker *ticker);

/* A physics thread that is crashing calls this, so that a halt does not wait for it. */
void amc_ticker_note_exit(amc_ticker *ticker);

/* Lets the running cycle end, has the last commands applied and every Control detached, and joins
 * the thread. */
void amc_ticker_stop(amc_ticker *ticker);

/* The physics thread does its work through the functions of cycle.c. */

/* Returns whether a cycle would find nothing to do. */
bool amc_cycle_is_idle(const amc_ticker *ticker);

/* Runs one cycle, which was due at `deadline` and applies the commits up to `commits`. */
void amc_cycle_run(amc_ticker *ticker, uint64_t commits, amc_time deadline);

/* Follows the last cycle: applies every commit that is left, and empties the simulation. */
void amc_cycle_finish(amc_ticker *ticker);

#endif
