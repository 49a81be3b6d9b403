/* Keeping things from catching on the joins of a chain.
 *
 * A body that has sunk a little into one link meets the end of the next, and is pushed back along
 * the chain. Chipmunk's own cure compares computed points for equality, and so misses some. Here a
 * link may push only in directions in which the chain as a whole has a surface. */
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
    amc_fields_flip_arbiter(arbiter);
    kept = kept && smooth_first_shape(engine, arbiter);
    amc_fields_flip_arbiter(arbiter);
    return kept;
}
