#include "stepper/probe.h"

#include "stepper/chipmunk/arbiters.h"
#include "stepper/collision/hidden_edges.h"
#include "stepper/collision/proximity.h"
#include "stepper/narrow_phase/manifold.h"
#include "stepper/spatial_index.h"
#include "stepper/takeover.h"

/* Returns null when out of memory. */
static cpArbiter *new_arbiter(cpSpace *space, cpShape *a, cpShape *b) {
    amc_stepper *stepper = amc_stepper_of(space);
    if (!stepper) return amc_arbiter_new(AMC_SCRATCH, space, a, b);
    amc_pairs *pairs = &stepper->pairs;
    if (!amc_array_reserve(stepper->heap, &pairs->unpaired, pairs->unpaired.count + 1)) return NULL;
    return pairs->unpaired.items[pairs->unpaired.count++] =
               amc_arbiter_new(stepper->heap, space, a, b);
}

static amc_touch begin_contact(cpSpace *space, cpArbiter *arbiter, const amc_manifold *found) {
    struct cpContact points[CP_MAX_CONTACTS_PER_ARBITER];
    for (int i = 0; i < found->count; i++)
        points[i] = (struct cpContact){found->points[i].on_a, found->points[i].on_b};
    struct cpCollisionInfo info = {arbiter->a, arbiter->b, 0, found->normal, found->count, points};
    return amc_touch_begin(space, arbiter, &info);
}

amc_touch amc_probe(cpSpace *space, cpShape *a, cpShape *b) {
    /* Before its first step, a stepper would separate this contact as it took the others over. */
    if (amc_stepper_of(space)) amc_take_over(amc_stepper_of(space));

    /* A pair's arbiter has to keep its shapes in the pair's order. */
    cpArbiter *arbiter = amc_arbiter_find(space, a, b);
    if (arbiter ? arbiter->a == b : a->klass->type > b->klass->type) {
        cpShape *first = b;
        b = a;
        a = first;
    }
    amc_manifold found;
    amc_manifold_find_for_any(a, b, &found);
    if (found.count && !arbiter) arbiter = new_arbiter(space, a, b);
    if (!found.count || !arbiter) return AMC_TOUCH_NONE;
    return begin_contact(space, arbiter, &found);
}

bool amc_normal_between(const cpShape *from, const cpShape *to, double margin, cpVect *normal) {
    bool is_swapped = from->klass->type > to->klass->type;
    amc_polygon_copy storage[2];
    const cpShape *a = amc_as_convex(is_swapped ? to : from, &storage[0]);
    const cpShape *b = amc_as_convex(is_swapped ? from : to, &storage[1]);
    amc_manifold found = {0};
    if (a && b) amc_proximity_find(a, b, margin, &found);
    *normal = is_swapped ? cpvneg(found.normal) : found.normal;
    return found.count > 0;
}

bool amc_arbiter_heed_faces(cpArbiter *arbiter) {
    amc_polygon_copy storage[2];
    const cpShape *a = amc_as_convex(arbiter->a, &storage[0]);
    const cpShape *b = amc_as_convex(arbiter->b, &storage[1]);
    if (!a || !b) return true;
    cpVect centre_a = arbiter->body_a->p, centre_b = arbiter->body_b->p;
    struct cpContact *points = arbiter->contacts;
    amc_manifold found = {arbiter->n, arbiter->count};
    for (int i = 0; i < found.count; i++) {
        found.points[i] = (struct amc_manifold_point){cpvadd(centre_a, points[i].r1),
                                                      cpvadd(centre_b, points[i].r2)};
    }
    if (!amc_heed_faces(a, b, 0, &found)) return true;
    if (!found.count) return false;

    /* Chipmunk has made room for only the points that it found. */
    if (found.count == 1 || amc_separation_at(&found, 1) > 0) arbiter->count = 1;
    arbiter->n = found.normal;
    for (int i = 0; i < arbiter->count; i++) {
        points[i].r1 = cpvsub(found.points[i].on_a, centre_a);
        points[i].r2 = cpvsub(found.points[i].on_b, centre_b);
    }
    return true;
}

/* The shape's own `bb` will not do, since sub-steps move a body after they have set that. */
static cpBB box_of_core(const cpShape *shape) {
    cpTransform transform = shape->body->transform;
    if (shape->klass->type == CP_CIRCLE_SHAPE)
        return cpBBNewForCircle(cpTransformPoint(transform, ((const cpCircleShape *)shape)->c), 0);
    if (shape->klass->type == CP_SEGMENT_SHAPE) {
        const cpSegmentShape *segment = (const cpSegmentShape *)shape;
        return cpBBExpand(cpBBNewForCircle(cpTransformPoint(transform, segment->a), 0),
                          cpTransformPoint(transform, segment->b));
    }
    const cpPolyShape *polygon = (const cpPolyShape *)shape;
    cpBB box = {HUGE_VAL, HUGE_VAL, -HUGE_VAL, -HUGE_VAL};
    for (int i = 0; i < polygon->count; i++)
        box = cpBBExpand(box, cpTransformPoint(transform, polygon->planes[polygon->count + i].v0));
    return box;
}

cpBB amc_shape_turning_box(const cpShape *shape) {
    const cpBody *body = shape->body;
    double radius = amc_shape_radius(shape);
    if (body->i_inv != 0 || body->w != 0)
        return cpBBNewForCircle(body->p, amc_shape_reach(shape) + radius);
    cpBB core = box_of_core(shape);
    return cpBBNew(core.l - radius, core.b - radius, core.r + radius, core.t + radius);
}
