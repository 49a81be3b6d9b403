#include "stepper/soft_solver/joints.h"

#include "stepper/simd/prefetch.h"

/* So many joints are read at a time, while planning has them in the cache. */
enum { READING_RUN = 32 };

void amc_soft_joints_free(amc_soft_joints *joints) {
    amc_array_free(&joints->listed);
    amc_array_free(&joints->rows);
    amc_array_free(&joints->own_springs);
    amc_array_free(&joints->own_classes);
    amc_colouring_free(&joints->colouring);
}

static void find_usual_functions(amc_soft_joints *joints) {
    cpDampedSpring spring;
    cpDampedRotarySpring rotary;
    joints->usual_force =
        cpDampedSpringInit(&spring, NULL, NULL, cpvzero, cpvzero, 0, 0, 0)->springForceFunc;
    joints->usual_torque = cpDampedRotarySpringInit(&rotary, NULL, NULL, 0, 0, 0)->springTorqueFunc;
}

static bool has_own_function(const amc_soft_joints *joints, const void *joint,
                             amc_joint_kind kind) {
    if (kind == AMC_KIND_SPRING)
        return ((const cpDampedSpring *)joint)->springForceFunc != joints->usual_force;
    return kind == AMC_KIND_ROTARY_SPRING &&
           ((const cpDampedRotarySpring *)joint)->springTorqueFunc != joints->usual_torque;
}

/* A joint may be left with a body that sleeps, which then holds it as the ground would. */
static inline uint32_t add_body(amc_body_table *table, cpBody *body) {
    if (amc_is_asleep(body)) return AMC_ZERO_BODY;
    uint32_t id = amc_body_table_add(table, body);
    table->all.items[id].is_supported = true;
    return id;
}

static inline bool plan_joint(amc_soft_joints *joints, amc_body_table *table, cpConstraint *joint,
                              uint32_t item) {
    static const uint8_t forms[AMC_KIND_UNKNOWN] = {
        [AMC_KIND_PIVOT] = AMC_FORM_PIVOT,
        [AMC_KIND_GROOVE] = AMC_FORM_GROOVE,
        [AMC_KIND_PIN] = AMC_FORM_DISTANCE,
        [AMC_KIND_SLIDE] = AMC_FORM_DISTANCE,
        [AMC_KIND_SPRING] = AMC_FORM_DISTANCE_SPRING,
        [AMC_KIND_ROTARY_SPRING] = AMC_FORM_ANGLE_SPRING,
        [AMC_KIND_ROTARY_LIMIT] = AMC_FORM_ANGLE,
        [AMC_KIND_RATCHET] = AMC_FORM_ANGLE,
        [AMC_KIND_GEAR] = AMC_FORM_ANGLE,
        [AMC_KIND_MOTOR] = AMC_FORM_ANGLE,
    };
    amc_joint_kind kind = amc_joint_kind_of(&joints->classes, joint);
    amc_listed_joint *listed = &joints->listed.items[item];
    *listed = (amc_listed_joint){joint, .kind = kind};
    joints->has_post_solve |= joint->postSolve != NULL;
    joints->has_kinematic_end |= amc_is_kinematic(joint->a) || amc_is_kinematic(joint->b);
    uint32_t a = add_body(table, joint->a), b = add_body(table, joint->b);
    if (kind == AMC_KIND_UNKNOWN) return amc_array_push(AMC_SCRATCH, &joints->own_classes, item);

    bool is_limited = joint->maxForce != HUGE_VAL || joint->maxBias != HUGE_VAL;
    listed->location =
        amc_colouring_add(&joints->colouring, table, a, b, item, forms[kind], is_limited);
    return !has_own_function(joints, joint, kind) ||
           amc_array_push(AMC_SCRATCH, &joints->own_springs, item);
}

bool amc_soft_joints_plan(amc_soft_joints *joints, amc_body_table *table, cpSpace *space, double h,
                          amc_softness softness) {
    const cpArray *all = space->constraints;
    size_t items = (size_t)all->num + 1;
    if (!joints->usual_force) find_usual_functions(joints);
    joints->own_springs.count = joints->own_classes.count = 0;
    joints->has_post_solve = joints->has_kinematic_end = false;
    if (!amc_array_resize(AMC_SCRATCH, &joints->listed, items) ||
        !amc_array_reserve(AMC_SCRATCH, &joints->rows, items))
        return false;

    bool had_memory = true;
    size_t unread = 1;
    amc_colouring_begin(&joints->colouring, table);
    for (int i = 0; i < all->num; i++) {
        if (i + AMC_FAR_AHEAD < all->num) {
            amc_prefetch(all->arr[i + AMC_FAR_AHEAD], sizeof(cpPivotJoint));
            const cpConstraint *soon = all->arr[i + AMC_AHEAD];
            amc_prefetch(&soon->a->m_inv, sizeof(cpBody) - offsetof(cpBody, m_inv));
            amc_prefetch(&soon->b->m_inv, sizeof(cpBody) - offsetof(cpBody, m_inv));
        }
        cpConstraint *joint = all->arr[i];
        if (joint->preSolve) joint->preSolve(joint, space);
        had_memory &= plan_joint(joints, table, joint, (uint32_t)i + 1);
        size_t end = (size_t)i + 2;
        if (end - unread < READING_RUN && end < items) continue;
        amc_soft_joints_read(joints, unread, end, h, softness);
        unread = end;
    }
    return amc_colouring_end(&joints->colouring) && had_memory;
}

/* A joint's own functions work on the cpBody, so that is lent its solver body's velocity. */
typedef struct loan {
    cpBody *body;
    amc_solver_velocity *solved;
    cpVect velocity;
    double spin;
} loan;

static loan lend_velocity(const amc_body_table *table, cpBody *body) {
    uint32_t id = amc_is_asleep(body) ? AMC_SINK_BODY : amc_solver_id_of(body);
    loan lent = {body, &table->bodies[id].velocity, body->v, body->w};
    if (id == AMC_SINK_BODY) return lent;
    body->v = cpv((double)lent.solved->x, (double)lent.solved->y);
    body->w = (double)lent.solved->spin;
    return lent;
}

static void take_back(loan lent) {
    lent.solved->x = (float)lent.body->v.x;
    lent.solved->y = (float)lent.body->v.y;
    lent.solved->spin = (float)lent.body->w;
    lent.body->v = lent.velocity;
    lent.body->w = lent.spin;
}

void amc_soft_joints_run_own(const amc_soft_joints *joints, const amc_body_table *table, double h,
                             amc_soft_pass pass) {
    for (size_t i = 0; i < joints->own_classes.count; i++) {
        cpConstraint *joint = joints->listed.items[joints->own_classes.items[i]].joint;
        loan a = lend_velocity(table, joint->a), b = lend_velocity(table, joint->b);
        if (pass == AMC_PASS_WARM_START) {
            joint->klass->preStep(joint, h);
            joint->klass->applyCachedImpulse(joint, 1);
        } else {
            joint->klass->applyImpulse(joint, h);
        }
        take_back(b);
        take_back(a);
    }
}
