/* What the sub-steps' kernel works on. As in solver/batches.h, a batch has eight lanes in single
 * precision, and no movable body comes twice in it. soft_solver.h has the equations. */
#ifndef AMC_STEPPER_SOFT_SOLVER_BATCHES_H
#define AMC_STEPPER_SOFT_SOLVER_BATCHES_H

#include "stepper/collision/contact_table.h"
#include "stepper/solver/batches.h"

/* Each sub-step multiplies a body's velocity by `damping`, and adds the rest. */
typedef struct amc_body_forces {
    float x, y, spin, damping;
    /* This much was added to the velocity at once, before the first sub-step. */
    float kick_x, kick_y, unused[2];
} amc_body_forces;

/* All the lanes of a batch have one form. */
typedef enum amc_form {
    AMC_FORM_ONE_POINT,
    AMC_FORM_TWO_POINTS,
    /* The forms of joints are solved in this order, and the later are met better. */
    AMC_FORM_ANGLE_SPRING = 0,
    AMC_FORM_DISTANCE_SPRING,
    AMC_FORM_ANGLE,
    AMC_FORM_DISTANCE,
    AMC_FORM_GROOVE,
    AMC_FORM_PIVOT,
    AMC_FORM_COUNT
} amc_form;

/* Batches of one colour share no movable body, unless that colour is this one. */
enum { AMC_COLOURS = 32 };

/* This says what a batch holds. An item is a contact's slot, or the index of a joint's rows. */
typedef struct amc_batch_plan {
    amc_batch_ids ids;
    uint32_t items[AMC_LANES];
    uint8_t form, colour, count;
    /* Some lane needs work that most do not: a contact is elastic, or a joint has a greatest force
     * or bias. */
    bool has_extras;
    bool has_landing;
} amc_batch_plan;

typedef struct amc_soft_row {
    amc_lanes lever_a, lever_b, mass;
    /* These are the impulse of the present sub-step, and the sum of those before it. */
    amc_lanes impulse, total;
} amc_soft_row;

typedef struct amc_soft_point {
    amc_soft_row row;
    /* These are the separation at the start of the step, and as it was last measured. */
    amc_lanes separation, measured;
} amc_soft_point;

/* The fields are in the order in which fewer and fewer batches use them. */
typedef struct amc_soft_contact_batch {
    amc_lanes normal_x, normal_y, friction, surface_speed, bias_rate, mass_scale;
    amc_lanes inverse_moment_a, inverse_moment_b;
    amc_soft_row tangent;
    amc_soft_point points[2];
    /* These are k12 and 1 / s of solver/block_solver.h. */
    amc_lanes k12, schur_mass;
    /* The forces open the contact by `fall` in each sub-step, and the kicks did by `kick`. */
    amc_lanes elasticity, fall, kick;
    /* A point that has bounced in this sub-step must leave at this speed. */
    amc_lanes exit_speeds[2];
} amc_soft_contact_batch;

/* These are rows of four floats, which the kernel transposes into lanes. A joint holds some
 * *coordinate* of its bodies, such as an angle or a distance, and everything here measures that
 * from its value at the start of the step. */
typedef struct amc_joint_rows {
    /* The impulses are those of the last sub-step. Only pivots and grooves have the second. */
    float impulse, second_impulse, max_impulse, mass_scale;
    /* The coordinate is kept from `low` to `high`. A motor changes it at `speed`. In a spring these
     * three are the force, the stiffness and the damping, and the impulse's are not used. */
    float low, high, speed, bias_rate;
    /* An angle counts a's by `ratio`. A groove runs along (x, y). */
    float max_bias, ratio, x, y;
    /* The gap leads from a's anchor to b's. */
    float gap_x, gap_y, unused[2];
    float arm_a_x, arm_a_y, arm_b_x, arm_b_y;
} amc_joint_rows;

typedef struct amc_soft_joint_batch {
    amc_lanes totals[2];
    amc_lanes impulses[2], max_impulse, mass_scale;
    union {
        struct {
            amc_lanes low, high, speed, bias_rate;
        };
        struct {
            amc_lanes force, stiffness, damping;
        };
    };
    amc_lanes max_bias, ratio, x, y;
    amc_lanes gap_x, gap_y, unused[2];
    amc_lanes arm_a_x, arm_a_y, arm_b_x, arm_b_y;
} amc_soft_joint_batch;

/* This is a soft constraint's part in one sub-step. */
typedef struct amc_softness {
    /* The bias velocity is this many times the error. */
    float bias_rate;
    /* A rigid constraint's impulse is multiplied by this. */
    float mass_scale;
} amc_softness;

typedef struct amc_soft_work {
    amc_solver_body *bodies;
    const amc_body_forces *forces;
    /* Each body had this velocity once it was last accelerated. It is null if there are joints or
     * bounces. */
    amc_solver_velocity *accelerated;

    const amc_batch_plan *contact_plans, *joint_plans;
    /* These are the arrays of colouring.h that have the same names. */
    const uint32_t *contact_order, *contact_places, *joint_order, *joint_places;
    amc_soft_contact_batch *contact_batches;
    amc_soft_joint_batch *joint_batches;
    const amc_soft_contact *contacts;
    const amc_joint_rows *joints;

    /* A sub-step lasts `h` seconds, and there are `count` of them. */
    float h, count;
    /* The last step's impulses are multiplied by these. */
    float contact_ratio, joint_ratio;
    /* The second is for contacts with an immovable body. */
    amc_softness contact_softness[2];
    /* Points that are this near count as touching when another bounces. */
    float touching_gap;
    /* Some contact is elastic, so bodies may be set back between two sub-steps. */
    bool has_elastic;
    /* The pass has been run on these batches before, in this sub-step. */
    bool is_repeat;
} amc_soft_work;

typedef enum amc_soft_pass {
    /* This applies the last sub-step's impulses. */
    AMC_PASS_WARM_START,
    /* This solves with the bias that undoes errors of position. */
    AMC_PASS_SOLVE,
    /* This solves without it, and so takes back the velocity that it gave. */
    AMC_PASS_RELAX
} amc_soft_pass;

/* Each function works on the batches from `first` up to `end`. Loading counts their plans, and
 * they are all independent. The others count them in the order of solving, where those of one
 * colour are. */
typedef struct amc_soft_kernel {
    void (*load_contacts)(const amc_soft_work *work, size_t first, size_t end);
    void (*load_joints)(const amc_soft_work *work, size_t first, size_t end);
    void (*run_contacts)(const amc_soft_work *work, size_t first, size_t end, amc_soft_pass pass);
    void (*run_joints)(const amc_soft_work *work, size_t first, size_t end, amc_soft_pass pass);
    /* Makes the elastic contacts bounce that close in the sub-step with this number. `round` counts
     * the calls for that sub-step, and a negative one lets nothing bounce. Returns whether anything
     * bounced hard enough to set off another. */
    bool (*bounce)(const amc_soft_work *work, size_t first, size_t end, int substep, int round);
} amc_soft_kernel;

const amc_soft_kernel *amc_soft_kernel_portable(void);

/* Returns null if the processor lacks AVX2. */
const amc_soft_kernel *amc_soft_kernel_avx2(void);

#endif
