/* A *shared body* is the part of a body that both threads reach: its constants, its colliders, and
 * a few fields that belong to one thread or the other. Commands and events name a body by it.
 *
 * The thread that adds the body builds it. The main thread frees it, once it has taken a
 * publication, and every event, from after the body left the space. */
#ifndef AMC_BODY_SHARED_BODY_H
#define AMC_BODY_SHARED_BODY_H

#include "body/mass.h"

#include <amc/internal/node.h>

/* This is the `slot` of a body that is not in the body cache. */
#define AMC_NO_SLOT UINT32_MAX

/* No force, torque, impulse, stiffness or damping may be greater than this. */
#define AMC_MAX_FORCE 1e18

/* These are the Chipmunk collision types of amc's shapes. A shape is *listened to* if a Control of
 * its Controlee has a contact hook, or if it is a mover's, is one-way or has an open seam. A joined
 * shape is a link or a faced polygon. A pair of plain shapes has no handler, and so costs amc
 * nothing. A replaced shape touches nothing, and waits to be taken out of the space. */
enum { AMC_PLAIN_SHAPE, AMC_JOINED_SHAPE, AMC_LISTENED_TO, AMC_REPLACED_SHAPE };

typedef struct amc_shared_body {
    /* This first group of fields is constant. What `cp` points to belongs to the physics thread,
     * and shares one block of memory with this struct. */
    cpBody *cp;
    amc_mass mass;
    uint32_t collider_count;
    bool bullet, fixed_rotation;
    /* Its space has sub-steps, so its pose must have the same bits on every platform. */
    bool has_substeps;
    /* This is null unless the body was added as a mover. */
    struct amc_shared_mover *mover;
    /* This is null unless the body is a grid, which has no colliders here; see grid/grid.h. */
    struct amc_grid *grid;

    /* The fields from here to the end of the union belong to the main thread. */
    amc_body_type type;
    /* This is its index in the body cache, or AMC_NO_SLOT. */
    uint32_t slot;
    /* This is the body's Control. It is null for a spawned body that has no Controlee. */
    amc_node *node;
    /* These are the colliders as the main thread knows them; see shape_change.h. */
    amc_collider *frame_colliders;
    /* This lists an amc_joint_end for each of its live joints. */
    amc_list joints;
    /* Contacts with a greater serial began after its removal, and are not delivered. */
    uint64_t last_contact;
    union {
        /* A body that has a node has the commits that carry its latest teleports. */
        struct {
            uint64_t moved_by, turned_by;
        };
        /* A discarded body has the commit that removes it, and the next in the body cache's
         * list. */
        struct {
            uint64_t discarded_by;
            struct amc_shared_body *next_discarded;
        };
    };

    /* This is the node's serial, by which queries order their hits. It is constant once there is a
     * node. */
    uint64_t serial;

    /* The fields from here on belong to the physics thread. This is its copy of `node`, which is
     * null until a spawned body is adopted. That thread reads only the ids and owners, which are
     * constant, and the Controlee's tick side. */
    const amc_node *tick_node;
    amc_collider *tick_colliders;
    double gravity_scale, drag;

    /* Both threads start with these colliders, which are constant. Their points follow them, in the
     * same block. */
    amc_collider first_colliders[];
} amc_shared_body;

/* The physics thread calls this. It returns null for a body that has no Controlee yet. */
static inline amc_controlee_tick_side *amc_owner_tick_side(const amc_shared_body *shared) {
    return shared->tick_node ? &amc_owner_of(shared->tick_node)->tick_side : NULL;
}

/* Checks a descriptor, and makes the shared body with its cpBody and cpShapes, outside any space.
 * On failure it logs an error and returns null. Either thread may call it. */
amc_shared_body *amc_shared_body_new(const char *function, amc_heap *heap,
                                     const amc_body_desc *desc, amc_pose pose, bool has_substeps);
void amc_shared_body_free(amc_shared_body *shared);

/* Moves the cpBody's origin, once it has its angle and its centre of mass. */
void amc_shared_body_set_position(const amc_shared_body *shared, cpVect origin);

/* Gives the cpBody a type and the mass that goes with it, and leaves its origin where it is. It
 * must be awake, and must be in no space if it is to be static. */
void amc_shared_body_apply_type(const amc_shared_body *shared, amc_body_type type);

/* Sets the collision types of the shapes, and wakes the body, so that the contacts it already has
 * are reported. */
void amc_shared_body_set_listened_to(const amc_shared_body *shared, bool listened_to);

/* Gives the cpBody the velocity function that its `gravity_scale` and `drag` call for. */
void amc_shared_body_apply_gravity_and_drag(const amc_shared_body *shared);

/* Each of these logs an error and returns false for a value that is not allowed. */
bool amc_check_body_type(const char *function, amc_body_type type);
bool amc_check_gravity_scale(const char *function, const char *field, double scale);
bool amc_check_drag(const char *function, double drag);
bool amc_check_is_grid(const char *function, const amc_shared_body *shared);
bool amc_check_is_no_grid(const char *function, const amc_shared_body *shared);
bool amc_check_thickness(const char *function, const amc_shared_body *shared,
                         const amc_shape *shape);

void amc_collider_points_to_chipmunk(const amc_collider *collider, cpVect *points);

/* Makes a collider's Chipmunk shape, outside any space, or returns null when out of memory. */
cpShape *amc_shape_for_collider(amc_heap *heap, const amc_shared_body *shared,
                                const amc_collider *collider, uint32_t index);

/* Gives a new shape its collider's flags and filter, and the index by which amc finds that. */
void amc_shape_follow_collider(cpShape *shape, const amc_shared_body *shared,
                               const amc_collider *collider, uint32_t index);
void amc_shape_apply_material(cpShape *shape, const amc_material *material);

/* Only the physics thread may call this. */
static inline uint32_t amc_collider_index(const amc_collider *collider) {
    return (uint32_t)(uintptr_t)cpShapeGetUserData(collider->shape);
}

static inline cpCollisionType amc_collision_type_of(const amc_collider *collider,
                                                    bool listened_to) {
    if (listened_to || collider->one_way || collider->has_open_seam) return AMC_LISTENED_TO;
    return collider->is_link || collider->is_faced ? AMC_JOINED_SHAPE : AMC_PLAIN_SHAPE;
}

static inline amc_filter amc_filter_with_default(amc_filter filter) {
    if (!filter.categories) filter.categories = 1;
    return filter;
}

/* A collider that is switched off stays in the space, with a filter that lets nothing touch it. */
static inline cpShapeFilter amc_chipmunk_filter_of(const amc_collider *collider) {
    amc_filter filter = collider->filter;
    return collider->disabled ? CP_SHAPE_FILTER_NONE
                              : cpShapeFilterNew(filter.group, filter.categories, ~filter.ignores);
}

static inline cpBB amc_bounds_to_chipmunk(amc_bounds box) {
    return cpBBNew(box.min.x, box.min.y, box.max.x, box.max.y);
}

/* Reads the cpBody, on the physics thread. Returns false if it has diverged. */
static inline bool amc_read_motion(const amc_shared_body *shared, amc_motion *motion) {
    bool sleeping;
    return amc_cp_body_read(shared->cp, motion, &sleeping);
}

/* amc keeps numbers in Chipmunk's user data, and never pointers. So the user data of a user's own
 * object, which may be anything, is never followed. */
static inline void *amc_number_as_pointer(uint64_t number) {
    return (void *)(uintptr_t)number; /* NOLINT(performance-no-int-to-ptr) */
}

#endif
