/* The space's life, and the phases of a cycle. */
#include "physics.h"
#include "stepper/chipmunk/space.h"
#include "stepper/chipmunk/waking.h"
#include "stepper/stepper.h"

#include <amc/internal/system.h>

/* The first space of a process prints a banner, behind a flag that has no lock. */
static void make_first_space(void) {
    cpSpaceFree(cpSpaceNew());
}

bool amc_new_space_make(const char *function, amc_heap *heap, const amc_physics_desc *desc,
                        amc_stepper_mode mode, amc_new_space *made) {
    static atomic_bool banner_printed;
    amc_call_once_silently(&banner_printed, make_first_space);

    cpSpace *space = amc_space_new(heap);
    if (!space) return amc_out_of_memory(function);
    cpSpaceSetGravity(space, amc_to_cpv(desc->gravity));
    cpSpaceSetDamping(space, exp(-desc->drag));
    cpSpaceSetIterations(space, desc->iterations ? desc->iterations : 10);
    cpSpaceSetCollisionSlop(space, desc->slop > 0 ? desc->slop : AMC_DEFAULT_SLOP);
    cpSpaceSetIdleSpeedThreshold(space, desc->sleep_speed);
    if (desc->sleep_after > 0) cpSpaceSetSleepTimeThreshold(space, desc->sleep_after);

    *made =
        (amc_new_space){space, mode == AMC_STEPPER_TUNED ? amc_stepper_new_on(heap, space) : NULL};
    if (made->stepper || mode != AMC_STEPPER_TUNED) return true;
    amc_space_free(space);
    return amc_out_of_memory(function);
}

void amc_new_space_free(amc_new_space made) {
    amc_stepper_free(made.stepper);
    amc_space_free(made.space);
}

static void move_in(amc_engine *engine, amc_new_space made) {
    engine->space = made.space;
    engine->stepper = made.stepper;
    engine->shapes_unbalanced = engine->shapes_this_cycle = 0;
    engine->top_speed = 0;
    amc_contacts_watch(engine);
    amc_watch_static_bodies(engine);
}

void amc_apply_reset(void *tick, const void *payload, size_t size) {
    (void)size;
    amc_engine *engine = amc_engine_of(tick);
    amc_evict_all(engine);
    amc_new_space_free((amc_new_space){engine->space, engine->stepper});
    move_in(engine, *(const amc_new_space *)payload);
    engine->births.count = 0;
    /* Places are given out from the first again, so that a scene that is built again repeats. */
    engine->residents.count = engine->active.count = engine->settling.count = 0;
    engine->first_free = 0;
    engine->resets++;
    amc_tick_restart_random(tick);
}

void amc_apply_gravity(void *tick, const void *payload, size_t size) {
    (void)size;
    amc_engine *engine = amc_engine_of(tick);
    amc_wake_all(engine->space);
    cpSpaceSetGravity(engine->space, amc_to_cpv(*(const amc_vec2 *)payload));
}

static void commands_applied(amc_simulation *simulation, amc_tick *tick) {
    (void)simulation;
    amc_engine *engine = amc_engine_of(tick);
    amc_make_cuts(engine);
    amc_freeze(engine);
    amc_evict(engine);
    amc_residents_balance(engine);
    amc_check_suspects(engine);
}

static void step(amc_simulation *simulation, amc_tick *tick) {
    (void)simulation;
    amc_engine *engine = amc_engine_of(tick);
    amc_check_suspects(engine);
    amc_drives_apply(engine);
    amc_bullets_sweep(engine);
    if (engine->stepper) {
        amc_stepper_step(engine->stepper, amc_tick_timestep(tick));
    } else {
        cpSpaceStep(engine->space, amc_tick_timestep(tick));
    }
    amc_contacts_end_step(engine);
}

static void announce_doomed(amc_engine *engine) {
    for (size_t i = 0; i < engine->active.count; i++) {
        amc_resident *resident = amc_active_at(engine, i);
        if (!resident->doomed) continue;
        resident->leaving = engine->any_leaving = true;
        amc_controlee_tick_side *presence = amc_presence_of(resident->record);
        if (presence) presence->removed_by_hook = true;
        amc_engine_report(engine, amc_deliver_removal, resident->record);
    }
    engine->any_doomed = false;
}

static void collect(amc_simulation *simulation, amc_tick *tick) {
    (void)simulation;
    amc_engine *engine = amc_engine_of(tick);
    /* A `separate` hook that an eviction calls may remove more. */
    do {
        if (engine->any_doomed) announce_doomed(engine);
        amc_evict(engine);
    } while (engine->any_doomed);

    for (size_t i = 0; i < engine->births.count; i++)
        amc_residents_admit(engine, engine->births.items[i]);
    engine->births.count = 0;
}

static void finish(amc_simulation *simulation, amc_tick *tick) {
    (void)simulation;
    amc_evict_all(amc_engine_of(tick));
}

void amc_engine_init(amc_engine *engine, amc_simulation *simulation, amc_tick *tick,
                     amc_new_space first) {
    engine->tick = tick;
    engine->limbo = cpBodyNewStatic();
    engine->stand_in_body = cpBodyNew(1, 1);
    engine->stand_in = cpCircleShapeNew(engine->limbo, 0, cpvzero);
    move_in(engine, first);
    simulation->commands_applied = commands_applied;
    simulation->step = step;
    simulation->collect = collect;
    simulation->publish = amc_publish;
    simulation->listeners_changed = amc_residents_listen;
    simulation->finish = finish;
}

void amc_engine_free(amc_engine *engine) {
    amc_new_space_free((amc_new_space){engine->space, engine->stepper});
    cpShapeFree(engine->stand_in);
    cpBodyFree(engine->limbo);
    cpBodyFree(engine->stand_in_body);
    amc_contacts_free(&engine->contacts);
    amc_bullets_free(&engine->bullets);
    amc_array_free(&engine->residents);
    amc_array_free(&engine->active);
    amc_array_free(&engine->settling);
    amc_array_free(&engine->by_handle);
    amc_array_free(&engine->drives);
    amc_array_free(&engine->births);
    amc_array_free(&engine->retired);
    amc_array_free(&engine->cuts);
    amc_array_free(&engine->evicted);
    amc_array_free(&engine->sleepers);
    amc_array_free(&engine->shapes);
}

bool amc_engine_out_of_memory(void) {
    amc_fail("amc: out of memory on the physics thread");
    return false;
}

void amc_engine_report(amc_engine *engine, amc_queue_call *call, void *record) {
    void **event = amc_event_push(engine->tick, call, sizeof *event);
    if (event) *event = record;
}
