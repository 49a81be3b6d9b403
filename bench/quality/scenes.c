#include "scenes.h"

#include "ragdoll.h"

#include <stdlib.h>

static const double FRICTION = 0.6;
static const amc_vec2 ORIGIN = {0, 0};

static void add_square(quality_plan *plan, amc_vec2 position, double side, bool asleep) {
    quality_add_body(plan, (quality_body){position, .density = 1, .friction = FRICTION,
                                          .starts_asleep = asleep});
    quality_add_shape(plan, quality_box(ORIGIN, side, side));
}

static void lay_out_net(quality_plan *plan, int steps) {
    (void)steps;
    enum { SIDE = 100, HELD = 7 };
    for (int column = 0; column < SIDE; column++) {
        for (int row = 0; row < SIDE; row++) {
            bool is_held = row == 0 && abs(column - SIDE / 2) <= HELD / 2;
            amc_vec2 at = {column, -row};
            size_t knot =
                quality_add_body(plan, (quality_body){at, .density = is_held ? 0 : 1, .group = 1});
            quality_add_shape(plan, quality_circle(0.4));
            if (row > 0)
                quality_add_joint(plan, (quality_joint){knot - 1, knot, {at.x, at.y + 0.5}});
            /* Two static bodies need no joint, and Chipmunk allows none. */
            if (column > 0 && !(is_held && column > SIDE / 2 - HELD / 2))
                quality_add_joint(plan, (quality_joint){knot - SIDE, knot, {at.x - 0.5, at.y}});
        }
    }
}

/* The top box is added last. */
static void add_pyramid(quality_plan *plan, amc_vec2 left_corner, int base) {
    for (int row = 0; row < base; row++) {
        for (int column = 0; column < base - row; column++) {
            amc_vec2 place = {column + 0.5 * row + 0.5, row + 0.5};
            add_square(plan, amc_vec2_add(left_corner, place), 1, false);
        }
    }
}

static void lay_out_big_pyramid(quality_plan *plan, int steps) {
    (void)steps;
    quality_add_body(plan, (quality_body){.friction = FRICTION});
    quality_add_shape(plan, quality_box(amc_v2(0, -1), 200, 2));
    add_pyramid(plan, amc_v2(-50, 0), 100);
}

static void lay_out_many_pyramids(quality_plan *plan, int steps) {
    (void)steps;
    enum { SIDE = 20, BASE = 10, PITCH = BASE + 1, WIDTH = SIDE * PITCH };
    quality_add_body(plan, (quality_body){.friction = FRICTION});
    for (int row = 0; row < SIDE; row++) {
        quality_add_shape(
            plan, quality_capsule(amc_v2(-WIDTH, row * PITCH), amc_v2(WIDTH, row * PITCH), 0));
    }
    for (int row = 0; row < SIDE; row++)
        for (int column = 0; column < SIDE; column++)
            add_pyramid(plan, amc_v2(column * PITCH - WIDTH / 2.0, row * PITCH), BASE);
}

static void lay_out_ragdolls(quality_plan *plan, int steps) {
    enum { FLOORS = 5, TILES = 501, PLACES = 40, ABREAST = 5, PERIOD = 8 };
    const double tile = 0.5, width = (TILES - 1) * tile, storey = 45, drop = 40;
    plan->allows_sleep = true;
    quality_add_body(plan, (quality_body){.friction = FRICTION});
    for (int level = 0; level < FLOORS; level++)
        for (int i = 0; i < TILES; i++)
            quality_add_shape(
                plan, quality_box(amc_v2(i * tile - width / 2, level * storey), tile, tile));

    int group = 0;
    for (int wave = 0; wave * PERIOD < steps; wave++) {
        quality_add_batch(plan, wave * PERIOD, (wave + PLACES) * PERIOD);
        double x = width * ((wave % PLACES + 0.5) / PLACES - 0.5);
        for (int level = 0; level < FLOORS; level++)
            for (int i = 0; i < ABREAST; i++)
                quality_add_ragdoll(plan, amc_v2(x + 0.5 * i, level * storey + drop), ++group);
    }
}

static void lay_out_smash(quality_plan *plan, int steps) {
    (void)steps;
    enum { COLUMNS = 120, ROWS = 80 };
    const double side = 0.4;
    plan->gravity = ORIGIN;
    plan->allows_sleep = true;
    quality_add_body(plan, (quality_body){{-20, 0}, {40, 0}, .density = 8, .friction = FRICTION});
    quality_add_shape(plan, quality_box(ORIGIN, 8, 8));
    for (int column = 0; column < COLUMNS; column++)
        for (int row = 0; row < ROWS; row++)
            add_square(plan, amc_v2(30 + column * side, (row - ROWS / 2.0) * side), side, true);
}

static void lay_out_spinner(quality_plan *plan, int steps) {
    (void)steps;
    enum { LINKS = 360, PIECES = 3038, PER_ROW = 49 };
    const double friction = 0.1, bounce = 0.1;
    plan->allows_sleep = true;
    plan->bound_center = amc_v2(0, 32);
    plan->bound_radius = 40;

    size_t wall = quality_add_body(
        plan, (quality_body){.friction = friction, .bounce = bounce, .group = 1, .is_loop = true});
    const quality_pose middle = {plan->bound_center};
    for (int link = 0; link < LINKS; link++) {
        amc_vec2 spoke = {plan->bound_radius, 0};
        amc_vec2 from = amc_vec2_rotate(spoke, -2 * AMC_PI * link / LINKS);
        amc_vec2 to = amc_vec2_rotate(spoke, -2 * AMC_PI * ((link + 1) % LINKS) / LINKS);
        quality_add_shape(
            plan, quality_capsule(quality_to_world(middle, from), quality_to_world(middle, to), 0));
    }

    const amc_vec2 axle = {0, 12};
    size_t blade =
        quality_add_body(plan, (quality_body){axle, .density = 1, .bounce = bounce, .group = 1});
    quality_shape plank = quality_box(ORIGIN, 0.8, 40);
    plank.radius = 0.2;
    quality_add_shape(plan, plank);
    quality_add_joint(plan,
                      (quality_joint){wall, blade, axle, .motor_rate = 5, .motor_torque = 40000});

    const quality_shape shapes[] = {quality_capsule(amc_v2(-0.25, 0), amc_v2(0.25, 0), 0.25),
                                    quality_circle(0.35), quality_box(ORIGIN, 0.7, 0.7)};
    for (int i = 0; i < PIECES; i++) {
        int row = i / PER_ROW, column = i % PER_ROW;
        quality_add_body(plan, (quality_body){{column - 24, row + 2},
                                              .density = 0.25,
                                              .friction = friction,
                                              .bounce = bounce});
        quality_add_shape(plan, shapes[i % 3]);
    }
}

static void lay_out_drum(quality_plan *plan, int steps) {
    (void)steps;
    enum { SIDE = 45 };
    plan->allows_sleep = true;
    plan->bound_radius = 10 * sqrt(2);
    size_t stand = quality_add_body(plan, (quality_body){.group = 1});
    size_t drum =
        quality_add_body(plan, (quality_body){.density = 50, .friction = FRICTION, .group = 1});
    for (int sign = -1; sign <= 1; sign += 2) {
        quality_add_shape(plan, quality_box(amc_v2(10 * sign, 0), 1, 20));
        quality_add_shape(plan, quality_box(amc_v2(0, 10 * sign), 20, 1));
    }
    quality_add_joint(
        plan, (quality_joint){stand, drum, .motor_rate = 25 * AMC_PI / 180, .motor_torque = 1e8});
    for (int row = 0; row < SIDE; row++)
        for (int column = 0; column < SIDE; column++)
            add_square(plan, amc_v2(0.4 * column - 9, 0.4 * row - 9), 0.25, false);
}

enum {
    GAP = 1 << QUALITY_JOINT_GAP,
    DEEPEST = 1 << QUALITY_DEEPEST_OVERLAP,
    MEAN = 1 << QUALITY_MEAN_OVERLAP,
    DROP = 1 << QUALITY_TOP_DROP,
    SPEED = 1 << QUALITY_LAST_SPEED,
    ESCAPED = 1 << QUALITY_ESCAPED
};

const quality_scene quality_scenes[QUALITY_SCENE_COUNT] = {
    {"net", 500, GAP, lay_out_net},
    {"big_pyramid", 500, DEEPEST | DROP | SPEED, lay_out_big_pyramid},
    {"many_pyramids", 200, DEEPEST | DROP, lay_out_many_pyramids},
    {"ragdolls", 600, GAP | DEEPEST, lay_out_ragdolls},
    {"smash", 300, DEEPEST | MEAN, lay_out_smash},
    {"spinner", 700, MEAN | ESCAPED, lay_out_spinner},
    {"drum", 750, DEEPEST | MEAN | ESCAPED, lay_out_drum},
};

bool quality_plan_init(quality_plan *plan, const quality_scene *scene) {
    *plan = (quality_plan){.gravity = {0, -10}};
    quality_add_batch(plan, 0, scene->steps);
    scene->lay_out(plan, scene->steps);
    return !plan->out_of_memory;
}
