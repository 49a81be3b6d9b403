#include "tick/snapshots.h"

#include "stepper/chipmunk/own_space.h"
#include "stepper/chipmunk/space.h"
#include "stepper/stepper.h"
#include "tick/physics_world.h"

#include <amc/internal/error.h>

static size_t count_own_shapes(const amc_physics_world *sim) {
    size_t count = sim->shape_count;
    for (size_t i = 0; i < sim->replaced_shapes.count; i++)
        count += cpShapeGetSpace(sim->replaced_shapes.items[i]) != NULL;
    return count;
}

/* Returns what the program has put into the space with Chipmunk's own calls, or null. */
static const char *find_foreign_object(const amc_physics_world *sim) {
    amc_space_census census = amc_space_take_census(sim->space);
    if (census.bodies != sim->body_count) return "a cpBody";
    if (census.shapes != count_own_shapes(sim)) return "a cpShape";
    if (census.has_foreign_constraint) return "a cpConstraint";
    if (census.handlers != sim->handler_count) return "a cpCollisionHandler";
    return census.callbacks ? "a waiting post-step callback" : NULL;
}

/* A restore is refused for the same reasons as a snapshot, since it would lose such an object. */
static bool check_space(const char *function, const amc_physics_world *sim) {
    if (!amc_stepper_is_self_contained(sim->stepper)) {
        return amc_refuse(function,
                          "Chipmunk's own step has run in this space, and keeps its state "
                          "where amc cannot copy it");
    }
    const char *foreign = find_foreign_object(sim);
    return !foreign ||
           amc_refuse(function, "the space has %s of the program's own, which amc cannot copy",
                      foreign);
}

static bool before_snapshot(amc_simulation *simulation, const char *function,
                            const unsigned *unread) {
    const amc_physics_world *sim = amc_physics_world_behind(simulation);
    if (!check_space(function, sim)) return false;
    if (!amc_stepper_save(sim->stepper)) return amc_out_of_memory(function);
    const amc_body_publication *publications = ((amc_physics_handoff *)simulation)->publications;
    for (unsigned i = 0; i < 2; i++) {
        size_t entries = unread && *unread == i ? publications[i].entries.count : 0;
        amc_snapshot_only_start(publications[i].entries.items,
                                entries * sizeof(amc_published_body));
    }
    return true;
}

static bool before_restore(amc_simulation *simulation, const char *function) {
    const amc_physics_world *sim = amc_physics_world_behind(simulation);
    if (!check_space(function, sim)) return false;
    amc_space_discard(sim->space);
    return true;
}

static void after_restore(amc_simulation *simulation) {
    if (!amc_space_load(amc_physics_world_behind(simulation)->space))
        amc_fail("amc: out of memory for the sleeping contacts of a snapshot");
}

void amc_install_snapshots(amc_simulation *simulation) {
    simulation->before_snapshot = before_snapshot;
    simulation->before_restore = before_restore;
    simulation->after_restore = after_restore;
}
