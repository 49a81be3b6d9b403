/* What the runtime adds to the step of a small world, in time and in memory. */
#include "baselines.h"
#include "benchmarks.h"
#include "measure.h"
#include "options.h"
#include "scenes/scene_space.h"
#include "scenes/scene_world.h"

#include <amc/physics.h>
#include <amc/stepper.h>

#include <stdio.h>

/* scripts/instructions divides by TICKS. */
enum { BODIES = 10, WARM_UP = 300, TICKS = 1000, MANY_WORLDS = 1000, MOST_BYTES = 200000 };

static const double DT = 1.0 / AMC_SCENE_HZ;

/* scripts/instructions counts what these three do, by their names. Each returns the CPU time that
 * it took. */

static __attribute__((noinline)) double counted_stock_steps(cpSpace *space) {
    double start = bench_cpu_time();
    for (int i = 0; i < TICKS; i++) cpSpaceStep(space, DT);
    return bench_cpu_time() - start;
}

static __attribute__((noinline)) double counted_tuned_steps(amc_stepper *stepper) {
    double start = bench_cpu_time();
    for (int i = 0; i < TICKS; i++) amc_stepper_step(stepper, DT);
    return bench_cpu_time() - start;
}

static __attribute__((noinline)) double counted_amc_steps(void) {
    double start = bench_cpu_time();
    for (int i = 0; i < TICKS; i++) amc_step(1);
    return bench_cpu_time() - start;
}

/* These are the seconds that TICKS ticks took, and the bytes that the world then held. */
typedef struct cost {
    double seconds, bytes;
} cost;

static double heap_bytes(void) {
    return (double)amc_profile_memory();
}

static bool run_bare(const amc_scene *scene, bool is_tuned, cost *found) {
    double before = heap_bytes();
    amc_scene_space bare = {0};
    bool built = amc_scene_space_init(&bare, scene);
    amc_stepper *stepper = built && is_tuned ? amc_stepper_new(bare.space) : NULL;
    if (stepper) {
        for (int i = 0; i < WARM_UP; i++) amc_stepper_step(stepper, DT);
        found->seconds = counted_tuned_steps(stepper);
    } else if (built) {
        for (int i = 0; i < WARM_UP; i++) cpSpaceStep(bare.space, DT);
        found->seconds = counted_stock_steps(bare.space);
    }
    found->bytes = heap_bytes() - before;
    bool ran = built && (stepper || !is_tuned);
    amc_stepper_free(stepper);
    amc_scene_space_destroy(&bare);
    return ran;
}

static void add_scene(void *scene) {
    amc_scene_world_add(scene);
}

static bool open_world(amc_scene *scene) {
    return amc_open(&(amc_app_desc){add_scene, .user = scene, .settings.batch = true}) &&
           amc_step(WARM_UP);
}

static bool run_application(amc_scene *scene, cost *found) {
    double before = heap_bytes();
    bool ran = open_world(scene);
    if (ran) found->seconds = counted_amc_steps();
    found->bytes = heap_bytes() - before;
    return amc_close() == 0 && ran;
}

static bool compare_on(amc_scene *scene, int repeats) {
    double ticks[BENCH_MAX_REPEATS], to_tuned[BENCH_MAX_REPEATS], to_stock[BENCH_MAX_REPEATS];
    cost stock = {0}, tuned = {0}, whole = {0};
    for (int i = 0; i < repeats; i++) {
        if (!run_bare(scene, false, &stock) || !run_bare(scene, true, &tuned) ||
            !run_application(scene, &whole))
            return false;
        ticks[i] = whole.seconds / TICKS * 1e6;
        to_tuned[i] = whole.seconds / tuned.seconds;
        to_stock[i] = whole.seconds / stock.seconds;
    }
    printf("%-9s %-20s %-20s %-20s %6.0f %8.0f\n", amc_scene_name(scene->kind),
           bench_range_of(ticks, repeats).text, bench_range_of(to_tuned, repeats).text,
           bench_range_of(to_stock, repeats).text, whole.bytes / 1000, stock.bytes / 1000);
    return whole.bytes <= MOST_BYTES;
}

/* Returns the seconds of a tick, when each world runs `turn` ticks before the next has its turn. */
static double take_turns(const amc_application *worlds, uint64_t turn) {
    enum { TICKS_EACH = 100 };
    double start = bench_cpu_time();
    for (uint64_t i = 0; i < MANY_WORLDS * (TICKS_EACH / turn); i++) {
        amc_app_switch(worlds[i % MANY_WORLDS]);
        amc_step(turn);
    }
    return (bench_cpu_time() - start) / (MANY_WORLDS * TICKS_EACH);
}

static bool interleave(amc_scene *scene) {
    static amc_application worlds[MANY_WORLDS];
    double before = heap_bytes();
    size_t opened = 0;
    bool ran = true;
    while (ran && opened < MANY_WORLDS) {
        ran = amc_app_switch((amc_application){0}) && open_world(scene);
        worlds[opened++] = amc_app_current();
    }
    for (int i = 0; ran && i < 3; i++) {
        double in_one_go = take_turns(worlds, 100), by_ticks = take_turns(worlds, 1);
        printf("1,000 worlds of %s, %.0f KB each: a tick takes %.2f us, and %.2f times that if "
               "they take turns at every tick\n",
               amc_scene_name(scene->kind), (heap_bytes() - before) / MANY_WORLDS / 1000,
               in_one_go * 1e6, by_ticks / in_one_go);
    }
    while (opened) ran &= amc_app_switch(worlds[--opened]) && amc_close() == 0;
    return ran;
}

bool bench_worlds(void) {
    bench_print_baselines();
    printf("\nA tick of amc_step with `batch` and ten bodies, against bare steps\n"
           "%-9s %-20s %-20s %-20s %6s %8s\n",
           "", "us", "over the tuned step", "over cpSpaceStep", "KB", "bare KB");
    bool ran = true, any_chosen = false;
    for (amc_scene_kind kind = 0; ran && kind < AMC_SCENE_CHURN; kind++) {
        if (!bench_is_chosen(amc_scene_name(kind))) continue;
        any_chosen = true;
        amc_scene scene;
        ran = amc_scene_init(&scene, kind, BODIES) &&
              compare_on(&scene, bench_asked.repeats ? bench_asked.repeats : 21);
        amc_scene_destroy(&scene);
    }
    if (!any_chosen) return bench_refuse_choice();
    if (!ran || bench_asked.only) return ran;

    amc_scene scene;
    ran = amc_scene_init(&scene, AMC_SCENE_SWARM, BODIES) && interleave(&scene);
    amc_scene_destroy(&scene);
    return ran;
}
