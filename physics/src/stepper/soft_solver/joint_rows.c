/* Each of Chipmunk's joints in the terms of kernel_joints.h, with θ for a body's angle:
 *
 *     Joint          Form             Coordinate         Held
 *     pivot          pivot            the gap            at zero
 *     groove         groove           the gap            on the groove
 *     pin            distance         the gap's length   at its distance
 *     slide          distance         the gap's length   between its limits
 *     spring         distance spring  the gap's length
 *     rotary spring  angle spring     θb - θa
 *     rotary limit   angle            θb - θa            between its limits
 *     ratchet        angle            θb - θa            past its last click
 *     gear           angle            θb - θa / ratio    at its phase / ratio
 *     motor          angle            θb - θa            changing at -rate */
#include "stepper/simd/prefetch.h"
#include "stepper/soft_solver/joints.h"

#include <amc/maths.h>

/* Chipmunk gives a new joint this error bias, which is 0.9 to the power of 60, to within rounding
 * that depends on its compiler. */
#define USUAL_ERROR_BIAS 0.001797010299914434

/* A spring's own function is asked again this much further on, as a share of its coordinate. */
#define SLOPE_STEP 1e-6

typedef struct reader {
    double h;
    amc_softness softness;
    /* Joints mostly share one error bias, so the last is remembered with its rate. */
    double error_bias;
    float driving_rate;
} reader;

/* The kernel multiplies limits by zero, so they must be finite. */
static inline float limited(double value) {
    return (float)cpfclamp(value, -1e30, 1e30);
}

static inline void read_strength(reader *self, const cpConstraint *joint, amc_joint_rows *rows) {
    rows->max_impulse = limited(joint->maxForce * self->h);
    rows->max_bias = limited(joint->maxBias);
    bool is_usual = fabs(joint->errorBias - USUAL_ERROR_BIAS) < 1e-7;
    if (is_usual && joint->maxForce == HUGE_VAL && joint->maxBias == HUGE_VAL) {
        rows->bias_rate = self->softness.bias_rate;
        rows->mass_scale = self->softness.mass_scale;
        return;
    }
    double error_bias = is_usual ? USUAL_ERROR_BIAS : joint->errorBias;
    if (error_bias != self->error_bias) {
        self->error_bias = error_bias;
        self->driving_rate = (float)((1 - amc_pow(error_bias, self->h)) / self->h);
    }
    rows->bias_rate = self->driving_rate;
    rows->mass_scale = 1;
}

static inline cpVect arm_of(const cpBody *body, cpVect anchor) {
    return cpTransformVect(body->transform, cpvsub(anchor, body->cog));
}

static inline cpVect gap_between(const cpConstraint *joint, cpVect arm_a, cpVect arm_b) {
    return cpvadd(cpvsub(joint->b->p, joint->a->p), cpvsub(arm_b, arm_a));
}

/* Returns the gap. */
static inline cpVect read_anchors(const cpConstraint *joint, cpVect anchor_a, cpVect anchor_b,
                                  amc_joint_rows *rows) {
    cpVect a = arm_of(joint->a, anchor_a), b = arm_of(joint->b, anchor_b);
    cpVect gap = gap_between(joint, a, b);
    rows->gap_x = (float)gap.x;
    rows->gap_y = (float)gap.y;
    rows->arm_a_x = (float)a.x;
    rows->arm_a_y = (float)a.y;
    rows->arm_b_x = (float)b.x;
    rows->arm_b_y = (float)b.y;
    return gap;
}

static inline void set_limits(amc_joint_rows *rows, double value, double low, double high) {
    rows->low = limited(low - value);
    rows->high = limited(high - value);
}

static inline void set_spring(amc_joint_rows *rows, double force, double stiffness,
                              double damping) {
    rows->low = (float)force;
    rows->high = (float)stiffness;
    rows->speed = (float)damping;
    /* Chipmunk's own springs ignore their greatest force. */
    rows->max_impulse = limited(HUGE_VAL);
}

/* a's anchor is taken where b's is along the groove, so that a long groove loses no digits. */
static void read_groove(const cpGrooveJoint *groove, amc_joint_rows *rows) {
    const cpConstraint *joint = &groove->constraint;
    cpVect span = cpvsub(groove->grv_b, groove->grv_a), own_axis = cpvnormalize(span);
    cpVect axis = cpTransformVect(joint->a->transform, own_axis);
    double along = cpvdot(axis, gap_between(joint, arm_of(joint->a, groove->grv_a),
                                            arm_of(joint->b, groove->anchorB)));
    read_anchors(joint, cpvadd(groove->grv_a, cpvmult(own_axis, along)), groove->anchorB, rows);
    set_limits(rows, along, 0, cpvlength(span));
    rows->x = (float)axis.x;
    rows->y = (float)axis.y;
}

static void read_ratchet(cpRatchetJoint *ratchet, double angle, amc_joint_rows *rows) {
    double click = ratchet->ratchet;
    if (!((ratchet->angle - angle) * click > 0))
        ratchet->angle = floor((angle - ratchet->phase) / click) * click + ratchet->phase;
    set_limits(rows, angle, click > 0 ? ratchet->angle : -HUGE_VAL,
               click > 0 ? HUGE_VAL : ratchet->angle);
}

static void read_gear(const cpGearJoint *gear, amc_joint_rows *rows) {
    const cpConstraint *joint = &gear->constraint;
    double value = (joint->b->a * gear->ratio - joint->a->a - gear->phase) * gear->ratio_inv;
    set_limits(rows, value, 0, 0);
    rows->ratio = (float)gear->ratio_inv;
    rows->max_bias = limited(joint->maxBias * fabs(gear->ratio_inv));
}

static inline void read_joint(void *any, amc_joint_kind kind, amc_joint_rows *rows) {
    const cpConstraint *joint = any;
    const cpPivotJoint *pivot = any;
    const cpPinJoint *pin = any;
    const cpSlideJoint *slide = any;
    const cpDampedSpring *spring = any;
    const cpDampedRotarySpring *rotary = any;
    const cpRotaryLimitJoint *limit = any;
    double angle = joint->b->a - joint->a->a, length;
    switch (kind) {
    case AMC_KIND_PIVOT:
        read_anchors(joint, pivot->anchorA, pivot->anchorB, rows);
        break;
    case AMC_KIND_GROOVE:
        read_groove(any, rows);
        break;
    case AMC_KIND_PIN:
        length = cpvlength(read_anchors(joint, pin->anchorA, pin->anchorB, rows));
        set_limits(rows, length, pin->dist, pin->dist);
        break;
    case AMC_KIND_SLIDE:
        /* A rope's ends may pass through each other. */
        length = cpvlength(read_anchors(joint, slide->anchorA, slide->anchorB, rows));
        set_limits(rows, length, slide->min > 0 ? slide->min : -HUGE_VAL, slide->max);
        break;
    case AMC_KIND_SPRING:
        length = cpvlength(read_anchors(joint, spring->anchorA, spring->anchorB, rows));
        set_spring(rows, (spring->restLength - length) * spring->stiffness, spring->stiffness,
                   spring->damping);
        break;
    case AMC_KIND_ROTARY_SPRING:
        set_spring(rows, -(angle + rotary->restAngle) * rotary->stiffness, rotary->stiffness,
                   rotary->damping);
        break;
    case AMC_KIND_ROTARY_LIMIT:
        set_limits(rows, angle, limit->min, limit->max);
        break;
    case AMC_KIND_RATCHET:
        read_ratchet(any, angle, rows);
        break;
    case AMC_KIND_GEAR:
        read_gear(any, rows);
        break;
    default:
        rows->speed = (float)-((const cpSimpleMotor *)any)->rate;
        rows->bias_rate = 0;
        rows->mass_scale = 1;
    }
}

void amc_soft_joints_read(const amc_soft_joints *joints, size_t first, size_t end, double h,
                          amc_softness softness) {
    reader self = {h, softness, .error_bias = 1};
    const amc_listed_joint *listed = joints->listed.items;
    for (size_t i = first; i < end; i++) {
        if (listed[i].kind == AMC_KIND_UNKNOWN) continue;
        cpVect warm_start = amc_joint_last_impulse(listed[i].joint, listed[i].kind);
        amc_joint_rows *rows = &joints->rows.items[i];
        *rows = (amc_joint_rows){(float)warm_start.x, (float)warm_start.y, .ratio = 1};
        read_strength(&self, listed[i].joint, rows);
        read_joint(listed[i].joint, listed[i].kind, rows);
    }
}

/* Returns the force with which a spring's own function pushes its coordinate up. */
static double ask_spring(const amc_listed_joint *listed, double value) {
    cpConstraint *joint = listed->joint;
    if (listed->kind == AMC_KIND_SPRING)
        return ((cpDampedSpring *)joint)->springForceFunc(joint, value);
    return ((cpDampedRotarySpring *)joint)->springTorqueFunc(joint, -value);
}

/* A spring that weakens as it stretches is taken to be constant for the step. One with a function
 * of its own also keeps to its greatest force. */
void amc_soft_joints_ask_springs(const amc_soft_joints *joints, double h) {
    for (size_t i = 0; i < joints->own_springs.count; i++) {
        const amc_listed_joint *listed = &joints->listed.items[joints->own_springs.items[i]];
        amc_joint_rows *rows = &joints->rows.items[joints->own_springs.items[i]];
        const cpConstraint *joint = listed->joint;
        const cpDampedSpring *spring = (const cpDampedSpring *)joint;
        bool is_linear = listed->kind == AMC_KIND_SPRING;
        double value = is_linear
                           ? cpvlength(read_anchors(joint, spring->anchorA, spring->anchorB, rows))
                           : joint->b->a - joint->a->a;
        double step = SLOPE_STEP * (is_linear && value > 0 ? value : 1);
        double force = ask_spring(listed, value);
        double stiffness = (force - ask_spring(listed, value + step)) / step;
        set_spring(rows, force, cpfmax(stiffness, 0), (double)rows->speed);
        rows->max_impulse = limited(joint->maxForce * h);
    }
}

void amc_soft_joints_store(const amc_soft_joints *joints, const amc_soft_joint_batch *batches,
                           size_t first, size_t end) {
    const amc_listed_joint *listed = joints->listed.items;
    for (size_t i = first; i < end; i++) {
        if (i + AMC_FAR_AHEAD < end) {
            amc_prefetch(listed[i + AMC_FAR_AHEAD].joint + 1,
                         sizeof(cpPivotJoint) - sizeof(cpConstraint));
        }
        if (i + AMC_FAR_AHEAD < end && listed[i + AMC_FAR_AHEAD].kind != AMC_KIND_UNKNOWN) {
            uint32_t soon =
                joints->colouring.places.items[listed[i + AMC_FAR_AHEAD].location / AMC_LANES];
            amc_prefetch(&batches[soon], offsetof(amc_soft_joint_batch, max_impulse));
        }
        if (listed[i].kind == AMC_KIND_UNKNOWN) continue;
        const amc_soft_joint_batch *batch =
            &batches[joints->colouring.places.items[listed[i].location / AMC_LANES]];
        uint32_t lane = listed[i].location % AMC_LANES;
        cpVect total = {amc_finite_or_zero(batch->totals[0][lane]),
                        amc_finite_or_zero(batch->totals[1][lane])};
        cpVect last = {amc_finite_or_zero(batch->impulses[0][lane]),
                       amc_finite_or_zero(batch->impulses[1][lane])};
        if (listed[i].kind == AMC_KIND_GROOVE)
            total = cpvrotate(total, cpv((double)batch->x[lane], (double)batch->y[lane]));
        if (listed[i].kind == AMC_KIND_SLIDE) total.x = -fabs(total.x);
        amc_joint_set_impulses(listed[i].joint, listed[i].kind, total, last);
    }
}
