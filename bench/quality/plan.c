#include "plan.h"

#include <stdlib.h>

quality_shape quality_circle(double radius) {
    return (quality_shape){.corner_count = 1, .radius = radius};
}

quality_shape quality_capsule(amc_vec2 from, amc_vec2 to, double radius) {
    return (quality_shape){{from, to}, 2, radius};
}

quality_shape quality_box(amc_vec2 center, double width, double height) {
    double left = center.x - width / 2, right = center.x + width / 2;
    double bottom = center.y - height / 2, top = center.y + height / 2;
    return (quality_shape){{{left, bottom}, {right, bottom}, {right, top}, {left, top}}, 4};
}

/* Returns the array with room for one more item. Its capacity is the next power of two. */
static void *with_room(quality_plan *plan, void *items, size_t count, size_t item_size) {
    if (plan->out_of_memory || (count & (count - 1))) return items;
    void *grown = realloc(items, (count ? 2 * count : 1) * item_size);
    plan->out_of_memory = !grown;
    return grown ? grown : items;
}

void quality_add_batch(quality_plan *plan, int added_at, int removed_at) {
    plan->batches = with_room(plan, plan->batches, plan->batch_count, sizeof *plan->batches);
    if (plan->out_of_memory) return;
    plan->batches[plan->batch_count++] = (quality_batch){added_at,
                                                         removed_at,
                                                         .first_body = plan->body_count,
                                                         .body_end = plan->body_count,
                                                         .first_joint = plan->joint_count,
                                                         .joint_end = plan->joint_count};
}

size_t quality_add_body(quality_plan *plan, quality_body body) {
    plan->bodies = with_room(plan, plan->bodies, plan->body_count, sizeof body);
    if (plan->out_of_memory) return 0;
    body.first_shape = plan->shape_count;
    plan->batches[plan->batch_count - 1].body_end++;
    plan->bodies[plan->body_count] = body;
    return plan->body_count++;
}

void quality_add_shape(quality_plan *plan, quality_shape shape) {
    plan->shapes = with_room(plan, plan->shapes, plan->shape_count, sizeof shape);
    if (plan->out_of_memory) return;
    plan->bodies[plan->body_count - 1].shape_count++;
    plan->shapes[plan->shape_count++] = shape;
}

void quality_add_joint(quality_plan *plan, quality_joint joint) {
    plan->joints = with_room(plan, plan->joints, plan->joint_count, sizeof joint);
    if (plan->out_of_memory) return;
    plan->batches[plan->batch_count - 1].joint_end++;
    plan->joints[plan->joint_count++] = joint;
}

bool quality_batch_is_live(const quality_batch *batch, int step) {
    return batch->added_at <= step && step < batch->removed_at;
}

amc_vec2 quality_anchor(const quality_plan *plan, const quality_joint *joint, size_t body) {
    return amc_vec2_sub(joint->pivot, plan->bodies[body].position);
}

amc_vec2 quality_to_world(quality_pose pose, amc_vec2 local) {
    return amc_vec2_add(pose.position, amc_vec2_rotate(local, pose.angle));
}

void quality_plan_destroy(quality_plan *plan) {
    free(plan->shapes);
    free(plan->bodies);
    free(plan->joints);
    free(plan->batches);
    *plan = (quality_plan){0};
}
