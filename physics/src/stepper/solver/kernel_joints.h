/* Part of kernel.h: Chipmunk's ten joints, as the two forms that they come down to. */

KERNEL void push_along_axis(ends *change, const ends *moments, const amc_axis_lanes *joint,
                            int lane, wide impulse) {
    push(change, change, load(joint->x, lane) * impulse, load(joint->y, lane) * impulse);
    twist(change, moments, load(joint->push_a, lane) * impulse,
          load(joint->push_b, lane) * impulse);
}

KERNEL void push_at_point(ends *change, const ends *moments, const amc_point_lanes *joint, int lane,
                          wide x, wide y) {
    push(change, change, x, y);
    twist(change, moments, load(joint->arm_a_x, lane) * y - load(joint->arm_a_y, lane) * x,
          load(joint->arm_b_x, lane) * y - load(joint->arm_b_y, lane) * x);
}

KERNEL void warm_joints(amc_solver_body *bodies, const amc_joint_batch *batch, int lane,
                        float warmth) {
    ends change = gather_ends(&bodies->change, sizeof *bodies, &batch->ends, lane);
    ends moments = gather_ends(&bodies->bias, sizeof *bodies, &batch->ends, lane);
    if (batch->holds_points)
        push_at_point(&change, &moments, &batch->point, lane,
                      load(batch->point.impulse_x, lane) * warmth,
                      load(batch->point.impulse_y, lane) * warmth);
    else
        push_along_axis(&change, &moments, &batch->axis, lane,
                        load(batch->axis.impulse, lane) * warmth);
    scatter_ends(&bodies->change, &batch->ends, lane, change);
}

KERNEL void solve_axis(ends *change, const ends *moments, amc_axis_lanes *joint, int lane) {
    wide target = load(joint->target, lane);
    wide error = target - parting(change, load(joint->x, lane), load(joint->y, lane)) -
                 turning(change, load(joint->lever_a, lane), load(joint->lever_b, lane));
    store(joint->target, lane, target - error * load(joint->give, lane));

    wide total = load(joint->impulse, lane) + error * load(joint->mass, lane);
    total = wide_min(wide_max(total, load(joint->least, lane)), load(joint->most, lane));
    push_along_axis(change, moments, joint, lane, replace(joint->impulse, lane, total));
}

/* A groove pushes only across itself, unless it is pushing back from one of its ends. */
KERNEL void limit_point_impulse(const amc_point_lanes *joint, int lane, wide *x, wide *y) {
    wide across_x = load(joint->across_x, lane), across_y = load(joint->across_y, lane);
    wide_mask unhindered = ((across_x == 0) & (across_y == 0)) |
                           (load(joint->stop, lane) * (*x * across_y - *y * across_x) > 0);
    wide across = *x * across_x + *y * across_y;
    *x = wide_select(unhindered, *x, across_x * across);
    *y = wide_select(unhindered, *y, across_y * across);

    wide scale = wide_min(load(joint->most, lane) / wide_sqrt(*x * *x + *y * *y), (wide){0} + 1);
    *x *= scale;
    *y *= scale;
}

KERNEL void solve_point(ends *change, const ends *moments, amc_point_lanes *joint, int lane,
                        bool limited) {
    wide error_x = load(joint->target_x, lane) - (change->b.x - change->a.x) +
                   turning(change, load(joint->arm_a_y, lane), load(joint->arm_b_y, lane));
    wide error_y = load(joint->target_y, lane) - (change->b.y - change->a.y) -
                   turning(change, load(joint->arm_a_x, lane), load(joint->arm_b_x, lane));
    wide mass_xy = load(joint->mass_xy, lane);
    wide x =
        load(joint->impulse_x, lane) + error_x * load(joint->mass_xx, lane) + error_y * mass_xy;
    wide y =
        load(joint->impulse_y, lane) + error_x * mass_xy + error_y * load(joint->mass_yy, lane);
    if (limited) limit_point_impulse(joint, lane, &x, &y);
    push_at_point(change, moments, joint, lane, replace(joint->impulse_x, lane, x),
                  replace(joint->impulse_y, lane, y));
}

KERNEL void solve_joints(amc_solver_body *bodies, amc_joint_batch *batch, int lane) {
    ends change = gather_ends(&bodies->change, sizeof *bodies, &batch->ends, lane);
    ends moments = gather_ends(&bodies->bias, sizeof *bodies, &batch->ends, lane);
    if (batch->holds_points)
        solve_point(&change, &moments, &batch->point, lane, batch->limited);
    else
        solve_axis(&change, &moments, &batch->axis, lane);
    scatter_ends(&bodies->change, &batch->ends, lane, change);
}
