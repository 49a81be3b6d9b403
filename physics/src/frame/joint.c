/* Checking, adding and changing joints, on the main thread. A joint is a Control of its first
 * body's Controlee. */
#include "frame/joint.h"

#include "body/outline.h"
#include "body/shared_joint.h"
#include "frame/body.h"
#include "frame/physics.h"
#include "handoff/commands.h"
#include "stepper/chipmunk/constraints.h"

#include <amc/internal/error.h>

/* An anchor further than this many times a body's own size leaves Chipmunk a singular matrix. */
static const double LONGEST_LEVER = 1e6;

/* A set of joint types has one bit for each. */
#define OF_TYPE(name) (1u << AMC_JOINT_##name)
static const unsigned SPRINGS = OF_TYPE(SPRING) | OF_TYPE(ROTARY_SPRING);
static const unsigned WITH_LENGTH = OF_TYPE(PIN) | OF_TYPE(SPRING);
static const unsigned WITH_ANGLE = OF_TYPE(ROTARY_SPRING) | OF_TYPE(RATCHET) | OF_TYPE(GEAR);
static const unsigned WITH_RANGE = OF_TYPE(SLIDE) | OF_TYPE(ROTARY_LIMIT);
static const unsigned WITH_FREE_ANCHORS =
    OF_TYPE(PIVOT) | OF_TYPE(PIN) | OF_TYPE(SLIDE) | OF_TYPE(SPRING);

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

static bool check_anchor(const char *function, const char *field, const amc_joint_end *end,
                         amc_vec2 anchor) {
    double limit = AMC_MAX_COORDINATE;
    if (end->body) {
        const amc_mass *mass = &end->body->mass;
        limit = fmin(limit, LONGEST_LEVER * sqrt(mass->moment / mass->mass));
        if (amc_vec2_length(amc_vec2_sub(anchor, mass->center)) > limit) {
            return amc_refuse(function, "%s is (%g, %g); it must be within %g of its body", field,
                              anchor.x, anchor.y, limit);
        }
    }
    return amc_check_vector(function, field, anchor, AMC_MAX_COORDINATE);
}

static bool check_anchors(const char *function, const amc_shared_joint *joint, amc_vec2 a,
                          amc_vec2 b) {
    return check_anchor(function, "anchor_a", &joint->ends[0], a) &&
           check_anchor(function, "anchor_b", &joint->ends[1], b);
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
    unsigned with_anchors = WITH_FREE_ANCHORS | OF_TYPE(GROOVE);
    const struct {
        const char *name;
        double value;
        unsigned types;
    } fields[] = {
        {"anchor_a", amc_vec2_length(desc->anchor_a), with_anchors},
        {"anchor_b", amc_vec2_length(desc->anchor_b), with_anchors},
        {"groove_end", amc_vec2_length(desc->groove_end), OF_TYPE(GROOVE)},
        {"length", desc->length, WITH_LENGTH},
        {"min", desc->min, WITH_RANGE},
        {"max", desc->max, WITH_RANGE},
        {"angle", desc->angle, WITH_ANGLE},
        {"stiffness", desc->stiffness, SPRINGS},
        {"damping", desc->damping, SPRINGS},
        {"ratchet", desc->ratchet, OF_TYPE(RATCHET)},
        {"ratio", desc->ratio, OF_TYPE(GEAR)},
        {"rate", desc->rate, OF_TYPE(MOTOR)},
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
    return check_anchor(function, "groove_end", &joint->ends[0], desc->groove_end) &&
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
           check_anchors(function, joint, desc->anchor_a, desc->anchor_b) &&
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

/* Returns the joint of a handle, or logs an error and returns null. `types` is the set of types
 * that have the `property`. */
static amc_shared_joint *get(const char *function, amc_joint joint, unsigned types,
                             const char *property) {
    const amc_node *node = amc_node_get(function, AMC_CONTROL, &joint_class, joint.id, AMC_COMMAND);
    amc_shared_joint *shared = node ? node->tick_object : NULL;
    if (!shared || types >> shared->desc.type & 1) return shared;
    amc_log_refusal(function, "this type of joint has no %s", property);
    return NULL;
}

bool amc_joint_set_rate(amc_joint joint, double rate) {
    amc_shared_joint *shared = get(__func__, joint, OF_TYPE(MOTOR), "rate");
    return shared && amc_check_magnitude(__func__, "rate", rate, AMC_MAX_SPEED) &&
           queue_change(__func__, (amc_joint_change){shared, AMC_JOINT_SET_RATE, rate});
}

bool amc_joint_set_target(amc_joint joint, double target) {
    amc_shared_joint *shared = get(__func__, joint, WITH_LENGTH | WITH_ANGLE, "target");
    if (!shared) return false;
    double lowest = amc_joint_is_angular(shared->desc.type) ? -AMC_MAX_COORDINATE : 0;
    return amc_check_range(__func__, "target", target, lowest, AMC_MAX_COORDINATE) &&
           queue_change(__func__, (amc_joint_change){shared, AMC_JOINT_SET_TARGET, target});
}

bool amc_joint_set_anchors(amc_joint joint, amc_vec2 anchor_a, amc_vec2 anchor_b) {
    amc_shared_joint *shared = get(__func__, joint, WITH_FREE_ANCHORS, "anchors to move");
    if (!shared || !check_anchors(__func__, shared, anchor_a, anchor_b) ||
        !queue_change(__func__, (amc_joint_change){shared, AMC_JOINT_SET_ANCHORS,
                                                   .anchors = {anchor_a, anchor_b}})) {
        return false;
    }
    shared->anchors[0] = anchor_a;
    shared->anchors[1] = anchor_b;
    return true;
}

bool amc_joint_set_max_force(amc_joint joint, double max_force) {
    amc_shared_joint *shared = get(__func__, joint, ~0u, "force");
    return shared && check_limit(__func__, "max_force", max_force) &&
           queue_change(__func__, (amc_joint_change){shared, AMC_JOINT_SET_MAX_FORCE, max_force});
}
