#include "stepper/solver/solver.h"

#include "stepper/chipmunk/arbiters.h"
#include "stepper/simd/denormals.h"
#include "stepper/simd/prefetch.h"
#include "stepper/solver/batch_choice.h"
#include "stepper/solver/block_solver.h"
#include "stepper/solver/integrate.h"
#include "stepper/solver/validate.h"

/* Fewer joints than this stay in the cache from one iteration to the next. */
enum { MIN_TO_PREFETCH = 1000 };

/* These are solved one at a time, in double precision, on Chipmunk's own bodies. */
typedef struct unbatched {
    cpArray arbiters, joints;
} unbatched;

void amc_solver_free(amc_solver *solver) {
    amc_body_table_free(&solver->table);
    amc_contact_batches_free(&solver->contacts);
    amc_joint_batches_free(&solver->joints);
}

/* Returns false when out of memory, with no body left in the table. */
static bool pack_contacts(amc_solver *solver, const cpSpace *space, size_t max_shapes,
                          double bias_rate) {
    size_t arbiters = (size_t)space->arbiters->num, joints = (size_t)space->constraints->num;
    size_t touching = 2 * arbiters < max_shapes ? 2 * arbiters : max_shapes;
    if (!amc_body_table_reset(&solver->table, touching + 2 * joints) ||
        !amc_contact_batches_reserve(&solver->contacts, arbiters))
        return false;
    amc_contact_batches_pack(&solver->contacts, &solver->table, space, bias_rate);
    if (amc_body_table_reserve_mixed(&solver->table,
                                     2 * (solver->contacts.overflow.count + joints)))
        return true;
    amc_body_table_truncate(&solver->table, AMC_FIRST_BODY);
    return false;
}

/* This and the next prefetch an item far ahead, and the parts of one that they prefetched a little
 * earlier. */
AMC_PREFETCHER void prefetch_arbiters(const cpArray *arbiters, int index) {
    if (index + AMC_FAR_AHEAD >= arbiters->num) return;
    amc_prefetch(arbiters->arr[index + AMC_FAR_AHEAD], sizeof(cpArbiter));
    const cpArbiter *soon = arbiters->arr[index + AMC_AHEAD];
    amc_prefetch(soon->contacts, sizeof *soon->contacts);
    amc_prefetch(soon->body_a, offsetof(cpBody, space));
    amc_prefetch(soon->body_b, offsetof(cpBody, space));
}

AMC_PREFETCHER void prefetch_joints(const cpArray *joints, int index) {
    if (joints->num < MIN_TO_PREFETCH || index + AMC_FAR_AHEAD >= joints->num) return;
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

static void warm_start_arbiters(const cpArray *arbiters, double warm_start_ratio) {
    for (int i = 0; i < arbiters->num; i++)
        cpArbiterApplyCachedImpulse(arbiters->arr[i], warm_start_ratio);
}

static void warm_start_joints(const cpArray *joints, double warm_start_ratio) {
    for (int i = 0; i < joints->num; i++) {
        prefetch_joints(joints, i);
        cpConstraint *joint = joints->arr[i];
        joint->klass->applyCachedImpulse(joint, warm_start_ratio);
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

static void mark_mixed_bodies(amc_body_table *table, const unbatched *rest) {
    for (int i = 0; i < rest->arbiters.num; i++) {
        const cpArbiter *arbiter = rest->arbiters.arr[i];
        amc_body_table_mark_mixed(table, arbiter->body_a);
        amc_body_table_mark_mixed(table, arbiter->body_b);
    }
    for (int i = 0; i < rest->joints.num; i++) {
        const cpConstraint *joint = rest->joints.arr[i];
        amc_body_table_mark_mixed(table, joint->a);
        amc_body_table_mark_mixed(table, joint->b);
    }
}

/* Returns false if the joints were left unbatched for lack of memory. */
static bool solve_in_batches(amc_solver *solver, cpSpace *space, unbatched *rest,
                             double warm_start_ratio) {
    amc_body_table *table = &solver->table;
    amc_joint_packing packing = amc_joint_batches_pack(&solver->joints, table, space);
    bool joints_batched = packing == AMC_JOINTS_PACKED;
    if (joints_batched) rest->joints.num = 0;
    amc_body_table_load(table);
    mark_mixed_bodies(table, rest);

    amc_kernel_work work = {table->bodies,
                            table->starts.items,
                            solver->contacts.schedule.items,
                            solver->contacts.schedule.count,
                            solver->joints.batches,
                            solver->joints.count};
    AMC_ASSERT(amc_batches_are_valid(&work));
    amc_float_mode mode = amc_flush_denormals();
    warm_start_joints(&rest->joints, warm_start_ratio);
    amc_body_table_load_mixed(table);
    solver->kernel->prepare(&work, (float)warm_start_ratio);
    for (int i = 0; i < space->iterations; i++) {
        solver->kernel->iterate(&work);
        amc_body_table_store_mixed(table);
        iterate_unbatched(rest, space->curr_dt);
        amc_body_table_load_mixed(table);
    }
    amc_set_float_mode(mode);

    amc_body_table_store(table);
    amc_contact_batches_unpack(&solver->contacts);
    if (joints_batched) amc_joint_batches_unpack(&solver->joints, space);
    return packing != AMC_JOINTS_OUT_OF_MEMORY;
}

static void post_solve_joints(cpSpace *space) {
    for (int i = 0; i < space->constraints->num; i++) {
        if (i + AMC_FAR_AHEAD < space->constraints->num)
            __builtin_prefetch(
                &((cpConstraint *)space->constraints->arr[i + AMC_FAR_AHEAD])->postSolve);
        cpConstraint *joint = space->constraints->arr[i];
        if (joint->postSolve) joint->postSolve(joint, space);
    }
}

static void post_solve_contacts(cpSpace *space) {
    for (int i = 0; i < space->arbiters->num; i++) {
        cpArbiter *arbiter = space->arbiters->arr[i];
        const cpCollisionHandler *handler = arbiter->handler;
        if (amc_arbiter_has_post_solve(arbiter))
            handler->postSolveFunc(arbiter, space, handler->userData);
    }
}

bool amc_solver_run(amc_solver *solver, cpSpace *space, size_t max_shapes, double previous_dt) {
    double dt = space->curr_dt, warm_start_ratio = previous_dt != 0 ? dt / previous_dt : 0;
    double bias_per_step = bias_coef(space->collisionBias, dt);
    unbatched rest = {*space->arbiters, *space->constraints};
    amc_contact_batches *contacts = &solver->contacts;

    bool worth_batching = amc_is_worth_batching(space);
    bool batched = worth_batching && pack_contacts(solver, space, max_shapes, bias_per_step / dt);
    bool had_memory = batched || !worth_batching;
    if (batched)
        rest.arbiters = (cpArray){(int)contacts->overflow.count, 0, contacts->overflow.items};
    for (int i = 0; i < rest.arbiters.num; i++)
        amc_prepare_arbiter(rest.arbiters.arr[i], dt, space->collisionSlop, bias_per_step);
    prepare_joints(space);
    amc_integrate_velocities(space, dt);

    warm_start_arbiters(&rest.arbiters, warm_start_ratio);
    if (batched) {
        had_memory = solve_in_batches(solver, space, &rest, warm_start_ratio);
    } else {
        warm_start_joints(&rest.joints, warm_start_ratio);
        for (int i = 0; i < space->iterations; i++) iterate_unbatched(&rest, dt);
    }
    solver->has_post_solve = !batched || contacts->has_post_solve;
    return had_memory;
}

void amc_call_post_solve(cpSpace *space, bool of_joints, bool of_contacts) {
    if (of_joints) post_solve_joints(space);
    if (of_contacts) post_solve_contacts(space);
}
