#include "mover/obstacles.h"

#include "mover/faces.h"

/* A mover is pushed out through a face of a grid that is at most so many times its size away. */
static const double FURTHEST_FACE = 2;

void amc_obstacles_begin(amc_obstacles *obstacles, const amc_shared_body *mover, amc_pose start,
                         double slack) {
    obstacles->mover = mover;
    obstacles->start = amc_basis_of(start);
    obstacles->tolerance = obstacles->slop / 2;
    obstacles->extent = (amc_bounds){0};
    obstacles->is_solid = obstacles->any_dynamic = false;
    for (uint32_t i = 0; i < mover->collider_count; i++) {
        const amc_collider *own = &mover->tick_colliders[i];
        if (!amc_collider_is_solid(own)) continue;
        amc_bounds bounds = amc_collider_bounds(own, (amc_pose){.angle = start.angle});
        obstacles->extent =
            obstacles->is_solid ? amc_bounds_union(obstacles->extent, bounds) : bounds;
        obstacles->is_solid = true;
        obstacles->tolerance = fmin(obstacles->tolerance, amc_collider_inner_radius(own) / 4);
    }
    /* A fast mover is better served by following its way than by a wide margin all round. */
    obstacles->slack = fmin(slack, amc_obstacles_mover_size(obstacles)) + 4 * obstacles->slop;
    obstacles->all.count = 0;
    obstacles->covered = (amc_bounds){{HUGE_VAL, HUGE_VAL}, {-HUGE_VAL, -HUGE_VAL}};
}

static amc_collider difference_of(const amc_obstacles *obstacles, const amc_obstacle *obstacle) {
    amc_collider difference = obstacle->difference;
    difference.points = obstacles->points.items + obstacle->first_point;
    return difference;
}

static bool may_collide(amc_filter a, amc_filter b) {
    return !(a.group && a.group == b.group) && (a.categories & ~b.ignores) &&
           (b.categories & ~a.ignores);
}

static void add_pair(amc_obstacles *obstacles, const amc_solid *solid, const amc_collider *own) {
    size_t first = obstacles->points.count;
    if (!amc_array_reserve(AMC_SCRATCH, &obstacles->points, first + AMC_MAX_DIFFERENCE_POINTS) ||
        !amc_array_reserve(AMC_SCRATCH, &obstacles->all, obstacles->all.count + 1)) {
        obstacles->out_of_memory = true;
        return;
    }
    amc_collider difference =
        amc_minkowski_difference((amc_placed_collider){own, obstacles->start}, solid->placed,
                                 obstacles->points.items + first);
    amc_obstacle obstacle = {.solid = *solid,
                             .own = own,
                             .difference = difference,
                             .first_point = first,
                             .bounds = amc_collider_bounds(&difference, (amc_pose){.angle = 0})};
    if (!amc_bounds_overlap(obstacle.bounds, obstacles->covered)) return;
    if (solid->placed.collider->one_way) {
        /* Moving the mover along with the solid shows how the two stood as the tick began. */
        amc_vec2 travel =
            amc_vec2_scale(amc_solid_velocity_at(solid, obstacles->start.origin), obstacles->dt);
        obstacle.is_passing =
            amc_collider_nearest(&difference, travel).distance < -obstacles->tolerance;
    }
    obstacle.difference.points = NULL;
    obstacles->points.count += difference.point_count;
    obstacles->all.items[obstacles->all.count++] = obstacle;
    obstacles->any_dynamic |= solid->is_dynamic;
}

void amc_obstacles_add(amc_obstacles *obstacles, const amc_solid *solid) {
    for (uint32_t i = 0; i < obstacles->mover->collider_count; i++) {
        const amc_collider *own = &obstacles->mover->tick_colliders[i];
        if (amc_collider_is_solid(own) && may_collide(own->filter, solid->placed.collider->filter))
            add_pair(obstacles, solid, own);
    }
}

void amc_obstacles_free(amc_obstacles *obstacles) {
    amc_array_free(&obstacles->all);
    amc_array_free(&obstacles->points);
}

/* Makes sure that the list has every obstacle that meets a box of offsets. */
static void cover(amc_obstacles *obstacles, amc_bounds needed) {
    amc_bounds had = obstacles->covered;
    if (!obstacles->is_solid || (had.min.x <= needed.min.x && had.min.y <= needed.min.y &&
                                 had.max.x >= needed.max.x && had.max.y >= needed.max.y))
        return;
    obstacles->covered = amc_bounds_union(had, amc_bounds_grown(needed, obstacles->slack));
    obstacles->all.count = obstacles->points.count = 0;
    amc_bounds start = {obstacles->start.origin, obstacles->start.origin};
    obstacles->gather(obstacles,
                      amc_bounds_sum(amc_bounds_sum(obstacles->covered, obstacles->extent), start));
}

static double rest_depth_of(const amc_obstacles *obstacles, const amc_obstacle *obstacle) {
    return obstacle->solid.shuns_overlap ? 0 : obstacles->tolerance / 5;
}

static bool has_face(amc_placed_collider placed, amc_vec2 world_normal) {
    const amc_collider *collider = placed.collider;
    amc_vec2 normal = amc_basis_turn_back(placed.basis, world_normal);
    for (uint32_t i = 0; collider->point_count > 1 && i < collider->point_count; i++) {
        if (amc_vec2_dot(amc_collider_normal(collider, i), normal) > 1 - 1e-9) return true;
    }
    return false;
}

static amc_placed_collider own_at(const amc_obstacles *obstacles, const amc_obstacle *obstacle,
                                  amc_vec2 offset) {
    amc_placed_collider moved = {obstacle->own, obstacles->start};
    moved.basis.origin = amc_vec2_add(moved.basis.origin, offset);
    return moved;
}

/* Returns whether a normal is that of an edge which a grid hides from the mover at an offset. */
static bool is_hidden(const amc_obstacles *obstacles, const amc_obstacle *obstacle, amc_vec2 at,
                      amc_vec2 normal) {
    amc_placed_collider piece = obstacle->solid.placed;
    return piece.collider->is_faced && has_face(piece, normal) &&
           !amc_is_at_a_face(own_at(obstacles, obstacle, at), piece, normal, obstacles->tolerance);
}

static bool lets_through(const amc_obstacle *obstacle, amc_vec2 normal) {
    amc_placed_collider placed = obstacle->solid.placed;
    return placed.collider->one_way &&
           (obstacle->is_passing ||
            amc_vec2_cross(placed.basis.x_axis, normal) < AMC_ONE_WAY_COSINE);
}

/* A round mover that passes through one of a row of one-way tiles would land on the corner of the
 * next. */
static bool is_in_a_one_way_seam(const amc_obstacles *obstacles, const amc_block *block) {
    for (size_t i = 0; i < obstacles->all.count; i++) {
        const amc_obstacle *other = &obstacles->all.items[i];
        if (!other->is_passing) continue;
        amc_placed_collider placed = other->solid.placed;
        amc_vec2 point = amc_basis_to_local(placed.basis, block->point);
        if (amc_collider_nearest(placed.collider, point).distance < obstacles->slop) return true;
    }
    return false;
}

/* Also sets how far the mover would go before it was past the tolerance, which breaks ties. */
static amc_block cast_at(const amc_obstacles *obstacles, const amc_obstacle *obstacle,
                         amc_vec2 from, amc_vec2 direction, double length, double *deep_distance) {
    bool one_way = obstacle->solid.placed.collider->one_way;
    if (obstacle->is_passing || obstacle->solid.body == obstacles->ignored ||
        (one_way && obstacles->ignores_one_way) ||
        (obstacles->ignores_loose && amc_is_loose(&obstacle->solid)))
        return (amc_block){0};
    amc_collider difference = difference_of(obstacles, obstacle);
    amc_surface deep =
        amc_collider_cast_to_depth(&difference, from, direction, obstacles->tolerance);
    *deep_distance = deep.distance;
    if (deep.distance == HUGE_VAL) return (amc_block){0};
    if (deep.distance == 0) {
        /* From inside, only the way further in is blocked. */
        deep.normal = amc_collider_nearest(&difference, from).normal;
        if (one_way || amc_vec2_dot(direction, deep.normal) > -1e-9 ||
            (obstacles->ignores_hidden_edges && is_hidden(obstacles, obstacle, from, deep.normal)))
            return (amc_block){0};
    }
    amc_surface rest = amc_collider_cast_to_depth(&difference, from, direction,
                                                  rest_depth_of(obstacles, obstacle));
    if (rest.distance > length || lets_through(obstacle, deep.normal)) return (amc_block){0};
    if (one_way && is_hidden(obstacles, obstacle, rest.point, deep.normal)) return (amc_block){0};

    amc_placed_collider moved = own_at(obstacles, obstacle, rest.point);
    amc_block block = {true,
                       rest.distance,
                       deep.normal,
                       amc_touching_point(moved, obstacle->solid.placed, deep.normal),
                       has_face(obstacle->solid.placed, deep.normal),
                       obstacle->solid};
    return one_way && !block.is_on_a_face && is_in_a_one_way_seam(obstacles, &block)
               ? (amc_block){0}
               : block;
}

amc_block amc_obstacle_cast(const amc_obstacles *obstacles, const amc_obstacle *obstacle,
                            amc_vec2 from, amc_vec2 direction, double length) {
    return cast_at(obstacles, obstacle, from, direction, length, &(double){0});
}

amc_block amc_obstacles_cast(amc_obstacles *obstacles, amc_vec2 from, amc_vec2 direction,
                             double length) {
    amc_bounds way = amc_bounds_between(from, amc_vec2_moved(from, direction, length));
    cover(obstacles, way);
    amc_block first = {.distance = length};
    double first_deep = HUGE_VAL;
    for (size_t i = 0; i < obstacles->all.count; i++) {
        const amc_obstacle *obstacle = &obstacles->all.items[i];
        if (!amc_bounds_overlap(obstacle->bounds, way)) continue;
        double deep;
        amc_block block = cast_at(obstacles, obstacle, from, direction, first.distance, &deep);
        if (!block.found || (block.distance == first.distance && deep >= first_deep)) continue;
        first = block;
        first_deep = deep;
    }
    return first;
}

/* Makes `best` the way out through one of an obstacle's faces, if that is shorter. */
static void try_faces(const amc_obstacles *obstacles, const amc_obstacle *obstacle, amc_vec2 at,
                      amc_block *best) {
    amc_vec2 normal = {0};
    double distance =
        amc_least_depth_behind_faces(own_at(obstacles, obstacle, at), obstacle->solid.placed,
                                     obstacles->tolerance, &normal) -
        rest_depth_of(obstacles, obstacle);
    if (distance > 0 && distance < best->distance)
        *best = (amc_block){true, distance, normal, .solid = obstacle->solid};
}

amc_block amc_obstacles_way_out(amc_obstacles *obstacles, amc_vec2 at, amc_yield_rule *yields,
                                const void *context) {
    amc_bounds point = {at, at};
    cover(obstacles, point);
    /* The mover is brought back before it is deep enough for casts to begin inside. */
    double allowed = 0.8 * obstacles->tolerance, deepest = allowed;
    amc_block way = {0};
    amc_block by_a_face = {.distance = FURTHEST_FACE * amc_obstacles_mover_size(obstacles)};
    bool way_is_hidden = false;
    for (size_t i = 0; i < obstacles->all.count; i++) {
        const amc_obstacle *obstacle = &obstacles->all.items[i];
        if (!amc_bounds_overlap(obstacle->bounds, point)) continue;
        amc_collider difference = difference_of(obstacles, obstacle);
        amc_surface near = amc_collider_nearest(&difference, at);
        if (-near.distance <= allowed || lets_through(obstacle, near.normal)) continue;
        if (obstacle->solid.placed.collider->is_faced && !obstacle->solid.placed.collider->one_way)
            try_faces(obstacles, obstacle, at, &by_a_face);
        if (-near.distance <= deepest || !yields(context, &obstacle->solid, near.normal)) continue;
        deepest = -near.distance;
        way = (amc_block){true, deepest - rest_depth_of(obstacles, obstacle), near.normal,
                          .solid = obstacle->solid};
        way_is_hidden = is_hidden(obstacles, obstacle, at, near.normal);
    }
    return way_is_hidden && by_a_face.found ? by_a_face : way;
}

bool amc_obstacles_stop_ray(const amc_obstacles *obstacles, amc_vec2 from, amc_vec2 direction,
                            double length) {
    for (size_t i = 0; i < obstacles->all.count; i++) {
        amc_placed_collider placed = obstacles->all.items[i].solid.placed;
        amc_surface hit = amc_collider_cast(placed.collider, amc_basis_to_local(placed.basis, from),
                                            amc_basis_turn_back(placed.basis, direction));
        if (!obstacles->all.items[i].is_passing && hit.distance <= length) return true;
    }
    return false;
}
