#include "tick/mover_solids.h"

#include "stepper/chipmunk/portable.h"
#include "stepper/chipmunk/space.h"
#include "stepper/chipmunk/touch.h"
#include "tick/grids.h"
#include "tick/sim_bodies.h"

/* By default a mover pushes hard enough to gain so many of its lengths a second, in each second. */
static const double DEFAULT_STRENGTH = 30;

/* A mover weighs on a body with at most so many times that body's mass. The weight is a force, and
 * has no inertia, so more would shoot a pebble out from under its feet. */
static const double HEAVIEST_LOAD = 10;

/* While a body lags behind, an effort gains this share of the push in each tick, and keeps that
 * share of itself. So it settles without overshooting, at no more than 2.5 times the push. */
static const double EFFORT_GAINED = 0.25, EFFORT_KEPT = 0.9;

bool amc_solid_of(const amc_solid_source *source, const amc_shared_body *body, amc_solid *solid) {
    amc_motion motion;
    bool sleeping;
    if (!amc_cp_body_read(body->cp, &motion, &sleeping)) return false;
    *solid = (amc_solid){body, .placed.basis = amc_basis_of(motion.pose),
                         .is_dynamic = cpBodyGetType(body->cp) == CP_BODY_TYPE_DYNAMIC,
                         .is_mover = amc_is_mover(body)};
    solid->shuns_overlap = solid->is_dynamic && source->sim->has_substeps;
    amc_basis *basis = &solid->placed.basis;
    if (solid->is_mover) {
        basis->origin = body->mover->next.position;
        solid->velocity = body->mover->step_velocity;
        return true;
    }
    if (sleeping || cpBodyGetType(body->cp) == CP_BODY_TYPE_STATIC) return true;

    amc_vec2 center = solid->is_dynamic ? body->mass.center : amc_v2(0, 0);
    /* Sub-steps find their contacts before they move a body, and the other steps after. */
    if (source->before_step && !(solid->is_dynamic && source->sim->has_substeps)) {
        double dt = source->sim->timestep;
        amc_vec2 end = amc_vec2_moved(amc_basis_to_world(*basis, center), motion.velocity, dt);
        *basis = amc_basis_of((amc_pose){end, motion.pose.angle + motion.spin * dt});
        basis->origin = amc_vec2_sub(end, amc_basis_turn(*basis, center));
    }
    amc_vec2 arm = amc_basis_turn(*basis, center);
    solid->velocity = amc_vec2_moved(motion.velocity, amc_v2(arm.y, -arm.x), motion.spin);
    solid->spin = motion.spin;
    return true;
}

typedef struct gathering {
    amc_obstacles *obstacles;
    cpBB box;
} gathering;

static bool rides(const amc_shared_body *rider, const amc_shared_body *carrier) {
    return amc_is_mover(rider) && carrier->tick_node &&
           rider->mover->last.state.ground.body.id == carrier->tick_node->id;
}

static void gather_shape(cpShape *shape, void *context) {
    const gathering *found = context;
    const amc_solid_source *source = found->obstacles->context;
    const amc_shared_body *mover = found->obstacles->mover;
    if (cpBodyGetType(cpShapeGetBody(shape)) == CP_BODY_TYPE_STATIC &&
        !cpBBIntersects(found->box, cpShapeGetBB(shape)))
        return;
    amc_shared_body *body;
    const amc_collider *collider = amc_collider_of(source->sim, shape, &body);
    amc_solid solid;
    if (!collider || body == mover || !amc_collider_is_solid(collider) ||
        amc_joint_keeps_apart(mover->cp, body->cp) || !amc_solid_of(source, body, &solid))
        return;
    if (source->skips_riders && rides(body, mover) && !rides(mover, body)) return;
    solid.placed.collider = collider;
    amc_obstacles_add(found->obstacles, &solid);
}

/* The index has bodies where they are now, so the search is widened for those that move into the
 * box. One that comes further than the mover's own size in a tick is noticed a tick late. */
void amc_gather_solids(amc_obstacles *obstacles, amc_bounds box) {
    const amc_solid_source *source = obstacles->context;
    gathering found = {obstacles, amc_bounds_to_chipmunk(box)};
    amc_grids_enter_space(source->sim, box);
    amc_space_each_in_box(
        source->sim->space,
        amc_bounds_to_chipmunk(amc_bounds_grown(box, amc_obstacles_mover_size(obstacles))),
        gather_shape, &found);
}

/* Returns the mass that a dynamic body puts up against a push along a block's normal. */
static double effective_mass(const amc_block *block) {
    const amc_shared_body *body = block->solid.body;
    amc_vec2 center = amc_basis_to_world(block->solid.placed.basis, body->mass.center);
    double lever = amc_vec2_cross(amc_vec2_sub(block->point, center), block->normal);
    return 1 / (1 / cpBodyGetMass(body->cp) + lever * lever / cpBodyGetMoment(body->cp));
}

/* A block is where its body is going to be, and a force acts where that is now. */
static void apply_force(const amc_block *block, amc_vec2 force) {
    cpBody *body = block->solid.body->cp;
    amc_vec2 local = amc_basis_to_local(block->solid.placed.basis, block->point);
    amc_body_apply_force_at_world_point(body, amc_to_cpv(force),
                                        amc_body_local_to_world(body, amc_to_cpv(local)));
}

static double strength_of(const amc_shared_mover *mover, const amc_obstacles *obstacles) {
    if (mover->desc.push_force > 0) return mover->desc.push_force;
    return DEFAULT_STRENGTH * amc_obstacles_mover_size(obstacles) * mover->body->mass.mass;
}

const amc_shared_body *amc_load_of(const amc_physics_world *sim, const amc_shared_mover *mover,
                                   const amc_move *move) {
    const amc_shared_body *body = amc_find_body(sim, mover->last.state.ceiling.body);
    if (!body || cpBodyGetType(body->cp) != CP_BODY_TYPE_DYNAMIC) return NULL;
    double weight = body->mass.mass * amc_vec2_length(move->gravity);
    return weight <= strength_of(mover, move->obstacles) ? body : NULL;
}

/* Returns the count if the body is not among them. */
static size_t index_in(const amc_pushes *pushes, const amc_block *block) {
    size_t i = 0;
    while (i < pushes->count && pushes->bodies[i] != cpBodyGetUserData(block->solid.body->cp)) i++;
    return i;
}

/* Pushes a body hard enough to bring it to `velocity` in this step, if the mover can, and adds it
 * to `pushes`. The effort makes up for friction, which would otherwise stop a slow mover. */
static void push(const amc_shared_mover *mover, const amc_obstacles *obstacles,
                 const amc_block *block, amc_vec2 velocity, amc_pushes *pushes) {
    double strength = strength_of(mover, obstacles);
    amc_vec2 lag = amc_vec2_sub(amc_solid_velocity_at(&block->solid, block->point), velocity);
    double needed = amc_vec2_dot(lag, block->normal) * effective_mass(block) / obstacles->dt;
    size_t before = index_in(&mover->pushes, block);
    double effort = before < mover->pushes.count ? mover->pushes.efforts[before] : 0;
    if (needed + effort > 0)
        apply_force(block, amc_vec2_scale(block->normal, -fmin(needed + effort, strength)));
    pushes->bodies[pushes->count] = cpBodyGetUserData(block->solid.body->cp);
    pushes->efforts[pushes->count++] =
        fmin(fmax(EFFORT_KEPT * effort + EFFORT_GAINED * needed, 0), strength);
}

static void weigh_on(const amc_shared_mover *mover, amc_block ground, amc_vec2 gravity) {
    const amc_shared_body *body = ground.solid.body;
    double mass = fmin(mover->body->mass.mass, HEAVIEST_LOAD * body->mass.mass);
    /* A light ball would be spun ever faster, and take the mover along. */
    if (mass < mover->body->mass.mass && ground.solid.placed.collider->point_count == 1)
        ground.point = amc_basis_to_world(ground.solid.placed.basis, body->mass.center);
    apply_force(&ground, amc_vec2_scale(gravity, mass));
}

/* On the ground, a mover's speed is measured along the slope. */
static amc_vec2 wanted_velocity(const amc_shared_mover *mover, const amc_move *move) {
    amc_vec2 wanted = amc_vec2_add(mover->last.velocity, mover->last.momentum);
    if (!move->ground.found || !move->was_grounded) return wanted;
    amc_vec2 along = {move->ground.normal.y, -move->ground.normal.x};
    return amc_vec2_moved(amc_vec2_scale(along, amc_vec2_dot(wanted, move->right)), move->up,
                          amc_vec2_dot(wanted, move->up));
}

amc_vec2 amc_push_solids(amc_shared_mover *mover, const amc_move *move) {
    const amc_obstacles *obstacles = move->obstacles;
    if (move->ground.found && move->ground.solid.is_dynamic)
        weigh_on(mover, move->ground, move->gravity);

    amc_vec2 wanted = wanted_velocity(mover, move);
    amc_vec2 direction = amc_vec2_normalize(wanted);
    amc_vec2 shown = amc_vec2_add(move->velocity, move->momentum);
    amc_pushes pushes = {0};
    for (size_t i = 0; amc_vec2_length(wanted) > 0 && i < obstacles->all.count; i++) {
        const amc_obstacle *obstacle = &obstacles->all.items[i];
        if (!obstacle->solid.is_dynamic) continue;
        amc_block block =
            amc_obstacle_cast(obstacles, obstacle, move->offset, direction, obstacles->slop);
        if (!block.found || amc_is_ground(move, block.normal)) continue;
        shown = amc_vec2_moved(shown, block.normal, -fmin(amc_vec2_dot(shown, block.normal), 0));
        if (pushes.count < AMC_MOST_PUSHED && index_in(&pushes, &block) == pushes.count)
            push(mover, obstacles, &block, amc_vec2_add(wanted, move->ground_velocity), &pushes);
    }
    mover->pushes = pushes;
    return amc_vec2_add(amc_vec2_add(shown, move->ground_velocity), move->shove_velocity);
}
