/* This part of kernel.h solves contacts, with the rows that solver.h defines.
 *
 * Each point has a row along the normal n, which may push but not pull. Its target is the bounce,
 * from the elasticity e and the relative velocity u0 with which the bodies arrived:
 *
 *     target = -e u0                               impulse ≥ 0
 *
 * Overlap is undone by a second row on the *bias* velocities, which move the bodies once and are
 * then dropped, so that they add no energy. With the separation s, which is negative in an overlap,
 * and the space's slop and collision bias:
 *
 *     target = -rate min(s + slop, 0)              impulse ≥ 0, starting from 0 in each step
 *     rate   = (1 - collision_bias^dt) / dt
 *
 * Friction is one row along the tangent, bounded by Coulomb's law with the coefficient μ:
 *
 *     target = -surface velocity                   |impulse| ≤ μ (the sum of the normal impulses)
 *
 * One point is solved as Chipmunk solves it, and two together, as block_solver.h explains. */

/* Returns the relative velocity that a unit impulse in one row gives another with the same axis.
 * This is k of solver.h when the two are one row, and k12 of block_solver.h otherwise. */
KERNEL wide inverse_effective_mass(const amc_contact_row *one, const amc_contact_row *other,
                                   int lane, wide inverse_mass, const body_pair *moments) {
    return inverse_mass +
           moments->a.inverse * load(one->lever_a, lane) * load(other->lever_a, lane) +
           moments->b.inverse * load(one->lever_b, lane) * load(other->lever_b, lane);
}

KERNEL void prepare_row(amc_contact_row *row, int lane, const body_pair *start, wide start_linear,
                        wide inverse_mass, const body_pair *moments) {
    wide spins =
        angular_relative_velocity(start, load(row->lever_a, lane), load(row->lever_b, lane));
    store(row->mass, lane,
          reciprocal(inverse_effective_mass(row, row, lane, inverse_mass, moments)));
    store(row->target, lane, load(row->target, lane) - (start_linear + spins));
}

KERNEL void apply_row_torque(body_pair *bodies, const body_pair *moments,
                             const amc_contact_row *row, int lane, wide impulse) {
    apply_angular_impulse(bodies, moments, load(row->lever_a, lane) * impulse,
                          load(row->lever_b, lane) * impulse);
}

KERNEL void prepare_two_points(amc_contact_batch *batch, int lane, wide inverse_mass,
                               const body_pair *moments) {
    const amc_contact_row *first = &batch->points[0].normal, *second = &batch->points[1].normal;
    wide k12 = inverse_effective_mass(first, second, lane, inverse_mass, moments);
    wide k22 = inverse_effective_mass(second, second, lane, inverse_mass, moments);
    wide schur =
        wide_max(k22 - k12 * load(first->mass, lane) * k12, k22 * (float)AMC_MIN_SCHUR_RATIO);
    store(batch->k12, lane, k12);
    store(batch->schur_mass, lane, reciprocal(schur));
}

KERNEL void prepare_contacts(const amc_kernel_work *work, amc_scheduled_batch scheduled, int lane,
                             float warm_start_ratio) {
    amc_contact_batch *batch = scheduled.batch;
    body_pair start = gather_pair(work->starts, sizeof(amc_solver_velocity), &batch->ids, lane);
    body_pair change =
        gather_pair(&work->bodies->change, sizeof(amc_solver_body), &batch->ids, lane);
    const body_pair *moments = &start;
    wide x = load(batch->normal_x, lane), y = load(batch->normal_y, lane);
    wide inverse_mass = change.a.inverse + change.b.inverse;

    prepare_row(&batch->tangent, lane, &start, linear_relative_velocity(&start, -y, x),
                inverse_mass, moments);
    wide normal_impulse = {0};
    wide tangent_impulse = load(batch->tangent.impulse, lane) * warm_start_ratio;
    apply_row_torque(&change, moments, &batch->tangent, lane, tangent_impulse);
    for (int i = 0; i < scheduled.point_count; i++) {
        amc_contact_lanes *point = &batch->points[i];
        prepare_row(&point->normal, lane, &start, linear_relative_velocity(&start, x, y),
                    inverse_mass, moments);
        store(point->bias_impulse, lane, (wide){0});
        wide normal = load(point->normal.impulse, lane) * warm_start_ratio;
        apply_row_torque(&change, moments, &point->normal, lane, normal);
        normal_impulse += normal;
    }
    if (scheduled.point_count == 2) prepare_two_points(batch, lane, inverse_mass, moments);
    apply_linear_impulse(&change, &change, x * normal_impulse - y * tangent_impulse,
                         y * normal_impulse + x * tangent_impulse);
    scatter_pair(&work->bodies->change, &batch->ids, lane, change);
}

/* Returns how far a row's relative velocity falls short of its target. */
KERNEL wide velocity_error(const amc_contact_row *row, int lane, const body_pair *bodies,
                           wide linear_velocity, const amc_lanes target) {
    return load(target, lane) - linear_velocity -
           angular_relative_velocity(bodies, load(row->lever_a, lane), load(row->lever_b, lane));
}

/* Adds to an accumulated impulse, which may push but not pull. Returns the change. */
KERNEL wide accumulate_normal(amc_lanes impulse, int lane, wide more) {
    return replace_impulse(impulse, lane, wide_max(load(impulse, lane) + more, (wide){0}));
}

/* Solves a contact along its normal, for the real velocities or for the bias ones. It turns the
 * bodies, and returns the impulse with which their centres are still to be pushed. */
KERNEL wide solve_normal(body_pair *bodies, const body_pair *moments, amc_contact_batch *batch,
                         int lane, int point_count, bool for_bias) {
    wide normal_velocity =
        linear_relative_velocity(bodies, load(batch->normal_x, lane), load(batch->normal_y, lane));
    amc_contact_lanes *first = &batch->points[0], *second = &batch->points[1];
    float *impulse1 = for_bias ? first->bias_impulse : first->normal.impulse;
    wide mass1 = load(first->normal.mass, lane);
    wide error1 = velocity_error(&first->normal, lane, bodies, normal_velocity,
                                 for_bias ? first->bias_target : first->normal.target);
    if (point_count == 1) {
        wide change = accumulate_normal(impulse1, lane, error1 * mass1);
        apply_row_torque(bodies, moments, &first->normal, lane, change);
        return change;
    }

    /* These are the three steps of block_solver.h. */
    float *impulse2 = for_bias ? second->bias_impulse : second->normal.impulse;
    wide error2 = velocity_error(&second->normal, lane, bodies, normal_velocity,
                                 for_bias ? second->bias_target : second->normal.target);
    wide k12 = load(batch->k12, lane);
    wide estimate = wide_max((error2 - k12 * mass1 * error1) * load(batch->schur_mass, lane),
                             -load(impulse2, lane));
    wide change1 = accumulate_normal(impulse1, lane, (error1 - k12 * estimate) * mass1);
    wide change2 = accumulate_normal(impulse2, lane,
                                     (error2 - k12 * change1) * load(second->normal.mass, lane));
    apply_angular_impulse(
        bodies, moments,
        load(first->normal.lever_a, lane) * change1 + load(second->normal.lever_a, lane) * change2,
        load(first->normal.lever_b, lane) * change1 + load(second->normal.lever_b, lane) * change2);
    return change1 + change2;
}

KERNEL void solve_contacts(amc_solver_body *bodies, amc_contact_batch *batch, int lane,
                           int point_count) {
    body_pair change = gather_pair(&bodies->change, sizeof *bodies, &batch->ids, lane);
    body_pair bias = gather_pair(&bodies->bias, sizeof *bodies, &batch->ids, lane);
    const body_pair *masses = &change, *moments = &bias;
    wide x = load(batch->normal_x, lane), y = load(batch->normal_y, lane);

    wide bias_impulse = solve_normal(&bias, moments, batch, lane, point_count, true);
    apply_linear_impulse(&bias, masses, x * bias_impulse, y * bias_impulse);
    scatter_pair(&bodies->bias, &batch->ids, lane, bias);

    /* With one point, friction sees the velocities from before the normal impulse, as it does in
     * Chipmunk. With two it sees those after, since they may have stopped the bodies' rocking. */
    amc_contact_row *tangent = &batch->tangent;
    body_pair before = change;
    wide normal_impulse = solve_normal(&change, moments, batch, lane, point_count, false);
    wide slip = velocity_error(tangent, lane, point_count == 1 ? &before : &change,
                               linear_relative_velocity(&change, -y, x), tangent->target);
    wide total_normal = load(batch->points[0].normal.impulse, lane);
    if (point_count == 2) total_normal += load(batch->points[1].normal.impulse, lane);
    wide max_impulse = total_normal * load(batch->friction, lane);
    wide wanted = load(tangent->impulse, lane) + slip * load(tangent->mass, lane);
    wide tangent_impulse = replace_impulse(tangent->impulse, lane,
                                           wide_min(wide_max(wanted, -max_impulse), max_impulse));

    apply_row_torque(&change, moments, tangent, lane, tangent_impulse);
    apply_linear_impulse(&change, masses, x * normal_impulse - y * tangent_impulse,
                         y * normal_impulse + x * tangent_impulse);
    scatter_pair(&bodies->change, &batch->ids, lane, change);
}
