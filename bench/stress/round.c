/* The steps that most rounds take. */
#include "platform/clocks.h"
#include "stress.h"

#include <string.h>

bool chance(amc_rng *rng, double probability) {
    return amc_rng_range(rng, 0, 1) < probability;
}

uint64_t mix(uint64_t digest, double value) {
    amc_rng rng;
    memcpy(&rng.state, &value, sizeof value);
    rng.state ^= digest;
    return amc_rng_bits(&rng);
}

void nap(double seconds) {
    bench_sleep_until(amc_wall_seconds() + seconds);
}

amc_settings round_settings(stress_round *round, amc_clock_mode clock, double hz) {
    amc_settings settings = {.headless = true, .clock = clock, .hz = hz, .fps = hz};
    settings.seed = round->seed;
    settings.stepper = round->stepper;
    settings.substeps = round->substeps;
    settings.single_thread = chance(&round->rng, 0.15);
    settings.stall_ms = chance(&round->rng, 0.4) ? 0.5 : 0;
    return settings;
}

amc_clock_mode any_clock(stress_round *round) {
    return chance(&round->rng, 0.5) ? AMC_CLOCK_REAL : AMC_CLOCK_LOCKSTEP;
}

void open_app(amc_app_desc desc) {
    desc.name = "amc-stress";
    desc.settings.saves = AMC_SAVES_IN_MEMORY;
    CHECK(amc_open(&desc), "the Application did not open: %s", amc_last_error());
}

void run_frame(void) {
    CHECK(amc_frame(), "the Application stopped by itself");
}

static void note_cleanup(amc_control self) {
    *(bool *)amc_control_data(self) = true;
}

/* A Control with a tick side is cleaned up by the first frame that sees the tick that took its
 * removal, and removals go last in a frame's commands. */
static void await_tick(amc_manager manager) {
    bool seen = false;
    amc_controlee marker = amc_controlee_add(manager, NULL);
    amc_control_desc desc = {
        .data = AMC_BORROW(&seen), .cleanup = note_cleanup, .local = AMC_ZEROED(char)};
    expect_refusals(true);
    while (!amc_control_add(marker, &desc).id) run_frame();
    expect_refusals(false);
    amc_controlee_remove(marker);
    while (!seen) run_frame();
}

void settle(void) {
    amc_manager manager = amc_manager_add(NULL);
    /* The second wait covers whatever the events of the first set off. */
    await_tick(manager);
    await_tick(manager);
    amc_manager_remove(manager);
}

void close_app(void) {
    int status = amc_close();
    CHECK(status == 0, "the Application closed with status %d: %s", status, amc_last_error());
}

amc_body add_body(amc_manager manager, amc_vec2 position, amc_body_desc desc) {
    return amc_body_add(amc_controlee_add(manager, &(amc_controlee_desc){.position = position}),
                        &desc);
}

amc_body add_pen(amc_manager manager, double half_width) {
    amc_vec2 corners[] = {
        {-half_width, 100}, {-half_width, -0.5}, {half_width, -0.5}, {half_width, 100}};
    return add_body(manager, amc_v2(0, 0),
                    (amc_body_desc){.type = AMC_BODY_STATIC,
                                    .shape = amc_chain(corners, COUNT_OF(corners), 0.5),
                                    .material.friction = 0.8});
}
