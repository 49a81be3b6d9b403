/* Cases for what should add nothing to the cost of a frame and its tick: bodies at rest, and
 * distance from the origin. */
#include "worlds.h"

enum { MOVING_BODIES = 100, RESTING_BODIES = 100000, FRAMES = 1000 };
enum { BALLS = 4900, BALL_FRAMES = 10 };

static const double MAX_RATIO = 2;

static void steer(amc_control self, double dt) {
    (void)dt;
    amc_controlee owner = amc_control_owner(self);
    amc_body_set_velocity_y(amc_body_of(owner), amc_controlee_position(owner).y < 0 ? 1 : -1);
}

static void add_mover(const growth_run *run, size_t index) {
    amc_body body = growth_add_body(run, amc_v2(-5 - 2 * (double)index, 0),
                                    (amc_body_desc){.shape = amc_circle(0.5)});
    growth_add_control(
        body, (amc_control_desc){.name = "steer", .update = steer, .refresh = growth_ignore_tick});
}

/* The moving bodies are spread among the n others in the Manager's order. */
static void add_movers_among(growth_run *run, amc_body_type type) {
    growth_empty(run);
    size_t added = 0;
    for (size_t mover = 0; mover < MOVING_BODIES; mover++) {
        add_mover(run, mover);
        for (; added < run->n * (mover + 1) / MOVING_BODIES; added++) {
            run->bodies[added] =
                growth_add_body(run, growth_cell(run, added, 2),
                                (amc_body_desc){.type = type, .shape = amc_box(1, 1)});
        }
    }
    if (type == AMC_BODY_DYNAMIC) growth_await_sleep(run);
    for (int i = 0; i < 10; i++) {
        amc_query_nearest(amc_v2(0, 0), HUGE_VAL, NULL);
        growth_frames(1);
    }
}

static void with_static_bodies(growth_run *run) {
    add_movers_among(run, AMC_BODY_STATIC);
}

static void with_sleeping_bodies(growth_run *run) {
    add_movers_among(run, AMC_BODY_DYNAMIC);
}

static void run_frames(growth_run *run) {
    (void)run;
    growth_frames(FRAMES);
}

static void run_frames_with_query(growth_run *run) {
    for (int i = 0; i < FRAMES; i++) {
        amc_vec2 place = {amc_rng_range(&run->rng, -100, 100), amc_rng_range(&run->rng, 0, 100)};
        growth_expect(amc_query_nearest(place, HUGE_VAL, NULL).body.id, "the query to find a body");
        growth_frames(1);
    }
}

/* Here n is the distance from the origin on each axis, in millions of units. */
static void with_distant_balls(growth_run *run) {
    growth_open(run, (amc_physics_desc){0}, NULL);
    const growth_run grid = {.n = BALLS};
    amc_vec2 corner = amc_vec2_scale(amc_v2(1e6, 1e6), (double)run->n);
    for (size_t i = 0; i < BALLS; i++) {
        growth_add_body(run, amc_vec2_add(corner, growth_cell(&grid, i, 2)),
                        (amc_body_desc){.shape = amc_circle(0.5), .velocity = {1, 0}});
    }
}

static void run_a_few_frames(growth_run *run) {
    (void)run;
    growth_frames(BALL_FRAMES);
}

void growth_of_resting_worlds(void) {
    static const growth_case resting[] = {
        {"resting/static", with_static_bodies, run_frames},
        {"resting/static/query", with_static_bodies, run_frames_with_query},
        {"resting/asleep", with_sleeping_bodies, run_frames},
        {"resting/asleep/query", with_sleeping_bodies, run_frames_with_query},
    };
    for (size_t i = 0; i < sizeof resting / sizeof *resting; i++)
        growth_compare(&resting[i], 0, RESTING_BODIES, MAX_RATIO);
    growth_compare(&(growth_case){"far-from-origin", with_distant_balls, run_a_few_frames}, 0, 900,
                   MAX_RATIO);
}
