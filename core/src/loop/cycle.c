/* This file runs a cycle, which is one turn of the tick loop. All of it runs on the physics
 * thread. */
#include "loop/ticker.h"
#include "world/tick_side.h"

/* While paused, cycles only carry commands, so they come at about the rate of frames. */
static const double PAUSED_PERIOD = 1.0 / 60;

bool amc_cycle_is_idle(const amc_ticker *ticker) {
    return amc_game_is_halted(&ticker->tick->clock) &&
           !amc_queue_has_entries(&ticker->handoff->commands);
}

static void apply_commands(amc_tick *tick, uint64_t commits) {
    amc_handoff *handoff = tick->handoff;
    AMC_ASSERT(commits >= tick->progress.commits);
    tick->progress.commits = commits;
    amc_queue_drain(&handoff->commands, commits, tick);
    handoff->simulation->commands_applied(handoff->simulation, tick);
    tick->progress.commands_taken =
        atomic_load_explicit(&handoff->commands.taken, memory_order_relaxed);
}

static void run_tick(amc_tick *tick, amc_timeline *timeline) {
    amc_simulation *simulation = tick->handoff->simulation;
    amc_game_clock *clock = &tick->clock;
    clock->steps_taken = clock->paused ? clock->steps_taken + 1 : clock->single_steps;
    tick->progress.tick++;
    amc_timeline_enter(timeline, AMC_MEASURE_REFRESH);
    amc_input_begin_tick(&tick->input);
    amc_tick_sides_refresh(tick);
    amc_timeline_run_load(timeline, AMC_HOOK_REFRESH, tick->dt);
    amc_timeline_enter(timeline, AMC_MEASURE_STEP);
    simulation->step(simulation, tick);
}

static void collect_events(amc_tick *tick, amc_timeline *timeline) {
    amc_simulation *simulation = tick->handoff->simulation;
    amc_timeline_enter(timeline, AMC_MEASURE_COLLECT);
    simulation->collect(simulation, tick);
}

/* Notes how long after its deadline this cycle is published, and returns the worst such delay of
 * the last two seconds, in seconds. */
static double note_delay(amc_ticker *ticker, amc_time deadline) {
    amc_time now = amc_now(ticker->context->time);
    int64_t quarter = now / (AMC_SECOND / 4);
    for (int cleared = 0; cleared < AMC_DELAY_BUCKETS && quarter - cleared > ticker->delay_quarter;
         cleared++) {
        ticker->delays[(uint64_t)(quarter - cleared) % AMC_DELAY_BUCKETS] = 0;
    }
    ticker->delay_quarter = quarter;

    double *bucket = &ticker->delays[(uint64_t)quarter % AMC_DELAY_BUCKETS];
    *bucket = fmax(*bucket, amc_time_to_seconds(now - deadline));
    double worst = 0;
    for (size_t i = 0; i < AMC_DELAY_BUCKETS; i++) worst = fmax(worst, ticker->delays[i]);
    return worst;
}

static void publish(amc_ticker *ticker) {
    amc_timeline_enter(&ticker->profile->ticks, AMC_MEASURE_PUBLISH);
    amc_handoff *handoff = ticker->handoff;
    amc_progress *progress = &ticker->tick->progress;
    amc_stall_point(ticker->context);
    unsigned buffer = amc_double_buffer_claim(&handoff->buffers);
    amc_publication *publication = &handoff->publications[buffer];
    handoff->simulation->publish(handoff->simulation, ticker->tick, buffer, progress);
    amc_stall_point(ticker->context);
    amc_tick_sides_write_states(ticker->tick, publication);

    /* Events go first, because a frame that sees this publication must find them all. */
    if (ticker->observe_cycle)
        ticker->observe_cycle(ticker->observer, amc_progress_in_run(ticker->context, *progress));
    amc_queue_publish(&handoff->events);
    amc_stall_point(ticker->context);
    /* On one thread a tick is never late for the frame that follows it. */
    if (ticker->threaded) progress->worst_delay = note_delay(ticker, progress->deadline);
    progress->last = ticker->context->tick_side.stopping;
    publication->progress = *progress;
    if (!amc_timeline_is_off(&ticker->profile->ticks)) {
        amc_progress in_run = amc_progress_in_run(ticker->context, *progress);
        amc_profile_handoff(ticker->profile, &in_run);
    }
    amc_double_buffer_publish(&handoff->buffers, buffer);
}

/* Binds the calling thread to the tick side, and returns its earlier binding. The two differ when
 * the main thread runs the cycle. */
static amc_binding enter_cycle(amc_tick *tick) {
    AMC_ASSERT(!tick->running);
    tick->progress.cycle++;
    tick->events_before = tick->handoff->events.pushed;
    return amc_bind_thread((amc_binding){tick->context, tick});
}

void amc_cycle_run(amc_ticker *ticker, uint64_t commits, amc_time deadline) {
    amc_timeline *timeline = &ticker->profile->ticks;
    if (!amc_timeline_is_idle(timeline)) amc_profile_begin_tick(ticker->profile);
    amc_tick *tick = ticker->tick;
    amc_progress *progress = &tick->progress;
    amc_binding outer = enter_cycle(tick);
    progress->deadline = deadline;

    amc_stall_point(ticker->context);
    apply_commands(tick, commits);
    progress->paused = tick->clock.paused;
    progress->period = progress->paused ? PAUSED_PERIOD : tick->dt / tick->clock.scale;

    bool steps = !amc_game_is_halted(&tick->clock) && !tick->is_resetting;
    if (steps) run_tick(tick, timeline);
    collect_events(tick, timeline);
    /* A paused cycle may have taken the input edges of the frames before the pause. It keeps them
     * for the next tick. */
    if (steps) amc_input_end_tick(&tick->input);
    publish(ticker);
    amc_bind_thread(outer);
    if (amc_timeline_is_idle(timeline)) return;
    amc_progress in_run = amc_progress_in_run(ticker->context, *progress);
    amc_profile_end_tick(ticker->profile, &in_run, !ticker->gated, ticker->threaded);
}

void amc_cycle_finish(amc_ticker *ticker) {
    amc_handoff *handoff = ticker->handoff;
    amc_binding outer = enter_cycle(ticker->tick);
    apply_commands(ticker->tick, UINT64_MAX);
    amc_tick_sides_detach_all(ticker->tick);
    handoff->simulation->finish(handoff->simulation, ticker->tick);
    amc_queue_publish(&handoff->events);
    amc_bind_thread(outer);
}
