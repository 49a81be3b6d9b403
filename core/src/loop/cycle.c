/* One turn of the tick loop. Physics thread. */
#include "app/app.h"
#include "loop/agent.h"

/* While paused, cycles only carry commands, so they come at about the rate of frames. */
static const double PAUSED_PERIOD = 1.0 / 60;

static bool step_is_wanted(const amc_tick *tick) {
    return !tick->game_time.paused || tick->steps_taken < tick->game_time.single_steps;
}

bool amc_tick_is_idle(const amc_tick *tick) {
    return !step_is_wanted(tick) && !amc_queue_has_records(&tick->ticker->commands);
}

static void apply_commands(amc_tick *tick, uint64_t commits) {
    amc_ticker *ticker = tick->ticker;
    tick->progress.commits = commits;
    amc_queue_drain(&ticker->commands, commits, tick);
    ticker->simulation->commands_applied(ticker->simulation, tick);
    tick->progress.commands_taken =
        atomic_load_explicit(&ticker->commands.taken, memory_order_relaxed);
}

static void run_tick(amc_tick *tick) {
    amc_simulation *simulation = tick->ticker->simulation;
    tick->steps_taken =
        tick->game_time.paused ? tick->steps_taken + 1 : tick->game_time.single_steps;
    tick->progress.tick++;
    amc_profile_tick_phase(tick, AMC_MEASURE_REFRESH);
    amc_input_begin_tick(&tick->input);
    amc_agents_refresh(tick);
    amc_profile_tick_phase(tick, AMC_MEASURE_STEP);
    simulation->step(simulation, tick);
}

static void collect_events(amc_tick *tick) {
    amc_simulation *simulation = tick->ticker->simulation;
    amc_profile_tick_phase(tick, AMC_MEASURE_COLLECT);
    simulation->settle(simulation, tick);
}

/* The worst delay of the last two seconds, kept by the quarter second. */
static double note_delay(amc_tick *tick, amc_time now) {
    int64_t quarter = now / (AMC_SECOND / 4);
    for (int cleared = 0; cleared < AMC_DELAY_BUCKETS && quarter - cleared > tick->delay_quarter;
         cleared++) {
        tick->delays[(uint64_t)(quarter - cleared) % AMC_DELAY_BUCKETS] = 0;
    }
    tick->delay_quarter = quarter;

    double *bucket = &tick->delays[(uint64_t)quarter % AMC_DELAY_BUCKETS];
    *bucket = fmax(*bucket, amc_time_to_seconds(now - tick->progress.deadline));
    double worst = 0;
    for (size_t i = 0; i < AMC_DELAY_BUCKETS; i++) worst = fmax(worst, tick->delays[i]);
    return worst;
}

static void publish(amc_tick *tick) {
    amc_profile_tick_phase(tick, AMC_MEASURE_PUBLISH);
    amc_ticker *ticker = tick->ticker;
    amc_progress *progress = &tick->progress;

    amc_stall_point(ticker->app);
    unsigned buffer = amc_double_buffer_claim(&ticker->handoff);
    amc_snapshot *snapshot = &ticker->snapshots[buffer];
    ticker->simulation->publish(ticker->simulation, tick, buffer, progress);
    amc_stall_point(ticker->app);
    amc_agents_write_states(tick, snapshot);

    /* Events go first: a frame that sees this snapshot must find them all. */
    amc_tape_note_cycle(tick);
    amc_queue_publish(&ticker->events);
    amc_stall_point(ticker->app);

    progress->published_at = amc_now(ticker->app);
    /* On one thread a tick is never late for the frame that follows it. */
    if (ticker->threaded) progress->worst_delay = note_delay(tick, progress->published_at);
    snapshot->progress = *progress;
    amc_profile_handoff(tick);
    amc_double_buffer_publish(&ticker->handoff, buffer);
}

static amc_context enter_cycle(amc_tick *tick) {
    amc_context outer = amc_here;
    amc_here = (amc_context){tick->ticker->app, tick};
    tick->progress.cycle++;
    tick->events_before = tick->ticker->events.pushed;
    return outer;
}

void amc_tick_run_cycle(amc_tick *tick, uint64_t commits, amc_time deadline) {
    amc_profile_begin_tick(tick);
    amc_progress *progress = &tick->progress;
    amc_context outer = enter_cycle(tick);
    progress->deadline = deadline;

    amc_stall_point(tick->ticker->app);
    apply_commands(tick, commits);
    progress->paused = tick->game_time.paused;
    progress->period = progress->paused ? PAUSED_PERIOD : tick->dt / tick->game_time.scale;
    bool steps = step_is_wanted(tick);
    if (steps) run_tick(tick);
    collect_events(tick);
    /* A paused cycle may have taken the edges of the frames before the pause, which must wait. */
    if (steps) amc_input_clear_edges(&tick->input.state);
    publish(tick);

    amc_here = outer;
    amc_profile_end_tick(tick);
}

void amc_tick_finish(amc_tick *tick) {
    amc_ticker *ticker = tick->ticker;
    amc_context outer = enter_cycle(tick);
    apply_commands(tick, UINT64_MAX);
    amc_agents_detach_all(tick);
    ticker->simulation->finish(ticker->simulation, tick);
    amc_queue_publish(&ticker->events);
    amc_here = outer;
}
