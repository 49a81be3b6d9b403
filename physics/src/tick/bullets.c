#include "tick/bullets.h"

#include "stepper/chipmunk/space.h"
#include "stepper/chipmunk/waking.h"
#include "stepper/probe.h"
#include "tick/activity.h"
#include "tick/contact_hooks.h"
#include "tick/contacts.h"
#include "tick/divergence.h"
#include "tick/physics_world.h"
#include "tick/sim_bodies.h"

#include <amc/internal/sort.h>

/* The swept circle has this share of the largest radius that fits in the collider, so that the
 * bullet ends up overlapping what it meets. */
static const double SWEPT_RADIUS_SHARE = 0.75;
/* A collider that overlaps more than that already may close this share of the gap to its middle in
 * each step. So it never gets through, and yet it can slide. */
static const double GAP_CLOSING_SHARE = 0.1;

typedef struct sweep {
    amc_physics_world *sim;
    const amc_bullet_path *path;
    cpShape *shape;
    cpVect center;
    double radius;
} sweep;

static bool is_listened_to(const cpShape *shape) {
    return cpShapeGetCollisionType(shape) == AMC_LISTENED_TO;
}

static bool is_solid_pair(const cpShape *a, const cpShape *b) {
    return !cpShapeGetSensor(a) && !cpShapeGetSensor(b);
}

static void sweep_against(cpShape *shape, void *context) {
    const sweep *s = context;
    cpBody *own = s->path->bullet->cp, *other = cpShapeGetBody(shape);
    bool matters =
        is_solid_pair(s->shape, shape) || is_listened_to(s->shape) || is_listened_to(shape);
    if (other == own || !matters || amc_joint_keeps_apart(own, other)) return;

    cpPointQueryInfo nearest;
    double distance = cpShapePointQuery(shape, s->center, &nearest);
    if (!(distance > 0)) return;
    cpVect other_velocity = cpBodyGetVelocityAtWorldPoint(other, nearest.point);
    cpVect move = cpvmult(cpvsub(s->path->velocity, other_velocity), s->sim->timestep);
    double radius = fmin(s->radius * SWEPT_RADIUS_SHARE, distance * (1 - GAP_CLOSING_SHARE));
    cpSegmentQueryInfo hit;
    if (cpvlength(move) < distance - radius ||
        !cpShapeSegmentQuery(shape, s->center, cpvadd(s->center, move), radius, &hit)) {
        return;
    }

    amc_bullets *bullets = &s->sim->scratch->bullets;
    amc_impact impact = {.time = hit.alpha,
                         .order = (uint32_t)bullets->impacts.count,
                         .path = s->path->bullet->path,
                         .own = s->shape,
                         .other = shape,
                         .center = s->center,
                         .radius = radius,
                         .other_velocity = other_velocity};
    if (!amc_array_push(AMC_SCRATCH, &bullets->impacts, impact)) amc_tick_out_of_memory();
}

static void sweep_collider(amc_physics_world *sim, const amc_bullet_path *path,
                           const amc_collider *collider) {
    amc_vec2 middle = amc_collider_middle(collider);
    sweep s = {sim, path, collider->shape, cpBodyLocalToWorld(path->bullet->cp, amc_to_cpv(middle)),
               amc_collider_inner_radius(collider)};
    /* The box is widened for bodies that move into the path, unless they are faster than the
     * bullet. */
    double reach = s.radius + fmin(sim->top_speed * sim->timestep, cpvlength(path->travel));
    cpBB way = cpBBMerge(cpBBNewForCircle(s.center, reach),
                         cpBBNewForCircle(cpvadd(s.center, path->travel), reach));
    cpSpaceBBQuery(sim->space, way, cpShapeGetFilter(collider->shape), sweep_against, &s);
}

static void list_paths(amc_physics_world *sim) {
    amc_bullets *bullets = &sim->scratch->bullets;
    bullets->paths.count = bullets->impacts.count = 0;
    for (size_t i = 0; i < sim->active.count; i++) {
        amc_sim_body *sim_body = amc_active_at(sim, i);
        if (!sim_body->is_bullet || cpBodyGetType(sim_body->cp) != CP_BODY_TYPE_DYNAMIC ||
            cpBodyIsSleeping(sim_body->cp))
            continue;
        cpVect velocity = cpBodyGetVelocity(sim_body->cp);
        sim_body->path = (uint32_t)bullets->paths.count;
        if (!amc_array_push(
                AMC_SCRATCH, &bullets->paths,
                (amc_bullet_path){sim_body, velocity, cpvmult(velocity, sim->timestep)}))
            amc_tick_out_of_memory();
    }
}

/* Returns null unless the shape belongs to a bullet that has a path in this step. */
static amc_bullet_path *path_of(const amc_physics_world *sim, const cpShape *shape) {
    const amc_sim_body *sim_body = amc_sim_body_of(sim, cpShapeGetBody(shape));
    const amc_bullets *bullets = &sim->scratch->bullets;
    if (!sim_body || sim_body->path >= bullets->paths.count) return NULL;
    amc_bullet_path *path = &bullets->paths.items[sim_body->path];
    return path->bullet == sim_body ? path : NULL;
}

/* Returns how far the bullet has gone at a time in the step, as seen from the other shape. */
static cpVect way_at(const amc_bullet_path *path, const amc_impact *impact, double time,
                     double dt) {
    cpVect way = cpvmult(cpvsub(path->velocity, impact->other_velocity), time * dt);
    return cpvsub(way, impact->other_shift);
}

/* Makes the contact with the bullet where it will then be. Returns whether the bullet flies on,
 * which it does not once a hook has moved, turned or removed it. */
static bool probe_lets_pass(amc_physics_world *sim, const amc_bullet_path *path,
                            amc_impact *impact) {
    cpBody *body = path->bullet->cp, *other = cpShapeGetBody(impact->other);
    cpVect way = way_at(path, impact, impact->time, sim->timestep);
    amc_cp_body_shift(body, way);
    cpVect position = cpBodyGetPosition(body), other_velocity = cpBodyGetVelocity(other);
    double other_spin = cpBodyGetAngularVelocity(other);

    amc_touch touch = amc_contacts_probe(sim, impact->own, impact->other);

    amc_check_finite(sim, other);
    impact->added_velocity = cpvsub(cpBodyGetVelocity(other), other_velocity);
    impact->added_spin = cpBodyGetAngularVelocity(other) - other_spin;
    bool left_alone = cpveql(cpBodyGetPosition(body), position) &&
                      cpveql(cpBodyGetVelocity(body), path->velocity) &&
                      !path->bullet->removed_by_hook;
    amc_cp_body_shift(body, cpvneg(way));
    return left_alone && (touch == AMC_TOUCH_PASSING || !is_solid_pair(impact->own, impact->other));
}

/* Returns whether the bullet flies on. Without a hook a solid shape stops it, even a chain's link
 * whose contact was dropped at a seam. */
static bool lets_pass(amc_physics_world *sim, const amc_bullet_path *path, amc_impact *impact) {
    if (is_solid_pair(impact->own, impact->other) && !amc_has_pre_solve(sim, impact->own) &&
        !amc_has_pre_solve(sim, impact->other))
        return false;
    amc_touch touch = amc_contacts_touch(sim, impact->own, impact->other);
    return touch == AMC_TOUCH_NONE ? probe_lets_pass(sim, path, impact)
                                   : touch == AMC_TOUCH_PASSING;
}

/* From `time` on, the bullet goes along with what it has met. */
static void stop(amc_bullet_path *path, double time, cpVect carried_at, double dt) {
    if (path->stopped) return;
    path->stopped = true;
    path->travel = cpvmult(cpvlerp(carried_at, path->velocity, time), dt);
}

/* The other bullet has stopped short, so the rest of the way is swept against where it now ends.
 * Returns whether the two still meet. */
static bool revise(amc_impact *impact, const amc_bullet_path *path, const amc_bullet_path *struck,
                   double dt) {
    impact->revised = true;
    impact->other_shift = struck->travel;
    impact->other_velocity = cpvzero;
    cpSegmentQueryInfo hit;
    if (!cpShapeSegmentQuery(
            impact->other, cpvadd(impact->center, way_at(path, impact, impact->time, dt)),
            cpvadd(impact->center, way_at(path, impact, 1, dt)), impact->radius, &hit))
        return false;
    impact->time += hit.alpha * (1 - impact->time);
    return true;
}

/* Moves an impact whose time has grown to its place among the later ones. */
static void resort_impact(amc_bullets *bullets, size_t index) {
    amc_impact *impacts = bullets->impacts.items, later = impacts[index];
    for (; index + 1 < bullets->impacts.count && impacts[index + 1].time < later.time; index++)
        impacts[index] = impacts[index + 1];
    impacts[index] = later;
}

/* Returns false if it has moved the impact to a later time, so that this index is to be taken
 * again. */
static bool take_impact(amc_physics_world *sim, size_t index) {
    double dt = sim->timestep;
    amc_impact *impact = &sim->scratch->bullets.impacts.items[index];
    amc_bullet_path *path = &sim->scratch->bullets.paths.items[impact->path];
    amc_bullet_path *struck = path_of(sim, impact->other);
    if (path->stopped) return true;
    if (struck && struck->stopped && !impact->revised) {
        if (!revise(impact, path, struck, dt)) return true;
        resort_impact(&sim->scratch->bullets, index);
        return false;
    }
    if (lets_pass(sim, path, impact)) return true;
    /* Two bullets both stop where they meet. Anything else moves on, and takes the bullet along. */
    if (struck) stop(struck, impact->time, cpvzero, dt);
    stop(path, impact->time, struck ? cpvzero : impact->other_velocity, dt);
    return true;
}

/* A hook's push inside a step moves a body only from the next step on. This makes the same true of
 * a push during a probe, or the body would be gone before the bullet arrived. */
static void hold_back_struck(const amc_physics_world *sim, const amc_impact *impact) {
    cpBody *body = cpShapeGetBody(impact->other);
    if ((cpveql(impact->added_velocity, cpvzero) && impact->added_spin == 0) ||
        cpBodyGetType(body) == CP_BODY_TYPE_STATIC || path_of(sim, impact->other))
        return;
    cpBodySetAngle(body, cpBodyGetAngle(body) - impact->added_spin * sim->timestep);
    amc_cp_body_shift(body, cpvmult(impact->added_velocity, -sim->timestep));
}

/* Moves a bullet back so that the step takes it to the end of its `travel`. The step uses the
 * velocity that the bullet has now, which a hook may have changed. */
static void set_back(amc_physics_world *sim, const amc_bullet_path *path) {
    cpBody *body = path->bullet->cp;
    amc_check_finite(sim, body);
    cpVect excess = cpvsub(cpvmult(cpBodyGetVelocity(body), sim->timestep), path->travel);
    if (!cpveql(excess, cpvzero)) cpBodySetPosition(body, cpvsub(cpBodyGetPosition(body), excess));
}

static int compare_impacts(const void *a, const void *b) {
    const amc_impact *first = a, *second = b;
    int order = AMC_ORDER(first->time, second->time);
    return order ? order : AMC_ORDER(first->order, second->order);
}

void amc_bullets_sweep(amc_physics_world *sim) {
    if (!sim->bullet_count) return;
    amc_bullets *bullets = &sim->scratch->bullets;
    /* The first query would run any waiting post-step callbacks, which may free the shapes that it
     * found. */
    amc_space_run_callbacks(sim->space);
    if (amc_count_sleeping_islands(sim->space) != sim->sleeping_islands) amc_activate_woken(sim);
    list_paths(sim);
    for (size_t i = 0; i < bullets->paths.count; i++) {
        const amc_bullet_path *path = &bullets->paths.items[i];
        const amc_shared_body *shared = path->bullet->shared;
        for (uint32_t collider = 0; collider < shared->collider_count; collider++)
            sweep_collider(sim, path, &shared->tick_colliders[collider]);
    }
    if (!bullets->impacts.count) return;

    amc_sort(bullets->impacts.items, bullets->impacts.count, sizeof(amc_impact), compare_impacts);
    for (size_t i = 0; i < bullets->impacts.count;) i += take_impact(sim, i);
    amc_contacts_end_probes(&sim->contacts);
    amc_run_finite_checks(sim);
    for (size_t i = 0; i < bullets->impacts.count; i++)
        hold_back_struck(sim, &bullets->impacts.items[i]);
    for (size_t i = 0; i < bullets->paths.count; i++) set_back(sim, &bullets->paths.items[i]);
}

void amc_bullets_free(amc_bullets *bullets) {
    amc_array_free(&bullets->paths);
    amc_array_free(&bullets->impacts);
}
