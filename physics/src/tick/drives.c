/* Steady forces and glides, which act again before every step. */
#include "physics.h"
#include "stepper/chipmunk/waking.h"

amc_drive *amc_drive_of(amc_engine *engine, amc_resident *resident) {
    if (!resident->drive) {
        if (!amc_array_push(AMC_SCRATCH, &engine->drives, (amc_drive){resident->record})) {
            amc_engine_out_of_memory();
            return NULL;
        }
        resident->drive = (uint32_t)engine->drives.count;
    }
    return &engine->drives.items[resident->drive - 1];
}

void amc_drive_drop(amc_engine *engine, amc_resident *resident) {
    if (!resident->drive) return;
    amc_drive *drive = &engine->drives.items[resident->drive - 1];
    *drive = engine->drives.items[--engine->drives.count];
    amc_resident_of(engine, drive->record->cp)->drive = resident->drive;
    resident->drive = 0;
}

static void glide(amc_drive *drive, cpBody *body, double dt) {
    cpVect way = cpvsub(amc_to_cpv(drive->target.position), cpBodyGetPosition(body));
    double turn = drive->target.angle - cpBodyGetAngle(body);
    drive->gliding = drive->ticks_left > 0;

    double rate = 0;
    if (drive->gliding) {
        double fewest_ticks = ceil(fmax(cpvlength(way), fabs(turn)) / (AMC_MAX_SPEED * dt));
        drive->ticks_left = fmax(drive->ticks_left, fewest_ticks);
        rate = 1 / (drive->ticks_left-- * dt);
    }
    cpBodySetVelocity(body, cpvmult(way, rate));
    cpBodySetAngularVelocity(body, turn * rate);
}

static bool pushes(const amc_drive *drive) {
    return drive->force.x != 0 || drive->force.y != 0 || drive->torque != 0;
}

void amc_drives_apply(amc_engine *engine) {
    /* Backwards, since dropping one moves the last into its place. */
    for (size_t i = engine->drives.count; i-- > 0;) {
        amc_drive *drive = &engine->drives.items[i];
        cpBody *body = drive->record->cp;
        if (drive->gliding) glide(drive, body, amc_tick_timestep(engine->tick));
        if (pushes(drive) && cpBodyGetType(body) == CP_BODY_TYPE_DYNAMIC) {
            amc_wake(body);
            cpBodySetForce(body, cpvadd(cpBodyGetForce(body), amc_to_cpv(drive->force)));
            cpBodySetTorque(body, cpBodyGetTorque(body) + drive->torque);
        }
        if (!drive->gliding && !pushes(drive))
            amc_drive_drop(engine, amc_resident_of(engine, body));
    }
}
