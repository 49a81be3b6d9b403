/* The two loops report to the profiler through this file. */
#include "profile/profile.h"

static bool has_run(const amc_timeline *timeline, amc_measure phase) {
    return timeline->phase == phase || timeline->phases_run & 1U << phase;
}

bool amc_profile_open(amc_profile *profile, const amc_time_source *time,
                      const amc_settings *settings, const char *program, amc_time origin) {
    amc_timeline_init(&profile->frames, AMC_MEASURE_FRAME, profile->series, time);
    amc_timeline_init(&profile->ticks, AMC_MEASURE_TICK, profile->series, time);
    if (!settings->trace) return true;

    profile->trace = amc_trace_open(settings->trace, program, origin, settings->single_thread);
    if (!profile->trace) return false;
    profile->frames.track = amc_trace_track_of(profile->trace, false);
    profile->ticks.track = amc_trace_track_of(profile->trace, true);
    return true;
}

bool amc_profile_close(amc_profile *profile) {
    bool written = !profile->trace || amc_trace_close(profile->trace);
    amc_timer_table_free(&profile->frames.timers);
    amc_timer_table_free(&profile->ticks.timers);
    return written;
}

void amc_profile_begin_tick(amc_profile *profile) {
    amc_timeline_begin(&profile->ticks, AMC_MEASURE_COMMANDS, amc_now(profile->ticks.time));
}

void amc_profile_handoff(amc_profile *profile, const amc_progress *progress) {
    uint64_t probed = atomic_load_explicit(&profile->probe.commit, memory_order_acquire);
    if (probed && probed <= progress->commits) {
        profile->probe.tick = progress->tick;
        atomic_store_explicit(&profile->probe.commit, 0, memory_order_release);
    }
    if (profile->ticks.track) {
        amc_trace_add(profile->ticks.track,
                      (amc_span){AMC_SPAN_ARROW_TAIL, "handoff", amc_now(profile->ticks.time),
                                 .number = progress->cycle});
    }
}

void amc_profile_end_tick(amc_profile *profile, const amc_progress *progress, bool has_deadline) {
    amc_timeline *ticks = &profile->ticks;
    bool stepped = has_run(ticks, AMC_MEASURE_STEP);
    if (stepped) {
        amc_time late = has_deadline ? ticks->turn_began_at - progress->deadline : 0;
        amc_timeline_note(ticks, AMC_MEASURE_TICK_LATE, late);
    }
    amc_timeline_end(ticks, progress->tick, stepped);
}

static void launch_probe(amc_input_probe *probe, amc_time now, uint64_t commit) {
    if (probe->under_way) return;
    probe->under_way = true;
    probe->read_at = now;
    atomic_store_explicit(&probe->commit, commit, memory_order_release);
}

void amc_profile_begin_frame(amc_profile *profile, amc_time now, uint64_t commit) {
    amc_timeline *frames = &profile->frames;
    if (frames->turn_began_at)
        amc_timeline_note(frames, AMC_MEASURE_FRAME_INTERVAL, now - frames->turn_began_at);
    amc_timeline_begin(frames, AMC_MEASURE_INPUT, now);
    launch_probe(&profile->probe, now, commit);
}

/* Every cycle since the last frame's gets an arrow, since this frame takes the events of them all.
 * A viewer binds an arrow to the span that its head falls in, which here is the sync. */
void amc_profile_synced(amc_profile *profile, const amc_progress *seen) {
    amc_timeline *frames = &profile->frames;
    if (!frames->track || frames->phase != AMC_MEASURE_SYNC) return;
    amc_time arrived_at = amc_now(frames->time);
    while (profile->cycles_traced < seen->cycle) {
        amc_trace_add(frames->track, (amc_span){AMC_SPAN_ARROW_HEAD, "handoff", arrived_at,
                                                .number = ++profile->cycles_traced});
    }
}

static void note_picture(amc_profile *profile, const amc_frame_outcome *frame, amc_time now) {
    const amc_progress *seen = frame->seen;
    if (seen->tick && !seen->paused) {
        double behind = ((double)seen->tick - frame->drawn_tick) * seen->period;
        amc_timeline_note(&profile->frames, AMC_MEASURE_STATE_AGE,
                          now - seen->deadline + amc_time_from_seconds(behind));
    }

    amc_input_probe *probe = &profile->probe;
    if (atomic_load_explicit(&probe->commit, memory_order_acquire)) return;
    /* A tick shows as soon as the blend towards it has begun. */
    if (frame->drawn_tick <= (double)probe->tick - 1) return;
    amc_timeline_note(&profile->frames, AMC_MEASURE_INPUT_DELAY, now - probe->read_at);
    probe->under_way = false;
}

void amc_profile_end_frame(amc_profile *profile, const amc_frame_outcome *frame) {
    /* Without a window, the end of each frame stands in for its picture. */
    bool pictured = frame->is_headless || has_run(&profile->frames, AMC_MEASURE_PRESENT);
    amc_time now = amc_timeline_end(&profile->frames, frame->number, true);
    if (pictured) note_picture(profile, frame, now);
    /* No tick may come for input during a pause, and the length of the pause must not count as
     * delay. */
    if (frame->is_halted) profile->probe.read_at = now;
}
