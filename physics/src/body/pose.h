/* Helpers for amc_pose, which is where a body's origin is and how the body is turned, and for
 * amc_motion, which adds its velocities. */
#ifndef AMC_BODY_POSE_H
#define AMC_BODY_POSE_H

#include "stepper/chipmunk/body_motion.h"

#include <amc/geometry.h>
#include <amc/internal/hash.h>

/* Returns one body's term of the state hash. The hash is the sum of these, so the order of the
 * bodies does not matter, and one body's term can be taken out again. */
static inline uint64_t amc_motion_hash(const amc_motion *motion) {
    uint64_t pose = amc_hash_double(1, motion->pose.position.x);
    uint64_t speed = amc_hash_double(2, motion->velocity.x);
    pose = amc_hash_double(amc_hash_double(pose, motion->pose.position.y), motion->pose.angle);
    speed = amc_hash_double(amc_hash_double(speed, motion->velocity.y), motion->spin);
    return amc_hash_word(amc_hash_word(0, pose), speed);
}

/* A basis is a pose whose sine and cosine have been worked out, for transforming many points. */
typedef struct amc_basis {
    amc_vec2 origin, x_axis;
} amc_basis;

static inline amc_basis amc_basis_of(amc_pose pose) {
    amc_basis basis = {pose.position};
    amc_sin_cos(pose.angle, &basis.x_axis.y, &basis.x_axis.x);
    return basis;
}

static inline amc_vec2 amc_basis_turn(amc_basis basis, amc_vec2 local) {
    amc_vec2 x = basis.x_axis;
    return amc_v2(x.x * local.x - x.y * local.y, x.y * local.x + x.x * local.y);
}

/* Takes a direction from the world's coordinates to the body's own. */
static inline amc_vec2 amc_basis_turn_back(amc_basis basis, amc_vec2 world) {
    return amc_v2(amc_vec2_dot(basis.x_axis, world), amc_vec2_cross(basis.x_axis, world));
}

static inline amc_vec2 amc_basis_to_world(amc_basis basis, amc_vec2 local) {
    return amc_vec2_add(basis.origin, amc_basis_turn(basis, local));
}

static inline amc_vec2 amc_basis_to_local(amc_basis basis, amc_vec2 world) {
    return amc_basis_turn_back(basis, amc_vec2_sub(world, basis.origin));
}

#endif
