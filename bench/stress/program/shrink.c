/* A recording cannot be edited, since its hashes would no longer hold. So shrinking edits the
 * script, and records each try anew. It keeps a try if that has the same fault. */
#include "finding.h"

#include "platform/clocks.h"

#include <math.h>

/* Shrinking stops after this many seconds, with the best that it has. */
static const double TIME_LIMIT = 60;

/* A try has hung after this many seconds, or after a few times the longest frame yet. */
static const double SHORT_PATIENCE = 0.4;

/* A try goes on for so many frames after the fault's, since input takes a few to reach a tick. */
enum { SPARE_FRAMES = 2 * FRAMES_PER_SAMPLE };

/* A race may not show at once, so its tries are repeated, with stalls. They also go on for more
 * frames, each of which is another chance for a replay to meet it. */
enum { TRIES_OF_A_RACE = 3, SPARE_FRAMES_OF_A_RACE = 240 };
static const double RACE_STALL_MS = 1;

typedef struct shrinker {
    session *session;
    finding *best;
    const char *path;
    double deadline;
} shrinker;

static bool is_race(const finding *found) {
    return found->cause == CAUSE_SHARED_VARIABLE;
}

static fault provoke(session *self, const finding *like, setup how, const script *input) {
    fault found = session_play(self, how, input);
    if (found.kind || session_is_over(self)) return found;
    if (like->fault.kind == FAULT_LEAK)
        return find_leak(&self->played_samples, self->growth_kb * 1024);
    if (like->cause == CAUSE_OUTSIDE) {
        return session_replay(self, (replay_desc){self->recording, true, .delay = like->delay,
                                                  .expected = &self->played_samples});
    }
    bool needs_replay = like->fault.in_replay || is_race(like);
    return needs_replay ? session_check_replays(self) : found;
}

static void cut_after_fault(finding *found) {
    if (found->fault.kind == FAULT_LEAK) return;
    uint64_t last = found->fault.frame + (is_race(found) ? SPARE_FRAMES_OF_A_RACE : SPARE_FRAMES);
    if (last < found->setup.frames) found->setup.frames = last;
    script_end_at(&found->script, found->setup.frames);
}

static bool is_out_of_time(const shrinker *self) {
    return session_is_over(self->session) || amc_wall_seconds() > self->deadline;
}

/* Makes this setup and script the best, if they provoke the fault. It takes over the script. */
static bool try_out(shrinker *self, setup how, script input) {
    finding *best = self->best;
    session_show_progress(self->session, "shrinking: %zu input events are left",
                          best->script.count);
    int tries = is_race(best) ? TRIES_OF_A_RACE : 1;
    for (int i = 0; i < tries && !is_out_of_time(self); i++) {
        fault found = provoke(self->session, best, how, &input);
        if (!faults_are_alike(&found, &best->fault) ||
            !copy_file(self->session->recording, self->path))
            continue;
        script_free(&best->script);
        *best = (finding){found, how, input, best->cause, best->delay};
        cut_after_fault(best);
        return true;
    }
    script_free(&input);
    return false;
}

/* Returns a copy of the best script, less the events from `first` up to `end` and those of one
 * source. A negative source is none. */
static script without(const shrinker *self, size_t first, size_t end, int source) {
    const script *whole = &self->best->script;
    script rest = {0};
    for (size_t i = 0; i < whole->count; i++) {
        const script_event *event = &whole->events[i];
        if ((i < first || i >= end) && source_of(&event->input) != source)
            script_add(&rest, event->frame, event->input);
    }
    return rest;
}

static bool try_setup(shrinker *self, setup how) {
    return try_out(self, how, without(self, 0, 0, -1));
}

static setup in_lockstep(setup how, bool single_thread, double stall_ms) {
    return (setup){how.seed, AMC_CLOCK_LOCKSTEP, single_thread, 0, stall_ms, how.frames};
}

/* On one thread in lockstep, a run and its replay do everything in the same order. If they still
 * differ, the threads are not to blame. The second try gives the wall clock time to move on. */
static void find_cause(shrinker *self, uint64_t frames_of_round) {
    finding *best = self->best;
    setup alone = in_lockstep(best->setup, true, 0);
    alone.frames = frames_of_round;
    best->cause = CAUSE_OUTSIDE;
    if (try_setup(self, alone)) return;
    best->delay = LONG_DELAY;
    if (try_setup(self, alone)) return;
    best->delay = 0;
    best->cause = is_out_of_time(self) ? CAUSE_UNKNOWN : CAUSE_SHARED_VARIABLE;
}

/* ThreadSanitizer ends a run at the race, which leaves its replay one chance to meet it again. On
 * one thread the run is recorded to its end. */
static void simplify_race(shrinker *self) {
    const finding *best = self->best;
    setup how = in_lockstep(best->setup, false, RACE_STALL_MS);
    how.frames = best->fault.frame + SPARE_FRAMES_OF_A_RACE;
    if (best->fault.kind != FAULT_RACE) try_setup(self, how);
    if (best->fault.kind == FAULT_RACE) try_setup(self, in_lockstep(how, true, 0));
}

/* A run in lockstep is quicker, and its recording holds even a tick that never ended. */
static void simplify_setup(shrinker *self) {
    const finding *best = self->best;
    if (best->cause == CAUSE_OUTSIDE) return;
    if (is_race(best)) {
        simplify_race(self);
        return;
    }
    /* A fault that comes with time needs as many ticks as it had. */
    setup how = best->setup;
    if (how.clock == AMC_CLOCK_REAL) how.frames *= 4;
    if (!try_setup(self, in_lockstep(how, true, 0)) && how.clock == AMC_CLOCK_REAL)
        try_setup(self, in_lockstep(how, false, RACE_STALL_MS));
}

/* A leak or an exit status shows only at the end of a run, and a false declaration only at a
 * rewind, so the run may be longer than it needs. */
static void shorten(shrinker *self) {
    for (bool shorter = true; shorter && self->best->setup.frames > 1;) {
        setup how = self->best->setup;
        how.frames /= 2;
        script input = without(self, 0, 0, -1);
        script_end_at(&input, how.frames);
        shorter = try_out(self, how, input);
    }
}

static void drop_sources(shrinker *self) {
    for (int source = 0; source < SOURCES; source++) {
        script rest = without(self, 0, 0, source);
        if (rest.count < self->best->script.count) {
            try_out(self, self->best->setup, rest);
        } else {
            script_free(&rest);
        }
    }
}

/* Tries to do without each half of the events, then each quarter, and so on down to single events,
 * until none of those can go. */
static void drop_events(shrinker *self) {
    const script *input = &self->best->script;
    for (size_t length = (input->count + 1) / 2; input->count && !is_out_of_time(self);) {
        size_t before = input->count;
        for (size_t first = 0; first < input->count && !is_out_of_time(self);) {
            if (!try_out(self, self->best->setup, without(self, first, first + length, -1)))
                first += length;
        }
        if (length == 1 && input->count == before) return;
        length = (length + 1) / 2;
    }
}

/* Tries the events from the first frames on, with at most `longest_gap` frames between two. */
static bool bring_forward(shrinker *self, uint64_t longest_gap) {
    const script *input = &self->best->script;
    script early = {0};
    uint64_t frame = 1;
    for (size_t i = 0; i < input->count; i++) {
        uint64_t gap = i ? input->events[i].frame - input->events[i - 1].frame : 0;
        frame += gap < longest_gap ? gap : longest_gap;
        script_add(&early, frame, input->events[i].input);
    }
    return try_out(self, self->best->setup, early);
}

void shrink(session *self, finding *found, const char *path) {
    shrinker work = {self, found, path, amc_wall_seconds() + TIME_LIMIT};
    if (found->fault.kind == FAULT_HANG)
        self->patience = fmin(self->patience, SHORT_PATIENCE + 4 * self->longest_silence);
    if (found->fault.kind == FAULT_DIVERGENCE) find_cause(&work, found->setup.frames);
    if (found->fault.kind == FAULT_RACE) found->cause = CAUSE_SHARED_VARIABLE;
    found->setup.wall_limit = 0;
    cut_after_fault(found);
    simplify_setup(&work);
    fault_kind kind = found->fault.kind;
    if (kind == FAULT_LEAK || kind == FAULT_STATUS || kind == FAULT_REWIND) shorten(&work);

    if (found->script.count) try_out(&work, found->setup, (script){0});
    drop_sources(&work);
    /* A leak needs its input again and again. */
    if (found->fault.kind != FAULT_LEAK) {
        drop_events(&work);
        if (found->script.count && !bring_forward(&work, 1)) bring_forward(&work, UINT64_MAX);
    }
    self->patience = self->program.timeout;
}
