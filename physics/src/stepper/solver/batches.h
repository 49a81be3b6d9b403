/* What the vector kernels work on: contacts and joints, eight to a batch, in single precision.
 *
 * No movable body comes twice in a batch, so its lanes can be solved at once, in any grouping, and
 * give the same bits. The kernels find the *change* in each body's velocity, which is then added
 * to the double that the body holds. */
#ifndef AMC_STEPPER_SOLVER_BATCHES_H
#define AMC_STEPPER_SOLVER_BATCHES_H

#include "stepper/simd/prefetch.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { AMC_LANES = 8 };

typedef float amc_lanes[AMC_LANES];

/* Spare lanes read the first slot, which stays zero. What they and immovable bodies would write
 * goes to the second, which nothing reads. */
enum { AMC_ZERO_BODY, AMC_SINK_BODY, AMC_FIRST_BODY };

typedef struct amc_solver_velocity {
    float x, y, spin;
    float inverse; /* of a mass or a moment, carried along to fill the vector */
} amc_solver_velocity;

/* A body's slot. */
typedef struct amc_solver_body {
    amc_solver_velocity change; /* with the inverse mass */
    amc_solver_velocity bias;   /* the velocity that only undoes overlap, with the inverse moment */
} amc_solver_body;

typedef struct amc_batch_ids {
    uint32_t read_a[AMC_LANES], read_b[AMC_LANES];
    uint32_t write_a[AMC_LANES], write_b[AMC_LANES];
} amc_batch_ids;

/* Along the normal, or along the tangent. */
typedef struct amc_contact_row {
    amc_lanes lever_a, lever_b; /* the arm from each body's centre, crossed with the axis */
    amc_lanes mass;
    amc_lanes target; /* relative velocity; preparing takes off what the bodies start with */
    amc_lanes impulse;
} amc_contact_row;

typedef struct amc_contact_lanes {
    amc_contact_row normal;
    amc_lanes bias_target, bias_impulse;
} amc_contact_lanes;

typedef struct amc_contact_batch {
    amc_batch_ids ids;
    amc_lanes normal_x, normal_y, friction;
    /* Two points lie along the tangent, so one row halfway between them does the friction of both.
     */
    amc_contact_row tangent;
    amc_contact_lanes points[2];
    /* These are k12 and 1 / s of two_points.h. Contacts with one point do not use them. */
    amc_lanes k12, schur_mass;
} amc_contact_batch;

/* A joint that acts along one axis, which may be a pure rotation. */
typedef struct amc_axis_lanes {
    amc_lanes x, y;
    amc_lanes lever_a, lever_b;   /* how spin moves the joint */
    amc_lanes torque_a, torque_b; /* how its impulse turns the bodies; these differ in a gear */
    amc_lanes mass, target, impulse, min_impulse, max_impulse;
    amc_lanes softness; /* a damper lets its target follow this part of the error */
} amc_axis_lanes;

/* A joint that holds two points together. */
typedef struct amc_point_lanes {
    amc_lanes arm_a_x, arm_a_y, arm_b_x, arm_b_y;
    amc_lanes mass_xx, mass_xy, mass_yy;
    amc_lanes target_x, target_y, impulse_x, impulse_y;
    amc_lanes max_impulse;
    amc_lanes across_x, across_y; /* a groove's normal; zero in a pivot */
    amc_lanes stop;               /* 1 or -1 at an end of the groove */
} amc_point_lanes;

typedef struct amc_joint_batch {
    amc_batch_ids ids;
    union {
        amc_axis_lanes axis;
        amc_point_lanes point;
    };
    bool is_point;
    bool limited; /* a point lane has a groove, or a greatest force */
    char padding[sizeof(amc_lanes) - 2 * sizeof(bool)];
} amc_joint_batch;

typedef struct amc_scheduled_batch {
    amc_contact_batch *batch;
    int point_count;
} amc_scheduled_batch;

typedef struct amc_kernel_work {
    amc_solver_body *bodies;
    const amc_solver_velocity
        *starts; /* each slot's velocity before solving, with the inverse moment */
    const amc_scheduled_batch *schedule;
    size_t contact_batch_count;
    amc_joint_batch *joints;
    size_t joint_batch_count;
} amc_kernel_work;

typedef struct amc_kernel {
    /* Finds masses and targets, and applies the last step's impulses, scaled by `warmth`. */
    void (*prepare)(const amc_kernel_work *work, float warm_start_ratio);
    /* One iteration: contacts, then joints. */
    void (*iterate)(const amc_kernel_work *work);
} amc_kernel;

const amc_kernel *amc_kernel_portable(void);

/* Null if the processor lacks it. */
const amc_kernel *amc_kernel_avx2(void);

AMC_PREFETCHER void amc_prefetch_batch(const amc_contact_batch *batch, int point_count) {
    amc_prefetch(batch, offsetof(amc_contact_batch, points[1]));
    if (point_count == 2)
        amc_prefetch(&batch->points[1], sizeof *batch - offsetof(amc_contact_batch, points[1]));
}

/* The first address in a block that starts a cache line. */
static inline void *amc_align_to_cache_line(void *block) {
    return (char *)block + (-(uintptr_t)block % AMC_CACHE_LINE);
}

#endif
