/* What the two loops tell the profiler. */
#include "app/app.h"

static amc_profile *profile_of(const amc_tick *tick) {
    return &tick->ticker->app->profile;
}

static bool has_run(const amc_timeline *timeline, amc_measure phase) {
    return timeline->phase == phase || timeline->phases_run & 1U << phase;
}

bool amc_profile_open(amc_app *app) {
    amc_profile *profile = &app->profile;
    amc_timeline_init(&profile->frames, AMC_MEASURE_FRAME, profile->series, app->time);
    amc_timeline_init(&profile->ticks, AMC_MEASURE_TICK, profile->series, app->time);
    if (!app->settings.trace) return true;

    profile->trace = amc_trace_open(app->settings.trace, app->desc.name, app->opened_at);
    if (!profile->trace) return false;
    profile->frames.lane = amc_trace_lane_of(profile->trace, false);
    profile->ticks.lane = amc_trace_lane_of(profile->trace, true);
    return true;
}

bool amc_profile_close(amc_app *app) {
    amc_profile *profile = &app->profile;
    bool written = !profile->trace || amc_trace_close(profile->trace);
    amc_ledger_free(&profile->frames.ledger);
    amc_ledger_free(&profile->ticks.ledger);
    return written;
}

void amc_profile_begin_tick(amc_tick *tick) {
    amc_timeline_begin(&profile_of(tick)->ticks, AMC_MEASURE_COMMANDS, amc_now(tick->ticker->app));
}

void amc_profile_tick_phase(amc_tick *tick, amc_measure phase) {
    amc_timeline_enter(&profile_of(tick)->ticks, phase);
}

void amc_profile_handoff(amc_tick *tick) {
    amc_profile *profile = profile_of(tick);
    const amc_progress *progress = &tick->progress;
    uint64_t probed = atomic_load_explicit(&profile->probe.commit, memory_order_acquire);
    if (probed && probed <= progress->commits) {
        profile->probe.tick = progress->tick;
        atomic_store_explicit(&profile->probe.commit, 0, memory_order_release);
    }
    if (profile->ticks.lane) {
        amc_trace_add(profile->ticks.lane,
                      (amc_span){AMC_SPAN_ARROW_TAIL, "handoff", amc_now(tick->ticker->app),
                                 .number = progress->cycle});
    }
}

void amc_profile_end_tick(amc_tick *tick) {
    amc_timeline *ticks = &profile_of(tick)->ticks;
    bool stepped = has_run(ticks, AMC_MEASURE_STEP);
    if (stepped) {
        amc_time late = tick->ticker->gated ? 0 : ticks->turn_began_at - tick->progress.deadline;
        amc_timeline_note(ticks, AMC_MEASURE_TICK_LATE, late);
    }
    amc_timeline_end(ticks, tick->progress.tick, stepped);
}

static void launch_probe(amc_app *app, amc_time now) {
    amc_input_probe *probe = &app->profile.probe;
    if (probe->under_way) return;
    probe->under_way = true;
    probe->read_at = now;
    if (app->ticker.started)
        atomic_store_explicit(&probe->commit, app->ticker.open_commit, memory_order_release);
}

void amc_profile_begin_frame(amc_app *app, amc_time now) {
    amc_timeline *frames = &app->profile.frames;
    if (frames->turn_began_at)
        amc_timeline_note(frames, AMC_MEASURE_FRAME_INTERVAL, now - frames->turn_began_at);
    amc_timeline_begin(frames, AMC_MEASURE_INPUT, now);
    launch_probe(app, now);
}

/* Every cycle since the last frame's, since this frame takes the events of them all. */
static void trace_arrivals(amc_app *app) {
    amc_profile *profile = &app->profile;
    /* A moment inside the sync, which a viewer then binds the arrow to. */
    amc_time arrived_at = amc_now(app);
    while (profile->cycles_traced < app->ticker.seen.cycle) {
        amc_trace_add(profile->frames.lane, (amc_span){AMC_SPAN_ARROW_HEAD, "handoff", arrived_at,
                                                       .number = ++profile->cycles_traced});
    }
}

void amc_profile_frame_phase(amc_app *app, amc_measure phase) {
    amc_timeline *frames = &app->profile.frames;
    if (frames->lane && frames->phase == AMC_MEASURE_SYNC) trace_arrivals(app);
    amc_timeline_enter(frames, phase);
}

static void note_picture(amc_app *app, amc_time now) {
    amc_profile *profile = &app->profile;
    const amc_progress *seen = &app->ticker.seen;
    if (seen->tick && !seen->paused) {
        double behind = ((double)seen->tick - app->drawn.tick) * seen->period;
        amc_timeline_note(&profile->frames, AMC_MEASURE_STATE_AGE,
                          now - seen->deadline + amc_time_from_seconds(behind));
    }

    amc_input_probe *probe = &profile->probe;
    if (atomic_load_explicit(&probe->commit, memory_order_acquire)) return;
    /* A tick shows as soon as the blend towards it has begun. */
    if (app->drawn.tick <= (double)probe->tick - 1) return;
    amc_timeline_note(&profile->frames, AMC_MEASURE_INPUT_DELAY, now - probe->read_at);
    probe->under_way = false;
}

void amc_profile_end_frame(amc_app *app) {
    amc_profile *profile = &app->profile;
    /* Without a window, the end of each frame stands in for its picture. */
    bool pictured = app->settings.headless || has_run(&profile->frames, AMC_MEASURE_PRESENT);
    amc_time now = amc_timeline_end(&profile->frames, app->frames, true);
    if (pictured) note_picture(app, now);

    /* No tick need come for a pause's input, and its length is no delay. */
    if (amc_game_is_halted(app)) profile->probe.read_at = now;
    if (app->input.state.presses[AMC_KEY_F3] % 2) profile->overlay_shown ^= true;
}
