/* The world keeps the kinds of Control that are in use, and a few that were in use lately. */
#include "world/world.h"

#include <string.h>

/* Unused kinds are kept so that a Control that comes and goes allocates nothing. Their number is
 * bounded so that Controls with names of their own leave nothing behind. */
enum { MAX_UNUSED_KINDS = 256 };

/* These bytes tell kinds apart: the hooks, and then the name. */
typedef struct kind_key {
    amc_control_desc hooks;
    char name[AMC_MAX_NAME_BYTES];
} kind_key;

static void unlink_unused(amc_kinds *kinds, amc_kind *kind) {
    amc_list_unlink(&kinds->unused, &kind->unused);
    kinds->unused_count--;
}

amc_kind *amc_kind_acquire(const char *function, amc_world *world, const amc_control_desc *desc) {
    amc_kinds *kinds = &world->kinds;
    const char *name = desc->name ? desc->name : "";
    size_t length = strlen(name);
    if (!amc_check_size(function, "the length of name", length, AMC_MAX_NAME_BYTES)) return NULL;

    kind_key key;
    key.hooks = *desc;
    key.hooks.name = NULL;
    key.hooks.data = key.hooks.input = key.hooks.state = key.hooks.local = (amc_data){0};
    memcpy(key.name, name, length);

    amc_table_entry *entry =
        amc_table_insert(world->heap, &kinds->table, &key, offsetof(kind_key, name) + length);
    amc_kind *kind = entry ? entry->value : NULL;
    if (kind) {
        if (kind->users++ == 0) unlink_unused(kinds, kind);
        return kind;
    }

    kind = entry ? amc_allocate(world->heap, sizeof *kind) : NULL;
    if (!kind) {
        if (entry) amc_table_remove(&kinds->table, entry);
        amc_out_of_memory(function);
        return NULL;
    }
    *kind = (amc_kind){.desc = key.hooks, .entry = entry, .users = 1};
    kind->desc.name = entry->key + offsetof(kind_key, name);
    return entry->value = kind;
}

void amc_kind_release(amc_world *world, amc_kind *kind) {
    amc_kinds *kinds = &world->kinds;
    AMC_ASSERT(!kind || kind->users);
    if (!kind || --kind->users) return;
    amc_list_append(&kinds->unused, &kind->unused);
    if (++kinds->unused_count <= MAX_UNUSED_KINDS) return;

    amc_kind *oldest = AMC_MEMBER(kinds->unused.first, amc_kind, unused);
    unlink_unused(kinds, oldest);
    amc_table_remove(&kinds->table, oldest->entry);
    amc_free(oldest);
}
