#include "loop/ticker.h"

#include <amc/internal/assertion.h>

#include <string.h>

/* The physics thread's stack is large because Chipmunk recurses once for each body of a touching
 * group. Stack that is never touched costs nothing. */
static const size_t STACK_BYTES = (size_t)128 << 20;

/* A thread stays awake for this many nanoseconds before a precise deadline. */
static const amc_time PRECISE_SPIN = 200000;

/* A thread stays awake for this many nanoseconds at the gate, where the other one is often about to
 * arrive and a sleep would cost more than the wait. */
static const amc_time GATE_SPIN = 50000;

static bool is_set(const atomic_bool *flag) {
    return atomic_load_explicit(flag, memory_order_acquire);
}

static uint64_t count_of(const _Atomic uint64_t *counter) {
    return atomic_load_explicit(counter, memory_order_acquire);
}

static amc_time now_of(const amc_ticker *ticker) {
    return amc_now(ticker->context->time);
}

static void wait_on(const amc_ticker *ticker, amc_wake_signal *signal, amc_time deadline,
                    amc_time spin) {
    ticker->context->time->wait(ticker->context->time, signal, deadline, spin);
}

static void meet_deadline(amc_ticker *ticker) {
    amc_progress *progress = &ticker->tick->progress;
    if (amc_queue_backlog(&ticker->handoff->events) >= ticker->context->settings.max_events) {
        /* Ticks are held off until the main thread drains the events. */
        progress->dropped_ticks += !progress->paused;
    } else if (!amc_cycle_is_idle(ticker)) {
        amc_cycle_run(ticker, count_of(&ticker->handoff->commits),
                      amc_schedule_deadline(&ticker->schedule));
    }
    amc_schedule_advance(&ticker->schedule, progress->period);
}

/* Without a thread, a whole frame's ticks come due together, and are not late for that. So they may
 * exceed `max_catch_up`, with half as many again for a late frame, while they fit in a frame. */
static bool may_catch_up(const amc_ticker *ticker, int ticks_run, amc_time since,
                         double frame_period) {
    if (ticks_run < ticker->context->settings.max_catch_up) return true;
    return (ticks_run + 1) * ticker->tick->progress.period <= 1.5 * frame_period &&
           amc_time_to_seconds(now_of(ticker) - since) < frame_period;
}

static bool is_asked_to_halt(const amc_ticker *ticker) {
    return count_of(&ticker->halts) % 2;
}

static void stay_halted(amc_ticker *ticker) {
    uint64_t halt = count_of(&ticker->halts);
    atomic_store_explicit(&ticker->halted_at, halt, memory_order_release);
    amc_wake_signal_raise(&ticker->main_wake);
    while (count_of(&ticker->halts) == halt) wait_on(ticker, &ticker->tick_wake, AMC_NEVER, 0);
}

/* Meets as many of the deadlines up to `now` as it may, and drops the rest. On its own thread it
 * also meets those that pass in the meantime, and `frame_period` is zero. A halt does not end the
 * catching up, or frequent halts would keep late ticks from ever being dropped. */
static void catch_up(amc_ticker *ticker, amc_time now, double frame_period) {
    amc_progress *progress = &ticker->tick->progress;
    for (int run = 0; may_catch_up(ticker, run, now, frame_period); run++) {
        if (progress->last || is_set(&ticker->quit)) return;
        if (now < amc_schedule_deadline(&ticker->schedule)) return;
        meet_deadline(ticker);
        if (is_asked_to_halt(ticker)) stay_halted(ticker);
        if (ticker->threaded) now = now_of(ticker);
    }
    uint64_t dropped = amc_schedule_skip_overdue(&ticker->schedule, now);
    if (!progress->paused) progress->dropped_ticks += dropped;
}

/* A tick that is due runs before each halt, so that halts in quick succession cannot starve it. */
static void run_at_deadlines(amc_ticker *ticker) {
    const amc_progress *progress = &ticker->tick->progress;
    while (!is_set(&ticker->quit)) {
        amc_time deadline = progress->last ? AMC_NEVER : amc_schedule_deadline(&ticker->schedule);
        bool precise = ticker->context->settings.precise && !progress->paused;
        amc_time now = now_of(ticker);
        if (now >= deadline) catch_up(ticker, now, 0);
        if (is_asked_to_halt(ticker)) {
            stay_halted(ticker);
        } else if (now < deadline) {
            wait_on(ticker, &ticker->tick_wake, deadline, precise ? PRECISE_SPIN : 0);
        }
    }
}

/* Returns whether the game is paused, which this thread may not read once the cycle is over. */
static bool run_ordered_cycle(amc_ticker *ticker) {
    amc_cycle_run(ticker, ticker->ordered_commits, amc_timeline_now(&ticker->profile->ticks));
    bool is_paused = ticker->tick->progress.paused;
    amc_stall_point(ticker->context);
    atomic_fetch_add_explicit(&ticker->finished, 1, memory_order_release);
    return is_paused;
}

static void run_by_order(amc_ticker *ticker) {
    /* The main thread awaits the last order before it sets `quit`. */
    for (bool is_paused = false; !is_set(&ticker->quit);) {
        if (count_of(&ticker->ordered) == count_of(&ticker->finished)) {
            wait_on(ticker, &ticker->tick_wake, AMC_NEVER, is_paused ? 0 : GATE_SPIN);
        } else {
            is_paused = run_ordered_cycle(ticker);
            amc_wake_signal_raise(&ticker->main_wake);
        }
    }
}

/* This is state, so it is false again after a restore to before the first commit. */
static bool game_ticks(const amc_ticker *ticker) {
    return ticker->tick->dt > 0;
}

void amc_ticker_note_exit(amc_ticker *ticker) {
    atomic_store_explicit(&ticker->exited, true, memory_order_release);
    amc_wake_signal_raise(&ticker->main_wake);
}

static void run_thread(void *argument) {
    amc_ticker *ticker = argument;
    amc_bind_thread((amc_binding){ticker->context, ticker->tick});
    if (ticker->gated) {
        run_by_order(ticker);
    } else {
        amc_ask_for_prompt_wakeups();
        run_at_deadlines(ticker);
    }
    if (game_ticks(ticker)) amc_cycle_finish(ticker);
    amc_ticker_note_exit(ticker);
}

static int start_thread(amc_ticker *ticker) {
    const amc_time_source *time = ticker->context->time;
    amc_thread_desc desc = {"amc-physics", run_thread, ticker, STACK_BYTES};
    return time->start_thread(time, &ticker->thread, &desc);
}

bool amc_ticker_init(amc_ticker *ticker, amc_context *context, amc_handoff *handoff, amc_tick *tick,
                     amc_profile *profile) {
    *ticker = (amc_ticker){context, handoff, tick, profile};
    bool made = amc_wake_signal_init(&ticker->main_wake);
    return amc_wake_signal_init(&ticker->tick_wake) && made;
}

void amc_ticker_destroy(amc_ticker *ticker) {
    amc_wake_signal_destroy(&ticker->main_wake);
    amc_wake_signal_destroy(&ticker->tick_wake);
}

static void start_loop(amc_ticker *ticker) {
    const amc_context *context = ticker->context;
    ticker->schedule = (amc_schedule){
        .origin = now_of(ticker), .period = ticker->tick->progress.period, .passed = 1};
    ticker->started = true;
    /* A run that has already stopped gets no tick, but its Controls still attach and detach as it
     * closes. A thread would do that at once, while a snapshot may be under way. */
    bool has_stopped = context->main_side.stopping;
    ticker->threaded = !context->settings.single_thread && !has_stopped;
    if (has_stopped) atomic_store_explicit(&ticker->quit, true, memory_order_release);

    int error = ticker->threaded ? start_thread(ticker) : 0;
    if (error) {
        ticker->threaded = false;
        amc_fail("amc: cannot start the physics thread: %s", strerror(error));
    }
}

void amc_ticker_start(amc_ticker *ticker) {
    const amc_settings *settings = &ticker->context->settings;
    amc_tick *tick = ticker->tick;
    tick->progress.period = tick->dt = 1 / settings->hz;
    /* With one thread, a buffer is not rewritten while the program could ask for its hash. */
    tick->progress.hash_is_partial = settings->batch && !ticker->observe_cycle;
    start_loop(ticker);
}

void amc_ticker_run_due(amc_ticker *ticker, amc_time now, double frame_period) {
    AMC_ASSERT(!ticker->gated);
    if (ticker->started && !ticker->threaded) catch_up(ticker, now, frame_period);
}

void amc_ticker_await_thread(amc_ticker *ticker) {
    while (count_of(&ticker->finished) != count_of(&ticker->ordered))
        wait_on(ticker, &ticker->main_wake, AMC_NEVER, GATE_SPIN);
}

void amc_ticker_order(amc_ticker *ticker, uint64_t commits) {
    AMC_ASSERT(ticker->started && ticker->gated && commits < ticker->handoff->open_commit);
    amc_ticker_await(ticker);
    amc_stall_point(ticker->context);
    ticker->ordered_commits = commits;
    atomic_fetch_add_explicit(&ticker->ordered, 1, memory_order_release);
    if (ticker->threaded) {
        amc_wake_signal_raise(&ticker->tick_wake);
    } else {
        run_ordered_cycle(ticker);
    }
}

bool amc_ticker_can_run_more(amc_ticker *ticker) {
    if (!ticker->started || is_set(&ticker->quit)) return false;
    amc_ticker_await(ticker);
    return !ticker->tick->progress.last;
}

/* The thread must have been told to quit. */
static void join_thread(amc_ticker *ticker) {
    amc_wake_signal_raise(&ticker->tick_wake);
    while (!is_set(&ticker->exited)) wait_on(ticker, &ticker->main_wake, AMC_NEVER, 0);
    amc_thread_join(&ticker->thread);
}

static bool runs_freely(const amc_ticker *ticker) {
    return ticker->threaded && !ticker->gated;
}

void amc_ticker_halt(amc_ticker *ticker) {
    amc_ticker_await(ticker);
    if (!runs_freely(ticker)) return;
    amc_stall_point(ticker->context);
    uint64_t halt = atomic_fetch_add_explicit(&ticker->halts, 1, memory_order_release) + 1;
    amc_wake_signal_raise(&ticker->tick_wake);
    while (count_of(&ticker->halted_at) != halt && !is_set(&ticker->exited))
        wait_on(ticker, &ticker->main_wake, AMC_NEVER, 0);
}

static void end_loop(amc_ticker *ticker) {
    if (ticker->threaded) join_thread(ticker);
    ticker->started = ticker->threaded = false;
    atomic_store_explicit(&ticker->quit, false, memory_order_relaxed);
    atomic_store_explicit(&ticker->exited, false, memory_order_relaxed);
}

void amc_ticker_resume(amc_ticker *ticker) {
    bool ends = ticker->started && !game_ticks(ticker);
    if (ends) atomic_store_explicit(&ticker->quit, true, memory_order_release);
    if (runs_freely(ticker)) {
        atomic_fetch_add_explicit(&ticker->halts, 1, memory_order_release);
        amc_wake_signal_raise(&ticker->tick_wake);
    }
    if (ends) end_loop(ticker);
    if (!ticker->started && game_ticks(ticker)) start_loop(ticker);
}

void amc_ticker_stop(amc_ticker *ticker) {
    if (!ticker->started) return;
    amc_ticker_await(ticker);
    amc_stall_point(ticker->context);
    atomic_store_explicit(&ticker->quit, true, memory_order_release);
    if (ticker->threaded) {
        join_thread(ticker);
    } else {
        amc_cycle_finish(ticker);
    }
    ticker->joined = true;
}
