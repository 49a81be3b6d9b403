/* This part of kernel.h solves joints. Unlike a contact's, a joint's axis and arms are found afresh
 * in each pass, from how far its bodies have moved. That is what lets a pendulum keep its energy.
 *
 * A *limit* keeps a coordinate C from `low` to `high`, which may be equal. Each end gives a bound
 * on the speed u of C, as a contact's separation does, and at most one of the two binds:
 *
 *     free    = impulse - mass u
 *     impulse = max(free + mass slowest, 0) + min(free + mass fastest, 0)
 *
 * A *spring* has the force F at the start of the step, the stiffness k and the damping c. With the
 * inverse mass K along its axis:
 *
 *     impulse = h (F - k C - c' (u - K impulse)) / (1 + h c' K)
 *     c'      = c + max(h k - 1 / (4 h K), 0)
 *
 * So a spring that the sub-steps can follow is explicit, and keeps its energy. What is stiffer than
 * that is implicit, and cannot blow up.
 *
 * A *pivot* is two rows that are solved together. A *groove* is a limit along it and one across. */

typedef struct wide_vector {
    wide x, y;
} wide_vector;

KERNEL wide dot(wide_vector a, wide_vector b) {
    return a.x * b.x + a.y * b.y;
}

KERNEL wide cross(wide_vector a, wide_vector b) {
    return a.x * b.y - a.y * b.x;
}

KERNEL wide_vector load_vector(const amc_lanes x, const amc_lanes y, int lane) {
    return (wide_vector){load(x, lane), load(y, lane)};
}

KERNEL void load_joint_lanes(const amc_soft_work *work, const amc_batch_plan *plan,
                             amc_soft_joint_batch *batch, int lane) {
    bool is_angular = plan->form == AMC_FORM_ANGLE || plan->form == AMC_FORM_ANGLE_SPRING;
    size_t size = is_angular ? offsetof(amc_joint_rows, gap_x) : sizeof(amc_joint_rows);
    char *lanes = (char *)batch + offsetof(amc_soft_joint_batch, impulses);
    for (size_t offset = 0; offset < size; offset += 4 * sizeof(float)) {
        wide_body row =
            gather_row((const char *)work->joints + offset, sizeof *work->joints, plan, lane);
        amc_lanes *four = (amc_lanes *)(void *)(lanes + offset * AMC_LANES);
        store(four[0], lane, row.x);
        store(four[1], lane, row.y);
        store(four[2], lane, row.spin);
        store(four[3], lane, row.inverse);
    }
    for (int i = 0; i < 2; i++) {
        store(batch->totals[i], lane, (wide){0});
        store(batch->impulses[i], lane, load(batch->impulses[i], lane) * work->joint_ratio);
    }
}

/* Returns how far a turn moves the end of an arm. The rotation is the Padé approximant of degree
 * three, which has a length of one at any angle. */
KERNEL wide_vector swing(wide_vector arm, wide angle) {
    wide squared = angle * angle;
    wide x = 1 - squared * 0.1F, y = angle * (0.5F - squared * (1.0F / 120));
    wide scale = 2 * y / (x * x + y * y), sine = x * scale, versine = y * scale;
    return (wide_vector){-versine * arm.x - sine * arm.y, sine * arm.x - versine * arm.y};
}

/* These are a joint's arms as they are now, and how far its gap has changed in this step. */
typedef struct anchors {
    wide_vector arm_a, arm_b, change;
} anchors;

KERNEL anchors find_anchors(const lane_bodies *bodies, const amc_soft_joint_batch *batch,
                            int lane) {
    const body_pair *moved = &bodies->moved;
    wide_vector a = load_vector(batch->arm_a_x, batch->arm_a_y, lane);
    wide_vector b = load_vector(batch->arm_b_x, batch->arm_b_y, lane);
    wide_vector of_a = swing(a, moved->a.spin), of_b = swing(b, moved->b.spin);
    return (anchors){{a.x + of_a.x, a.y + of_a.y},
                     {b.x + of_b.x, b.y + of_b.y},
                     {(moved->b.x - moved->a.x) + (of_b.x - of_a.x),
                      (moved->b.y - moved->a.y) + (of_b.y - of_a.y)}};
}

KERNEL wide_vector gap_of(const amc_soft_joint_batch *batch, int lane, const anchors *now) {
    return (wide_vector){load(batch->gap_x, lane) + now->change.x,
                         load(batch->gap_y, lane) + now->change.y};
}

/* This is one row, with the value of its coordinate. An angle's row has no axis. */
typedef struct joint_row {
    wide_vector axis;
    wide lever_a, lever_b, value;
    bool has_axis;
} joint_row;

KERNEL joint_row angle_row(const lane_bodies *bodies, const amc_soft_joint_batch *batch, int lane) {
    wide ratio = load(batch->ratio, lane);
    return (joint_row){.lever_a = ratio,
                       .lever_b = all(1),
                       .value = bodies->moved.b.spin - bodies->moved.a.spin * ratio};
}

/* The change of length is not taken as a difference of lengths, which would lose a long rod's. */
KERNEL joint_row distance_row(const lane_bodies *bodies, const amc_soft_joint_batch *batch,
                              int lane) {
    anchors now = find_anchors(bodies, batch, lane);
    wide_vector start = load_vector(batch->gap_x, batch->gap_y, lane);
    wide_vector gap = gap_of(batch, lane, &now);
    wide length = wide_sqrt(dot(gap, gap)), inverse = reciprocal(length);
    wide_vector axis = {gap.x * inverse, gap.y * inverse};
    wide value = (dot(start, now.change) + dot(gap, now.change)) *
                 reciprocal(length + wide_sqrt(dot(start, start)));
    return (joint_row){axis, cross(now.arm_a, axis), cross(now.arm_b, axis), value, true};
}

KERNEL wide speed_along(const lane_bodies *bodies, const joint_row *row) {
    wide spins = angular_relative_velocity(&bodies->velocity, row->lever_a, row->lever_b);
    if (!row->has_axis) return spins;
    return spins + linear_relative_velocity(&bodies->velocity, row->axis.x, row->axis.y);
}

KERNEL wide inverse_mass_along(const lane_bodies *bodies, const joint_row *row) {
    wide moments = bodies->moved.a.inverse * row->lever_a * row->lever_a +
                   bodies->moved.b.inverse * row->lever_b * row->lever_b;
    if (!row->has_axis) return moments;
    return moments + bodies->velocity.a.inverse + bodies->velocity.b.inverse;
}

KERNEL void apply_along(lane_bodies *bodies, const joint_row *row, wide impulse) {
    if (row->has_axis) push(bodies, row->axis.x * impulse, row->axis.y * impulse);
    turn(bodies, row->lever_a * impulse, row->lever_b * impulse);
}

/* Returns the speed at which an error of -1 is undone. A rigid joint is one that drives its bodies,
 * as a winch does, so relaxing leaves it its bias. */
KERNEL wide bias_rate_of(const amc_soft_joint_batch *batch, int lane, bool relaxes) {
    wide rate = load(batch->bias_rate, lane);
    return relaxes ? wide_select(load(batch->mass_scale, lane) == 1, rate, (wide){0}) : rate;
}

KERNEL void end_substep(amc_soft_joint_batch *batch, int lane, int which) {
    store(batch->totals[which], lane,
          load(batch->totals[which], lane) + load(batch->impulses[which], lane));
}

KERNEL void run_limit(const amc_soft_work *work, lane_bodies *bodies, amc_soft_joint_batch *batch,
                      int lane, int which, const joint_row *row, wide low, wide high,
                      amc_soft_pass pass) {
    wide impulse = load(batch->impulses[which], lane);
    if (pass == AMC_PASS_WARM_START) {
        apply_along(bodies, row, impulse);
        return;
    }
    wide rate = bias_rate_of(batch, lane, pass == AMC_PASS_RELAX);
    wide below = low - row->value, above = high - row->value;
    wide max_bias = load(batch->max_bias, lane);
    wide_mask is_exact = low == high;
    wide_mask is_low = is_exact | (below >= 0), is_high = is_exact | (above <= 0);
    wide slowest = wide_select(is_low, clamp(below * rate, max_bias), below * (1 / work->h));
    wide fastest = wide_select(is_high, clamp(above * rate, max_bias), above * (1 / work->h));

    wide mass = reciprocal(inverse_mass_along(bodies, row));
    wide speed = speed_along(bodies, row) - load(batch->speed, lane);
    impulse = wide_max(impulse + mass * (slowest - speed), (wide){0}) +
              wide_min(impulse + mass * (fastest - speed), (wide){0});
    if (pass == AMC_PASS_SOLVE)
        impulse *= wide_select(is_low | is_high, load(batch->mass_scale, lane), all(1));
    impulse = clamp(impulse, load(batch->max_impulse, lane));
    apply_along(bodies, row, replace_impulse(batch->impulses[which], lane, impulse));
    if (pass == AMC_PASS_RELAX) end_substep(batch, lane, which);
}

KERNEL void run_own_limit(const amc_soft_work *work, lane_bodies *bodies,
                          amc_soft_joint_batch *batch, int lane, joint_row row,
                          amc_soft_pass pass) {
    run_limit(work, bodies, batch, lane, 0, &row, load(batch->low, lane), load(batch->high, lane),
              pass);
}

KERNEL void run_spring(const amc_soft_work *work, lane_bodies *bodies, amc_soft_joint_batch *batch,
                       int lane, joint_row row, amc_soft_pass pass) {
    wide impulse = load(batch->impulses[0], lane);
    if (pass == AMC_PASS_WARM_START) {
        apply_along(bodies, &row, impulse);
        return;
    }
    float h = work->h;
    wide inverse_mass = inverse_mass_along(bodies, &row), stiffness = load(batch->stiffness, lane);
    wide damping = load(batch->damping, lane) +
                   wide_max(h * stiffness - reciprocal(4 * h * inverse_mass), (wide){0});
    wide free_speed = speed_along(bodies, &row) - inverse_mass * impulse;
    impulse = h * (load(batch->force, lane) - stiffness * row.value - damping * free_speed) /
              (1 + h * damping * inverse_mass);
    impulse = clamp(impulse, load(batch->max_impulse, lane));
    apply_along(bodies, &row, replace_impulse(batch->impulses[0], lane, impulse));
    end_substep(batch, lane, 0);
}

/* The groove turns with a, so a's lever reaches to b's anchor. */
KERNEL void run_groove(const amc_soft_work *work, lane_bodies *bodies, amc_soft_joint_batch *batch,
                       int lane, amc_soft_pass pass) {
    anchors now = find_anchors(bodies, batch, lane);
    wide_vector gap = gap_of(batch, lane, &now), along = load_vector(batch->x, batch->y, lane);
    wide_vector turned = swing(along, bodies->moved.a.spin);
    along = (wide_vector){along.x + turned.x, along.y + turned.y};
    wide_vector across = {-along.y, along.x}, arm = {now.arm_a.x + gap.x, now.arm_a.y + gap.y};
    run_own_limit(
        work, bodies, batch, lane,
        (joint_row){along, cross(arm, along), cross(now.arm_b, along), dot(gap, along), true},
        pass);
    joint_row row = {across, cross(arm, across), cross(now.arm_b, across), dot(gap, across), true};
    run_limit(work, bodies, batch, lane, 1, &row, (wide){0}, (wide){0}, pass);
}

KERNEL wide_vector shorten(wide_vector vector, wide limit) {
    wide scale = wide_min(limit / wide_sqrt(dot(vector, vector)), all(1));
    return (wide_vector){vector.x * scale, vector.y * scale};
}

/* Returns the impulse that changes the anchors' relative velocity by `error`. With the sum m of the
 * inverse masses, and each inverse moment i and arm r, the inverse mass matrix has
 *
 *     adjugate    = m 1 + ia ra raᵀ + ib rb rbᵀ
 *     determinant = m² + m (ia ra² + ib rb²) + ia ib (ra × rb)²
 *
 * No term is subtracted, so single precision holds even at the end of a long arm. Both are divided
 * by m here, which keeps them in range. */
KERNEL wide_vector impulse_for(const lane_bodies *bodies, const anchors *now, wide_vector error) {
    wide_vector a = now->arm_a, b = now->arm_b;
    wide mass = reciprocal(bodies->velocity.a.inverse + bodies->velocity.b.inverse);
    wide of_a = bodies->moved.a.inverse * mass, of_b = bodies->moved.b.inverse * mass;
    wide skew = cross(a, b);
    wide scale = mass / (1 + of_a * dot(a, a) + of_b * dot(b, b) + (of_a * skew) * (of_b * skew));
    wide along_a = of_a * dot(a, error), along_b = of_b * dot(b, error);
    return (wide_vector){(error.x + a.x * along_a + b.x * along_b) * scale,
                         (error.y + a.y * along_a + b.y * along_b) * scale};
}

KERNEL void apply_at(lane_bodies *bodies, const anchors *now, wide_vector impulse) {
    push(bodies, impulse.x, impulse.y);
    turn(bodies, cross(now->arm_a, impulse), cross(now->arm_b, impulse));
}

KERNEL void run_pivot(const amc_batch_plan *plan, lane_bodies *bodies, amc_soft_joint_batch *batch,
                      int lane, amc_soft_pass pass) {
    anchors now = find_anchors(bodies, batch, lane);
    wide_vector impulse = load_vector(batch->impulses[0], batch->impulses[1], lane);
    if (pass == AMC_PASS_WARM_START) {
        apply_at(bodies, &now, impulse);
        return;
    }
    const body_pair *velocity = &bodies->velocity;
    wide rate = bias_rate_of(batch, lane, pass == AMC_PASS_RELAX);
    wide_vector gap = gap_of(batch, lane, &now), target = {-gap.x * rate, -gap.y * rate};
    if (plan->has_extras) target = shorten(target, load(batch->max_bias, lane));
    wide_vector more = impulse_for(
        bodies, &now,
        (wide_vector){target.x - (velocity->b.x - velocity->a.x) +
                          angular_relative_velocity(velocity, now.arm_a.y, now.arm_b.y),
                      target.y - (velocity->b.y - velocity->a.y) -
                          angular_relative_velocity(velocity, now.arm_a.x, now.arm_b.x)});
    wide scale = pass == AMC_PASS_SOLVE ? load(batch->mass_scale, lane) : all(1);
    impulse = (wide_vector){(impulse.x + more.x) * scale, (impulse.y + more.y) * scale};
    if (plan->has_extras) impulse = shorten(impulse, load(batch->max_impulse, lane));
    apply_at(bodies, &now,
             (wide_vector){replace_impulse(batch->impulses[0], lane, impulse.x),
                           replace_impulse(batch->impulses[1], lane, impulse.y)});
    for (int i = 0; i < 2 && pass == AMC_PASS_RELAX; i++) end_substep(batch, lane, i);
}

/* A spring has no bias, and so nothing to relax. */
KERNEL void run_joint_lanes(const amc_soft_work *work, const amc_batch_plan *plan,
                            amc_soft_joint_batch *batch, int lane, amc_soft_pass pass) {
    if (pass == AMC_PASS_RELAX && plan->form <= AMC_FORM_DISTANCE_SPRING) return;
    lane_bodies bodies = gather_bodies(work, plan, lane);
    switch (plan->form) {
    case AMC_FORM_ANGLE_SPRING:
        run_spring(work, &bodies, batch, lane, angle_row(&bodies, batch, lane), pass);
        break;
    case AMC_FORM_DISTANCE_SPRING:
        run_spring(work, &bodies, batch, lane, distance_row(&bodies, batch, lane), pass);
        break;
    case AMC_FORM_ANGLE:
        run_own_limit(work, &bodies, batch, lane, angle_row(&bodies, batch, lane), pass);
        break;
    case AMC_FORM_DISTANCE:
        run_own_limit(work, &bodies, batch, lane, distance_row(&bodies, batch, lane), pass);
        break;
    case AMC_FORM_GROOVE:
        run_groove(work, &bodies, batch, lane, pass);
        break;
    default:
        run_pivot(plan, &bodies, batch, lane, pass);
    }
    scatter_velocities(work, plan, lane, &bodies);
}
