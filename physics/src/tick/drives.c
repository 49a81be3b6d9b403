/* Applying the drives. */
#include "tick/drives.h"

#include "handoff/glide_command.h"
#include "stepper/chipmunk/waking.h"
#include "tick/activity.h"
#include "tick/physics_world.h"
#include "tick/sim_bodies.h"
#include "tick/tracks.h"
#include "tick/wake_and_teleport.h"

#include <amc/internal/assertion.h>
#include <amc/internal/vector.h>

typedef struct amc_body_tracks {
    amc_track position, angle;
} amc_body_tracks;

static void free_tracks(amc_drive *drive) {
    if (!drive->tracks) return;
    amc_array_free(&drive->tracks->position.queue);
    amc_array_free(&drive->tracks->angle.queue);
    amc_free(drive->tracks);
    drive->tracks = NULL;
}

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
    free_tracks(drive);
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

void amc_apply_glide(void *tick, const void *payload, size_t size) {
    (void)size;
    const amc_glide_command *command = payload;
    const amc_glide_order *order = &command->order;
    amc_physics_world *sim = amc_physics_world_of(tick);
    amc_sim_body *sim_body = amc_sim_body_of(sim, command->shared->cp);
    amc_drive *drive = sim_body ? amc_drive_of(sim, sim_body) : NULL;
    if (!drive) return;
    if (!drive->tracks) drive->tracks = amc_allocate(sim->heap, sizeof *drive->tracks);
    amc_body_tracks *tracks = drive->tracks;
    if (!tracks || !amc_track_take(order->turns ? &tracks->angle : &tracks->position, sim->heap,
                                   order, amc_tick_timestep(tick)))
        amc_tick_out_of_memory();
}

static void play_position(amc_physics_world *sim, amc_track *track, const amc_shared_body *shared) {
    cpBody *body = shared->cp;
    amc_vec2 velocity = amc_from_cpv(cpBodyGetVelocity(body));
    amc_track_move move =
        amc_track_step(track, amc_from_cpv(cpBodyGetPosition(body)), velocity,
                       cpBodyGetType(body) == CP_BODY_TYPE_KINEMATIC, sim->timestep);
    if (move.jumps) amc_teleport(sim, amc_activate_body(sim, body), &move.place, NULL);
    if (move.settles) amc_shared_body_set_position(shared, amc_to_cpv(move.place));
    if (!amc_vec2_equal(move.velocity, velocity))
        cpBodySetVelocity(body, amc_to_cpv(move.velocity));
}

static void play_angle(amc_physics_world *sim, amc_track *track, const amc_shared_body *shared) {
    cpBody *body = shared->cp;
    double spin = cpBodyGetAngularVelocity(body);
    amc_track_move move =
        amc_track_step(track, amc_v2(cpBodyGetAngle(body), 0), amc_v2(spin, 0),
                       cpBodyGetType(body) == CP_BODY_TYPE_KINEMATIC, sim->timestep);
    if (move.jumps) amc_teleport(sim, amc_activate_body(sim, body), NULL, &move.place.x);
    if (move.settles) {
        cpBodySetAngle(body, move.place.x);
        amc_shared_body_set_position(shared, cpBodyGetPosition(body));
    }
    if (move.velocity.x != spin) cpBodySetAngularVelocity(body, move.velocity.x);
}

static void play_tweens(amc_physics_world *sim, amc_drive *drive) {
    amc_track *position = &drive->tracks->position, *angle = &drive->tracks->angle;
    if (!amc_track_is_idle(position)) play_position(sim, position, drive->shared);
    if (!amc_track_is_idle(angle)) play_angle(sim, angle, drive->shared);
    if (amc_track_is_idle(position) && amc_track_is_idle(angle)) free_tracks(drive);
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
        if (drive->tracks) play_tweens(sim, drive);
        if (pushes(drive) && cpBodyGetType(body) == CP_BODY_TYPE_DYNAMIC) {
            amc_wake(body);
            cpBodySetForce(body, cpvadd(cpBodyGetForce(body), amc_to_cpv(drive->force)));
            cpBodySetTorque(body, cpBodyGetTorque(body) + drive->torque);
        }
        if (!drive->gliding && !drive->tracks && !pushes(drive))
            amc_drive_drop(sim, amc_sim_body_of(sim, body));
    }
}
