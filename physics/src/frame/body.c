/* A body's life as a Control, and reading it. */
#include "physics.h"

static void removed(amc_app *app, amc_node *node) {
    amc_body_record *record = node->tick_object;
    if (!node->owner->removed) amc_owner_of(node)->body = NULL;
    amc_view_of(amc_mirror_of(app), record)->drawn = NULL;
    record->last_contact = amc_world_latest_contact(amc_app_world(app));
    /* Each unlinks itself. */
    while (record->joints.first)
        amc_node_remove(amc_app_world(app),
                        AMC_MEMBER(record->joints.first, amc_joint_end, link)->joint->node);
}

static void release(amc_app *app, amc_node *node) {
    if (amc_owner_of(node)->body == node) amc_owner_of(node)->body = NULL;
    amc_view_close(amc_mirror_of(app), node->tick_object);
}

const amc_class amc_body_class = {"body", removed, amc_retire_body, release, amc_body_teleport};

bool amc_body_bind(const char *function, amc_app *app, amc_body_record *record, amc_controlee owner,
                   amc_arrival *arrival) {
    amc_control_node *control =
        amc_control_create(function, owner, &(amc_control_desc){.name = "body"}, &amc_body_class);
    if (!control) return false;

    amc_controlee_node *controlee = amc_owner_of(&control->node);
    controlee->body = record->node = &control->node;
    control->node.tick_object = record;
    record->last_contact = UINT64_MAX;
    amc_mirror *mirror = amc_mirror_of(app);
    amc_view_show(mirror, amc_view_of(mirror, record), &controlee->transform);
    *arrival = (amc_arrival){record, record->node, record->slot};
    return true;
}

static bool check_owner(const char *function, const amc_controlee_node *controlee) {
    if (controlee->body)
        return amc_refuse(function, "the Controlee already has a body; give that more shapes");
    return !controlee->parent ||
           amc_refuse(function, "a Controlee with a parent cannot have a body; use a joint");
}

amc_body amc_body_add(amc_controlee owner, const amc_body_desc *desc) {
    const amc_controlee_node *controlee =
        amc_node_get(__func__, AMC_CONTROLEE, NULL, owner.id, AMC_EXTEND);
    amc_physics *physics = controlee ? amc_physics_get(__func__, AMC_EXTEND) : NULL;
    if (!physics || !amc_check_given(__func__, "desc", desc) || !check_owner(__func__, controlee))
        return (amc_body){0};
    amc_pose pose = {controlee->transform.position, controlee->transform.angle};
    amc_body_record *record = amc_record_new(__func__, amc_app_heap(amc_current_app()), desc, pose);
    if (!record) return (amc_body){0};

    amc_app *app = amc_current_app();
    amc_motion motion = {pose, desc->velocity, desc->angular_velocity};
    amc_arrival *arrival =
        amc_view_open(&physics->mirror, record, motion) || amc_out_of_memory(__func__)
            ? amc_command_push(__func__, app, amc_apply_body_add, sizeof *arrival)
            : NULL;
    if (arrival) arrival->record = NULL;
    if (arrival && amc_body_bind(__func__, app, record, owner, arrival))
        return (amc_body){record->node->id};
    amc_view_close(&physics->mirror, record);
    return (amc_body){0};
}

amc_body_record *amc_body_get(const char *function, amc_body body, amc_access access) {
    const amc_node *node = amc_node_get(function, AMC_CONTROL, &amc_body_class, body.id, access);
    return node ? node->tick_object : NULL;
}

bool amc_body_remove(amc_body body) {
    return amc_node_remove_handle(__func__, AMC_CONTROL, &amc_body_class, body.id);
}

amc_body amc_body_of(amc_controlee controlee) {
    const amc_controlee_node *node =
        amc_node_get(__func__, AMC_CONTROLEE, NULL, controlee.id, AMC_READ);
    return (amc_body){node && node->body ? node->body->id : 0};
}

amc_controlee amc_body_owner(amc_body body) {
    const amc_body_record *record = amc_body_get(__func__, body, AMC_READ);
    return (amc_controlee){record ? record->node->owner->id : 0};
}

bool amc_body_is_alive(amc_body body) {
    return amc_node_is_alive(__func__, AMC_CONTROL, &amc_body_class, body.id);
}

/* All zero for a bad handle. */
static const amc_view *view_of(const char *function, amc_body body) {
    static const amc_view nothing;
    const amc_body_record *record = amc_body_get(function, body, AMC_READ);
    return record ? amc_view_of(amc_mirror_of(amc_current_app()), record) : &nothing;
}

amc_vec2 amc_body_position(amc_body body) {
    return view_of(__func__, body)->motion.pose.position;
}

double amc_body_angle(amc_body body) {
    return view_of(__func__, body)->motion.pose.angle;
}

amc_vec2 amc_body_velocity(amc_body body) {
    return view_of(__func__, body)->motion.velocity;
}

double amc_body_angular_velocity(amc_body body) {
    return view_of(__func__, body)->motion.spin;
}

bool amc_body_is_sleeping(amc_body body) {
    return view_of(__func__, body)->sleeping;
}

amc_vec2 amc_body_to_local(amc_body body, amc_vec2 world) {
    return amc_basis_to_local(amc_basis_of(view_of(__func__, body)->motion.pose), world);
}

amc_vec2 amc_body_to_world(amc_body body, amc_vec2 local) {
    return amc_basis_to_world(amc_basis_of(view_of(__func__, body)->motion.pose), local);
}

double amc_body_mass(amc_body body) {
    const amc_body_record *record = amc_body_get(__func__, body, AMC_READ);
    return record ? record->mass.mass : 0;
}

amc_body_type amc_body_type_of(amc_body body) {
    const amc_body_record *record = amc_body_get(__func__, body, AMC_READ);
    return record ? record->type : AMC_BODY_STATIC;
}
