#include "mover/slide.h"

/* One slide turns along at most so many surfaces. */
enum { MOST_TURNS = 6 };

amc_block amc_advance(amc_move *move, amc_vec2 way) {
    double length = amc_vec2_length(way);
    if (length == 0) return (amc_block){0};
    amc_vec2 direction = amc_vec2_normalize(way);
    amc_block block = amc_obstacles_cast(move->obstacles, move->offset, direction, length);
    move->offset = amc_vec2_moved(move->offset, direction, block.distance);
    return block;
}

/* Returns what becomes of the rest of a way at a block. `wanted` is the whole way. */
typedef amc_vec2 deflection(amc_move *move, amc_vec2 wanted, amc_vec2 rest, const amc_block *block);

/* Returns the last block if the slide ends in a corner, and otherwise none. */
static amc_block slide(amc_move *move, amc_vec2 wanted, deflection *deflect) {
    amc_vec2 way = wanted, last_normal = {0, 0};
    for (int turn = 0; turn < MOST_TURNS; turn++) {
        amc_block block = amc_advance(move, way);
        if (!block.found) break;
        way = deflect(move, wanted, amc_vec2_moved(way, amc_vec2_normalize(way), -block.distance),
                      &block);
        /* Two surfaces that each turn it into the other make a corner. */
        if (amc_vec2_dot(way, last_normal) < -1e-9 * amc_vec2_length(way)) return block;
        last_normal = block.normal;
    }
    return (amc_block){0};
}

static amc_vec2 project(amc_move *move, amc_vec2 wanted, amc_vec2 rest, const amc_block *block) {
    (void)move;
    amc_vec2 along = amc_vec2_rejected(rest, block->normal);
    return amc_vec2_dot(along, wanted) > 0 ? along : amc_v2(0, 0);
}

void amc_shove(amc_move *move, amc_vec2 way) {
    slide(move, way, project);
}

/* Slows the mover against the unit vector `away` until it no longer gains on a solid. That never
 * sends it backwards. */
static void absorb(amc_move *move, const amc_block *block, amc_vec2 away) {
    amc_vec2 solid =
        amc_vec2_sub(amc_solid_velocity_at(&block->solid, block->point), move->ground_velocity);
    double excess = fmin(amc_vec2_dot(solid, away), 0) - amc_vec2_dot(move->velocity, away);
    if (excess > 0) move->velocity = amc_vec2_moved(move->velocity, away, excess);
    if (amc_vec2_dot(move->momentum, away) < 0) move->momentum = amc_v2(0, 0);
}

void amc_stop_at_wall(amc_move *move, const amc_block *block) {
    *(amc_is_ceiling(move, block->normal) ? &move->ceiling : &move->wall) = *block;
    absorb(move, block,
           amc_vec2_scale(move->right, copysign(1, amc_vec2_dot(block->normal, move->right))));
}

static amc_vec2 deflect_top_down(amc_move *move, amc_vec2 wanted, amc_vec2 rest,
                                 const amc_block *block) {
    move->wall = *block;
    absorb(move, block, block->normal);
    return project(move, wanted, rest, block);
}

/* A wall leaves the way up or down as it was, and ground or a ceiling the way sideways. So pushing
 * against a steep slope neither climbs it nor slows the fall, and landing on a gentle one does not
 * slip. */
static amc_vec2 deflect_in_side_view(amc_move *move, amc_vec2 wanted, amc_vec2 rest,
                                     const amc_block *block) {
    amc_vec2 normal = block->normal, kept = move->right, adjusted = move->up;
    if (amc_is_ceiling(move, normal)) {
        move->ceiling = *block;
        absorb(move, block, amc_vec2_scale(move->up, -1));
    } else if (!amc_is_ground(move, normal)) {
        amc_stop_at_wall(move, block);
        /* A falling mover that a slope has turned upwards must not go on up the wall. */
        if (amc_vec2_dot(wanted, move->up) <= 0 && amc_vec2_dot(rest, move->up) > 0)
            return amc_v2(0, 0);
        kept = move->up;
        adjusted = move->right;
    }
    amc_vec2 along = amc_vec2_scale(kept, amc_vec2_dot(rest, kept));
    along = amc_vec2_moved(along, adjusted,
                           -amc_vec2_dot(along, normal) / amc_vec2_dot(adjusted, normal));
    double length = amc_vec2_length(along), longest = amc_vec2_length(rest);
    return length > longest ? amc_vec2_scale(along, longest / length) : along;
}

void amc_fly_along(amc_move *move, amc_vec2 way) {
    amc_block corner =
        slide(move, way, amc_is_top_down(move) ? deflect_top_down : deflect_in_side_view);
    if (!corner.found || amc_vec2_dot(way, move->up) <= 0) return;
    /* Two walls that close in overhead make a ceiling. */
    corner.normal = amc_vec2_scale(move->up, -1);
    move->ceiling = corner;
    absorb(move, &corner, corner.normal);
}
