#include "body/collider.h"

/* Edges reach this fraction past their ends, so that no ray slips through a corner. */
static const double EDGE_OVERHANG = 1e-9;

static amc_vec2 edge_of(const amc_collider *collider, uint32_t edge) {
    uint32_t next = edge + 1 < collider->point_count ? edge + 1 : 0;
    return amc_vec2_sub(collider->points[next], collider->points[edge]);
}

amc_vec2 amc_collider_normal(const amc_collider *collider, uint32_t edge) {
    if (collider->point_count == 1) return amc_v2(0, 1);
    amc_vec2 along = amc_vec2_normalize(edge_of(collider, edge));
    return amc_v2(along.y, -along.x);
}

amc_vec2 amc_collider_middle(const amc_collider *collider) {
    amc_vec2 sum = {0, 0};
    for (uint32_t i = 0; i < collider->point_count; i++)
        sum = amc_vec2_add(sum, collider->points[i]);
    return amc_vec2_scale(sum, 1.0 / collider->point_count);
}

amc_surface amc_collider_nearest(const amc_collider *collider, amc_vec2 point) {
    amc_vec2 closest = collider->points[0];
    double least = HUGE_VAL;
    uint32_t closest_edge = 0;
    bool inside = collider->point_count > 2;
    for (uint32_t i = 0; i < collider->point_count; i++) {
        amc_vec2 edge = edge_of(collider, i), offset = amc_vec2_sub(point, collider->points[i]);
        double along = amc_vec2_dot(offset, edge), length_squared = amc_vec2_dot(edge, edge);
        double fraction = along <= 0 ? 0 : along >= length_squared ? 1 : along / length_squared;
        amc_vec2 gap = amc_vec2_moved(offset, edge, -fraction);
        if (amc_vec2_dot(gap, gap) < least) {
            least = amc_vec2_dot(gap, gap);
            closest = amc_vec2_moved(collider->points[i], edge, fraction);
            closest_edge = i;
        }
        inside = inside && amc_vec2_cross(edge, offset) >= 0;
    }

    double distance = sqrt(least);
    amc_vec2 normal = amc_vec2_normalize(amc_vec2_sub(point, closest));
    if (inside || (normal.x == 0 && normal.y == 0))
        normal = amc_collider_normal(collider, closest_edge);
    return (amc_surface){amc_vec2_moved(closest, normal, collider->radius), normal,
                         (inside ? -distance : distance) - collider->radius};
}

static void cast_at_edge(const amc_collider *collider, uint32_t index, amc_vec2 from,
                         amc_vec2 direction, amc_surface *first) {
    amc_vec2 normal = amc_collider_normal(collider, index), edge = edge_of(collider, index);
    amc_vec2 offset = amc_vec2_sub(from, collider->points[index]);
    double height = amc_vec2_dot(offset, normal) - collider->radius;
    double approach = -amc_vec2_dot(direction, normal);
    /* A ray that starts on the surface may be just outside by one sum, and just inside by this. */
    double rounding = 1e-14 * (fabs(offset.x) + fabs(offset.y));
    if (height < -rounding || approach <= 0) return;

    double distance = fmax(height, 0) / approach;
    double along =
        amc_vec2_dot(amc_vec2_moved(offset, direction, distance), edge) / amc_vec2_dot(edge, edge);
    if (along >= -EDGE_OVERHANG && along <= 1 + EDGE_OVERHANG && distance < first->distance)
        *first = (amc_surface){amc_vec2_moved(from, direction, distance), normal, distance};
}

static void cast_at_circle(amc_vec2 center, double radius, amc_vec2 from, amc_vec2 direction,
                           amc_surface *first) {
    amc_vec2 to_center = amc_vec2_sub(center, from);
    double ahead = amc_vec2_dot(to_center, direction), aside = amc_vec2_cross(direction, to_center);
    if (ahead < 0 || fabs(aside) > radius) return;

    double half_chord = sqrt(radius * radius - aside * aside);
    double distance = fmax(ahead - half_chord, 0);
    if (distance >= first->distance) return;
    amc_vec2 left = {-direction.y, direction.x};
    amc_vec2 outward = amc_vec2_moved(amc_vec2_scale(direction, -half_chord), left, -aside);
    *first = (amc_surface){amc_vec2_moved(from, direction, distance), amc_vec2_normalize(outward),
                           distance};
}

amc_surface amc_collider_cast(const amc_collider *collider, amc_vec2 from, amc_vec2 direction) {
    if (amc_collider_nearest(collider, from).distance <= 0)
        return (amc_surface){from, amc_vec2_scale(direction, -1), 0};

    amc_surface first = {.distance = HUGE_VAL};
    for (uint32_t i = 0; i < collider->point_count; i++) {
        if (collider->point_count > 1) cast_at_edge(collider, i, from, direction, &first);
        if (collider->radius > 0)
            cast_at_circle(collider->points[i], collider->radius, from, direction, &first);
    }
    return first;
}

double amc_collider_inner_radius(const amc_collider *collider) {
    return -amc_collider_nearest(collider, amc_collider_middle(collider)).distance;
}

amc_bounds amc_collider_bounds(const amc_collider *collider, amc_pose pose) {
    amc_bounds bounds = {pose.position, pose.position};
    bool centered =
        collider->point_count == 1 && collider->points[0].x == 0 && collider->points[0].y == 0;
    if (!centered) {
        amc_basis basis = amc_basis_of(pose);
        for (uint32_t i = 0; i < collider->point_count; i++) {
            amc_vec2 point = amc_basis_to_world(basis, collider->points[i]);
            amc_bounds of_point = {point, point};
            bounds = i ? amc_bounds_union(bounds, of_point) : of_point;
        }
    }
    return amc_bounds_grown(bounds, collider->radius);
}

static bool edge_separates(const amc_collider *collider, uint32_t edge, const amc_vec2 corners[4]) {
    for (size_t i = 0; i < 4; i++) {
        if (amc_vec2_cross(edge_of(collider, edge),
                           amc_vec2_sub(corners[i], collider->points[edge])) >= 0)
            return false;
    }
    return true;
}

bool amc_collider_overlaps(const amc_collider *collider, amc_pose pose, amc_bounds box) {
    /* Two convex things that are apart are nearest at a corner of one of them. */
    amc_basis basis = amc_basis_of(pose);
    amc_vec2 corners[4] = {box.min, {box.max.x, box.min.y}, box.max, {box.min.x, box.max.y}};
    for (size_t i = 0; i < 4; i++) {
        corners[i] = amc_basis_to_local(basis, corners[i]);
        if (amc_collider_nearest(collider, corners[i]).distance <= 0) return true;
    }
    for (uint32_t i = 0; i < collider->point_count; i++) {
        amc_vec2 point = amc_basis_to_world(basis, collider->points[i]);
        if (amc_bounds_distance_squared(box, point) <= collider->radius * collider->radius)
            return true;
    }

    /* Neither has a corner in the other, so they overlap only if the core crosses the box. The
     * separating axis test decides that. */
    for (uint32_t i = 0; i < collider->point_count; i++) {
        if (edge_separates(collider, i, corners)) return false;
    }
    amc_collider core = {.points = collider->points, .point_count = collider->point_count};
    return amc_bounds_overlap(amc_collider_bounds(&core, pose), box);
}
