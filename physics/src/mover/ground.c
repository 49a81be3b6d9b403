#include "mover/ground.h"

#include "mover/slide.h"

/* One walk follows at most so many rising pieces of ground. */
enum { MOST_PIECES = 16 };

/* Returns a length that is well past the obstacles' tolerance, and too short to be seen. */
static double nudge_of(const amc_move *move) {
    return 2 * move->obstacles->slop;
}

/* Even a mover with no step height climbs what is out of line by a nudge. */
static double step_of(const amc_move *move) {
    return move->step_height + nudge_of(move);
}

/* Heights are measured along `up`, from the world's origin. */
static double height_of_feet(const amc_move *move) {
    const amc_obstacles *obstacles = move->obstacles;
    amc_vec2 up = amc_basis_turn_back(obstacles->start, move->up);
    double lowest = HUGE_VAL;
    for (uint32_t i = 0; i < obstacles->mover->collider_count; i++) {
        const amc_collider *own = &obstacles->mover->tick_colliders[i];
        for (uint32_t point = 0; amc_collider_is_solid(own) && point < own->point_count; point++)
            lowest = fmin(lowest, amc_vec2_dot(own->points[point], up) - own->radius);
    }
    return lowest + amc_vec2_dot(amc_vec2_add(obstacles->start.origin, move->offset), move->up);
}

/* Returns whether something steeper than ground rises from a block, on the side of that sign. */
static bool is_under_a_steep_slope(const amc_move *move, const amc_block *block, double side) {
    amc_vec2 uphill = amc_vec2_moved(amc_vec2_scale(move->right, copysign(move->steepest.x, side)),
                                     move->up, move->steepest.y);
    amc_vec2 from = amc_vec2_moved(block->point, block->normal, 1e-4 * nudge_of(move));
    return amc_obstacles_stop_ray(move->obstacles, from, uphill, nudge_of(move));
}

/* A round mover meets the edge of a step with a steep normal, and yet can stand there. That edge is
 * a *ledge* if it is within a step of the feet or of `foothold`, and nothing steep goes on above.
 */
static bool is_ledge(const amc_move *move, const amc_block *block, double foothold) {
    double highest = fmax(height_of_feet(move), foothold) + step_of(move);
    return amc_vec2_dot(block->normal, move->up) > 0 &&
           amc_vec2_dot(block->point, move->up) <= highest &&
           !is_under_a_steep_slope(move, block, -amc_vec2_dot(block->normal, move->right));
}

/* Returns whether the mover can stand on a block, which is made level unless it is ground. */
static bool supports(const amc_move *move, amc_block *block, double foothold) {
    if (amc_is_ground(move, block->normal)) return true;
    if (!is_ledge(move, block, foothold)) return false;
    block->normal = move->up;
    return true;
}

static amc_block find_support(amc_move *move, double reach, double foothold) {
    amc_vec2 down = amc_vec2_scale(move->up, -1);
    amc_block first = amc_advance(move, amc_vec2_scale(down, reach));
    if (first.found) {
        if (supports(move, &first, foothold)) return first;
        /* It may be at the foot of a steep slope, or wedged between two. */
        amc_vec2 downhill = amc_vec2_normalize(amc_vec2_rejected(down, first.normal));
        amc_block second = amc_advance(move, amc_vec2_scale(downhill, nudge_of(move)));
        if (second.found && supports(move, &second, foothold)) return second;
        double sides =
            amc_vec2_dot(first.normal, move->right) * amc_vec2_dot(second.normal, move->right);
        if (second.found && sides < 0) {
            first.normal = move->up;
            return first;
        }
    }
    return (amc_block){0};
}

static bool is_near_a_corner(const amc_move *move, const amc_block *block) {
    const amc_collider *collider = block->solid.placed.collider;
    amc_vec2 point = amc_basis_to_local(block->solid.placed.basis, block->point);
    double reach = collider->radius + move->obstacles->slop;
    for (uint32_t i = 0; i < collider->point_count; i++) {
        amc_vec2 gap = amc_vec2_sub(point, collider->points[i]);
        if (amc_vec2_dot(gap, gap) <= reach * reach) return true;
    }
    return false;
}

/* On a steep slope of tiles, the way down can graze one tile and end on the tip of the next. If
 * that is all that holds the mover, this moves it off the tip, and returns true. */
static bool slip_off_tip(amc_move *move, const amc_block *ground) {
    for (int side = -1; side <= 1 && is_near_a_corner(move, ground); side += 2) {
        if (!is_under_a_steep_slope(move, ground, side)) continue;
        amc_move trial = *move;
        amc_advance(&trial, amc_vec2_scale(move->right, -side * move->obstacles->slop));
        amc_vec2 aside = trial.offset;
        if (find_support(&trial, nudge_of(move) / move->steepest.x, -HUGE_VAL).found) continue;
        move->offset = aside;
        return true;
    }
    return false;
}

static amc_block step_down(amc_move *move, double reach, double foothold) {
    amc_vec2 start = move->offset;
    amc_block ground = find_support(move, reach, foothold);
    if (!ground.found) move->offset = start;
    return ground.found && !slip_off_tip(move, &ground) ? ground : (amc_block){0};
}

amc_block amc_step_down(amc_move *move, double reach) {
    return step_down(move, reach, -HUGE_VAL);
}

/* Goes up, across by `distance` and down again, from where the mover stands at the height
 * `foothold`. If that does not end on a step, the mover stays where it is. */
static bool climb(amc_move *move, double distance, double foothold) {
    amc_vec2 start = move->offset;
    double risen = amc_advance(move, amc_vec2_scale(move->up, step_of(move))).distance;
    amc_advance(move, amc_vec2_scale(move->right, distance));
    amc_block tread = step_down(move, risen + nudge_of(move), foothold);
    amc_vec2 moved = amc_vec2_sub(move->offset, start);
    bool has_gained = amc_vec2_dot(moved, move->up) > 1e-6 * nudge_of(move) ||
                      fabs(amc_vec2_dot(moved, move->right)) > 1.5 * nudge_of(move);
    /* A round mover could otherwise roll over an edge that is higher than a step. */
    bool is_too_high = tread.found && !tread.is_on_a_face &&
                       amc_vec2_dot(tread.point, move->up) > foothold + step_of(move);
    if (tread.found && has_gained && !is_too_high) {
        move->ground = tread;
        return true;
    }
    move->offset = start;
    return false;
}

bool amc_could_climb(const amc_move *move, double side) {
    amc_move trial = *move;
    return climb(&trial, copysign(2 * nudge_of(move), side),
                 amc_vec2_dot(move->ground.point, move->up));
}

void amc_walk(amc_move *move, double distance) {
    amc_vec2 normal = move->ground_normal, start = move->offset;
    double sign = copysign(1, distance), left = fabs(distance);
    for (int piece = 0; piece < MOST_PIECES; piece++) {
        amc_block block =
            amc_advance(move, amc_vec2_scale(amc_v2(normal.y, -normal.x), sign * left));
        if (!block.found) break;
        left -= block.distance;
        normal = block.normal;
        if (amc_is_ground(move, normal)) continue;

        amc_vec2 foothold = amc_vec2_add(move->foothold, amc_vec2_sub(move->offset, start));
        double height = amc_vec2_dot(foothold, move->up);
        /* A slow mover has to be helped past the tolerance, or it would slip off the step. */
        if (climb(move, sign * left, height) ||
            (left < nudge_of(move) && climb(move, sign * nudge_of(move), height)))
            return;
        amc_stop_at_wall(move, &block);
        break;
    }
    /* At worst it has walked off the top of the steepest slope, over another that leads down. */
    double drop = fabs(distance) * (1 + move->steepest.y / move->steepest.x);
    move->ground = amc_step_down(move, drop + step_of(move));
}
