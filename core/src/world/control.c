#include "loop/agent.h"
#include "world/node.h"

#include <string.h>

enum { MAX_NAME_BYTES = 255 };

/* What tells kinds apart, as bytes: the hooks, and then the name. */
typedef struct kind_key {
    amc_control_desc hooks;
    char name[MAX_NAME_BYTES];
} kind_key;

const amc_kind *amc_kind_of(const char *function, amc_world *world, const amc_control_desc *desc) {
    const char *name = desc->name ? desc->name : "";
    size_t length = strlen(name);
    if (!amc_check_size(function, "the length of name", length, MAX_NAME_BYTES)) return NULL;

    kind_key key;
    key.hooks = *desc;
    key.hooks.name = NULL;
    key.hooks.data = key.hooks.input = key.hooks.state = key.hooks.local = (amc_data){0};
    memcpy(key.name, name, length);

    amc_table_entry *entry =
        amc_table_insert(&world->kinds, &key, offsetof(kind_key, name) + length);
    if (entry && entry->value) return entry->value;
    amc_kind *kind = entry ? malloc(sizeof *kind) : NULL;
    if (!kind) {
        if (entry) amc_table_remove(&world->kinds, entry);
        amc_out_of_memory(function);
        return NULL;
    }
    *kind = (amc_kind){key.hooks, world->kinds.count - 1};
    kind->desc.name = entry->key + offsetof(kind_key, name);
    return entry->value = kind;
}

amc_control_node *amc_control_create(const char *function, amc_controlee owner,
                                     const amc_control_desc *desc, const amc_class *class) {
    amc_controlee_node *controlee =
        amc_node_get(function, AMC_CONTROLEE, NULL, owner.id, AMC_EXTEND);
    if (!controlee || !amc_check_given(function, "desc", desc)) return NULL;
    amc_app *app = amc_here.app;
    const amc_kind *kind = amc_kind_of(function, &app->world, desc);
    amc_control_node *control =
        kind ? amc_node_allocate(function, app, AMC_CONTROL, &controlee->node, desc->data) : NULL;
    if (!control) return NULL;
    if (amc_agent_is_needed(desc) && !amc_agent_create(function, app, &control->node, kind, desc)) {
        amc_node_free(app, &control->node);
        return NULL;
    }

    control->node.class = class;
    control->kind = kind;
    controlee->updaters += desc->update != NULL;
    amc_manager_of(controlee)->updaters += desc->update != NULL;
    amc_node_link(app, &control->node);
    return control;
}

amc_control amc_control_add(amc_controlee owner, const amc_control_desc *desc) {
    const amc_control_node *control = amc_control_create(__func__, owner, desc, NULL);
    if (!control) return (amc_control){0};

    amc_control handle = {control->node.id};
    amc_phase outer = amc_enter_hook(amc_here.app);
    if (desc->initialize) desc->initialize(handle);
    amc_here.app->phase = outer;
    return handle;
}

bool amc_control_remove(amc_control control) {
    return amc_node_remove_handle(__func__, AMC_CONTROL, NULL, control.id);
}

amc_control amc_control_find(amc_controlee owner, const char *name) {
    const amc_controlee_node *controlee =
        amc_node_get(__func__, AMC_CONTROLEE, NULL, owner.id, AMC_READ);
    if (!controlee || !amc_check_given(__func__, "name", name)) return (amc_control){0};
    AMC_EACH_LIVE (amc_control_node, control, controlee->controls) {
        /* Bodies, sprites and the like have handles of their own, and their data is not the user's.
         */
        if (!control->node.class && strcmp(control->kind->desc.name, name) == 0)
            return (amc_control){control->node.id};
    }
    return (amc_control){0};
}

bool amc_control_is_alive(amc_control control) {
    return amc_node_is_alive(__func__, AMC_CONTROL, NULL, control.id);
}

amc_controlee amc_control_owner(amc_control control) {
    const amc_node *node = amc_node_get(__func__, AMC_CONTROL, NULL, control.id, AMC_READ);
    return (amc_controlee){node ? node->owner->id : 0};
}

void *amc_control_data(amc_control control) {
    const amc_node *node = amc_node_get(__func__, AMC_CONTROL, NULL, control.id, AMC_READ);
    return node ? node->data : NULL;
}
