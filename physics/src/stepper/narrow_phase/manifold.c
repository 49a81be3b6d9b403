#include "stepper/narrow_phase/manifold.h"

#include "stepper/chipmunk/shapes.h"
#include "stepper/narrow_phase/hull.h"

/* Past this many corner tests, Chipmunk's search is the quicker. */
enum { MAX_CORNER_TESTS = 400 };

static inline bool is_a_point(const cpShape *shape) {
    return shape->klass->type == CP_SEGMENT_SHAPE &&
           cpveql(((const cpSegmentShape *)shape)->tn, cpvzero);
}

static void ask_chipmunk(const cpShape *a, const cpShape *b, amc_manifold *found) {
    /* Chipmunk's search would abort so far out that corners round onto each other. */
    const double farthest = 1e12;
    found->count = 0;
    found->nearly_flush = false;
    if (!(fabs(a->bb.l) + fabs(a->bb.b) < farthest)) return;

    struct cpContact contacts[CP_MAX_CONTACTS_PER_ARBITER];
    struct cpCollisionInfo info = cpCollide(a, b, 0, contacts);
    found->normal = info.n;
    for (; found->count < info.count; found->count++) {
        const struct cpContact *contact = &contacts[found->count];
        found->points[found->count] =
            (struct amc_manifold_point){contact->r1, contact->r2, contact->hash};
    }
    /* Chipmunk 7.0.3 puts a rounded polygon's point its radius inside the core, and not outside. */
    if (found->count && a->klass->type == CP_CIRCLE_SHAPE && b->klass->type == CP_POLY_SHAPE)
        found->points->on_b =
            cpvsub(found->points->on_b, cpvmult(info.n, 2 * ((const cpPolyShape *)b)->r));
}

static void circle_with_segment(const cpCircleShape *circle, const cpSegmentShape *segment,
                                amc_manifold *found) {
    double fraction = amc_nearest_fraction(circle->tc, segment->ta, segment->tb);
    cpVect nearest = cpvadd(segment->ta, cpvmult(cpvsub(segment->tb, segment->ta), fraction));
    amc_manifold_of_discs(circle->tc, circle->r, nearest, segment->r, segment->tn, 0, found);
    if (!found->count || (fraction > 0 && fraction < 1)) return;

    /* An end that a neighbouring segment covers takes no contact. */
    cpVect onward = fraction == 0 ? segment->a_tangent : segment->b_tangent;
    if (cpvdot(found->normal, cpTransformVect(segment->shape.body->transform, onward)) < 0)
        found->count = 0;
}

static void hull_with_hull(const cpShape *a, const cpShape *b, amc_manifold *found) {
    amc_corner ends_a[2], ends_b[2];
    amc_hull first = amc_hull_of(a, ends_a), second = amc_hull_of(b, ends_b);
    if ((int64_t)first.count * second.count > MAX_CORNER_TESTS) {
        ask_chipmunk(a, b, found);
        return;
    }
    amc_manifold_of_hulls(&first, &second, 0, found);
    if (found->count && (amc_faces_a_neighbour(a, found->normal) ||
                         amc_faces_a_neighbour(b, cpvneg(found->normal))))
        ask_chipmunk(a, b, found);
}

static void circle_with_polygon(const cpCircleShape *circle, const cpShape *shape,
                                amc_manifold *found) {
    amc_hull polygon = amc_hull_of_polygon(shape);
    amc_manifold_of_disc_and_hull(circle->tc, circle->r, &polygon, 0, found);
}

void amc_manifold_find(const cpShape *a, const cpShape *b, amc_manifold *found) {
    cpShapeType type_a = a->klass->type, type_b = b->klass->type;
    const cpCircleShape *circle = (const cpCircleShape *)a;
    found->count = 0;
    found->nearly_flush = false;
    if (type_b == CP_CIRCLE_SHAPE)
        amc_manifold_of_circles(circle, (const cpCircleShape *)b, found);
    else if (is_a_point(a) || is_a_point(b))
        ask_chipmunk(a, b, found);
    else if (type_a != CP_CIRCLE_SHAPE)
        hull_with_hull(a, b, found);
    else if (type_b == CP_SEGMENT_SHAPE)
        circle_with_segment(circle, (const cpSegmentShape *)b, found);
    else
        circle_with_polygon(circle, b, found);
}

/* The hull is found in the body's coordinates, so that its corners keep their numbers. */
const cpShape *amc_as_convex(const cpShape *shape, amc_polygon_copy *storage) {
    const cpPolyShape *given = (const cpPolyShape *)shape;
    if (shape->klass->type != CP_POLY_SHAPE || amc_polygon_is_convex(given)) return shape;
    if (given->count < 3 || given->count > AMC_MAX_COPIED_CORNERS) return NULL;
    cpVect hull[AMC_MAX_COPIED_CORNERS] = {{0}};
    for (int i = 0; i < given->count; i++) hull[i] = given->planes[given->count + i].v0;
    int count = cpConvexHull(given->count, hull, hull, NULL, 0);
    if (count < 3) return NULL;

    cpTransform transform = shape->body->transform;
    for (int i = 0, last = count - 1; i < count; last = i++) {
        cpVect normal = cpvnormalize(cpvrperp(cpvsub(hull[i], hull[last])));
        storage->corners[i] =
            (amc_corner){cpTransformPoint(transform, hull[i]), cpTransformVect(transform, normal)};
    }
    storage->polygon = (cpPolyShape){*shape, given->r, count, storage->corners};
    return &storage->polygon.shape;
}

void amc_manifold_find_for_any(const cpShape *a, const cpShape *b, amc_manifold *found) {
    amc_polygon_copy storage[2];
    const cpShape *first = amc_as_convex(a, &storage[0]), *second = amc_as_convex(b, &storage[1]);
    if (first && second)
        amc_manifold_find(first, second, found);
    else
        ask_chipmunk(first ? first : a, second ? second : b, found);
}
