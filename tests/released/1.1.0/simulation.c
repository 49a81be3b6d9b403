/* A program on core and physics. */
#include "check.h"

#include <amc/physics.h>
#include <amc/stepper.h>

static amc_manager world;

static void add_world(void *user) {
    (void)user;
    amc_physics_add(&(amc_physics_desc){.gravity = {0, -10}, .substeps = 4});
    world = amc_manager_add(NULL);
}

static amc_body add_body(double x, double y, amc_body_desc desc) {
    return amc_body_add(amc_controlee_add(world, &(amc_controlee_desc){.position = {x, y}}), &desc);
}

/* Runs one tick, with the hook on the body's Controlee. */
static void tick_with(amc_body body, void (*refresh)(amc_tick *tick)) {
    amc_control control = amc_control_add(amc_body_owner(body), &(amc_control_desc){.refresh = refresh});
    CHECK(amc_step(1) && amc_control_remove(control));
}

static amc_body grid;

static void drop(amc_tick *tick) {
    amc_body self = amc_tick_own_body(tick);
    CHECK(amc_tick_mover(tick, self).on_ground && amc_tick_drop_through(tick, self));
    CHECK(amc_tick_grid_cell(tick, grid, (amc_cell){0, 2}) == 2);
}

static amc_bounds far_view(void *user) {
    ++*(int *)user;
    return (amc_bounds){{100, 100}, {101, 101}};
}

static void no_line(void *user, amc_vec2 from, amc_vec2 to, amc_color color) {}
static void no_circle(void *user, amc_vec2 center, double radius, amc_color color) {}
static void no_polygon(void *user, const amc_vec2 *points, size_t count, amc_color color) {}
static void no_dot(void *user, amc_vec2 at, amc_color color) {}

/* A mover comes down two one-way platforms to a floor, and walks to a wall. */
static void movers_and_grids(void) {
    CHECK(amc_open(&(amc_app_desc){add_world}));
    amc_shape dot = amc_circle(0.1);
    const amc_cell_kind kinds[] = {
        {.material = &(amc_material){.friction = 1}, .filter = &(amc_filter){.categories = 1}},
        {.shape = amc_box(1, 1), .one_way = true},
        {.shapes = &dot, .shape_count = 1, .sensor = true},
        {.empty = true}};
    const uint32_t cells[] = {2, 0, 0,  0, 0, 3,  2, 0, 0,  0, 4, 0,  1, 1, 1};
    grid = amc_grid_add(amc_controlee_add(world, NULL), &(amc_grid_desc){.tiling = {3, 5},
        .cells = cells, .kinds = kinds, .kind_count = COUNT(kinds), .material.friction = 1,
        .filter.group = 3});
    CHECK(amc_grid_set_cell(grid, (amc_cell){2, 3}, 1) && amc_grid_cell(grid, (amc_cell){2, 3}) == 1);
    CHECK(AMC_MAX_CELL_KINDS >= 65535);
    amc_mover_desc walker = {.max_slope = 0.8, .step_height = 0.1, .push_force = 10};
    amc_body mover = add_body(0.5, 0.3, (amc_body_desc){AMC_BODY_MOVER, amc_box(0.5, 0.5), .mover = walker});

    CHECK(amc_step(20));
    amc_mover_state state = amc_body_mover(mover);
    amc_mover_contact ground = state.ground;
    CHECK(state.on_ground && !state.on_ceiling && !state.ceiling.body.id && !state.crushed);
    CHECK(ground.body.id == grid.id && ground.controlee.id == amc_body_owner(grid).id);
    CHECK(ground.shape == 2 && ground.normal.y > 0.99 && state.ground_velocity.x == 0);
    CHECK(amc_body_drop_through(mover) && amc_step(60));
    NEAR(amc_body_position(mover).y, -1.75, 0.05);
    tick_with(mover, drop);
    CHECK(amc_step(60));
    NEAR(amc_body_position(mover).y, -3.75, 0.05);
    for (int i = 0; i < 40; i++) CHECK(amc_body_set_velocity(mover, amc_v2(3, 0)) && amc_step(1));
    state = amc_body_mover(mover);
    CHECK(state.on_wall && state.wall.normal.x < -0.99);

    amc_query_filter solid = {.skip_one_way = true};
    NEAR(amc_query_cast(dot, 0, amc_v2(0.5, 1), amc_v2(0.5, -9), NULL).distance, 0.9, 0.05);
    NEAR(amc_query_cast(dot, 0, amc_v2(0.5, 1), amc_v2(0.5, -9), &solid).distance, 4.9, 0.05);
    int views = 0;
    amc_painter painter = {no_line, no_circle, no_polygon, no_dot, &views, .view = far_view};
    CHECK(amc_physics_debug_draw(&painter, AMC_DEBUG_SHAPES) && views > 0);
    CHECK(amc_close() == 0);
}

static void ask(amc_tick *tick) {
    amc_body self = amc_tick_own_body(tick);
    amc_hit hit;
    amc_vec2 from = {-5, 0}, to = {5, 0};
    CHECK(amc_tick_query_point(tick, amc_v2(0, 0), NULL, &hit, 1) == 1 && hit.body.id == self.id);
    CHECK(amc_tick_query_box(tick, (amc_bounds){{-1, -1}, {1, 1}}, NULL, &hit, 1) == 1);
    CHECK(amc_tick_query_ray_all(tick, from, to, NULL, &hit, 1) == 1);
    NEAR(amc_tick_query_ray(tick, from, to, NULL).distance, 3, 0.01);
    NEAR(amc_tick_query_cast(tick, amc_circle(1), 0, from, to, NULL).distance, 2, 0.05);

    CHECK(amc_tick_set_shape(tick, self, 0, amc_circle(1)));
    NEAR(amc_tick_query_nearest(tick, from, INFINITY, NULL).distance, 4, 0.01);
    CHECK(amc_tick_set_shape_filter(tick, self, 0, (amc_filter){.categories = 4}));
    CHECK(amc_tick_query_ray(tick, from, to, &(amc_query_filter){.categories = 4}).body.id);
    CHECK(amc_tick_set_shape_enabled(tick, self, 0, false));
    CHECK(!amc_tick_query_ray(tick, from, to, NULL).body.id);
}

static void shapes_and_queries(void) {
    CHECK(amc_open(&(amc_app_desc){add_world}));
    amc_shape shape = {AMC_SHAPE_CIRCLE, .radius = 1, .one_way = false, .disabled = true};
    amc_body body = add_body(0, 0, (amc_body_desc){AMC_BODY_STATIC, shape});
    CHECK(amc_query_point(amc_v2(0, 0), NULL, NULL, 0) == 0);
    CHECK(amc_body_set_shape_enabled(body, 0, true) && amc_body_set_shape(body, 0, amc_circle(2)));
    CHECK(amc_body_set_shape_filter(body, 0, (amc_filter){.categories = 2}) && amc_step(1));
    CHECK(amc_query_point(amc_v2(1.5, 0), &(amc_query_filter){.categories = 2}, NULL, 0) == 1);
    tick_with(body, ask);
    CHECK(amc_close() == 0);
}

static amc_joint motor, spring;

static void push(amc_tick *tick) {
    amc_body self = amc_tick_own_body(tick);
    CHECK(amc_tick_body_is_alive(tick, self) && !amc_tick_body_is_alive(tick, (amc_body){0}));
    CHECK(amc_tick_position(tick, self).x == 10 && amc_tick_angle(tick, self) == 0);
    NEAR(amc_tick_mass(tick, self), 2, 1e-9);
    CHECK(amc_tick_set_gravity_scale(tick, self, 0) && amc_tick_set_drag(tick, self, 0));
    CHECK(amc_tick_set_velocity(tick, self, amc_v2(1, 0)) && amc_tick_set_angular_velocity(tick, self, 3));
    CHECK(amc_tick_apply_impulse(tick, self, amc_v2(2, 0)));
    CHECK(amc_tick_apply_impulse_at(tick, self, amc_v2(0, 0), amc_v2(0, 0)));
    NEAR(amc_tick_velocity(tick, self).x, 2, 1e-9);
    NEAR(amc_tick_angular_velocity(tick, self), 3, 1e-9);
    CHECK(amc_tick_apply_force(tick, self, amc_v2(120, 0)) && amc_tick_apply_torque(tick, self, 60));

    CHECK(amc_tick_joint_is_alive(tick, motor) && amc_tick_joint_set_rate(tick, motor, 2));
    CHECK(amc_tick_joint_set_max_force(tick, motor, 1e4) && amc_tick_joint_force(tick, motor) == 0);
    CHECK(amc_tick_joint_set_target(tick, spring, 1));
}

static void forces(void) {
    CHECK(amc_open(&(amc_app_desc){add_world}));
    amc_body pushed = add_body(10, 0, (amc_body_desc){.shape = amc_circle(1), .mass = 2, .no_gravity = true});
    amc_body light = add_body(20, 0, (amc_body_desc){.gravity_scale = 0.5});
    amc_body slowed = add_body(30, 0, (amc_body_desc){.drag = 50});
    amc_body base = add_body(40, 0, (amc_body_desc){AMC_BODY_STATIC});
    amc_body wheel = add_body(40, 0, (amc_body_desc){.shape = amc_circle(1), .no_gravity = true});
    amc_body dial = add_body(50, 0, (amc_body_desc){.shape = amc_circle(1), .no_gravity = true});
    motor = amc_joint_add(&(amc_joint_desc){AMC_JOINT_MOTOR, base, wheel});
    spring = amc_joint_add(&(amc_joint_desc){AMC_JOINT_ROTARY_SPRING, base, dial, .stiffness = 100, .damping = 25});
    tick_with(pushed, push);
    CHECK(amc_step(59));
    NEAR(amc_body_velocity(pushed).x, 3, 0.01);
    CHECK(amc_body_angular_velocity(pushed) > 3.5);
    NEAR(amc_body_velocity(light).y, -5, 0.1);
    CHECK(amc_body_velocity(slowed).y > -1);
    NEAR(amc_body_angular_velocity(wheel), 2, 0.1);
    NEAR(amc_body_angle(dial), 1, 0.2);
    CHECK(amc_body_set_gravity_scale(light, -0.5) && amc_body_set_drag(slowed, 0) && amc_step(60));
    NEAR(amc_body_velocity(light).y, 0, 0.1);
    CHECK(amc_body_velocity(slowed).y < -9);

    const amc_measure parts[] = {AMC_MEASURE_CONTINUOUS, AMC_MEASURE_INTEGRATE,
                                 AMC_MEASURE_BROAD_PHASE, AMC_MEASURE_NARROW_PHASE, AMC_MEASURE_SOLVE};
    for (size_t i = 0; i < COUNT(parts); i++) CHECK(amc_profile_measure(parts[i]).in_tick);
    CHECK(amc_close() == 0);
}

static void own_space(void) {
    cpSpace *space = cpSpaceNew();
    cpSpaceSetGravity(space, cpv(0, -10));
    cpBody *body = cpSpaceAddBody(space, cpBodyNew(1, 1));
    amc_stepper *stepper = amc_stepper_new(space);
    CHECK(amc_stepper_set_substeps(stepper, 4));
    REFUSED(amc_stepper_set_substeps(stepper, -1));
    amc_stepper_step(stepper, 0.1);
    NEAR(cpBodyGetVelocity(body).y, -1, 0.01);
    amc_stepper_free(stepper);
    cpSpaceFree(space);
    cpBodyFree(body);
}

int main(void) {
    amc_log_set_hook(hear, NULL);
    movers_and_grids();
    shapes_and_queries();
    forces();
    own_space();
    return summary();
}
