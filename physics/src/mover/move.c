#include "mover/move.h"

#include "mover/ground.h"
#include "mover/slide.h"

/* A mover is pushed out of at most so many overlaps in one tick. */
enum { MOST_PUSHES = 8 };

amc_vec2 amc_belt_velocity(const amc_collider *collider, amc_vec2 normal) {
    return amc_vec2_rejected(amc_from_cpv(cpShapeGetSurfaceVelocity(collider->shape)), normal);
}

static amc_vec2 velocity_of_ground(const amc_block *ground) {
    return amc_vec2_add(amc_solid_velocity_at(&ground->solid, ground->point),
                        amc_belt_velocity(ground->solid.placed.collider, ground->normal));
}

/* Ground that moves is already where the tick leaves it, so it cannot be in the way of its own
 * rider. Static ground can: a belt may run up to a wall of the same body. */
static void ride(amc_move *move) {
    move->obstacles->ignored = move->moving_ground;
    amc_shove(move, move->carry);
    move->obstacles->ignored = NULL;
}

/* A dynamic body or another mover can lift the mover, but not shove it aside. The mover does back
 * out of one that it is walking into, since a crate that has sunk into a wall has to come out
 * again. */
static bool yields(const void *context, const amc_solid *solid, amc_vec2 way) {
    const amc_move *move = context;
    return !amc_is_loose(solid) || amc_is_ground(move, way) ||
           (solid->is_dynamic && amc_vec2_dot(move->velocity, way) < 0 &&
            !amc_is_ceiling(move, way));
}

/* A loose solid does not hold the mover against what pushes it up or aside, or else a ball would be
 * enough to crush it. The step is shown the pusher's velocity, and so moves that ball on. */
static void give_way(amc_move *move, const amc_block *pusher) {
    move->obstacles->ignores_loose = !amc_is_ceiling(move, pusher->normal);
    move->obstacles->ignores_hidden_edges = true;
    amc_shove(move, amc_vec2_scale(pusher->normal, pusher->distance));
    move->obstacles->ignores_loose = move->obstacles->ignores_hidden_edges = false;
    if (amc_is_loose(&pusher->solid) || amc_is_ground(move, pusher->normal)) return;
    amc_vec2 velocity = amc_solid_velocity_at(&pusher->solid, move->obstacles->start.origin);
    double speed = amc_vec2_dot(amc_vec2_sub(velocity, move->ground_velocity), pusher->normal);
    move->shove_velocity = amc_vec2_scale(pusher->normal, fmax(speed, 0));
}

/* Of the loose solids, only a dynamic one that rises under the mover can crush it. */
static bool can_crush(const amc_move *move, const amc_block *pusher) {
    return !amc_is_loose(&pusher->solid) ||
           (pusher->solid.is_dynamic && amc_is_ground(move, pusher->normal));
}

/* Brings the mover out of whatever has moved into it. It is shoved, and so is never put
 * through a wall. */
static void push_out(amc_move *move) {
    for (int push = 0;; push++) {
        amc_block pusher = amc_obstacles_way_out(move->obstacles, move->offset, yields, move);
        if (!pusher.found) return;
        if (push == MOST_PUSHES) {
            move->crushed = pusher.distance > move->obstacles->slop && can_crush(move, &pusher);
            return;
        }
        give_way(move, &pusher);
    }
}

/* Once the mover is inside a one-way solid, it goes on passing through. */
static void sink_into_one_way(amc_move *move) {
    move->obstacles->ignores_one_way = true;
    amc_advance(move, amc_vec2_scale(move->up, -4 * move->obstacles->slop));
    move->obstacles->ignores_one_way = false;
    /* One that runs downhill would come out on top again, unless it kept to the slope. */
    double rise =
        fmax(amc_vec2_dot(amc_vec2_rejected(move->velocity, move->up), move->ground_normal), 0);
    move->velocity = amc_vec2_moved(move->velocity, move->up,
                                    -rise / amc_vec2_dot(move->up, move->ground_normal));
}

static void walk(amc_move *move) {
    move->velocity = amc_vec2_rejected(move->velocity, move->up);
    move->obstacles->ignored = move->load;
    amc_walk(move, amc_vec2_dot(move->velocity, move->right) * move->obstacles->dt);
    move->obstacles->ignored = NULL;
}

static void leave_ground(amc_move *move) {
    move->momentum = amc_vec2_rejected(move->ground_velocity, move->up);
    move->velocity =
        amc_vec2_moved(move->velocity, move->up, amc_vec2_dot(move->ground_velocity, move->up));
    move->ground_velocity = amc_v2(0, 0);
}

static void stand(amc_move *move) {
    move->velocity = amc_vec2_rejected(move->velocity, move->up);
    move->momentum = amc_v2(0, 0);
    move->ground_velocity = velocity_of_ground(&move->ground);
}

/* Returns how much less far the mover has fallen than it would have with nothing in its way. The
 * way is that of the mean velocity, so a jump is as high at any tick rate. */
static double fly(amc_move *move) {
    double dt = move->obstacles->dt;
    amc_vec2 mean =
        amc_vec2_moved(amc_vec2_add(move->velocity, move->momentum), move->gravity, dt / 2);
    amc_vec2 end = amc_vec2_moved(move->offset, mean, dt);
    move->velocity = amc_vec2_moved(move->velocity, move->gravity, dt);
    amc_fly_along(move, amc_vec2_scale(mean, dt));
    return amc_vec2_dot(mean, move->up) < 0
               ? amc_vec2_dot(amc_vec2_sub(move->offset, end), move->up)
               : 0;
}

/* The mover does not land on ground that it is drawing away from. Ground that has stopped its fall
 * always counts, since a jammed body can have a velocity and yet not move. */
static bool touch_down(amc_move *move, bool was_stopped) {
    amc_vec2 start = move->offset;
    amc_block ground = amc_step_down(move, move->obstacles->slop);
    if (!ground.found) return false;
    if (was_stopped ||
        amc_vec2_dot(amc_vec2_sub(move->velocity, velocity_of_ground(&ground)), move->up) <= 0)
        move->ground = ground;
    else
        move->offset = start;
    return move->ground.found;
}

/* A mover that presses sideways can jam where nothing holds it up, as in a gap of just its own
 * width. So what is left of its fall is tried again without that. */
static void land(amc_move *move, double fall_left) {
    bool was_stopped = fall_left > 1e-6 * move->obstacles->slop;
    if (touch_down(move, was_stopped) || !was_stopped) return;
    amc_shove(move, amc_vec2_scale(move->up, -fall_left));
    touch_down(move, true);
}

static void feel(amc_move *move, amc_vec2 direction) {
    amc_block block =
        amc_obstacles_cast(move->obstacles, move->offset, direction, move->obstacles->slop);
    if (!block.found || amc_is_ground(move, block.normal)) return;
    amc_block *kind = amc_is_ceiling(move, block.normal) ? &move->ceiling : &move->wall;
    bool is_step = kind == &move->wall && move->ground.found && !kind->found &&
                   amc_could_climb(move, amc_vec2_dot(direction, move->right));
    if (!kind->found && !is_step) *kind = block;
}

static void feel_around(amc_move *move) {
    amc_vec2 up = amc_is_top_down(move) ? amc_v2(0, 1) : move->up;
    feel(move, amc_v2(up.y, -up.x));
    feel(move, amc_v2(-up.y, up.x));
    feel(move, up);
    if (amc_is_top_down(move)) feel(move, amc_v2(0, -1));
}

void amc_move_run(amc_move *move) {
    if (move->was_grounded) ride(move);
    push_out(move);
    move->velocity = amc_vec2_scale(move->velocity, move->damping);
    move->momentum = amc_vec2_scale(move->momentum, move->damping);

    bool jumps = amc_is_upward(move->velocity, move->up);
    bool walks = move->was_grounded && !jumps && !move->drops;
    if (move->drops) sink_into_one_way(move);
    double fall_left = 0;
    if (walks) {
        walk(move);
    } else {
        fall_left = fly(move);
    }
    if (move->was_grounded && !move->ground.found) leave_ground(move);
    if (!walks && !amc_is_top_down(move)) land(move, fall_left);
    if (move->ground.found) stand(move);
    feel_around(move);
}
