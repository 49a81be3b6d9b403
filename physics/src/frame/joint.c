/* Checking, adding and changing joints, on the main thread. A joint is a Control of its first
 * body's Controlee. */
#include "frame/joint.h"

#include "body/outline.h"
#include "frame/body.h"
#include "frame/physics.h"
#include "handoff/commands.h"
#include "stepper/chipmunk/constraints.h"

#include <amc/internal/error.h>

static const unsigned SPRINGS = AMC_JOINTS_OF(SPRING) | AMC_JOINTS_OF(ROTARY_SPRING);
static const unsigned WITH_RANGE = AMC_JOINTS_OF(SLIDE) | AMC_JOINTS_OF(ROTARY_LIMIT);

static void removed(amc_app *app, amc_node *node) {
    (void)app;
    amc_shared_joint *joint = node->tick_object;
    for (size_t i = 0; i < 2; i++) {
        if (joint->ends[i].body)
            amc_list_unlink(&joint->ends[i].body->joints, &joint->ends[i].link);
    }
}

static void release(amc_app *app, amc_node *node) {
    (void)app;
    amc_shared_joint *joint = node->tick_object;
    amc_constraint_storage_free(joint->storage);
    amc_free(joint);
}

static const amc_class joint_class = {"joint", removed, amc_detach_joint, release};

static bool can_move(amc_joint_type joint, const amc_shared_body *body, amc_body_type type) {
    return type == AMC_BODY_DYNAMIC && !(amc_joint_is_angular(joint) && body->fixed_rotation);
}

static bool moves_end(const amc_shared_joint *joint, size_t end) {
    const amc_shared_body *body = joint->ends[end].body;
    return body && can_move(joint->desc.type, body, body->type);
}

bool amc_joints_allow_type(const char *function, const amc_shared_body *shared,
                           amc_body_type type) {
    for (amc_link *link = shared->joints.first; link; link = link->next) {
        const amc_joint_end *end = AMC_MEMBER(link, amc_joint_end, link);
        if (!can_move(end->joint->desc.type, shared, type) &&
            !moves_end(end->joint, end == &end->joint->ends[0])) {
            return amc_refuse(function, "a joint would have nothing left to move; remove it first");
        }
    }
    return true;
}

static bool check_divisor(const char *function, const char *field, double value) {
    return (fabs(value) >= 1e-6 && fabs(value) <= 1e6) ||
           amc_refuse(function, "%s is %g; its magnitude must be between 1e-06 and 1e+06", field,
                      value);
}

static bool check_limit(const char *function, const char *field, double value) {
    return amc_check_range(function, field, value, 0, HUGE_VAL);
}

static bool check_numbers(const char *function, const amc_joint_desc *desc) {
    double lowest = desc->type == AMC_JOINT_SLIDE ? 0 : -AMC_MAX_COORDINATE;
    return amc_check_range(function, "length", desc->length, 0, AMC_MAX_COORDINATE) &&
           amc_check_range(function, "min", desc->min, lowest, AMC_MAX_COORDINATE) &&
           amc_check_range(function, "max", desc->max, desc->min, AMC_MAX_COORDINATE) &&
           amc_check_magnitude(function, "angle", desc->angle, AMC_MAX_COORDINATE) &&
           amc_check_range(function, "stiffness", desc->stiffness, 0, AMC_MAX_FORCE) &&
           amc_check_range(function, "damping", desc->damping, 0, AMC_MAX_FORCE) &&
           amc_check_magnitude(function, "rate", desc->rate, AMC_MAX_SPEED) &&
           check_limit(function, "max_force", desc->max_force) &&
           check_limit(function, "max_speed", desc->max_speed) &&
           check_limit(function, "break_force", desc->break_force) &&
           (desc->type != AMC_JOINT_RATCHET || check_divisor(function, "ratchet", desc->ratchet)) &&
           (desc->type != AMC_JOINT_GEAR || check_divisor(function, "ratio", desc->ratio));
}

/* A field that the type does not read is a sign of the wrong type, or of none. */
static bool check_fields_apply(const char *function, const amc_joint_desc *desc) {
    unsigned with_anchors = AMC_JOINTS_WITH_FREE_ANCHORS | AMC_JOINTS_OF(GROOVE);
    const struct {
        const char *name;
        double value;
        unsigned types;
    } fields[] = {
        {"anchor_a", amc_vec2_length(desc->anchor_a), with_anchors},
        {"anchor_b", amc_vec2_length(desc->anchor_b), with_anchors},
        {"groove_end", amc_vec2_length(desc->groove_end), AMC_JOINTS_OF(GROOVE)},
        {"length", desc->length, AMC_JOINTS_WITH_LENGTH},
        {"min", desc->min, WITH_RANGE},
        {"max", desc->max, WITH_RANGE},
        {"angle", desc->angle, AMC_JOINTS_WITH_ANGLE},
        {"stiffness", desc->stiffness, SPRINGS},
        {"damping", desc->damping, SPRINGS},
        {"ratchet", desc->ratchet, AMC_JOINTS_OF(RATCHET)},
        {"ratio", desc->ratio, AMC_JOINTS_OF(GEAR)},
        {"rate", desc->rate, AMC_JOINTS_OF(MOTOR)},
    };
    for (size_t i = 0; i < AMC_COUNT_OF(fields); i++) {
        if (fields[i].value != 0 && !(fields[i].types >> desc->type & 1))
            return amc_refuse(function, "%s is set, but this `type` of joint has none",
                              fields[i].name);
    }
    return !(SPRINGS >> desc->type & 1) || desc->stiffness != 0 || desc->damping != 0 ||
           amc_refuse(function, "a spring needs a stiffness or a damping");
}

static bool check_groove(const char *function, const amc_shared_joint *joint) {
    const amc_joint_desc *desc = &joint->desc;
    return amc_check_anchor(function, "groove_end", &joint->ends[0], desc->groove_end) &&
           (amc_vec2_length(amc_vec2_sub(desc->groove_end, desc->anchor_a)) >= AMC_MIN_SIZE ||
            amc_refuse(function, "groove_end is within 0.001 of anchor_a; use a pivot"));
}

static bool check_joint(const char *function, const amc_shared_joint *joint) {
    const amc_joint_desc *desc = &joint->desc;
    if ((unsigned)desc->type > AMC_JOINT_MOTOR)
        return amc_refuse(function, "type is %d; it must be an AMC_JOINT_ value", (int)desc->type);
    if (desc->a.id && desc->a.id == desc->b.id)
        return amc_refuse(function, "a and b are the same body");
    if (!moves_end(joint, 0) && !moves_end(joint, 1)) {
        return amc_refuse(function, "a or b must be a dynamic body%s",
                          amc_joint_is_angular(desc->type) ? " without fixed_rotation" : "");
    }
    return check_fields_apply(function, desc) && check_numbers(function, desc) &&
           amc_check_anchors(function, joint, joint->anchors) &&
           (desc->type != AMC_JOINT_GROOVE || check_groove(function, joint));
}

static bool find_end(const char *function, amc_body body, amc_joint_end *end) {
    end->body = body.id ? amc_body_get(function, body, AMC_EXTEND) : NULL;
    return end->body || !body.id;
}

/* A public function whose access has been allowed calls this. It returns the queued command. */
static amc_joint_change *queue_change(const char *function, amc_joint_change change) {
    amc_joint_change *command =
        amc_command_push(function, amc_current_app(), amc_apply_joint_change, sizeof change);
    if (command) *command = change;
    return command;
}

amc_joint amc_joint_add(const amc_joint_desc *desc) {
    const amc_physics *physics = amc_physics_get(__func__, AMC_EXTEND);
    if (!physics || !amc_check_given(__func__, "desc", desc)) return (amc_joint){0};
    amc_shared_joint draft = {*desc, .anchors = {desc->anchor_a, desc->anchor_b}};
    if (!find_end(__func__, desc->a, &draft.ends[0]) ||
        !find_end(__func__, desc->b, &draft.ends[1]) || !check_joint(__func__, &draft)) {
        return (amc_joint){0};
    }

    amc_heap *heap = amc_app_heap(physics->app);
    amc_shared_joint *joint = amc_allocate(heap, sizeof *joint);
    draft.storage = joint ? amc_constraint_storage_new(heap, desc->type) : NULL;
    amc_joint_change *command = draft.storage || amc_out_of_memory(__func__)
                                    ? queue_change(__func__, (amc_joint_change){0})
                                    : NULL;
    amc_controlee owner = amc_body_owner(desc->a.id ? desc->a : desc->b);
    amc_control_node *control =
        command ? amc_control_create(__func__, owner, &(amc_control_desc){.name = "joint"},
                                     &joint_class)
                : NULL;
    if (!control) {
        amc_constraint_storage_free(draft.storage);
        amc_free(joint);
        return (amc_joint){0};
    }

    *joint = draft;
    joint->node = &control->node;
    joint->handle.id = control->node.id;
    control->node.tick_object = command->shared = joint;
    for (size_t i = 0; i < 2; i++) {
        joint->ends[i].joint = joint;
        if (joint->ends[i].body)
            amc_list_append(&joint->ends[i].body->joints, &joint->ends[i].link);
    }
    return (amc_joint){control->node.id};
}

bool amc_joint_remove(amc_joint joint) {
    return amc_node_remove_handle(__func__, AMC_CONTROL, &joint_class, joint.id);
}

bool amc_joint_is_alive(amc_joint joint) {
    return amc_node_is_alive(__func__, AMC_CONTROL, &joint_class, joint.id);
}

/* Checks and queues a change. Returns the joint, or logs an error and returns null. */
static amc_shared_joint *send(const char *function, amc_joint joint, amc_joint_change change) {
    const amc_node *node = amc_node_get(function, AMC_CONTROL, &joint_class, joint.id, AMC_COMMAND);
    if (!node) return NULL;
    change.shared = node->tick_object;
    return amc_joint_change_check(function, &change) && queue_change(function, change)
               ? change.shared
               : NULL;
}

bool amc_joint_set_rate(amc_joint joint, double rate) {
    return send(__func__, joint, (amc_joint_change){AMC_JOINT_SET_RATE, rate}) != NULL;
}

bool amc_joint_set_target(amc_joint joint, double target) {
    return send(__func__, joint, (amc_joint_change){AMC_JOINT_SET_TARGET, target}) != NULL;
}

bool amc_joint_set_anchors(amc_joint joint, amc_vec2 anchor_a, amc_vec2 anchor_b) {
    amc_shared_joint *shared =
        send(__func__, joint,
             (amc_joint_change){AMC_JOINT_SET_ANCHORS, .anchors = {anchor_a, anchor_b}});
    if (!shared) return false;
    shared->anchors[0] = anchor_a;
    shared->anchors[1] = anchor_b;
    return true;
}

bool amc_joint_set_max_force(amc_joint joint, double max_force) {
    return send(__func__, joint, (amc_joint_change){AMC_JOINT_SET_MAX_FORCE, max_force}) != NULL;
}
