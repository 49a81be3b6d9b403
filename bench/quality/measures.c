#include "measures.h"

#include "overlap.h"

const char *quality_measure_name(quality_measure measure) {
    static const char *const names[QUALITY_MEASURES] = {
        "joint gap", "deepest overlap", "mean overlap", "top's drop", "last speed", "escaped"};
    return names[measure];
}

/* A pose that is not finite counts as infinitely far from any other. */
static double distance(amc_vec2 a, amc_vec2 b) {
    double length = amc_vec2_length(amc_vec2_sub(a, b));
    return isnan(length) ? HUGE_VAL : length;
}

void quality_sample_joints(quality_score *score, const quality_plan *plan,
                           const quality_pose *poses, int step) {
    double *widest = &score->values[QUALITY_JOINT_GAP];
    for (size_t b = 0; b < plan->batch_count; b++) {
        const quality_batch *batch = &plan->batches[b];
        if (!quality_batch_is_live(batch, step)) continue;
        for (size_t i = batch->first_joint; i < batch->joint_end; i++) {
            const quality_joint *joint = &plan->joints[i];
            amc_vec2 on_a =
                quality_to_world(poses[joint->a], quality_anchor(plan, joint, joint->a));
            amc_vec2 on_b =
                quality_to_world(poses[joint->b], quality_anchor(plan, joint, joint->b));
            *widest = fmax(*widest, distance(on_a, on_b));
        }
    }
}

bool quality_sample_overlap(quality_score *score, const quality_plan *plan,
                            const quality_pose *poses, int step) {
    quality_overlap found;
    if (!quality_find_overlap(plan, poses, step, &found)) return false;
    double *values = score->values, weight = 1.0 / ++score->overlap_samples;
    values[QUALITY_DEEPEST_OVERLAP] += (found.deepest - values[QUALITY_DEEPEST_OVERLAP]) * weight;
    values[QUALITY_MEAN_OVERLAP] += (found.mean - values[QUALITY_MEAN_OVERLAP]) * weight;
    return true;
}

void quality_sample_end(quality_score *score, const quality_plan *plan, const quality_pose *before,
                        const quality_pose *poses, int step) {
    double *values = score->values;
    size_t top = plan->body_count - 1;
    values[QUALITY_TOP_DROP] = plan->bodies[top].position.y - poses[top].position.y;
    for (size_t b = 0; b < plan->batch_count; b++) {
        const quality_batch *batch = &plan->batches[b];
        if (!quality_batch_is_live(batch, step - 1) || !quality_batch_is_live(batch, step))
            continue;
        for (size_t i = batch->first_body; i < batch->body_end; i++) {
            double speed = distance(before[i].position, poses[i].position) * QUALITY_HZ;
            values[QUALITY_LAST_SPEED] = fmax(values[QUALITY_LAST_SPEED], speed);
            values[QUALITY_ESCAPED] +=
                plan->bound_radius > 0 && plan->bodies[i].density > 0 &&
                distance(poses[i].position, plan->bound_center) > plan->bound_radius;
        }
    }
}
