/* Chipmunk's pre-step finds each joint's axis n, arms r, effective mass and bias. This file only
 * restates them in the terms of kernel_joints.h. With J = the greatest force times dt:
 *
 *     Joint          Axis  Levers a, b     Target  Impulse
 *     pin            n     r1 × n, r2 × n  bias    -J to J
 *     slide          n     r1 × n, r2 × n  bias    -J to 0; n is zero between the limits
 *     spring         n     r1 × n, r2 × n  0       unbounded, and soft
 *     rotary spring  none  1, 1            0       unbounded, and soft
 *     rotary limit   none  1, 1            -bias   0 to J, away from the limit being passed
 *     ratchet        none  1, 1            -bias   0 to J, in the ratchet's direction
 *     gear           none  1, ratio        bias    -J to J; the torques are 1 / ratio and 1
 *     motor          none  1, 1            -rate   -J to J
 *     pivot          point                 bias    of length up to J
 *     groove         point                 bias    the same, and only across the groove */
#include "stepper/solver/joint_rows.h"

#include "stepper/solver/body_table.h"

/* This is one lane of amc_axis_lanes, in double precision. */
typedef struct axis_row {
    cpVect axis;
    double lever_a, lever_b, torque_a, torque_b;
    double mass, target, impulse, min_impulse, max_impulse, softness;
} axis_row;

static axis_row linear_row(cpVect axis, cpVect arm_a, cpVect arm_b, double mass) {
    double lever_a = cpvcross(arm_a, axis), lever_b = cpvcross(arm_b, axis);
    return (axis_row){axis, lever_a, lever_b, lever_a, lever_b, mass};
}

static axis_row angular_row(double moment) {
    return (axis_row){cpvzero, 1, 1, 1, 1, moment};
}

static axis_row with_target(axis_row row, double target, double impulse, double min_impulse,
                            double max_impulse) {
    row.target = target;
    row.impulse = impulse;
    row.min_impulse = min_impulse;
    row.max_impulse = max_impulse;
    return row;
}

/* The pre-step has applied the spring's force itself. What is left is to remove a part of the
 * speed. */
static axis_row as_damper(axis_row row, double part) {
    row.mass *= part;
    row.softness = 1 - part;
    return with_target(row, 0, 0, -HUGE_VAL, HUGE_VAL);
}

/* A limit pushes only with the sign of `direction`, and only while it is being passed. */
static axis_row limit_row(double moment, double bias, double impulse, double direction,
                          double max_impulse) {
    if (bias == 0) max_impulse = 0;
    return with_target(angular_row(moment), -bias, impulse, direction > 0 ? 0 : -max_impulse,
                       direction > 0 ? max_impulse : 0);
}

static axis_row axis_row_of(const void *joint, amc_joint_kind kind, double max_impulse) {
    switch (kind) {
    case AMC_KIND_PIN: {
        const cpPinJoint *pin = joint;
        return with_target(linear_row(pin->n, pin->r1, pin->r2, pin->nMass), pin->bias, pin->jnAcc,
                           -max_impulse, max_impulse);
    }
    case AMC_KIND_SLIDE: {
        const cpSlideJoint *slide = joint;
        return with_target(linear_row(slide->n, slide->r1, slide->r2, slide->nMass), slide->bias,
                           slide->jnAcc, -max_impulse, 0);
    }
    case AMC_KIND_SPRING: {
        const cpDampedSpring *spring = joint;
        return as_damper(linear_row(spring->n, spring->r1, spring->r2, spring->nMass),
                         spring->v_coef);
    }
    case AMC_KIND_ROTARY_SPRING: {
        const cpDampedRotarySpring *spring = joint;
        return as_damper(angular_row(spring->iSum), spring->w_coef);
    }
    case AMC_KIND_ROTARY_LIMIT: {
        const cpRotaryLimitJoint *limit = joint;
        return limit_row(limit->iSum, limit->bias, limit->jAcc, -limit->bias, max_impulse);
    }
    case AMC_KIND_RATCHET: {
        const cpRatchetJoint *ratchet = joint;
        return limit_row(ratchet->iSum, ratchet->bias, ratchet->jAcc, ratchet->ratchet,
                         max_impulse);
    }
    case AMC_KIND_GEAR: {
        const cpGearJoint *gear = joint;
        axis_row row = {cpvzero, 1, gear->ratio, gear->ratio_inv, 1, gear->iSum};
        return with_target(row, gear->bias, gear->jAcc, -max_impulse, max_impulse);
    }
    default: {
        const cpSimpleMotor *motor = joint;
        return with_target(angular_row(motor->iSum), -motor->rate, motor->jAcc, -max_impulse,
                           max_impulse);
    }
    }
}

static void fill_axis(amc_axis_lanes *lanes, uint32_t lane, const cpConstraint *joint,
                      axis_row row) {
    const cpBody *a = joint->a, *b = joint->b;
    double speed = cpvdot(cpvsub(b->v, a->v), row.axis) + b->w * row.lever_b - a->w * row.lever_a;
    lanes->x[lane] = (float)row.axis.x;
    lanes->y[lane] = (float)row.axis.y;
    lanes->lever_a[lane] = (float)row.lever_a;
    lanes->lever_b[lane] = (float)row.lever_b;
    lanes->torque_a[lane] = (float)row.torque_a;
    lanes->torque_b[lane] = (float)row.torque_b;
    lanes->mass[lane] = (float)row.mass;
    lanes->target[lane] = (float)(row.target - speed);
    lanes->impulse[lane] = (float)row.impulse;
    lanes->min_impulse[lane] = (float)row.min_impulse;
    lanes->max_impulse[lane] = (float)row.max_impulse;
    lanes->softness[lane] = (float)row.softness;
}

/* This is one lane of amc_point_lanes, in double precision. */
typedef struct point_row {
    cpVect arm_a, arm_b;
    cpMat2x2 mass;
    cpVect target, impulse, across;
    double stop;
} point_row;

static point_row point_row_of(const void *joint, amc_joint_kind kind) {
    if (kind == AMC_KIND_PIVOT) {
        const cpPivotJoint *pivot = joint;
        return (point_row){pivot->r1, pivot->r2, pivot->k, pivot->bias, pivot->jAcc};
    }
    const cpGrooveJoint *groove = joint;
    return (point_row){groove->r1,   groove->r2,     groove->k,    groove->bias,
                       groove->jAcc, groove->grv_tn, groove->clamp};
}

static void fill_point(amc_point_lanes *lanes, uint32_t lane, const cpConstraint *joint,
                       point_row row, double max_impulse) {
    cpVect target = cpvsub(row.target, relative_velocity(joint->a, joint->b, row.arm_a, row.arm_b));
    lanes->arm_a_x[lane] = (float)row.arm_a.x;
    lanes->arm_a_y[lane] = (float)row.arm_a.y;
    lanes->arm_b_x[lane] = (float)row.arm_b.x;
    lanes->arm_b_y[lane] = (float)row.arm_b.y;
    lanes->mass_xx[lane] = (float)row.mass.a;
    lanes->mass_xy[lane] = (float)row.mass.b;
    lanes->mass_yy[lane] = (float)row.mass.d;
    lanes->target_x[lane] = (float)target.x;
    lanes->target_y[lane] = (float)target.y;
    lanes->impulse_x[lane] = (float)row.impulse.x;
    lanes->impulse_y[lane] = (float)row.impulse.y;
    lanes->max_impulse[lane] = (float)max_impulse;
    lanes->across_x[lane] = (float)row.across.x;
    lanes->across_y[lane] = (float)row.across.y;
    lanes->stop[lane] = (float)row.stop;
}

/* A point at the end of a long arm is far easier to move across the arm than along it, and rounding
 * errors grow by that ratio. The trace squared over the determinant is a little above it. */
static bool fits_single_precision(cpMat2x2 mass) {
    const double worst_ratio = 1000;
    double trace = mass.a + mass.d;
    return trace * trace <= worst_ratio * (mass.a * mass.d - mass.b * mass.c);
}

bool amc_joint_row_fill(amc_joint_batch *batch, uint32_t lane, const cpConstraint *joint,
                        amc_joint_kind kind, double dt) {
    double max_impulse = joint->maxForce * dt;
    if (!amc_joint_kind_is_point(kind)) {
        fill_axis(&batch->axis, lane, joint, axis_row_of(joint, kind, max_impulse));
        return true;
    }
    point_row row = point_row_of(joint, kind);
    fill_point(&batch->point, lane, joint, row, max_impulse);
    batch->limited |= kind == AMC_KIND_GROOVE || max_impulse != HUGE_VAL;
    return fits_single_precision(row.mass);
}

void amc_joint_row_read(const amc_joint_batch *batch, uint32_t lane, cpConstraint *joint,
                        amc_joint_kind kind) {
    void *field = amc_joint_impulse_field(joint, kind);
    if (amc_joint_kind_is_point(kind)) {
        *(cpVect *)field = cpv(amc_finite_or_zero(batch->point.impulse_x[lane]),
                               amc_finite_or_zero(batch->point.impulse_y[lane]));
        return;
    }
    double *impulse = field, solved = amc_finite_or_zero(batch->axis.impulse[lane]);
    if (kind == AMC_KIND_SPRING)
        *impulse += solved;
    else if (kind == AMC_KIND_ROTARY_SPRING)
        /* Chipmunk counts this joint's damping the other way round. */
        *impulse -= solved;
    else
        *impulse = solved;
}
