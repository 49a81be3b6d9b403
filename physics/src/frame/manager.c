/* Adding, resetting and removing the PhysicsManager, on the main thread. */
#include "cache/body_cache.h"
#include "frame/physics.h"
#include "handoff/commands.h"
#include "stepper/stepper.h"
#include "tick/cycle.h"
#include "tick/new_space.h"
#include "tick/physics_world.h"
#include "tick/publish.h"
#include "tick/snapshots.h"

#include <amc/internal/error.h>

static const double MAX_GRAVITY = 1e9;

amc_physics *amc_physics_get(const char *function, amc_access access) {
    const amc_app *app = amc_app_get(function, access);
    amc_physics *physics = app ? amc_physics_of(app) : NULL;
    /* Cleanups that come after the PhysicsManager's may still read. */
    if (physics && (physics->handoff.simulation.manager || access == AMC_READ)) return physics;
    if (app) amc_log_refusal(function, "there is no PhysicsManager; call amc_physics_add first");
    return NULL;
}

static void remove_physics_sides(amc_app *app, amc_node *node) {
    (void)node;
    amc_physics *physics = amc_physics_of(app);
    amc_world *world = amc_app_world(app);
    /* A PhysicsManager that failed to be added has no Controls to remove. */
    if (!physics || !physics->handoff.simulation.manager) return;
    physics->handoff.simulation.manager = NULL;
    /* When the Application closes, each Manager removes its own Controls, in its turn. */
    if (amc_app_phase(app) == AMC_PHASE_CLOSING) return;
    AMC_EACH_LIVE (amc_manager_node, manager, amc_world_managers(world)) {
        AMC_EACH_LIVE (amc_controlee_node, controlee, manager->controlees) {
            AMC_EACH_LIVE (amc_control_node, control, controlee->controls) {
                if (control->node.tick_object) amc_node_remove(world, &control->node);
            }
        }
    }
}

static void sync_cache(amc_simulation *simulation, const unsigned *buffer, const amc_progress *seen,
                       double drawn_tick) {
    amc_physics *physics = (amc_physics *)simulation;
    amc_body_cache_sync(&physics->cache, &physics->handoff, buffer, seen, drawn_tick);
}

static void destroy(amc_simulation *simulation) {
    amc_physics *physics = (amc_physics *)simulation;
    amc_body_cache_free(&physics->cache);
    amc_physics_world_free(&physics->sim);
    for (size_t i = 0; i < AMC_COUNT_OF(physics->handoff.publications); i++) {
        amc_array_free(&physics->handoff.publications[i].entries);
        amc_array_free(&physics->handoff.publications[i].unadopted);
        amc_array_free(&physics->handoff.publications[i].contacts);
    }
    amc_free(physics->matches);
    amc_free(physics);
}

static bool check_desc(const char *function, const amc_app *app, const amc_physics_desc *desc) {
    if (!amc_check_optional(function, "hz", desc->hz, 1, 10000) ||
        !amc_check_vector(function, "gravity", desc->gravity, MAX_GRAVITY) ||
        !amc_check_drag(function, desc->drag) ||
        !amc_check_optional(function, "iterations", desc->iterations, 1, 1000) ||
        !amc_check_range(function, "substeps", desc->substeps, 0, AMC_MAX_SUBSTEPS) ||
        !amc_check_optional(function, "slop", desc->slop, 1e-9, 1e6) ||
        !amc_check_optional(function, "sleep_after", desc->sleep_after, 1e-4, 1e9) ||
        !amc_check_range(function, "sleep_speed", desc->sleep_speed, 0, AMC_MAX_SPEED)) {
        return false;
    }
    return desc->hz == 0 || amc_app_accepts_hz(app, desc->hz) ||
           amc_refuse(function, "hz is %g, but the rate can be set only in `initialize`", desc->hz);
}

/* The removals go first, so that they take place in the old space. */
static bool replace_space(const char *function, amc_app *app, amc_new_space fresh) {
    amc_new_space *command = amc_world_send_removals(amc_app_world(app))
                                 ? amc_command_push_uncapped(app, amc_apply_reset, sizeof fresh)
                                 : NULL;
    if (!command) return amc_out_of_memory(function);
    *command = fresh;
    amc_physics_of(app)->resets++;
    return true;
}

static bool reset(amc_simulation *simulation, const char *function) {
    const amc_physics *physics = (amc_physics *)simulation;
    amc_app *app = physics->app;
    amc_world *world = amc_app_world(app);
    amc_new_space fresh;
    if (!amc_new_space_make(function, amc_app_heap(app), &physics->desc,
                            amc_app_settings_in_force(app), &fresh))
        return false;

    AMC_EACH_LIVE (amc_manager_node, manager, amc_world_managers(world)) {
        AMC_EACH_LIVE (amc_controlee_node, controlee, manager->controlees) {
            if (controlee->body) amc_node_remove(world, &controlee->node);
        }
    }
    /* A scene that is built again must meet its first tick as soon as the first scene did. */
    amc_app_choose_early_commit(app, physics->had_bodies_at_first);
    if (replace_space(function, app, fresh)) return true;
    amc_new_space_free(fresh);
    amc_fail("amc: the bodies are gone, but the space could not be replaced");
    return false;
}

static void release_matches(void *matches) {
    amc_array_free((amc_match_list *)matches);
}

static bool start(const char *function, amc_app *app, amc_new_space first) {
    amc_heap *heap = amc_app_heap(app);
    amc_physics *physics = amc_allocate(heap, sizeof *physics);
    if (!physics) return amc_out_of_memory(function);
    amc_simulation *simulation = &physics->handoff.simulation;
    physics->app = app;
    physics->matches = amc_allocate_resource(heap, sizeof *physics->matches, release_matches);
    amc_body_cache_init(&physics->cache, heap);
    if (!physics->matches || !amc_physics_world_init(&physics->sim, heap, &physics->handoff)) {
        destroy(simulation);
        return amc_out_of_memory(function);
    }
    simulation->sync = sync_cache;
    simulation->finish_hash = amc_finish_hash;
    simulation->reset = reset;
    simulation->destroy = destroy;
    amc_install_cycle(simulation);
    amc_install_snapshots(simulation);
    physics->sim.tick = amc_app_attach_simulation(app, simulation);
    amc_physics_world_use_space(&physics->sim, first);
    return true;
}

amc_manager amc_physics_add(const amc_physics_desc *desc) {
    static const amc_physics_desc defaults;
    static const amc_class class = {"PhysicsManager", .removed = remove_physics_sides};
    if (!desc) desc = &defaults;
    amc_app *app = amc_app_get(__func__, AMC_EXTEND);
    amc_new_space space;
    if (!app || !check_desc(__func__, app, desc) ||
        !amc_new_space_make(__func__, amc_app_heap(app), desc, amc_app_settings_in_force(app),
                            &space)) {
        return (amc_manager){0};
    }

    bool has_substeps = amc_stepper_has_substeps(space.stepper);
    amc_manager_node *manager =
        amc_manager_create(__func__, &(amc_manager_desc){.id = "PhysicsManager"}, &class);
    if (!manager || !(amc_physics_of(app) ? replace_space : start)(__func__, app, space)) {
        if (manager) amc_node_remove(amc_app_world(app), &manager->node);
        amc_new_space_free(space);
        return (amc_manager){0};
    }

    amc_physics *physics = amc_physics_of(app);
    physics->handoff.simulation.manager = manager;
    physics->desc = *desc;
    physics->has_substeps = has_substeps;
    if (desc->hz > 0) amc_app_prefer_hz(app, desc->hz);
    return (amc_manager){manager->node.id};
}

bool amc_physics_set_gravity(amc_vec2 gravity) {
    const amc_physics *physics = amc_physics_get(__func__, AMC_COMMAND);
    if (!physics || !amc_check_vector(__func__, "gravity", gravity, MAX_GRAVITY)) {
        return false;
    }
    amc_vec2 *command = amc_command_push(__func__, physics->app, amc_apply_gravity, sizeof gravity);
    if (command) *command = gravity;
    return command != NULL;
}

bool amc_physics_reset(void) {
    amc_physics *physics = amc_physics_get(__func__, AMC_EXTEND);
    return physics && reset(&physics->handoff.simulation, __func__);
}
