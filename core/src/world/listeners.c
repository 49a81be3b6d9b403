/* A Controlee's *listeners* are its live Controls that have `contact_begin` or `contact_end`. It
 * keeps a list of them, so that a contact costs nothing for its joints, sprites and other
 * Controls. */
#include "world/tick_side.h"

/* Returns a Control's link in the listeners, or null if it has neither hook. The link is in the
 * tick side, which a Control with either hook always has. */
static amc_link *listener_link(const amc_control_node *control) {
    const amc_control_desc *hooks = &control->kind->desc;
    if (!hooks->contact_begin && !hooks->contact_end) return NULL;
    return &((amc_control_tick_side *)control->node.tick_object)->main_listener;
}

void amc_listeners_add(amc_control_node *control) {
    amc_link *link = listener_link(control);
    if (link) amc_list_append(&amc_owner_of(&control->node)->listeners, link);
}

void amc_listeners_remove(amc_world *world, amc_control_node *control) {
    amc_link *link = listener_link(control);
    if (!link) return;
    if (world->next_listener == link) world->next_listener = link->next;
    amc_list_unlink(&amc_owner_of(&control->node)->listeners, link);
}

void amc_world_begin_contact(amc_world *world, uint64_t serial) {
    world->contacts_begun = serial;
}

uint64_t amc_world_latest_contact(const amc_world *world) {
    return world->contacts_begun;
}

void amc_listeners_notify(amc_world *world, const amc_controlee_node *owner, uint64_t serial,
                          bool begins, const amc_contact *contact) {
    for (amc_link *link = owner->listeners.first; link; link = world->next_listener) {
        world->next_listener = link->next;
        const amc_control_tick_side *tick_side =
            AMC_MEMBER(link, amc_control_tick_side, main_listener);
        void (*hook)(amc_control, const amc_contact *) =
            begins ? tick_side->kind->desc.contact_begin : tick_side->kind->desc.contact_end;
        if (!hook || serial <= tick_side->first_contact) continue;
        amc_time_hook(world, tick_side->node,
                      begins ? AMC_HOOK_CONTACT_BEGIN : AMC_HOOK_CONTACT_END);
        hook((amc_control){tick_side->node->id}, contact);
    }
    amc_time_no_hook(world);
}
