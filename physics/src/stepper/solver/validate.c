#include "stepper/solver/validate.h"

static bool is_only_user(const amc_batch_ids *batch, int lane, uint32_t read, uint32_t written) {
    if (written == AMC_SINK_BODY) return true;
    if (written != read || written < AMC_FIRST_BODY) return false;
    for (int other = 0; other < AMC_LANES; other++)
        if (other != lane && (batch->read_a[other] == read || batch->read_b[other] == read))
            return false;
    return true;
}

static bool lanes_are_independent(const amc_batch_ids *batch) {
    for (int lane = 0; lane < AMC_LANES; lane++)
        if (!is_only_user(batch, lane, batch->read_a[lane], batch->write_a[lane]) ||
            !is_only_user(batch, lane, batch->read_b[lane], batch->write_b[lane]))
            return false;
    return true;
}

bool amc_batches_are_valid(const amc_kernel_work *work) {
    for (size_t i = 0; i < work->contact_batch_count; i++)
        if (!lanes_are_independent(&work->schedule[i].batch->ids)) return false;
    for (size_t i = 0; i < work->joint_batch_count; i++)
        if (!lanes_are_independent(&work->joints[i].ids)) return false;
    return true;
}
