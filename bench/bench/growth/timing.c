#include "timing.h"

#include "../options.h"
#include "platform/clocks.h"
#include "platform/posix_only.h"
#include "worlds.h"

#include <stdio.h>
#include <stdlib.h>

enum {
    USUAL_REPEATS = 2,
    EXTRA_REPEATS = 4,
    ITEMS_PER_FRAME = 20,
    LANDING_FRAMES = 3,
    CHECKED_N = 100
};

/* A run that takes longer than this many seconds is not repeated: noise is a small part of it. */
static const double LONG_RUN = 1;

void growth_expect(bool condition, const char *expectation) {
    if (condition) return;
    fprintf(stderr, "amc-bench: the case expected %s\n", expectation);
    _Exit(1);
}

static void fail_on_error(amc_log_level level, const char *line, void *user) {
    (void)user;
    if (level == AMC_LOG_NOTE) return;
    fprintf(stderr, "amc-bench: %s\n", line);
    _Exit(1);
}

/* Without this, a world of N would stay in the processor's caches, where one of 10N does not fit,
 * and linear work would seem to grow 20 to 30 times. */
static void empty_the_caches(void) {
    enum { CACHE_LINE = 64 };
    static volatile char larger_than_cache[48 << 20];
    for (size_t i = 0; i < sizeof larger_than_cache; i += CACHE_LINE) larger_than_cache[i] = 1;
}

/* Empties the caches and reads the thread's CPU clock. All the work is on this thread, and the
 * process's clock is coarse under a limit on CPU time. */
static double start_cold(void) {
    if (!bench_asked.check) empty_the_caches();
    return amc_thread_cpu_seconds();
}

/* Orders the indices from both ends towards the middle, which is slow for a search that starts from
 * either end. */
static size_t inwards(size_t turn, size_t count) {
    return turn % 2 ? count - 1 - turn / 2 : turn / 2;
}

static double time_work(const growth_case *subject, growth_run *run) {
    double start = start_cold();
    if (subject->once) subject->once(run);
    for (size_t i = 0; subject->each && i < run->n; i++) subject->each(run, inwards(i, run->n));
    size_t frames = subject->each_frame ? run->n / ITEMS_PER_FRAME : 0;
    for (size_t i = 0; i < frames; i++) {
        subject->each_frame(run, inwards(i, frames) * ITEMS_PER_FRAME);
        growth_frames(1);
    }
    double seconds = amc_thread_cpu_seconds() - start;

    /* A few more frames let the work take effect. Paced work has already run frames of its own. */
    for (int i = 0; !frames && i < LANDING_FRAMES && growth_is_open(); i++) {
        start = start_cold();
        growth_frames(1);
        seconds += amc_thread_cpu_seconds() - start;
    }
    return seconds;
}

static double time_once(const growth_case *subject, size_t n) {
    growth_run run = {.n = n,
                      .controlees = calloc(n + 1, sizeof *run.controlees),
                      .controls = calloc(n + 1, sizeof *run.controls),
                      .bodies = calloc(n + 1, sizeof *run.bodies),
                      .joints = calloc(n + 1, sizeof *run.joints),
                      .rng = {1}};
    growth_expect(run.controlees && run.controls && run.bodies && run.joints, "enough memory");
    subject->prepare(&run);
    double seconds = time_work(subject, &run);

    if (growth_is_open()) growth_close(&run);
    free(run.controlees);
    free(run.controls);
    free(run.bodies);
    free(run.joints);
    return seconds;
}

static void time_repeatedly(const growth_case *subject, const size_t sizes[2], double limit,
                            double best[2]) {
    int repeats = bench_asked.repeats ? bench_asked.repeats : USUAL_REPEATS;
    best[0] = best[1] = HUGE_VAL;
    for (int done = 1; done <= repeats + EXTRA_REPEATS; done++) {
        /* The smaller size runs more often: time added to it would hide growth. */
        for (int i = 0; i < 2; i++) best[0] = fmin(best[0], time_once(subject, sizes[0]));
        best[1] = fmin(best[1], time_once(subject, sizes[1]));
        if (best[1] > LONG_RUN || (done >= repeats && best[1] <= limit * best[0])) break;
    }
}

typedef struct job {
    const growth_case *subject;
    const size_t *sizes;
    double limit, seconds[2];
} job;

static void run_job(void *data) {
    job *self = data;
    amc_log_set_hook(fail_on_error, NULL);
    if (bench_asked.check)
        time_once(self->subject, CHECKED_N);
    else
        time_repeatedly(self->subject, self->sizes, self->limit, self->seconds);
}

/* The child's malloc hands no large block back to the kernel. Otherwise only the larger size would
 * pay for page faults in every repeat. */
growth_ending growth_time(const growth_case *subject, const size_t sizes[2], double limit,
                          double seconds[2]) {
    job work = {subject, sizes, limit};
    bench_child_end end = bench_run_in_child(run_job, &work, sizeof work, GROWTH_MAX_SECONDS);
    if (end != BENCH_CHILD_DONE)
        return end == BENCH_CHILD_FAILED ? GROWTH_FAILED : GROWTH_TIMED_OUT;
    seconds[0] = work.seconds[0];
    seconds[1] = work.seconds[1];
    return GROWTH_MEASURED;
}
