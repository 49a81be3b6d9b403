#include "body/mass.h"

/* At a density of one. A bare segment has no mass, so `moment` is for each unit of mass. */
static amc_mass measure(const amc_piece *piece) {
    /* From its first point: far from the origin, a small polygon's area is lost in rounding. */
    cpVect points[AMC_MAX_POLYGON_POINTS];
    amc_vec2 first = piece->points[0];
    for (uint32_t i = 0; i < piece->point_count; i++)
        points[i] = amc_to_cpv(amc_vec2_sub(piece->points[i], first));

    double radius = piece->radius, rim = radius * radius / 2;
    if (piece->point_count == 1) return (amc_mass){cpAreaForCircle(0, radius), rim, first};
    if (piece->point_count == 2) {
        amc_vec2 span = amc_vec2_sub(piece->points[1], first);
        double length = amc_vec2_length(span) + radius;
        return (amc_mass){cpAreaForSegment(cpvzero, amc_to_cpv(span), radius),
                          length * length / 12 + rim, amc_piece_middle(piece)};
    }
    int count = (int)piece->point_count;
    cpVect centroid = cpCentroidForPoly(count, points);
    return (amc_mass){cpAreaForPoly(count, points, radius),
                      cpMomentForPoly(1, count, points, cpvneg(centroid), 0) + rim,
                      amc_vec2_add(first, amc_from_cpv(centroid))};
}

static void merge(amc_mass *total, amc_mass shape, double mass) {
    amc_vec2 apart = amc_vec2_sub(shape.center, total->center);
    double share = mass / (total->mass + mass);
    total->moment += mass * shape.moment + amc_vec2_dot(apart, apart) * total->mass * share;
    total->center = amc_vec2_lerp(total->center, shape.center, share);
    total->mass += mass;
}

void amc_scales_add(amc_scales *scales, const amc_piece *piece, double density) {
    amc_mass shape = measure(piece);
    if (!piece->sensor && shape.mass > 0) {
        merge(&scales->solid, shape, shape.mass * density);
    } else {
        /* By its size, which for a segment is in proportion to its length. */
        merge(&scales->weightless, shape, sqrt(shape.moment));
    }
}

amc_mass amc_scales_read(const amc_scales *scales, double given_mass) {
    bool solid = scales->solid.mass > 0;
    amc_mass spread = solid ? scales->solid : scales->weightless;
    double mass = given_mass > 0 ? given_mass : solid ? spread.mass : 1;
    mass = fmin(fmax(mass, AMC_MIN_MASS), AMC_MAX_MASS);
    return (amc_mass){mass, spread.mass > 0 ? spread.moment / spread.mass * mass : mass,
                      spread.center};
}
