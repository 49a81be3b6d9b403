/* Many contacts on one body, and many shapes in one body. */
#include "worlds.h"

#include <stdlib.h>

static void open_with_gravity(growth_run *run) {
    growth_open(run, (amc_physics_desc){.gravity = {0, -10}, .sleep_after = 100}, NULL);
}

static void with_kinematic_floor(growth_run *run) {
    open_with_gravity(run);
    growth_add_floor(run, AMC_BODY_KINEMATIC);
    growth_add_row(run, AMC_BODY_DYNAMIC);
    growth_frames(3);
}

static void with_kinematic_row(growth_run *run) {
    growth_open(run, (amc_physics_desc){.sleep_after = 100}, NULL);
    growth_add_floor(run, AMC_BODY_DYNAMIC);
    growth_add_row(run, AMC_BODY_KINEMATIC);
    growth_frames(3);
}

static void with_sleeping_raft(growth_run *run) {
    growth_empty(run);
    run->hub = growth_add_floor(run, AMC_BODY_DYNAMIC);
    growth_add_row(run, AMC_BODY_DYNAMIC);
    growth_await_sleep(run);
}

static void wake_and_sleep(growth_run *run) {
    amc_body_apply_impulse(run->bodies[0], amc_v2(0, -1e-4));
    growth_frames(3);
    growth_await_sleep(run);
}

static void strike(growth_run *run) {
    growth_add_body(run, amc_v2(-0.9, 0),
                    (amc_body_desc){.shape = amc_circle(0.5), .velocity = {1, 0}});
}

static void strike_each(growth_run *run, size_t index) {
    amc_vec2 above = amc_vec2_add(amc_body_position(run->bodies[index]), amc_v2(0, 0.499));
    growth_add_body(run, above, (amc_body_desc){.shape = amc_circle(0.25)});
}

static bool accept_contact(amc_tick *tick, cpArbiter *arbiter) {
    (void)tick, (void)arbiter;
    return true;
}

static void ignore_arbiter(amc_tick *tick, cpArbiter *arbiter) {
    (void)tick, (void)arbiter;
}

static void with_hooked_raft(growth_run *run) {
    growth_raft(run);
    run->controls[0] = growth_add_control(run->hub, (amc_control_desc){.pre_solve = accept_contact,
                                                                       .post_solve = ignore_arbiter,
                                                                       .separate = ignore_arbiter});
    growth_listen(run->hub);
    growth_frames(3);
}

static void lift(growth_run *run, size_t index) {
    amc_body_set_velocity(run->bodies[index], amc_v2(0, 10));
}

static void remove_body(growth_run *run, size_t index) {
    amc_body_remove(run->bodies[index]);
}

static void remove_hub(growth_run *run) {
    amc_body_remove(run->hub);
}

static void move_hub_away(growth_run *run) {
    amc_controlee_set_position(amc_body_owner(run->hub), amc_v2(0, 1e5));
}

static void cover_with_sensor(growth_run *run) {
    amc_shape field = amc_box(1e4, 1e4);
    field.sensor = true;
    run->hub = growth_add_body(run, amc_v2(0, 0),
                               (amc_body_desc){.type = AMC_BODY_STATIC, .shape = field});
    growth_listen(run->hub);
}

static void with_sleepers_in_sensor(growth_run *run) {
    growth_empty(run);
    cover_with_sensor(run);
    for (size_t i = 0; i < run->n; i++) {
        run->bodies[i] =
            growth_add_body(run, growth_cell(run, i, 2), (amc_body_desc){.shape = amc_box(1, 1)});
    }
    growth_await_sleep(run);
}

static void nudge(growth_run *run, size_t index) {
    amc_body_apply_impulse(run->bodies[index], amc_v2(1e-4, 0));
}

static void add_compound(growth_run *run) {
    amc_shape *balls = calloc(run->n, sizeof *balls);
    growth_expect(balls, "enough memory");
    for (size_t i = 0; i < run->n; i++) {
        balls[i] = amc_circle(0.25);
        balls[i].offset.x = (double)i;
    }
    run->hub = growth_add_body(run, amc_v2(0, 0.249),
                               (amc_body_desc){.shapes = balls, .shape_count = run->n});
    free(balls);
}

static void with_compound_on_lift(growth_run *run) {
    open_with_gravity(run);
    growth_add_floor(run, AMC_BODY_KINEMATIC);
    add_compound(run);
    growth_listen(run->hub);
    growth_frames(3);
}

static void with_sleeping_compound(growth_run *run) {
    growth_empty(run);
    growth_add_floor(run, AMC_BODY_STATIC);
    add_compound(run);
    growth_frames(10);
    growth_expect(amc_body_is_sleeping(run->hub), "the body to fall asleep");
}

static void wake_hub(growth_run *run) {
    amc_body_apply_impulse(run->hub, amc_v2(1e-4, 0));
    growth_frames(6);
}

static void freeze_hub(growth_run *run) {
    amc_body_set_type(run->hub, AMC_BODY_STATIC);
}

static void add_chain(growth_run *run) {
    amc_vec2 *points = calloc(run->n, sizeof *points);
    growth_expect(points, "enough memory");
    for (size_t i = 0; i < run->n; i++) points[i] = amc_v2((double)i, -0.1);
    run->hub = growth_add_body(
        run, amc_v2(0, 0),
        (amc_body_desc){.type = AMC_BODY_STATIC, .shape = amc_chain(points, run->n, 0.1)});
    free(points);
}

static void with_sleepers_on_chain(growth_run *run) {
    growth_empty(run);
    add_chain(run);
    growth_add_row(run, AMC_BODY_DYNAMIC);
    growth_await_sleep(run);
}

static void retype_and_filter_hub(growth_run *run) {
    amc_body_set_type(run->hub, AMC_BODY_KINEMATIC);
    amc_body_set_filter(run->hub, (amc_filter){.categories = 2});
}

void growth_of_contacts(void) {
    enum { N = GROWTH_DENSE_N };
    static const growth_case cases[] = {
        {"kinematic/under-balls", with_kinematic_floor, .n = N},
        {"kinematic/under-raft", with_kinematic_row, .n = N},
        {"kinematic/under-compound", with_compound_on_lift, .n = N},
        {"wake/raft", with_sleeping_raft, .once = wake_and_sleep, .n = N},
        {"wake/island", growth_island, .once = wake_and_sleep, .n = N},
        {"strike/island", growth_island, .once = strike, .n = N},
        {"strike/grounded", growth_grounded, .each = strike_each, .n = N},
        {"strike/grounded/paced", growth_grounded, .each_frame = strike_each, .n = N},
        {"hooks/part", with_hooked_raft, .each = lift, .n = N},
        {"hooks/remove", with_hooked_raft, .each = remove_body, .n = N},
        {"hooks/remove-hub", with_hooked_raft, .once = remove_hub, .n = N},
        {"sensor/cover", growth_sleepers, .once = cover_with_sensor},
        {"sensor/move-away", with_sleepers_in_sensor, .once = move_hub_away},
        {"sensor/wake", with_sleepers_in_sensor, .each = nudge, .n = N},
        {"sensor/wake/paced", with_sleepers_in_sensor, .each_frame = nudge, .n = N},
        {"compound/add", growth_empty, .once = add_compound},
        {"compound/wake", with_sleeping_compound, .once = wake_hub, .n = N},
        {"compound/make-static", with_sleeping_compound, .once = freeze_hub, .n = N},
        {"compound/remove", with_sleeping_compound, .once = remove_hub, .n = N},
        {"chain/add", growth_empty, .once = add_chain},
        {"chain/teleport", with_sleepers_on_chain, .once = move_hub_away, .n = N},
        {"chain/retype", with_sleepers_on_chain, .once = retype_and_filter_hub, .n = N},
        {"chain/remove", with_sleepers_on_chain, .once = remove_hub, .n = N},
    };
    growth_measure_all(cases, sizeof cases / sizeof *cases);
}
