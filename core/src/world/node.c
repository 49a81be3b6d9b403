#include "world/tick_side.h"

#include <amc/internal/bytes.h>

static const char *const NOUNS[AMC_NODE_TYPES] = {"Manager", "Controlee", "Control"};

void amc_world_init(amc_world *world, amc_context *context, amc_handoff *handoff, amc_app *app) {
    *world = (amc_world){context, context->heap, handoff, app};
    amc_pool_init(&world->pools[AMC_MANAGER], world->heap, sizeof(amc_manager_node));
    amc_pool_init(&world->pools[AMC_CONTROLEE], world->heap, sizeof(amc_controlee_node));
    amc_pool_init(&world->pools[AMC_CONTROL], world->heap, sizeof(amc_control_node));
}

void amc_world_free(amc_world *world) {
    AMC_ASSERT(!world->managers.first && !world->first_removed);
    for (size_t type = 0; type < AMC_NODE_TYPES; type++) amc_pool_free(&world->pools[type]);
    amc_table_free(&world->manager_ids, NULL);
    amc_table_free(&world->names, amc_free);
    amc_table_free(&world->control_index, NULL);
    amc_table_free(&world->kinds.table, amc_free);
}

amc_world *amc_world_get(const char *function, amc_access access) {
    const amc_context *context = amc_context_get(function, access);
    return context ? context->world : NULL;
}

amc_list amc_world_managers(const amc_world *world) {
    return world->managers;
}

void *amc_node_find(const amc_world *world, amc_node_type type, uint64_t id) {
    return amc_pool_find(&world->pools[type], id);
}

static amc_node *find(const amc_world *world, amc_node_type type, const amc_class *class,
                      uint64_t id) {
    amc_node *node = amc_node_find(world, type, id);
    return node && (!class || node->class == class) ? node : NULL;
}

void *amc_node_get(const char *function, amc_node_type type, const amc_class *class, uint64_t id,
                   amc_access access) {
    const amc_world *world = amc_world_get(function, access);
    if (!world) return NULL;
    amc_node *node = find(world, type, class, id);
    if (node && !(node->removed && access >= AMC_COMMAND)) return node;

    const char *noun = class ? class->noun : NOUNS[type];
    if (node) {
        amc_log_refusal(function, "the %s has been removed", noun);
    } else if (id) {
        amc_log_refusal(
            function,
            "the handle is stale: it is not a %s of this Application, or that has been cleaned up",
            noun);
    } else {
        amc_log_refusal(function, "the %s is null", noun);
    }
    return NULL;
}

bool amc_node_is_alive(const char *function, amc_node_type type, const amc_class *class,
                       uint64_t id) {
    const amc_world *world = amc_world_get(function, AMC_READ);
    const amc_node *node = world ? find(world, type, class, id) : NULL;
    return node && !node->removed;
}

void *amc_node_allocate(const char *function, amc_world *world, amc_node_type type, amc_node *owner,
                        amc_data data) {
    if (!amc_check_size(function, "data.size", data.size, AMC_MAX_DATA_SIZE)) return NULL;
    void *copy = data.size ? amc_allocate(world->heap, data.size) : NULL;
    amc_node *node = copy || !data.size ? amc_pool_take(&world->pools[type]) : NULL;
    if (!node) {
        amc_free(copy);
        amc_out_of_memory(function);
        return NULL;
    }
    if (copy) amc_copy_bytes(copy, data.bytes, data.size);
    node->type = (uint8_t)type;
    node->owner = owner;
    node->data = copy ? copy : amc_borrowed(data);
    node->owns_data = copy != NULL;
    return node;
}

void amc_node_free(amc_world *world, amc_node *node) {
    if (node->type == AMC_CONTROL) amc_kind_release(world, ((amc_control_node *)node)->kind);
    if (node->type == AMC_MANAGER) amc_kind_release(world, ((amc_manager_node *)node)->kind);
    if (node->has_tick_side) amc_tick_side_free(node->tick_object);
    if (node->owns_data) amc_free(node->data);
    amc_pool_release(&world->pools[node->type], node);
}

amc_list *amc_node_siblings(amc_world *world, const amc_node *node) {
    if (node->type == AMC_CONTROL) return &amc_owner_of(node)->controls;
    if (node->type == AMC_CONTROLEE) return &((amc_manager_node *)node->owner)->controlees;
    return &world->managers;
}

void amc_node_link(amc_world *world, amc_node *node) {
    AMC_ASSERT(!node->serial && !(node->owner && node->owner->removed));
    node->serial = ++world->last_serial;
    world->controlees_added += node->type == AMC_CONTROLEE;
    amc_list_append(amc_node_siblings(world, node), &node->sibling);
    if (node->owner) node->owner->dependants++;
}
