/* The vector kernel, written once for any width. The file that includes it defines `wide`, a vector
 * of WIDTH floats, with the few operations that C's operators lack. Every `lane` below is the first
 * of WIDTH. */
#include "stepper/solver/kernel_bodies.h"
#include "stepper/solver/kernel_contacts.h"
#include "stepper/solver/kernel_joints.h"

/* Contact batches lie in the order that they were filled, not in that of their turns. */
KERNEL void prefetch_next_turn(const amc_kernel_work *work, size_t turn) {
    if (turn + 2 < work->turn_count)
        amc_prefetch_batch(work->turns[turn + 2].batch, work->turns[turn + 2].point_count);
}

KERNEL_ENTRY void prepare(const amc_kernel_work *work, float warmth) {
    for (size_t i = 0; i < work->turn_count; i++) {
        prefetch_next_turn(work, i);
        for (int lane = 0; lane < AMC_BATCH; lane += WIDTH)
            prepare_contacts(work, work->turns[i], lane, warmth);
    }
    for (size_t i = 0; i < work->joint_batch_count; i++)
        for (int lane = 0; lane < AMC_BATCH; lane += WIDTH)
            warm_joints(work->bodies, &work->joints[i], lane, warmth);
}

KERNEL_ENTRY void iterate(const amc_kernel_work *work) {
    amc_solver_body *bodies = work->bodies;
    for (size_t i = 0; i < work->turn_count; i++) {
        prefetch_next_turn(work, i);
        amc_batch_turn turn = work->turns[i];
        for (int lane = 0; lane < AMC_BATCH; lane += WIDTH) {
            if (turn.point_count == 1)
                solve_contacts(bodies, turn.batch, lane, 1);
            else
                solve_contacts(bodies, turn.batch, lane, 2);
        }
    }
    for (size_t i = 0; i < work->joint_batch_count; i++)
        for (int lane = 0; lane < AMC_BATCH; lane += WIDTH)
            solve_joints(bodies, &work->joints[i], lane);
}

static const amc_kernel kernel = {prepare, iterate};
