/* The main thread's changes to a body, as they land. */
#include "physics.h"
#include "stepper/chipmunk/waking.h"

static void stop_gliding(amc_engine *engine, const amc_resident *resident) {
    if (resident->drive) engine->drives.items[resident->drive - 1].gliding = false;
}

static void push(amc_engine *engine, amc_resident *resident, amc_vec2 impulse, cpVect point) {
    cpArbiter *contacts = amc_wake_and_hide_contacts(resident->cp);
    cpBodyApplyImpulseAtWorldPoint(resident->cp, amc_to_cpv(impulse), point);
    amc_show_contacts(resident->cp, contacts);
    amc_suspect(engine, resident);
}

static void change_speed(cpBody *body, const amc_body_change *change) {
    cpArbiter *contacts = amc_wake_and_hide_contacts(body);
    cpVect velocity = cpBodyGetVelocity(body);
    if (change->verb == AMC_SET_VELOCITY) velocity = amc_to_cpv(change->vector);
    if (change->verb == AMC_SET_VELOCITY_X) velocity.x = change->number;
    if (change->verb == AMC_SET_VELOCITY_Y) velocity.y = change->number;
    if (change->verb == AMC_SET_SPIN) cpBodySetAngularVelocity(body, change->number);
    cpBodySetVelocity(body, velocity);
    amc_show_contacts(body, contacts);
}

static void change_drive(amc_engine *engine, amc_resident *resident,
                         const amc_body_change *change) {
    amc_drive *drive = amc_drive_of(engine, resident);
    if (!drive) return;
    if (change->verb == AMC_SET_FORCE) drive->force = change->vector;
    if (change->verb == AMC_SET_TORQUE) drive->torque = change->number;
    if (change->verb == AMC_MOVE_TO) {
        drive->gliding = true;
        drive->target = (amc_pose){change->vector, change->number};
        drive->ticks_left = fmax(round(change->seconds / amc_tick_timestep(engine->tick)), 1);
    }
}

void amc_apply_body_change(void *tick, const void *payload, size_t size) {
    (void)size;
    const amc_body_change *change = payload;
    amc_engine *engine = amc_engine_of(tick);
    cpBody *body = change->record->cp;
    amc_resident *resident = amc_activate_body(engine, body);
    if (!resident) return;

    switch (change->verb) {
    case AMC_SET_POSITION:
        amc_teleport(engine, resident, &change->vector, NULL);
        break;
    case AMC_SET_ANGLE:
        amc_teleport(engine, resident, NULL, &change->number);
        break;
    case AMC_SET_VELOCITY:
    case AMC_SET_VELOCITY_X:
    case AMC_SET_VELOCITY_Y:
    case AMC_SET_SPIN:
        stop_gliding(engine, resident);
        change_speed(body, change);
        break;
    case AMC_PUSH:
        push(engine, resident, change->vector,
             cpBodyLocalToWorld(body, cpBodyGetCenterOfGravity(body)));
        break;
    case AMC_PUSH_AT:
        push(engine, resident, change->vector, amc_to_cpv(change->point));
        break;
    case AMC_SET_FORCE:
    case AMC_SET_TORQUE:
    case AMC_MOVE_TO:
        change_drive(engine, resident, change);
        break;
    case AMC_SET_TYPE:
        stop_gliding(engine, resident);
        amc_change_type(engine, resident, change->type);
        break;
    case AMC_SET_FILTER:
        amc_change_filter(engine, resident, change->filter);
        break;
    }
}
