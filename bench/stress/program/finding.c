/* This file checks that a finding can be repeated, and tells the user of it. */
#include "finding.h"

#include "platform/terminal.h"

#include <amc/log.h>

#include <errno.h>
#include <inttypes.h>
#include <string.h>

/* Of a longer script, only the sources and the first events are listed. */
enum { MOST_EVENTS_LISTED = 20 };

/* A recording is replayed this often on two threads, with stalls of up to so many milliseconds. */
enum { REPLAYS_ON_TWO_THREADS = 4 };
static const double LONGEST_STALL_MS = 1;

bool copy_file(const char *from, const char *to) {
    FILE *in = bench_open_file(from, "rb"), *out = in ? bench_open_file(to, "wb") : NULL;
    bool copied = out != NULL;
    char bytes[16384];
    for (size_t size; copied && (size = fread(bytes, 1, sizeof bytes, in)) > 0;)
        copied = fwrite(bytes, 1, size, out) == size;
    if (out && fclose(out) != 0) copied = false;
    if (!copied) amc_log(AMC_LOG_ERROR, "amc-stress: cannot write %s: %s", to, strerror(errno));
    if (in) fclose(in);
    return copied;
}

fault judge_recording(session *self, const char *path, bool suspects_leak) {
    fault found = session_replay(self, (replay_desc){path, .single_thread = true});
    bool is_long = self->replayed_samples.count * FRAMES_PER_SAMPLE >= FRAMES_TO_SHOW_A_LEAK;
    if (!found.kind && (is_long || suspects_leak))
        found = find_leak(&self->replayed_samples, self->growth_kb * 1024);
    self->played_samples = self->replayed_samples;

    replay_desc desc = {path, .expected = &self->played_samples};
    for (int i = 0; i < REPLAYS_ON_TWO_THREADS && !found.kind; i++) {
        desc.stall_ms = LONGEST_STALL_MS * i / (REPLAYS_ON_TWO_THREADS - 1);
        session_show_progress(self, "replaying on two threads, %d of %d times", i + 1,
                              REPLAYS_ON_TWO_THREADS);
        found = session_replay(self, desc);
    }
    if (!found.kind) found = session_check_rewinds(self, path);
    desc = (replay_desc){path, true, .delay = LONG_DELAY, .expected = &self->played_samples};
    return found.kind ? found : session_replay(self, desc);
}

static bool repeats(session *self, const finding *found, const char *path) {
    session_show_progress(self, "checking that the recording repeats the fault");
    fault again = judge_recording(self, path, found->fault.kind == FAULT_LEAK);
    return faults_are_alike(&again, &found->fault) || session_is_over(self);
}

static void print_cause(divergence_cause cause) {
    static const char *const explanations[] = {
        [CAUSE_UNKNOWN] = "",
        [CAUSE_OUTSIDE] =
            "It diverges even on one thread, so the logic reads the wall clock, or something else\n"
            "that a recording does not hold, such as rand, an address or a file that changes.\n",
        [CAUSE_SHARED_VARIABLE] =
            "On one thread it replays, so most likely a variable is shared between the threads.\n"
            "Pass it through an input or state block. A build with ThreadSanitizer will name it.\n",
    };
    fputs(explanations[cause], stderr);
}

static void explain_false_declaration(void) {
    fputs(
        "It replays if it never goes back, so it has state that its snapshots do not hold, such as "
        "a\n"
        "static variable, a block from malloc or a Chipmunk object of its own. Pass a variable to\n"
        "amc_snapshot_include, and take blocks from amc_memory_allocate.\n",
        stderr);
}

static void print_sources(const script *input) {
    bool listed[SOURCES] = {0};
    const char *separator = " They are all of ";
    for (size_t i = 0; i < input->count; i++) {
        const amc_input_event *event = &input->events[i].input;
        if (listed[source_of(event)]) continue;
        listed[source_of(event)] = true;
        fprintf(stderr, "%s%s", separator, describe_source(event).text);
        separator = ", ";
    }
    fputs(". The first are:", stderr);
}

static void print_script(const finding *found) {
    const script *input = &found->script;
    fprintf(stderr, "It shows by frame %" PRIu64 ", %s, ", found->fault.frame,
            found->setup.clock == AMC_CLOCK_REAL ? "on the real clock" : "in lockstep");
    if (!input->count) {
        fputs("with no input at all.\n", stderr);
        return;
    }
    bool is_long = input->count > MOST_EVENTS_LISTED;
    fprintf(stderr, "after %zu input event%s%s", input->count, input->count == 1 ? "" : "s",
            is_long ? "." : ":");
    if (is_long) print_sources(input);
    fputc('\n', stderr);
    for (size_t i = 0; i < (is_long ? MOST_EVENTS_LISTED / 4 : input->count); i++) {
        fprintf(stderr, "  frame %" PRIu64 ": %s\n", input->events[i].frame,
                describe_event(&input->events[i].input).text);
    }
}

static void print_word(const char *word) {
    fputc(' ', stderr);
    bench_write_shell_word(stderr, word);
}

static void print_program(const session *self) {
    print_word("--");
    for (char *const *word = self->program.command; *word; word++) print_word(*word);
    fputc('\n', stderr);
}

static void print_replay_command(const session *self, const fault *found, const char *tool,
                                 const char *path) {
    fputs("To repeat it:\n ", stderr);
    print_word(tool);
    if (self->program.timeout != USUAL_TIMEOUT)
        fprintf(stderr, " --timeout %g", self->program.timeout);
    if (self->growth_kb != USUAL_GROWTH_KB) fprintf(stderr, " --growth-kb %g", self->growth_kb);
    if (self->is_rewindable) fprintf(stderr, " --seed %" PRIu64, self->rewind_seed);
    if (found->kind == FAULT_LEAK) print_word("--leak");
    print_word("--replay");
    print_word(path);
    print_program(self);
}

/* The later options win over the user's own. */
static void print_rounds_command(const session *self, char *const *argv, uint64_t first_seed,
                                 uint64_t rounds) {
    fputs("Its recording does not repeat it, so it depends on timing. To play the same rounds:\n ",
          stderr);
    for (; argv + 1 != self->program.command; argv++) print_word(*argv);
    fprintf(stderr, " --seed %" PRIu64 " --rounds %" PRIu64, first_seed, rounds);
    print_program(self);
}

static finding copy_of(const finding *found) {
    finding copy = *found;
    copy.script = (script){0};
    for (size_t i = 0; i < found->script.count; i++)
        script_add(&copy.script, found->script.events[i].frame, found->script.events[i].input);
    return copy;
}

void report_finding(session *self, const finding *found, char *const *argv, uint64_t first_seed,
                    uint64_t rounds) {
    session_clear_progress(self);
    amc_log(AMC_LOG_NOTE,
            "amc-stress: FAILED in round %" PRIu64 ", with seed %" PRIu64 ". It found %s", rounds,
            found->setup.seed, found->fault.text);
    if (output_bears_on(&found->fault)) show_output(self->output);

    char whole[BENCH_PATH_SIZE], in_folder[BENCH_PATH_SIZE];
    launcher_path(&self->program, "whole.amcr", whole);
    launcher_path(&self->program, "fault.amcr", in_folder);
    const char *path = self->settings.record ? self->settings.record : in_folder;
    bool is_kept = copy_file(self->recording, whole) && copy_file(whole, path);

    finding shrunk = copy_of(found);
    if (is_kept) shrink(self, &shrunk, path);
    const finding *shown = &shrunk;
    bool is_repeated = is_kept && repeats(self, &shrunk, path);
    if (is_kept && !is_repeated && repeats(self, found, whole)) {
        is_repeated = copy_file(whole, path);
        shown = found;
    }
    bench_remove_target(whole);

    session_clear_progress(self);
    if (found->fault.kind == FAULT_DIVERGENCE) print_cause(shrunk.cause);
    if (found->fault.kind == FAULT_REWIND) explain_false_declaration();
    print_script(shown);
    if (is_repeated) {
        print_replay_command(self, &found->fault, argv[0], path);
    } else {
        bench_remove_target(in_folder);
        print_rounds_command(self, argv, first_seed, rounds);
    }
    script_free(&shrunk.script);
}
