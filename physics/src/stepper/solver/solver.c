#include "stepper/solver/solver.h"

#include "stepper/simd/float4.h"
#include "stepper/simd/prefetch.h"
#include "stepper/solver/block_solver.h"
#include "stepper/solver/integrate.h"

/* With fewer contacts and joints than this, batches would be mostly empty. */
enum { FEWEST_TO_BATCH = 8 };

/* Fewer joints than this stay in the cache from one iteration to the next. */
enum { FEWEST_TO_PREFETCH = 1000 };

/* What is solved one at a time, in double precision, on Chipmunk's own bodies. */
typedef struct unbatched {
    cpArray arbiters, joints;
} unbatched;

void amc_solver_free(amc_solver *solver) {
    amc_slots_free(&solver->slots);
    amc_contact_batches_free(&solver->contacts);
    amc_joint_batches_free(&solver->joints);
}

static bool make_room(amc_solver *solver, const cpSpace *space, size_t most_shapes) {
    size_t arbiters = (size_t)space->arbiters->num, joints = (size_t)space->constraints->num;
    size_t touching = 2 * arbiters < most_shapes ? 2 * arbiters : most_shapes;
    return arbiters + joints >= FEWEST_TO_BATCH &&
           amc_slots_reset(&solver->slots, touching + 2 * joints) &&
           amc_contact_batches_reserve(&solver->contacts, arbiters);
}

/* Each asks ahead for an item, and for the parts of one that it asked for a little earlier. */
AMC_PREFETCHER void prefetch_arbiters(const cpArray *arbiters, int index) {
    if (index + AMC_FAR_AHEAD >= arbiters->num) return;
    amc_prefetch(arbiters->arr[index + AMC_FAR_AHEAD], sizeof(cpArbiter));
    const cpArbiter *soon = arbiters->arr[index + AMC_AHEAD];
    amc_prefetch(soon->contacts, sizeof *soon->contacts);
    amc_prefetch(soon->body_a, offsetof(cpBody, space));
    amc_prefetch(soon->body_b, offsetof(cpBody, space));
}

AMC_PREFETCHER void prefetch_joints(const cpArray *joints, int index) {
    if (joints->num < FEWEST_TO_PREFETCH || index + AMC_FAR_AHEAD >= joints->num) return;
    amc_prefetch(joints->arr[index + AMC_FAR_AHEAD], sizeof(cpPivotJoint));
    const cpConstraint *soon = joints->arr[index + AMC_AHEAD];
    amc_prefetch(soon->a, offsetof(cpBody, transform));
    amc_prefetch(soon->b, offsetof(cpBody, transform));
}

static void prepare_joints(cpSpace *space) {
    const cpArray *joints = space->constraints;
    for (int i = 0; i < joints->num; i++) {
        prefetch_joints(joints, i);
        cpConstraint *joint = joints->arr[i];
        if (joint->preSolve) joint->preSolve(joint, space);
        joint->klass->preStep(joint, space->curr_dt);
    }
}

static void warm_arbiters(const cpArray *arbiters, double warmth) {
    for (int i = 0; i < arbiters->num; i++) cpArbiterApplyCachedImpulse(arbiters->arr[i], warmth);
}

static void warm_joints(const cpArray *joints, double warmth) {
    for (int i = 0; i < joints->num; i++) {
        prefetch_joints(joints, i);
        cpConstraint *joint = joints->arr[i];
        joint->klass->applyCachedImpulse(joint, warmth);
    }
}

static void iterate_unbatched(const unbatched *rest, double dt) {
    for (int i = 0; i < rest->arbiters.num; i++) {
        prefetch_arbiters(&rest->arbiters, i);
        amc_solve_arbiter(rest->arbiters.arr[i]);
    }
    for (int i = 0; i < rest->joints.num; i++) {
        prefetch_joints(&rest->joints, i);
        cpConstraint *joint = rest->joints.arr[i];
        joint->klass->applyImpulse(joint, dt);
    }
}

static void share_bodies(amc_slots *slots, const unbatched *rest) {
    for (int i = 0; i < rest->arbiters.num; i++) {
        const cpArbiter *arbiter = rest->arbiters.arr[i];
        amc_slots_share(slots, arbiter->body_a);
        amc_slots_share(slots, arbiter->body_b);
    }
    for (int i = 0; i < rest->joints.num; i++) {
        const cpConstraint *joint = rest->joints.arr[i];
        amc_slots_share(slots, joint->a);
        amc_slots_share(slots, joint->b);
    }
}

/* As bodies come to rest, their impulses fade into denormal floats, on which some processors are a
 * hundred times slower. Returns the mode to restore. */
static unsigned flush_denormals(void) {
#ifdef __SSE2__
    const unsigned flush_results = 0x8000, flush_operands = 0x40;
    unsigned mode = _mm_getcsr();
    _mm_setcsr(mode | flush_results | flush_operands);
    return mode;
#else
    return 0;
#endif
}

static void restore_denormals(unsigned mode) {
#ifdef __SSE2__
    _mm_setcsr(mode);
#else
    (void)mode;
#endif
}

static void solve_in_batches(amc_solver *solver, cpSpace *space, unbatched *rest, double warmth) {
    amc_slots *slots = &solver->slots;
    bool joints_batched = amc_joint_batches_pack(&solver->joints, slots, space);
    if (joints_batched) rest->joints.num = 0;
    amc_slots_load(slots);
    share_bodies(slots, rest);

    amc_kernel_work work = {slots->bodies,
                            slots->starts.items,
                            solver->contacts.turns.items,
                            solver->contacts.turns.count,
                            solver->joints.batches,
                            solver->joints.count};
    unsigned mode = flush_denormals();
    warm_joints(&rest->joints, warmth);
    amc_slots_reclaim_shared(slots);
    solver->kernel->prepare(&work, (float)warmth);
    for (int i = 0; i < space->iterations; i++) {
        solver->kernel->iterate(&work);
        amc_slots_lend_shared(slots);
        iterate_unbatched(rest, space->curr_dt);
        amc_slots_reclaim_shared(slots);
    }
    restore_denormals(mode);

    amc_slots_store(slots);
    amc_contact_batches_unpack(&solver->contacts);
    if (joints_batched) amc_joint_batches_unpack(&solver->joints, space);
}

static void report_joints(cpSpace *space) {
    for (int i = 0; i < space->constraints->num; i++) {
        if (i + AMC_FAR_AHEAD < space->constraints->num)
            __builtin_prefetch(
                &((cpConstraint *)space->constraints->arr[i + AMC_FAR_AHEAD])->postSolve);
        cpConstraint *joint = space->constraints->arr[i];
        if (joint->postSolve) joint->postSolve(joint, space);
    }
}

static void report_contacts(cpSpace *space) {
    for (int i = 0; i < space->arbiters->num; i++) {
        cpArbiter *arbiter = space->arbiters->arr[i];
        const cpCollisionHandler *handler = arbiter->handler;
        if (handler->postSolveFunc != cpCollisionHandlerDoNothing.postSolveFunc)
            handler->postSolveFunc(arbiter, space, handler->userData);
    }
}

void amc_solver_run(amc_solver *solver, cpSpace *space, size_t most_shapes, double previous_dt) {
    double dt = space->curr_dt, warmth = previous_dt != 0 ? dt / previous_dt : 0;
    double bias_per_step = bias_coef(space->collisionBias, dt);
    unbatched rest = {*space->arbiters, *space->constraints};
    amc_contact_batches *contacts = &solver->contacts;

    bool batched = make_room(solver, space, most_shapes);
    if (batched) {
        amc_contact_batches_pack(contacts, &solver->slots, space, bias_per_step / dt);
        rest.arbiters = (cpArray){(int)contacts->left_over.count, 0, contacts->left_over.items};
    }
    for (int i = 0; i < rest.arbiters.num; i++)
        amc_prepare_arbiter(rest.arbiters.arr[i], dt, space->collisionSlop, bias_per_step);
    prepare_joints(space);
    amc_integrate_velocities(space, dt);

    warm_arbiters(&rest.arbiters, warmth);
    if (batched) {
        solve_in_batches(solver, space, &rest, warmth);
    } else {
        warm_joints(&rest.joints, warmth);
        for (int i = 0; i < space->iterations; i++) iterate_unbatched(&rest, dt);
    }
    solver->listened_to = !batched || contacts->listened_to;
}

void amc_solver_call_handlers(const amc_solver *solver, cpSpace *space) {
    report_joints(space);
    if (solver->listened_to) report_contacts(space);
}
