#include "sweep.h"

#include "support/files.h"

#include <amc/physics.h>

static amc_manager things;
static cpBody *own_body;
static cpShape *own_shape;
static cpConstraint *own_joint;
static amc_body last, grid;

static void hear_contact(amc_control self, const amc_contact *contact) {
    (void)self, (void)contact;
}

static void hear_message(amc_control self, const void *bytes, size_t size) {
    (void)self, (void)bytes, (void)size;
}

static void receive(amc_tick *tick, const void *bytes, size_t size) {
    amc_tick_send(tick, bytes, size);
}

static bool accept_contact(amc_tick *tick, cpArbiter *arbiter) {
    (void)tick, (void)arbiter;
    return true;
}

static void adopt(amc_controlee spawned) {
    amc_control_add(spawned, &(amc_control_desc){.initialize = sweep_count_initialize,
                                                 .cleanup = sweep_count_cleanup,
                                                 .contact_begin = hear_contact});
}

/* These objects are not amc's, but amc has to take them out when it empties the space. */
static void add_chipmunk_objects(cpSpace *space) {
    own_body = cpSpaceAddBody(space, cpBodyNew(1, 1));
    own_shape = cpSpaceAddShape(space, cpCircleShapeNew(own_body, 0.1, cpvzero));
    own_joint = cpSpaceAddConstraint(
        space, cpPinJointNew(own_body, cpSpaceGetStaticBody(space), cpvzero, cpv(0, 1)));
}

static void free_chipmunk_objects(void) {
    cpConstraintFree(own_joint);
    cpShapeFree(own_shape);
    cpBodyFree(own_body);
    own_joint = NULL, own_shape = NULL, own_body = NULL;
}

static void spawn_and_remove(amc_tick *tick) {
    if (amc_tick_number(tick) == 3) add_chipmunk_objects(amc_tick_space(tick));
    if (amc_tick_number(tick) == 2) {
        amc_tick_spawn(tick, &(amc_spawn_desc){.position = {-3, 0.4},
                                               .body.shape = amc_circle(0.5),
                                               .data = AMC_ZEROED(int),
                                               .adopt = adopt});
    }
    if (amc_tick_number(tick) == 4 && amc_tick_has_body(tick))
        amc_tick_remove(tick, amc_tick_body(tick));
}

static amc_body add_body(double x, double y, amc_body_desc desc, void (*refresh)(amc_tick *tick)) {
    amc_controlee thing = amc_controlee_add(things, &(amc_controlee_desc){.position = {x, y}});
    amc_body body = amc_body_add(thing, &desc);
    amc_control control = amc_control_add(thing, &(amc_control_desc){
                                                     .initialize = sweep_count_initialize,
                                                     .cleanup = sweep_count_cleanup,
                                                     .contact_begin = hear_contact,
                                                     .contact_end = hear_contact,
                                                     .pre_solve = accept_contact,
                                                     .message = hear_message,
                                                     .receive = receive,
                                                     .refresh = refresh,
                                                     .input = AMC_ZEROED(int),
                                                     .state = AMC_ZEROED(int),
                                                 });
    amc_control_send(control, &x, sizeof x);
    amc_control_set_input(control, &(int){1}, sizeof(int));
    return body;
}

static void change_shape_and_look(amc_tick *tick) {
    if (!amc_tick_has_body(tick)) return;
    amc_body self = amc_tick_own_body(tick);
    amc_tick_set_shape(tick, self, 0, amc_tick_number(tick) % 2 ? amc_box(1, 1) : amc_circle(0.5));
    amc_tick_query_box(tick, (amc_bounds){{-9, -9}, {9, 9}}, NULL, NULL, 0);
}

static void add_mover_on_a_lift(void) {
    amc_body lift = add_body(6, 2, (amc_body_desc){AMC_BODY_KINEMATIC, amc_box(3, 1)}, NULL);
    amc_tween_add(amc_body_owner(lift),
                  &(amc_tween_desc){.property = AMC_TWEEN_POSITION, .to = {7, 3}, .seconds = 0.1});
    amc_body_set_shape(lift, 0, amc_box(4, 1));
    add_body(6, 3, (amc_body_desc){AMC_BODY_MOVER, amc_box(1, 1)}, change_shape_and_look);
}

static void build(void) {
    static const amc_vec2 ground[] = {{-9, 0}, {0, 0}, {9, 0}};
    static const amc_vec2 wedge[] = {{-0.5, -0.5}, {0.5, -0.5}, {0, 0.5}};
    add_body(0, 0, (amc_body_desc){AMC_BODY_STATIC, amc_chain(ground, 3, 0)}, NULL);
    amc_body box = add_body(0, 0.45, (amc_body_desc){.shape = amc_box(1, 1)}, NULL);
    last = add_body(0.9, 0.45, (amc_body_desc){.shape = amc_polygon(wedge, 3)}, NULL);
    add_body(3, 0.45, (amc_body_desc){.shape = amc_circle(0.5)}, spawn_and_remove);
    add_body(-6, 4, (amc_body_desc){.shape = amc_circle(0.1), .bullet = true, .velocity.y = -300},
             NULL);
    amc_joint_add(&(amc_joint_desc){AMC_JOINT_PIN, box, last, .collide = true});
    amc_joint_add(&(amc_joint_desc){AMC_JOINT_PIVOT, box, .anchor_b = {0, 9}, .break_force = 1});
}

/* Adds enough joints of one kind for the tuned step to batch them. */
static void hang_pendulums(void) {
    for (int i = 0; i < 8; i++) {
        amc_vec2 at = amc_v2(20 + 3 * i, 9);
        amc_controlee bob = amc_controlee_add(things, &(amc_controlee_desc){.position = at});
        amc_body body = amc_body_add(bob, &(amc_body_desc){.velocity = {2, 0}});
        amc_joint_add(&(amc_joint_desc){AMC_JOINT_PIN, body, .anchor_b = {at.x, 10}});
    }
}

/* A ball falls through water onto the ground, which is then dug away. */
static void add_grid(void) {
    const amc_cell_kind kinds[] = {{.sensor = true},
                                   {.material = &(amc_material){.elasticity = 1}}};
    grid = amc_grid_add(amc_controlee_add(things, &(amc_controlee_desc){.position = {-9, 8}}),
                        &(amc_grid_desc){{2, 2}, (uint32_t[]){1, 0, 2, 2}, kinds, 2});
    add_body(-8.5, 7.4, (amc_body_desc){.shape = amc_circle(0.5)}, NULL);
}

static void initialize(void *user) {
    (void)user;
    /* The objects of the run before can be freed now that their space has gone. */
    free_chipmunk_objects();
    amc_physics_add(&(amc_physics_desc){.gravity = {0, -10}, .sleep_after = 0.03});
    things = amc_manager_add(&(amc_manager_desc){.id = "Things"});
    build();
    hang_pendulums();
    add_mover_on_a_lift();
    add_grid();
}

static void skip_line(void *user, amc_vec2 from, amc_vec2 to, amc_color color) {
    (void)user, (void)from, (void)to, (void)color;
}

static void skip_circle(void *user, amc_vec2 center, double radius, amc_color color) {
    (void)user, (void)center, (void)radius, (void)color;
}

static void skip_polygon(void *user, const amc_vec2 *points, size_t count, amc_color color) {
    (void)user, (void)points, (void)count, (void)color;
}

static void skip_dot(void *user, amc_vec2 at, amc_color color) {
    (void)user, (void)at, (void)color;
}

static void update(void *user, double dt) {
    (void)user, (void)dt;
    amc_query_ray(amc_v2(0, 9), amc_v2(0, -9), NULL);
    amc_query_pick(amc_v2(0, 0), 1, NULL);
    amc_query_box((amc_bounds){{-9, -9}, {9, 9}}, NULL, &(amc_hit){0}, 1);
    amc_physics_debug_draw(&(amc_painter){skip_line, skip_circle, skip_polygon, skip_dot},
                           AMC_DEBUG_ALL);
    switch (amc_app_status().frames) {
    case 2:
        amc_body_set_force(last, amc_v2(1, 0));
        amc_controlee_set_position(amc_body_owner(last), amc_v2(1, 0.4));
        break;
    case 3:
        amc_grid_set_cell(grid, (amc_cell){0, 1}, 0);
        amc_body_set_type(last, AMC_BODY_KINEMATIC);
        amc_body_move_to(last, amc_v2(2, 1), 0, 1);
        break;
    case 5:
        amc_body_remove(last);
        amc_physics_set_gravity(amc_v2(1, -9));
        break;
    case 7:
        amc_physics_reset();
        build();
        break;
    default:
        break;
    }
}

static void sweep_with(amc_settings settings) {
    settings.frames = 9;
    sweep_allocations(
        (amc_app_desc){.initialize = initialize, .update = update, .settings = settings});
    free_chipmunk_objects();
}

static void the_tuned_step_on_its_own_thread_survives_each_failure(void **state) {
    (void)state;
    sweep_with((amc_settings){.clock = AMC_CLOCK_REAL, .record = NULL_DEVICE});
}

static void substeps_survive_each_failure(void **state) {
    (void)state;
    sweep_with((amc_settings){.single_thread = true, .substeps = 4});
}

static void the_stock_step_on_one_thread_survives_each_failure(void **state) {
    (void)state;
    sweep_with((amc_settings){.stepper = AMC_STEPPER_STOCK, .single_thread = true});
}

int main(void) {
    const struct CMUnitTest tests[] = {
        app_test(the_tuned_step_on_its_own_thread_survives_each_failure),
        app_test(substeps_survive_each_failure),
        app_test(the_stock_step_on_one_thread_survives_each_failure),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
