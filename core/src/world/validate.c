/* This file checks the world's lists, and its counts against them, for tests and assertions. */
#include "world/world.h"

#include <amc/internal/tick.h>

/* A walk over the whole world counts these, to compare with what the world itself keeps. */
typedef struct totals {
    size_t nodes[AMC_NODE_TYPES];
    size_t removed, live_managers, changed_inputs;
    /* This counts the Controls that are linked as updaters, within the Manager being walked. */
    size_t updaters;
} totals;

/* Returns the length of a list, or SIZE_MAX if its links disagree with each other. */
static size_t length_of(amc_list list) {
    size_t length = 0;
    for (const amc_link *link = list.first; link; link = link->next, length++) {
        if (link->next == list.first || (link->next ? link->next : list.first)->previous != link)
            return SIZE_MAX;
    }
    return length;
}

static bool node_is_valid(const amc_world *world, const amc_node *node, const amc_node *owner) {
    if (node->owner != owner || amc_node_find(world, node->type, node->id) != node) return false;
    if (!node->removed) return !(owner && owner->removed);
    return !node->skip_to || (node->skip_to->removed && node->skip_to->owner == owner);
}

/* Checks what the nodes of every type have in common, and that the live ones are in order. */
static bool siblings_are_valid(const amc_world *world, amc_list siblings, amc_node_type type,
                               const amc_node *owner, totals *found) {
    if (length_of(siblings) == SIZE_MAX) return false;
    uint64_t serial = 0;
    for (amc_link *link = siblings.first; link; link = link->next) {
        const amc_node *node = AMC_MEMBER(link, amc_node, sibling);
        if (node->type != type || !node_is_valid(world, node, owner)) return false;
        found->nodes[type]++;
        found->removed += node->removed;
        if (node->removed) continue;
        if (node->serial <= serial || node->serial > world->last_serial) return false;
        serial = node->serial;
        if (node->has_tick_side)
            found->changed_inputs += ((amc_control_tick_side *)node->tick_object)->input_changed;
    }
    return true;
}

static bool children_are_valid(const amc_controlee_node *parent) {
    if (length_of(parent->children) == SIZE_MAX) return false;
    for (amc_link *link = parent->children.first; link; link = link->next) {
        const amc_controlee_node *child = AMC_MEMBER(link, amc_controlee_node, child);
        if (child->parent != parent || child->height_bound >= parent->height_bound ||
            (parent->node.removed && !child->node.removed))
            return false;
    }
    return true;
}

static bool controlee_is_valid(const amc_world *world, const amc_controlee_node *controlee,
                               totals *found) {
    if (!siblings_are_valid(world, controlee->controls, AMC_CONTROL, &controlee->node, found) ||
        !children_are_valid(controlee))
        return false;

    size_t listeners = 0;
    for (amc_link *link = controlee->controls.first; link; link = link->next) {
        const amc_control_node *control = AMC_MEMBER(link, amc_control_node, node.sibling);
        if (!control->kind->users) return false;
        if (control->node.removed) continue;
        listeners += control->kind->desc.contact_begin || control->kind->desc.contact_end;
        found->updaters += control->node.updater.previous != NULL;
    }
    size_t dependants = length_of(controlee->controls) + length_of(controlee->children);
    return controlee->node.dependants == dependants && length_of(controlee->listeners) == listeners;
}

static bool updaters_are_valid(const amc_manager_node *manager, size_t count) {
    if (length_of(manager->updaters) != count) return false;
    for (amc_link *link = manager->updaters.first; link; link = link->next) {
        const amc_control_node *control = AMC_MEMBER(link, amc_control_node, node.updater);
        if (control->node.removed || !control->kind->desc.update ||
            amc_manager_of(amc_owner_of(&control->node)) != manager)
            return false;
    }
    return manager->updaters_unsorted || amc_updaters_are_sorted(manager);
}

static bool manager_is_valid(const amc_world *world, const amc_manager_node *manager,
                             totals *found) {
    if (!siblings_are_valid(world, manager->controlees, AMC_CONTROLEE, &manager->node, found))
        return false;

    size_t live = 0;
    found->updaters = 0;
    for (amc_link *link = manager->controlees.first; link; link = link->next) {
        const amc_controlee_node *controlee = AMC_MEMBER(link, amc_controlee_node, node.sibling);
        if (!controlee_is_valid(world, controlee, found)) return false;
        live += !controlee->node.removed;
    }
    found->live_managers += !manager->node.removed;
    return manager->live_controlees == live &&
           manager->node.dependants == length_of(manager->controlees) &&
           updaters_are_valid(manager, found->updaters);
}

static bool removed_list_is_valid(const amc_world *world, size_t count) {
    const amc_node *last = NULL;
    for (const amc_node *node = world->first_removed; node; node = node->next_removed) {
        if (!node->removed || count-- == 0) return false;
        last = node;
    }
    return count == 0 && world->last_removed == last;
}

bool amc_world_is_valid(const amc_world *world) {
    totals found = {0};
    if (!siblings_are_valid(world, world->managers, AMC_MANAGER, NULL, &found)) return false;
    for (amc_link *link = world->managers.first; link; link = link->next) {
        if (!manager_is_valid(world, AMC_MEMBER(link, amc_manager_node, node.sibling), &found))
            return false;
    }
    for (size_t type = 0; type < AMC_NODE_TYPES; type++) {
        if (world->pools[type].count != found.nodes[type]) return false;
    }
    return removed_list_is_valid(world, found.removed) &&
           world->manager_ids.count == found.live_managers &&
           length_of(world->changed_inputs) == found.changed_inputs &&
           length_of(world->kinds.unused) == world->kinds.unused_count;
}
