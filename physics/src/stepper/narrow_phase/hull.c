/* Contact points of two convex hulls, by the separating axis test and clipping.
 *
 * The *separation* of an edge is how far the other hull lies outside it, and is negative where they
 * overlap. If any edge's separation is more than the sum of the radii, the shapes do not touch.
 * Otherwise the edge with the greatest is the *reference* edge, and gives the normal. The other
 * hull's edge that most nearly faces it is the *incident* edge. Each is clipped to the stretch
 * where they face each other, and the two ends of that stretch are the contact points. */
#include "stepper/narrow_phase/hull.h"

#include "stepper/simd/double2.h"

#include <stdbool.h>

/* Two boxes get their own copy of each function marked so, in which the loops are unrolled. */
#define INLINE static inline __attribute__((always_inline))

/* Edges count as nearly flush up to this angle, in radians. */
#define NEARLY_FLUSH 0.005

/* This is an edge of one hull, with its separation from the other. */
typedef struct separating_axis {
    double separation;
    int edge;
} separating_axis;

static int before(const amc_hull *shape, int index) {
    return (index ? index : shape->count) - 1;
}

INLINE void keep_greater(separating_axis *best, double separation, int edge) {
    best->edge = separation > best->separation ? edge : best->edge;
    best->separation = cpfmax(separation, best->separation);
}

void amc_manifold_of_disc_and_hull(cpVect centre, double radius, const amc_hull *polygon,
                                   double margin, amc_manifold *found) {
    separating_axis best = {-HUGE_VAL, 0};
    for (int i = 0; i < polygon->count; i++) {
        keep_greater(&best, cpvdot(polygon->corners[i].n, cpvsub(centre, polygon->corners[i].v0)),
                     i);
    }
    double farthest = radius + polygon->radius + margin;
    if (best.separation > farthest) return;

    cpVect from = polygon->corners[before(polygon, best.edge)].v0;
    cpVect to = polygon->corners[best.edge].v0, normal = cpvneg(polygon->corners[best.edge].n);
    cpVect nearest = cpvadd(centre, cpvmult(normal, best.separation));
    bool before_edge = cpvdot(cpvsub(centre, from), cpvsub(to, from)) < 0;
    if (best.separation > 0 && (before_edge || cpvdot(cpvsub(centre, to), cpvsub(to, from)) > 0)) {
        nearest = before_edge ? from : to;
        double distance = cpvdist(nearest, centre);
        if (distance > farthest) return;
        normal = cpvmult(cpvsub(nearest, centre), 1 / distance);
    }
    found->normal = normal;
    found->points[found->count++] =
        (struct amc_manifold_point){cpvadd(centre, cpvmult(normal, radius)),
                                    cpvsub(nearest, cpvmult(normal, polygon->radius)), 0};
}

/* Returns the edge of `own` that `other` lies farthest outside. Edges are tried two at a time. */
INLINE separating_axis max_separation(const amc_hull *own, const amc_hull *other) {
    separating_axis best = {-HUGE_VAL, 0};
#pragma GCC unroll 2
    for (int i = 0; i < own->count; i += 2) {
        const amc_corner *first = &own->corners[i], *second = first + (i + 1 < own->count);
        double2 x = {first->n.x, second->n.x}, y = {first->n.y, second->n.y};
        double2 nearest = x * other->corners[0].v0.x + y * other->corners[0].v0.y;
#pragma GCC unroll 4
        for (int j = 1; j < other->count; j++)
            nearest = double2_min(nearest, x * other->corners[j].v0.x + y * other->corners[j].v0.y);
        double2 separations = nearest - (x * (double2){first->v0.x, second->v0.x} +
                                         y * (double2){first->v0.y, second->v0.y});
        keep_greater(&best, separations[0], i);
        keep_greater(&best, separations[1], i + 1);
    }
    return best;
}

INLINE int edge_facing(const amc_hull *shape, cpVect direction) {
    separating_axis best = {-HUGE_VAL, 0};
#pragma GCC unroll 4
    for (int i = 0; i < shape->count; i++)
        keep_greater(&best, cpvdot(shape->corners[i].n, direction), i);
    return best.edge;
}

static cpVect nearest_on_edge(const amc_hull *shape, int edge, cpVect point) {
    cpVect from = shape->corners[before(shape, edge)].v0, to = shape->corners[edge].v0;
    return cpvlerp(from, to, amc_nearest_fraction(point, from, to));
}

/* Returns the shortest vector from an edge of `a` to an edge of `b` that it does not cross. */
static cpVect shortest_vector(const amc_hull *a, int edge_a, const amc_hull *b, int edge_b) {
    cpVect shortest = {HUGE_VAL, 0};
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

INLINE cpHashValue feature_of(const amc_hull *a, int corner_a, const amc_hull *b, int corner_b) {
    return CP_HASH_PAIR(CP_HASH_PAIR(a->id, corner_a), CP_HASH_PAIR(b->id, corner_b));
}

INLINE double2 within_edge(double2 fractions) {
    return double2_max(double2_min(fractions, (double2){1, 1}), (double2){0, 0});
}

/* Two facing edges run opposite ways. At each end of the stretch where they face each other along
 * the normal, there is a contact if the surfaces have met. Vectors hold both ends. */
INLINE void clip(const amc_hull *a, int edge_a, const amc_hull *b, int edge_b, cpVect normal,
                 double margin, amc_manifold *found) {
    int ends_a[] = {before(a, edge_a), edge_a}, ends_b[] = {edge_b, before(b, edge_b)};
    cpVect start_a = a->corners[ends_a[0]].v0, start_b = b->corners[ends_b[0]].v0;
    cpVect along_a = cpvsub(a->corners[ends_a[1]].v0, start_a);
    cpVect along_b = cpvsub(b->corners[ends_b[1]].v0, start_b);

    double span_a = cpvcross(normal, along_a), span_b = cpvcross(normal, along_b);
    double offset = cpvcross(normal, cpvsub(start_b, start_a));
    double2 on_a = within_edge((double2){offset, offset + span_b} / (span_a + CPFLOAT_MIN));
    double2 on_b = within_edge((double2){-offset, span_a - offset} / (span_b + CPFLOAT_MIN));
    double2 a_x = start_a.x + normal.x * a->radius + along_a.x * on_a;
    double2 a_y = start_a.y + normal.y * a->radius + along_a.y * on_a;
    double2 b_x = start_b.x - normal.x * b->radius + along_b.x * on_b;
    double2 b_y = start_b.y - normal.y * b->radius + along_b.y * on_b;
    double2 separations = (b_x - a_x) * normal.x + (b_y - a_y) * normal.y;

    /* An end that has not met goes second. */
    int swap = separations[0] > margin;
#pragma GCC unroll 2
    for (int end = 0; end < 2; end++)
        found->points[end ^ swap] = (struct amc_manifold_point){
            {a_x[end], a_y[end]}, {b_x[end], b_y[end]}, feature_of(a, ends_a[end], b, ends_b[end])};
    found->count = (separations[0] <= margin) + (separations[1] <= margin);
    found->nearly_flush = (found->count == 1) & (fabs(separations[0] - separations[1]) <
                                                 NEARLY_FLUSH * fabs((on_a[1] - on_a[0]) * span_a));
    found->normal = normal;
}

/* Returns whether the nearer end of the facing edge lies in front of `edge`, between its ends. */
static bool squarely_facing(const amc_hull *own, int edge, const amc_hull *other, int facing) {
    cpVect from = own->corners[before(own, edge)].v0, to = own->corners[edge].v0;
    cpVect first = other->corners[before(other, facing)].v0, second = other->corners[facing].v0;
    cpVect nearer = cpvdot(own->corners[edge].n, cpvsub(second, first)) < 0 ? second : first;
    cpVect along = cpvsub(to, from);
    return (cpvdot(cpvsub(nearer, from), along) > 0) && (cpvdot(cpvsub(nearer, to), along) < 0);
}

INLINE void collide(const amc_hull *a, const amc_hull *b, double margin, amc_manifold *found) {
    double farthest = a->radius + b->radius + margin;
    separating_axis of_a = max_separation(a, b);
    if (of_a.separation > farthest) return;
    separating_axis of_b = max_separation(b, a);
    if (of_b.separation > farthest) return;

    bool a_is_reference = of_a.separation >= of_b.separation;
    cpVect normal = a_is_reference ? a->corners[of_a.edge].n : cpvneg(b->corners[of_b.edge].n);
    int edge_a = a_is_reference ? of_a.edge : edge_facing(a, normal);
    int edge_b = a_is_reference ? edge_facing(b, cpvneg(normal)) : of_b.edge;

    /* Cores that are apart may be nearest corner to corner, along no edge's normal. So may two
     * segments in one line, which no edge separates. */
    double separation = cpfmax(of_a.separation, of_b.separation), rounding = 1e-9 * farthest;
    if ((separation > 0 || (b->count == 2 && separation >= -rounding)) &&
        !(a_is_reference ? squarely_facing(a, edge_a, b, edge_b)
                         : squarely_facing(b, edge_b, a, edge_a))) {
        cpVect way = shortest_vector(a, edge_a, b, edge_b);
        double distance = cpvlength(way);
        if (distance > farthest + rounding) return;
        if (distance > fabs(separation) + rounding) {
            normal = cpvmult(way, 1 / distance);
            edge_a = edge_facing(a, normal);
            edge_b = edge_facing(b, cpvneg(normal));
        }
    }
    clip(a, edge_a, b, edge_b, normal, margin, found);
}

void amc_manifold_of_hulls(const amc_hull *a, const amc_hull *b, double margin,
                           amc_manifold *found) {
    if (a->count == 4 && b->count == 4)
        collide(&(amc_hull){a->corners, 4, a->radius, a->id},
                &(amc_hull){b->corners, 4, b->radius, b->id}, margin, found);
    else
        collide(a, b, margin, found);
}

void amc_manifold_of_hulls_along(const amc_hull *a, const amc_hull *b, cpVect normal, double margin,
                                 amc_manifold *found) {
    clip(a, edge_facing(a, normal), b, edge_facing(b, cpvneg(normal)), normal, margin, found);
}
