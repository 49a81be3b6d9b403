#include "body/piece.h"

/* Edges reach this fraction past their ends, so that no ray slips through a corner. */
static const double EDGE_OVERHANG = 1e-9;

static amc_vec2 edge_of(const amc_piece *piece, uint32_t edge) {
    uint32_t next = edge + 1 < piece->point_count ? edge + 1 : 0;
    return amc_vec2_sub(piece->points[next], piece->points[edge]);
}

static amc_vec2 moved(amc_vec2 point, amc_vec2 direction, double distance) {
    return amc_vec2_add(point, amc_vec2_scale(direction, distance));
}

amc_vec2 amc_piece_normal(const amc_piece *piece, uint32_t edge) {
    if (piece->point_count == 1) return amc_v2(0, 1);
    amc_vec2 along = amc_vec2_normalize(edge_of(piece, edge));
    return amc_v2(along.y, -along.x);
}

amc_vec2 amc_piece_middle(const amc_piece *piece) {
    amc_vec2 sum = {0, 0};
    for (uint32_t i = 0; i < piece->point_count; i++) sum = amc_vec2_add(sum, piece->points[i]);
    return amc_vec2_scale(sum, 1.0 / piece->point_count);
}

amc_surface amc_piece_nearest(const amc_piece *piece, amc_vec2 point) {
    amc_vec2 closest = piece->points[0];
    double least = HUGE_VAL;
    uint32_t closest_edge = 0;
    bool inside = piece->point_count > 2;
    for (uint32_t i = 0; i < piece->point_count; i++) {
        amc_vec2 edge = edge_of(piece, i), offset = amc_vec2_sub(point, piece->points[i]);
        double along = amc_vec2_dot(offset, edge), length_squared = amc_vec2_dot(edge, edge);
        double fraction = along <= 0 ? 0 : along >= length_squared ? 1 : along / length_squared;
        amc_vec2 gap = moved(offset, edge, -fraction);
        if (amc_vec2_dot(gap, gap) < least) {
            least = amc_vec2_dot(gap, gap);
            closest = moved(piece->points[i], edge, fraction);
            closest_edge = i;
        }
        inside = inside && amc_vec2_cross(edge, offset) >= 0;
    }

    double distance = sqrt(least);
    amc_vec2 normal = amc_vec2_normalize(amc_vec2_sub(point, closest));
    if (inside || (normal.x == 0 && normal.y == 0)) normal = amc_piece_normal(piece, closest_edge);
    return (amc_surface){moved(closest, normal, piece->radius), normal,
                         (inside ? -distance : distance) - piece->radius};
}

static void cast_at_edge(const amc_piece *piece, uint32_t index, amc_vec2 from, amc_vec2 direction,
                         amc_surface *first) {
    amc_vec2 normal = amc_piece_normal(piece, index), edge = edge_of(piece, index);
    amc_vec2 offset = amc_vec2_sub(from, piece->points[index]);
    double height = amc_vec2_dot(offset, normal) - piece->radius;
    double approach = -amc_vec2_dot(direction, normal);
    if (height < 0 || approach <= 0) return;

    double distance = height / approach;
    double along =
        amc_vec2_dot(moved(offset, direction, distance), edge) / amc_vec2_dot(edge, edge);
    if (along >= -EDGE_OVERHANG && along <= 1 + EDGE_OVERHANG && distance < first->distance)
        *first = (amc_surface){moved(from, direction, distance), normal, distance};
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
    amc_vec2 outward = moved(amc_vec2_scale(direction, -half_chord), left, -aside);
    *first = (amc_surface){moved(from, direction, distance), amc_vec2_normalize(outward), distance};
}

amc_surface amc_piece_cast(const amc_piece *piece, amc_vec2 from, amc_vec2 direction) {
    if (amc_piece_nearest(piece, from).distance <= 0)
        return (amc_surface){from, amc_vec2_scale(direction, -1), 0};

    amc_surface first = {.distance = HUGE_VAL};
    for (uint32_t i = 0; i < piece->point_count; i++) {
        if (piece->point_count > 1) cast_at_edge(piece, i, from, direction, &first);
        if (piece->radius > 0)
            cast_at_circle(piece->points[i], piece->radius, from, direction, &first);
    }
    return first;
}

amc_bounds amc_piece_bounds(const amc_piece *piece, amc_pose pose) {
    amc_bounds bounds = {pose.position, pose.position};
    bool centered = piece->point_count == 1 && piece->points[0].x == 0 && piece->points[0].y == 0;
    if (!centered) {
        amc_basis basis = amc_basis_of(pose);
        for (uint32_t i = 0; i < piece->point_count; i++) {
            amc_vec2 point = amc_basis_to_world(basis, piece->points[i]);
            amc_bounds of_point = {point, point};
            bounds = i ? amc_bounds_union(bounds, of_point) : of_point;
        }
    }
    return amc_bounds_grown(bounds, piece->radius);
}

static bool edge_separates(const amc_piece *piece, uint32_t edge, const amc_vec2 corners[4]) {
    for (size_t i = 0; i < 4; i++) {
        if (amc_vec2_cross(edge_of(piece, edge), amc_vec2_sub(corners[i], piece->points[edge])) >=
            0)
            return false;
    }
    return true;
}

bool amc_piece_overlaps(const amc_piece *piece, amc_pose pose, amc_bounds box) {
    /* Two convex things that are apart are nearest at a corner of one of them. */
    amc_basis basis = amc_basis_of(pose);
    amc_vec2 corners[4] = {box.min, {box.max.x, box.min.y}, box.max, {box.min.x, box.max.y}};
    for (size_t i = 0; i < 4; i++) {
        corners[i] = amc_basis_to_local(basis, corners[i]);
        if (amc_piece_nearest(piece, corners[i]).distance <= 0) return true;
    }
    for (uint32_t i = 0; i < piece->point_count; i++) {
        amc_vec2 point = amc_basis_to_world(basis, piece->points[i]);
        if (amc_bounds_distance_squared(box, point) <= piece->radius * piece->radius) return true;
    }

    /* That leaves a core that crosses the box. */
    for (uint32_t i = 0; i < piece->point_count; i++) {
        if (edge_separates(piece, i, corners)) return false;
    }
    amc_piece core = {.points = piece->points, .point_count = piece->point_count};
    return amc_bounds_overlap(amc_piece_bounds(&core, pose), box);
}
