/* A proxy is what the broad phase knows of one shape. The shape's `hashid` is the proxy's id.
 *
 * The trees hold not a shape's own AABB but a *fat* one, with room for the next few steps' motion.
 * Most steps therefore change neither the trees nor the pairs. When a fat AABB does change, its
 * proxy is listed as *moved*, and the next step looks for its new pairs.
 *
 * Every list here has room for all the proxies, since Chipmunk's calls that fill them cannot
 * fail. */
#ifndef AMC_STEPPER_BROAD_PHASE_PROXIES_H
#define AMC_STEPPER_BROAD_PHASE_PROXIES_H

#include "stepper/broad_phase/axis_map.h"
#include "stepper/broad_phase/tree.h"
#include "stepper/chipmunk/internals.h"

/* Roles are bits, so that one test can ask about both proxies of a pair. */
typedef enum amc_role {
    /* The shape's body is dynamic and awake, or kinematic. */
    AMC_ROLE_AWAKE = 1,
    AMC_ROLE_ASLEEP = 2,
    AMC_ROLE_STATIC = 4,
    AMC_ROLE_REMOVED = 8,
} amc_role;

typedef struct amc_proxy {
    /* This is the shape's own box, or under sub-steps the box that it is about to sweep. */
    amc_aabb aabb;
    /* This is the box that the tree holds. */
    amc_aabb fat_aabb;
    /* This is `fat_aabb` as it was when pairs were last found. */
    amc_aabb paired_aabb;
    /* This is null once the shape has been removed. */
    cpShape *shape;
    union {
        /* An awake proxy has this index in the list of awake shapes. */
        uint32_t awake_index;
        /* A free proxy links to the next, as `first_free` does. */
        uint32_t next_free;
    };
    /* These are an amc_role and a cpShapeType. */
    uint8_t role, shape_type;
    bool paired_as_static : 1;
    /* The shape is a polygon that amc_manifold_find cannot take, and collides as its hull. */
    bool needs_hull : 1;
    /* The shape has been added, reindexed, put to sleep or woken since the sub-steps last saw it.
     */
    bool edited : 1;
    /* This flag and the next each say that the proxy is in the list of the same name. */
    bool to_reactivate : 1;
    bool moved;
} amc_proxy;

typedef struct amc_awake_shape {
    cpShape *shape;
    uint32_t id;
    /* A step reads this many bytes of the shape. */
    uint32_t size;
} amc_awake_shape;

typedef struct amc_proxies {
    amc_heap *heap;
    AMC_ARRAY(amc_proxy) all;
    AMC_ARRAY(amc_awake_shape) awake;
    /* The fat AABBs of these proxies have changed since pairs were last found. */
    AMC_ARRAY(uint32_t) moved;
    /* This is one more than the first free id, or zero. An id is free once no pair names it. */
    uint32_t first_free;
    amc_forest forest;
    size_t live_count;
    /* Nothing that Chipmunk has worked out for a shape is trusted. */
    bool is_portable;
    /* Some proxy may be marked as edited. */
    bool any_edited;
    /* The sub-steps have found that most shapes are near others. */
    bool is_crowded;

    /* These proxies were not awake, and have since woken, moved or been removed. */
    AMC_ARRAY(uint32_t) to_reactivate;

    /* Every AABB has been through these maps, unless they are empty, as they are near the
     * origin. */
    amc_axis_map x_map, y_map;
} amc_proxies;

/* Makes room for the ids below `count`. Returns false when out of memory. */
bool amc_proxies_reserve(amc_proxies *proxies, size_t count);
void amc_proxies_free(amc_proxies *proxies);

/* Gives the shape a proxy with a free id. Returns false when out of memory. */
bool amc_proxies_add(amc_proxies *proxies, cpShape *shape, amc_role role);

/* Gives the shape a proxy with a chosen id, which has been reserved. It allocates nothing. */
void amc_proxies_put(amc_proxies *proxies, uint32_t id, cpShape *shape, amc_role role);

/* Lets amc_proxies_add use an id that has no shape and is in no pair. */
void amc_proxies_release_id(amc_proxies *proxies, uint32_t id);

void amc_proxies_remove(amc_proxies *proxies, uint32_t id);
void amc_proxies_set_role(amc_proxies *proxies, uint32_t id, amc_role role);

/* Takes up the box that the proxy's shape has now. */
void amc_proxies_reindex(amc_proxies *proxies, uint32_t id);

/* Brings every awake shape, and its proxy, to where its body is. */
void amc_proxies_update(amc_proxies *proxies, uint64_t step);

/* Shrinks this step's share of the fat AABBs that are too large. amc_proxies_update ends so. */
void amc_proxies_shrink_some(amc_proxies *proxies, uint64_t step);

/* Gives a proxy a new fat AABB around its box. */
void amc_proxies_refit(amc_proxies *proxies, uint32_t id);

/* Adds to a proxy's box. No pair ends by this, so new ones can be found without culling. */
void amc_proxies_grow_aabb(amc_proxies *proxies, uint32_t id, const cpBB *bb);

/* Fits the axis maps so that shapes of `size` can be told apart, and inserts every proxy as if it
 * were new and in no pair. Returns false when out of memory, after which the proxies can only be
 * listed. */
bool amc_proxies_remap(amc_proxies *proxies, double size);

/* Empties the list of moved proxies, and frees the ids of the removed ones. Pairs must have been
 * found and culled. */
void amc_proxies_clear_moved(amc_proxies *proxies);

amc_aabb amc_proxies_mapped_box(const amc_proxies *proxies, double left, double bottom,
                                double right, double top);

/* Converts a box of Chipmunk's to the trees' coordinates. It passes the sides on singly, so that
 * the usual case can keep them in registers. */
static inline amc_aabb amc_proxies_box(const amc_proxies *proxies, cpBB bb) {
    if (__builtin_expect(proxies->x_map.count == 0, 1)) return amc_aabb_of(bb);
    return amc_proxies_mapped_box(proxies, bb.l, bb.b, bb.r, bb.t);
}

/* Gives an awake proxy a box that holds its shape. */
static inline void amc_proxies_set_aabb(amc_proxies *proxies, uint32_t id, cpBB bb) {
    amc_proxy *proxy = &proxies->all.items[id];
    proxy->aabb = amc_proxies_box(proxies, bb);
    if (!amc_aabb_contains(proxy->fat_aabb, proxy->aabb)) amc_proxies_refit(proxies, id);
}

static inline bool amc_proxies_contain(const amc_proxies *proxies, const cpShape *shape) {
    return shape->hashid < proxies->all.count && proxies->all.items[shape->hashid].shape == shape;
}

#endif
