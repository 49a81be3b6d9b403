/* A change to a body's shapes, which either thread may ask for.
 *
 * Each thread has its own view of a body's colliders. Both start as the constant `first_colliders`,
 * and a thread copies those when it first has to change one. The thread that asks for a change
 * makes it in its own view at once, and sends it to the other, as a command or as an event.
 *
 * Two changes can cross on their way. So once a hook has changed a body, the physics thread sends
 * back the main thread's changes to it as well, and both views end as the physics thread has them.
 */
#ifndef AMC_BODY_SHAPE_CHANGE_H
#define AMC_BODY_SHAPE_CHANGE_H

#include "body/outline.h"
#include "body/shared_body.h"

typedef struct amc_shape_change {
    /* This is null if the change failed after it was queued. */
    amc_shared_body *shared;
    /* It applies to the colliders from `first` up to `end`. */
    uint32_t first, end;
    /* Each of these says that the fields of that name are to be set. */
    bool sets_disabled, sets_filter, sets_material, sets_outline;
    bool disabled;
    amc_filter filter;
    amc_material material;
    /* These two flags go with the outline. */
    bool sensor, one_way;
    /* This comes last, since only the points that are in use are queued. */
    amc_convex_outline outline;
} amc_shape_change;

/* Each of these three fills in the change for one public call. It logs an error and returns false
 * if the arguments are not allowed. */
bool amc_shape_change_enable(const char *function, amc_shared_body *shared, size_t index,
                             bool enabled, amc_shape_change *change);
bool amc_shape_change_refilter(const char *function, amc_shared_body *shared, size_t index,
                               amc_filter filter, amc_shape_change *change);
bool amc_shape_change_replace(const char *function, amc_shared_body *shared, size_t index,
                              const amc_shape *shape, amc_shape_change *change);

/* Returns how many bytes of a change have to be queued. */
static inline size_t amc_shape_change_size(const amc_shape_change *change) {
    return offsetof(amc_shape_change, outline.points) +
           change->outline.point_count * sizeof(amc_vec2);
}

/* Makes a change in one thread's view: `frame_colliders` or `tick_colliders`. When out of memory it
 * returns false, and has changed no collider. */
bool amc_colliders_change(amc_heap *heap, amc_collider **view, const amc_shape_change *change);

/* Frees what one thread's view has of its own. */
void amc_colliders_free(const amc_shared_body *shared, amc_collider *view);

#endif
