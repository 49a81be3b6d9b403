#include "stepper/collision/proximity.h"

#include "stepper/collision/hidden_edges.h"
#include "stepper/narrow_phase/hull.h"

static void disc_with_shape(amc_disc disc, const cpShape *shape, double margin,
                            amc_manifold *found) {
    amc_disc other;
    if (amc_as_disc(shape, &other)) {
        amc_manifold_of_discs(disc.centre, disc.radius, other.centre, other.radius, cpv(1, 0),
                              margin, found);
    } else if (shape->klass->type == CP_SEGMENT_SHAPE) {
        const cpSegmentShape *segment = (const cpSegmentShape *)shape;
        double fraction = amc_nearest_fraction(disc.centre, segment->ta, segment->tb);
        amc_manifold_of_discs(disc.centre, disc.radius, cpvlerp(segment->ta, segment->tb, fraction),
                              segment->r, segment->tn, margin, found);
    } else {
        amc_hull polygon = amc_hull_of_polygon(shape);
        amc_manifold_of_disc_and_hull(disc.centre, disc.radius, &polygon, margin, found);
    }
}

static void swap_shapes(amc_manifold *found) {
    struct amc_manifold_point *point = found->points;
    *point = (struct amc_manifold_point){point->on_b, point->on_a};
    found->normal = cpvneg(found->normal);
}

static double span_of(const amc_manifold *found) {
    return fabs(cpvcross(found->normal, cpvsub(found->points[1].on_a, found->points[0].on_a)));
}

void amc_proximity_take_both_ends(amc_manifold *found) {
    if (!found->count) return;
    if (amc_separation_at(found, 1) < amc_separation_at(found, 0)) {
        struct amc_manifold_point nearer = found->points[1];
        found->points[1] = found->points[0];
        found->points[0] = nearer;
    }
    found->count = span_of(found) > 0 ? 2 : 1;
}

void amc_proximity_find(const cpShape *a, const cpShape *b, double margin, amc_manifold *found) {
    amc_disc disc;
    found->count = 0;
    if (amc_as_disc(a, &disc)) {
        disc_with_shape(disc, b, margin, found);
    } else if (amc_as_disc(b, &disc)) {
        disc_with_shape(disc, a, margin, found);
        if (found->count) swap_shapes(found);
    } else {
        amc_corner ends_a[2], ends_b[2];
        amc_hull first = amc_hull_of(a, ends_a), second = amc_hull_of(b, ends_b);
        amc_manifold_of_hulls(&first, &second, margin, found);
        amc_proximity_take_both_ends(found);
    }
}

/* Returns whether the neighbour that a contact faces falls away from the segment's face, as at the
 * top of a cliff. */
static bool neighbour_falls_away(const cpSegmentShape *segment, cpVect outward, cpVect face) {
    bool at_b = cpvdot(outward, cpvsub(segment->tb, segment->ta)) > 0;
    cpVect onward = at_b ? segment->b_tangent : segment->a_tangent;
    return cpvdot(face, cpTransformVect(segment->shape.body->transform, onward)) <
           -1e-9 * cpvlength(onward);
}

/* The neighbour has a contact of its own, so this one is dropped. Only in a hollow could both be,
 * when both ends press into one face of a polygon. There the segment pushes along its own normal.
 */
static void heed_neighbours_of(const cpShape *a, const cpShape *b, bool of_a, double margin,
                               amc_manifold *found) {
    const cpShape *link = of_a ? a : b;
    cpVect outward = of_a ? found->normal : cpvneg(found->normal);
    if (!found->count || !amc_faces_a_neighbour(link, outward)) return;

    const cpSegmentShape *segment = (const cpSegmentShape *)link;
    amc_disc other;
    found->count = 0;
    if (amc_as_disc(of_a ? b : a, &other)) return;
    other = amc_inner_circle(of_a ? b : a);
    bool in_front = cpvdot(segment->tn, cpvsub(other.centre, segment->ta)) > 0;
    cpVect face = in_front ? segment->tn : cpvneg(segment->tn);
    if (neighbour_falls_away(segment, outward, face)) return;

    amc_corner ends_a[2], ends_b[2];
    amc_hull first = amc_hull_of(a, ends_a), second = amc_hull_of(b, ends_b);
    amc_manifold_of_hulls_along(&first, &second, of_a ? face : cpvneg(face), margin, found);
    amc_proximity_take_both_ends(found);
    if (found->count < 2) found->count = 0;
}

void amc_proximity_heed_neighbours(const cpShape *a, const cpShape *b, double margin,
                                   amc_manifold *found) {
    heed_neighbours_of(a, b, true, margin, found);
    heed_neighbours_of(a, b, false, margin, found);
    amc_heed_faces(a, b, margin, found);
}

double amc_shape_radius(const cpShape *shape) {
    switch (shape->klass->type) {
    case CP_CIRCLE_SHAPE:
        return ((const cpCircleShape *)shape)->r;
    case CP_SEGMENT_SHAPE:
        return ((const cpSegmentShape *)shape)->r;
    default:
        return ((const cpPolyShape *)shape)->r;
    }
}

static bool leaves_a_fixed_corner(const cpShape *shape, cpVect outward) {
    if (shape->klass->type == CP_CIRCLE_SHAPE || shape->body->m != HUGE_VAL) return false;
    amc_corner ends[2];
    amc_hull hull = amc_hull_of(shape, ends);
    for (int i = 0; i < hull.count; i++)
        if (cpvdot(hull.corners[i].n, outward) > 1 - 1e-9) return false;
    return true;
}

static double extent_along(const cpShape *shape, cpVect direction) {
    amc_disc disc;
    if (amc_as_disc(shape, &disc)) return cpvdot(disc.centre, direction) + disc.radius;
    amc_corner ends[2];
    amc_hull hull = amc_hull_of(shape, ends);
    double extent = -HUGE_VAL;
    for (int i = 0; i < hull.count; i++)
        extent = cpfmax(extent, cpvdot(hull.corners[i].v0, direction));
    return extent + hull.radius;
}

amc_cornering amc_proximity_cornering(const cpShape *a, const cpShape *b, const amc_manifold *found,
                                      cpVect move, double width) {
    if (found->count == 2 && span_of(found) >= width) return AMC_ON_A_FACE;
    bool are_sharp = amc_shape_radius(a) + amc_shape_radius(b) < width;
    if (!are_sharp && !leaves_a_fixed_corner(a, found->normal) &&
        !leaves_a_fixed_corner(b, cpvneg(found->normal)))
        return AMC_ON_A_FACE;
    cpVect left = cpvperp(are_sharp || cpveql(move, cpvzero) ? found->normal : cpvnormalize(move));
    double overlap = cpfmin(extent_along(a, left) + extent_along(b, cpvneg(left)),
                            extent_along(b, left) + extent_along(a, cpvneg(left)));
    return overlap < width ? AMC_CLIPPING : AMC_AT_A_CORNER;
}

amc_disc amc_inner_circle(const cpShape *shape) {
    amc_disc disc;
    if (amc_as_disc(shape, &disc)) return disc;
    amc_corner ends[2];
    amc_hull hull = amc_hull_of(shape, ends);
    cpVect sum = cpvzero;
    for (int i = 0; i < hull.count; i++) sum = cpvadd(sum, hull.corners[i].v0);
    disc = (amc_disc){cpvmult(sum, 1.0 / hull.count), HUGE_VAL};
    for (int i = 0; i < hull.count; i++) {
        cpVect to_edge = cpvsub(hull.corners[i].v0, disc.centre);
        disc.radius = cpfmin(disc.radius, fabs(cpvdot(hull.corners[i].n, to_edge)) + hull.radius);
    }
    return disc;
}

double amc_shape_reach(const cpShape *shape) {
    cpVect centre = shape->body->cog;
    if (shape->klass->type == CP_CIRCLE_SHAPE)
        return cpvdist(((const cpCircleShape *)shape)->c, centre);
    if (shape->klass->type == CP_SEGMENT_SHAPE) {
        const cpSegmentShape *segment = (const cpSegmentShape *)shape;
        return cpfmax(cpvdist(segment->a, centre), cpvdist(segment->b, centre));
    }
    const cpPolyShape *polygon = (const cpPolyShape *)shape;
    double squared = 0;
    for (int i = 0; i < polygon->count; i++)
        squared = cpfmax(squared, cpvdistsq(polygon->planes[polygon->count + i].v0, centre));
    return sqrt(squared);
}
