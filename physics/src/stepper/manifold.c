#include "manifold.h"

#include <stdbool.h>

typedef struct cpSplittingPlane corner; /* with the normal of the edge that ends at it */

/* A polygon, or a segment as a polygon of two corners. */
typedef struct hull {
    const corner *corners;
    int count;
    double radius;
    cpHashValue id;
} hull;

/* An edge of one hull, and how far outside it the other lies. */
typedef struct axis {
    double gap;
    int edge;
} axis;

/* Past this many corner tests, Chipmunk's search is the quicker. */
enum { MOST_CORNER_TESTS = 400 };

static int before(const hull *shape, int index) {
    return (index ? index : shape->count) - 1;
}

static hull hull_of_polygon(const cpShape *shape) {
    const cpPolyShape *polygon = (const cpPolyShape *)shape;
    return (hull){polygon->planes, polygon->count, polygon->r, shape->hashid};
}

static hull hull_of_segment(const cpShape *shape, corner ends[2]) {
    const cpSegmentShape *segment = (const cpSegmentShape *)shape;
    bool rightward = cpvcross(segment->tn, cpvsub(segment->tb, segment->ta)) > 0;
    cpVect normal = rightward ? segment->tn : cpvneg(segment->tn);
    ends[0] = (corner){segment->ta, cpvneg(normal)};
    ends[1] = (corner){segment->tb, normal};
    return (hull){ends, 2, segment->r, shape->hashid};
}

/* Whether its edges have normals that say where it ends. */
static bool has_extent(const cpShape *shape) {
    if (shape->klass->type == CP_POLY_SHAPE) return ((const cpPolyShape *)shape)->count > 2;
    return !cpveql(((const cpSegmentShape *)shape)->tn, cpvzero);
}

static void ask_chipmunk(const cpShape *a, const cpShape *b, amc_manifold *found) {
    /* So far out that corners round onto each other, its search would abort. */
    const double farthest = 1e12;
    found->count = 0;
    if (!(fabs(a->bb.l) + fabs(a->bb.b) < farthest)) return;

    struct cpContact contacts[CP_MAX_CONTACTS_PER_ARBITER];
    struct cpCollisionInfo info = cpCollide(a, b, 0, contacts);
    found->normal = info.n;
    for (; found->count < info.count; found->count++) {
        const struct cpContact *contact = &contacts[found->count];
        found->points[found->count] =
            (struct amc_manifold_point){contact->r1, contact->r2, contact->hash};
    }
}

/* From 0 at `from` to 1 at `to`. */
static double nearest_fraction(cpVect point, cpVect from, cpVect to) {
    cpVect along = cpvsub(to, from);
    return cpfclamp01(cpvdot(along, cpvsub(point, from)) / cpvlengthsq(along));
}

static cpVect nearest_on_edge(const hull *shape, int edge, cpVect point) {
    cpVect from = shape->corners[before(shape, edge)].v0, to = shape->corners[edge].v0;
    return cpvlerp(from, to, nearest_fraction(point, from, to));
}

static void circle_with_segment(const cpCircleShape *circle, const cpSegmentShape *segment,
                                amc_manifold *found) {
    double fraction = nearest_fraction(circle->tc, segment->ta, segment->tb);
    cpVect nearest = cpvadd(segment->ta, cpvmult(cpvsub(segment->tb, segment->ta), fraction));
    amc_manifold_of_discs(circle->tc, circle->r, nearest, segment->r, segment->tn, found);
    if (!found->count || (fraction > 0 && fraction < 1)) return;

    /* An end that a neighbouring segment covers takes no contact. */
    cpVect onward = fraction == 0 ? segment->a_tangent : segment->b_tangent;
    if (cpvdot(found->normal, cpTransformVect(segment->shape.body->transform, onward)) < 0)
        found->count = 0;
}

static void circle_with_polygon(const cpCircleShape *circle, hull polygon, amc_manifold *found) {
    axis best = {-INFINITY, 0};
    for (int i = 0; i < polygon.count; i++) {
        double gap = cpvdot(polygon.corners[i].n, cpvsub(circle->tc, polygon.corners[i].v0));
        best.edge = gap > best.gap ? i : best.edge;
        best.gap = cpfmax(gap, best.gap);
    }
    double reach = circle->r + polygon.radius;
    if (best.gap > reach) return;

    cpVect from = polygon.corners[before(&polygon, best.edge)].v0;
    cpVect to = polygon.corners[best.edge].v0, normal = cpvneg(polygon.corners[best.edge].n);
    cpVect nearest = cpvadd(circle->tc, cpvmult(normal, best.gap));
    bool before_edge = cpvdot(cpvsub(circle->tc, from), cpvsub(to, from)) < 0;
    if (best.gap > 0 && (before_edge || cpvdot(cpvsub(circle->tc, to), cpvsub(to, from)) > 0)) {
        nearest = before_edge ? from : to;
        double distance = cpvdist(nearest, circle->tc);
        if (distance > reach) return;
        normal = cpvmult(cpvsub(nearest, circle->tc), 1 / distance);
    }
    /* Chipmunk puts the polygon's point its radius inside the core, not outside, and a scene must
     * settle to the same height under either step. */
    found->normal = normal;
    found->points[found->count++] =
        (struct amc_manifold_point){cpvadd(circle->tc, cpvmult(normal, circle->r)),
                                    cpvadd(nearest, cpvmult(normal, polygon.radius)), 0};
}

/* The edge of `own` that `other` lies farthest outside. */
static inline axis widest_gap(const hull *own, const hull *other) {
    axis best = {-INFINITY, 0};
    for (int i = 0; i < own->count; i++) {
        cpVect normal = own->corners[i].n;
        double nearest = INFINITY;
        for (int j = 0; j < other->count; j++)
            nearest = cpfmin(nearest, cpvdot(normal, other->corners[j].v0));
        double gap = nearest - cpvdot(normal, own->corners[i].v0);
        best.edge = gap > best.gap ? i : best.edge;
        best.gap = cpfmax(gap, best.gap);
    }
    return best;
}

static inline int edge_facing(const hull *shape, cpVect direction) {
    axis best = {-INFINITY, 0};
    for (int i = 0; i < shape->count; i++) {
        double agreement = cpvdot(shape->corners[i].n, direction);
        best.edge = agreement > best.gap ? i : best.edge;
        best.gap = cpfmax(agreement, best.gap);
    }
    return best.edge;
}

/* The shortest way from an edge of `a` to an edge of `b` that it does not cross. */
static cpVect way_between(const hull *a, int edge_a, const hull *b, int edge_b) {
    cpVect shortest = {INFINITY, 0};
    for (int end = 0; end < 2; end++) {
        cpVect of_a = a->corners[end ? edge_a : before(a, edge_a)].v0;
        cpVect of_b = b->corners[end ? edge_b : before(b, edge_b)].v0;
        cpVect ways[] = {cpvsub(nearest_on_edge(b, edge_b, of_a), of_a),
                         cpvsub(of_b, nearest_on_edge(a, edge_a, of_b))};
        for (int i = 0; i < 2; i++)
            if (cpvlengthsq(ways[i]) < cpvlengthsq(shortest)) shortest = ways[i];
    }
    return shortest;
}

static cpHashValue feature_of(const hull *a, int corner_a, const hull *b, int corner_b) {
    return CP_HASH_PAIR(CP_HASH_PAIR(a->id, corner_a), CP_HASH_PAIR(b->id, corner_b));
}

/* Two facing edges run opposite ways. At each end of the stretch where they face each other along
 * the normal, there is a contact if the surfaces have met. */
static inline void clip(const hull *a, int edge_a, const hull *b, int edge_b, amc_manifold *found) {
    cpVect normal = found->normal;
    int ends_a[] = {before(a, edge_a), edge_a}, ends_b[] = {edge_b, before(b, edge_b)};
    cpVect start_a = a->corners[ends_a[0]].v0, start_b = b->corners[ends_b[0]].v0;
    cpVect along_a = cpvsub(a->corners[ends_a[1]].v0, start_a);
    cpVect along_b = cpvsub(b->corners[ends_b[1]].v0, start_b);

    double span_a = cpvcross(normal, along_a), span_b = cpvcross(normal, along_b);
    double offset = cpvcross(normal, cpvsub(start_b, start_a));
    double per_a = 1 / (span_a + CPFLOAT_MIN), per_b = 1 / (span_b + CPFLOAT_MIN);
    double fractions_a[] = {offset * per_a, (offset + span_b) * per_a};
    double fractions_b[] = {-offset * per_b, (span_a - offset) * per_b};
    start_a = cpvadd(start_a, cpvmult(normal, a->radius));
    start_b = cpvsub(start_b, cpvmult(normal, b->radius));

    int count = 0;
#pragma GCC unroll 2
    for (int end = 0; end < 2; end++) {
        cpVect on_a = cpvadd(start_a, cpvmult(along_a, cpfclamp01(fractions_a[end])));
        cpVect on_b = cpvadd(start_b, cpvmult(along_b, cpfclamp01(fractions_b[end])));
        found->points[count] =
            (struct amc_manifold_point){on_a, on_b, feature_of(a, ends_a[end], b, ends_b[end])};
        count += cpvdot(cpvsub(on_b, on_a), normal) <= 0;
    }
    found->count = count;
}

static inline __attribute__((always_inline)) void hull_with_hull(hull a, hull b,
                                                                 amc_manifold *found) {
    double reach = a.radius + b.radius;
    axis of_a = widest_gap(&a, &b);
    if (of_a.gap > reach) return;
    axis of_b = widest_gap(&b, &a);
    if (of_b.gap > reach) return;

    int edge_a = of_a.edge, edge_b = of_b.edge;
    if (of_a.gap >= of_b.gap) {
        found->normal = a.corners[edge_a].n;
        edge_b = edge_facing(&b, cpvneg(found->normal));
    } else {
        found->normal = cpvneg(b.corners[edge_b].n);
        edge_a = edge_facing(&a, found->normal);
    }

    /* Cores that are apart may be nearest corner to corner, along no edge's normal. So may two
     * segments in one line, which no edge separates. */
    double gap = cpfmax(of_a.gap, of_b.gap), rounding = 1e-9 * reach;
    if (gap > 0 || (b.count == 2 && gap >= -rounding)) {
        cpVect way = way_between(&a, edge_a, &b, edge_b);
        double distance = cpvlength(way);
        if (distance > reach + rounding) return;
        if (distance > fabs(gap) + rounding) {
            found->normal = cpvmult(way, 1 / distance);
            edge_a = edge_facing(&a, found->normal);
            edge_b = edge_facing(&b, cpvneg(found->normal));
        }
    }
    clip(&a, edge_a, &b, edge_b, found);
}

/* Whether a contact in this direction might fall on an end that a neighbouring segment covers. */
static bool faces_a_neighbour(const cpShape *shape, cpVect outward) {
    if (shape->klass->type != CP_SEGMENT_SHAPE) return false;
    const cpSegmentShape *segment = (const cpSegmentShape *)shape;
    double slant = cpvcross(segment->tn, outward);
    if (fabs(slant) < 1e-12) return false;
    bool at_b = cpvdot(outward, cpvsub(segment->tb, segment->ta)) > 0;
    cpVect onward = at_b ? segment->b_tangent : segment->a_tangent;
    return cpvdot(outward, cpTransformVect(shape->body->transform, onward)) > 0;
}

static void segment_with_hull(const cpShape *a, const cpShape *b, amc_manifold *found) {
    corner ends_a[2], ends_b[2];
    hull other = b->klass->type == CP_POLY_SHAPE ? hull_of_polygon(b) : hull_of_segment(b, ends_b);
    hull_with_hull(hull_of_segment(a, ends_a), other, found);
    if (found->count &&
        (faces_a_neighbour(a, found->normal) || faces_a_neighbour(b, cpvneg(found->normal))))
        ask_chipmunk(a, b, found);
}

static void polygon_with_polygon(const cpShape *a, const cpShape *b, amc_manifold *found) {
    hull first = hull_of_polygon(a), second = hull_of_polygon(b);
    if (first.count == 4 && second.count == 4) { /* a copy of its own, with the loops unrolled */
        hull_with_hull(first, second, found);
        return;
    }
    if ((double)first.count * second.count > MOST_CORNER_TESTS)
        ask_chipmunk(a, b, found);
    else
        hull_with_hull(first, second, found);
}

void amc_manifold_find(const cpShape *a, const cpShape *b, amc_manifold *found) {
    cpShapeType form_a = a->klass->type, form_b = b->klass->type;
    const cpCircleShape *circle = (const cpCircleShape *)a;
    found->count = 0;
    if (form_b == CP_CIRCLE_SHAPE)
        amc_manifold_of_circles(circle, (const cpCircleShape *)b, found);
    else if (!has_extent(b) || (form_a != CP_CIRCLE_SHAPE && !has_extent(a)))
        ask_chipmunk(a, b, found);
    else if (form_a == CP_POLY_SHAPE)
        polygon_with_polygon(a, b, found);
    else if (form_a == CP_SEGMENT_SHAPE)
        segment_with_hull(a, b, found);
    else if (form_b == CP_SEGMENT_SHAPE)
        circle_with_segment(circle, (const cpSegmentShape *)b, found);
    else
        circle_with_polygon(circle, hull_of_polygon(b), found);
}
