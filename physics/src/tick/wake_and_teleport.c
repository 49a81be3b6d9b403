/* Waking a body's surroundings, and teleports, which need that. */
#include "tick/wake_and_teleport.h"

#include "stepper/chipmunk/waking.h"
#include "tick/grids.h"
#include "tick/physics_world.h"
#include "tick/sim_bodies.h"

#include <amc/internal/assertion.h>
#include <amc/internal/error.h>

static bool can_sleep(const amc_physics_world *sim) {
    return isfinite(cpSpaceGetSleepTimeThreshold(sim->space));
}

/* A query locks the space, and waking then costs the square of the island's size. So sleepers are
 * only noted here, and are woken afterwards. */
static void note_sleeper(cpBody *body, void *context) {
    amc_physics_world *sim = context;
    if (!cpBodyIsSleeping(body) || !amc_array_push(AMC_SCRATCH, &sim->scratch->sleepers, body))
        amc_wake(body);
}

static void wake_sleepers(amc_physics_world *sim) {
    for (size_t i = 0; i < sim->scratch->sleepers.count; i++)
        amc_wake(sim->scratch->sleepers.items[i]);
    sim->scratch->sleepers.count = 0;
}

static void note_neighbour(cpShape *shape, void *sim) {
    note_sleeper(cpShapeGetBody(shape), sim);
}

static void note_neighbours(cpBody *body, cpShape *shape, void *context) {
    (void)body;
    amc_physics_world *sim = context;
    cpSpaceBBQuery(sim->space, cpShapeGetBB(shape), CP_SHAPE_FILTER_ALL, note_neighbour, sim);
}

static void wake_ends(cpBody *body, cpConstraint *constraint, void *unused) {
    (void)body;
    (void)unused;
    amc_wake(cpConstraintGetBodyA(constraint));
    amc_wake(cpConstraintGetBodyB(constraint));
}

typedef struct held_search {
    amc_physics_world *sim;
    uintptr_t first, end;
} held_search;

static void note_held(cpBody *body, cpArbiter *arbiter, void *context) {
    (void)body;
    const held_search *search = context;
    CP_ARBITER_GET_SHAPES(arbiter, own, other);
    uintptr_t index = (uintptr_t)cpShapeGetUserData(own);
    cpBody *held = cpShapeGetBody(other);
    if (index >= search->first && index < search->end && cpBodyIsSleeping(held))
        note_sleeper(held, search->sim);
}

void amc_wake_held(amc_physics_world *sim, cpBody *body, uintptr_t first, uintptr_t end) {
    if (!can_sleep(sim) || cpBodyGetType(body) != CP_BODY_TYPE_STATIC) return;
    cpBodyEachArbiter(body, note_held, &(held_search){sim, first, end});
    wake_sleepers(sim);
}

void amc_wake_in_box(amc_physics_world *sim, amc_bounds box) {
    if (!can_sleep(sim)) return;
    /* Under sub-steps, a body may rest a little above what holds it up. */
    box = amc_bounds_grown(box, cpSpaceGetCollisionSlop(sim->space));
    cpSpaceBBQuery(sim->space, amc_bounds_to_chipmunk(box), CP_SHAPE_FILTER_ALL, note_neighbour,
                   sim);
    wake_sleepers(sim);
}

void amc_wake_around(amc_physics_world *sim, cpBody *body) {
    if (!can_sleep(sim)) return;
    const amc_sim_body *sim_body = amc_sim_body_of(sim, body);
    const amc_grid *grid = sim_body ? sim_body->shared->grid : NULL;
    amc_wake(body);
    cpBodyEachConstraint(body, wake_ends, NULL);
    if (grid)
        amc_wake_in_box(sim, amc_bounds_to_world(amc_grid_basis(grid), grid->bounds));
    else
        cpBodyEachShape(body, note_neighbours, sim);
    wake_sleepers(sim);
    amc_wake_held(sim, body, 0, UINTPTR_MAX);
}

void amc_wake_around_shape(amc_physics_world *sim, cpShape *shape) {
    if (!can_sleep(sim)) return;
    amc_wake(cpShapeGetBody(shape));
    note_neighbours(NULL, shape, sim);
    wake_sleepers(sim);
}

void amc_teleport(amc_physics_world *sim, amc_sim_body *sim_body, const amc_vec2 *position,
                  const double *angle) {
    AMC_ASSERT(sim_body->active && !cpSpaceIsLocked(sim->space));
    cpBody *body = sim_body->cp;
    amc_wake_around(sim, body);

    /* Chipmunk turns a body about its centre of mass, so the origin is put back afterwards. */
    cpVect origin = position ? amc_to_cpv(*position) : cpBodyGetPosition(body);
    if (angle) {
        cpBodySetAngle(body, *angle);
        sim_body->motion.pose.angle = *angle;
        sim_body->teleports.turns++;
    }
    amc_shared_body_set_position(sim_body->shared, origin);
    if (position) {
        sim_body->motion.pose.position = *position;
        sim_body->teleports.moves++;
    }

    cpSpaceReindexShapesForBody(sim->space, body);
    amc_wake_around(sim, body);
}

bool amc_check_can_rearrange(const char *function, const amc_physics_world *sim,
                             const cpBody *body) {
    if (!cpBodyGetSpace(body)) return amc_refuse(function, "the body has left the space");
    return !cpSpaceIsLocked(sim->space) ||
           amc_refuse(function, "the space is inside a step or a query; do it in `refresh`");
}
