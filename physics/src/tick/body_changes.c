#include "tick/body_changes.h"

#include "body/shared_mover.h"
#include "handoff/commands.h"
#include "stepper/chipmunk/portable.h"
#include "stepper/chipmunk/waking.h"
#include "tick/activity.h"
#include "tick/body_type.h"
#include "tick/divergence.h"
#include "tick/drives.h"
#include "tick/physics_world.h"
#include "tick/wake_and_teleport.h"

static void stop_gliding(amc_physics_world *sim, const amc_sim_body *sim_body) {
    if (sim_body->drive) sim->drives.items[sim_body->drive - 1].gliding = false;
}

static void push(amc_physics_world *sim, amc_sim_body *sim_body, amc_vec2 impulse, cpVect point) {
    cpArbiter *contacts = amc_wake_and_hide_contacts(sim_body->cp);
    if (amc_is_mover(sim_body->shared)) {
        cpVect change = cpvmult(amc_to_cpv(impulse), 1 / sim_body->shared->mass.mass);
        cpBodySetVelocity(sim_body->cp, cpvadd(cpBodyGetVelocity(sim_body->cp), change));
    } else {
        amc_body_apply_impulse_at_world_point(sim_body->cp, amc_to_cpv(impulse), point);
    }
    amc_show_contacts(sim_body->cp, contacts);
    amc_request_finite_check(sim, sim_body);
}

static void change_speed(cpBody *body, const amc_body_change *change) {
    cpArbiter *contacts = amc_wake_and_hide_contacts(body);
    cpVect velocity = cpBodyGetVelocity(body);
    if (change->operation == AMC_SET_VELOCITY) velocity = amc_to_cpv(change->vector);
    if (change->operation == AMC_SET_VELOCITY_X) velocity.x = change->number;
    if (change->operation == AMC_SET_VELOCITY_Y) velocity.y = change->number;
    if (change->operation == AMC_SET_SPIN) cpBodySetAngularVelocity(body, change->number);
    cpBodySetVelocity(body, velocity);
    amc_show_contacts(body, contacts);
}

static void change_drive(amc_physics_world *sim, amc_sim_body *sim_body,
                         const amc_body_change *change) {
    amc_drive *drive = amc_drive_of(sim, sim_body);
    if (!drive) return;
    if (change->operation == AMC_SET_FORCE) drive->force = change->vector;
    if (change->operation == AMC_SET_TORQUE) drive->torque = change->number;
    if (change->operation == AMC_MOVE_TO) {
        drive->gliding = true;
        drive->target = (amc_pose){change->vector, change->number};
        drive->ticks_left = fmax(round(change->seconds / amc_tick_timestep(sim->tick)), 1);
    }
}

static void add_force(cpBody *body, const amc_body_change *change) {
    cpArbiter *contacts = amc_wake_and_hide_contacts(body);
    cpBodySetForce(body, cpvadd(cpBodyGetForce(body), amc_to_cpv(change->vector)));
    cpBodySetTorque(body, cpBodyGetTorque(body) + change->number);
    amc_show_contacts(body, contacts);
}

static void change_gravity_or_drag(amc_shared_body *shared, const amc_body_change *change) {
    double *field = change->operation == AMC_SET_DRAG ? &shared->drag : &shared->gravity_scale;
    /* A hook may set these in every tick, which must not keep the body awake. */
    if (*field != change->number) amc_wake(shared->cp);
    *field = change->number;
    amc_shared_body_apply_gravity_and_drag(shared);
}

void amc_change_body(amc_physics_world *sim, const amc_body_change *change) {
    cpBody *body = change->shared->cp;
    amc_sim_body *sim_body = amc_activate_body(sim, body);
    if (!sim_body) return;

    switch (change->operation) {
    case AMC_SET_POSITION:
        amc_teleport(sim, sim_body, &change->vector, NULL);
        break;
    case AMC_SET_ANGLE:
        amc_teleport(sim, sim_body, NULL, &change->number);
        break;
    case AMC_SET_VELOCITY:
    case AMC_SET_VELOCITY_X:
    case AMC_SET_VELOCITY_Y:
    case AMC_SET_SPIN:
        stop_gliding(sim, sim_body);
        change_speed(body, change);
        break;
    case AMC_APPLY_IMPULSE:
        push(sim, sim_body, change->vector,
             amc_body_local_to_world(body, cpBodyGetCenterOfGravity(body)));
        break;
    case AMC_APPLY_IMPULSE_AT:
        push(sim, sim_body, change->vector, amc_to_cpv(change->point));
        break;
    case AMC_SET_FORCE:
    case AMC_SET_TORQUE:
    case AMC_MOVE_TO:
        change_drive(sim, sim_body, change);
        break;
    case AMC_SET_TYPE:
        stop_gliding(sim, sim_body);
        amc_change_type(sim, sim_body, change->type);
        break;
    case AMC_APPLY_FORCE:
    case AMC_APPLY_TORQUE:
        add_force(body, change);
        break;
    case AMC_SET_GRAVITY_SCALE:
    case AMC_SET_DRAG:
        change_gravity_or_drag(change->shared, change);
        break;
    case AMC_DROP_THROUGH:
        change->shared->mover->will_drop = true;
        break;
    }
}

void amc_apply_body_change(void *tick, const void *payload, size_t size) {
    (void)size;
    amc_change_body(amc_physics_world_of(tick), payload);
}
