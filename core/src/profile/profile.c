/* The two loops report to the profiler through this file. */
#include "profile/profile.h"

#include <amc/internal/error.h>

static bool has_run(const amc_timeline *timeline, amc_measure phase) {
    return timeline->phase == phase || timeline->phases_run & 1U << phase;
}

static bool add_attribution(amc_timeline *timeline) {
    amc_attribution *attribution = timeline->attribution = calloc(1, sizeof *attribution);
    if (!attribution) return amc_out_of_memory("amc_open");
    attribution->time = timeline->time;
    attribution->timers = &timeline->timers;
    attribution->phase = timeline->whole;
    timeline->times_every_walk = true;
    return true;
}

bool amc_profile_open(amc_profile *profile, const amc_time_source *time,
                      const amc_settings *settings, const char *program, amc_time origin,
                      bool is_watched) {
    amc_timeline *frames = &profile->frames, *ticks = &profile->ticks;
    bool is_read = is_watched || settings->report || settings->trace;
    if (is_read || !settings->batch) {
        profile->series = calloc(AMC_MEASURES, sizeof *profile->series);
        if (!profile->series) return amc_out_of_memory("amc_open");
    }
    amc_timeline_init(frames, AMC_MEASURE_FRAME, profile->series, time);
    amc_timeline_init(ticks, AMC_MEASURE_TICK, profile->series, time);
    if (!is_read) return true;
    if (!add_attribution(frames) || !add_attribution(ticks)) return false;
    if (!settings->trace) return true;

    profile->trace = amc_trace_open(settings->trace, program, origin, settings->single_thread);
    if (!profile->trace) return false;
    frames->track = frames->attribution->track = amc_trace_track_of(profile->trace, false);
    ticks->track = ticks->attribution->track = amc_trace_track_of(profile->trace, true);
    return true;
}

bool amc_profile_close(amc_profile *profile) {
    return !profile->trace || amc_trace_close(profile->trace);
}

const amc_series *amc_profile_series(const amc_profile *profile, amc_measure measure) {
    static amc_series empty;
    return profile->series ? &profile->series[measure] : &empty;
}

void amc_profile_free(amc_profile *profile) {
    free(profile->series);
    amc_timer_table_free(&profile->frames.timers);
    amc_timer_table_free(&profile->ticks.timers);
    free(profile->frames.attribution);
    free(profile->ticks.attribution);
}

void amc_profile_clear(amc_profile *profile, bool keeps_worst) {
    if (!profile->series) return;
    amc_timeline *frames = &profile->frames, *ticks = &profile->ticks;
    atomic_store_explicit(&frames->reset_keeps_worst, keeps_worst, memory_order_relaxed);
    amc_timeline_clear(frames);
    profile->clears++;
    atomic_store_explicit(&ticks->reset_keeps_worst, keeps_worst, memory_order_relaxed);
    atomic_store_explicit(&ticks->reset_wanted, true, memory_order_release);
}

void amc_profile_begin_tick(amc_profile *profile) {
    amc_timeline_begin(&profile->ticks, AMC_MEASURE_COMMANDS, amc_timeline_now(&profile->ticks));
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

static void add_count(size_t count, size_t *total, size_t *max) {
    *total += count;
    if (count > *max) *max = count;
}

static void note_counts(amc_profile *profile, amc_step_counts counts) {
    amc_timeline *ticks = &profile->ticks;
    amc_count_summary *summary = &profile->counts;
    /* The summary starts again whenever the ticks' figures have. */
    if (!ticks->attribution->cpu.count) *summary = (amc_count_summary){0};
    summary->steps++;
    add_count(counts.awake, &summary->total.awake, &summary->max.awake);
    add_count(counts.pairs, &summary->total.pairs, &summary->max.pairs);
    add_count(counts.contacts, &summary->total.contacts, &summary->max.contacts);
    ticks->attribution->turn.counts = counts;
    if (ticks->track) {
        amc_trace_add(ticks->track, (amc_span){AMC_SPAN_COUNTS, "counts", ticks->turn_began_at,
                                               .counts = counts});
    }
}

/* What a tick inherits from a long one before it is no fault of its own. */
static void note_wait(const amc_profile *profile, amc_time late, bool is_threaded) {
    amc_time free_for = profile->ticks.turn_began_at - profile->last_tick_ended_at;
    amc_attribution_add_wait(profile->ticks.attribution,
                             is_threaded ? AMC_ACTIVITY_PREEMPTED : AMC_ACTIVITY_QUEUED, late,
                             late < free_for ? late : free_for);
}

void amc_profile_end_tick(amc_profile *profile, const amc_progress *progress, bool has_deadline,
                          bool is_threaded) {
    amc_timeline *ticks = &profile->ticks;
    bool stepped = has_run(ticks, AMC_MEASURE_STEP);
    amc_time late = has_deadline ? ticks->turn_began_at - progress->deadline : 0;
    if (stepped) amc_timeline_note(ticks, AMC_MEASURE_TICK_LATE, late);
    if (stepped && ticks->attribution) {
        note_wait(profile, late, is_threaded);
        note_counts(profile, progress->counts);
    }
    profile->last_tick_ended_at = amc_timeline_end(ticks, progress->tick, stepped);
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
    if (profile->series) launch_probe(&profile->probe, now, commit);
}

/* Every cycle since the last frame's gets an arrow, since this frame takes the events of them all.
 * A viewer binds an arrow to the span that its head falls in, which here is the sync. */
void amc_profile_synced(amc_profile *profile, uint64_t cycle) {
    amc_timeline *frames = &profile->frames;
    if (!frames->track || frames->phase != AMC_MEASURE_SYNC) return;
    amc_time arrived_at = amc_now(frames->time);
    while (profile->cycles_traced < cycle) {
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
    if (pictured && profile->series) note_picture(profile, frame, now);
    /* No tick may come for input during a pause, and the length of the pause must not count as
     * delay. */
    if (frame->is_halted) profile->probe.read_at = now;
}
