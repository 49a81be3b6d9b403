#include "world/world.h"

#include <amc/internal/hash.h>

static const amc_transform IDENTITY = {.scale = {1, 1}};

static amc_controlee_node *get(const char *function, amc_controlee controlee, amc_access access) {
    return amc_node_get(function, AMC_CONTROLEE, NULL, controlee.id, access);
}

/* Returns how many generations are below a Controlee. It visits every descendant, and makes each
 * `height_bound` exact. */
static size_t measure_height(amc_controlee_node *controlee) {
    size_t height = 0;
    for (amc_link *link = controlee->children.first; link; link = link->next) {
        size_t through_child = 1 + measure_height(AMC_MEMBER(link, amc_controlee_node, child));
        if (through_child > height) height = through_child;
    }
    controlee->height_bound = (uint16_t)height;
    return height;
}

/* Checks that `parent` may be given a child. `child` is null for a Controlee that is still to be
 * made. */
static bool check_parent(const char *function, amc_controlee_node *child,
                         const amc_controlee_node *parent) {
    if (child && child->body)
        return amc_refuse(function, "a Controlee with a body cannot have a parent; use a joint");
    size_t depth = 0;
    for (; parent; parent = parent->parent, depth++) {
        if (parent == child)
            return amc_refuse(function, "parent is the Controlee itself, or a descendant of it");
    }
    if (child && depth + child->height_bound > AMC_MAX_PARENT_DEPTH) depth += measure_height(child);
    return amc_check_size(function, "the number of ancestors", depth, AMC_MAX_PARENT_DEPTH);
}

static void reparent(amc_controlee_node *child, amc_controlee_node *parent) {
    if (child->parent) {
        amc_list_unlink(&child->parent->children, &child->child);
        child->parent->node.dependants--;
    }
    child->parent = parent;
    if (parent) {
        amc_list_append(&parent->children, &child->child);
        parent->node.dependants++;
    }
    for (; parent && parent->height_bound <= child->height_bound; parent = parent->parent) {
        parent->height_bound = (uint16_t)(child->height_bound + 1);
        child = parent;
    }
}

amc_controlee_node *amc_controlee_create(const char *function, amc_manager manager,
                                         const amc_controlee_desc *desc) {
    amc_manager_node *owner = amc_node_get(function, AMC_MANAGER, NULL, manager.id, AMC_EXTEND);
    if (!owner || !amc_check_vector(function, "position", desc->position, AMC_MAX_COORDINATE) ||
        !amc_check_magnitude(function, "angle", desc->angle, AMC_MAX_COORDINATE) ||
        !amc_check_vector(function, "scale", desc->scale, AMC_MAX_COORDINATE)) {
        return NULL;
    }
    amc_controlee_node *parent = desc->parent.id ? get(function, desc->parent, AMC_EXTEND) : NULL;
    if (desc->parent.id && (!parent || !check_parent(function, NULL, parent))) return NULL;

    amc_world *world = amc_current_world();
    amc_controlee_node *controlee =
        amc_node_allocate(function, world, AMC_CONTROLEE, &owner->node, desc->data);
    if (!controlee) return NULL;
    if (!amc_name_assign(world, controlee, desc->name)) {
        amc_node_free(world, &controlee->node);
        amc_out_of_memory(function);
        return NULL;
    }

    amc_vec2 scale = {desc->scale.x != 0 ? desc->scale.x : 1,
                      desc->scale.y != 0 ? desc->scale.y : 1};
    controlee->transform = (amc_transform){desc->position, desc->angle, scale};
    controlee->hidden = desc->hidden;
    controlee->cleanup = desc->cleanup;
    reparent(controlee, parent);
    owner->live_controlees++;
    amc_node_link(world, &controlee->node);
    return controlee;
}

amc_controlee amc_controlee_add(amc_manager manager, const amc_controlee_desc *desc) {
    static const amc_controlee_desc defaults;
    const amc_controlee_node *controlee =
        amc_controlee_create(__func__, manager, desc ? desc : &defaults);
    return (amc_controlee){controlee ? controlee->node.id : 0};
}

bool amc_controlee_remove(amc_controlee controlee) {
    return amc_node_remove_handle(__func__, AMC_CONTROLEE, NULL, controlee.id);
}

amc_controlee amc_controlee_next(amc_controlee controlee) {
    const amc_controlee_node *node = get(__func__, controlee, AMC_READ);
    const amc_node *next = node ? amc_live_node(node->node.sibling.next) : NULL;
    return (amc_controlee){next ? next->id : 0};
}

bool amc_controlee_is_alive(amc_controlee controlee) {
    return amc_node_is_alive(__func__, AMC_CONTROLEE, NULL, controlee.id);
}

void *amc_controlee_data(amc_controlee controlee) {
    const amc_controlee_node *node = get(__func__, controlee, AMC_READ);
    return node ? node->node.data : NULL;
}

amc_manager amc_controlee_manager(amc_controlee controlee) {
    const amc_controlee_node *node = get(__func__, controlee, AMC_READ);
    return (amc_manager){node ? node->node.owner->id : 0};
}

amc_transform amc_controlee_transform(amc_controlee controlee) {
    const amc_controlee_node *node = get(__func__, controlee, AMC_READ);
    return node ? node->transform : IDENTITY;
}

amc_vec2 amc_controlee_position(amc_controlee controlee) {
    const amc_controlee_node *node = get(__func__, controlee, AMC_READ);
    return node ? node->transform.position : IDENTITY.position;
}

amc_transform amc_controlee_node_world(const amc_controlee_node *controlee) {
    amc_transform world = controlee->transform;
    for (const amc_controlee_node *parent = controlee->parent; parent; parent = parent->parent) {
        amc_transform outer = parent->transform;
        /* In a mirror, turns go the other way. */
        bool mirrored = (outer.scale.x < 0) != (outer.scale.y < 0);
        world.position = amc_transform_point(outer, world.position);
        world.angle = outer.angle + (mirrored ? -world.angle : world.angle);
        world.scale = amc_v2(world.scale.x * outer.scale.x, world.scale.y * outer.scale.y);
    }
    return world;
}

amc_transform amc_controlee_world_transform(amc_controlee controlee) {
    const amc_controlee_node *node = get(__func__, controlee, AMC_READ);
    return node ? amc_controlee_node_world(node) : IDENTITY;
}

static bool teleport(const char *function, const amc_controlee_node *node, const amc_vec2 *position,
                     const double *angle) {
    return !node->body || node->body->removed ||
           node->body->class->teleport(function, amc_current_world()->app, node->body, position,
                                       angle);
}

bool amc_controlee_set_position(amc_controlee controlee, amc_vec2 position) {
    amc_controlee_node *node = get(__func__, controlee, AMC_CHANGE);
    if (!node || !amc_check_vector(__func__, "position", position, AMC_MAX_COORDINATE) ||
        !teleport(__func__, node, &position, NULL)) {
        return false;
    }
    node->transform.position = position;
    return true;
}

bool amc_controlee_set_angle(amc_controlee controlee, double angle) {
    amc_controlee_node *node = get(__func__, controlee, AMC_CHANGE);
    if (!node || !amc_check_magnitude(__func__, "angle", angle, AMC_MAX_COORDINATE) ||
        !teleport(__func__, node, NULL, &angle)) {
        return false;
    }
    node->transform.angle = angle;
    return true;
}

bool amc_controlee_set_scale(amc_controlee controlee, amc_vec2 scale) {
    amc_controlee_node *node = get(__func__, controlee, AMC_CHANGE);
    if (!node || !amc_check_vector(__func__, "scale", scale, AMC_MAX_COORDINATE)) return false;
    node->transform.scale = scale;
    return true;
}

bool amc_controlee_set_visible(amc_controlee controlee, bool visible) {
    amc_controlee_node *node = get(__func__, controlee, AMC_CHANGE);
    if (node) node->hidden = !visible;
    return node != NULL;
}

bool amc_controlee_node_visible(const amc_controlee_node *controlee) {
    while (controlee && !controlee->hidden) controlee = controlee->parent;
    return !controlee;
}

bool amc_controlee_is_visible(amc_controlee controlee) {
    const amc_controlee_node *node = get(__func__, controlee, AMC_READ);
    return node && amc_controlee_node_visible(node);
}

bool amc_controlee_set_parent(amc_controlee controlee, amc_controlee parent) {
    amc_controlee_node *child = get(__func__, controlee, AMC_EXTEND);
    if (!child) return false;
    amc_controlee_node *new_parent = parent.id ? get(__func__, parent, AMC_EXTEND) : NULL;
    if (parent.id && (!new_parent || !check_parent(__func__, child, new_parent))) return false;
    reparent(child, new_parent);
    return true;
}

amc_controlee amc_controlee_parent(amc_controlee controlee) {
    const amc_controlee_node *node = get(__func__, controlee, AMC_READ);
    return (amc_controlee){node && node->parent ? node->parent->node.id : 0};
}

uint64_t amc_world_hash_transforms(const amc_world *world, uint64_t hash) {
    AMC_EACH_LIVE (amc_manager_node, manager, world->managers) {
        AMC_EACH_LIVE (amc_controlee_node, controlee, manager->controlees) {
            hash = amc_hash_double(hash, controlee->transform.position.x);
            hash = amc_hash_double(hash, controlee->transform.position.y);
            hash = amc_hash_double(hash, controlee->transform.angle);
        }
    }
    return hash;
}
