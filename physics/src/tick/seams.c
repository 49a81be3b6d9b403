/* Keeping things from catching on the joins of a chain, or of a row of tiles.
 *
 * A body that has sunk a little into one link meets the end of the next, and is pushed back along
 * the chain. Chipmunk's own cure compares computed points for equality, and so misses some. Here a
 * link may push only in directions in which the chain as a whole has a surface. Tiles do not know
 * their neighbours, so for them the body's other contacts are asked. */
#include "physics.h"

/* The cosine up to which a normal is only off, as under a tilted box, and is put right. Past it the
 * contact is with the inside of the chain, and is dropped. */
static const double ONLY_OFF = 0.9;

static cpVect facing(cpVect along, cpVect side) {
    cpVect normal = cpvperp(along);
    return cpvdot(normal, side) < 0 ? cpvneg(normal) : normal;
}

/* `normal` points out of the link, in its body's coordinates. */
static cpVect nearest_allowed(const amc_piece *link, cpVect normal) {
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

static bool smooth_first_shape(const amc_engine *engine, cpArbiter *arbiter) {
    CP_ARBITER_GET_SHAPES(arbiter, own, other);
    amc_body_record *record;
    const amc_piece *piece = amc_piece_of(engine, own, &record);
    if (!piece || !piece->is_link || cpShapeGetSensor(own) || cpShapeGetSensor(other)) return true;

    cpVect rotation = cpBodyGetRotation(record->cp);
    cpVect normal = cpvunrotate(cpArbiterGetNormal(arbiter), rotation);
    cpVect allowed = nearest_allowed(piece, normal);
    if (cpveql(allowed, normal)) return true;
    if (cpvdot(allowed, normal) < ONLY_OFF) return false;

    cpContactPointSet set = cpArbiterGetContactPointSet(arbiter);
    set.normal = cpvrotate(allowed, rotation);
    cpArbiterSetContactPointSet(arbiter, &set);
    return true;
}

cpBool amc_smooth_seams(cpArbiter *arbiter, cpSpace *space, void *engine) {
    (void)space;
    bool kept = smooth_first_shape(engine, arbiter);
    amc_arbiter_flip(arbiter);
    kept = kept && smooth_first_shape(engine, arbiter);
    amc_arbiter_flip(arbiter);
    return kept;
}

/* How far a shape reaches in a direction. It is NaN for a shape that is not amc's. */
static double reach_of(const amc_engine *engine, const cpShape *shape, cpVect direction) {
    amc_body_record *record;
    const amc_piece *piece = amc_piece_of(engine, shape, &record);
    if (!piece) return nan("");
    double reach = -HUGE_VAL;
    for (uint32_t i = 0; i < piece->point_count; i++) {
        cpVect corner = cpBodyLocalToWorld(record->cp, amc_to_cpv(piece->points[i]));
        reach = fmax(reach, cpvdot(corner, direction));
    }
    return reach + piece->radius;
}

typedef struct seam_search {
    const amc_engine *engine;
    const cpShape *tile, *rider;
    /* It points out of the tile. */
    cpVect normal;
    double slop;
    bool found;
} seam_search;

static bool is_dynamic(const cpShape *shape) {
    return cpBodyGetType(cpShapeGetBody(shape)) == CP_BODY_TYPE_DYNAMIC;
}

/* The rider rests on the neighbour, no part of the tile stands above that surface, and yet the tile
 * pushes in another direction. A neighbour that is met in this same step is taken to hold. */
static void try_neighbour(cpShape *neighbour, void *context) {
    seam_search *search = context;
    const amc_engine *engine = search->engine;
    if (neighbour == search->tile || is_dynamic(neighbour) || cpShapeGetSensor(neighbour) ||
        amc_joint_keeps_apart(cpShapeGetBody(neighbour), cpShapeGetBody(search->rider)) ||
        amc_touch_of(amc_arbiter_between(engine->space, neighbour, search->rider)) ==
            AMC_TOUCH_PASSING)
        return;
    cpContactPointSet support = cpShapesCollide(neighbour, search->rider);
    if (!support.count) return;
    cpVect up = support.normal;
    search->found |=
        cpvdot(up, search->normal) < ONLY_OFF &&
        reach_of(engine, search->tile, up) <= reach_of(engine, neighbour, up) + search->slop;
}

bool amc_is_in_a_seam(const amc_engine *engine, cpArbiter *arbiter) {
    CP_ARBITER_GET_SHAPES(arbiter, first, second);
    if (cpShapeGetSensor(first) || cpShapeGetSensor(second) ||
        is_dynamic(first) == is_dynamic(second))
        return false;
    bool tile_first = is_dynamic(second);
    cpContactPointSet set = cpArbiterGetContactPointSet(arbiter);
    seam_search search = {engine, tile_first ? first : second, tile_first ? second : first,
                          tile_first ? set.normal : cpvneg(set.normal),
                          cpSpaceGetCollisionSlop(engine->space)};
    cpVect point = tile_first ? set.points->pointA : set.points->pointB;
    cpSpaceBBQuery(engine->space, cpBBNewForCircle(point, 2 * search.slop),
                   cpShapeGetFilter(search.rider), try_neighbour, &search);
    return search.found;
}
