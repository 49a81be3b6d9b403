/* Making Chipmunk's constraints from joints' descriptors, and changing them. Chipmunk measures a
 * rotary spring and a motor from b to a, and amc measures everything from a to b, so those two have
 * their signs changed here. */
#include "tick/joints.h"

#include "body/shared_joint.h"
#include "handoff/commands.h"
#include "handoff/events.h"
#include "stepper/chipmunk/constraints.h"
#include "stepper/chipmunk/portable.h"
#include "stepper/chipmunk/waking.h"
#include "tick/physics_world.h"
#include "tick/removal.h"
#include "tick/sim_bodies.h"

#include <amc/internal/pool.h>

static bool is_angular(const cpConstraint *constraint) {
    return cpConstraintIsDampedRotarySpring(constraint) ||
           cpConstraintIsRotaryLimitJoint(constraint) || cpConstraintIsRatchetJoint(constraint) ||
           cpConstraintIsGearJoint(constraint) || cpConstraintIsSimpleMotor(constraint);
}

bool amc_constraint_is_solvable(const cpConstraint *constraint) {
    cpFloat (*inertia)(const cpBody *) = is_angular(constraint) ? cpBodyGetMoment : cpBodyGetMass;
    return isfinite(inertia(cpConstraintGetBodyA(constraint))) ||
           isfinite(inertia(cpConstraintGetBodyB(constraint)));
}

/* Chipmunk's own springs ignore their maximum force. */
static cpFloat limited(const cpConstraint *spring, double force) {
    return cpfclamp(force, -cpConstraintGetMaxForce(spring), cpConstraintGetMaxForce(spring));
}

static cpFloat limited_force(cpConstraint *spring, cpFloat length) {
    double stretch = length - cpDampedSpringGetRestLength(spring);
    return limited(spring, -stretch * cpDampedSpringGetStiffness(spring));
}

static cpFloat limited_torque(cpConstraint *spring, cpFloat angle) {
    double twist = angle - cpDampedRotarySpringGetRestAngle(spring);
    return limited(spring, twist * cpDampedRotarySpringGetStiffness(spring));
}

static void set_max_force(cpConstraint *constraint, double max_force) {
    cpConstraintSetMaxForce(constraint, max_force);
    if (cpConstraintIsDampedSpring(constraint))
        cpDampedSpringSetSpringForceFunc(constraint, limited_force);
    if (cpConstraintIsDampedRotarySpring(constraint))
        cpDampedRotarySpringSetSpringTorqueFunc(constraint, limited_torque);
}

static void set_anchors(cpConstraint *constraint, cpVect a, cpVect b) {
    if (cpConstraintIsPivotJoint(constraint)) {
        cpPivotJointSetAnchorA(constraint, a);
        cpPivotJointSetAnchorB(constraint, b);
    } else if (cpConstraintIsPinJoint(constraint)) {
        cpPinJointSetAnchorA(constraint, a);
        cpPinJointSetAnchorB(constraint, b);
    } else if (cpConstraintIsSlideJoint(constraint)) {
        cpSlideJointSetAnchorA(constraint, a);
        cpSlideJointSetAnchorB(constraint, b);
    } else {
        cpDampedSpringSetAnchorA(constraint, a);
        cpDampedSpringSetAnchorB(constraint, b);
    }
}

static void set_target(cpConstraint *constraint, amc_joint_type type, double target) {
    if (type == AMC_JOINT_PIN) cpPinJointSetDist(constraint, target);
    if (type == AMC_JOINT_SPRING) cpDampedSpringSetRestLength(constraint, target);
    if (type == AMC_JOINT_ROTARY_SPRING) cpDampedRotarySpringSetRestAngle(constraint, -target);
    if (type == AMC_JOINT_RATCHET) cpRatchetJointSetPhase(constraint, target);
    if (type == AMC_JOINT_GEAR) cpGearJointSetPhase(constraint, target);
}

static void *make_pin(void *storage, cpBody *a, cpBody *b, cpVect anchor_a, cpVect anchor_b,
                      double length) {
    /* The pin is first made with its ends apart, or Chipmunk would print a warning. */
    cpVect start = amc_body_local_to_world(a, anchor_a);
    cpPinJointInit(storage, a, b, anchor_a, cpBodyWorldToLocal(b, cpvadd(start, cpv(1, 0))));
    cpPinJointSetAnchorB(storage, anchor_b);
    cpPinJointSetDist(storage, length);
    return storage;
}

static void *make_constraint(void *storage, const amc_joint_desc *desc, cpBody *a, cpBody *b) {
    cpVect anchor_a = amc_to_cpv(desc->anchor_a), anchor_b = amc_to_cpv(desc->anchor_b);
    double apart =
        cpvdist(amc_body_local_to_world(a, anchor_a), amc_body_local_to_world(b, anchor_b));
    double length = desc->length > 0 ? desc->length : apart;
    switch (desc->type) {
    case AMC_JOINT_PIVOT:
        return cpPivotJointInit(storage, a, b, anchor_a, anchor_b);
    case AMC_JOINT_PIN:
        return make_pin(storage, a, b, anchor_a, anchor_b, length);
    case AMC_JOINT_SLIDE:
        return cpSlideJointInit(storage, a, b, anchor_a, anchor_b, desc->min, desc->max);
    case AMC_JOINT_GROOVE:
        return cpGrooveJointInit(storage, a, b, anchor_a, amc_to_cpv(desc->groove_end), anchor_b);
    case AMC_JOINT_SPRING:
        return cpDampedSpringInit(storage, a, b, anchor_a, anchor_b, length, desc->stiffness,
                                  desc->damping);
    case AMC_JOINT_ROTARY_SPRING:
        return cpDampedRotarySpringInit(storage, a, b, -desc->angle, desc->stiffness,
                                        desc->damping);
    case AMC_JOINT_ROTARY_LIMIT:
        return cpRotaryLimitJointInit(storage, a, b, desc->min, desc->max);
    case AMC_JOINT_RATCHET:
        return cpRatchetJointInit(storage, a, b, desc->angle, desc->ratchet);
    case AMC_JOINT_GEAR:
        return cpGearJointInit(storage, a, b, desc->angle, desc->ratio);
    default:
        return cpSimpleMotorInit(storage, a, b, -desc->rate);
    }
}

amc_shared_joint *amc_find_joint(const amc_physics_world *sim, amc_joint joint) {
    size_t index = amc_pool_index(joint.id);
    amc_shared_joint *shared =
        index < sim->joints_by_handle.capacity ? sim->joints_by_handle.items[index] : NULL;
    return shared && shared->handle.id == joint.id && cpConstraintGetSpace(shared->constraint)
               ? shared
               : NULL;
}

void amc_forget_joint(amc_physics_world *sim, const amc_shared_joint *joint) {
    size_t index = amc_pool_index(joint->handle.id);
    if (index < sim->joints_by_handle.capacity) sim->joints_by_handle.items[index] = NULL;
}

double amc_joint_force(const amc_shared_joint *joint, double dt) {
    return fabs(amc_constraint_impulse(joint->constraint)) / dt;
}

/* This is the post-solve callback of a joint that can break. The space is locked, so the joint can
 * only be queued for removal. */
static void check_for_break(cpConstraint *constraint, cpSpace *space) {
    amc_shared_joint *joint = amc_constraint_owner(constraint);
    if (amc_joint_force(joint, cpSpaceGetCurrentTimeStep(space)) <= joint->desc.break_force) return;
    amc_physics_world *sim = amc_physics_world_of(amc_current_tick());
    if (amc_array_push(sim->heap, &sim->constraint_batch, constraint) || amc_tick_out_of_memory())
        amc_send_event(sim, amc_deliver_break, joint);
}

static void add(amc_physics_world *sim, amc_shared_joint *joint, cpBody *a, cpBody *b) {
    const amc_joint_desc *desc = &joint->desc;
    cpConstraint *constraint = joint->constraint = make_constraint(joint->storage, desc, a, b);
    cpConstraintSetCollideBodies(constraint, desc->collide || !desc->a.id || !desc->b.id);
    if (desc->max_force > 0) set_max_force(constraint, desc->max_force);
    if (desc->max_speed > 0) cpConstraintSetMaxBias(constraint, desc->max_speed);
    if (desc->break_force > 0) cpConstraintSetPostSolveFunc(constraint, check_for_break);
    amc_space_add_constraint(sim->space, constraint, joint);
    if (!amc_constraint_is_solvable(constraint)) amc_queue_constraint_removal(sim, constraint);
    size_t index = amc_pool_index(joint->handle.id);
    if (amc_array_reserve(sim->heap, &sim->joints_by_handle, index + 1) || amc_tick_out_of_memory())
        sim->joints_by_handle.items[index] = joint;
}

static void apply(amc_physics_world *sim, const amc_joint_change *change, cpBody *a, cpBody *b) {
    amc_shared_joint *joint = change->shared;
    cpConstraint *constraint = joint->constraint;
    switch (change->operation) {
    case AMC_JOINT_ADD:
        add(sim, joint, a, b);
        break;
    case AMC_JOINT_SET_RATE:
        cpSimpleMotorSetRate(constraint, -change->number);
        break;
    case AMC_JOINT_SET_TARGET:
        set_target(constraint, joint->desc.type, change->number);
        break;
    case AMC_JOINT_SET_MAX_FORCE:
        set_max_force(constraint, change->number);
        break;
    case AMC_JOINT_SET_ANCHORS:
        set_anchors(constraint, amc_to_cpv(change->anchors[0]), amc_to_cpv(change->anchors[1]));
        break;
    }
}

void amc_apply_joint_change(void *tick, const void *payload, size_t size) {
    (void)size;
    const amc_joint_change *change = payload;
    amc_physics_world *sim = amc_physics_world_of(tick);
    const amc_shared_joint *joint = change->shared;
    if (!joint || (!joint->constraint && change->operation != AMC_JOINT_ADD)) return;

    cpBody *bodies[2];
    for (size_t i = 0; i < 2; i++) {
        const amc_shared_body *body = joint->ends[i].body;
        /* A hook has removed the body, and the main thread is about to hear of that. */
        if (body && !amc_sim_body_of(sim, body->cp)) return;
        bodies[i] = body ? body->cp : cpSpaceGetStaticBody(sim->space);
    }
    cpArbiter *contacts[2];
    for (size_t i = 0; i < 2; i++) contacts[i] = amc_wake_and_hide_contacts(bodies[i]);
    apply(sim, change, bodies[0], bodies[1]);
    for (size_t i = 0; i < 2; i++) amc_show_contacts(bodies[i], contacts[i]);
}
