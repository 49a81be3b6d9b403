/* One exhibit for each of the ten joints, in two rows of five. */
#include "playground.h"

static const char *const LABELS[] = {"pivot",         "pin",          "slide",   "groove", "spring",
                                     "rotary spring", "rotary limit", "ratchet", "gear",   "motor"};

static amc_vec2 spot_of(amc_joint_type type) {
    return amc_v2(6.2 * ((int)type % 5 - 2), type < 5 ? 15.8 : 5);
}

static amc_body ball(amc_manager self, double x, double y) {
    return place(self, x, y, (amc_body_desc){.shape = amc_circle(0.5), .material = {0.3, 0.95}});
}

static void hang_chain(amc_manager self, amc_vec2 top) {
    amc_joint_desc link = {
        .type = AMC_JOINT_PIVOT, .anchor_a = top, .anchor_b = {-0.45, 0}, .break_force = 400};
    for (int i = 0; i < 5; i++) {
        link.b =
            place(self, top.x + 0.45 + 0.9 * i, top.y, (amc_body_desc){.shape = amc_box(1, 0.3)});
        amc_joint_add(&link);
        link.a = link.b;
        link.anchor_a = amc_v2(0.45, 0);
    }
}

static void hang_cradle(amc_manager self, amc_vec2 top) {
    for (int i = -1; i <= 1; i++) {
        amc_vec2 hook = {top.x + 1.05 * i, top.y};
        amc_vec2 at = amc_vec2_add(hook, amc_vec2_rotate(amc_v2(0, -3.5), i == 1 ? 0.6 : 0));
        amc_joint_add(&(amc_joint_desc){
            .type = AMC_JOINT_PIN, .b = ball(self, at.x, at.y), .anchor_a = hook});
    }
}

static void hang(amc_manager self, amc_joint_desc joint) {
    joint.anchor_a = spot_of(joint.type);
    joint.b = ball(self, joint.anchor_a.x + 1, joint.anchor_a.y - 1.5);
    amc_joint_add(&joint);
}

/* Adds a body that turns on an axle fixed in the world. Its centre is `arm` to the axle's right. */
static amc_body mount(amc_manager self, amc_vec2 axle, amc_shape shape, double arm) {
    amc_body body = place(self, axle.x + arm, axle.y, (amc_body_desc){.shape = shape});
    amc_joint_add(&(amc_joint_desc){
        .type = AMC_JOINT_PIVOT, .b = body, .anchor_a = axle, .anchor_b = {-arm, 0}});
    return body;
}

static void mount_lever(amc_manager self, amc_joint_desc joint, double arm) {
    joint.b = mount(self, amc_vec2_sub(spot_of(joint.type), amc_v2(arm, 0)), amc_box(4, 0.5), arm);
    amc_joint_add(&joint);
}

static void build(amc_manager self) {
    place_room(self);
    hang_chain(self, spot_of(AMC_JOINT_PIVOT));
    hang_cradle(self, spot_of(AMC_JOINT_PIN));
    hang(self, (amc_joint_desc){.type = AMC_JOINT_SLIDE, .min = 1, .max = 4});
    hang(self,
         (amc_joint_desc){.type = AMC_JOINT_SPRING, .length = 2, .stiffness = 8, .damping = 0.05});

    amc_vec2 rail = spot_of(AMC_JOINT_GROOVE);
    amc_joint_add(&(amc_joint_desc){
        .type = AMC_JOINT_GROOVE,
        .b = place(self, rail.x - 2, rail.y - 1.5, (amc_body_desc){.shape = amc_box(0.7, 2.4)}),
        .anchor_a = {rail.x - 2, rail.y - 0.5},
        .groove_end = {rail.x + 2, rail.y - 1.2},
        .anchor_b = {0, 1}});

    mount_lever(self,
                (amc_joint_desc){.type = AMC_JOINT_ROTARY_SPRING, .stiffness = 250, .damping = 1},
                1.7);
    mount_lever(self, (amc_joint_desc){.type = AMC_JOINT_ROTARY_LIMIT, .min = -0.6, .max = 0.6},
                1.7);
    mount_lever(self, (amc_joint_desc){.type = AMC_JOINT_RATCHET, .ratchet = AMC_PI / 8}, 1);
    mount_lever(self, (amc_joint_desc){.type = AMC_JOINT_MOTOR, .rate = 1.5, .max_force = 300}, 0);

    amc_vec2 gears = spot_of(AMC_JOINT_GEAR);
    amc_body small = mount(self, amc_v2(gears.x - 1.4, gears.y), amc_circle(0.7), 0);
    amc_body large = mount(self, amc_v2(gears.x + 0.7, gears.y), amc_circle(1.4), 0);
    amc_joint_add(&(amc_joint_desc){.type = AMC_JOINT_GEAR, .a = small, .b = large, .ratio = -2});
    amc_body_set_angular_velocity(small, 6);
}

static void draw(amc_manager self) {
    (void)self;
    for (amc_joint_type type = AMC_JOINT_PIVOT; type <= AMC_JOINT_MOTOR; type++) {
        amc_vec2 above = amc_vec2_add(spot_of(type), amc_v2(0, type < 5 ? 1 : 3));
        amc_draw_text(&(amc_text_desc){.position = above, .anchor = {0.5, 0.5}, .color = AMC_GREY},
                      "%s", LABELS[type]);
    }
}

static const gesture SCRIPT[] = {{1, 1.5, AMC_MOUSE_LEFT, {1.5, 5}, {-1, 7}},
                                 {3, 1, AMC_MOUSE_LEFT, {-11.4, 4.2}, {-11, 2}},
                                 {5, 1, AMC_MOUSE_LEFT, {7.5, 5}, {6, 7}},
                                 {0}};

const scene joints_scene = {
    "Pull the chain hard to break it.", {.initialize = build, .draw = draw}, SCRIPT};
