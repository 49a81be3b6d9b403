/* The physics thread's events, as they arrive. Every record that one names is still there: it is
 * freed only after the events of the cycle that let it go. */
#include "physics.h"

static amc_controlee_node *owner_of(const amc_body_record *record) {
    return record && record->node ? amc_owner_of(record->node) : NULL;
}

static void tell(amc_app *app, const amc_contact_event *event, size_t side) {
    amc_controlee_node *own = owner_of(event->bodies[side]),
                       *other = owner_of(event->bodies[!side]);
    if (!own) return;
    amc_contact contact = {.other = {other ? other->node.id : 0},
                           .shape = event->shapes[side],
                           .other_shape = event->shapes[!side],
                           .sensor = event->sensor,
                           .point = event->mark.point,
                           .normal = side ? amc_vec2_sub(amc_v2(0, 0), event->mark.normal)
                                          : event->mark.normal,
                           .impulse = event->impulse,
                           .tick = event->tick};
    amc_listeners_notify(amc_app_world(app), own, event->serial, event->begins, &contact);
}

void amc_deliver_contact(void *context, const void *payload, size_t size) {
    (void)size;
    amc_app *app = context;
    const amc_contact_event *event = payload;
    if (event->begins) amc_world_begin_contact(amc_app_world(app), event->serial);
    /* The same test for a begin and its end, so that both are delivered or neither is. */
    for (size_t side = 0; side < 2; side++) {
        if (event->bodies[side] && event->serial > event->bodies[side]->last_contact) return;
    }
    tell(app, event, 0);
    tell(app, event, 1);
}

static void orphan(amc_app *app, amc_body_record *record) {
    amc_mirror *mirror = amc_mirror_of(app);
    record->next_orphan = mirror->orphans;
    record->discarded_by = UINT64_MAX;
    mirror->orphans = record;
    if (amc_app_phase(app) == AMC_PHASE_CLOSING) return;

    void **command = amc_command_push_uncapped(app, amc_apply_body_discard, sizeof *command);
    if (!command) {
        amc_fail("amc: out of memory for the frame's commands");
        return;
    }
    *command = record;
    record->discarded_by = amc_app_open_commit(app);
}

static bool is_wanted(const amc_app *app, const amc_spawn_event *event) {
    const amc_physics *physics = amc_physics_of(app);
    return amc_app_phase(app) != AMC_PHASE_CLOSING && physics->simulation.manager &&
           event->resets == physics->resets && amc_manager_is_alive(event->manager);
}

/* Null, with the error logged, on failure. */
static amc_controlee_node *adopt(amc_app *app, const amc_spawn_event *event) {
    const char *function = "amc_tick_spawn";
    amc_mirror *mirror = amc_mirror_of(app);
    amc_body_record *record = event->record;
    bool has_view = record->slot != AMC_NO_SLOT || amc_view_open(mirror, record, event->motion);
    amc_arrival *arrival =
        has_view ? amc_command_push_uncapped(app, amc_apply_body_adopt, sizeof *arrival) : NULL;
    if (!arrival) {
        amc_out_of_memory(function);
        return NULL;
    }

    arrival->record = NULL;
    amc_controlee_node *controlee =
        amc_controlee_create(function, event->manager, &(amc_controlee_desc){.data = event->data});
    if (!controlee) return NULL;
    if (!amc_body_bind(function, app, record, (amc_controlee){controlee->node.id}, arrival)) {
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
        orphan(app, event->record);
    } else if (event->adopt) {
        event->adopt((amc_controlee){controlee->node.id});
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

void amc_deliver_break(void *app, const void *payload, size_t size) {
    (void)size;
    const amc_joint_record *joint = *(void *const *)payload;
    if (joint->node->removed) return;
    if (joint->desc.broken) joint->desc.broken((amc_joint){joint->node->id}, joint->desc.user);
    amc_node_remove(amc_app_world(app), joint->node);
}
