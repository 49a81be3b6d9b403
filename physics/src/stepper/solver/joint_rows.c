#include "stepper/solver/joint_rows.h"

#include "stepper/solver/solver_bodies.h"

amc_joint_form amc_joint_form_of(amc_joint_classes *known, const cpConstraint *joint) {
    static cpBool (*const tests[AMC_FORM_UNKNOWN])(const cpConstraint *) = {
        [AMC_FORM_PIVOT] = cpConstraintIsPivotJoint,
        [AMC_FORM_GROOVE] = cpConstraintIsGrooveJoint,
        [AMC_FORM_PIN] = cpConstraintIsPinJoint,
        [AMC_FORM_SLIDE] = cpConstraintIsSlideJoint,
        [AMC_FORM_SPRING] = cpConstraintIsDampedSpring,
        [AMC_FORM_ROTARY_SPRING] = cpConstraintIsDampedRotarySpring,
        [AMC_FORM_ROTARY_LIMIT] = cpConstraintIsRotaryLimitJoint,
        [AMC_FORM_RATCHET] = cpConstraintIsRatchetJoint,
        [AMC_FORM_GEAR] = cpConstraintIsGearJoint,
        [AMC_FORM_MOTOR] = cpConstraintIsSimpleMotor,
    };
    amc_joint_form form = 0;
    for (; form < AMC_FORM_UNKNOWN; form++)
        if (known->of_form[form] == joint->klass) return form;
    for (form = 0; form < AMC_FORM_UNKNOWN && !tests[form](joint); form++) {
    }
    if (form < AMC_FORM_UNKNOWN) known->of_form[form] = joint->klass;
    return form;
}

/* One lane of amc_axis_lanes. */
typedef struct axis_row {
    cpVect axis;
    double lever_a, lever_b, push_a, push_b;
    double mass, target, impulse, least, most, give;
} axis_row;

static axis_row along(cpVect axis, cpVect arm_a, cpVect arm_b, double mass) {
    double lever_a = cpvcross(arm_a, axis), lever_b = cpvcross(arm_b, axis);
    return (axis_row){axis, lever_a, lever_b, lever_a, lever_b, mass};
}

static axis_row about(double moment) {
    return (axis_row){cpvzero, 1, 1, 1, 1, moment};
}

static axis_row driven(axis_row row, double target, double impulse, double least, double most) {
    row.target = target;
    row.impulse = impulse;
    row.least = least;
    row.most = most;
    return row;
}

/* The pre-step has applied the spring itself. What is left is to remove a part of the speed. */
static axis_row damped(axis_row row, double part) {
    row.mass *= part;
    row.give = 1 - part;
    return driven(row, 0, 0, -HUGE_VAL, HUGE_VAL);
}

/* A stop that pushes only in the sense of `way`, and only while it is being passed. */
static axis_row stop(double moment, double bias, double impulse, double way, double most) {
    if (bias == 0) most = 0;
    return driven(about(moment), -bias, impulse, way > 0 ? 0 : -most, way > 0 ? most : 0);
}

static axis_row axis_row_of(const void *joint, amc_joint_form form, double most) {
    switch (form) {
    case AMC_FORM_PIN: {
        const cpPinJoint *pin = joint;
        return driven(along(pin->n, pin->r1, pin->r2, pin->nMass), pin->bias, pin->jnAcc, -most,
                      most);
    }
    case AMC_FORM_SLIDE: {
        const cpSlideJoint *slide = joint;
        return driven(along(slide->n, slide->r1, slide->r2, slide->nMass), slide->bias,
                      slide->jnAcc, -most, 0);
    }
    case AMC_FORM_SPRING: {
        const cpDampedSpring *spring = joint;
        return damped(along(spring->n, spring->r1, spring->r2, spring->nMass), spring->v_coef);
    }
    case AMC_FORM_ROTARY_SPRING: {
        const cpDampedRotarySpring *spring = joint;
        return damped(about(spring->iSum), spring->w_coef);
    }
    case AMC_FORM_ROTARY_LIMIT: {
        const cpRotaryLimitJoint *limit = joint;
        return stop(limit->iSum, limit->bias, limit->jAcc, -limit->bias, most);
    }
    case AMC_FORM_RATCHET: {
        const cpRatchetJoint *ratchet = joint;
        return stop(ratchet->iSum, ratchet->bias, ratchet->jAcc, ratchet->ratchet, most);
    }
    case AMC_FORM_GEAR: {
        const cpGearJoint *gear = joint;
        axis_row row = {cpvzero, 1, gear->ratio, gear->ratio_inv, 1, gear->iSum};
        return driven(row, gear->bias, gear->jAcc, -most, most);
    }
    default: {
        const cpSimpleMotor *motor = joint;
        return driven(about(motor->iSum), -motor->rate, motor->jAcc, -most, most);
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
    lanes->push_a[lane] = (float)row.push_a;
    lanes->push_b[lane] = (float)row.push_b;
    lanes->mass[lane] = (float)row.mass;
    lanes->target[lane] = (float)(row.target - speed);
    lanes->impulse[lane] = (float)row.impulse;
    lanes->least[lane] = (float)row.least;
    lanes->most[lane] = (float)row.most;
    lanes->give[lane] = (float)row.give;
}

/* One lane of amc_point_lanes. */
typedef struct point_row {
    cpVect arm_a, arm_b;
    cpMat2x2 mass;
    cpVect target, impulse, across;
    double stop;
} point_row;

static point_row point_row_of(const void *joint, amc_joint_form form) {
    if (form == AMC_FORM_PIVOT) {
        const cpPivotJoint *pivot = joint;
        return (point_row){pivot->r1, pivot->r2, pivot->k, pivot->bias, pivot->jAcc};
    }
    const cpGrooveJoint *groove = joint;
    return (point_row){groove->r1,   groove->r2,     groove->k,    groove->bias,
                       groove->jAcc, groove->grv_tn, groove->clamp};
}

static void fill_point(amc_point_lanes *lanes, uint32_t lane, const cpConstraint *joint,
                       point_row row, double most) {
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
    lanes->most[lane] = (float)most;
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
                        amc_joint_form form, double dt) {
    double most = joint->maxForce * dt;
    if (!amc_joint_form_holds_point(form)) {
        fill_axis(&batch->axis, lane, joint, axis_row_of(joint, form, most));
        return true;
    }
    point_row row = point_row_of(joint, form);
    fill_point(&batch->point, lane, joint, row, most);
    batch->limited |= form == AMC_FORM_GROOVE || most != HUGE_VAL;
    return fits_single_precision(row.mass);
}

void amc_joint_row_read(const amc_joint_batch *batch, uint32_t lane, cpConstraint *joint,
                        amc_joint_form form) {
    static const size_t impulse_offsets[AMC_FORM_UNKNOWN] = {
        [AMC_FORM_PIVOT] = offsetof(cpPivotJoint, jAcc),
        [AMC_FORM_GROOVE] = offsetof(cpGrooveJoint, jAcc),
        [AMC_FORM_PIN] = offsetof(cpPinJoint, jnAcc),
        [AMC_FORM_SLIDE] = offsetof(cpSlideJoint, jnAcc),
        [AMC_FORM_SPRING] = offsetof(cpDampedSpring, jAcc),
        [AMC_FORM_ROTARY_SPRING] = offsetof(cpDampedRotarySpring, jAcc),
        [AMC_FORM_ROTARY_LIMIT] = offsetof(cpRotaryLimitJoint, jAcc),
        [AMC_FORM_RATCHET] = offsetof(cpRatchetJoint, jAcc),
        [AMC_FORM_GEAR] = offsetof(cpGearJoint, jAcc),
        [AMC_FORM_MOTOR] = offsetof(cpSimpleMotor, jAcc),
    };
    void *field = (char *)joint + impulse_offsets[form];
    if (amc_joint_form_holds_point(form)) {
        *(cpVect *)field = cpv(amc_finite_or_zero(batch->point.impulse_x[lane]),
                               amc_finite_or_zero(batch->point.impulse_y[lane]));
        return;
    }
    double *impulse = field, solved = amc_finite_or_zero(batch->axis.impulse[lane]);
    if (form == AMC_FORM_SPRING)
        *impulse += solved;
    else if (form == AMC_FORM_ROTARY_SPRING)
        *impulse -= solved; /* Chipmunk counts its damping the other way round */
    else
        *impulse = solved;
}
