#include "tick/movers.h"

#include "handoff/events.h"
#include "mover/move.h"
#include "tick/mover_solids.h"
#include "tick/sim_bodies.h"

#include <amc/internal/vector.h>

static const double DEFAULT_MAX_SLOPE = 50 * AMC_PI / 180;

static bool contacts_match(const amc_mover_contact *a, const amc_mover_contact *b) {
    return a->body.id == b->body.id && a->shape == b->shape && amc_vec2_equal(a->normal, b->normal);
}

/* Makes `next` what the mover remembers, and tells the main thread if its state has changed. */
static void remember(const amc_physics_world *sim, amc_shared_mover *mover) {
    const amc_mover_state *a = &mover->last.state, *b = &mover->next.state;
    bool is_same = contacts_match(&a->ground, &b->ground) && contacts_match(&a->wall, &b->wall) &&
                   contacts_match(&a->ceiling, &b->ceiling) && a->crushed == b->crushed &&
                   amc_vec2_equal(a->ground_velocity, b->ground_velocity);
    amc_mover_event *event =
        is_same ? NULL : amc_event_push(sim->tick, amc_deliver_mover_state, sizeof *event);
    if (event) *event = (amc_mover_event){mover, *b};
    mover->last = mover->next;
}

void amc_mover_set_listed(amc_physics_world *sim, amc_shared_mover *mover, bool listed) {
    if (!mover || mover->is_listed == listed) return;
    (listed ? amc_list_append : amc_list_unlink)(&sim->movers, &mover->link);
    mover->is_listed = listed;
    if (!listed) return;
    mover->next = (amc_mover_memory){0};
    mover->step_velocity = amc_v2(0, 0);
    mover->pushes.count = 0;
    remember(sim, mover);
}

static amc_vec2 up_of(const amc_physics_world *sim, const amc_shared_body *body) {
    amc_vec2 down = amc_vec2_normalize(amc_from_cpv(cpSpaceGetGravity(sim->space)));
    return amc_vec2_scale(down, body->gravity_scale < 0 ? 1 : -1);
}

/* The slope is widened a little, so that rounding does not decide for one right at the limit. */
static amc_vec2 steepest_of(const amc_shared_mover *mover) {
    double slope = mover->desc.max_slope > 0 ? mover->desc.max_slope : DEFAULT_MAX_SLOPE;
    amc_vec2 steepest;
    amc_sin_cos(slope + 1e-6, &steepest.y, &steepest.x);
    return steepest;
}

/* Says in a move how the mover's last ground carries it, if that is still there. */
static void find_carry(const amc_solid_source *source, amc_shared_mover *mover, amc_move *move) {
    const amc_mover_memory *last = &mover->last;
    move->ground_normal = last->state.ground.normal;
    move->foothold = last->foothold;
    const amc_shared_body *ground = amc_find_body(source->sim, last->state.ground.body);
    amc_solid solid;
    amc_motion now;
    if (!ground || !amc_solid_of(source, ground, &solid) || !amc_read_motion(ground, &now)) return;
    if (source->before_step) mover->ground_start = amc_basis_of(now.pose);

    double dt = source->sim->timestep;
    amc_vec2 local = amc_basis_to_local(mover->ground_start, last->foothold);
    const amc_collider *collider = amc_tick_collider(ground, last->ground_collider);
    /* Ground that has been teleported away would swing the mover round on a long arm. */
    if (!collider || amc_collider_nearest(collider, local).distance > 4 * move->obstacles->slop)
        return;

    amc_vec2 travel = amc_vec2_sub(amc_basis_to_world(solid.placed.basis, local),
                                   amc_basis_to_world(mover->ground_start, local));
    move->moving_ground = cpBodyGetType(ground->cp) == CP_BODY_TYPE_STATIC ? NULL : ground;
    move->carry = amc_vec2_moved(travel, amc_belt_velocity(collider, move->ground_normal), dt);
    /* A carrier's travel includes its steps, which are too sudden to pass on to a jump. */
    move->ground_velocity = solid.is_mover ? solid.velocity : amc_vec2_scale(move->carry, 1 / dt);
    move->foothold = amc_vec2_add(last->foothold, move->carry);
    move->drops = mover->drops && collider->one_way;
    mover->met_dynamic = solid.is_mover ? ground->mover->met_dynamic : solid.is_dynamic;
}

static amc_mover_contact contact_of(const amc_block *block) {
    if (!block->found) return (amc_mover_contact){0};
    const amc_node *node = block->solid.body->tick_node;
    return (amc_mover_contact){{node ? node->id : 0},
                               {node ? node->owner->id : 0},
                               block->solid.placed.collider->shape_number,
                               block->normal};
}

static amc_mover_memory result_of(const amc_move *move) {
    const amc_block *ground = &move->ground;
    amc_mover_state state = {ground->found,
                             move->wall.found,
                             move->ceiling.found,
                             move->crushed,
                             contact_of(ground),
                             contact_of(&move->wall),
                             contact_of(&move->ceiling),
                             move->ground_velocity};
    uint32_t collider = ground->found ? amc_collider_index(ground->solid.placed.collider) : 0;
    return (amc_mover_memory){
        state,          amc_vec2_add(move->obstacles->start.origin, move->offset),
        move->velocity, move->momentum,
        ground->point,  collider};
}

/* Works out `next` from `last`. */
static void make_move(amc_physics_world *sim, amc_shared_mover *mover, bool before_step) {
    const amc_shared_body *body = mover->body;
    double dt = sim->timestep;
    amc_obstacles *obstacles = &sim->scratch->obstacles;
    amc_vec2 up = up_of(sim, body);
    /* A rider does stop a jump, which could otherwise go through it under a low ceiling. */
    amc_solid_source source = {sim, before_step, !amc_is_upward(mover->last.velocity, up)};
    amc_move move = {
        obstacles,
        up,
        {up.y, -up.x},
        steepest_of(mover),
        mover->desc.step_height,
        amc_vec2_scale(amc_from_cpv(cpSpaceGetGravity(sim->space)), body->gravity_scale),
        amc_pow(cpSpaceGetDamping(sim->space), dt) * amc_exp(-body->drag * dt),
        .velocity = mover->last.velocity,
        .momentum = mover->last.momentum};
    mover->met_dynamic = false;
    move.was_grounded = mover->last.state.on_ground && !mover->was_placed &&
                        amc_is_ground(&move, mover->last.state.ground.normal);

    obstacles->gather = amc_gather_solids;
    obstacles->context = &source;
    obstacles->dt = dt;
    obstacles->slop = cpSpaceGetCollisionSlop(sim->space);
    if (move.was_grounded) find_carry(&source, mover, &move);
    amc_obstacles_begin(obstacles, body, (amc_pose){mover->last.position, cpBodyGetAngle(body->cp)},
                        move.step_height + 2.5 * amc_vec2_length(move.velocity) * dt);
    move.load = amc_load_of(sim, mover, &move);
    amc_move_run(&move);
    if (obstacles->out_of_memory) amc_tick_out_of_memory();
    mover->next = result_of(&move);
    mover->met_dynamic |= obstacles->any_dynamic;
    if (before_step) mover->step_velocity = amc_push_solids(mover, &move);
    obstacles->context = NULL;
}

static amc_shared_mover *mover_at(amc_link *link) {
    return AMC_MEMBER(link, amc_shared_mover, link);
}

/* Takes up what commands and hooks have done to the cpBody since the last move. */
static void read_body(amc_shared_mover *mover) {
    amc_motion motion;
    amc_read_motion(mover->body, &motion);
    mover->was_placed = !amc_vec2_equal(motion.pose.position, mover->last.position);
    /* Without gravity, as on a ladder, no landing would ever end its drift. */
    if (mover->was_placed || mover->body->gravity_scale == 0) mover->last.momentum = amc_v2(0, 0);
    mover->next.position = mover->last.position = motion.pose.position;
    mover->last.velocity = motion.velocity;
    mover->drops = mover->will_drop;
    mover->will_drop = mover->has_moved = mover->has_waited = false;
}

static bool is_before_its_carrier(const amc_physics_world *sim, const amc_shared_mover *mover) {
    const amc_shared_body *ground = amc_find_body(sim, mover->last.state.ground.body);
    return ground && amc_is_mover(ground) && !ground->mover->has_moved;
}

/* A rider has to move after its carrier, so one that comes first goes to the end of the list. It
 * does that once in a tick at most, since two movers can stand on each other. */
static void move_in_order(amc_physics_world *sim) {
    for (amc_link *link = sim->movers.first, *next; link; link = next) {
        amc_shared_mover *mover = mover_at(link);
        next = link->next;
        if (next && !mover->has_waited && is_before_its_carrier(sim, mover)) {
            amc_list_unlink(&sim->movers, link);
            amc_list_append(&sim->movers, link);
            mover->has_waited = true;
        } else {
            make_move(sim, mover, true);
            mover->has_moved = true;
        }
    }
}

void amc_movers_begin_step(amc_physics_world *sim) {
    for (amc_link *link = sim->movers.first; link; link = link->next) read_body(mover_at(link));
    move_in_order(sim);
    for (amc_link *link = sim->movers.first; link; link = link->next) {
        const amc_shared_mover *mover = mover_at(link);
        amc_cp_body_set_motion(
            mover->body->cp,
            amc_vec2_moved(mover->next.position, mover->step_velocity, -sim->timestep),
            mover->step_velocity);
    }
}

void amc_movers_end_step(amc_physics_world *sim) {
    for (amc_link *link = sim->movers.first; link; link = link->next) {
        if (mover_at(link)->met_dynamic) make_move(sim, mover_at(link), false);
    }
    for (amc_link *link = sim->movers.first; link; link = link->next) {
        amc_shared_mover *mover = mover_at(link);
        amc_motion stepped;
        /* A contact hook may have given the mover another velocity, as a springboard does. */
        if (amc_read_motion(mover->body, &stepped) &&
            !amc_vec2_equal(stepped.velocity, mover->step_velocity))
            mover->next.velocity = stepped.velocity;
        amc_cp_body_set_motion(mover->body->cp, mover->next.position, mover->next.velocity);
        double shift = amc_vec2_length(amc_vec2_sub(stepped.pose.position, mover->next.position));
        if (!(shift < 0.01 * cpSpaceGetCollisionSlop(sim->space)))
            cpSpaceReindexShapesForBody(sim->space, mover->body->cp);
        remember(sim, mover);
    }
}

/* `normal` points from the other body to `body`. */
static bool stands_on(const amc_physics_world *sim, const cpBody *body, cpBody *other,
                      cpVect normal) {
    const amc_sim_body *sim_body = amc_sim_body_of(sim, body);
    return sim_body && amc_is_mover(sim_body->shared) &&
           cpBodyGetType(other) == CP_BODY_TYPE_DYNAMIC &&
           amc_vec2_dot(amc_from_cpv(normal), up_of(sim, sim_body->shared)) >=
               steepest_of(sim_body->shared->mover).x;
}

bool amc_is_under_a_mover(const amc_physics_world *sim, const cpArbiter *arbiter) {
    CP_ARBITER_GET_BODIES(arbiter, first, second);
    cpVect normal = cpArbiterGetNormal(arbiter);
    return stands_on(sim, second, first, normal) || stands_on(sim, first, second, cpvneg(normal));
}
