#include "world/node.h"

#include "base/bytes.h"

static const char *const NOUNS[AMC_NODE_TYPES] = {"Manager", "Controlee", "Control"};

void amc_world_init(amc_world *world) {
    amc_pool_init(&world->pools[AMC_MANAGER], sizeof(amc_manager_node));
    amc_pool_init(&world->pools[AMC_CONTROLEE], sizeof(amc_controlee_node));
    amc_pool_init(&world->pools[AMC_CONTROL], sizeof(amc_control_node));
}

void amc_world_free(amc_world *world) {
    for (size_t type = 0; type < AMC_NODE_TYPES; type++) amc_pool_free(&world->pools[type]);
    amc_table_free(&world->manager_ids, NULL);
    amc_table_free(&world->names, free);
    amc_table_free(&world->control_index, NULL);
    amc_table_free(&world->kinds.table, free);
}

static amc_node *find(const amc_app *app, amc_node_type type, const amc_class *class, uint64_t id) {
    amc_node *node = amc_pool_find(&app->world.pools[type], id);
    return node && (!class || node->class == class) ? node : NULL;
}

void *amc_node_get(const char *function, amc_node_type type, const amc_class *class, uint64_t id,
                   amc_access access) {
    const amc_app *app = amc_app_get(function, access);
    if (!app) return NULL;
    amc_node *node = find(app, type, class, id);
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
    const amc_app *app = amc_app_get(function, AMC_READ);
    const amc_node *node = app ? find(app, type, class, id) : NULL;
    return node && !node->removed;
}

void *amc_node_allocate(const char *function, amc_app *app, amc_node_type type, amc_node *owner,
                        amc_data data) {
    if (!amc_check_size(function, "data.size", data.size, AMC_MAX_DATA_SIZE)) return NULL;
    void *copy = data.size ? malloc(data.size) : NULL;
    amc_node *node = copy || !data.size ? amc_pool_take(&app->world.pools[type]) : NULL;
    if (!node) {
        free(copy);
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

void amc_node_free(amc_app *app, amc_node *node) {
    if (node->type == AMC_CONTROL)
        amc_kind_release(&app->world.kinds, ((amc_control_node *)node)->kind);
    if (node->type == AMC_MANAGER)
        amc_kind_release(&app->world.kinds, ((amc_manager_node *)node)->kind);
    if (node->has_agent) free(node->physics_side);
    if (node->owns_data) free(node->data);
    amc_pool_release(&app->world.pools[node->type], node);
}

amc_list *amc_node_siblings(amc_app *app, const amc_node *node) {
    if (node->type == AMC_CONTROL) return &amc_owner_of(node)->controls;
    if (node->type == AMC_CONTROLEE) return &((amc_manager_node *)node->owner)->controlees;
    return &app->world.managers;
}

void amc_node_link(amc_app *app, amc_node *node) {
    node->serial = ++app->world.last_serial;
    app->world.controlees_added += node->type == AMC_CONTROLEE;
    amc_list_append(amc_node_siblings(app, node), &node->sibling);
    if (node->owner) node->owner->dependants++;
}

amc_phase amc_enter_hook(amc_app *app) {
    amc_phase outer = app->phase;
    if (outer == AMC_PHASE_IDLE) app->phase = AMC_PHASE_UPDATING;
    return outer;
}
