/* The sub-steps' kernel, written once for any width. The file that includes it has included one of
 * simd/wide_*.h. Every `lane` below is the first of WIDTH. */
#include "stepper/solver/kernel_bodies.h"

#include "stepper/soft_solver/kernel_bodies.h"
#include "stepper/soft_solver/kernel_contacts.h"

#include "stepper/soft_solver/kernel_bounce.h"
#include "stepper/soft_solver/kernel_joints.h"

#define FOR_EACH_LANE(plan) for (int lane = 0; lane < (plan)->count; lane += WIDTH)

KERNEL_ENTRY void load_contacts(const amc_soft_work *work, size_t first, size_t end) {
    for (size_t i = first; i < end; i++) {
        const amc_batch_plan *plan = &work->contact_plans[i];
        for (int lane = 0; lane < AMC_LANES && i + 1 < end; lane++)
            amc_prefetch(&work->contacts[plan[1].items[lane]], sizeof(amc_contact_rows));
        if (i + 2 < end)
            amc_prefetch(&work->contact_batches[work->contact_places[i + 2]],
                         offsetof(amc_soft_contact_batch, elasticity));
        FOR_EACH_LANE(plan)
        load_contact_lanes(work, plan, &work->contact_batches[work->contact_places[i]], lane);
    }
}

KERNEL_ENTRY void load_joints(const amc_soft_work *work, size_t first, size_t end) {
    for (size_t i = first; i < end; i++) {
        const amc_batch_plan *plan = &work->joint_plans[i];
        if (i + 2 < end)
            amc_prefetch(&work->joint_batches[work->joint_places[i + 2]],
                         sizeof(amc_soft_joint_batch));
        FOR_EACH_LANE(plan)
        load_joint_lanes(work, plan, &work->joint_batches[work->joint_places[i]], lane);
    }
}

KERNEL void run_contact_pass(const amc_soft_work *work, size_t first, size_t end,
                             amc_soft_pass pass) {
    for (size_t i = first; i < end; i++) {
        if (i + 4 < end)
            amc_prefetch(&work->contact_plans[work->contact_order[i + 4]], sizeof(amc_batch_plan));
        const amc_batch_plan *plan = &work->contact_plans[work->contact_order[i]];
        FOR_EACH_LANE(plan) {
            if (plan->form == AMC_FORM_ONE_POINT)
                run_contact_lanes(work, plan, &work->contact_batches[i], lane, 1, pass);
            else
                run_contact_lanes(work, plan, &work->contact_batches[i], lane, 2, pass);
        }
    }
}

KERNEL void run_joint_pass(const amc_soft_work *work, size_t first, size_t end,
                           amc_soft_pass pass) {
    for (size_t i = first; i < end; i++) {
        if (i + 2 < end) {
            amc_prefetch(&work->joint_plans[work->joint_order[i + 2]], sizeof(amc_batch_plan));
            amc_prefetch(&work->joint_batches[i + 2], sizeof(amc_soft_joint_batch));
        }
        const amc_batch_plan *plan = &work->joint_plans[work->joint_order[i]];
        amc_soft_joint_batch *batch = &work->joint_batches[i];
        FOR_EACH_LANE(plan) run_joint_lanes(work, plan, batch, lane, pass);
    }
}

/* Each pass gets a copy of the loop, without the branches of the others. */
KERNEL_ENTRY void run_contacts(const amc_soft_work *work, size_t first, size_t end,
                               amc_soft_pass pass) {
    if (pass == AMC_PASS_WARM_START) run_contact_pass(work, first, end, AMC_PASS_WARM_START);
    if (pass == AMC_PASS_SOLVE) run_contact_pass(work, first, end, AMC_PASS_SOLVE);
    if (pass == AMC_PASS_RELAX) run_contact_pass(work, first, end, AMC_PASS_RELAX);
}

KERNEL_ENTRY void run_joints(const amc_soft_work *work, size_t first, size_t end,
                             amc_soft_pass pass) {
    if (pass == AMC_PASS_WARM_START) run_joint_pass(work, first, end, AMC_PASS_WARM_START);
    if (pass == AMC_PASS_SOLVE) run_joint_pass(work, first, end, AMC_PASS_SOLVE);
    if (pass == AMC_PASS_RELAX) run_joint_pass(work, first, end, AMC_PASS_RELAX);
}

KERNEL_ENTRY bool bounce(const amc_soft_work *work, size_t first, size_t end, int substep,
                         int round) {
    bool any = false;
    for (size_t i = first; i < end; i++) {
        const amc_batch_plan *plan = &work->contact_plans[work->contact_order[i]];
        amc_soft_contact_batch *batch = &work->contact_batches[i];
        if (!plan->has_extras) continue;
        FOR_EACH_LANE(plan) {
            any |= plan->form == AMC_FORM_ONE_POINT
                       ? bounce_lanes(work, plan, batch, lane, 1, substep, round)
                       : bounce_lanes(work, plan, batch, lane, 2, substep, round);
        }
    }
    return any;
}

static const amc_soft_kernel kernel = {load_contacts, load_joints, run_contacts, run_joints,
                                       bounce};
