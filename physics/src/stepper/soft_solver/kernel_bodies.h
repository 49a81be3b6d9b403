/* This part of kernel.h has what its contacts and its joints both need. */

/* A limit of this size never binds, and yet can be multiplied by zero. */
#define UNLIMITED 1e30F

KERNEL wide all(float value) {
    return (wide){0} + value;
}

KERNEL wide clamp(wide value, wide limit) {
    return wide_min(wide_max(value, -limit), limit);
}

/* `velocity` carries the inverse masses, and `moved` the inverse moments. */
typedef struct lane_bodies {
    body_pair velocity, moved;
} lane_bodies;

KERNEL lane_bodies gather_bodies(const amc_soft_work *work, const amc_batch_plan *plan, int lane) {
    const amc_solver_body *bodies = work->bodies;
    return (lane_bodies){gather_pair(&bodies->velocity, sizeof *bodies, &plan->ids, lane),
                         gather_pair(&bodies->moved, sizeof *bodies, &plan->ids, lane)};
}

KERNEL void scatter_velocities(const amc_soft_work *work, const amc_batch_plan *plan, int lane,
                               const lane_bodies *bodies) {
    scatter_pair(&work->bodies->velocity, &plan->ids, lane, bodies->velocity);
}

KERNEL void push(lane_bodies *bodies, wide x, wide y) {
    apply_linear_impulse(&bodies->velocity, &bodies->velocity, x, y);
}

KERNEL void turn(lane_bodies *bodies, wide on_a, wide on_b) {
    apply_angular_impulse(&bodies->velocity, &bodies->moved, on_a, on_b);
}

/* Gathers one row of four floats from each lane's item. */
KERNEL wide_body gather_row(const void *first, size_t stride, const amc_batch_plan *plan,
                            int lane) {
    return gather(first, stride, &plan->items[lane]);
}
