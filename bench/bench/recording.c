/* What --record adds to each tick and frame, on the real clock, where caches cool between frames.
 */
#include "benchmarks.h"
#include "measure.h"
#include "platform/paths.h"
#include "scenes/scene_world.h"

#include <amc/core.h>

#include <stdio.h>

enum { ROUNDS = 5, WARM_UP = 5, FRAMES = 30 };

/* These are the medians of each round, in microseconds. */
typedef struct figures {
    /* The handoff is the two phases that recording adds to: a tick's publish and a frame's sync. */
    double handoff[ROUNDS];
    double tick[ROUNDS];
} figures;

static void initialize(void *scene) {
    amc_scene_world_add(scene);
}

static double median_us(amc_measure measure) {
    return amc_profile_measure(measure).p50 * 1e6;
}

static bool run(amc_scene *scene, const char *path, figures *into, int round) {
    amc_app_desc desc = {.initialize = initialize,
                         .user = scene,
                         .settings = {.clock = AMC_CLOCK_REAL, .record = path}};
    if (!amc_open(&desc)) return false;
    for (int frame = -WARM_UP; frame < FRAMES && amc_frame(); frame++) {
        if (frame == -1) amc_profile_reset();
    }
    into->handoff[round] = median_us(AMC_MEASURE_PUBLISH) + median_us(AMC_MEASURE_SYNC);
    into->tick[round] = median_us(AMC_MEASURE_TICK);
    return amc_close() == 0;
}

static bool compare(size_t bodies, const char *path) {
    amc_scene scene;
    figures plain, recorded;
    bool ran = amc_scene_init(&scene, AMC_SCENE_PYRAMIDS, bodies);
    for (int round = 0; ran && round < ROUNDS; round++)
        ran = run(&scene, NULL, &plain, round) && run(&scene, path, &recorded, round);
    amc_scene_destroy(&scene);
    if (!ran) return false;

    double tick = bench_summarize(plain.tick, ROUNDS).p50;
    double without = bench_summarize(plain.handoff, ROUNDS).p50;
    double with = bench_summarize(recorded.handoff, ROUNDS).p50;
    printf("%8zu %10.1f %12.1f %12.1f %10.1f %9.1f%%\n", bodies, tick, without, with,
           with - without, 100 * (with - without) / tick);
    fflush(stdout);
    return true;
}

bool bench_recording(void) {
    char folder[BENCH_PATH_SIZE - 16], path[BENCH_PATH_SIZE];
    if (!bench_make_temporary_folder("amc-bench", folder, sizeof folder)) return false;
    snprintf(path, sizeof path, "%s/run.amcr", folder);

    printf("\nRecording pyramids at 60 Hz, in microseconds; the handoff is publish and sync\n"
           "%8s %10s %12s %12s %10s %10s\n",
           "bodies", "tick", "handoff", "recording", "added", "of a tick");
    bool ran = compare(110, path) && compare(1100, path) &&
               compare(amc_scene_usual_size(AMC_SCENE_PYRAMIDS), path);
    bench_remove_target(path);
    bench_remove_target(folder);
    return ran;
}
