#include "body/mass.h"

/* Measures a collider at a density of one. The `moment` is for each unit of mass, so that it is
 * defined even for a segment that has no area. */
static amc_mass measure(const amc_collider *collider) {
    /* The points are taken from the first one, since far from the origin a small polygon's area
     * would be lost in rounding. */
    cpVect points[AMC_MAX_POLYGON_POINTS];
    amc_vec2 first = collider->points[0];
    for (uint32_t i = 0; i < collider->point_count; i++)
        points[i] = amc_to_cpv(amc_vec2_sub(collider->points[i], first));

    double radius = collider->radius, rim = radius * radius / 2;
    if (collider->point_count == 1) return (amc_mass){cpAreaForCircle(0, radius), rim, first};
    if (collider->point_count == 2) {
        amc_vec2 span = amc_vec2_sub(collider->points[1], first);
        double length = amc_vec2_length(span) + radius;
        return (amc_mass){cpAreaForSegment(cpvzero, amc_to_cpv(span), radius),
                          length * length / 12 + rim, amc_collider_middle(collider)};
    }
    int count = (int)collider->point_count;
    cpVect centroid = cpCentroidForPoly(count, points);
    return (amc_mass){cpAreaForPoly(count, points, radius),
                      cpMomentForPoly(1, count, points, cpvneg(centroid), 0) + rim,
                      amc_vec2_add(first, amc_from_cpv(centroid))};
}

/* Adds a shape to a total, by the parallel axis theorem. */
static void merge(amc_mass *total, amc_mass shape, double mass) {
    amc_vec2 apart = amc_vec2_sub(shape.center, total->center);
    double share = mass / (total->mass + mass);
    total->moment += mass * shape.moment + amc_vec2_dot(apart, apart) * total->mass * share;
    total->center = amc_vec2_lerp(total->center, shape.center, share);
    total->mass += mass;
}

void amc_mass_sum_add(amc_mass_sum *sum, const amc_collider *collider, double density) {
    amc_mass shape = measure(collider);
    if (!collider->sensor && shape.mass > 0) {
        merge(&sum->solid, shape, shape.mass * density);
    } else {
        /* A massless shape counts by its size, which for a segment is in proportion to its
         * length. */
        merge(&sum->weightless, shape, sqrt(shape.moment));
    }
}

amc_mass amc_mass_sum_result(const amc_mass_sum *sum, double given_mass) {
    bool solid = sum->solid.mass > 0;
    amc_mass spread = solid ? sum->solid : sum->weightless;
    double mass = given_mass > 0 ? given_mass : solid ? spread.mass : 1;
    mass = fmin(fmax(mass, AMC_MIN_MASS), AMC_MAX_MASS);
    return (amc_mass){mass, spread.mass > 0 ? spread.moment / spread.mass * mass : mass,
                      spread.center};
}
