/* A tick of many movers, against one of as many dynamic bodies that are steered the same way. */
#include "benchmarks.h"
#include "measure.h"

#include <amc/physics.h>

enum { CHARACTERS = 1000, TILES_EACH = 8, WARM_UP = 30, SAMPLES = 240 };

/* Each character walks to and fro, and hops now and then. */
static void patrol(amc_tick *tick) {
    amc_body self = amc_tick_own_body(tick);
    uint64_t phase = (amc_tick_number(tick) + *(const uint64_t *)amc_tick_local(tick)) % 120;
    amc_vec2 velocity = {phase < 60 ? 2 : -2, phase ? amc_tick_velocity(tick, self).y : 6};
    amc_tick_set_velocity(tick, self, velocity);
}

static amc_controlee add(amc_manager world, double x, double y, amc_body_desc desc) {
    amc_controlee thing = amc_controlee_add(world, &(amc_controlee_desc){.position = {x, y}});
    amc_body_add(thing, &desc);
    return thing;
}

static void build(amc_body_type type) {
    amc_physics_add(&(amc_physics_desc){.gravity = {0, -30}, .substeps = 4});
    amc_manager world = amc_manager_add(NULL);
    for (int x = -TILES_EACH; x < TILES_EACH * CHARACTERS; x++)
        add(world, x, -0.5, (amc_body_desc){AMC_BODY_STATIC, amc_box(1, 1)});
    amc_body_desc character = {type, amc_segment(amc_v2(0, -0.4), amc_v2(0, 0.4), 0.4),
                               .fixed_rotation = true,
                               .mover.step_height = type == AMC_BODY_MOVER ? 0.3 : 0};
    for (uint64_t i = 0; i < CHARACTERS; i++) {
        amc_control_add(add(world, (double)(TILES_EACH * i), 0.8, character),
                        &(amc_control_desc){.refresh = patrol, .local = AMC_COPY_OF(i)});
    }
}

static bool measure(amc_body_type type, bench_summary *summary) {
    double ms[WARM_UP + SAMPLES];
    bool ran = amc_open(&(amc_app_desc){.settings = {.headless = true, .single_thread = true}});
    if (ran) build(type);
    for (size_t i = 0; ran && i < WARM_UP + SAMPLES; i++) {
        double start = bench_cpu_time();
        ran = amc_frame();
        ms[i] = (bench_cpu_time() - start) * 1e3;
    }
    if (amc_close() != 0 || !ran) return false;
    *summary = bench_summarize(ms + WARM_UP, SAMPLES);
    return true;
}

bool bench_movers(void) {
    bench_table("A frame and its tick, with 1,000 characters on a floor of tiles", "ms");
    for (int round = 0; round < 3; round++) {
        bench_summary dynamic, movers;
        if (!measure(AMC_BODY_DYNAMIC, &dynamic) || !measure(AMC_BODY_MOVER, &movers)) return false;
        bench_row("capsules", "dynamic", dynamic, dynamic);
        bench_row("", "movers", movers, dynamic);
    }
    return true;
}
