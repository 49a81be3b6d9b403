/* What the stepper knows of each shape. A shape's `hashid` is the number of its proxy. */
#ifndef AMC_STEPPER_BROAD_PHASE_PROXIES_H
#define AMC_STEPPER_BROAD_PHASE_PROXIES_H

#include "stepper/broad_phase/axis_map.h"
#include "stepper/broad_phase/tree.h"
#include "stepper/chipmunk/internals.h"

/* Bits, so that one test asks about both ends of a pair. */
typedef enum amc_role {
    AMC_ROLE_AWAKE = 1, /* dynamic or kinematic */
    AMC_ROLE_ASLEEP = 2,
    AMC_ROLE_STATIC = 4,
    AMC_ROLE_REMOVED = 8,
} amc_role;

typedef struct amc_proxy {
    amc_aabb aabb;        /* the shape's own box */
    amc_aabb fat_aabb;    /* in the tree: has room for the next few steps' motion */
    amc_aabb paired_aabb; /* `loose`, as it was when pairs were last found */
    cpShape *shape;       /* null once gone */
    union {
        /* An awake proxy has this index in the list of awake shapes. */
        uint32_t awake_index;
        /* A free proxy links to the next, as `first_free` does. */
        uint32_t next_free;
    };
    uint8_t role, shape_type; /* amc_role, cpShapeType */
    bool paired_as_static : 1;
    bool needs_hull : 1; /* a polygon that amc_manifold_find cannot take */
    /* Each of these says that it is in the list of that name. */
    bool to_reactivate : 1;
    bool moved;
} amc_proxy;

typedef struct amc_awake_shape {
    cpShape *shape;
    uint32_t id;
    uint32_t size; /* in bytes, as far as a step reads it */
} amc_awake_shape;

typedef struct amc_proxies {
    amc_heap *heap;
    AMC_ARRAY(amc_proxy) all;
    AMC_ARRAY(amc_awake_shape) awake;
    AMC_ARRAY(uint32_t) moved; /* since pairs were last found */
    /* This is one more than the first free id, or zero. An id is free once no pair names it. */
    uint32_t first_free;
    amc_forest forest;
    size_t live_count;

    /* These were not awake, and have since woken, moved or gone. */
    AMC_ARRAY(uint32_t) to_reactivate;

    /* Every box has been through these, unless they are empty, as they are near the origin. */
    amc_axis_map x_map, y_map;
} amc_proxies;

/* Makes room for the proxies below `count`. Apart from amc_proxies_add, nothing else allocates. */
bool amc_proxies_reserve(amc_proxies *proxies, size_t count);
void amc_proxies_free(amc_proxies *proxies);

/* Numbers the shape. False when out of memory. */
bool amc_proxies_add(amc_proxies *proxies, cpShape *shape, amc_role role);

/* Gives the shape a chosen number, which has been reserved. */
void amc_proxies_put(amc_proxies *proxies, uint32_t id, cpShape *shape, amc_role role);

/* Lets amc_proxies_add use an id that has no shape and is in no pair. */
void amc_proxies_release_id(amc_proxies *proxies, uint32_t id);

void amc_proxies_remove(amc_proxies *proxies, uint32_t id);
void amc_proxies_set_role(amc_proxies *proxies, uint32_t id, amc_role role);

/* Takes up the box that the shape has now. */
void amc_proxies_reindex(amc_proxies *proxies, uint32_t id);

/* The phase: brings every awake shape, and its proxy, to where its body is. */
void amc_proxies_update(amc_proxies *proxies, uint64_t step);

/* Fits the maps so that shapes of `size` can be told apart, and indexes every shape as if it were
 * new and in no pair. False when out of memory, after which the proxies can only be listed. */
bool amc_proxies_remap(amc_proxies *proxies, double size);

/* Once pairs have been found, and those of removed shapes dropped. */
void amc_proxies_clear_moved(amc_proxies *proxies);

amc_aabb amc_proxies_mapped_box(const amc_proxies *proxies, double left, double bottom,
                                double right, double top);

/* The sides are passed singly, so that the usual case can keep them in registers. */
static inline amc_aabb amc_proxies_box(const amc_proxies *proxies, cpBB bb) {
    if (__builtin_expect(proxies->x_map.count == 0, 1)) return amc_aabb_of(bb);
    return amc_proxies_mapped_box(proxies, bb.l, bb.b, bb.r, bb.t);
}

static inline bool amc_proxies_contain(const amc_proxies *proxies, const cpShape *shape) {
    return shape->hashid < proxies->all.count && proxies->all.items[shape->hashid].shape == shape;
}

#endif
