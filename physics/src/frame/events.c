/* The physics thread's events, as they arrive on the main thread. Every shared body or joint that
 * an event names is still there, since it is freed only after the events of the cycle that removed
 * it. */
#include "handoff/events.h"
#include "body/shared_joint.h"
#include "body/shared_mover.h"
#include "cache/body_cache.h"
#include "frame/body.h"
#include "frame/physics.h"
#include "handoff/commands.h"

#include <amc/internal/error.h>

static amc_controlee_node *owner_of(const amc_shared_body *shared) {
    return shared && shared->node ? amc_owner_of(shared->node) : NULL;
}

static void notify(amc_world *world, const amc_contact_event *event, size_t side) {
    amc_controlee_node *own = owner_of(event->bodies[side]),
                       *other = owner_of(event->bodies[!side]);
    if (!own) return;
    amc_contact contact = {.other = {other ? other->node.id : 0},
                           .shape = event->shapes[side],
                           .other_shape = event->shapes[!side],
                           .sensor = event->sensor,
                           .point = event->at.point,
                           .normal = side ? amc_vec2_sub(amc_v2(0, 0), event->at.normal)
                                          : event->at.normal,
                           .impulse = event->impulse,
                           .tick = event->tick};
    amc_listeners_notify(world, own, event->serial, event->begins, &contact);
}

void amc_deliver_contact(void *context, const void *payload, size_t size) {
    (void)size;
    amc_world *world = amc_app_world(context);
    const amc_contact_event *event = payload;
    if (event->begins) amc_world_begin_contact(world, event->serial);
    /* A begin and its end have one serial, so this test delivers both or neither. */
    for (size_t side = 0; side < 2; side++) {
        if (event->bodies[side] && event->serial > event->bodies[side]->last_contact) return;
    }
    notify(world, event, 0);
    notify(world, event, 1);
}

/* Has the physics thread remove a spawned body that gets no Controlee. */
static void discard(amc_app *app, amc_shared_body *shared) {
    amc_body_cache *cache = amc_body_cache_of(app);
    shared->next_discarded = cache->discarded;
    shared->discarded_by = UINT64_MAX;
    cache->discarded = shared;
    if (amc_app_phase(app) == AMC_PHASE_CLOSING) return;

    void **command = amc_command_push_uncapped(app, amc_apply_body_discard, sizeof *command);
    if (!command) {
        amc_fail("amc: out of memory for the frame's commands");
        return;
    }
    *command = shared;
    shared->discarded_by = amc_app_open_commit(app);
}

static bool is_wanted(const amc_app *app, const amc_spawn_event *event) {
    const amc_physics *physics = amc_physics_of(app);
    return !amc_app_is_emptying(app) && physics->handoff.simulation.manager &&
           event->resets == physics->resets && amc_manager_is_alive(event->manager);
}

/* Gives a spawned body its Controlee. On failure it logs an error and returns null. */
static amc_controlee_node *adopt(amc_app *app, const amc_spawn_event *event) {
    const char *function = "amc_tick_spawn";
    amc_body_cache *cache = amc_body_cache_of(app);
    amc_shared_body *shared = event->shared;
    bool is_cached =
        shared->slot != AMC_NO_SLOT || amc_body_cache_add(cache, shared, event->motion);
    amc_body_binding *binding =
        is_cached ? amc_command_push_uncapped(app, amc_apply_body_adopt, sizeof *binding) : NULL;
    if (!binding) {
        amc_out_of_memory(function);
        return NULL;
    }

    binding->shared = NULL;
    amc_controlee_node *controlee =
        amc_controlee_create(function, event->manager, &(amc_controlee_desc){.data = event->data});
    if (!controlee) return NULL;
    if (!amc_body_bind(function, app, shared, (amc_controlee){controlee->node.id}, binding)) {
        amc_node_remove(amc_app_world(app), &controlee->node);
        return NULL;
    }
    return controlee;
}

void amc_deliver_spawn(void *app, const void *payload, size_t size) {
    (void)size;
    const amc_spawn_event *event = payload;
    const amc_controlee_node *controlee = is_wanted(app, event) ? adopt(app, event) : NULL;
    if (!controlee) {
        discard(app, event->shared);
    } else if (event->adopt) {
        amc_time_hook(amc_app_world(app), controlee->node.owner, AMC_HOOK_ADOPT);
        event->adopt((amc_controlee){controlee->node.id});
        amc_time_no_hook(amc_app_world(app));
    }
}

void amc_deliver_removal(void *app, const void *payload, size_t size) {
    (void)size;
    amc_controlee_node *controlee = owner_of(*(void *const *)payload);
    if (controlee) amc_node_remove(amc_app_world(app), &controlee->node);
}

void amc_deliver_divergence(void *app, const void *payload, size_t size) {
    (void)app;
    (void)size;
    const amc_controlee_node *controlee = owner_of(*(void *const *)payload);
    if (!controlee) return;
    const char *name = amc_controlee_node_name(controlee);
    amc_log(
        AMC_LOG_WARNING,
        "amc: the body of Controlee \"%s\" in Manager \"%s\" diverged, and was stopped where it "
        "last was. Look for a spring too stiff for the tick rate, or a huge force.",
        *name ? name : "(unnamed)", ((const amc_manager_node *)controlee->node.owner)->id);
}

void amc_deliver_mover_state(void *app, const void *payload, size_t size) {
    (void)app;
    (void)size;
    const amc_mover_event *event = payload;
    event->mover->seen = event->state;
}

void amc_deliver_break(void *app, const void *payload, size_t size) {
    (void)size;
    const amc_shared_joint *joint = *(void *const *)payload;
    if (joint->node->removed) return;
    amc_world *world = amc_app_world(app);
    if (joint->desc.broken) {
        amc_time_hook(world, joint->node, AMC_HOOK_BROKEN);
        joint->desc.broken((amc_joint){joint->node->id}, joint->desc.user);
        amc_time_no_hook(world);
    }
    amc_node_remove(world, joint->node);
}
