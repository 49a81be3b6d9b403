/* Bodies, joints, the space and queries, as the main thread may use them. */
#include "monkey.h"

amc_filter any_filter(monkey *m) {
    if (odds_of(m, 700)) return (amc_filter){0};
    return (amc_filter){(uint32_t)any_int(m, 0, 3), (uint32_t)any_int(m, 0, 3),
                        (uint32_t)any_int(m, 0, 2)};
}

static amc_material any_material(monkey *m) {
    return (amc_material){any_number(m, 0, 1),
                          any_optional(m, 0, 1),
                          {odds_of(m, 100) ? any_number(m, -3, 3) : 0, 0},
                          any_optional(m, 0.2, 5)};
}

static amc_shape any_bare_shape(monkey *m) {
    switch (amc_rng_int(&m->rng, 0, 6)) {
    case 0:
        return amc_polygon(is_spiteful(m) ? NULL : m->points, any_outline(m));
    case 1:
        return amc_chain(m->points, any_outline(m), any_number(m, 0.01, 0.2));
    case 2:
        return amc_segment(any_vector(m, 1.5), any_vector(m, 1.5), any_optional(m, 0.01, 0.3));
    case 3:
    case 4:
        return amc_box(any_number(m, 0.3, 2), any_number(m, 0.3, 2));
    default:
        return amc_circle(any_number(m, 0.05, 1));
    }
}

amc_shape any_body_shape(monkey *m) {
    amc_shape shape = any_bare_shape(m);
    if (odds_of(m, 200)) shape.offset = any_vector(m, 1);
    m->material = any_material(m);
    m->filter = any_filter(m);
    if (odds_of(m, 200)) shape.material = &m->material;
    if (odds_of(m, 100)) shape.radius = any_number(m, 0.01, 0.3);
    if (odds_of(m, 30)) shape.type = (amc_shape_type)any_int(m, AMC_SHAPE_NONE, AMC_SHAPE_CHAIN);
    shape.sensor = odds_of(m, 150);
    shape.one_way = odds_of(m, shape.sensor ? 10 : 150);
    shape.disabled = odds_of(m, 50);
    if (odds_of(m, 300)) shape.filter = &m->filter;
    return shape;
}

static amc_body_type any_type(monkey *m) {
    return odds_of(m, 600) ? AMC_BODY_DYNAMIC : (amc_body_type)any_int(m, 0, AMC_BODY_MOVER);
}

amc_body_desc any_body_desc(monkey *m, amc_shape shapes[2]) {
    amc_body_desc desc = {.type = any_type(m),
                          .shape = any_body_shape(m),
                          .material = any_material(m),
                          .filter = any_filter(m),
                          .mass = any_optional(m, 0.1, 20),
                          .fixed_rotation = odds_of(m, 100),
                          .bullet = odds_of(m, 150)};
    if (odds_of(m, 200)) desc.gravity_scale = any_number(m, -1, 3);
    if (odds_of(m, 200)) desc.drag = any_number(m, 0, 5);
    desc.no_gravity = odds_of(m, 30);
    bool is_mover = desc.type == AMC_BODY_MOVER;
    if (is_mover || odds_of(m, 5)) {
        desc.mover.max_slope = any_optional(m, 0.1, 1.4);
        desc.mover.step_height = any_optional(m, 0, 1);
        desc.mover.push_force = any_optional(m, 1, 500);
    }
    if (odds_of(m, 200)) {
        for (size_t i = 0; i < 2; i++) shapes[i] = any_body_shape(m);
        desc.shapes = shapes;
        desc.shape_count = is_spiteful(m) ? SIZE_MAX : 2;
    }
    if (odds_of(m, 300)) {
        desc.velocity = any_vector(m, desc.bullet ? 300 : 5);
        desc.angular_velocity = is_mover && odds_of(m, 950) ? 0 : any_number(m, -5, 5);
    }
    return desc;
}

void call_newcomer(monkey *m) {
    amc_controlee_desc place_to_be = any_controlee_desc(m);
    amc_controlee owner = {0};
    ADD(1000, CONTROLEES,
        owner = amc_controlee_add((amc_manager){any_handle(m, MANAGERS)}, &place_to_be));
    amc_shape shapes[2];
    amc_body_desc body = any_body_desc(m, shapes);
    ADD(900, BODIES, amc_body_add(owner, is_spiteful(m) ? NULL : &body));
    amc_control_desc control = any_control_desc(m);
    TRY(600, CHANGE, amc_control_add(owner, &control).id);
}

void call_bodies(monkey *m) {
    amc_body body = {any_handle(m, BODIES)};
    amc_controlee owner = {any_handle(m, CONTROLEES)};
    amc_shape shapes[2];
    amc_body_desc desc = any_body_desc(m, shapes);
    LOOK(100, READ, !(body = amc_body_of(owner)).id);
    TRY(100, CHANGE, amc_body_remove(body));
    ADD(100, BODIES, amc_body_add(owner, &desc));

    TRY(150, CHANGE, amc_body_set_type(body, (amc_body_type)any_int(m, 0, AMC_BODY_MOVER)));
    TRY(100, CHANGE, amc_body_set_type(body, any_type(m)));
    TRY(100, CHANGE, amc_body_set_filter(body, any_filter(m)));
    TRY(100, CHANGE, amc_body_set_velocity(body, any_vector(m, 5)));
    TRY(50, CHANGE, amc_body_set_velocity_x(body, any_number(m, -5, 5)));
    TRY(50, CHANGE, amc_body_set_velocity_y(body, any_number(m, -5, 5)));
    TRY(100, CHANGE, amc_body_set_angular_velocity(body, any_number(m, -5, 5)));
    TRY(100, CHANGE, amc_body_apply_impulse(body, any_vector(m, 5)));
    TRY(100, CHANGE, amc_body_apply_impulse_at(body, any_vector(m, 5), any_vector(m, 6)));
    TRY(50, CHANGE, amc_body_set_force(body, any_vector(m, 5)));
    TRY(50, CHANGE, amc_body_set_torque(body, any_optional(m, -3, 3)));
    TRY(200, CHANGE,
        amc_body_move_to(body, any_vector(m, 6), any_number(m, -3, 3), any_optional(m, 0, 1)));

    TRY(200, READ, amc_body_owner(body).id);
    LOOK(200, READ, amc_body_is_alive(body));
    LOOK(200, READ, amc_body_is_sleeping(body));
    LOOK(200, READ, amc_body_type_of(body));
    LOOK(200, READ, amc_body_mass(body));
    LOOK(500, READ, sum_of(amc_body_position(body)));
    LOOK(100, READ, sum_of(amc_body_to_local(body, amc_v2(any_finite(m, 6), 1))));
    LOOK(100, READ, sum_of(amc_body_to_world(body, amc_v2(1, any_finite(m, 6)))));
    LOOK(500, READ, amc_body_angle(body));
    LOOK(500, READ, sum_of(amc_body_velocity(body)));
    LOOK(500, READ, amc_body_angular_velocity(body));
}

static void broken(amc_joint self, void *user) {
    (void)user;
    CHECK(amc_joint_is_alive(self), "a joint broke after its removal");
    take_turn(JOINT_BROKEN);
}

/* Returns whether to set a field that belongs to the types `one` and `other`. Now and then it is
 * set for another type too. */
static bool has_field(monkey *m, amc_joint_type type, amc_joint_type one, amc_joint_type other) {
    return type == one || type == other || odds_of(m, 5);
}

static amc_joint_desc any_joint_desc(monkey *m) {
    amc_joint_type type = (amc_joint_type)any_int(m, 0, AMC_JOINT_MOTOR);
    amc_joint_desc desc = {.type = type,
                           .a = {odds_of(m, 100) ? 0 : any_handle(m, BODIES)},
                           .b = {odds_of(m, 100) ? 0 : any_handle(m, BODIES)},
                           .max_force = any_optional(m, 1, 500),
                           .max_speed = any_optional(m, 0.1, 10),
                           .collide = odds_of(m, 500),
                           .break_force = any_optional(m, 1, 500),
                           .broken = broken};
    if (type <= AMC_JOINT_SPRING) {
        desc.anchor_a = any_vector(m, 1);
        desc.anchor_b = any_vector(m, 1);
    }
    if (has_field(m, type, AMC_JOINT_PIN, AMC_JOINT_SPRING)) desc.length = any_optional(m, 0, 4);
    if (has_field(m, type, AMC_JOINT_SLIDE, AMC_JOINT_ROTARY_LIMIT)) {
        desc.min = any_optional(m, 0, 1);
        desc.max = any_number(m, 1, 5);
    }
    if (has_field(m, type, AMC_JOINT_SPRING, AMC_JOINT_ROTARY_SPRING)) {
        desc.stiffness = any_number(m, 0, 50);
        desc.damping = any_optional(m, 0, 5);
    }
    if (type == AMC_JOINT_GEAR || has_field(m, type, AMC_JOINT_ROTARY_SPRING, AMC_JOINT_RATCHET))
        desc.angle = any_optional(m, -3, 3);
    if (type == AMC_JOINT_GROOVE) desc.groove_end = any_vector(m, 3);
    if (type == AMC_JOINT_RATCHET) desc.ratchet = any_number(m, -1, 1);
    if (type == AMC_JOINT_GEAR) desc.ratio = any_number(m, -3, 3);
    if (type == AMC_JOINT_MOTOR) desc.rate = any_optional(m, -5, 5);
    return desc;
}

void call_joints(monkey *m) {
    amc_joint_desc desc = any_joint_desc(m);
    ADD(400, JOINTS, amc_joint_add(is_spiteful(m) ? NULL : &desc));

    amc_joint joint = {any_handle(m, JOINTS)};
    TRY(100, CHANGE, amc_joint_remove(joint));
    TRY(200, CHANGE, amc_joint_set_rate(joint, any_number(m, -5, 5)));
    TRY(200, CHANGE, amc_joint_set_target(joint, any_optional(m, 0, 4)));
    TRY(200, CHANGE, amc_joint_set_anchors(joint, any_vector(m, 1), any_vector(m, 1)));
    TRY(200, CHANGE, amc_joint_set_max_force(joint, any_optional(m, 0, 500)));
    LOOK(200, READ, amc_joint_is_alive(joint));
}

amc_physics_desc any_physics_desc(monkey *m) {
    bool sleeps = odds_of(m, 600);
    amc_physics_desc desc = {.hz = is_spiteful(m) ? any_number(m, 30, 120) : 0,
                             .gravity = {0, odds_of(m, 300) ? 0 : any_number(m, -20, -5)},
                             .drag = any_optional(m, 0, 3),
                             .iterations = any_int(m, 0, 12),
                             .slop = any_optional(m, 0.001, 0.1),
                             .sleep_after = sleeps ? any_number(m, 0.005, 0.2) : 0,
                             /* The speed is so high that bodies fall asleep while they are still
                              * colliding. */
                             .sleep_speed = odds_of(m, 300) ? 0 : any_number(m, 1, 30)};
    desc.substeps = odds_of(m, 600) ? 0 : any_int(m, 0, 8);
    return desc;
}

static void paint_dot(void *user, amc_vec2 at, amc_color color) {
    (void)user;
    (void)color;
    CHECK(isfinite(sum_of(at)), "the debug picture has a point at (%g, %g)", at.x, at.y);
}

static void paint_line(void *user, amc_vec2 from, amc_vec2 to, amc_color color) {
    paint_dot(user, amc_vec2_add(from, to), color);
}

static void paint_circle(void *user, amc_vec2 center, double radius, amc_color color) {
    paint_dot(user, amc_vec2_scale(center, radius), color);
    take_draw_turn(PAINTER);
}

static void paint_polygon(void *user, const amc_vec2 *points, size_t count, amc_color color) {
    for (size_t i = 0; i < count; i++) paint_dot(user, points[i], color);
}

static void call_stepper(monkey *m) {
    cpSpace *space = cpSpaceNew();
    amc_stepper *stepper = NULL;
    TRY(900, ANY_SIDE, (stepper = amc_stepper_new(is_spiteful(m) ? NULL : space)) != NULL);
    if (stepper) TRY(900, ANY_SIDE, amc_stepper_set_substeps(stepper, any_int(m, 0, 8)));
    if (stepper) LOOK(900, ANY_SIDE, (amc_stepper_step(stepper, 0.01), 0));
    LOOK(1000, ANY_SIDE, (amc_stepper_free(stepper), 0));
    cpSpaceFree(space);
}

void call_space(monkey *m) {
    static const amc_painter painter = {paint_line, paint_circle, paint_polygon, paint_dot};
    TRY(100, CHANGE,
        amc_physics_set_gravity(amc_v2(any_optional(m, -3, 3), any_number(m, -20, 0))));
    TRY(8, CHANGE, amc_physics_reset());
    LOOK(4, CHANGE,
         amc_manager_remove(m->tick ? (amc_manager){0} : amc_manager_find("PhysicsManager")));
    amc_physics_desc desc = any_physics_desc(m);
    TRY(100, CHANGE, amc_physics_add(is_spiteful(m) ? NULL : &desc).id);
    TRY(300, READ,
        amc_physics_debug_draw(is_spiteful(m) ? NULL : &painter,
                               (unsigned)any_int(m, 0, AMC_DEBUG_ALL)));
    if (odds_of(m, 100)) call_stepper(m);
}

static double hit_sum(amc_hit hit) {
    CHECK(!hit.body.id || amc_body_is_alive(hit.body), "a query found a removed body");
    return sum_of_hit(hit);
}

amc_query_filter any_query_filter(monkey *m) {
    amc_query_filter filter = {.skip_body = {any_handle(m, BODIES)}};
    filter.categories = (uint32_t)any_int(m, 0, 3);
    filter.skip_group = (uint32_t)any_int(m, 0, 2);
    filter.sensors = odds_of(m, 500);
    filter.skip_one_way = odds_of(m, 300);
    return filter;
}

void call_queries(monkey *m) {
    amc_query_filter some = any_query_filter(m);
    const amc_query_filter *filter = odds_of(m, 500) ? &some : NULL;
    amc_vec2 from = any_vector(m, 7), to = any_vector(m, 7);
    amc_hit found[3] = {0}, *hits = is_spiteful(m) ? NULL : found;
    size_t room = (size_t)amc_rng_int(&m->rng, 0, COUNT_OF(found));
    LOOK(400, READ, (double)amc_query_point(from, filter, hits, room));
    LOOK(400, READ, (double)amc_query_box(any_bounds(m), filter, hits, room));
    LOOK(400, READ, (double)amc_query_ray_all(from, to, filter, hits, room));
    LOOK(400, READ, hit_sum(amc_query_ray(from, to, filter)));
    LOOK(400, READ, hit_sum(amc_query_nearest(from, any_number(m, 0, 5), filter)));
    amc_shape shape = any_body_shape(m);
    LOOK(400, READ, hit_sum(amc_query_cast(shape, any_optional(m, -4, 4), from, to, filter)));
    LOOK(400, READ, hit_sum(amc_query_pick(from, any_number(m, 0, 5), filter)));
    /* The monkey finds again, through queries, the bodies that it has forgotten. */
    if (found[0].body.id) remember(m, BODIES, found[0].body.id);
}
