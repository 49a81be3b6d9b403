#include "tick/contact_hooks.h"

#include "stepper/chipmunk/arbiter_copy.h"
#include "stepper/chipmunk/space.h"
#include "stepper/chipmunk/waking.h"
#include "tick/divergence.h"
#include "tick/physics_world.h"
#include "tick/sim_bodies.h"

bool amc_has_pre_solve(const amc_physics_world *sim, const cpShape *shape) {
    amc_shared_body *shared;
    const amc_collider *collider = amc_collider_of(sim, shape, &shared);
    if (collider && (collider->one_way || collider->has_open_seam)) return true;
    const amc_controlee_tick_side *owner = collider ? amc_owner_tick_side(shared) : NULL;
    for (amc_link *link = owner ? owner->listeners.first : NULL; link; link = link->next) {
        if (AMC_MEMBER(link, amc_control_tick_side, listener)->kind->desc.pre_solve) return true;
    }
    return false;
}

static void check_bodies(amc_physics_world *sim, const cpArbiter *arbiter) {
    CP_ARBITER_GET_BODIES(arbiter, first, second);
    amc_check_finite(sim, first);
    amc_check_finite(sim, second);
}

static bool run_hooks_of(amc_physics_world *sim, const amc_controlee_tick_side *owner,
                         amc_hook kind, cpArbiter *arbiter) {
    bool accepted = true;
    for (amc_link *link = owner->listeners.first; link; link = link->next) {
        const amc_control_tick_side *control = AMC_MEMBER(link, amc_control_tick_side, listener);
        const amc_control_desc *hooks = &control->kind->desc;
        if (kind == AMC_HOOK_PRE_SOLVE ? !hooks->pre_solve : !hooks->post_solve) continue;
        check_bodies(sim, arbiter);
        amc_tick_enter_hook(sim->tick, control, kind);
        if (kind == AMC_HOOK_PRE_SOLVE) {
            accepted &= hooks->pre_solve(sim->tick, arbiter);
        } else {
            hooks->post_solve(sim->tick, arbiter);
        }
        amc_tick_leave_hook(sim->tick);
    }
    return accepted;
}

/* Runs both bodies' hooks of one kind. Returns false if any rejects the contact. */
static bool run_hooks(amc_physics_world *sim, amc_hook kind, cpArbiter *arbiter) {
    bool accepted = true;
    for (int side = 0; side < 2; side++) {
        CP_ARBITER_GET_SHAPES(arbiter, own, other);
        amc_shared_body *shared;
        if (amc_collider_of(sim, own, &shared) && amc_owner_tick_side(shared) &&
            !run_hooks_of(sim, amc_owner_tick_side(shared), kind, arbiter)) {
            accepted = false;
        }
        amc_arbiter_flip(arbiter);
    }
    return accepted;
}

/* This post-step callback runs before any that a hook has added, which may free one of these
 * bodies. */
static void run_deferred_wakes(cpSpace *space, void *key, void *unused) {
    (void)space, (void)unused;
    amc_contacts *contacts = key;
    while (contacts->deferred_wakes.count)
        amc_wake(contacts->deferred_wakes.items[--contacts->deferred_wakes.count]);
}

/* `outward` is the contact's normal out of `shape`. */
static bool lets_through(const amc_physics_world *sim, const cpShape *shape, cpVect outward) {
    amc_shared_body *shared;
    const amc_collider *collider = amc_collider_of(sim, shape, &shared);
    return collider && collider->one_way &&
           cpvdot(outward, cpvperp(cpBodyGetRotation(shared->cp))) < AMC_ONE_WAY_COSINE;
}

/* What has begun to pass through a one-way shape goes on passing until the two have parted. */
static bool passes_one_way(const amc_physics_world *sim, cpArbiter *arbiter) {
    CP_ARBITER_GET_SHAPES(arbiter, first, second);
    cpVect normal = cpArbiterGetNormal(arbiter);
    bool passes = (lets_through(sim, first, normal) || lets_through(sim, second, cpvneg(normal))) &&
                  !cpShapeGetSensor(first) && !cpShapeGetSensor(second);
    if (passes) cpArbiterIgnore(arbiter);
    return passes;
}

bool amc_run_pre_solve_hooks(amc_physics_world *sim, cpArbiter *arbiter) {
    if (passes_one_way(sim, arbiter)) return false;
    bool accepted = run_hooks(sim, AMC_HOOK_PRE_SOLVE, arbiter);
    cpBody *woken = sim->contacts.probing ? NULL : amc_defer_waking(sim->space);
    if (woken && (amc_array_push(sim->heap, &sim->contacts.deferred_wakes, woken) ||
                  amc_tick_out_of_memory()))
        amc_space_add_first_callback(sim->space, run_deferred_wakes, &sim->contacts);
    return accepted;
}

void amc_run_post_solve_hooks(amc_physics_world *sim, cpArbiter *arbiter) {
    run_hooks(sim, AMC_HOOK_POST_SOLVE, arbiter);
}

void amc_run_separate_hooks(amc_physics_world *sim, amc_separation *separation) {
    amc_tick *tick = sim->tick;
    cpArbiter *arbiter = (cpArbiter *)separation->arbiter.bytes;
    for (size_t side = 0; side < 2; side++) {
        const amc_shared_body *shared = separation->end.bodies[side];
        const amc_controlee_tick_side *owner = shared ? amc_owner_tick_side(shared) : NULL;
        for (amc_link *link = owner ? owner->listeners.first : NULL; link; link = link->next) {
            const amc_control_tick_side *control =
                AMC_MEMBER(link, amc_control_tick_side, listener);
            if (!control->kind->desc.separate) continue;
            /* The copy is checked before each hook, since the last one may have freed the user's
             * shape. */
            amc_arbiter_copy_refresh(&separation->arbiter, sim->space, sim->placeholder_shape);
            check_bodies(sim, arbiter);
            amc_tick_enter_hook(tick, control, AMC_HOOK_SEPARATE);
            control->kind->desc.separate(tick, arbiter);
            amc_tick_leave_hook(tick);
        }
        amc_arbiter_flip(arbiter);
    }
}
