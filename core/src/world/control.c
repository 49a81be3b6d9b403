#include "world/tick_side.h"

#include <string.h>

amc_control_node *amc_control_create(const char *function, amc_controlee owner,
                                     const amc_control_desc *desc, const amc_class *class) {
    amc_controlee_node *controlee =
        amc_node_get(function, AMC_CONTROLEE, NULL, owner.id, AMC_EXTEND);
    if (!controlee || !amc_check_given(function, "desc", desc)) return NULL;
    amc_world *world = amc_current_world();
    amc_kind *kind = amc_kind_acquire(function, world, desc);
    amc_control_node *control =
        kind ? amc_node_allocate(function, world, AMC_CONTROL, &controlee->node, desc->data) : NULL;
    if (!control) {
        amc_kind_release(world, kind);
        return NULL;
    }
    control->kind = kind;
    if (amc_tick_side_is_needed(desc) &&
        !amc_tick_side_create(function, world, &control->node, kind, desc)) {
        amc_node_free(world, &control->node);
        return NULL;
    }

    control->node.class = class;
    amc_node_link(world, &control->node);
    amc_updaters_add(control);
    amc_listeners_add(control);
    amc_lookup_add(world, control);
    return control;
}

amc_control amc_control_add(amc_controlee owner, const amc_control_desc *desc) {
    const amc_control_node *control = amc_control_create(__func__, owner, desc, NULL);
    if (!control) return (amc_control){0};

    amc_control handle = {control->node.id};
    amc_context *context = amc_current_context();
    amc_phase outer = amc_enter_hook(context);
    if (desc->initialize) desc->initialize(handle);
    context->phase = outer;
    return handle;
}

bool amc_control_remove(amc_control control) {
    return amc_node_remove_handle(__func__, AMC_CONTROL, NULL, control.id);
}

amc_control amc_control_find(amc_controlee owner, const char *name) {
    amc_controlee_node *controlee = amc_node_get(__func__, AMC_CONTROLEE, NULL, owner.id, AMC_READ);
    if (!controlee || !amc_check_given(__func__, "name", name)) return (amc_control){0};
    amc_world *world = amc_current_world();
    const amc_control_node *control = amc_control_first(world, controlee, NULL, name);
    /* Of amc's own Controls, only machines are known by an amc_control. Bodies, sprites and the
     * like have handles of their own, and their data is not the user's. */
    if (!control && strcmp(name, AMC_MACHINE_NAME) == 0)
        control = amc_control_first(world, controlee, &amc_machine_class, NULL);
    return (amc_control){control ? control->node.id : 0};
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
