/* 100,000 bodies: added in one frame, stepped, queried, half removed in one frame, and reset. They
 * fly as one block, so each has a place where it must be. One in ten has a neighbour touching it.
 */
#include "stress.h"

#include <stdlib.h>

enum { HZ = 60, TICKS = 10, COLUMNS = 400 };
static const amc_vec2 DRIFT = {3, -2};

typedef struct crowd {
    amc_body *bodies;
    size_t count, alive;
    /* The crowd has flown for this many ticks, judging by the first body's position. */
    double flown;
} crowd;

static amc_vec2 start_of(size_t index) {
    size_t row = index / COLUMNS, column = index % COLUMNS;
    /* The overlap is within the slop, so that the contact is solved but pushes nothing. */
    double nudge = column % 10 == 9 ? 1.005 : 0;
    return amc_v2(2 * (double)column - nudge, 2 * (double)row);
}

static void add_crowd(crowd *c) {
    amc_manager manager = amc_manager_add(NULL);
    for (size_t i = 0; i < c->count; i++) {
        amc_shape shape = i % 3 ? amc_circle(0.5) : amc_box(1, 1);
        c->bodies[i] =
            add_body(manager, start_of(i), (amc_body_desc){.shape = shape, .velocity = DRIFT});
    }
    c->alive = c->count;
    count_operations(c->count);
}

static void check_body(const crowd *c, size_t index, bool query) {
    amc_vec2 due = amc_vec2_add(start_of(index), amc_vec2_scale(DRIFT, c->flown / HZ));
    amc_body body = c->bodies[index];
    if (body.id) {
        amc_vec2 at = amc_body_position(body);
        CHECK(amc_vec2_length(amc_vec2_sub(at, due)) < 1e-6,
              "body %zu is at (%g, %g), not (%g, %g)", index, at.x, at.y, due.x, due.y);
    }
    if (query) {
        CHECK(amc_query_nearest(due, 0, NULL).body.id == body.id,
              "a query at body %zu found something else", index);
    }
}

static void check_crowd(crowd *c, amc_rng *rng) {
    CHECK(amc_app_status().bodies == c->alive, "the space has %zu bodies, not %zu",
          amc_app_status().bodies, c->alive);
    double flown = round(amc_body_position(c->bodies[0]).x / DRIFT.x * HZ);
    CHECK(flown >= c->flown && flown > 0, "the crowd has flown %g ticks, after %g", flown,
          c->flown);
    c->flown = flown;
    for (size_t i = 0; i < c->count; i++) check_body(c, i, chance(rng, 0.02));
    count_operations(c->alive);
}

static void fly(crowd *c, amc_rng *rng) {
    settle();
    for (uint64_t end = amc_app_status().ticks + TICKS; amc_app_status().ticks < end;) {
        uint64_t seen = amc_app_status().ticks;
        run_frame();
        if (amc_app_status().ticks > seen) check_crowd(c, rng);
    }
}

static void remove_half(crowd *c, amc_rng *rng) {
    for (size_t i = 1; i < c->count; i++) {
        if (chance(rng, 0.5)) continue;
        amc_controlee_remove(amc_body_owner(c->bodies[i]));
        c->bodies[i].id = 0;
        c->alive--;
        count_operations(1);
    }
}

void stress_scale(stress_round *round) {
    crowd c = {.count = round->quick ? 2000 : 100000};
    c.bodies = calloc(c.count, sizeof *c.bodies);
    CHECK(c.bodies, "out of memory");
    open_app((amc_app_desc){.settings = round_settings(round, any_clock(round), HZ)});
    amc_physics_add(&(amc_physics_desc){.sleep_after = chance(&round->rng, 0.5)});

    add_crowd(&c);
    fly(&c, &round->rng);
    remove_half(&c, &round->rng);
    fly(&c, &round->rng);
    if (chance(&round->rng, 0.5)) {
        amc_physics_reset();
        settle();
        CHECK(amc_app_status().bodies == 0, "a reset left %zu bodies", amc_app_status().bodies);
    }
    close_app();
    free(c.bodies);
}
