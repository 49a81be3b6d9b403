#include "stepper/collision/hidden_edges.h"

#include "stepper/chipmunk/objects.h"
#include "stepper/collision/proximity.h"
#include "stepper/narrow_phase/hull.h"

/* Two directions are the same if the sine between them is less than this. */
static const double SAME_DIRECTION = 1e-6;

/* A one-way polygon pushes along a face only if that is no deeper than the usual contact, but for
 * this share of the other shape's inner radius. */
static const double ONE_WAY_DEPTH_SHARE = 0.25;

/* This is a contact as the faced polygon sees it, in its body's coordinates. */
typedef struct faced_contact {
    const cpShape *polygon, *other;
    bool polygon_is_first;
    /* The normal points out of the polygon, and the two points are on it. */
    amc_vec2 normal, points[2];
} faced_contact;

static amc_vec2 turned_back(const cpBody *body, cpVect v) {
    cpVect local = cpvunrotate(v, cpv(body->transform.a, body->transform.b));
    return amc_v2(local.x, local.y);
}

static amc_vec2 to_local(const cpBody *body, cpVect point) {
    return turned_back(body, cpvsub(point, cpv(body->transform.tx, body->transform.ty)));
}

/* A second point may be only the far end of two facing edges, and is then left out. */
static faced_contact contact_of(const cpShape *a, const cpShape *b, double margin,
                                const amc_manifold *found) {
    bool first = amc_faces_of(a) != NULL;
    faced_contact contact = {first ? a : b, first ? b : a, first};
    const cpBody *body = contact.polygon->body;
    contact.normal = turned_back(body, first ? found->normal : cpvneg(found->normal));
    bool has_two =
        found->count == 2 && amc_separation_at(found, 1) <= margin + AMC_ON_FACE_TOLERANCE;
    for (int i = 0; i < 2; i++) {
        const struct amc_manifold_point *point = &found->points[has_two ? i : 0];
        contact.points[i] = to_local(body, first ? point->on_a : point->on_b);
    }
    return contact;
}

static bool touches(const faced_contact *contact, const amc_face *face) {
    return amc_face_touches(face, contact->points[0], contact->points[1]);
}

/* Returns how the outline leaves the end of a face that a normal leans towards. */
static amc_vec2 onward_of(const amc_face *face, amc_vec2 normal) {
    return face->onward[amc_vec2_cross(face->normal, normal) > 0];
}

static bool is_along(const amc_face *face, amc_vec2 normal) {
    return fabs(amc_vec2_cross(face->normal, normal)) < SAME_DIRECTION &&
           amc_vec2_dot(face->normal, normal) > 0;
}

static bool allows(const amc_face *face, amc_vec2 normal) {
    return is_along(face, normal) ||
           amc_vec2_dot(onward_of(face, normal), normal) < -SAME_DIRECTION;
}

static bool contains(const cpShape *polygon, cpVect point) {
    amc_hull hull = amc_hull_of_polygon(polygon);
    for (int i = 0; i < hull.count; i++) {
        if (cpvdot(hull.corners[i].n, cpvsub(point, hull.corners[i].v0)) > 0) return false;
    }
    return true;
}

static bool may_push(const faced_contact *contact, const amc_face *face, amc_vec2 middle,
                     bool middle_is_inside) {
    amc_vec2 at = amc_face_coordinates(face, middle), onward = onward_of(face, contact->normal);
    if (at.y < 0 && !middle_is_inside) return false;
    return (at.x >= 0 && at.x <= amc_face_length(face)) ||
           (onward.x == 0 && onward.y == 0 && touches(contact, face));
}

static void collide_with_face(const faced_contact *contact, const amc_face *face, double margin,
                              amc_manifold *found) {
    cpTransform transform = contact->polygon->body->transform;
    cpVect outward = cpTransformVect(transform, cpv(face->normal.x, face->normal.y));
    cpVect along = cpvperp(outward);
    amc_corner ends[2];
    for (int i = 0; i < 2; i++) {
        double sign = i ? 1 : -1;
        cpVect end = cpTransformPoint(transform, cpv(face->ends[i].x, face->ends[i].y));
        ends[i] = (amc_corner){cpvadd(end, cpvmult(along, sign * face->runs_on[i])),
                               cpvmult(outward, sign)};
    }
    bool first = contact->polygon_is_first;
    *found = (amc_manifold){first ? outward : cpvneg(outward)};

    amc_disc disc;
    if (amc_as_disc(contact->other, &disc)) {
        double height = cpvdot(cpvsub(disc.centre, ends[0].v0), outward);
        cpVect on_face = cpvsub(disc.centre, cpvmult(outward, height));
        cpVect on_disc = cpvsub(disc.centre, cpvmult(outward, disc.radius));
        found->points[0] =
            (struct amc_manifold_point){first ? on_face : on_disc, first ? on_disc : on_face};
        found->count = height - disc.radius <= margin;
        return;
    }
    amc_corner other_ends[2];
    amc_hull own = {ends, 2, 0, contact->polygon->hashid};
    amc_hull other = amc_hull_of(contact->other, other_ends);
    amc_manifold_of_hulls_along(first ? &own : &other, first ? &other : &own, found->normal, margin,
                                found);
    amc_proximity_take_both_ends(found);
}

static double depth_of(const amc_manifold *found) {
    return -fmin(amc_separation_at(found, 0), amc_separation_at(found, found->count - 1));
}

/* Returns whether a shape is too far behind a one-way polygon's face to be held up by it. */
static bool is_passing(const amc_manifold *found, const amc_manifold *along_face,
                       double inner_radius) {
    return depth_of(along_face) - fmax(depth_of(found), 0) > ONE_WAY_DEPTH_SHARE * inner_radius;
}

/* Makes an upward normal level, so that a one-way polygon lets the shape through. Returns whether
 * it changed the normal. */
static bool turn_aside(const faced_contact *contact, amc_manifold *found) {
    if (contact->normal.y <= 0) return false;
    cpVect aside =
        cpTransformVect(contact->polygon->body->transform, cpv(contact->normal.x < 0 ? -1 : 1, 0));
    found->normal = contact->polygon_is_first ? aside : cpvneg(aside);
    return true;
}

bool amc_heed_faces(const cpShape *a, const cpShape *b, double margin, amc_manifold *found) {
    if (!found->count || !(amc_faces_of(a) || amc_faces_of(b)) || a->sensor || b->sensor)
        return false;
    faced_contact contact = contact_of(a, b, margin, found);
    const amc_face_list *faces = amc_faces_of(contact.polygon);
    for (uint32_t i = 0; i < faces->count; i++) {
        const amc_face *face = &faces->items[i];
        if (!allows(face, contact.normal) || !touches(&contact, face)) continue;
        if (!(face->runs_on[0] + face->runs_on[1] > 0 && is_along(face, contact.normal)))
            return false;
        collide_with_face(&contact, face, margin, found);
        return true;
    }

    amc_disc inner = amc_inner_circle(contact.other);
    amc_vec2 middle = to_local(contact.polygon->body, inner.centre);
    bool is_inside = contains(contact.polygon, inner.centre);
    amc_manifold best = {0}, along_face;
    for (uint32_t i = 0; i < faces->count; i++) {
        if (!may_push(&contact, &faces->items[i], middle, is_inside)) continue;
        collide_with_face(&contact, &faces->items[i], margin, &along_face);
        if (along_face.count && (!best.count || depth_of(&along_face) < depth_of(&best)))
            best = along_face;
    }
    if (faces->is_one_way && (best.count ? is_passing(found, &best, inner.radius) : is_inside))
        return turn_aside(&contact, found);
    if (!best.count && is_inside) return false;
    *found = best;
    return true;
}
