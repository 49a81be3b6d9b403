/* The tuned step against cpSpaceStep, and against Box2D where there is one. */
#include "benchmarks.h"
#include "engines.h"
#include "measure.h"

#include <math.h>
#include <stdio.h>

/* The warm-up lets a pile land. Engines then take turns, a few ticks at a time. */
enum { WARM_UP = 200, TURN = 10, MOST_SAMPLES = 200, FEWER_SAMPLES = 60 };
enum { STOCK, TUNED, BOX2D, MOST_ENGINES };

/* The scenes that the geometric mean is taken over come first. */
enum { MAIN_SCENES = AMC_SCENE_SWARM + 1 };

/* What is measured side by side. */
typedef struct lineup {
    const bench_engine *engines[MOST_ENGINES];
    amc_scene_kind kinds[MOST_ENGINES];
    int count;
} lineup;

static lineup engines_for(amc_scene_kind kind, size_t bodies) {
    const bench_engine *box2d = bench_box2d_engine();
    int count = box2d && bodies <= box2d->most_bodies ? 3 : 2;
    return (lineup){{&bench_stock_engine, &bench_tuned_engine, box2d}, {kind, kind, kind}, count};
}

static void take_turns(lineup rivals, void *const *worlds, int samples, bench_summary *ms) {
    double times[MOST_ENGINES][WARM_UP + MOST_SAMPLES];
    for (int first = 0; first < WARM_UP + samples; first += TURN) {
        for (int e = 0; e < rivals.count; e++) {
            for (int tick = first; tick < first + TURN; tick++) {
                double start = bench_cpu_time();
                rivals.engines[e]->tick(worlds[e], (uint64_t)tick);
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
        if (!amc_scene_init(&scenes[built], rivals.kinds[built], bodies)) break;
        worlds[built] = rivals.engines[built]->build(&scenes[built]);
        if (!worlds[built]) break;
    }
    bool ready = built == rivals.count;
    if (ready) take_turns(rivals, worlds, samples, ms);
    while (built-- > 0) rivals.engines[built]->destroy(worlds[built]);
    for (int e = 0; e < rivals.count; e++) amc_scene_destroy(&scenes[e]);
    return ready;
}

static bool compare_churn_with_pile(size_t bodies, int samples) {
    lineup both = {
        {&bench_tuned_engine, &bench_tuned_engine}, {AMC_SCENE_PILE, AMC_SCENE_CHURN}, 2};
    bench_summary ms[2];
    if (!measure(both, bodies, samples, ms)) return false;
    printf("A tuned churn tick costs %.2f pile ticks\n", ms[1].p50 / ms[0].p50);
    return true;
}

/* With a `scale`, scenes have that many times their usual size; without, `bodies` each. */
static bool compare(const char *title, size_t scale, size_t bodies, int samples) {
    double speed_products[MOST_ENGINES] = {1, 1, 1};
    int scenes_run[MOST_ENGINES] = {0};
    bench_table(title, "ms");
    for (amc_scene_kind kind = 0; kind < AMC_SCENE_KINDS; kind++) {
        size_t size = scale ? scale * amc_scene_usual_size(kind) : bodies;
        lineup rivals = engines_for(kind, size);
        bench_summary ms[MOST_ENGINES];
        if (!measure(rivals, size, samples, ms)) return false;
        char subject[32];
        snprintf(subject, sizeof subject, "%s %zu", amc_scene_name(kind), size);
        for (int e = 0; e < rivals.count; e++) {
            double speed =
                bench_row(e == STOCK ? subject : "", rivals.engines[e]->name, ms[e], ms[STOCK]);
            if ((int)kind >= MAIN_SCENES) continue;
            speed_products[e] *= speed;
            scenes_run[e]++;
        }
    }
    for (int e = TUNED; e < MOST_ENGINES && scenes_run[e] == MAIN_SCENES; e++)
        printf("Geometric mean of pile, pyramids and swarm, %s: %.2fx\n",
               engines_for(AMC_SCENE_PILE, 1).engines[e]->name,
               pow(speed_products[e], 1.0 / MAIN_SCENES));
    return compare_churn_with_pile(scale ? scale * amc_scene_usual_size(AMC_SCENE_PILE) : bodies,
                                   samples);
}

bool bench_step(void) {
    return compare("One step, at the usual size", 1, 0, MOST_SAMPLES);
}

bool bench_step_small(void) {
    return compare("One step, with 50 bodies", 0, 50, MOST_SAMPLES);
}

bool bench_step_large(void) {
    return compare("One step, at ten times the usual size", 10, 0, FEWER_SAMPLES);
}

/* Closes in on the size at which the median step takes a whole tick, and returns the largest that
 * was seen to take less. Zero when out of memory. */
static size_t capacity(const bench_engine *engine, amc_scene_kind kind) {
    enum { MOST_TRIES = 8 };
    const double budget_ms = 1e3 / AMC_SCENE_HZ, close_enough = 0.95;
    size_t held = 0, bodies = amc_scene_usual_size(kind);
    for (int try = 0; try < MOST_TRIES; try++) {
        bench_summary ms;
        if (!measure((lineup){{engine}, {kind}, 1}, bodies, FEWER_SAMPLES, &ms)) return 0;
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
