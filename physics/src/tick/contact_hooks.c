#include "tick/contact_hooks.h"

#include "stepper/chipmunk/space.h"
#include "stepper/chipmunk/waking.h"

typedef enum hook_kind { PRE_SOLVE, POST_SOLVE } hook_kind;

bool amc_has_pre_solve(const amc_engine *engine, const cpShape *shape) {
    amc_body_record *record;
    const amc_controlee_tick_side *presence =
        amc_piece_of(engine, shape, &record) ? amc_presence_of(record) : NULL;
    for (amc_link *link = presence ? presence->listeners.first : NULL; link; link = link->next) {
        if (AMC_MEMBER(link, amc_control_tick_side, listener)->kind->desc.pre_solve) return true;
    }
    return false;
}

static void check_bodies(amc_tick *tick, const cpArbiter *arbiter) {
    CP_ARBITER_GET_BODIES(arbiter, first, second);
    amc_check_body(amc_engine_of(tick), first);
    amc_check_body(amc_engine_of(tick), second);
}

static bool run_hooks_of(amc_tick *tick, const amc_controlee_tick_side *presence, hook_kind kind,
                         cpArbiter *arbiter) {
    bool accepted = true;
    for (amc_link *link = presence->listeners.first; link; link = link->next) {
        amc_tick_set_running(tick, AMC_MEMBER(link, amc_control_tick_side, listener));
        const amc_control_desc *hooks = &amc_tick_running(tick)->kind->desc;
        if (kind == PRE_SOLVE && hooks->pre_solve) {
            check_bodies(tick, arbiter);
            accepted &= hooks->pre_solve(tick, arbiter);
        }
        if (kind == POST_SOLVE && hooks->post_solve) {
            check_bodies(tick, arbiter);
            hooks->post_solve(tick, arbiter);
        }
    }
    return accepted;
}

/* Both bodies' hooks, each with its own shape first. False if any rejects the contact. */
static bool run_hooks(const amc_engine *engine, hook_kind kind, cpArbiter *arbiter) {
    bool accepted = true;
    for (int side = 0; side < 2; side++) {
        CP_ARBITER_GET_SHAPES(arbiter, own, other);
        amc_body_record *record;
        if (amc_piece_of(engine, own, &record) && amc_presence_of(record) &&
            !run_hooks_of(engine->tick, amc_presence_of(record), kind, arbiter)) {
            accepted = false;
        }
        amc_arbiter_flip(arbiter);
    }
    amc_tick_set_running(engine->tick, NULL);
    return accepted;
}

/* It goes before any callback of a hook's, which may free one of these bodies. */
static void wake_late(cpSpace *space, void *key, void *unused) {
    (void)space, (void)unused;
    amc_contacts *contacts = key;
    while (contacts->late_wakers.count)
        amc_wake(contacts->late_wakers.items[--contacts->late_wakers.count]);
}

bool amc_run_pre_solve_hooks(amc_engine *engine, cpArbiter *arbiter) {
    bool accepted = run_hooks(engine, PRE_SOLVE, arbiter);
    cpBody *woken = engine->contacts.probing ? NULL : amc_defer_waking(engine->space);
    if (woken && (amc_array_push(AMC_SCRATCH, &engine->contacts.late_wakers, woken) ||
                  amc_engine_out_of_memory()))
        amc_space_add_first_callback(engine->space, wake_late, &engine->contacts);
    return accepted;
}

void amc_run_post_solve_hooks(const amc_engine *engine, cpArbiter *arbiter) {
    run_hooks(engine, POST_SOLVE, arbiter);
}

void amc_run_separate_hooks(const amc_engine *engine, amc_parting *parting) {
    amc_tick *tick = engine->tick;
    cpArbiter *arbiter = (cpArbiter *)parting->arbiter.bytes;
    for (size_t side = 0; side < 2; side++) {
        const amc_body_record *record = parting->end.bodies[side];
        const amc_controlee_tick_side *presence = record ? amc_presence_of(record) : NULL;
        for (amc_link *link = presence ? presence->listeners.first : NULL; link;
             link = link->next) {
            amc_tick_set_running(tick, AMC_MEMBER(link, amc_control_tick_side, listener));
            if (!amc_tick_running(tick)->kind->desc.separate) continue;
            /* Before each hook, since the last one may have freed the user's shape. */
            amc_arbiter_copy_refresh(&parting->arbiter, engine->space, engine->stand_in);
            check_bodies(tick, arbiter);
            amc_tick_running(tick)->kind->desc.separate(tick, arbiter);
        }
        amc_arbiter_flip(arbiter);
    }
    amc_tick_set_running(tick, NULL);
}
