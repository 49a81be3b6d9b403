#include "animator/animator.h"
#include "world/tick_side.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

static amc_manager_node *get(const char *function, amc_manager manager, amc_access access) {
    return amc_node_get(function, AMC_MANAGER, NULL, manager.id, access);
}

static amc_manager_node *find(const amc_world *world, const char *id) {
    const amc_table_entry *entry = amc_table_find(&world->manager_ids, id, strlen(id));
    return entry ? entry->value : NULL;
}

static bool check_id(const char *function, const amc_world *world, const char *id) {
    if (!amc_check_size(function, "the length of id", strlen(id), AMC_MAX_NAME_BYTES)) return false;
    return !find(world, id) || amc_refuse(function, "id \"%s\" is taken; it must be unique", id);
}

static void generate_id(amc_world *world, char *id, size_t size) {
    uint64_t serials = world->last_serial - world->serials_before;
    if (world->last_generated_id < serials) world->last_generated_id = serials;
    do {
        snprintf(id, size, "manager-%" PRIu64, ++world->last_generated_id);
    } while (find(world, id));
}

static bool add_refresh(const char *function, amc_world *world, amc_manager_node *manager,
                        const amc_manager_desc *desc, const char *id) {
    if (!desc->refresh) return true;
    amc_control_desc as_control = {.name = id, .refresh = desc->refresh, .local = desc->local};
    manager->kind = amc_kind_acquire(function, world, &as_control);
    return manager->kind &&
           amc_tick_side_create(function, world, &manager->node, manager->kind, &as_control);
}

amc_manager_node *amc_manager_create(const char *function, const amc_manager_desc *desc,
                                     const amc_class *class) {
    amc_world *world = amc_world_get(function, AMC_EXTEND);
    if (!world) return NULL;
    char generated[32];
    if (!desc->id) generate_id(world, generated, sizeof generated);
    const char *id = desc->id ? desc->id : generated;
    if (!check_id(function, world, id)) return NULL;

    amc_manager_node *manager = amc_node_allocate(function, world, AMC_MANAGER, NULL, desc->data);
    if (!manager) return NULL;
    size_t length = strlen(id);
    manager->id = amc_allocate(world->heap, length + 1);
    amc_table_entry *entry =
        manager->id ? amc_table_insert(world->heap, &world->manager_ids, id, length) : NULL;
    if (!entry) amc_out_of_memory(function);
    if (!entry || !add_refresh(function, world, manager, desc, desc->id)) {
        if (entry) amc_table_remove(&world->manager_ids, entry);
        amc_free(manager->id);
        amc_node_free(world, &manager->node);
        return NULL;
    }

    entry->value = manager;
    manager->desc = *desc;
    manager->desc.id = memcpy(manager->id, id, length + 1);
    manager->node.class = class;
    amc_node_link(world, &manager->node);
    return manager;
}

amc_manager amc_manager_add(const amc_manager_desc *desc) {
    static const amc_manager_desc defaults;
    const amc_manager_node *manager = amc_manager_create(__func__, desc ? desc : &defaults, NULL);
    if (!manager) return (amc_manager){0};

    amc_manager handle = {manager->node.id};
    amc_context *context = amc_current_context();
    amc_phase outer = amc_enter_hook(context);
    if (manager->desc.initialize) manager->desc.initialize(handle);
    context->phase = outer;
    return handle;
}

bool amc_manager_remove(amc_manager manager) {
    return amc_node_remove_handle(__func__, AMC_MANAGER, NULL, manager.id);
}

amc_manager amc_manager_find(const char *id) {
    const amc_world *world = amc_world_get(__func__, AMC_READ);
    const amc_manager_node *manager =
        world && amc_check_given(__func__, "id", id) ? find(world, id) : NULL;
    return (amc_manager){manager ? manager->node.id : 0};
}

bool amc_manager_is_alive(amc_manager manager) {
    return amc_node_is_alive(__func__, AMC_MANAGER, NULL, manager.id);
}

const char *amc_manager_id(amc_manager manager) {
    const amc_manager_node *node = get(__func__, manager, AMC_READ);
    return node ? node->id : "";
}

void *amc_manager_data(amc_manager manager) {
    const amc_manager_node *node = get(__func__, manager, AMC_READ);
    return node ? node->node.data : NULL;
}

bool amc_manager_set_paused(amc_manager manager, bool paused) {
    amc_manager_node *node = get(__func__, manager, AMC_CHANGE);
    if (!node || node->paused == paused) return node != NULL;
    node->paused = paused;
    if (node->animator) amc_animator_sync_glides(node->animator);
    return true;
}

bool amc_manager_is_paused(amc_manager manager) {
    const amc_manager_node *node = get(__func__, manager, AMC_READ);
    return node && node->paused;
}

size_t amc_manager_count(amc_manager manager) {
    const amc_manager_node *node = get(__func__, manager, AMC_READ);
    return node ? node->live_controlees : 0;
}

amc_controlee amc_manager_first(amc_manager manager) {
    const amc_manager_node *node = get(__func__, manager, AMC_READ);
    const amc_node *first = node ? amc_live_node(node->controlees.first) : NULL;
    return (amc_controlee){first ? first->id : 0};
}
