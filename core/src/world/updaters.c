/* A Manager's *updaters* are its live Controls that have an update. It keeps a list of them, which
 * is all that a frame walks.
 *
 * They update by Controlee, and then by Control, each in the order added. A new one is appended,
 * which is its place unless its Controlee is older than the last one's. Those that are out of place
 * are moved before the next walk, for about the cost of that walk. */
#include "world/world.h"

static const amc_node *node_of(amc_link *link) {
    return AMC_MEMBER(link, amc_node, updater);
}

static bool precedes(amc_link *link, amc_link *other) {
    const amc_node *a = node_of(link), *b = node_of(other);
    /* A removed Controlee has no serial, but its Controls have left the list by then. */
    AMC_ASSERT(a->owner->serial && b->owner->serial);
    return a->owner == b->owner ? a->serial < b->serial : a->owner->serial < b->owner->serial;
}

void amc_updaters_add(amc_control_node *control) {
    if (!control->kind->desc.update) return;
    amc_manager_node *manager = amc_manager_of(amc_owner_of(&control->node));
    amc_link *link = &control->node.updater, *first = manager->updaters.first;
    AMC_ASSERT(!control->node.removed && !link->previous);
    if (first && precedes(link, first->previous)) manager->updaters_unsorted = true;
    amc_list_append(&manager->updaters, link);
}

void amc_updaters_remove(amc_world *world, amc_control_node *control) {
    amc_link *link = &control->node.updater;
    /* A link without a `previous` is in no list. */
    if (!link->previous) return;
    if (world->next_updater == link) world->next_updater = link->next;
    amc_list_unlink(&amc_manager_of(amc_owner_of(&control->node))->updaters, link);
    link->previous = NULL;
}

void amc_control_set_updating(amc_world *world, amc_control_node *control, bool updating) {
    if (control->node.removed) return;
    if (!updating) {
        amc_updaters_remove(world, control);
    } else if (!control->node.updater.previous) {
        amc_updaters_add(control);
    }
}

static void move(amc_link *link, amc_list *from, amc_list *to) {
    amc_list_unlink(from, link);
    amc_list_append(to, link);
}

static amc_list merge(amc_list a, amc_list b) {
    amc_list merged = {0};
    while (a.first || b.first) {
        amc_list *from = !b.first || (a.first && precedes(a.first, b.first)) ? &a : &b;
        move(from->first, from, &merged);
    }
    return merged;
}

/* Takes the first `count` links, at least one, out of `list` and returns them sorted. */
static amc_list merge_sort(amc_list *list, size_t count) {
    if (count == 1) {
        amc_list single = {0};
        move(list->first, list, &single);
        return single;
    }
    amc_list half = merge_sort(list, count / 2);
    return merge(half, merge_sort(list, count - count / 2));
}

bool amc_updaters_are_sorted(const amc_manager_node *manager) {
    for (amc_link *link = manager->updaters.first; link && link->next; link = link->next) {
        if (!precedes(link, link->next)) return false;
    }
    return true;
}

void amc_updaters_sort(amc_manager_node *manager) {
    if (!manager->updaters_unsorted) return;
    manager->updaters_unsorted = false;

    amc_list misplaced = {0};
    size_t count = 0;
    for (amc_link *last = manager->updaters.first; last && last->next;) {
        if (precedes(last, last->next)) {
            last = last->next;
        } else {
            move(last->next, &manager->updaters, &misplaced);
            count++;
        }
    }
    if (count) manager->updaters = merge(manager->updaters, merge_sort(&misplaced, count));
    AMC_ASSERT(amc_updaters_are_sorted(manager));
}
