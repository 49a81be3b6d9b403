/* A frame's worth of main-thread queries, against one stock step of the same bodies. */
#include "benchmarks.h"
#include "runtime.h"

#include <amc/physics.h>

#include <stdio.h>

enum { BODIES = 10000, QUERIES = 2000, WARM_UP = 20, SAMPLES = 100 };

/* Times a frame's first queries, which also pay for updating the query trees. Returns false if any
 * of them found nothing. */
static bool time_queries(const amc_scene *scene, double *ms) {
    amc_vec2 points[QUERIES];
    for (size_t i = 0; i < QUERIES; i++) {
        points[i].x = amc_random(scene->low.x, scene->high.x);
        points[i].y = amc_random(scene->low.y, scene->high.y);
    }
    size_t found = 0;
    double start = bench_cpu_time();
    for (size_t i = 0; i < QUERIES; i++)
        found += amc_query_nearest(points[i], HUGE_VAL, NULL).body.id != 0;
    *ms = (bench_cpu_time() - start) * 1e3;
    return found == QUERIES;
}

static bool compare(amc_scene *scene, const amc_scene_space *bare) {
    double step_ms[WARM_UP + SAMPLES], query_ms[WARM_UP + SAMPLES];
    bool ran = bench_open_scene(scene, AMC_STEPPER_TUNED) && amc_frame();
    for (size_t i = 0; ran && i < WARM_UP + SAMPLES; i++) {
        step_ms[i] = bench_stock_step_ms(bare);
        ran = amc_frame() && time_queries(scene, &query_ms[i]);
    }
    if (amc_close() != 0 || !ran) return false;

    bench_summary step = bench_summarize(step_ms + WARM_UP, SAMPLES);
    bench_row(amc_scene_name(scene->kind), "stock step", step, step);
    bench_row("", "queries", bench_summarize(query_ms + WARM_UP, SAMPLES), step);
    return true;
}

static bool compare_on(amc_scene_kind kind) {
    amc_scene scene;
    amc_scene_space bare = {0};
    bool ran = amc_scene_init(&scene, kind, BODIES) && amc_scene_space_init(&bare, &scene) &&
               compare(&scene, &bare);
    amc_scene_space_destroy(&bare);
    amc_scene_destroy(&scene);
    return ran;
}

bool bench_queries(void) {
    bench_table("2,000 nearest queries among 10,000 bodies, with their index", "ms");
    return compare_on(AMC_SCENE_SWARM) && compare_on(AMC_SCENE_PILE);
}
