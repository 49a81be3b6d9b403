/* One mover's move in one tick. It is made of straight *advances*, each of which ends at the first
 * obstacle, so that nothing is ever passed through:
 *
 *   1. The ground carries the mover.
 *   2. Whatever has moved into it pushes it out.
 *   3. On the ground it walks, climbs a step if it is stopped, and is put back on the ground below.
 *      In the air it falls, slides along what it meets, and lands if it can.
 *   4. It feels for walls and a ceiling.
 *
 * This room knows nothing of the space. tick/movers.c gives it the obstacles, and uses the result.
 */
#ifndef AMC_MOVER_MOVE_H
#define AMC_MOVER_MOVE_H

#include "mover/obstacles.h"

typedef struct amc_move {
    amc_obstacles *obstacles;
    /* These are unit vectors, or both zero in a view from above. */
    amc_vec2 up, right;
    /* This is the direction of the steepest slope that it walks on: x along `right`, y along `up`.
     * So x is also the least cosine between `up` and the normal of ground. */
    amc_vec2 steepest;
    double step_height;
    /* Its velocity gains this acceleration, and keeps the share `damping`, in the tick. */
    amc_vec2 gravity;
    double damping;

    /* The next fields describe the ground that it stood on, if `was_grounded`. That carries it by
     * `carry`, which also moves the point `foothold` of the world to where it now is. */
    bool was_grounded, drops;
    /* This is null if the ground is static. */
    const amc_shared_body *moving_ground;
    amc_vec2 ground_normal, foothold, carry;

    /* This body lies on its head, and does not stop it from walking. The step lifts it. */
    const amc_shared_body *load;

    /* The move changes these three, which are as in amc_mover_memory. */
    amc_vec2 velocity, momentum, ground_velocity;
    /* These are the results, which start zeroed. */
    amc_vec2 offset;
    /* A kinematic body pushes it along at this velocity. */
    amc_vec2 shove_velocity;
    amc_block ground, wall, ceiling;
    bool crushed;
} amc_move;

void amc_move_run(amc_move *move);

static inline bool amc_is_ground(const amc_move *move, amc_vec2 normal) {
    return amc_vec2_dot(normal, move->up) >= move->steepest.x;
}

/* Rounding does not make a level velocity count as upward. */
static inline bool amc_is_upward(amc_vec2 velocity, amc_vec2 up) {
    return amc_vec2_dot(velocity, up) > 1e-9 * amc_vec2_length(velocity);
}

/* Returns the velocity of a conveyor belt along a surface that has this normal. */
amc_vec2 amc_belt_velocity(const amc_collider *collider, amc_vec2 normal);

#endif
