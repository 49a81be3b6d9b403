/* Bodies entering the space, and finding amc's among Chipmunk's. */
#include "physics.h"
#include "stepper/chipmunk/body_motion.h"
#include "stepper/space_edits.h"

/* Fewer new shapes than this cannot make Chipmunk's trees deep enough to matter. */
enum { HARMLESS_ADDS = 256 };

const amc_piece *amc_piece_of(const amc_engine *engine, const cpShape *shape,
                              amc_body_record **record) {
    const cpBody *body = cpShapeGetBody(shape);
    const amc_resident *resident = body ? amc_resident_of(engine, body) : NULL;
    uintptr_t index = (uintptr_t)cpShapeGetUserData(shape);
    if (!resident || index >= resident->record->piece_count ||
        resident->record->pieces[index].shape != shape) {
        return NULL;
    }
    *record = resident->record;
    return &resident->record->pieces[index];
}

static void rebalance(amc_engine *engine) {
    amc_space_rebalance(engine->space);
    engine->shapes_unbalanced = 0;
}

void amc_add_shape(amc_engine *engine, cpShape *shape) {
    cpSpaceAddShape(engine->space, shape);
    double allowed = 8 * sqrt((double)engine->shape_count) + HARMLESS_ADDS;
    if ((double)++engine->shapes_unbalanced > allowed) rebalance(engine);
    engine->shapes_this_cycle++;
}

void amc_residents_balance(amc_engine *engine) {
    if (engine->shapes_this_cycle > HARMLESS_ADDS) rebalance(engine);
    engine->shapes_this_cycle = 0;
}

/* The place is active and has no body. Null when out of memory. */
static amc_resident *take_place(amc_engine *engine) {
    if (!engine->first_free) {
        size_t count = engine->residents.count + 1;
        if (!amc_array_reserve(AMC_SCRATCH, &engine->evicted, count) ||
            !amc_array_reserve(AMC_SCRATCH, &engine->active, count) ||
            !amc_array_reserve(AMC_SCRATCH, &engine->settling, count) ||
            !amc_array_push(AMC_SCRATCH, &engine->residents, (amc_resident){0}))
            return NULL;
        engine->first_free = (uint32_t)count;
    }
    amc_resident *resident = &engine->residents.items[engine->first_free - 1];
    engine->first_free = resident->next_free;
    amc_activate(engine, resident);
    return resident;
}

amc_resident *amc_residents_admit(amc_engine *engine, amc_body_record *record) {
    amc_resident *resident = take_place(engine);
    if (!resident) {
        amc_engine_out_of_memory();
        return NULL;
    }
    resident->cp = record->cp;
    resident->record = record;
    resident->slot = AMC_NO_SLOT;
    resident->is_static = cpBodyGetType(record->cp) == CP_BODY_TYPE_STATIC;
    resident->is_bullet = record->bullet;
    amc_cp_body_read(record->cp, &resident->motion, &resident->sleeping);
    engine->body_count++;
    engine->bullet_count += record->bullet;
    engine->shape_count += record->piece_count;

    size_t index = (size_t)(resident - engine->residents.items);
    cpBodySetUserData(record->cp, amc_number_as_pointer(index));
    cpSpaceAddBody(engine->space, record->cp);
    for (uint32_t i = 0; i < record->piece_count; i++)
        amc_add_shape(engine, record->pieces[i].shape);
    if (resident->is_static) amc_wake_around(engine, record->cp);
    return resident;
}

void amc_residents_forget(amc_engine *engine, amc_resident *resident) {
    const amc_body_record *record = resident->record;
    size_t handle = record->known_as ? amc_pool_index(record->known_as->id) : 0;
    if (handle < engine->by_handle.capacity && engine->by_handle.items[handle] == record)
        engine->by_handle.items[handle] = NULL;
    amc_drive_drop(engine, resident);
    engine->body_count--;
    engine->bullet_count -= record->bullet;
    engine->shape_count -= record->piece_count;

    *resident = (amc_resident){
        .next_free = engine->first_free, .active = true, .settling = resident->settling};
    engine->first_free = (uint32_t)(resident - engine->residents.items) + 1;
}

static size_t read_static_place(const cpBody *body, void *engine) {
    const amc_resident *resident = amc_resident_of(engine, body);
    return resident ? resident->static_place : SIZE_MAX;
}

static void write_static_place(cpBody *body, size_t place, void *engine) {
    amc_resident *resident = amc_resident_of(engine, body);
    if (resident) resident->static_place = (uint32_t)place;
}

amc_position_hints amc_static_places(amc_engine *engine) {
    return (amc_position_hints){read_static_place, write_static_place, engine};
}

/* A body that has been listened to stays so, or its contacts could part unseen. */
void amc_residents_listen(amc_simulation *simulation, amc_controlee_tick_side *presence) {
    (void)simulation;
    if (presence->body && presence->listeners.first)
        amc_record_set_listened_to(presence->body, true);
}

void amc_apply_body_adopt(void *tick, const void *payload, size_t size) {
    (void)size;
    amc_engine *engine = amc_engine_of(tick);
    const amc_arrival *arrival = payload;
    amc_body_record *record = arrival->record;
    if (!record) return;
    record->known_as = arrival->node;
    amc_controlee_tick_side *presence = &amc_owner_of(arrival->node)->tick_side;
    presence->body = record;

    amc_resident *resident = amc_activate_body(engine, record->cp);
    presence->removed_by_hook = !resident;
    if (!resident) return;
    resident->slot = arrival->slot;
    amc_record_set_listened_to(record, presence->listeners.first != NULL);

    size_t index = amc_pool_index(arrival->node->id);
    if (amc_array_reserve(AMC_SCRATCH, &engine->by_handle, index + 1) || amc_engine_out_of_memory())
        engine->by_handle.items[index] = record;
}

void amc_apply_body_add(void *tick, const void *payload, size_t size) {
    const amc_arrival *arrival = payload;
    if (arrival->record) amc_residents_admit(amc_engine_of(tick), arrival->record);
    amc_apply_body_adopt(tick, payload, size);
}
