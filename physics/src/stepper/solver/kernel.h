/* The vector kernel, written once for any width. The file that includes it defines `wide`, a vector
 * of WIDTH floats, with the few operations that C's operators lack. Every `lane` below is the first
 * of WIDTH. */
#include "stepper/solver/kernel_bodies.h"
#include "stepper/solver/kernel_contacts.h"
#include "stepper/solver/kernel_joints.h"

/* Contact batches lie in the order in which they were filled, not in that of the schedule. */
KERNEL void prefetch_next_batch(const amc_kernel_work *work, size_t i) {
    if (i + 2 < work->contact_batch_count)
        amc_prefetch_batch(work->schedule[i + 2].batch, work->schedule[i + 2].point_count);
}

KERNEL_ENTRY void prepare(const amc_kernel_work *work, float warm_start_ratio) {
    for (size_t i = 0; i < work->contact_batch_count; i++) {
        prefetch_next_batch(work, i);
        for (int lane = 0; lane < AMC_LANES; lane += WIDTH)
            prepare_contacts(work, work->schedule[i], lane, warm_start_ratio);
    }
    for (size_t i = 0; i < work->joint_batch_count; i++)
        for (int lane = 0; lane < AMC_LANES; lane += WIDTH)
            warm_start_joints(work->bodies, &work->joints[i], lane, warm_start_ratio);
}

KERNEL_ENTRY void iterate(const amc_kernel_work *work) {
    amc_solver_body *bodies = work->bodies;
    for (size_t i = 0; i < work->contact_batch_count; i++) {
        prefetch_next_batch(work, i);
        amc_scheduled_batch scheduled = work->schedule[i];
        for (int lane = 0; lane < AMC_LANES; lane += WIDTH) {
            if (scheduled.point_count == 1)
                solve_contacts(bodies, scheduled.batch, lane, 1);
            else
                solve_contacts(bodies, scheduled.batch, lane, 2);
        }
    }
    for (size_t i = 0; i < work->joint_batch_count; i++)
        for (int lane = 0; lane < AMC_LANES; lane += WIDTH)
            solve_joints(bodies, &work->joints[i], lane);
}

static const amc_kernel kernel = {prepare, iterate};
