/* The tuned step and the sub-steps against cpSpaceStep, and against Box2D where there is one. */
#include "baselines.h"
#include "benchmarks.h"
#include "engines.h"
#include "measure.h"
#include "options.h"
#include "runtime.h"

#include <amc/core.h>

#include <math.h>
#include <stdio.h>

/* The warm-up lets a pile land. Engines then take turns, a few ticks at a time. */
enum { WARM_UP = 200, TURN = 10, MOST_SAMPLES = 200, FEWER_SAMPLES = 60 };
enum { STOCK, TUNED, SUBSTEPS, BOX2D, MOST_ENGINES };

/* The scenes whose capacity is sought come first. */
enum { MAIN_SCENES = AMC_SCENE_SWARM + 1 };

/* A lineup is the engines that are measured side by side on one scene. */
typedef struct lineup {
    const bench_engine *engines[MOST_ENGINES];
    amc_scene_kind kind;
    int count;
} lineup;

static lineup engines_for(amc_scene_kind kind, size_t bodies) {
    const bench_engine *box2d = bench_box2d_engine();
    int count = box2d && bodies <= box2d->most_bodies ? MOST_ENGINES : BOX2D;
    return (lineup){
        {&bench_stock_engine, &bench_tuned_engine, &bench_substeps_engine, box2d}, kind, count};
}

static void take_turns(lineup rivals, void *const *worlds, int samples, bench_summary *ms) {
    double times[MOST_ENGINES][WARM_UP + MOST_SAMPLES];
    for (int first = 0; first < WARM_UP + samples; first += TURN) {
        for (int e = 0; e < rivals.count; e++) {
            for (int tick = first; tick < first + TURN; tick++) {
                rivals.engines[e]->churn(worlds[e], (uint64_t)tick);
                double start = bench_cpu_time();
                rivals.engines[e]->step(worlds[e]);
                times[e][tick] = (bench_cpu_time() - start) * 1e3;
            }
        }
    }
    for (int e = 0; e < rivals.count; e++)
        ms[e] = bench_summarize(&times[e][WARM_UP], (size_t)samples);
}

static bool measure(lineup rivals, size_t bodies, int samples, bench_summary *ms) {
    amc_scene scenes[MOST_ENGINES] = {0};
    void *worlds[MOST_ENGINES];
    int built = 0;
    for (; built < rivals.count; built++) {
        if (!amc_scene_init(&scenes[built], rivals.kind, bodies)) break;
        worlds[built] = rivals.engines[built]->build(&scenes[built]);
        if (!worlds[built]) break;
    }
    bool ready = built == rivals.count;
    if (ready) take_turns(rivals, worlds, samples, ms);
    while (built-- > 0) rivals.engines[built]->destroy(worlds[built]);
    for (int e = 0; e < rivals.count; e++) amc_scene_destroy(&scenes[e]);
    return ready;
}

/* A comparison with a `scale` gives each scene that many times its usual size. One without gives
 * each scene `bodies` bodies. */
typedef struct comparison {
    const char *title;
    size_t scale, bodies;
    int samples, repeats;
} comparison;

static size_t size_of(const comparison *asked, amc_scene_kind kind) {
    return asked->scale ? asked->scale * amc_scene_usual_size(kind) : asked->bodies;
}

/* Fills `ms` with each rival's median step in each repeat. */
static bool measure_repeatedly(const comparison *asked, lineup rivals,
                               double ms[MOST_ENGINES][BENCH_MAX_REPEATS]) {
    for (int repeat = 0; repeat < asked->repeats; repeat++) {
        bench_summary once[MOST_ENGINES];
        if (!measure(rivals, size_of(asked, rivals.kind), asked->samples, once)) return false;
        for (int e = 0; e < rivals.count; e++) ms[e][repeat] = once[e].p50;
    }
    return true;
}

static bench_range range_of_ratios(const double *above, const double *below, int count) {
    double ratios[BENCH_MAX_REPEATS];
    for (int i = 0; i < count; i++) ratios[i] = above[i] / below[i];
    return bench_range_of(ratios, count);
}

/* Gives the median of an Application's whole ticks, which include the removals and additions. */
static bool time_whole_ticks(const comparison *asked, amc_scene_kind kind, double *seconds) {
    amc_scene scene;
    if (!amc_scene_init(&scene, kind, size_of(asked, kind))) return false;
    bool ran = bench_open_scene(&scene, AMC_STEPPER_TUNED);
    for (int tick = 0; ran && tick < WARM_UP + asked->samples; tick++) {
        if (tick == WARM_UP) amc_profile_reset();
        ran = amc_frame();
    }
    if (ran) *seconds = amc_profile_measure(AMC_MEASURE_TICK).p50;
    ran = amc_close() == 0 && ran;
    amc_scene_destroy(&scene);
    return ran;
}

static bool compare_churn_with_pile(const comparison *asked) {
    double pile[BENCH_MAX_REPEATS] = {0}, churn[BENCH_MAX_REPEATS] = {0};
    for (int i = 0; i < asked->repeats; i++) {
        if (!time_whole_ticks(asked, AMC_SCENE_PILE, &pile[i]) ||
            !time_whole_ticks(asked, AMC_SCENE_CHURN, &churn[i]))
            return false;
    }
    printf("A tuned churn tick costs %s pile ticks\n",
           range_of_ratios(churn, pile, asked->repeats).text);
    return true;
}

/* Multiplies `gains` by each engine's gain over cpSpaceStep in each repeat. */
static bool compare_on(const comparison *asked, amc_scene_kind kind,
                       double gains[MOST_ENGINES][BENCH_MAX_REPEATS]) {
    lineup rivals = engines_for(kind, size_of(asked, kind));
    double ms[MOST_ENGINES][BENCH_MAX_REPEATS] = {0};
    if (!measure_repeatedly(asked, rivals, ms)) return false;
    char subject[32];
    snprintf(subject, sizeof subject, "%s %zu", amc_scene_name(kind), size_of(asked, kind));
    for (int e = 0; e < rivals.count; e++) {
        printf("%-18s %-9s %-24s %s\n", e == STOCK ? subject : "", rivals.engines[e]->name,
               bench_range_of(ms[e], asked->repeats).text,
               e == STOCK ? "" : range_of_ratios(ms[STOCK], ms[e], asked->repeats).text);
        for (int i = 0; i < asked->repeats; i++) gains[e][i] *= ms[STOCK][i] / ms[e][i];
    }
    return bench_flush();
}

static bool compare(comparison asked) {
    if (bench_asked.repeats) asked.repeats = bench_asked.repeats;
    double gains[MOST_ENGINES][BENCH_MAX_REPEATS];
    for (int e = 0; e < MOST_ENGINES; e++)
        for (int i = 0; i < BENCH_MAX_REPEATS; i++) gains[e][i] = 1;
    int chosen = 0;
    for (amc_scene_kind kind = 0; kind < AMC_SCENE_KINDS; kind++) {
        if (!bench_is_chosen(amc_scene_name(kind))) continue;
        if (!chosen++ && !bench_asked.list) {
            bench_print_baselines();
            printf("\n%s: the median of %d runs, and their range\n%-28s %-24s %s\n", asked.title,
                   asked.repeats, "", "ms", "speed / stock's");
        }
        if (bench_asked.list)
            puts(amc_scene_name(kind));
        else if (!compare_on(&asked, kind, gains))
            return false;
    }
    if (!chosen) return bench_refuse_choice();
    if (bench_asked.list) return true;

    for (int e = TUNED; e <= SUBSTEPS; e++) {
        for (int i = 0; i < asked.repeats; i++) gains[e][i] = pow(gains[e][i], 1.0 / chosen);
        printf("Geometric mean of %d, %s against stock: %s\n", chosen,
               engines_for(AMC_SCENE_PILE, 1).engines[e]->name,
               bench_range_of(gains[e], asked.repeats).text);
    }
    return !bench_is_chosen("pile") || !bench_is_chosen("churn") || compare_churn_with_pile(&asked);
}

bool bench_step(void) {
    return compare((comparison){"One step, at the usual size", .scale = 1, .samples = MOST_SAMPLES,
                                .repeats = 3});
}

bool bench_step_small(void) {
    return compare((comparison){"One step, with 50 bodies", .bodies = 50, .samples = MOST_SAMPLES,
                                .repeats = 3});
}

bool bench_step_large(void) {
    return compare((comparison){"One step, at ten times the usual size", .scale = 10,
                                .samples = FEWER_SAMPLES, .repeats = 1});
}

/* Closes in on the size at which the median step takes a whole tick, and returns the largest that
 * was seen to take less. Returns zero when out of memory, or if no size took less. */
static size_t capacity(const bench_engine *engine, amc_scene_kind kind) {
    enum { MOST_TRIES = 8 };
    const double budget_ms = 1e3 / AMC_SCENE_HZ, close_enough = 0.95;
    size_t held = 0, bodies = amc_scene_usual_size(kind);
    for (int try = 0; try < MOST_TRIES; try++) {
        bench_summary ms;
        if (!measure((lineup){{engine}, kind, 1}, bodies, FEWER_SAMPLES, &ms)) return 0;
        double load = ms.p50 / budget_ms;
        if (load <= 1 && bodies > held) held = bodies;
        if (load <= 1 && load >= close_enough) break;
        /* Cost grows a little faster than size, as the scene leaves the cache. */
        double next = (double)bodies * pow((1 + close_enough) / 2 / load, 0.8);
        bodies = (size_t)fmin(ceil(next / 100) * 100, (double)engine->most_bodies);
    }
    return held;
}

bool bench_step_capacity(void) {
    lineup rivals = engines_for(AMC_SCENE_PILE, 1);
    bench_print_baselines();
    printf("\nBodies with which the median step fits a 60 Hz tick\n%-24s", "");
    for (int e = 0; e < rivals.count; e++) printf(" %10s", rivals.engines[e]->name);
    for (amc_scene_kind kind = 0; (int)kind < MAIN_SCENES; kind++) {
        printf("\n%-24s", amc_scene_name(kind));
        for (int e = 0; e < rivals.count; e++) {
            size_t bodies = capacity(rivals.engines[e], kind);
            if (!bodies) return false;
            printf(" %10zu", bodies);
            fflush(stdout);
        }
    }
    putchar('\n');
    return true;
}
