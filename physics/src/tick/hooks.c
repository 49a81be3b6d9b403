/* What users' physics-thread hooks can do with bodies. */
#include "physics.h"
#include "stepper/chipmunk/waking.h"

#include <amc/internal/bytes.h>
#include <amc/mailbox.h>

cpSpace *amc_tick_space(const amc_tick *tick) {
    return amc_tick_check(__func__, tick) ? amc_engine_of(tick)->space : NULL;
}

static cpBody *lend(const amc_tick *tick, const amc_body_record *record) {
    amc_engine *engine = amc_engine_of(tick);
    amc_resident *resident = amc_resident_of(engine, record->cp);
    if (!resident) return record->cp;
    resident->lent = true;
    amc_suspect(engine, resident);
    amc_check_body(engine, record->cp);
    amc_prepare_to_wake(record->cp);
    return record->cp;
}

static const amc_body_record *own_body(const amc_tick *tick) {
    return amc_tick_running(tick)->owner ? amc_tick_running(tick)->owner->body : NULL;
}

bool amc_tick_has_body(const amc_tick *tick) {
    return amc_tick_check(__func__, tick) && own_body(tick);
}

cpBody *amc_tick_body(const amc_tick *tick) {
    if (!amc_tick_check(__func__, tick)) return NULL;
    if (own_body(tick)) return lend(tick, own_body(tick));
    amc_log_refusal(__func__,
                    "the owner of Control \"%s\" has no body; add one before the Control, or ask "
                    "amc_tick_has_body",
                    amc_tick_running(tick)->kind->desc.name);
    amc_cp_body_stop_at(amc_engine_of(tick)->stand_in_body, (amc_pose){0});
    return amc_engine_of(tick)->stand_in_body;
}

cpBody *amc_tick_find_body(const amc_tick *tick, amc_body body) {
    if (!amc_tick_check(__func__, tick)) return NULL;
    const amc_engine *engine = amc_engine_of(tick);
    size_t index = amc_pool_index(body.id);
    const amc_body_record *record =
        index < engine->by_handle.capacity ? engine->by_handle.items[index] : NULL;
    return record && record->known_as->id == body.id ? lend(tick, record) : NULL;
}

amc_controlee amc_tick_shape_owner(const amc_tick *tick, const cpShape *shape) {
    amc_body_record *record;
    if (amc_tick_check(__func__, tick) && shape &&
        amc_piece_of(amc_engine_of(tick), shape, &record))
        return (amc_controlee){record->known_as ? record->known_as->owner->id : 0};
    return (amc_controlee){0};
}

static bool check_pose(const char *function, amc_pose pose) {
    return amc_check_vector(function, "position", pose.position, AMC_MAX_COORDINATE) &&
           amc_check_magnitude(function, "angle", pose.angle, AMC_MAX_COORDINATE);
}

static amc_resident *get_resident(const char *function, const amc_tick *tick, const cpBody *body) {
    if (!amc_tick_check(function, tick) || !amc_check_given(function, "body", body)) return NULL;
    amc_resident *resident = amc_activate_body(amc_engine_of(tick), body);
    if (!resident) amc_log_refusal(function, "the body is not amc's, or has left the space");
    return resident;
}

bool amc_tick_teleport(amc_tick *tick, cpBody *body, cpVect position, double angle) {
    amc_pose pose = {amc_from_cpv(position), angle};
    amc_resident *resident = get_resident(__func__, tick, body);
    if (!resident || !check_pose(__func__, pose)) return false;
    amc_engine *engine = amc_engine_of(tick);
    if (!cpBodyGetSpace(body)) return amc_refuse(__func__, "the body has left the space");
    if (cpSpaceIsLocked(engine->space))
        return amc_refuse(__func__, "the space is inside a step or a query; do it in `refresh`");
    amc_check_body(engine, body);
    amc_teleport(engine, resident, &pose.position, &pose.angle);
    return true;
}

bool amc_tick_remove(amc_tick *tick, cpBody *body) {
    amc_resident *resident = get_resident(__func__, tick, body);
    if (resident) resident->doomed = amc_engine_of(tick)->any_doomed = true;
    return resident != NULL;
}

bool amc_tick_spawn(amc_tick *tick, const amc_spawn_desc *desc) {
    if (!amc_tick_check(__func__, tick) || !amc_check_given(__func__, "desc", desc)) return false;
    amc_engine *engine = amc_engine_of(tick);
    amc_pose pose = {desc->position, desc->angle};
    if (!check_pose(__func__, pose) ||
        !amc_check_size(__func__, "data.size", desc->data.size, AMC_MAX_MESSAGE_SIZE)) {
        return false;
    }
    if (!amc_array_reserve(AMC_SCRATCH, &engine->births, engine->births.count + 1))
        return amc_out_of_memory(__func__);
    amc_body_record *record =
        amc_record_new(__func__, amc_tick_heap(engine->tick), &desc->body, pose);
    if (!record) return false;
    amc_spawn_event *event =
        amc_event_push_capped(__func__, tick, amc_deliver_spawn, sizeof *event + desc->data.size);
    if (!event) {
        amc_record_free(record);
        return false;
    }

    *event = (amc_spawn_event){.record = record,
                               .motion = {pose, desc->body.velocity, desc->body.angular_velocity},
                               .manager = amc_tick_running(tick)->manager,
                               .resets = engine->resets,
                               .adopt = desc->adopt,
                               .data = desc->data};
    amc_copy_bytes(event->bytes, desc->data.bytes, desc->data.size);
    if (desc->data.size) event->data.bytes = event->bytes;
    engine->births.items[engine->births.count++] = record;
    return true;
}
