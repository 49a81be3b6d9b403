/* Each Controlee's list of the live Controls that have `contact_begin` or `contact_end`, so that a
 * contact costs nothing for its joints, sprites and other Controls. */
#include "world/tick_side.h"
#include "world/world.h"

/* Null for a Control that has neither hook. One that has either always has a tick side. */
static amc_link *link_of(const amc_control_node *control) {
    const amc_control_desc *hooks = &control->kind->desc;
    if (!hooks->contact_begin && !hooks->contact_end) return NULL;
    return &((amc_control_tick_side *)control->node.tick_object)->main_listener;
}

void amc_listeners_add(amc_control_node *control) {
    amc_link *link = link_of(control);
    if (link) amc_list_append(&amc_owner_of(&control->node)->listeners, link);
}

void amc_listeners_remove(amc_world *world, amc_control_node *control) {
    amc_link *link = link_of(control);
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
        const amc_control_tick_side *side = AMC_MEMBER(link, amc_control_tick_side, main_listener);
        void (*hook)(amc_control, const amc_contact *) =
            begins ? side->kind->desc.contact_begin : side->kind->desc.contact_end;
        if (hook && serial > side->first_contact) hook((amc_control){side->node->id}, contact);
    }
}
