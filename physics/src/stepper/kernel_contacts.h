/* Part of kernel.h: sequential impulses for contacts, as Chipmunk defines them. */

KERNEL void prepare_axis(amc_contact_axis *axis, int lane, const ends *start, wide start_parting,
                         wide inverse_mass, const ends *moments) {
    wide lever_a = load(axis->lever_a, lane), lever_b = load(axis->lever_b, lane);
    wide inverse = inverse_mass + moments->a.inverse * lever_a * lever_a +
                   moments->b.inverse * lever_b * lever_b;
    store(axis->mass, lane, wide_select(inverse > 0, 1 / inverse, (wide){0}));
    store(axis->target, lane,
          load(axis->target, lane) - (start_parting + turning(start, lever_a, lever_b)));
}

KERNEL void twist_along(ends *bodies, const ends *moments, const amc_contact_axis *axis, int lane,
                        wide impulse) {
    twist(bodies, moments, load(axis->lever_a, lane) * impulse,
          load(axis->lever_b, lane) * impulse);
}

KERNEL void prepare_contacts(const amc_kernel_work *work, amc_batch_turn turn, int lane,
                             float warmth) {
    amc_contact_batch *batch = turn.batch;
    ends start = gather_ends(work->starts, sizeof(amc_slot_motion), &batch->ends, lane);
    ends change = gather_ends(&work->bodies->change, sizeof(amc_solver_body), &batch->ends, lane);
    const ends *moments = &start;
    wide x = load(batch->normal_x, lane), y = load(batch->normal_y, lane);
    wide inverse_mass = change.a.inverse + change.b.inverse;

    wide along = {0}, across = {0};
    for (int i = 0; i < turn.point_count; i++) {
        amc_contact_lanes *point = &batch->points[i];
        prepare_axis(&point->normal, lane, &start, parting(&start, x, y), inverse_mass, moments);
        prepare_axis(&point->tangent, lane, &start, parting(&start, -y, x), inverse_mass, moments);
        store(point->bias_impulse, lane, (wide){0});

        wide normal = load(point->normal.impulse, lane) * warmth;
        wide tangent = load(point->tangent.impulse, lane) * warmth;
        twist_along(&change, moments, &point->normal, lane, normal);
        twist_along(&change, moments, &point->tangent, lane, tangent);
        along += normal;
        across += tangent;
    }
    push(&change, &change, x * along - y * across, y * along + x * across);
    scatter_ends(&work->bodies->change, &batch->ends, lane, change);
}

/* The impulse that would meet the target, counting what has been applied so far. */
KERNEL wide wanted(const amc_contact_axis *axis, int lane, const ends *bodies, wide centres_parting,
                   wide target, wide so_far) {
    wide spins = turning(bodies, load(axis->lever_a, lane), load(axis->lever_b, lane));
    return so_far + (target - centres_parting - spins) * load(axis->mass, lane);
}

/* Returns the change. */
KERNEL wide replace(amc_lanes impulse, int lane, wide total) {
    wide change = total - load(impulse, lane);
    store(impulse, lane, total);
    return change;
}

/* The centres' motion is followed along the normal and the tangent, and turned back into x and y
 * once, after the last point. */
KERNEL void solve_contacts(amc_solver_body *bodies, amc_contact_batch *batch, int lane,
                           int point_count, int first_point) {
    ends change = gather_ends(&bodies->change, sizeof *bodies, &batch->ends, lane);
    ends bias = gather_ends(&bodies->bias, sizeof *bodies, &batch->ends, lane);
    const ends *masses = &change, *moments = &bias;
    wide x = load(batch->normal_x, lane), y = load(batch->normal_y, lane), zero = {0};
    wide inverse_mass = change.a.inverse + change.b.inverse;

    wide bias_parting = parting(&bias, x, y), bias_total = zero;
#pragma GCC unroll 2
    for (int i = 0; i < point_count; i++) {
        amc_contact_lanes *point = &batch->points[i ^ first_point];
        wide impulse = wanted(&point->normal, lane, &bias, bias_parting,
                              load(point->bias_target, lane), load(point->bias_impulse, lane));
        impulse = replace(point->bias_impulse, lane, wide_max(impulse, zero));
        twist_along(&bias, moments, &point->normal, lane, impulse);
        bias_parting += impulse * inverse_mass;
        bias_total = i ? bias_total + impulse : impulse;
    }
    push(&bias, masses, x * bias_total, y * bias_total);
    scatter_ends(&bodies->bias, &batch->ends, lane, bias);

    wide opening = parting(&change, x, y), sliding = parting(&change, -y, x);
    wide along = zero, across = zero;
#pragma GCC unroll 2
    for (int i = 0; i < point_count; i++) {
        amc_contact_axis *normal = &batch->points[i ^ first_point].normal,
                         *tangent = &batch->points[i ^ first_point].tangent;
        wide pressure = wide_max(wanted(normal, lane, &change, opening, load(normal->target, lane),
                                        load(normal->impulse, lane)),
                                 zero);
        wide grip = wanted(tangent, lane, &change, sliding, load(tangent->target, lane),
                           load(tangent->impulse, lane));
        wide most_grip = pressure * load(batch->friction, lane);
        grip = replace(tangent->impulse, lane, wide_min(wide_max(grip, -most_grip), most_grip));
        pressure = replace(normal->impulse, lane, pressure);

        twist(&change, moments,
              load(normal->lever_a, lane) * pressure + load(tangent->lever_a, lane) * grip,
              load(normal->lever_b, lane) * pressure + load(tangent->lever_b, lane) * grip);
        opening += pressure * inverse_mass;
        sliding += grip * inverse_mass;
        along = i ? along + pressure : pressure;
        across = i ? across + grip : grip;
    }
    push(&change, masses, x * along - y * across, y * along + x * across);
    scatter_ends(&bodies->change, &batch->ends, lane, change);
}
