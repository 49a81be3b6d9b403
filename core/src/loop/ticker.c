/* When cycles run: at deadlines or by order, on their own thread or on main. */
#include "loop/ticker.h"

#include "app/app.h"
#include "loop/wakeups.h"

#include <signal.h>
#include <string.h>

/* Chipmunk recurses once for each body of a touching group. Untouched stack costs nothing. */
static const size_t STACK_BYTES = (size_t)128 << 20;

/* Nanoseconds awake: before a precise deadline, and at the gate, where the other thread is often
 * about to arrive and a sleep would cost more than the wait. */
static const amc_time PRECISE_SPIN = 200000, GATE_SPIN = 50000;

static bool is_set(const atomic_bool *flag) {
    return atomic_load_explicit(flag, memory_order_acquire);
}

static uint64_t count_of(const _Atomic uint64_t *counter) {
    return atomic_load_explicit(counter, memory_order_acquire);
}

static void ring(const amc_ticker *ticker, amc_bell *bell) {
    ticker->app->time->ring(ticker->app->time, bell);
}

static void wait_on(const amc_ticker *ticker, amc_bell *bell, amc_time deadline, amc_time spin) {
    ticker->app->time->wait(ticker->app->time, bell, deadline, spin);
}

static void meet_deadline(amc_ticker *ticker) {
    amc_tick *tick = &ticker->tick;
    if (amc_queue_backlog(&ticker->events) >= ticker->app->settings.max_events) {
        /* Held off until main drains the events. */
        tick->progress.dropped_ticks += !tick->progress.paused;
    } else if (!amc_tick_is_idle(tick)) {
        amc_tick_run_cycle(tick, count_of(&ticker->commits),
                           amc_schedule_deadline(&tick->schedule));
    }
    amc_schedule_advance(&tick->schedule, tick->progress.period);
}

/* Without a thread, a whole frame's ticks come due together, and are not late for that. So they may
 * exceed `max_catch_up`, with half as many again for a late frame, while they fit in a frame. */
static bool may_catch_up(const amc_ticker *ticker, int ticks_run, amc_time since) {
    const amc_app *app = ticker->app;
    if (ticks_run < app->settings.max_catch_up) return true;
    if (ticker->threaded) return false;
    double frame = app->pacer.frames.period;
    return (ticks_run + 1) * ticker->tick.progress.period <= 1.5 * frame &&
           amc_time_to_seconds(amc_now(app) - since) < frame;
}

/* Meets as many of the deadlines up to `now` as it may, and drops the rest. On its own thread it
 * also meets those that pass in the meantime. */
static void catch_up(amc_ticker *ticker, amc_time now) {
    amc_tick *tick = &ticker->tick;
    for (int run = 0; may_catch_up(ticker, run, now); run++) {
        if (tick->progress.last || is_set(&ticker->quit)) return;
        if (now < amc_schedule_deadline(&tick->schedule)) return;
        meet_deadline(ticker);
        if (ticker->threaded) now = amc_now(ticker->app);
    }
    uint64_t dropped = amc_schedule_drop_debt(&tick->schedule, now);
    if (!tick->progress.paused) tick->progress.dropped_ticks += dropped;
}

static void run_at_deadlines(amc_ticker *ticker) {
    const amc_tick *tick = &ticker->tick;
    while (!is_set(&ticker->quit)) {
        amc_time deadline =
            tick->progress.last ? AMC_NEVER : amc_schedule_deadline(&tick->schedule);
        bool precise = ticker->app->settings.precise && !tick->progress.paused;
        amc_time now = amc_now(ticker->app);
        if (now < deadline) {
            wait_on(ticker, &ticker->bell, deadline, precise ? PRECISE_SPIN : 0);
        } else {
            catch_up(ticker, now);
        }
    }
}

static void run_ordered_cycle(amc_ticker *ticker) {
    amc_tick_run_cycle(&ticker->tick, ticker->ordered_commits, amc_now(ticker->app));
    amc_stall_point(ticker->app);
    atomic_fetch_add_explicit(&ticker->finished, 1, memory_order_release);
}

static void run_by_order(amc_ticker *ticker) {
    /* Main awaits the last order before it sets `quit`. */
    while (!is_set(&ticker->quit)) {
        if (count_of(&ticker->ordered) == count_of(&ticker->finished)) {
            wait_on(ticker, &ticker->bell, AMC_NEVER, ticker->tick.progress.paused ? 0 : GATE_SPIN);
        } else {
            run_ordered_cycle(ticker);
            ring(ticker, &ticker->app->bell);
        }
    }
}

static void *run_thread(void *argument) {
    amc_ticker *ticker = argument;
    amc_here = (amc_context){ticker->app, &ticker->tick};
    pthread_setname_np(pthread_self(), "amc-physics");

    if (ticker->gated) {
        run_by_order(ticker);
    } else {
        amc_ask_for_prompt_wakeups();
        run_at_deadlines(ticker);
    }
    amc_tick_finish(&ticker->tick);
    atomic_store_explicit(&ticker->exited, true, memory_order_release);
    ring(ticker, &ticker->app->bell);
    return NULL;
}

static int start_thread(amc_ticker *ticker) {
    /* The new thread inherits the mask, which leaves these signals to the program's own threads. */
    sigset_t stop_signals, before;
    sigemptyset(&stop_signals);
    sigaddset(&stop_signals, SIGINT);
    sigaddset(&stop_signals, SIGTERM);
    pthread_sigmask(SIG_BLOCK, &stop_signals, &before);

    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, STACK_BYTES);
    const amc_time_source *time = ticker->app->time;
    int error = time->start_thread(time, &ticker->thread, &attributes, run_thread, ticker);
    pthread_attr_destroy(&attributes);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    return error;
}

void amc_ticker_attach(amc_app *app, amc_simulation *simulation) {
    amc_ticker *ticker = &app->ticker;
    ticker->app = app;
    ticker->simulation = simulation;
    ticker->open_commit = 1;
    ticker->sent_time = (amc_game_time){.scale = 1, .single_steps = app->steps_taken};
    sem_init(&ticker->bell, 0, 0);

    amc_tick *tick = &ticker->tick;
    tick->ticker = ticker;
    tick->game_time = ticker->sent_time;
    tick->steps_taken = app->steps_taken;
    tick->input.state = app->input.state;
    amc_input_clear_edges(&tick->input.state);
    amc_tick_restart_random(tick);
    tick->stalls.state = amc_rng_bits(&app->stalls);
}

void amc_tick_restart_random(amc_tick *tick) {
    /* Main's stream starts at the seed itself. */
    amc_rng seeds = {~tick->ticker->app->settings.seed};
    tick->random.state = amc_rng_bits(&seeds);
}

void amc_ticker_start(amc_ticker *ticker) {
    const amc_settings *settings = &ticker->app->settings;
    amc_tick *tick = &ticker->tick;
    tick->progress.period = tick->dt = 1 / settings->hz;
    tick->schedule =
        (amc_schedule){.origin = amc_now(ticker->app), .period = tick->dt, .passed = 1};
    ticker->gated = settings->clock == AMC_CLOCK_LOCKSTEP || ticker->app->player;
    ticker->threaded = !settings->single_thread;
    ticker->started = true;
    /* A run that has already stopped gets no tick, but its Controls still attach and detach. */
    if (ticker->app->stopping) atomic_store_explicit(&ticker->quit, true, memory_order_release);

    int error = ticker->threaded ? start_thread(ticker) : 0;
    if (error) {
        ticker->threaded = false;
        amc_fail("amc: cannot start the physics thread: %s", strerror(error));
    }
}

void amc_ticker_run_due(amc_ticker *ticker, amc_time now) {
    if (ticker->started && !ticker->threaded && !ticker->gated) catch_up(ticker, now);
}

void amc_ticker_await(amc_ticker *ticker) {
    while (count_of(&ticker->finished) != count_of(&ticker->ordered)) {
        wait_on(ticker, &ticker->app->bell, AMC_NEVER, GATE_SPIN);
    }
}

void amc_ticker_order(amc_ticker *ticker, uint64_t commits) {
    amc_ticker_await(ticker);
    amc_stall_point(ticker->app);
    ticker->ordered_commits = commits;
    atomic_fetch_add_explicit(&ticker->ordered, 1, memory_order_release);
    if (ticker->threaded) {
        ring(ticker, &ticker->bell);
    } else {
        run_ordered_cycle(ticker);
    }
}

void amc_ticker_stop(amc_ticker *ticker) {
    if (!ticker->started) return;
    amc_ticker_await(ticker);
    amc_stall_point(ticker->app);
    atomic_store_explicit(&ticker->quit, true, memory_order_release);
    if (ticker->threaded) {
        ring(ticker, &ticker->bell);
        while (!is_set(&ticker->exited)) wait_on(ticker, &ticker->app->bell, AMC_NEVER, 0);
        pthread_join(ticker->thread, NULL);
    } else {
        amc_tick_finish(&ticker->tick);
    }
    ticker->joined = true;
}

void amc_ticker_free(amc_ticker *ticker) {
    if (!ticker->simulation) return;
    ticker->simulation->destroy(ticker->simulation);
    amc_queue_free(&ticker->commands);
    amc_queue_free(&ticker->events);
    amc_array_free(&ticker->snapshots[0].states);
    amc_array_free(&ticker->snapshots[1].states);
    sem_destroy(&ticker->bell);
}
