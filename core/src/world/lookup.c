/* This file finds a Controlee's first Control of a class or a name.
 *
 * Most Controlees have a few Controls, which are simply walked. One whose walk turns out long, such
 * as a ground with a thousand joints, is indexed from then on. The index only saves time, so it is
 * dropped without an error when memory runs out. */
#include "world/world.h"

#include <string.h>

enum { LONGEST_WALK = 32 };

/* Only `size` bytes from `owner` on are the key. The name is left out where there is a class. */
typedef struct group_key {
    size_t size;
    const amc_controlee_node *owner;
    const amc_class *class;
    char name[AMC_MAX_NAME_BYTES];
} group_key;

/* A group is the Controls that share a key. It exists only while one of them is live. */
typedef struct group {
    /* The ids are in the order added. Some are no longer live, and none before `first` is. */
    AMC_ARRAY(uint64_t) ids;
    size_t first, live;
} group;

static void make_key(group_key *key, const amc_controlee_node *owner, const amc_class *class,
                     const char *name) {
    size_t length = class ? 0 : strlen(name);
    key->size = offsetof(group_key, name) - offsetof(group_key, owner) + length;
    key->owner = owner;
    key->class = class;
    if (length) memcpy(key->name, name, length);
}

static const void *bytes_of(const group_key *key) {
    return (const char *)key + offsetof(group_key, owner);
}

static amc_table_entry *find_group(const amc_world *world, const amc_controlee_node *owner,
                                   const amc_class *class, const char *name) {
    group_key key;
    make_key(&key, owner, class, name);
    return amc_table_find(&world->control_index, bytes_of(&key), key.size);
}

static amc_table_entry *group_of(const amc_world *world, const amc_control_node *control) {
    return find_group(world, amc_owner_of(&control->node), control->node.class,
                      control->kind->desc.name);
}

static void remove_group(amc_world *world, amc_table_entry *entry) {
    group *members = entry->value;
    if (members) amc_array_free(&members->ids);
    amc_free(members);
    amc_table_remove(&world->control_index, entry);
}

static amc_control_node *live_control(const amc_world *world, uint64_t id) {
    amc_control_node *control = amc_pool_find(&world->pools[AMC_CONTROL], id);
    return control && !control->node.removed ? control : NULL;
}

static void drop_index(amc_world *world, amc_controlee_node *owner) {
    AMC_EACH_LIVE (amc_control_node, control, owner->controls) {
        amc_table_entry *entry = group_of(world, control);
        if (entry) remove_group(world, entry);
    }
    owner->indexed = false;
}

void amc_lookup_add(amc_world *world, const amc_control_node *control) {
    amc_controlee_node *owner = amc_owner_of(&control->node);
    if (!owner->indexed) return;
    group_key key;
    make_key(&key, owner, control->node.class, control->kind->desc.name);
    amc_table_entry *entry =
        amc_table_insert(world->heap, &world->control_index, bytes_of(&key), key.size);
    if (entry && !entry->value) entry->value = amc_allocate(world->heap, sizeof(group));
    group *members = entry ? entry->value : NULL;
    if (members && amc_array_push(world->heap, &members->ids, control->node.id)) {
        members->live++;
    } else {
        drop_index(world, owner);
    }
}

static void compact(const amc_world *world, group *members) {
    size_t kept = 0;
    for (size_t i = members->first; i < members->ids.count; i++) {
        uint64_t id = members->ids.items[i];
        if (live_control(world, id)) members->ids.items[kept++] = id;
    }
    members->ids.count = kept;
    members->first = 0;
}

void amc_lookup_remove(amc_world *world, const amc_control_node *control) {
    if (!amc_owner_of(&control->node)->indexed) return;
    amc_table_entry *entry = group_of(world, control);
    AMC_ASSERT(control->node.removed && entry);
    group *members = entry->value;
    if (--members->live == 0) {
        remove_group(world, entry);
    } else if (members->ids.count > 2 * members->live) {
        compact(world, members);
    }
}

static void build_index(amc_world *world, amc_controlee_node *owner) {
    owner->indexed = true;
    AMC_EACH_LIVE (amc_control_node, control, owner->controls) amc_lookup_add(world, control);
}

static amc_control_node *first_in_index(const amc_world *world, const amc_controlee_node *owner,
                                        const amc_class *class, const char *name) {
    const amc_table_entry *entry = find_group(world, owner, class, name);
    if (!entry) return NULL;
    group *members = entry->value;
    amc_control_node *control;
    while (!(control = live_control(world, members->ids.items[members->first]))) members->first++;
    return control;
}

amc_control_node *amc_control_first(amc_world *world, amc_controlee_node *owner,
                                    const amc_class *class, const char *name) {
    if (!class && strlen(name) > AMC_MAX_NAME_BYTES) return NULL;
    if (owner->indexed) return first_in_index(world, owner, class, name);

    amc_control_node *found = NULL;
    size_t passed = 0;
    AMC_EACH_LIVE (amc_control_node, control, owner->controls) {
        if (control->node.class == class &&
            (class || strcmp(control->kind->desc.name, name) == 0)) {
            found = control;
            break;
        }
        passed++;
    }
    if (passed > LONGEST_WALK) build_index(world, owner);
    return found;
}
