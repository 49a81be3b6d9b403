/* A session is all the runs that amc-stress makes of one program. */
#ifndef AMC_STRESS_PROGRAM_SESSION_H
#define AMC_STRESS_PROGRAM_SESSION_H

#include "random_play.h"
#include "samples.h"

enum { STATUS_PASSED, STATUS_FAILED, STATUS_BAD_OPTION };

/* By default the heap may grow steadily by this many KiB. */
enum { USUAL_GROWTH_KB = 32 };

/* A setup is all of a live run but its script. */
typedef struct setup {
    uint64_t seed;
    amc_clock_mode clock;
    bool single_thread;
    double fps, stall_ms;
    /* The run ends at whichever comes first. A `wall_limit` of zero seconds is none. */
    uint64_t frames;
    double wall_limit;
} setup;

typedef struct session {
    /* The command line sets these. */
    launcher program;
    amc_settings settings;
    double growth_kb;
    bool suspects_leak;

    /* This is the tool's exit status if it cannot go on, and otherwise zero. */
    int status;
    /* A run has hung after so many seconds without a frame. */
    double patience;
    /* No run that passed had a frame that took longer than this. */
    double longest_silence;

    /* Each run may add to what is known, and then sets `has_learnt`. */
    interests known;
    bool has_learnt;

    /* The program has declared itself `rewindable`, and its replays have gone back so often. */
    bool is_rewindable;
    uint64_t rewinds;
    /* This decides where a replay goes back. Each live run sets it to its own seed. */
    uint64_t rewind_seed;
    /* The last run last went back from this frame, or else this is zero. */
    uint64_t rewound_from;

    /* Each live run is recorded to one file, and each run prints to another. */
    char recording[BENCH_PATH_SIZE], output[BENCH_PATH_SIZE];
    /* These are of the last live run, and of the last replay. */
    launch played;
    samples played_samples, replayed_samples;

    uint64_t runs;
    double progress_shown_at;
    bool on_terminal;
} session;

/* If the first fails, it logs why and returns false. */
bool session_open(session *self);
void session_close(session *self);

/* After an error or Ctrl-C, nothing more is run, and what would have been has no fault. */
static inline bool session_is_over(const session *self) {
    return self->status || self->program.interrupted;
}

/* Runs the program live, and records it. */
fault session_play(session *self, setup how, const script *input);

typedef struct replay_desc {
    const char *path;
    bool single_thread;
    double stall_ms;
    /* The replay waits this many seconds after its first frame, so that the wall clock moves on. */
    double delay;
    /* Unless this is null, the replay's samples must agree with these. */
    const samples *expected;
    /* The replay goes back at random, so that each frame runs more than once. */
    bool rewinds;
} replay_desc;

fault session_replay(session *self, replay_desc desc);

/* Tests the declaration of a `rewindable` program, and does nothing for any other. The recording
 * must have replayed without rewinds, and its samples be the `played_samples`. */
fault session_check_rewinds(session *self, const char *path);

/* Replays the last live run on one thread, on two, and then with rewinds. */
fault session_check_replays(session *self);

/* Shows a line of progress on stderr: in place on a terminal, and otherwise only now and then. */
void session_show_progress(session *self, const char *format, ...) AMC_PRINTF(2, 3);
void session_clear_progress(const session *self);

#endif
