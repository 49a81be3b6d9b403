/* Where a body's origin is, and how the body moves. */
#ifndef AMC_BODY_POSE_H
#define AMC_BODY_POSE_H

#include <amc/geometry.h>

typedef struct amc_pose {
    amc_vec2 position;
    double angle;
} amc_pose;

typedef struct amc_motion {
    amc_pose pose;
    amc_vec2 velocity;
    double spin;
} amc_motion;

/* A pose with its sine and cosine worked out, for moving many points. */
typedef struct amc_basis {
    amc_vec2 origin, x_axis;
} amc_basis;

static inline amc_basis amc_basis_of(amc_pose pose) {
    return (amc_basis){pose.position, {cos(pose.angle), sin(pose.angle)}};
}

static inline amc_vec2 amc_basis_turn(amc_basis basis, amc_vec2 local) {
    amc_vec2 x = basis.x_axis;
    return amc_v2(x.x * local.x - x.y * local.y, x.y * local.x + x.x * local.y);
}

static inline amc_vec2 amc_basis_to_world(amc_basis basis, amc_vec2 local) {
    return amc_vec2_add(basis.origin, amc_basis_turn(basis, local));
}

static inline amc_vec2 amc_basis_to_local(amc_basis basis, amc_vec2 world) {
    amc_vec2 offset = amc_vec2_sub(world, basis.origin);
    return amc_v2(amc_vec2_dot(basis.x_axis, offset), amc_vec2_cross(basis.x_axis, offset));
}

#endif
