/* Applying the drives. */
#include "tick/drives.h"

#include "stepper/chipmunk/waking.h"
#include "tick/physics_world.h"
#include "tick/sim_bodies.h"

#include <amc/internal/assertion.h>

amc_drive *amc_drive_of(amc_physics_world *sim, amc_sim_body *sim_body) {
    if (!sim_body->drive) {
        if (!amc_array_push(sim->heap, &sim->drives, (amc_drive){sim_body->shared})) {
            amc_tick_out_of_memory();
            return NULL;
        }
        sim_body->drive = (uint32_t)sim->drives.count;
    }
    return &sim->drives.items[sim_body->drive - 1];
}

void amc_drive_drop(amc_physics_world *sim, amc_sim_body *sim_body) {
    if (!sim_body->drive) return;
    amc_drive *drive = &sim->drives.items[sim_body->drive - 1];
    AMC_ASSERT(drive->shared == sim_body->shared);
    *drive = sim->drives.items[--sim->drives.count];
    amc_sim_body_of(sim, drive->shared->cp)->drive = sim_body->drive;
    sim_body->drive = 0;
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

void amc_drives_apply(amc_physics_world *sim) {
    /* This goes backwards, since dropping a drive moves the last one into its place. */
    for (size_t i = sim->drives.count; i-- > 0;) {
        amc_drive *drive = &sim->drives.items[i];
        cpBody *body = drive->shared->cp;
        if (drive->gliding) glide(drive, body, sim->timestep);
        if (pushes(drive) && cpBodyGetType(body) == CP_BODY_TYPE_DYNAMIC) {
            amc_wake(body);
            cpBodySetForce(body, cpvadd(cpBodyGetForce(body), amc_to_cpv(drive->force)));
            cpBodySetTorque(body, cpBodyGetTorque(body) + drive->torque);
        }
        if (!drive->gliding && !pushes(drive)) amc_drive_drop(sim, amc_sim_body_of(sim, body));
    }
}
