/* What the runtime adds to each body: the time to publish and sync it. */
#include "benchmarks.h"
#include "runtime.h"

#include <stdio.h>
#include <stdlib.h>

enum { BODIES = 10000, MANY_BODIES = 100000, WARM_UP = 30, SAMPLES = 150 };

typedef struct plain_body {
    cpVect previous, position, velocity, drawn;
    double previous_angle, angle, spin, drawn_angle;
} plain_body;

/* Times the least that any interpolating loop must do, on one thread and with no handoff. */
static double copy_and_blend_ms(const amc_scene_space *bare, plain_body *copies) {
    double start = bench_cpu_time();
    for (size_t i = 0; i < BODIES; i++) {
        const cpBody *body = bare->bodies[i];
        plain_body *copy = &copies[i];
        copy->previous = copy->position;
        copy->previous_angle = copy->angle;
        copy->position = cpBodyGetPosition(body);
        copy->angle = cpBodyGetAngle(body);
        copy->velocity = cpBodyGetVelocity(body);
        copy->spin = cpBodyGetAngularVelocity(body);
    }
    for (plain_body *copy = copies; copy < copies + BODIES; copy++) {
        copy->drawn = cpvlerp(copy->previous, copy->position, 0.5);
        copy->drawn_angle = cpflerp(copy->previous_angle, copy->angle, 0.5);
    }
    /* This tells the compiler that the copies are read, so that it keeps the blend. */
    __asm__ volatile("" : : "r"(copies) : "memory");
    return (bench_cpu_time() - start) * 1e3;
}

static bool time_baselines(bench_summary *step, bench_summary *plain) {
    amc_scene scene;
    amc_scene_space bare = {0};
    plain_body *copies = calloc(BODIES, sizeof *copies);
    bool ready = amc_scene_init(&scene, AMC_SCENE_SWARM, BODIES) && copies &&
                 amc_scene_space_init(&bare, &scene);
    if (ready) {
        double step_ms[WARM_UP + SAMPLES], plain_ms[WARM_UP + SAMPLES];
        for (size_t i = 0; i < WARM_UP + SAMPLES; i++) {
            step_ms[i] = bench_stock_step_ms(&bare);
            plain_ms[i] = copy_and_blend_ms(&bare, copies);
        }
        *step = bench_summarize(step_ms + WARM_UP, SAMPLES);
        *plain = bench_summarize(plain_ms + WARM_UP, SAMPLES);
    }
    free(copies);
    amc_scene_space_destroy(&bare);
    amc_scene_destroy(&scene);
    return ready;
}

/* Times publish and sync on two threads and the real clock, at a frame rate that gives each frame a
 * fresh tick. The percentiles of the two phases are summed. */
static bool time_handoff(size_t bodies, double fps, bench_summary *sum) {
    amc_trial trial = {
        .scene = AMC_SCENE_SWARM,
        .bodies = bodies,
        .warm_up = 1,
        .app.settings = {.headless = true, .clock = AMC_CLOCK_REAL, .fps = fps, .seconds = 5},
    };
    amc_outcome outcome;
    if (!bench_trial(&trial, &outcome)) return false;
    const amc_timing *measures = outcome.measures;
    if (measures[AMC_MEASURE_TICK].count * 10 < measures[AMC_MEASURE_FRAME].count * 9) {
        fprintf(stderr, "amc-bench: %zu bodies ran under %g ticks a second: too few to sync\n",
                bodies, fps);
        return false;
    }
    bench_summary publish = bench_summary_of(&outcome, AMC_MEASURE_PUBLISH, 1e3);
    bench_summary sync = bench_summary_of(&outcome, AMC_MEASURE_SYNC, 1e3);
    *sum =
        (bench_summary){publish.mean + sync.mean, publish.p50 + sync.p50, publish.p99 + sync.p99};
    return true;
}

static bench_summary nanoseconds_a_body(bench_summary ms, size_t bodies) {
    double scale = 1e6 / (double)bodies;
    return (bench_summary){ms.mean * scale, ms.p50 * scale, ms.p99 * scale};
}

bool bench_handoff(void) {
    bench_summary step, plain, few, many;
    if (!time_baselines(&step, &plain) || !time_handoff(BODIES, 60, &few)) return false;
    bench_table("Publish and sync: swarm, 10,000 bodies", "ms");
    bench_row("step", "stock", step, step);
    bench_row("copy and blend", "plain loop", plain, step);
    bench_row("publish and sync", "amc", few, step);
    printf("%.1f%% of a stock step, against %.1f%% for the plain loop\n", 100 * few.p50 / step.p50,
           100 * plain.p50 / step.p50);

    if (!time_handoff(MANY_BODIES, 8, &many)) return false;
    few = nanoseconds_a_body(few, BODIES);
    many = nanoseconds_a_body(many, MANY_BODIES);
    bench_table("Publish and sync, for each body", "ns");
    bench_row("10,000 bodies", "amc", few, few);
    bench_row("100,000 bodies", "amc", many, few);
    printf("each of 100,000 costs %.2f times as much\n", many.p50 / few.p50);
    return true;
}
