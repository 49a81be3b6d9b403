/* This part of kernel.h makes elastic contacts bounce, at the very time at which they close.
 *
 * A sub-step of length h moves a point at the speed w = u + f, where u is its speed so far and f is
 * what the forces add. With the separation s, it hits after t = s / -w. The speed w is really that
 * of the middle of the sub-step, so at the hit it is
 *
 *     V = w + f (t / h - 1/2)
 *
 * and an impulse changes that to -e V. The bodies are also set back by t times the change in their
 * velocities, so that the sub-step's move ends where the bounce would have taken them. No time and
 * no energy is lost. A force that was applied as one kick is corrected for in the same way, over
 * the whole step.
 *
 * Each bounce is an exact collision of two bodies, so a row of balls passes a hit along. What a
 * joint or a resting contact then takes away is made up by the solver, which holds the point to its
 * *exit speed* for the rest of the sub-step. */

/* A bounce with at least this elasticity may set off another in the same sub-step. */
#define LIVELY 0.5F

/* A point does not bounce more slowly than its load and the forces could undo within a step or two,
 * or nothing would ever come to rest. */
KERNEL wide slowest_bounce(const amc_soft_work *work, const amc_soft_contact_batch *batch, int lane,
                           int point) {
    const amc_soft_row *row = &batch->points[point].row;
    wide falling = wide_max(-(load(batch->fall, lane) * work->count + load(batch->kick, lane)),
                            load(row->impulse, lane) / load(row->mass, lane) * work->count);
    return 2 * falling + work->touching_gap / (work->h * work->count);
}

KERNEL void set_back(const amc_soft_work *work, const amc_batch_plan *plan, int lane,
                     lane_bodies *bodies, const body_pair *before, wide time) {
    bodies->moved.a.x -= (bodies->velocity.a.x - before->a.x) * time;
    bodies->moved.a.y -= (bodies->velocity.a.y - before->a.y) * time;
    bodies->moved.a.spin -= (bodies->velocity.a.spin - before->a.spin) * time;
    bodies->moved.b.x -= (bodies->velocity.b.x - before->b.x) * time;
    bodies->moved.b.y -= (bodies->velocity.b.y - before->b.y) * time;
    bodies->moved.b.spin -= (bodies->velocity.b.spin - before->b.spin) * time;
    scatter_pair(&work->bodies->moved, &plan->ids, lane, bodies->moved);
}

/* Returns whether some lane had a lively bounce. */
KERNEL bool bounce_lanes(const amc_soft_work *work, const amc_batch_plan *plan,
                         amc_soft_contact_batch *batch, int lane, int point_count, int substep,
                         int round) {
    lane_bodies bodies = gather_bodies(work, plan, lane);
    wide elasticity = load(batch->elasticity, lane), fall = load(batch->fall, lane);
    wide separations[2], speeds[2], time = all(UNLIMITED);
    wide_mask is_fast[2];
    measure_points(&bodies, batch, lane, point_count);
    read_points(&bodies, batch, lane, point_count, separations, speeds);
    for (int i = 0; i < point_count; i++) {
        is_fast[i] = (elasticity > 0) & (speeds[i] < -slowest_bounce(work, batch, lane, i));
        speeds[i] += fall;
        store(batch->exit_speeds[i], lane,
              round == 0 ? all(-UNLIMITED)
                         : wide_min(load(batch->exit_speeds[i], lane), speeds[i]));
        wide hit_time = wide_max(separations[i], (wide){0}) / -speeds[i];
        time = wide_select(is_fast[i] & (speeds[i] < 0), wide_min(time, hit_time), time);
    }
    /* A hit at the very end of a sub-step counts, or the relaxing pass would stop the body. */
    wide_mask hits = time < work->h * 1.0001F;
    if (round < 0 || !wide_any(hits)) return false;

    time = wide_select(hits, time, (wide){0});
    wide share = time / work->h;
    wide correction = fall * (share - 0.5F) +
                      load(batch->kick, lane) * ((share + (float)substep) / work->count - 0.5F);
    /* A point that does not touch may close far faster than the other's bounce could make it. */
    wide no_error = 1e4F * wide_min(speeds[0], speeds[point_count - 1]);
    wide errors[2], impulses[2] = {{0}}, load_sum = {0};
    for (int i = 0; i < point_count; i++) {
        wide_mask touches =
            hits & (separations[i] + speeds[i] * time * 1.0001F <= work->touching_gap);
        wide change =
            wide_select(is_fast[i], -(1 + elasticity) * (speeds[i] + correction), fall - speeds[i]);
        errors[i] = wide_select(touches, change, no_error);
        store(batch->exit_speeds[i], lane,
              wide_select(touches & is_fast[i], speeds[i] + change,
                          load(batch->exit_speeds[i], lane)));
    }
    solve_block(batch, lane, point_count, errors, impulses);
    for (int i = 0; i < point_count; i++) {
        impulses[i] = wide_select(hits, impulses[i], (wide){0});
        add_to_total(&batch->points[i].row, lane, impulses[i]);
        load_sum += impulses[i];
    }

    body_pair before = bodies.velocity;
    apply_normal(&bodies, batch, lane, point_count, impulses);
    wide grip =
        clamp(impulse_to_grip(&bodies, batch, lane), load_sum * load(batch->friction, lane));
    add_to_total(&batch->tangent, lane, grip);
    apply_friction(&bodies, batch, lane, grip);
    scatter_velocities(work, plan, lane, &bodies);
    set_back(work, plan, lane, &bodies, &before, time);
    return wide_any(hits & (elasticity >= LIVELY));
}
