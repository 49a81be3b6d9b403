/* What the vector kernels work on: contacts and joints in single precision, eight to a *batch*.
 * Each takes one *lane*, which is the same index in every array of the batch.
 *
 * No movable body comes twice in a batch, so its lanes can be solved at once, in any grouping, and
 * give the same bits. The kernels find the *change* in each body's velocity, which is then added to
 * the double that the body holds. solver.h has the equations. */
#ifndef AMC_STEPPER_SOLVER_BATCHES_H
#define AMC_STEPPER_SOLVER_BATCHES_H

#include "stepper/simd/prefetch.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { AMC_LANES = 8 };

typedef float amc_lanes[AMC_LANES];

/* These are solver ids. Unused lanes read the zero body, which stays zero. What they and immovable
 * bodies would write goes to the sink, which nothing reads. */
enum { AMC_ZERO_BODY, AMC_SINK_BODY, AMC_FIRST_BODY };

typedef struct amc_solver_velocity {
    float x, y, spin;
    /* An inverse mass or moment is carried along, to fill the vector. */
    float inverse;
} amc_solver_velocity;

/* This is a body as the kernels see it. An array of them is indexed by solver id. */
typedef struct amc_solver_body {
    /* This carries the inverse mass. The tuned step keeps the change in velocity so far, and the
     * sub-steps the velocity itself. */
    union {
        amc_solver_velocity change, velocity;
    };
    /* This carries the inverse moment. The tuned step keeps the bias velocity, which only undoes
     * overlap, and the sub-steps how far the body has moved and turned. */
    union {
        amc_solver_velocity bias, moved;
    };
} amc_solver_body;

/* These are the solver ids from which each lane reads its two bodies, and to which it writes
 * them. */
typedef struct amc_batch_ids {
    uint32_t read_a[AMC_LANES], read_b[AMC_LANES];
    uint32_t write_a[AMC_LANES], write_b[AMC_LANES];
} amc_batch_ids;

/* This is a contact's row along its normal, or along its tangent. */
typedef struct amc_contact_row {
    /* A lever is the arm from a body's centre to the point, crossed with the row's axis. */
    amc_lanes lever_a, lever_b;
    amc_lanes mass;
    /* This is the relative velocity to reach. Preparing takes off what the bodies start with. */
    amc_lanes target;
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
    /* These are k12 and 1 / s of block_solver.h. Contacts with one point do not use them. */
    amc_lanes k12, schur_mass;
} amc_contact_batch;

/* These joints act along one axis, or are a pure rotation. kernel_joints.h has the equations. */
typedef struct amc_axis_lanes {
    amc_lanes x, y;
    /* The levers say how each body's spin moves the joint. */
    amc_lanes lever_a, lever_b;
    /* The torques say how its impulse turns each body. They equal the levers, except in a gear. */
    amc_lanes torque_a, torque_b;
    amc_lanes mass, target, impulse, min_impulse, max_impulse;
    /* A damper lets its target follow this part of the error. */
    amc_lanes softness;
} amc_axis_lanes;

/* These joints hold two points together. */
typedef struct amc_point_lanes {
    amc_lanes arm_a_x, arm_a_y, arm_b_x, arm_b_y;
    amc_lanes mass_xx, mass_xy, mass_yy;
    amc_lanes target_x, target_y, impulse_x, impulse_y;
    amc_lanes max_impulse;
    /* This is a groove's normal, and zero in a pivot. */
    amc_lanes across_x, across_y;
    /* This is 1 or -1 at an end of the groove, and otherwise zero. */
    amc_lanes stop;
} amc_point_lanes;

typedef struct amc_joint_batch {
    amc_batch_ids ids;
    union {
        amc_axis_lanes axis;
        amc_point_lanes point;
    };
    bool is_point;
    /* Some lane of a point batch is a groove, or has a greatest force. */
    bool limited;
    char padding[sizeof(amc_lanes) - 2 * sizeof(bool)];
} amc_joint_batch;

typedef struct amc_scheduled_batch {
    amc_contact_batch *batch;
    int point_count;
} amc_scheduled_batch;

typedef struct amc_kernel_work {
    amc_solver_body *bodies;
    /* This holds each body's velocity before solving, with its inverse moment. */
    const amc_solver_velocity *starts;
    const amc_scheduled_batch *schedule;
    size_t contact_batch_count;
    amc_joint_batch *joints;
    size_t joint_batch_count;
} amc_kernel_work;

typedef struct amc_kernel {
    /* Finds masses and targets, and applies the last step's impulses, scaled by the ratio. */
    void (*prepare)(const amc_kernel_work *work, float warm_start_ratio);
    /* Runs one iteration: the contacts, and then the joints. */
    void (*iterate)(const amc_kernel_work *work);
} amc_kernel;

const amc_kernel *amc_kernel_portable(void);

/* Returns null if the processor lacks AVX2. */
const amc_kernel *amc_kernel_avx2(void);

AMC_PREFETCHER void amc_prefetch_batch(const amc_contact_batch *batch, int point_count) {
    amc_prefetch(batch, offsetof(amc_contact_batch, points[1]));
    if (point_count == 2)
        amc_prefetch(&batch->points[1], sizeof *batch - offsetof(amc_contact_batch, points[1]));
}

/* Returns the first address in a block that starts a cache line. */
static inline void *amc_align_to_cache_line(void *block) {
    return (char *)block + (-(uintptr_t)block % AMC_CACHE_LINE);
}

#endif
