/* Part of kernel.h: sequential impulses for contacts. One point is solved as Chipmunk solves it,
 * and two are solved together, as two_points.h explains. */

/* The relative velocity along one axis that a unit impulse along a parallel one gives. */
KERNEL wide response(const amc_contact_axis *one, const amc_contact_axis *other, int lane,
                     wide inverse_mass, const ends *moments) {
    return inverse_mass +
           moments->a.inverse * load(one->lever_a, lane) * load(other->lever_a, lane) +
           moments->b.inverse * load(one->lever_b, lane) * load(other->lever_b, lane);
}

KERNEL wide reciprocal(wide value) {
    return wide_select(value > 0, 1 / value, (wide){0});
}

KERNEL void prepare_axis(amc_contact_axis *axis, int lane, const ends *start, wide start_parting,
                         wide inverse_mass, const ends *moments) {
    wide spins = turning(start, load(axis->lever_a, lane), load(axis->lever_b, lane));
    store(axis->mass, lane, reciprocal(response(axis, axis, lane, inverse_mass, moments)));
    store(axis->target, lane, load(axis->target, lane) - (start_parting + spins));
}

KERNEL void twist_along(ends *bodies, const ends *moments, const amc_contact_axis *axis, int lane,
                        wide impulse) {
    twist(bodies, moments, load(axis->lever_a, lane) * impulse,
          load(axis->lever_b, lane) * impulse);
}

KERNEL void prepare_two_points(amc_contact_batch *batch, int lane, wide inverse_mass,
                               const ends *moments) {
    const amc_contact_axis *first = &batch->points[0].normal, *second = &batch->points[1].normal;
    wide coupling = response(first, second, lane, inverse_mass, moments);
    wide own = response(second, second, lane, inverse_mass, moments);
    wide rocking = wide_max(own - coupling * load(first->mass, lane) * coupling,
                            own * (float)AMC_LEAST_ROCKING);
    store(batch->coupling, lane, coupling);
    store(batch->rocking_mass, lane, reciprocal(rocking));
}

KERNEL void prepare_contacts(const amc_kernel_work *work, amc_batch_turn turn, int lane,
                             float warmth) {
    amc_contact_batch *batch = turn.batch;
    ends start = gather_ends(work->starts, sizeof(amc_slot_motion), &batch->ends, lane);
    ends change = gather_ends(&work->bodies->change, sizeof(amc_solver_body), &batch->ends, lane);
    const ends *moments = &start;
    wide x = load(batch->normal_x, lane), y = load(batch->normal_y, lane);
    wide inverse_mass = change.a.inverse + change.b.inverse;

    prepare_axis(&batch->tangent, lane, &start, parting(&start, -y, x), inverse_mass, moments);
    wide along = {0}, across = load(batch->tangent.impulse, lane) * warmth;
    twist_along(&change, moments, &batch->tangent, lane, across);
    for (int i = 0; i < turn.point_count; i++) {
        amc_contact_lanes *point = &batch->points[i];
        prepare_axis(&point->normal, lane, &start, parting(&start, x, y), inverse_mass, moments);
        store(point->bias_impulse, lane, (wide){0});
        wide normal = load(point->normal.impulse, lane) * warmth;
        twist_along(&change, moments, &point->normal, lane, normal);
        along += normal;
    }
    if (turn.point_count == 2) prepare_two_points(batch, lane, inverse_mass, moments);
    push(&change, &change, x * along - y * across, y * along + x * across);
    scatter_ends(&work->bodies->change, &batch->ends, lane, change);
}

/* How far the relative velocity along an axis falls short of its target. */
KERNEL wide shortfall(const amc_contact_axis *axis, int lane, const ends *bodies,
                      wide centres_parting, const amc_lanes target) {
    return load(target, lane) - centres_parting -
           turning(bodies, load(axis->lever_a, lane), load(axis->lever_b, lane));
}

/* Returns the change. */
KERNEL wide replace(amc_lanes impulse, int lane, wide total) {
    wide change = total - load(impulse, lane);
    store(impulse, lane, total);
    return change;
}

/* Adds to an accumulated impulse, which may push but not pull. Returns the change. */
KERNEL wide press(amc_lanes impulse, int lane, wide more) {
    return replace(impulse, lane, wide_max(load(impulse, lane) + more, (wide){0}));
}

/* Solves a contact along its normal, for the real velocities or for the bias ones. It turns the
 * bodies, and returns the impulse with which their centres are still to be pushed. */
KERNEL wide solve_normal(ends *bodies, const ends *moments, amc_contact_batch *batch, int lane,
                         int point_count, bool for_bias) {
    wide opening = parting(bodies, load(batch->normal_x, lane), load(batch->normal_y, lane));
    amc_contact_lanes *first = &batch->points[0], *second = &batch->points[1];
    float *impulse1 = for_bias ? first->bias_impulse : first->normal.impulse;
    wide mass1 = load(first->normal.mass, lane);
    wide error1 = shortfall(&first->normal, lane, bodies, opening,
                            for_bias ? first->bias_target : first->normal.target);
    if (point_count == 1) {
        wide change = press(impulse1, lane, error1 * mass1);
        twist_along(bodies, moments, &first->normal, lane, change);
        return change;
    }

    /* These are the three steps of two_points.h. */
    float *impulse2 = for_bias ? second->bias_impulse : second->normal.impulse;
    wide error2 = shortfall(&second->normal, lane, bodies, opening,
                            for_bias ? second->bias_target : second->normal.target);
    wide coupling = load(batch->coupling, lane);
    wide forecast = wide_max((error2 - coupling * mass1 * error1) * load(batch->rocking_mass, lane),
                             -load(impulse2, lane));
    wide change1 = press(impulse1, lane, (error1 - coupling * forecast) * mass1);
    wide change2 =
        press(impulse2, lane, (error2 - coupling * change1) * load(second->normal.mass, lane));
    twist(
        bodies, moments,
        load(first->normal.lever_a, lane) * change1 + load(second->normal.lever_a, lane) * change2,
        load(first->normal.lever_b, lane) * change1 + load(second->normal.lever_b, lane) * change2);
    return change1 + change2;
}

KERNEL void solve_contacts(amc_solver_body *bodies, amc_contact_batch *batch, int lane,
                           int point_count) {
    ends change = gather_ends(&bodies->change, sizeof *bodies, &batch->ends, lane);
    ends bias = gather_ends(&bodies->bias, sizeof *bodies, &batch->ends, lane);
    const ends *masses = &change, *moments = &bias;
    wide x = load(batch->normal_x, lane), y = load(batch->normal_y, lane);

    wide apart = solve_normal(&bias, moments, batch, lane, point_count, true);
    push(&bias, masses, x * apart, y * apart);
    scatter_ends(&bodies->bias, &batch->ends, lane, bias);

    /* With one point, friction sees the velocities from before the normal impulse, as it does in
     * Chipmunk. With two it sees those after, since they may have stopped the bodies' rocking. */
    amc_contact_axis *tangent = &batch->tangent;
    ends before = change;
    wide along = solve_normal(&change, moments, batch, lane, point_count, false);
    wide slip = shortfall(tangent, lane, point_count == 1 ? &before : &change,
                          parting(&change, -y, x), tangent->target);
    wide pressure = load(batch->points[0].normal.impulse, lane);
    if (point_count == 2) pressure += load(batch->points[1].normal.impulse, lane);
    wide most = pressure * load(batch->friction, lane);
    wide wanted = load(tangent->impulse, lane) + slip * load(tangent->mass, lane);
    wide across = replace(tangent->impulse, lane, wide_min(wide_max(wanted, -most), most));

    twist_along(&change, moments, tangent, lane, across);
    push(&change, masses, x * along - y * across, y * along + x * across);
    scatter_ends(&bodies->change, &batch->ends, lane, change);
}
