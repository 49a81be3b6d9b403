/* Keeping bodies from catching on *seams*: the joins of a chain, or of a row of tiles. These are
 * also known as ghost collisions.
 *
 * A body that has sunk a little into one link meets the end of the next, and is pushed back along
 * the chain. Chipmunk's own cure compares computed points for equality, and so misses some. Here a
 * link may push only in directions in which the chain as a whole has a surface. Sub-steps do
 * that themselves, from the neighbours that their links are given.
 *
 * A grid's polygons know which of their edges are hidden, and stepper/collision/hidden_edges.h
 * deals with those.
 *
 * Tiles that are separate bodies do not know their neighbours, and in a grid a one-way platform
 * hides nothing of the ledge beside it. So for them the space is searched for a neighbour on which
 * the moving body, the *rider*, rests. */
#include "tick/seams.h"

#include "stepper/chipmunk/arbiter_copy.h"
#include "stepper/chipmunk/objects.h"
#include "stepper/chipmunk/portable.h"
#include "stepper/probe.h"
#include "tick/physics_world.h"
#include "tick/sim_bodies.h"

/* Two normals count as those of one surface if the cosine between them is at least this. A
 * contact's normal that is only so far off, as under a tilted box, is corrected. One that is
 * further off is with the inside of the chain, and its contact is dropped. */
static const double SAME_SURFACE_COSINE = 0.9;

static cpVect facing(cpVect along, cpVect side) {
    cpVect normal = cpvperp(along);
    return cpvdot(normal, side) < 0 ? cpvneg(normal) : normal;
}

/* Returns the normal of the chain's surface that is nearest to `normal`. Both point out of the
 * link, in its body's coordinates. */
static cpVect nearest_allowed(const amc_collider *link, cpVect normal) {
    const amc_vec2 *points = link->points;
    cpVect along = cpvnormalize(amc_to_cpv(amc_vec2_sub(points[1], points[0])));
    bool at_second = cpvdot(normal, along) > 0;
    cpVect onward = cpvnormalize(amc_to_cpv(at_second ? amc_vec2_sub(points[2], points[1])
                                                      : amc_vec2_sub(points[-1], points[0])));
    if (cpvdot(normal, onward) <= 0) return normal;

    cpVect face = facing(along, normal);
    bool falls_away = cpvdot(face, onward) < 0;
    return falls_away ? facing(onward, normal) : face;
}

static bool smooth_first_shape(const amc_physics_world *sim, cpArbiter *arbiter) {
    CP_ARBITER_GET_SHAPES(arbiter, own, other);
    amc_shared_body *shared;
    const amc_collider *collider = amc_collider_of(sim, own, &shared);
    if (!collider || !collider->is_link || cpShapeGetSensor(own) || cpShapeGetSensor(other))
        return true;

    cpVect rotation = cpBodyGetRotation(shared->cp);
    cpVect normal = cpvunrotate(cpArbiterGetNormal(arbiter), rotation);
    cpVect allowed = nearest_allowed(collider, normal);
    if (cpveql(allowed, normal)) return true;
    if (cpvdot(allowed, normal) < SAME_SURFACE_COSINE) return false;

    cpContactPointSet set = cpArbiterGetContactPointSet(arbiter);
    set.normal = cpvrotate(allowed, rotation);
    cpArbiterSetContactPointSet(arbiter, &set);
    return true;
}

cpBool amc_smooth_seams(cpArbiter *arbiter, cpSpace *space, void *sim) {
    (void)space;
    CP_ARBITER_GET_SHAPES(arbiter, first, second);
    if ((amc_faces_of(first) || amc_faces_of(second)) && !amc_arbiter_heed_faces(arbiter))
        return false;
    bool kept = smooth_first_shape(sim, arbiter);
    amc_arbiter_flip(arbiter);
    kept = kept && smooth_first_shape(sim, arbiter);
    amc_arbiter_flip(arbiter);
    return kept;
}

/* Returns how far a shape reaches in a direction, or NaN for a shape that is not amc's. */
static double reach_of(const amc_physics_world *sim, const cpShape *shape, cpVect direction) {
    amc_shared_body *shared;
    const amc_collider *collider = amc_collider_of(sim, shape, &shared);
    if (!collider) return nan("");
    double reach = -HUGE_VAL;
    for (uint32_t i = 0; i < collider->point_count; i++) {
        cpVect corner = amc_body_local_to_world(shared->cp, amc_to_cpv(collider->points[i]));
        reach = fmax(reach, cpvdot(corner, direction));
    }
    return reach + collider->radius;
}

typedef struct seam_search {
    const amc_physics_world *sim;
    const cpShape *tile, *rider;
    /* The contact's normal points out of the tile. */
    cpVect normal;
    /* The tile pushes in another direction than a neighbour if the cosine is less than this. */
    double same_cosine;
    double slop;
    bool found;
} seam_search;

static bool is_dynamic(const cpShape *shape) {
    return cpBodyGetType(cpShapeGetBody(shape)) == CP_BODY_TYPE_DYNAMIC;
}

/* Under sub-steps, a rider may rest a little above what holds it up. */
static bool find_support(const seam_search *search, const cpShape *neighbour, cpVect *up) {
    if (search->sim->has_substeps)
        return amc_normal_between(neighbour, search->rider, search->slop, up);
    cpContactPointSet support = cpShapesCollide(neighbour, search->rider);
    *up = support.normal;
    return support.count > 0;
}

/* The contact is in a seam if the rider rests on the neighbour, no part of the tile stands above
 * that surface, and yet the tile pushes in another direction. A neighbour that is first met in this
 * same step is assumed to be solid. */
static void try_neighbour(cpShape *neighbour, void *context) {
    seam_search *search = context;
    const amc_physics_world *sim = search->sim;
    if (neighbour == search->tile || is_dynamic(neighbour) || cpShapeGetSensor(neighbour) ||
        amc_joint_keeps_apart(cpShapeGetBody(neighbour), cpShapeGetBody(search->rider)) ||
        amc_touch_of(amc_arbiter_between(sim->space, neighbour, search->rider)) ==
            AMC_TOUCH_PASSING)
        return;
    cpVect up;
    if (!find_support(search, neighbour, &up)) return;
    search->found |= cpvdot(up, search->normal) < search->same_cosine &&
                     reach_of(sim, search->tile, up) <= reach_of(sim, neighbour, up) + search->slop;
}

/* Returns whether a round rider is on a corner of a grid's polygon. A box's normal may be a little
 * off for good reason, but there any other normal than the neighbour's would be a bump. */
static bool rolls_onto_a_corner(const seam_search *search) {
    const amc_face_list *faces = amc_faces_of(search->tile);
    amc_shared_body *shared;
    const amc_collider *rider = amc_collider_of(search->sim, search->rider, &shared);
    if (!faces || !rider || rider->radius == 0) return false;
    cpVect normal = cpvunrotate(search->normal, cpBodyGetRotation(cpShapeGetBody(search->tile)));
    for (uint32_t i = 0; i < faces->count; i++) {
        if (cpvdot(amc_to_cpv(faces->items[i].normal), normal) > 1 - 1e-12) return false;
    }
    return true;
}

bool amc_is_in_a_seam(const amc_physics_world *sim, cpArbiter *arbiter) {
    CP_ARBITER_GET_SHAPES(arbiter, first, second);
    if (cpShapeGetSensor(first) || cpShapeGetSensor(second) ||
        is_dynamic(first) == is_dynamic(second))
        return false;
    bool tile_first = is_dynamic(second);
    cpContactPointSet set = cpArbiterGetContactPointSet(arbiter);
    seam_search search = {sim,
                          tile_first ? first : second,
                          tile_first ? second : first,
                          tile_first ? set.normal : cpvneg(set.normal),
                          SAME_SURFACE_COSINE,
                          cpSpaceGetCollisionSlop(sim->space)};
    if (set.count == 1 && rolls_onto_a_corner(&search)) search.same_cosine = 1 - 1e-12;
    cpVect point = tile_first ? set.points->pointA : set.points->pointB;
    cpSpaceBBQuery(sim->space, cpBBNewForCircle(point, 2 * search.slop),
                   cpShapeGetFilter(search.rider), try_neighbour, &search);
    return search.found;
}
