/* The heap that each further body takes in amc, against a bare cpSpace of the same bodies. */
#include "benchmarks.h"
#include "runtime.h"

#include <amc/core.h>

#include <stdio.h>

/* This many ticks let contacts form, and let the command queue free the memory that loading
 * took. */
enum { TICKS = 130 };

/* A footprint is the heap that each variant takes, in bytes. */
typedef struct footprint {
    double bare, stock, tuned;
} footprint;

static double heap_bytes(void) {
    return (double)amc_profile_memory();
}

static bool weigh_bare_space(const amc_scene *scene, double *bytes) {
    amc_scene_space bare = {0};
    double before = heap_bytes();
    bool built = amc_scene_space_init(&bare, scene);
    for (int i = 0; built && i < TICKS; i++) bench_stock_step_ms(&bare);
    /* The scene's builder keeps a pointer to each body and each shape. */
    *bytes = heap_bytes() - before - (double)(scene->body_count * 2 * sizeof(void *));
    amc_scene_space_destroy(&bare);
    return built;
}

static bool weigh_application(amc_scene *scene, amc_stepper_mode stepper, double *bytes) {
    double before = heap_bytes();
    bool ran = bench_open_scene(scene, stepper);
    for (int i = 0; ran && i < TICKS; i++) ran = amc_frame();
    /* The scene's builder keeps a handle to each body. */
    *bytes = heap_bytes() - before - (double)(scene->body_count * sizeof(amc_controlee));
    return amc_close() == 0 && ran;
}

static bool weigh(size_t bodies, footprint *found) {
    amc_scene scene;
    bool ran = amc_scene_init(&scene, AMC_SCENE_SWARM, bodies) &&
               weigh_bare_space(&scene, &found->bare) &&
               weigh_application(&scene, AMC_STEPPER_STOCK, &found->stock) &&
               weigh_application(&scene, AMC_STEPPER_TUNED, &found->tuned);
    amc_scene_destroy(&scene);
    return ran;
}

static void print_row(const char *variant, double bytes, double bare, size_t bodies) {
    printf("%-24s %10.0f %10.0f %7.2fx\n", variant, bytes / (double)bodies,
           (bytes - bare) / (double)bodies, bytes / bare);
}

bool bench_memory(void) {
    const size_t bodies = 10000;
    footprint one, all;
    if (!weigh(1, &one) || !weigh(1 + bodies, &all)) return false;

    double bare = all.bare - one.bare;
    printf("\nHeap for each body: swarm, 10,000 bodies\n%-24s %10s %10s %8s\n", "bytes", "in all",
           "amc's own", "ratio");
    print_row("bare cpSpace", bare, bare, bodies);
    print_row("amc, stock step", all.stock - one.stock, bare, bodies);
    print_row("amc, tuned step", all.tuned - one.tuned, bare, bodies);
    printf("an Application with one body takes %.0f KB\n", one.tuned / 1000);
    return true;
}
