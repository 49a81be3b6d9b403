/* Adding a body, removing it and reading it, on the main thread. */
#include "frame/body.h"

#include "cache/body_cache.h"
#include "frame/physics.h"
#include "handoff/commands.h"
#include "handoff/glide_command.h"

#include <amc/internal/assertion.h>
#include <amc/internal/error.h>

static void removed(amc_app *app, amc_node *node) {
    amc_shared_body *shared = node->tick_object;
    amc_world *world = amc_app_world(app);
    if (!node->owner->removed) amc_owner_of(node)->body = NULL;
    amc_cached_body_of(amc_body_cache_of(app), shared)->drawn = NULL;
    shared->last_contact = amc_world_latest_contact(world);
    /* Removing a joint takes it out of this list. */
    while (shared->joints.first)
        amc_node_remove(world, AMC_MEMBER(shared->joints.first, amc_joint_end, link)->joint->node);
}

static void release(amc_app *app, amc_node *node) {
    if (amc_owner_of(node)->body == node) amc_owner_of(node)->body = NULL;
    amc_body_cache_release(amc_body_cache_of(app), node->tick_object);
}

static bool can_glide(const amc_node *node) {
    return ((const amc_shared_body *)node->tick_object)->type == AMC_BODY_KINEMATIC;
}

/* No caller could be refused, since most orders follow from the passing of time. */
static void glide(amc_app *app, amc_node *node, const amc_glide_order *order) {
    amc_glide_command *command = amc_command_push_uncapped(app, amc_apply_glide, sizeof *command);
    if (command) {
        *command = (amc_glide_command){node->tick_object, *order};
    } else {
        amc_fail("amc: out of memory for the frame's commands");
    }
}

const amc_class amc_body_class = {.noun = "body",
                                  .removed = removed,
                                  .detach = amc_detach_body,
                                  .release = release,
                                  .teleport = amc_body_teleport,
                                  .can_glide = can_glide,
                                  .glide = glide};

bool amc_body_bind(const char *function, amc_app *app, amc_shared_body *shared, amc_controlee owner,
                   amc_body_binding *binding) {
    AMC_ASSERT(!shared->node);
    amc_control_node *control =
        amc_control_create(function, owner, &(amc_control_desc){.name = "body"}, &amc_body_class);
    if (!control) return false;

    amc_controlee_node *controlee = amc_owner_of(&control->node);
    controlee->body = shared->node = &control->node;
    control->node.tick_object = shared;
    shared->serial = control->node.serial;
    shared->last_contact = UINT64_MAX;
    amc_body_cache *cache = amc_body_cache_of(app);
    amc_body_cache_show(cache, amc_cached_body_of(cache, shared), &controlee->transform);
    *binding = (amc_body_binding){shared, shared->node, shared->slot};
    return true;
}

static bool check_owner(const char *function, const amc_controlee_node *controlee) {
    if (controlee->body)
        return amc_refuse(function, "the Controlee already has a body; give that more shapes");
    return !controlee->parent ||
           amc_refuse(function, "a Controlee with a parent cannot have a body; use a joint, or "
                                "give the parent's body another shape");
}

amc_physics *amc_physics_for_body(const char *function, amc_controlee owner, const void *desc) {
    const amc_controlee_node *controlee =
        amc_node_get(function, AMC_CONTROLEE, NULL, owner.id, AMC_EXTEND);
    amc_physics *physics = controlee ? amc_physics_get(function, AMC_EXTEND) : NULL;
    return physics && amc_check_given(function, "desc", desc) && check_owner(function, controlee)
               ? physics
               : NULL;
}

amc_body amc_body_create(const char *function, amc_physics *physics, amc_controlee owner,
                         const amc_body_desc *desc, amc_grid *grid) {
    const amc_controlee_node *controlee =
        amc_node_get(function, AMC_CONTROLEE, NULL, owner.id, AMC_EXTEND);
    amc_pose pose = {controlee->transform.position, controlee->transform.angle};
    amc_app *app = physics->app;
    amc_shared_body *shared =
        amc_shared_body_new(function, amc_app_heap(app), desc, pose, physics->has_substeps);
    if (!shared) {
        amc_grid_free(grid);
        return (amc_body){0};
    }
    shared->grid = grid;
    if (grid) grid->body = shared;

    amc_motion motion = {pose, desc->velocity, desc->angular_velocity};
    amc_body_binding *binding =
        amc_body_cache_add(&physics->cache, shared, motion) || amc_out_of_memory(function)
            ? amc_command_push(function, app, amc_apply_body_add, sizeof *binding)
            : NULL;
    if (binding) binding->shared = NULL;
    if (binding && amc_body_bind(function, app, shared, owner, binding)) {
        if (amc_app_phase(app) == AMC_PHASE_INITIALIZING) physics->had_bodies_at_first = true;
        return (amc_body){shared->node->id};
    }
    amc_body_cache_release(&physics->cache, shared);
    return (amc_body){0};
}

amc_body amc_body_add(amc_controlee owner, const amc_body_desc *desc) {
    amc_physics *physics = amc_physics_for_body(__func__, owner, desc);
    return physics ? amc_body_create(__func__, physics, owner, desc, NULL) : (amc_body){0};
}

amc_shared_body *amc_body_get(const char *function, amc_body body, amc_access access) {
    const amc_node *node = amc_node_get(function, AMC_CONTROL, &amc_body_class, body.id, access);
    return node ? node->tick_object : NULL;
}

bool amc_body_remove(amc_body body) {
    return amc_node_remove_handle(__func__, AMC_CONTROL, &amc_body_class, body.id);
}

amc_body amc_body_of(amc_controlee controlee) {
    const amc_controlee_node *node =
        amc_node_get(__func__, AMC_CONTROLEE, NULL, controlee.id, AMC_READ);
    return (amc_body){node && node->body ? node->body->id : 0};
}

amc_controlee amc_body_owner(amc_body body) {
    const amc_shared_body *shared = amc_body_get(__func__, body, AMC_READ);
    return (amc_controlee){shared ? shared->node->owner->id : 0};
}

bool amc_body_is_alive(amc_body body) {
    return amc_node_is_alive(__func__, AMC_CONTROL, &amc_body_class, body.id);
}

/* For a bad handle this logs an error, and returns a body that is all zero. */
static const amc_cached_body *cached_body_of(const char *function, amc_body body) {
    static const amc_cached_body nothing;
    const amc_shared_body *shared = amc_body_get(function, body, AMC_READ);
    return shared ? amc_cached_body_of(amc_body_cache_of(amc_current_app()), shared) : &nothing;
}

amc_vec2 amc_body_position(amc_body body) {
    return cached_body_of(__func__, body)->motion.pose.position;
}

double amc_body_angle(amc_body body) {
    return cached_body_of(__func__, body)->motion.pose.angle;
}

amc_vec2 amc_body_velocity(amc_body body) {
    return cached_body_of(__func__, body)->motion.velocity;
}

double amc_body_angular_velocity(amc_body body) {
    return cached_body_of(__func__, body)->motion.spin;
}

bool amc_body_is_sleeping(amc_body body) {
    return cached_body_of(__func__, body)->sleeping;
}

amc_vec2 amc_body_to_local(amc_body body, amc_vec2 world) {
    return amc_basis_to_local(amc_basis_of(cached_body_of(__func__, body)->motion.pose), world);
}

amc_vec2 amc_body_to_world(amc_body body, amc_vec2 local) {
    return amc_basis_to_world(amc_basis_of(cached_body_of(__func__, body)->motion.pose), local);
}

double amc_body_mass(amc_body body) {
    const amc_shared_body *shared = amc_body_get(__func__, body, AMC_READ);
    return shared ? shared->mass.mass : 0;
}

amc_body_type amc_body_type_of(amc_body body) {
    const amc_shared_body *shared = amc_body_get(__func__, body, AMC_READ);
    return shared ? shared->type : AMC_BODY_STATIC;
}
