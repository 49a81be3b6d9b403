#include "session.h"

#include "platform/clocks.h"
#include "platform/terminal.h"
#include "platform/worker.h"

#include <amc/log.h>

#include <inttypes.h>
#include <math.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

/* Where stderr is not a terminal, lines of progress are this many seconds apart. */
static const double PROGRESS_PERIOD = 2;

/* A replay on two threads sleeps for up to this many milliseconds where they meet. */
static const double REPLAY_STALL_MS = 0.2;

/* The user's own options come later, and so win. */
static void add_sanitizer_options(const char *variable, const char *options) {
    char joined[4096];
    const char *own = getenv(variable);
    snprintf(joined, sizeof joined, "%s:%s", options, own ? own : "");
    bench_set_variable(variable, joined);
}

bool session_open(session *self) {
    if (!launcher_open(&self->program)) return false;
    launcher_path(&self->program, "round.amcr", self->recording);
    launcher_path(&self->program, "output", self->output);
    self->patience = self->program.timeout;
    self->on_terminal = bench_stderr_is_terminal();
    /* Each of amc's objects is then a block of its own, which shows in the heap's size at once and
     * which a sanitizer can watch. */
    bench_set_variable("AMC_SYSTEM_MALLOC", "1");
    /* These two would go on after a report, and one would then exit with status 0. */
    add_sanitizer_options("TSAN_OPTIONS", "halt_on_error=1");
    add_sanitizer_options("UBSAN_OPTIONS", "halt_on_error=1");
    return true;
}

void session_close(session *self) {
    bench_remove_target(self->recording);
    bench_remove_target(self->output);
    launcher_close(&self->program);
}

typedef struct status_reader {
    session *session;
    samples *samples;
    /* This is the first sample that a rewind changed. */
    fault changed;
} status_reader;

static void learn(session *self, bool *known, size_t count, const char *number) {
    size_t index = strtoul(number, NULL, 10);
    if (index >= count || known[index]) return;
    known[index] = self->has_learnt = true;
}

static void read_time_travel(status_reader *reader, const char *word, const char *rest) {
    session *self = reader->session;
    char *next;
    uint64_t frame = strtoull(rest, &next, 10);
    if (strcmp(word, "rewindable") == 0) {
        self->is_rewindable = true;
    } else if (strcmp(word, "rewind") == 0 && !reader->changed.kind) {
        self->rewinds++;
        self->rewound_from = frame;
    } else if (strcmp(word, "again") == 0 && !reader->changed.kind) {
        reader->changed = compare_repeated_sample(reader->samples, frame, strtoull(next, NULL, 10));
    }
}

static void read_line(void *user, const char *word, const char *rest) {
    status_reader *reader = user;
    interests *known = &reader->session->known;
    samples *taken = reader->samples;
    if (strcmp(word, "button") == 0) {
        learn(reader->session, known->buttons, AMC_BUTTON_COUNT, rest);
    } else if (strcmp(word, "axis") == 0) {
        learn(reader->session, known->axes, AMC_AXIS_COUNT, rest);
    } else if (strcmp(word, "text") == 0 && !known->text) {
        known->text = reader->session->has_learnt = true;
    } else if (strcmp(word, "virtual") == 0) {
        char *next;
        known->virtual_size.x = strtod(rest, &next);
        known->virtual_size.y = strtod(next, NULL);
    } else if (strcmp(word, "sample") == 0 && taken->count < MAX_SAMPLES) {
        char *next;
        taken->digests[taken->count] = strtoull(rest, &next, 10);
        taken->heap_bytes[taken->count++] = strtod(next, NULL);
    } else {
        read_time_travel(reader, word, rest);
    }
}

/* `stalled` is the longest that the orders hold the program up, in seconds. */
static fault run(session *self, double stalled, samples *taken, launch *result) {
    launcher *program = &self->program;
    launcher_order(program, "pictures", "1");
    launcher_order(program, "sample-every", "%d", FRAMES_PER_SAMPLE);
    taken->count = 0;
    self->runs++;
    self->rewound_from = 0;
    status_reader reader = {self, taken};
    *result = launcher_run(program, &(launch_desc){self->output, self->patience + stalled,
                                                   .read_line = read_line, .user = &reader});
    if (result->end == LAUNCH_FAILED) self->status = STATUS_FAILED;
    if (result->end == LAUNCH_UNFIT) {
        self->status = STATUS_BAD_OPTION;
        show_output(self->output);
    }
    if (result->end != LAUNCH_ENDED && result->end != LAUNCH_HUNG) return (fault){FAULT_NONE};

    /* A run that neither closed nor said where it ended got no further than its next sample. */
    if (!result->has_closed && !*result->place)
        result->frame = (taken->count + 1) * FRAMES_PER_SAMPLE;
    fault found = fault_of(result, self->output);
    if (!found.kind)
        self->longest_silence = fmax(self->longest_silence, result->longest_silence - stalled);
    return found.kind ? found : reader.changed;
}

static void order_event(launcher *program, uint64_t frame, const amc_input_event *event) {
    launcher_order(program, "event", "%" PRIu64 " %d %d %d %g %g %" PRIu32, frame, (int)event->type,
                   (int)event->button, (int)event->axis, event->value.x, event->value.y,
                   event->character);
}

/* Returns the longest stall. */
static double order_events(launcher *program, const script *input) {
    double longest = 0;
    for (size_t i = 0; i < input->count; i++) {
        const amc_input_event *event = &input->events[i].input;
        order_event(program, input->events[i].frame, event);
        if (event->type == STALL) longest = fmax(longest, event->value.x);
    }
    return longest;
}

fault session_play(session *self, setup how, const script *input) {
    if (session_is_over(self)) return (fault){FAULT_NONE};
    amc_settings settings = unchosen_settings();
    settings.headless = true;
    settings.clock = how.clock;
    settings.single_thread = how.single_thread;
    settings.fps = how.fps;
    settings.stall_ms = how.stall_ms;
    settings.hz = self->settings.hz;
    settings.stepper = self->settings.stepper;
    settings.substeps = self->settings.substeps;
    settings.record = self->recording;

    launcher *program = &self->program;
    launcher_order_settings(program, &settings);
    launcher_order(program, "default.seed", "%" PRIu64, how.seed);
    self->rewind_seed = how.seed;
    launcher_order(program, "last-frame", "%" PRIu64, how.frames);
    launcher_order(program, "wall-limit", "%g", how.wall_limit);
    fault found = run(self, order_events(program, input), &self->played_samples, &self->played);
    if (self->played.width) self->known.window = amc_v2(self->played.width, self->played.height);
    if (!self->played.is_replay) return found;
    amc_log(AMC_LOG_ERROR,
            "amc-stress: a replay takes no input; to judge one, give --replay before --");
    self->status = STATUS_BAD_OPTION;
    return (fault){FAULT_NONE};
}

fault session_replay(session *self, replay_desc desc) {
    if (session_is_over(self)) return (fault){FAULT_NONE};
    amc_settings settings = unchosen_settings();
    settings.headless = true;
    settings.single_thread = desc.single_thread;
    settings.stall_ms = desc.stall_ms;
    settings.replay = desc.path;
    settings.record = "";
    launcher_order_settings(&self->program, &settings);
    if (desc.delay > 0)
        order_event(&self->program, 2, &(amc_input_event){STALL, .value.x = desc.delay});
    if (desc.rewinds)
        launcher_order(&self->program, "rewind-seed", "%" PRIu32, (uint32_t)self->rewind_seed);

    fault found = run(self, desc.delay, &self->replayed_samples, &(launch){0});
    if (!found.kind && desc.expected)
        found = compare_samples(desc.expected, &self->replayed_samples);
    if (found.kind && desc.rewinds) found = blame_declaration(&found, self->rewound_from);
    found.in_replay = true;
    return found;
}

/* On one thread, no race can be taken for a false declaration. */
fault session_check_rewinds(session *self, const char *path) {
    if (!self->is_rewindable) return (fault){FAULT_NONE};
    return session_replay(self, (replay_desc){path, .single_thread = true,
                                              .expected = &self->played_samples, .rewinds = true});
}

fault session_check_replays(session *self) {
    replay_desc desc = {self->recording, .single_thread = true, .expected = &self->played_samples};
    fault found = session_replay(self, desc);
    desc.single_thread = false;
    desc.stall_ms = REPLAY_STALL_MS;
    if (!found.kind) found = session_replay(self, desc);
    return found.kind ? found : session_check_rewinds(self, self->recording);
}

void session_show_progress(session *self, const char *format, ...) {
    double now = amc_wall_seconds();
    if (!self->on_terminal && now - self->progress_shown_at < PROGRESS_PERIOD) return;
    self->progress_shown_at = now;
    session_clear_progress(self);
    fputs("amc-stress: ", stderr);
    va_list arguments;
    va_start(arguments, format);
    vfprintf(stderr, format, arguments);
    va_end(arguments);
    /* The cursor goes back, so that an error takes the line's place. */
    fputc(self->on_terminal ? '\r' : '\n', stderr);
    fflush(stderr);
}

void session_clear_progress(const session *self) {
    if (self->on_terminal) fputs("\r\033[K", stderr);
}
