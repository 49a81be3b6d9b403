/* What the scenarios of amc-stress share. A scenario runs in rounds. A round is a bounded piece of
 * work that one seed decides, and it closes every Application that it opens. */
#ifndef AMC_STRESS_H
#define AMC_STRESS_H

#include <amc/physics.h>

#define COUNT_OF(array) (sizeof(array) / sizeof(array)[0])
#define ONE_OF(rng, array) ((array)[amc_rng_bits(rng) % COUNT_OF(array)])

/* A heap that is flat may still grow by this many bytes, because malloc counts as in use the freed
 * blocks that each thread caches. */
enum { HEAP_SLACK = 512 << 10 };

typedef struct stress_round {
    uint64_t seed;
    amc_rng rng;
    amc_stepper_mode stepper;
    int substeps;
    /* A quick round does a fraction of the work. */
    bool quick;
    /* A round of `rewind` restores so often, unless this is zero. */
    uint64_t restores;
    /* The round may write to these paths. */
    const char *recording, *picture, *map, *sheet;
    /* If this is not null, the round replays this recording of a failed round in place of a live
     * run. */
    const char *replay;
} stress_round;

typedef void stress_scenario(stress_round *round);
stress_scenario stress_handoff, stress_churn, stress_flood, stress_stalls, stress_monkey,
    stress_lifecycle, stress_scale, stress_rewind;

/* check.c defines the following, which any thread may call. */

/* A failed check prints its message, which is formatted as by printf, and ends the process. */
#define CHECK(condition, ...) ((condition) ? count_check() : fail(__FILE__, __LINE__, __VA_ARGS__))
_Noreturn void fail(const char *file, int line, const char *format, ...) AMC_PRINTF(3, 4);
void count_check(void);
void count_operations(uint64_t count);

/* These count a round that could restore, a restore, and a re-run that was compared. */
void count_restorable_round(void);
void count_restore(void);
void count_rerun(void);
void note_heap_among_restores(size_t warm, size_t last);
/* Fails if the scenario has had many rounds that could restore, and has compared no re-run. */
void check_that_reruns_were_compared(void);

/* Makes any error or warning that amc logs a failure, except on a thread that expects refusals.
 * Expectations nest, since on one thread a tick runs inside a frame. */
void forbid_errors(void);
void expect_refusals(bool expected);

/* Says whether the command that repeats a failure should replay the round's recording. */
void rely_on_recording(bool relies);

/* round.c defines the following. */

bool chance(amc_rng *rng, double probability);
uint64_t mix(uint64_t digest, double value);
void nap(double seconds);

/* Returns headless settings with the round's seed and stepper. Now and then they ask for one
 * thread, or for stalls. */
amc_settings round_settings(stress_round *round, amc_clock_mode clock, double hz);
amc_clock_mode any_clock(stress_round *round);

/* Opens an Application whose saves are in memory. */
void open_app(amc_app_desc desc);
void run_frame(void);
/* Runs frames until one has seen all that came of the commands so far. The game must not be paused.
 */
void settle(void);
void close_app(void);

amc_body add_body(amc_manager manager, amc_vec2 position, amc_body_desc desc);
/* Adds a floor at y = 0, with a wall on either side. */
amc_body add_pen(amc_manager manager, double half_width);

#endif
