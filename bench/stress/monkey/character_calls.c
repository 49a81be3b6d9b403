/* What a character needs: shapes that change, movers, and the checked calls of tick hooks. */
#include "monkey.h"

static size_t any_index(monkey *m) {
    return is_spiteful(m) ? SIZE_MAX : odds_of(m, 700) ? 0 : (size_t)amc_rng_int(&m->rng, 0, 3);
}

void call_shapes(monkey *m) {
    amc_body body = {any_handle(m, BODIES)};
    TRY(300, CHANGE, amc_body_set_shape_enabled(body, any_index(m), odds_of(m, 700)));
    TRY(300, CHANGE, amc_body_set_shape_filter(body, any_index(m), any_filter(m)));
    size_t index = any_index(m);
    TRY(500, CHANGE, amc_body_set_shape(body, index, any_body_shape(m)));
    TRY(200, CHANGE, amc_body_set_gravity_scale(body, any_optional(m, -1, 3)));
    TRY(200, CHANGE, amc_body_set_drag(body, any_optional(m, 0, 5)));
}

static double contact_sum(bool touches, amc_mover_contact contact) {
    double length = amc_vec2_length(contact.normal);
    CHECK(fabs(length - touches) < 1e-6, "a mover's contact has a normal of length %g", length);
    return sum_of(contact.normal) + (double)contact.shape;
}

static double mover_sum(amc_mover_state state) {
    return contact_sum(state.on_ground, state.ground) + contact_sum(state.on_wall, state.wall) +
           contact_sum(state.on_ceiling, state.ceiling) + sum_of(state.ground_velocity) +
           state.crushed;
}

void call_movers(monkey *m) {
    amc_body body = {any_handle(m, BODIES)};
    LOOK(500, READ, mover_sum(amc_body_mover(body)));
    TRY(300, CHANGE, amc_body_drop_through(body));
    TRY(500, CHANGE, amc_body_set_velocity(body, any_vector(m, 12)));
}

static void call_tick_body(monkey *m, amc_body body) {
    amc_tick *tick = m->tick;
    LOOK(200, TICK, amc_tick_body_is_alive(tick, body));
    LOOK(200, TICK, sum_of(amc_tick_position(tick, body)));
    LOOK(200, TICK, amc_tick_angle(tick, body));
    LOOK(200, TICK, sum_of(amc_tick_velocity(tick, body)));
    LOOK(200, TICK, amc_tick_angular_velocity(tick, body));
    LOOK(100, TICK, amc_tick_mass(tick, body));
    LOOK(200, TICK, mover_sum(amc_tick_mover(tick, body)));
    LOOK(100, TICK, amc_tick_grid_cell(tick, body, any_cell(m)));
    TRY(200, TICK, amc_tick_set_velocity(tick, body, any_vector(m, 8)));
    TRY(100, TICK, amc_tick_set_angular_velocity(tick, body, any_number(m, -5, 5)));
    TRY(100, TICK, amc_tick_apply_impulse(tick, body, any_vector(m, 5)));
    TRY(100, TICK, amc_tick_apply_impulse_at(tick, body, any_vector(m, 5), any_vector(m, 6)));
    TRY(100, TICK, amc_tick_apply_force(tick, body, any_vector(m, 50)));
    TRY(100, TICK, amc_tick_apply_torque(tick, body, any_number(m, -9, 9)));
    TRY(100, TICK, amc_tick_set_gravity_scale(tick, body, any_optional(m, -1, 3)));
    TRY(100, TICK, amc_tick_set_drag(tick, body, any_optional(m, 0, 5)));
    TRY(100, TICK, amc_tick_drop_through(tick, body));
    TRY(100, TICK, amc_tick_set_shape_enabled(tick, body, any_index(m), odds_of(m, 700)));
    TRY(100, TICK, amc_tick_set_shape_filter(tick, body, any_index(m), any_filter(m)));
    size_t index = any_index(m);
    TRY(200, TICK, amc_tick_set_shape(tick, body, index, any_body_shape(m)));
}

static void call_tick_joint(monkey *m, amc_joint joint) {
    amc_tick *tick = m->tick;
    LOOK(200, TICK, amc_tick_joint_is_alive(tick, joint));
    LOOK(200, TICK, amc_tick_joint_force(tick, joint));
    TRY(100, TICK, amc_tick_joint_set_rate(tick, joint, any_number(m, -5, 5)));
    TRY(100, TICK, amc_tick_joint_set_target(tick, joint, any_optional(m, 0, 4)));
    TRY(100, TICK, amc_tick_joint_set_max_force(tick, joint, any_optional(m, 0, 500)));
}

static void call_tick_queries(monkey *m) {
    amc_tick *tick = m->tick;
    amc_query_filter some = any_query_filter(m);
    const amc_query_filter *filter = odds_of(m, 500) ? &some : NULL;
    amc_vec2 from = any_vector(m, 7), to = any_vector(m, 7);
    amc_hit found[3], *hits = is_spiteful(m) ? NULL : found;
    size_t room = (size_t)amc_rng_int(&m->rng, 0, COUNT_OF(found));
    amc_shape shape = any_body_shape(m);
    LOOK(150, TICK, (double)amc_tick_query_point(tick, from, filter, hits, room));
    LOOK(150, TICK, (double)amc_tick_query_box(tick, any_bounds(m), filter, hits, room));
    LOOK(150, TICK, (double)amc_tick_query_ray_all(tick, from, to, filter, hits, room));
    LOOK(150, TICK, sum_of_hit(amc_tick_query_ray(tick, from, to, filter)));
    LOOK(150, TICK,
         sum_of_hit(amc_tick_query_cast(tick, shape, any_optional(m, -4, 4), from, to, filter)));
    LOOK(150, TICK, sum_of_hit(amc_tick_query_nearest(tick, from, any_number(m, 0, 5), filter)));
}

void call_tick_bodies(monkey *m) {
    amc_body body = {any_handle(m, BODIES)};
    TRY(500, TICK, (body = amc_tick_own_body(m->tick)).id);
    call_tick_body(m, body);
    call_tick_joint(m, (amc_joint){any_handle(m, JOINTS)});
    call_tick_queries(m);
}
