/* Joints: many on the world, many on one body, and many in a line. */
#include "worlds.h"

static void pin_to_hub(growth_run *run, size_t index) {
    run->joints[index] = amc_joint_add(&(amc_joint_desc){
        .type = AMC_JOINT_PIN, .a = run->hub, .b = run->bodies[index], .anchor_a = {-1, -1}});
}

static void remove_joint(growth_run *run, size_t index) {
    amc_joint_remove(run->joints[index]);
}

static void adjust_joint(growth_run *run, size_t index) {
    amc_joint_set_max_force(run->joints[index], 100);
    amc_joint_set_anchors(run->joints[index], amc_v2(-1, -1), amc_v2(0, 0));
}

/* Each ball touches the hub and is joined to it, so each contact asks whether the joint lets the
 * two collide. */
static void join_in_place(growth_run *run, size_t index, bool collide) {
    amc_vec2 place = amc_body_position(run->bodies[index]);
    amc_joint_add(&(amc_joint_desc){.type = AMC_JOINT_SLIDE,
                                    .a = run->hub,
                                    .b = run->bodies[index],
                                    .anchor_a = amc_body_to_local(run->hub, place),
                                    .max = 3,
                                    .collide = collide});
}

static void join_without_contact(growth_run *run, size_t index) {
    join_in_place(run, index, false);
}

static void with_joined_raft(growth_run *run) {
    growth_raft(run);
    for (size_t i = 0; i < run->n; i++) join_without_contact(run, i);
    growth_frames(3);
}

/* This runs no frame, so the contacts begin in the frames that are timed. */
static void with_joined_listeners(growth_run *run) {
    growth_open(run, (amc_physics_desc){.gravity = {0, -10}}, NULL);
    run->hub = growth_add_floor(run, AMC_BODY_STATIC);
    growth_add_row(run, AMC_BODY_DYNAMIC);
    for (size_t i = 0; i < run->n; i++) {
        join_in_place(run, i, true);
        growth_listen(run->bodies[i]);
    }
}

static void link_row(growth_run *run) {
    for (size_t i = 0; i < run->n; i++) {
        run->joints[i] = amc_joint_add(&(amc_joint_desc){
            .type = AMC_JOINT_PIN, .a = i ? run->bodies[i - 1] : run->hub, .b = run->bodies[i]});
    }
}

static void with_row(growth_run *run) {
    growth_empty(run);
    growth_add_row(run, AMC_BODY_DYNAMIC);
    growth_frames(2);
}

static void with_sleeping_rope(growth_run *run) {
    with_row(run);
    link_row(run);
    growth_await_sleep(run);
}

static void remove_body(growth_run *run, size_t index) {
    amc_body_remove(run->bodies[index]);
}

static void push_one(growth_run *run) {
    amc_body_apply_impulse(run->bodies[run->n / 2], amc_v2(0, 0.1));
}

static void overload_joint(growth_run *run, size_t index) {
    amc_body body = run->bodies[index];
    run->joints[index] = amc_joint_add(
        &(amc_joint_desc){.b = body, .anchor_a = amc_body_position(body), .break_force = 1e-3});
    amc_body_apply_impulse(body, amc_v2(0.01, 0));
}

void growth_of_joints(void) {
    static const growth_case cases[] = {
        {"joint-add/awake", growth_awake, .each = pin_to_hub},
        {"joint-add/sleepers", growth_sleepers, .each = pin_to_hub},
        {"joint-add/sleepers/paced", growth_sleepers, .each_frame = pin_to_hub},
        {"joint-add/island", growth_island, .each = pin_to_hub, .n = GROWTH_DENSE_N},
        {"joint-add/grounded", growth_grounded, .each = pin_to_hub, .n = GROWTH_DENSE_N},
        {"joint-add/raft", growth_raft, .each = join_without_contact, .n = GROWTH_DENSE_N},
        {"joint-add/spokes", growth_spokes, .each = pin_to_hub, .n = GROWTH_DENSE_N},
        {"joint-remove/pinned", growth_pinned, .each = remove_joint},
        {"joint-remove/pinned/paced", growth_pinned, .each_frame = remove_joint},
        {"joint-remove/spokes", growth_spokes, .each = remove_joint, .n = GROWTH_DENSE_N},
        {"joint-adjust/pinned", growth_pinned, .each = adjust_joint},
        {"joint-adjust/pinned/paced", growth_pinned, .each_frame = adjust_joint},
        {"joint-adjust/spokes", growth_spokes, .each = adjust_joint, .n = GROWTH_DENSE_N},
        {"joint-break/awake", growth_awake, .each = overload_joint},
        {"joint-break/sleepers/paced", growth_sleepers, .each_frame = overload_joint},
        {"joint-contacts/raft", with_joined_raft, .n = GROWTH_DENSE_N},
        {"joint-contacts/ground", with_joined_listeners, .n = GROWTH_DENSE_N},
        {"rope/link", with_row, .once = link_row, .n = GROWTH_DENSE_N},
        {"rope/wake", with_sleeping_rope, .once = push_one, .n = GROWTH_DENSE_N},
        {"rope/cut", with_sleeping_rope, .each = remove_joint, .n = GROWTH_DENSE_N},
        {"rope/remove", with_sleeping_rope, .each = remove_body, .n = GROWTH_DENSE_N},
    };
    growth_measure_all(cases, sizeof cases / sizeof *cases);
}
