/* This part of kernel.h solves joints. All ten of Chipmunk's come down to two forms.
 *
 * An *axis* joint is one row of solver.h, with its own torques in place of the levers when the
 * impulse is applied, and with a softness that is zero except in a damper:
 *
 *     error   = target - u
 *     impulse = clamp(impulse + mass error, min, max)
 *     target -= softness error
 *
 * A *point* joint is two rows that are solved together. With the arms r, and the 2 × 2 effective
 * mass M from Chipmunk's pre-step:
 *
 *     error   = target - (vb + wb × rb - va - wa × ra)
 *     impulse = impulse + M error, projected across a groove, and shortened to its greatest length
 */

KERNEL void apply_axis_impulse(body_pair *change, const body_pair *moments,
                               const amc_axis_lanes *joint, int lane, wide impulse) {
    apply_linear_impulse(change, change, load(joint->x, lane) * impulse,
                         load(joint->y, lane) * impulse);
    apply_angular_impulse(change, moments, load(joint->torque_a, lane) * impulse,
                          load(joint->torque_b, lane) * impulse);
}

KERNEL void apply_point_impulse(body_pair *change, const body_pair *moments,
                                const amc_point_lanes *joint, int lane, wide x, wide y) {
    apply_linear_impulse(change, change, x, y);
    apply_angular_impulse(change, moments,
                          load(joint->arm_a_x, lane) * y - load(joint->arm_a_y, lane) * x,
                          load(joint->arm_b_x, lane) * y - load(joint->arm_b_y, lane) * x);
}

KERNEL void warm_start_joints(amc_solver_body *bodies, const amc_joint_batch *batch, int lane,
                              float warm_start_ratio) {
    body_pair change = gather_pair(&bodies->change, sizeof *bodies, &batch->ids, lane);
    body_pair moments = gather_pair(&bodies->bias, sizeof *bodies, &batch->ids, lane);
    if (batch->is_point)
        apply_point_impulse(&change, &moments, &batch->point, lane,
                            load(batch->point.impulse_x, lane) * warm_start_ratio,
                            load(batch->point.impulse_y, lane) * warm_start_ratio);
    else
        apply_axis_impulse(&change, &moments, &batch->axis, lane,
                           load(batch->axis.impulse, lane) * warm_start_ratio);
    scatter_pair(&bodies->change, &batch->ids, lane, change);
}

KERNEL void solve_axis(body_pair *change, const body_pair *moments, amc_axis_lanes *joint,
                       int lane) {
    wide target = load(joint->target, lane);
    wide error =
        target - linear_relative_velocity(change, load(joint->x, lane), load(joint->y, lane)) -
        angular_relative_velocity(change, load(joint->lever_a, lane), load(joint->lever_b, lane));
    store(joint->target, lane, target - error * load(joint->softness, lane));

    wide total = load(joint->impulse, lane) + error * load(joint->mass, lane);
    total =
        wide_min(wide_max(total, load(joint->min_impulse, lane)), load(joint->max_impulse, lane));
    apply_axis_impulse(change, moments, joint, lane, replace_impulse(joint->impulse, lane, total));
}

/* A groove pushes only across itself, unless it is pushing back from one of its ends. */
KERNEL void limit_point_impulse(const amc_point_lanes *joint, int lane, wide *x, wide *y) {
    wide across_x = load(joint->across_x, lane), across_y = load(joint->across_y, lane);
    wide_mask unhindered = ((across_x == 0) & (across_y == 0)) |
                           (load(joint->stop, lane) * (*x * across_y - *y * across_x) > 0);
    wide across = *x * across_x + *y * across_y;
    *x = wide_select(unhindered, *x, across_x * across);
    *y = wide_select(unhindered, *y, across_y * across);

    wide scale =
        wide_min(load(joint->max_impulse, lane) / wide_sqrt(*x * *x + *y * *y), (wide){0} + 1);
    *x *= scale;
    *y *= scale;
}

KERNEL void solve_point(body_pair *change, const body_pair *moments, amc_point_lanes *joint,
                        int lane, bool limited) {
    wide error_x =
        load(joint->target_x, lane) - (change->b.x - change->a.x) +
        angular_relative_velocity(change, load(joint->arm_a_y, lane), load(joint->arm_b_y, lane));
    wide error_y =
        load(joint->target_y, lane) - (change->b.y - change->a.y) -
        angular_relative_velocity(change, load(joint->arm_a_x, lane), load(joint->arm_b_x, lane));
    wide mass_xy = load(joint->mass_xy, lane);
    wide x =
        load(joint->impulse_x, lane) + error_x * load(joint->mass_xx, lane) + error_y * mass_xy;
    wide y =
        load(joint->impulse_y, lane) + error_x * mass_xy + error_y * load(joint->mass_yy, lane);
    if (limited) limit_point_impulse(joint, lane, &x, &y);
    apply_point_impulse(change, moments, joint, lane, replace_impulse(joint->impulse_x, lane, x),
                        replace_impulse(joint->impulse_y, lane, y));
}

KERNEL void solve_joints(amc_solver_body *bodies, amc_joint_batch *batch, int lane) {
    body_pair change = gather_pair(&bodies->change, sizeof *bodies, &batch->ids, lane);
    body_pair moments = gather_pair(&bodies->bias, sizeof *bodies, &batch->ids, lane);
    if (batch->is_point)
        solve_point(&change, &moments, &batch->point, lane, batch->limited);
    else
        solve_axis(&change, &moments, &batch->axis, lane);
    scatter_pair(&bodies->change, &batch->ids, lane, change);
}
