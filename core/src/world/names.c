/* This file finds Controlees by name. The world's table has one entry for each name in use, whose
 * value is the group of Controlees with that name. */
#include "world/world.h"

#include <string.h>

/* This is one Controlee's membership of a group. The text of the name is the entry's key. */
typedef struct amc_name {
    amc_link link;
    amc_table_entry *entry;
    const amc_controlee_node *controlee;
} amc_name;

typedef struct name_group {
    /* These are the amc_names of the live Controlees, in the order added. */
    amc_list live;
    /* This also counts the Controlees that are removed and not yet released, whose names can still
     * be read. */
    size_t count;
} name_group;

bool amc_name_assign(amc_world *world, amc_controlee_node *controlee, const char *text) {
    if (!text || !*text) return true;
    amc_name *name = amc_allocate(world->heap, sizeof *name);
    amc_table_entry *entry =
        name ? amc_table_insert(world->heap, &world->names, text, strlen(text)) : NULL;
    if (entry && !entry->value) entry->value = amc_allocate(world->heap, sizeof(name_group));
    if (!entry || !entry->value) {
        if (entry) amc_table_remove(&world->names, entry);
        amc_free(name);
        return false;
    }
    *name = (amc_name){.entry = entry, .controlee = controlee};
    name_group *group = entry->value;
    amc_list_append(&group->live, &name->link);
    group->count++;
    controlee->name = name;
    return true;
}

void amc_name_unlist(amc_controlee_node *controlee) {
    amc_name *name = controlee->name;
    if (name) amc_list_unlink(&((name_group *)name->entry->value)->live, &name->link);
}

void amc_name_release(amc_world *world, amc_controlee_node *controlee) {
    amc_name *name = controlee->name;
    if (!name) return;
    name_group *group = name->entry->value;
    if (--group->count == 0) {
        AMC_ASSERT(!group->live.first);
        amc_free(group);
        amc_table_remove(&world->names, name->entry);
    }
    amc_free(name);
}

const char *amc_controlee_node_name(const amc_controlee_node *controlee) {
    return controlee->name ? controlee->name->entry->key : "";
}

const char *amc_controlee_name(amc_controlee controlee) {
    const amc_controlee_node *node =
        amc_node_get(__func__, AMC_CONTROLEE, NULL, controlee.id, AMC_READ);
    return node ? amc_controlee_node_name(node) : "";
}

amc_controlee amc_controlee_find(const char *name) {
    const amc_world *world = amc_world_get(__func__, AMC_READ);
    if (!world || !amc_check_given(__func__, "name", name)) return (amc_controlee){0};
    const amc_table_entry *entry = amc_table_find(&world->names, name, strlen(name));
    amc_link *first = entry ? ((const name_group *)entry->value)->live.first : NULL;
    return (amc_controlee){first ? AMC_MEMBER(first, amc_name, link)->controlee->node.id : 0};
}
