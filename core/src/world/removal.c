/* Removal marks a node at once; the sweep cleans it up when nothing can still be using it. */
#include "animator/animator.h"
#include "world/tick_side.h"

#include <string.h>

/* Returns the next sibling that a walk from a removed node must look at, or null at the end. Every
 * sibling in between is removed. */
static amc_node *next_candidate(const amc_node *removed) {
    return removed->skip_to ? removed->skip_to
                            : AMC_MEMBER(removed->sibling.next, amc_node, sibling);
}

/* This is the path compression of a union-find. The shortcuts lead to the last removed node and not
 * past it, so they stay right when a sibling is appended. */
amc_node *amc_node_skip_removed(amc_node *removed) {
    amc_node *last = removed, *live;
    while ((live = next_candidate(last)) && live->removed) last = live;
    for (amc_node *next; removed != last; removed = next) {
        next = next_candidate(removed);
        removed->skip_to = last;
    }
    return live;
}

static void remove_all(amc_world *world, const amc_list *owned) {
    for (amc_node *node = amc_live_node(owned->first); node;
         node = amc_live_node(node->sibling.next)) {
        amc_node_remove(world, node);
    }
}

static void unlist_manager(amc_world *world, amc_manager_node *manager) {
    amc_table *ids = &world->manager_ids;
    amc_table_remove(ids, amc_table_find(ids, manager->id, strlen(manager->id)));
    remove_all(world, &manager->controlees);
    AMC_ASSERT(!manager->live_controlees && !manager->updaters.first);
}

static void unlist_controlee(amc_world *world, amc_controlee_node *controlee) {
    amc_manager_of(controlee)->live_controlees--;
    amc_name_unlist(controlee);
    for (amc_link *link = controlee->children.first; link; link = link->next) {
        amc_node_remove(world, &AMC_MEMBER(link, amc_controlee_node, child)->node);
    }
    remove_all(world, &controlee->controls);
    AMC_ASSERT(!controlee->listeners.first);
}

static void unlist_control(amc_world *world, amc_control_node *control) {
    amc_updaters_remove(world, control);
    amc_listeners_remove(world, control);
    amc_lookup_remove(world, control);
}

void amc_node_remove(amc_world *world, amc_node *node) {
    if (node->removed) return;
    node->removed = true;

    /* A Control must leave the updaters first, because its link there shares these fields. */
    if (node->type == AMC_CONTROL) unlist_control(world, (amc_control_node *)node);
    node->next_removed = node->skip_to = NULL;
    if (node->type == AMC_MANAGER) unlist_manager(world, (amc_manager_node *)node);
    if (node->type == AMC_CONTROLEE) unlist_controlee(world, (amc_controlee_node *)node);
    if (node->has_tick_side) amc_tick_side_drop_input(world, node->tick_object);
    if (node->class && node->class->removed) node->class->removed(world->app, node);

    node->detached_by = 0;
    *(world->last_removed ? &world->last_removed->next_removed : &world->first_removed) = node;
    world->last_removed = node;
}

bool amc_node_remove_handle(const char *function, amc_node_type type, const amc_class *class,
                            uint64_t id) {
    amc_node *node = amc_node_get(function, type, class, id, AMC_CHANGE);
    if (node) amc_node_remove(amc_current_world(), node);
    return node != NULL;
}

typedef struct detach_command {
    void (*detach)(amc_tick *tick, void *tick_object);
    void *tick_object;
} detach_command;

static void apply_detach(void *tick, const void *payload, size_t size) {
    (void)size;
    const detach_command *command = payload;
    command->detach(tick, command->tick_object);
}

bool amc_world_send_removals(amc_world *world) {
    for (amc_node *node = world->first_removed; node; node = node->next_removed) {
        if (!node->tick_object || node->detached_by) continue;
        detach_command *command =
            amc_handoff_push_uncapped(world->handoff, apply_detach, sizeof *command);
        if (!command) return false;
        *command = (detach_command){
            node->has_tick_side ? amc_tick_side_detach : node->class->detach, node->tick_object};
        node->detached_by = world->handoff->open_commit;
    }
    return true;
}

static bool is_ready(const amc_world *world, const amc_node *node, bool ticks_ended) {
    if (node->dependants) return false;
    if (!node->tick_object || ticks_ended) return true;
    return node->detached_by && node->detached_by <= world->handoff->seen.commits;
}

static bool has_cleanup(const amc_node *node) {
    if (node->type == AMC_MANAGER) return ((const amc_manager_node *)node)->desc.cleanup;
    if (node->type == AMC_CONTROLEE) return ((const amc_controlee_node *)node)->cleanup;
    return ((const amc_control_node *)node)->kind->desc.cleanup;
}

static void run_cleanup(const amc_world *world, const amc_node *node) {
    amc_time_hook(world, node, AMC_HOOK_CLEANUP);
    if (node->type == AMC_MANAGER) {
        ((const amc_manager_node *)node)->desc.cleanup((amc_manager){node->id});
    } else if (node->type == AMC_CONTROLEE) {
        ((const amc_controlee_node *)node)->cleanup((amc_controlee){node->id});
    } else {
        ((const amc_control_node *)node)->kind->desc.cleanup((amc_control){node->id});
    }
    amc_time_no_hook(world);
}

static void clean_up(const amc_world *world, amc_node *node) {
    AMC_ASSERT(node->removed && (!node->owner || node->owner->dependants));
    if (has_cleanup(node)) run_cleanup(world, node);
    amc_controlee_node *parent =
        node->type == AMC_CONTROLEE ? ((amc_controlee_node *)node)->parent : NULL;
    if (parent) parent->node.dependants--;
    if (node->owner) node->owner->dependants--;
}

static void release(amc_world *world, amc_node *node) {
    AMC_ASSERT(node->removed && !node->dependants);
    if (node->class && node->class->release) node->class->release(world->app, node);
    if (node->type == AMC_MANAGER) {
        amc_manager_node *manager = (amc_manager_node *)node;
        amc_animator_free(manager->animator);
        amc_free(manager->id);
    }
    if (node->type == AMC_CONTROLEE) {
        amc_controlee_node *controlee = (amc_controlee_node *)node;
        if (controlee->parent) amc_list_unlink(&controlee->parent->children, &controlee->child);
        amc_name_release(world, controlee);
    }
    amc_list_unlink(amc_node_siblings(world, node), &node->sibling);
    amc_node_free(world, node);
}

/* Validation visits every node, so it waits until enough have been freed to keep its cost
 * linear. */
static void validate_now_and_then(amc_world *world) {
    enum { VISITS_PER_FREED_NODE = 8 };
    size_t nodes = 0;
    for (size_t type = 0; type < AMC_NODE_TYPES; type++) nodes += world->pools[type].count;
    if (world->freed_since_validation * VISITS_PER_FREED_NODE < nodes) return;
    world->freed_since_validation = 0;
    AMC_ASSERT(amc_world_is_valid(world));
}

void amc_world_sweep(amc_world *world, bool ticks_ended) {
    amc_node *cleaned = NULL, **cleaned_end = &cleaned, *waiting = NULL;

    /* A cleanup may remove more, which joins the end of this same list. */
    for (amc_node **link = &world->first_removed, *node; (node = *link);) {
        if (!is_ready(world, node, ticks_ended)) {
            waiting = node;
            link = &node->next_removed;
            continue;
        }
        *link = node->next_removed;
        if (world->last_removed == node) world->last_removed = waiting;
        node->next_removed = NULL;
        *cleaned_end = node;
        cleaned_end = &node->next_removed;
        clean_up(world, node);
    }

    if (!cleaned) return;
    /* The nodes that stay must keep no shortcut to one that is about to be freed. */
    for (amc_node *node = world->first_removed; node; node = node->next_removed)
        node->skip_to = NULL;

    /* The nodes are freed only now, so that each of the cleanups could still read the others'
     * nodes. */
    for (amc_node *next; cleaned; cleaned = next) {
        next = cleaned->next_removed;
        release(world, cleaned);
        if (AMC_ASSERTIONS) world->freed_since_validation++;
    }
    if (AMC_ASSERTIONS) validate_now_and_then(world);
}
