#include "rounds.h"

#include "../stress.h"
#include "finding.h"
#include "platform/clocks.h"
#include "trial/output.h"

#include <errno.h>
#include <inttypes.h>
#include <math.h>
#include <string.h>

/* A round has this many frames in lockstep, or lasts this many seconds on the real clock. A program
 * that is slow gets through fewer frames, in up to the third number of seconds. */
enum { LOCKSTEP_FRAMES = 600 };
static const double REAL_SECONDS = 1.2, WALL_LIMIT = 2;

/* A long round is ten minutes at 60 Hz, or as much of that as fits in two seconds. If the heap
 * keeps growing in it, it is played again for longer, and only that decides. */
static const struct { double frames, wall_limit; } LONG_ROUNDS[] = {{36000, 2}, {108000, 20}};

/* A long round is cut short so that a leak takes no more than this many bytes. */
static const double MOST_LEAKED = 512e6;

/* A round is played again at most this often for what it has shown of the program. */
enum { MOST_RESTARTS = 8 };

/* To see whether a button ends the program, it is pressed alone in a run of so many frames. */
enum { QUIT_TEST_FRAMES = 40, QUIT_TEST_PRESS = 10 };

typedef struct campaign {
    session *session;
    const rounds_desc *desc;
    double started_at;
    /* These count the rounds that have begun, and the live runs that have passed. */
    uint64_t rounds, real_rounds, frames, events, most_frames;
    bool tested_for_quitting[AMC_BUTTON_COUNT];
    /* A heap that grew by so many bytes a frame, in the run before each long round, then levelled
     * off. */
    double harmless_growth[COUNT_OF(LONG_ROUNDS)];
} campaign;

static setup choose_setup(const campaign *self, uint64_t seed) {
    static const double rates[] = {30, 60, 60, 144, 240, 500};
    const amc_settings *asked = &self->session->settings;
    amc_rng rng = {~seed};
    setup how = {seed, seed % 4 == 1 ? AMC_CLOCK_REAL : AMC_CLOCK_LOCKSTEP};
    if (asked->clock) how.clock = asked->clock;
    bool is_real = how.clock == AMC_CLOCK_REAL;
    how.single_thread = chance(&rng, 0.15) || asked->single_thread;
    how.stall_ms = chance(&rng, 0.6) ? (is_real ? 10 : 0.3) : 0;
    if (asked->stall_ms > 0) how.stall_ms = asked->stall_ms;
    how.fps = ONE_OF(&rng, rates);
    if (asked->fps != 0) how.fps = asked->fps;

    double frames = is_real && how.fps > 0 ? how.fps * REAL_SECONDS : LOCKSTEP_FRAMES;
    how.frames =
        asked->frames ? asked->frames : (uint64_t)(frames / (self->desc->quick ? 4 : 1)) + 1;
    how.wall_limit = asked->frames ? 0 : WALL_LIMIT;
    return how;
}

static void show_progress(campaign *self, const char *doing) {
    char total[48];
    const rounds_desc *desc = self->desc;
    if (desc->rounds) {
        snprintf(total, sizeof total, " of %" PRIu64, desc->rounds);
    } else {
        snprintf(total, sizeof total, ", %.0f of %g s", amc_wall_seconds() - self->started_at,
                 self->session->settings.seconds);
    }
    session_show_progress(self->session, "round %" PRIu64 "%s, %" PRIu64 " frames so far: %s",
                          self->rounds, total, self->frames, doing);
}

static void play(campaign *self, finding *round, bool is_long) {
    session *owner = self->session;
    const setup *how = &round->setup;
    play_desc desc = {how->seed, how->frames, .is_thorough = self->rounds == 1,
                      .has_stalls = how->clock == AMC_CLOCK_REAL, .is_long = is_long};
    script_free(&round->script);
    round->script = play_at_random(&owner->known, desc);
    round->fault = session_play(owner, *how, &round->script);
    if (session_is_over(owner)) return;
    /* From here on, the setup and the script are those of the frames that really ran. */
    if (owner->played.was_stopped) round->setup.frames = owner->played.frame;
    script_end_at(&round->script, round->setup.frames);
    self->frames += owner->played.frame;
    if (owner->played.frame > self->most_frames) self->most_frames = owner->played.frame;
    for (size_t i = 0; i < round->script.count; i++)
        self->events += round->script.events[i].frame <= owner->played.frame;
}

static bool ends_early(session *owner, uint64_t seed, script input) {
    setup how = {seed, AMC_CLOCK_LOCKSTEP, .frames = QUIT_TEST_FRAMES};
    return !session_play(owner, how, &input).kind && !owner->played.was_stopped;
}

/* A round that the program ended by itself may have pressed its key for quitting. Returns whether
 * it ran anything to find out. */
static bool look_for_quit_button(campaign *self, const finding *round) {
    session *owner = self->session;
    if (owner->played.was_stopped) return false;
    uint64_t ended = owner->played.frame;
    bool has_run = false;
    for (size_t i = 0; i < round->script.count; i++) {
        const script_event *event = &round->script.events[i];
        amc_button button = event->input.button;
        if (event->input.type != AMC_INPUT_PRESS || self->tested_for_quitting[button] ||
            event->frame + FRAMES_PER_SAMPLE < ended || event->frame > ended + FRAMES_PER_SAMPLE)
            continue;
        self->tested_for_quitting[button] = has_run = true;
        script_event alone[] = {{QUIT_TEST_PRESS, {AMC_INPUT_PRESS, button}},
                                {QUIT_TEST_PRESS + 2, {AMC_INPUT_RELEASE, button}}};
        owner->known.quits[button] = ends_early(owner, round->setup.seed, (script){alone, 2}) &&
                                     !ends_early(owner, round->setup.seed, (script){0});
    }
    return has_run;
}

/* A program may ask about a button only while another is held, so a round that shows a new one is
 * played again with it. */
static void play_until_known(campaign *self, finding *round, bool is_long) {
    const setup how = round->setup;
    session *owner = self->session;
    for (int restarts = 0;; restarts++) {
        owner->has_learnt = false;
        round->setup = how;
        play(self, round, is_long);
        if (round->fault.kind || session_is_over(owner) || restarts == MOST_RESTARTS) return;
        if (!look_for_quit_button(self, round) && !owner->has_learnt) return;
    }
}

/* Returns the last button that was pressed shortly before a frame, if there is one. */
static amc_button pressed_before(const script *input, uint64_t frame) {
    for (size_t i = input->count; i-- > 0 && input->events[i].frame + FRAMES_PER_SAMPLE >= frame;) {
        const script_event *event = &input->events[i];
        if (event->frame <= frame && event->input.type == AMC_INPUT_PRESS)
            return event->input.button;
    }
    return AMC_BUTTON_NONE;
}

/* A long round that the program ends is played again without the last button. If it then ends in
 * the same frame, that button was not the reason. */
static void play_at_length(campaign *self, finding *round, setup how) {
    session *owner = self->session;
    bool *avoided = owner->known.ends_long_rounds;
    amc_button suspect = AMC_BUTTON_NONE;
    for (uint64_t tries = 0, ended = 0; tries < MOST_RESTARTS; tries++) {
        round->setup = how;
        play_until_known(self, round, true);
        if (round->fault.kind || session_is_over(owner) || owner->played.was_stopped) return;
        bool was_innocent = owner->played.frame == ended;
        if (was_innocent) {
            avoided[suspect] = false;
            round->setup = how;
            play_until_known(self, round, true);
        }
        ended = owner->played.frame;
        suspect = pressed_before(&round->script, ended);
        if (was_innocent || !suspect) return;
        avoided[suspect] = true;
    }
}

static bool has_time_left(const campaign *self) {
    return self->desc->rounds ||
           amc_wall_seconds() - self->started_at < self->session->settings.seconds;
}

/* The first round is always played again at length, which reaches rare input too. Any other long
 * round is played only if the heap has been growing faster than is known to be harmless. */
static void look_for_leak(campaign *self, finding *round) {
    session *owner = self->session;
    const samples *taken = &owner->played_samples;
    double allowed = owner->growth_kb * 1024;
    bool is_first = self->rounds == 1;
    if (!is_first && !has_time_left(self)) return;

    for (size_t i = 0; i < COUNT_OF(LONG_ROUNDS); i++) {
        double growth = growth_per_frame(taken), frames = LONG_ROUNDS[i].frames;
        frames = fmin(self->desc->quick ? frames / 6 : frames, MOST_LEAKED / fmax(growth, 1));
        bool is_suspect = growth > 2 * self->harmless_growth[i] && growth * frames > allowed;
        if (!is_suspect && !(is_first && i == 0)) return;
        self->harmless_growth[i] = fmax(self->harmless_growth[i], growth);
        if (frames <= (double)round->setup.frames) continue;

        show_progress(self, "playing at length, to watch the heap");
        setup how = {round->setup.seed, AMC_CLOCK_LOCKSTEP, .single_thread = true,
                     .frames = (uint64_t)frames, .wall_limit = LONG_ROUNDS[i].wall_limit};
        play_at_length(self, round, how);
        if (!round->fault.kind && i == 0)
            round->fault =
                session_replay(owner, (replay_desc){owner->recording, .expected = taken});
        if (!round->fault.kind && i == 0)
            round->fault = session_check_rewinds(owner, owner->recording);
        if (round->fault.kind || session_is_over(owner)) return;
    }
    round->fault = find_leak(taken, allowed);
}

static finding play_round(campaign *self, uint64_t seed) {
    finding round = {.setup = choose_setup(self, seed)};
    bool is_real = round.setup.clock == AMC_CLOCK_REAL;
    self->rounds++;
    self->real_rounds += is_real;
    show_progress(self, is_real ? "playing on the real clock" : "playing in lockstep");
    play_until_known(self, &round, false);
    session *owner = self->session;
    if (!round.fault.kind) round.fault = session_check_replays(owner);
    /* Rewinds make a replay longer, which may be all that a timer on the wall clock needed. */
    bool is_in_doubt = round.fault.kind == FAULT_REWIND || (!round.fault.kind && self->rounds == 1);
    if (is_in_doubt && !self->desc->quick) {
        show_progress(self, "replaying slowly, to let the wall clock move on");
        fault slow =
            session_replay(owner, (replay_desc){owner->recording, true, .delay = LONG_DELAY,
                                                .expected = &owner->played_samples});
        if (slow.kind) round.fault = slow;
    }
    if (!round.fault.kind && !session_is_over(owner)) look_for_leak(self, &round);
    return round;
}

static void print_interests(const interests *known) {
    const char *separator = "It asks about ";
    for (int i = 0; i < AMC_BUTTON_COUNT + AMC_AXIS_COUNT; i++) {
        bool is_button = i < AMC_BUTTON_COUNT;
        if (is_button ? !known->buttons[i] : !known->axes[i - AMC_BUTTON_COUNT]) continue;
        words name =
            is_button ? button_name((amc_button)i) : axis_name((amc_axis)(i - AMC_BUTTON_COUNT));
        printf("%s%s%s", separator, name.text,
               is_button && known->quits[i] ? " (which quits)" : "");
        separator = ", ";
    }
    if (known->text) {
        printf("%styped text", separator);
        separator = ", ";
    }
    puts(*separator == ',' ? "." : "It asks about no button and no axis.");
}

static void print_rewinds(const session *owner) {
    if (owner->rewinds) {
        printf("It is declared `rewindable`, and ran the same after each of %" PRIu64
               " rewind%s.\n",
               owner->rewinds, owner->rewinds == 1 ? "" : "s");
    } else if (!owner->is_rewindable) {
        puts("Rewinds were not tested, since it is not declared `rewindable`.");
    } else if (!owner->program.interrupted) {
        puts("Rewinds were not tested: no replay could go back, as under the stock step.");
    }
}

static void print_summary(const campaign *self) {
    const session *owner = self->session;
    session_clear_progress(owner);
    printf("%s %" PRIu64 " round%s, %" PRIu64 " on the real clock, in %.1f s: %" PRIu64
           " frames and %" PRIu64 " input events.\n",
           owner->program.interrupted ? "Interrupted, with no fault so far, in" : "Passed",
           self->rounds, self->rounds == 1 ? "" : "s", self->real_rounds,
           amc_wall_seconds() - self->started_at, self->frames, self->events);
    if (self->most_frames < FRAMES_TO_SHOW_A_LEAK) {
        printf("No run had more than %" PRIu64 " frames, so only a fast leak would have shown.\n",
               self->most_frames);
    }
    print_rewinds(owner);
    print_interests(&owner->known);
}

static bool has_more_rounds(const campaign *self) {
    if (session_is_over(self->session)) return false;
    if (self->desc->rounds) return self->rounds < self->desc->rounds;
    return !self->rounds || has_time_left(self);
}

static int play_rounds(session *owner, const rounds_desc *desc) {
    campaign self = {owner, desc, amc_wall_seconds()};
    uint64_t first_seed = has_chosen_seed(&owner->settings) ? owner->settings.seed : 0;
    while (has_more_rounds(&self)) {
        finding round = play_round(&self, first_seed + self.rounds);
        if (round.fault.kind) report_finding(owner, &round, desc->argv, first_seed, self.rounds);
        script_free(&round.script);
        if (round.fault.kind) return STATUS_FAILED;
    }
    if (owner->status) return owner->status;
    print_summary(&self);
    return STATUS_PASSED;
}

static int judge_replay(session *owner, const char *path) {
    owner->rewind_seed = has_chosen_seed(&owner->settings) ? owner->settings.seed : 0;
    fault found = judge_recording(owner, path, owner->suspects_leak);
    session_clear_progress(owner);
    if (found.kind) {
        amc_log(AMC_LOG_NOTE, "amc-stress: FAILED by frame %" PRIu64 ". It found %s", found.frame,
                found.text);
        if (output_bears_on(&found)) show_output(owner->output);
        return STATUS_FAILED;
    }
    if (owner->program.interrupted) puts("Interrupted, with no fault so far.");
    if (session_is_over(owner)) return owner->status;
    puts("Passed: the recording replays on one thread and on two.");
    print_rewinds(owner);
    return STATUS_PASSED;
}

/* Tries the path for a failing round's recording, and leaves it as it was. */
static bool can_write(const char *path) {
    bool existed = bench_identify_path(path).exists;
    FILE *file = bench_open_file(path, "ab");
    if (!file) {
        amc_log(AMC_LOG_ERROR, "amc-stress: cannot write to %s: %s", path, strerror(errno));
        return false;
    }
    fclose(file);
    if (!existed) bench_remove_target(path);
    return true;
}

int stress_program(session *self, const rounds_desc *desc) {
    if ((self->settings.record && !can_write(self->settings.record)) || !session_open(self))
        return STATUS_FAILED;
    int status = desc->replay ? judge_replay(self, desc->replay) : play_rounds(self, desc);
    session_close(self);
    return amc_output_flush("amc-stress") || status ? status : STATUS_FAILED;
}
