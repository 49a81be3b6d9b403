#include "body/mass.h"

/* The sums below are in Chipmunk's order, so that they have the bits of its own on any platform
 * where it fuses no multiply with an add. A polygon is taken as a fan of triangles about the
 * origin. */

static double area_of(const cpVect *points, uint32_t count, double radius, cpVect *centroid) {
    double twice_area = 0, perimeter = 0;
    cpVect weighted = cpvzero;
    for (uint32_t i = 0; i < count; i++) {
        cpVect from = points[i], to = points[(i + 1) % count];
        twice_area += cpvcross(from, to);
        perimeter += cpvdist(from, to);
        weighted = cpvadd(weighted, cpvmult(cpvadd(from, to), cpvcross(from, to)));
    }
    *centroid = cpvmult(weighted, 1 / (3 * twice_area));
    return radius * (AMC_PI * radius + perimeter) + twice_area / 2;
}

static double moment_about(cpVect centroid, const cpVect *points, uint32_t count) {
    double weighted = 0, weights = 0;
    for (uint32_t i = 0; i < count; i++) {
        cpVect from = cpvsub(points[i], centroid), to = cpvsub(points[(i + 1) % count], centroid);
        weighted += cpvcross(to, from) * (cpvdot(from, from) + cpvdot(from, to) + cpvdot(to, to));
        weights += cpvcross(to, from);
    }
    return weighted / (6 * weights);
}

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
    if (collider->point_count == 1) return (amc_mass){AMC_PI * (radius * radius), rim, first};
    if (collider->point_count == 2) {
        amc_vec2 span = amc_vec2_sub(collider->points[1], first);
        double length = amc_vec2_length(span) + radius;
        return (amc_mass){radius * (AMC_PI * radius + 2 * cpvlength(amc_to_cpv(span))),
                          length * length / 12 + rim, amc_collider_middle(collider)};
    }
    cpVect centroid;
    double area = area_of(points, collider->point_count, radius, &centroid);
    return (amc_mass){area, moment_about(centroid, points, collider->point_count) + rim,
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
    if (amc_collider_is_solid(collider) && shape.mass > 0) {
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
