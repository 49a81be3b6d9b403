/* This part of kernel.h solves contacts.
 *
 * Each point has a row along the normal, which may push but not pull. Its target depends on the
 * point's present separation s, which contact_table.h derives from how far the bodies have moved:
 *
 *     s > 0                target = -s / h         the gap may close, and no more
 *     s ≤ 0, solving       target = -bias_rate s   and the impulse is scaled by mass_scale
 *     s ≤ 0, relaxing      target = 0
 *
 * Two points are solved together, as solver/block_solver.h explains. Friction is one row. It has
 * no bias, but a tall pile sways for far longer unless it is solved in both passes. */

/* Relaxing must not brake a point that has yet to touch, or it would have no speed left to bounce
 * with. So such a point's target is multiplied by this. */
#define FAR_BEYOND 1e4F

KERNEL wide inverse_mass_between(const lane_bodies *bodies, const amc_soft_row *one,
                                 const amc_soft_row *other, int lane) {
    return bodies->velocity.a.inverse + bodies->velocity.b.inverse +
           bodies->moved.a.inverse * load(one->lever_a, lane) * load(other->lever_a, lane) +
           bodies->moved.b.inverse * load(one->lever_b, lane) * load(other->lever_b, lane);
}

/* `row` holds the two levers first and the impulse last. */
KERNEL void load_row_lanes(amc_soft_row *lanes, int lane, wide_body row, const lane_bodies *bodies,
                           float ratio) {
    store(lanes->lever_a, lane, row.x);
    store(lanes->lever_b, lane, row.y);
    store(lanes->mass, lane, reciprocal(inverse_mass_between(bodies, lanes, lanes, lane)));
    store(lanes->impulse, lane, row.inverse * ratio);
    /* Each sub-step adds the last one's impulse to the total, but the first's is of another step.
     */
    store(lanes->total, lane, -row.inverse * ratio);
}

KERNEL void load_two_points(amc_soft_contact_batch *batch, int lane, const lane_bodies *bodies) {
    const amc_soft_row *first = &batch->points[0].row, *second = &batch->points[1].row;
    wide k12 = inverse_mass_between(bodies, first, second, lane);
    wide k22 = inverse_mass_between(bodies, second, second, lane);
    wide schur =
        wide_max(k22 - k12 * load(first->mass, lane) * k12, k22 * (float)AMC_MIN_SCHUR_RATIO);
    store(batch->k12, lane, k12);
    store(batch->schur_mass, lane, reciprocal(schur));
}

KERNEL void load_elasticity(const amc_soft_work *work, const amc_batch_plan *plan,
                            amc_soft_contact_batch *batch, int lane, wide_body contact) {
    const amc_solver_velocity *rows = (const amc_solver_velocity *)(const void *)work->forces;
    body_pair forces = gather_pair(rows, sizeof *work->forces, &plan->ids, lane);
    body_pair kicks = gather_pair(rows + 1, sizeof *work->forces, &plan->ids, lane);
    store(batch->elasticity, lane, contact.inverse);
    store(batch->fall, lane, linear_relative_velocity(&forces, contact.x, contact.y));
    store(batch->kick, lane, linear_relative_velocity(&kicks, contact.x, contact.y));
}

KERNEL void load_contact_lanes(const amc_soft_work *work, const amc_batch_plan *plan,
                               amc_soft_contact_batch *batch, int lane) {
    const amc_contact_rows *rows = &work->contacts->rows;
    const size_t stride = sizeof *work->contacts;
    lane_bodies bodies = gather_bodies(work, plan, lane);
    wide_body contact = gather_row(rows, stride, plan, lane);
    store(batch->normal_x, lane, contact.x);
    store(batch->normal_y, lane, contact.y);
    store(batch->friction, lane, contact.spin);
    store(batch->inverse_moment_a, lane, bodies.moved.a.inverse);
    store(batch->inverse_moment_b, lane, bodies.moved.b.inverse);

    const amc_softness *softness = work->contact_softness;
    wide_mask is_fixed = (bodies.velocity.a.inverse == 0) | (bodies.velocity.b.inverse == 0);
    store(batch->bias_rate, lane,
          wide_select(is_fixed, all(softness[1].bias_rate), all(softness[0].bias_rate)));
    store(batch->mass_scale, lane,
          wide_select(is_fixed, all(softness[1].mass_scale), all(softness[0].mass_scale)));

    wide_body tangent = gather_row(&rows->tangent, stride, plan, lane);
    store(batch->surface_speed, lane, tangent.spin);
    load_row_lanes(&batch->tangent, lane, tangent, &bodies, work->contact_ratio);
    for (int i = 0; i <= plan->form; i++) {
        wide_body point = gather_row(&rows->points[i], stride, plan, lane);
        store(batch->points[i].separation, lane, point.spin);
        store(batch->points[i].measured, lane, point.spin);
        load_row_lanes(&batch->points[i].row, lane, point, &bodies, work->contact_ratio);
    }
    if (plan->form == AMC_FORM_TWO_POINTS) load_two_points(batch, lane, &bodies);
    if (plan->has_extras) load_elasticity(work, plan, batch, lane, contact);
}

/* Returns what the bodies' spins, or their turns, add along a row. */
KERNEL wide angular_part(const body_pair *bodies, const amc_soft_row *row, int lane) {
    return angular_relative_velocity(bodies, load(row->lever_a, lane), load(row->lever_b, lane));
}

KERNEL void turn_by_row(lane_bodies *bodies, const amc_soft_row *row, int lane, wide impulse) {
    turn(bodies, load(row->lever_a, lane) * impulse, load(row->lever_b, lane) * impulse);
}

/* Adds to `impulses`, which may not be negative, what makes up for the points' errors of
 * velocity. */
KERNEL void solve_block(const amc_soft_contact_batch *batch, int lane, int point_count,
                        const wide errors[2], wide impulses[2]) {
    wide mass = load(batch->points[0].row.mass, lane);
    if (point_count == 1) {
        impulses[0] = wide_max(impulses[0] + errors[0] * mass, (wide){0});
        return;
    }
    wide k12 = load(batch->k12, lane);
    wide estimate = wide_max((errors[1] - k12 * mass * errors[0]) * load(batch->schur_mass, lane),
                             -impulses[1]);
    wide first = wide_max((errors[0] - k12 * estimate) * mass, -impulses[0]);
    impulses[0] += first;
    impulses[1] = wide_max(
        impulses[1] + (errors[1] - k12 * first) * load(batch->points[1].row.mass, lane), (wide){0});
}

/* Applies an impulse along the normal at each point. */
KERNEL void apply_normal(lane_bodies *bodies, const amc_soft_contact_batch *batch, int lane,
                         int point_count, const wide impulses[2]) {
    const amc_soft_row *first = &batch->points[0].row, *second = &batch->points[1].row;
    wide sum = impulses[0], on_a = load(first->lever_a, lane) * impulses[0];
    wide on_b = load(first->lever_b, lane) * impulses[0];
    if (point_count == 2) {
        sum += impulses[1];
        on_a += load(second->lever_a, lane) * impulses[1];
        on_b += load(second->lever_b, lane) * impulses[1];
    }
    push(bodies, load(batch->normal_x, lane) * sum, load(batch->normal_y, lane) * sum);
    turn(bodies, on_a, on_b);
}

KERNEL void apply_friction(lane_bodies *bodies, const amc_soft_contact_batch *batch, int lane,
                           wide impulse) {
    push(bodies, -load(batch->normal_y, lane) * impulse, load(batch->normal_x, lane) * impulse);
    turn_by_row(bodies, &batch->tangent, lane, impulse);
}

/* Returns the impulse that would stop the surfaces from slipping. */
KERNEL wide impulse_to_grip(const lane_bodies *bodies, const amc_soft_contact_batch *batch,
                            int lane) {
    wide slip = linear_relative_velocity(&bodies->velocity, -load(batch->normal_y, lane),
                                         load(batch->normal_x, lane)) +
                angular_part(&bodies->velocity, &batch->tangent, lane);
    return (load(batch->surface_speed, lane) - slip) * load(batch->tangent.mass, lane);
}

/* Finds each point's separation from how far the bodies have moved. */
KERNEL void measure_points(const lane_bodies *bodies, amc_soft_contact_batch *batch, int lane,
                           int point_count) {
    wide moved = linear_relative_velocity(&bodies->moved, load(batch->normal_x, lane),
                                          load(batch->normal_y, lane));
#pragma GCC unroll 2
    for (int i = 0; i < point_count; i++) {
        amc_soft_point *point = &batch->points[i];
        store(point->measured, lane,
              load(point->separation, lane) + moved +
                  angular_part(&bodies->moved, &point->row, lane));
    }
}

/* Gives each point's separation as it was last measured, and the speed at which that grows. */
KERNEL void read_points(const lane_bodies *bodies, const amc_soft_contact_batch *batch, int lane,
                        int point_count, wide separations[2], wide speeds[2]) {
    wide speed = linear_relative_velocity(&bodies->velocity, load(batch->normal_x, lane),
                                          load(batch->normal_y, lane));
#pragma GCC unroll 2
    for (int i = 0; i < point_count; i++) {
        separations[i] = load(batch->points[i].measured, lane);
        speeds[i] = speed + angular_part(&bodies->velocity, &batch->points[i].row, lane);
    }
}

KERNEL void add_to_total(amc_soft_row *row, int lane, wide impulse) {
    store(row->total, lane, load(row->total, lane) + impulse);
}

KERNEL void solve_normal(const amc_soft_work *work, const amc_batch_plan *plan, lane_bodies *bodies,
                         amc_soft_contact_batch *batch, int lane, int point_count, bool relaxes) {
    wide separations[2], speeds[2], errors[2], impulses[2], changes[2];
    read_points(bodies, batch, lane, point_count, separations, speeds);
#pragma GCC unroll 2
    for (int i = 0; i < point_count; i++) {
        impulses[i] = load(batch->points[i].row.impulse, lane);
        wide rate = all(-1 / work->h);
        if (relaxes) rate = wide_select(impulses[i] > 0, rate, rate * FAR_BEYOND);
        wide target =
            wide_min(separations[i] * rate,
                     relaxes ? (wide){0} : -separations[i] * load(batch->bias_rate, lane));
        if (plan->has_extras) target = wide_max(target, load(batch->exit_speeds[i], lane));
        errors[i] = target - speeds[i];
    }
    solve_block(batch, lane, point_count, errors, impulses);
#pragma GCC unroll 2
    for (int i = 0; i < point_count; i++) {
        amc_soft_row *row = &batch->points[i].row;
        if (!relaxes)
            impulses[i] *= wide_select(separations[i] > 0, all(1), load(batch->mass_scale, lane));
        changes[i] = replace_impulse(row->impulse, lane, impulses[i]);
    }
    apply_normal(bodies, batch, lane, point_count, changes);
}

KERNEL void solve_friction(lane_bodies *bodies, amc_soft_contact_batch *batch, int lane,
                           int point_count) {
    wide pressure = load(batch->points[0].row.impulse, lane);
    if (point_count == 2) pressure += load(batch->points[1].row.impulse, lane);
    wide grip = clamp(load(batch->tangent.impulse, lane) + impulse_to_grip(bodies, batch, lane),
                      pressure * load(batch->friction, lane));
    apply_friction(bodies, batch, lane, replace_impulse(batch->tangent.impulse, lane, grip));
}

KERNEL void run_contact_lanes(const amc_soft_work *work, const amc_batch_plan *plan,
                              amc_soft_contact_batch *batch, int lane, int point_count,
                              amc_soft_pass pass) {
    const amc_solver_body *table = work->bodies;
    /* Only a bounce moves a body between relaxing and the next sub-step's solve. */
    if (pass == AMC_PASS_RELAX || (pass == AMC_PASS_SOLVE && work->has_elastic)) {
        lane_bodies now = {.moved = gather_pair(&table->moved, sizeof *table, &plan->ids, lane)};
        measure_points(&now, batch, lane, point_count);
    }
    if (pass == AMC_PASS_SOLVE && !work->is_repeat) {
        for (int i = 0; i < point_count; i++)
            add_to_total(&batch->points[i].row, lane, load(batch->points[i].row.impulse, lane));
        add_to_total(&batch->tangent, lane, load(batch->tangent.impulse, lane));
    }
    lane_bodies bodies = {gather_pair(&table->velocity, sizeof *table, &plan->ids, lane),
                          {.a.inverse = load(batch->inverse_moment_a, lane),
                           .b.inverse = load(batch->inverse_moment_b, lane)}};
    if (pass == AMC_PASS_WARM_START) {
        wide impulses[] = {load(batch->points[0].row.impulse, lane),
                           point_count == 2 ? load(batch->points[1].row.impulse, lane) : (wide){0}};
        apply_normal(&bodies, batch, lane, point_count, impulses);
        apply_friction(&bodies, batch, lane, load(batch->tangent.impulse, lane));
    } else {
        solve_normal(work, plan, &bodies, batch, lane, point_count, pass == AMC_PASS_RELAX);
        solve_friction(&bodies, batch, lane, point_count);
    }
    scatter_velocities(work, plan, lane, &bodies);
}
