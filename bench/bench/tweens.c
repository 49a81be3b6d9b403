/* A frame of 10,000 running tweens, against one of 10,000 Controls that set a position. */
#include "benchmarks.h"
#include "measure.h"

#include <amc/core.h>
#include <amc/tween.h>

#include <stdio.h>

enum { THINGS = 10000, WARM_UP = 20, SAMPLES = 100, ROUNDS = 5 };

/* Running tweens may cost this many times as much as the Controls. */
static const double LIMIT = 2;

typedef struct variant {
    const char *name;
    /* The baseline has no tweens, and leaves this zeroed. */
    amc_tween_desc tween;
} variant;

#define MOVE .property = AMC_TWEEN_POSITION, .to = {3, 4}

static const variant VARIANTS[] = {
    {"Controls"},
    {"linear", {MOVE, .seconds = 60}},
    {"cubic, repeats",
     {MOVE, .seconds = 0.4, .easing = AMC_EASE_IN_OUT_CUBIC, .repeats = AMC_FOREVER,
      .back_and_forth = true}},
    {"sine", {MOVE, .seconds = 60, .easing = AMC_EASE_IN_OUT_SINE}},
    {"elastic", {MOVE, .seconds = 60, .easing = AMC_EASE_OUT_ELASTIC}},
    {"waiting", {MOVE, .seconds = 1, .delay = 60}},
};

enum { VARIANT_COUNT = sizeof VARIANTS / sizeof *VARIANTS };

static void set_position(amc_control self, double dt) {
    amc_controlee_set_position(amc_control_owner(self), amc_v2(dt, dt));
}

/* Fills `samples` with the times of frames, in microseconds. */
static bool measure(const amc_tween_desc *tween, double *samples) {
    bool ran = amc_open(&(amc_app_desc){.settings.headless = true});
    amc_manager crowd = amc_manager_add(NULL);
    for (int i = 0; ran && i < THINGS; i++) {
        amc_controlee thing = amc_controlee_add(crowd, NULL);
        ran = tween->seconds > 0
                  ? amc_tween_add(thing, tween).id
                  : amc_control_add(thing, &(amc_control_desc){.update = set_position}).id;
    }
    for (int i = -WARM_UP; ran && i < SAMPLES; i++) {
        double start = bench_cpu_time();
        ran = amc_frame();
        if (i >= 0) samples[i] = (bench_cpu_time() - start) * 1e6;
    }
    ran = ran && (amc_controlee_position(amc_manager_first(crowd)).x != 0) == (tween->delay == 0);
    return amc_close() == 0 && ran;
}

bool bench_tweens(void) {
    double samples[VARIANT_COUNT][ROUNDS * SAMPLES];
    for (size_t round = 0; round < ROUNDS; round++) {
        for (size_t i = 0; i < VARIANT_COUNT; i++) {
            if (!measure(&VARIANTS[i].tween, &samples[i][round * SAMPLES])) return false;
        }
    }
    bench_table("A frame that moves 10,000 Controlees", "us");
    size_t count = sizeof samples[0] / sizeof samples[0][0];
    bench_summary baseline = bench_summarize(samples[0], count);
    double worst = 0;
    for (size_t i = 0; i < VARIANT_COUNT; i++) {
        bench_summary figure = bench_summarize(samples[i], count);
        double cost = 1 / bench_row(i == 1 ? "tweens" : "", VARIANTS[i].name, figure, baseline);
        if (i > 0) worst = fmax(worst, cost);
    }
    printf("the dearest tweens cost %.2f times as much as the Controls; the limit is %g\n", worst,
           LIMIT);
    return worst <= LIMIT;
}
