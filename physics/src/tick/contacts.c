#include "tick/contacts.h"

#include "handoff/events.h"
#include "stepper/chipmunk/arbiter_copy.h"
#include "stepper/chipmunk/portable.h"
#include "stepper/probe.h"
#include "tick/contact_hooks.h"
#include "tick/movers.h"
#include "tick/physics_world.h"
#include "tick/seams.h"
#include "tick/sim_bodies.h"

#include <amc/internal/assertion.h>
#include <amc/internal/sort.h>

#include <stdlib.h>

/* An arbiter's *label* is its user data. These flags are its low bits, and the serial is above
 * them. A label of zero means that amc has not yet seen the shapes touch. */
enum { BEGUN = 1, IN_A_SEAM = 2, FLAG_BITS = 2 };

static uintptr_t label_of(const cpArbiter *arbiter) {
    return (uintptr_t)cpArbiterGetUserData(arbiter);
}

static uint64_t serial_of(const cpArbiter *arbiter) {
    return label_of(arbiter) >> FLAG_BITS;
}

static bool has_begun(const cpArbiter *arbiter) {
    return label_of(arbiter) & BEGUN;
}

static void label(cpArbiter *arbiter, uint64_t serial, bool begun) {
    cpArbiterSetUserData(arbiter, amc_number_as_pointer(serial << FLAG_BITS | begun));
}

static void note_seam(cpArbiter *arbiter, bool in_a_seam) {
    uintptr_t others = label_of(arbiter) & ~(uintptr_t)IN_A_SEAM;
    cpArbiterSetUserData(arbiter, amc_number_as_pointer(others | (in_a_seam ? IN_A_SEAM : 0)));
}

static bool involves_a_sensor(const cpArbiter *arbiter) {
    CP_ARBITER_GET_SHAPES(arbiter, first, second);
    return cpShapeGetSensor(first) || cpShapeGetSensor(second);
}

static amc_contact_event event_of(const amc_physics_world *sim, const cpArbiter *arbiter) {
    cpShape *shapes[2];
    cpArbiterGetShapes(arbiter, &shapes[0], &shapes[1]);
    amc_contact_event event = {.serial = serial_of(arbiter), .sensor = involves_a_sensor(arbiter)};
    for (size_t side = 0; side < 2; side++) {
        const amc_collider *collider = amc_collider_of(sim, shapes[side], &event.bodies[side]);
        if (collider) event.shapes[side] = collider->shape_number;
    }
    return event;
}

static void find_pair(const cpArbiter *arbiter, const cpShape *pair[2]) {
    CP_ARBITER_GET_SHAPES(arbiter, a, b);
    bool ordered = (uintptr_t)a < (uintptr_t)b;
    pair[0] = ordered ? a : b;
    pair[1] = ordered ? b : a;
}

static int compare_pairs(const void *a, const void *b) {
    const cpShape *const *first = a, *const *second = b;
    size_t which = first[0] == second[0];
    return AMC_ORDER((uintptr_t)first[which], (uintptr_t)second[which]);
}

static int compare_separations(const void *a, const void *b) {
    const amc_separation *first = a, *second = b;
    return AMC_ORDER(first->end.serial, second->end.serial);
}

static int compare_begins(const void *a, const void *b) {
    return AMC_ORDER(((const amc_contact_event *)a)->serial,
                     ((const amc_contact_event *)b)->serial);
}

static void note_separation(const amc_physics_world *sim, amc_separation_list *list,
                            const amc_separation *separation) {
    if (!amc_array_push(sim->heap, list, *separation)) amc_tick_out_of_memory();
}

static amc_separation separation_of(const amc_physics_world *sim, const cpArbiter *arbiter) {
    amc_separation separation = {.end = event_of(sim, arbiter), .begun = has_begun(arbiter)};
    find_pair(arbiter, separation.pair);
    return separation;
}

/* Gives a pair that has just met a serial: its old one if its exit is still held, and otherwise a
 * new one. */
static void label_new_touch(amc_contacts *contacts, cpArbiter *arbiter) {
    const cpShape *pair[2];
    find_pair(arbiter, pair);
    const amc_separation_list *held = &contacts->held_exits;
    amc_separation *exit =
        held->count ? bsearch(pair, held->items, held->count, sizeof *exit, compare_pairs) : NULL;
    if (exit && !exit->cancelled) {
        exit->cancelled = true;
        label(arbiter, exit->end.serial, exit->begun);
    } else {
        label(arbiter, ++contacts->last_serial, false);
    }
}

static bool can_push(const cpArbiter *arbiter) {
    CP_ARBITER_GET_BODIES(arbiter, first, second);
    return !involves_a_sensor(arbiter) &&
           isfinite(fmin(cpBodyGetMass(first), cpBodyGetMass(second)));
}

/* Sub-steps find a contact before the hit, and report it after. The bodies may have parted again by
 * then, so the point is that on the heavier one, which the hit has changed least. */
static amc_contact_point point_of(const amc_physics_world *sim, const cpArbiter *arbiter) {
    CP_ARBITER_GET_BODIES(arbiter, first, second);
    cpContactPointSet set = cpArbiterGetContactPointSet(arbiter);
    double lead =
        sim->has_substeps && can_push(arbiter) ? cpBodyGetMass(first) - cpBodyGetMass(second) : 0;
    cpVect sum = cpvzero;
    for (int i = 0; i < set.count; i++) {
        cpVect a = set.points[i].pointA, b = set.points[i].pointB;
        sum = cpvadd(sum, cpvadd(lead < 0 ? b : a, lead > 0 ? a : b));
    }
    return (amc_contact_point){amc_from_cpv(cpvmult(sum, 0.5 / set.count)),
                               amc_from_cpv(set.normal)};
}

static void begin(amc_physics_world *sim, cpArbiter *arbiter) {
    amc_contacts *contacts = &sim->contacts;
    amc_contact_event event = event_of(sim, arbiter);
    event.begins = true;
    event.serial = ++contacts->last_serial;
    AMC_ASSERT(!has_begun(arbiter));

    event.at = point_of(sim, arbiter);
    if (amc_array_push(sim->heap, &contacts->begins, event) || amc_tick_out_of_memory())
        label(arbiter, event.serial, true);
}

static int compare_results(const void *a, const void *b) {
    return AMC_ORDER(((const amc_pre_solve_result *)a)->serial,
                     ((const amc_pre_solve_result *)b)->serial);
}

static void note_probe_result(amc_physics_world *sim, cpArbiter *arbiter, bool accepted,
                              cpVect old_normal) {
    CP_ARBITER_GET_SHAPES(arbiter, first, second);
    cpVect normal = cpArbiterGetNormal(arbiter);
    amc_pre_solve_result result = {.serial = serial_of(arbiter),
                                   .accepted = accepted,
                                   .turned = !cpveql(normal, old_normal),
                                   .first = first,
                                   .normal = normal,
                                   .surface_velocity = cpArbiterGetSurfaceVelocity(arbiter),
                                   .elasticity = cpArbiterGetRestitution(arbiter),
                                   .friction = cpArbiterGetFriction(arbiter)};
    if (!amc_array_push(sim->heap, &sim->contacts.probe_results, result)) amc_tick_out_of_memory();
}

static bool repeat_probe_result(const amc_pre_solve_result *result, cpArbiter *arbiter) {
    CP_ARBITER_GET_SHAPES(arbiter, first, second);
    double sign = first == result->first ? 1 : -1;
    cpArbiterSetRestitution(arbiter, result->elasticity);
    cpArbiterSetFriction(arbiter, result->friction);
    cpArbiterSetSurfaceVelocity(arbiter, cpvmult(result->surface_velocity, sign));
    if (result->turned) {
        cpContactPointSet set = cpArbiterGetContactPointSet(arbiter);
        set.normal = cpvmult(result->normal, sign);
        cpArbiterSetContactPointSet(arbiter, &set);
    }
    return result->accepted;
}

static bool hooks_accept(amc_physics_world *sim, cpArbiter *arbiter) {
    const amc_contacts *contacts = &sim->contacts;
    if (contacts->probe_results.count && !contacts->probing) {
        amc_pre_solve_result key = {.serial = serial_of(arbiter)};
        const amc_pre_solve_result *given =
            bsearch(&key, contacts->probe_results.items, contacts->probe_results.count, sizeof key,
                    compare_results);
        if (given) return repeat_probe_result(given, arbiter);
    }
    return amc_run_pre_solve_hooks(sim, arbiter);
}

static bool is_on_a_surface(amc_physics_world *sim, cpArbiter *arbiter) {
    if (!sim->has_substeps && !amc_smooth_seams(arbiter, sim->space, sim)) return false;
    /* A one-way hook would take the side of a tile as a reason to ignore the whole tile. */
    CP_ARBITER_GET_SHAPES(arbiter, first, second);
    return has_begun(arbiter) ||
           !(amc_has_pre_solve(sim, first) || amc_has_pre_solve(sim, second)) ||
           !amc_is_in_a_seam(sim, arbiter);
}

/* A contact begins here, and not in Chipmunk's `begin`, which fires for rejected ones too. */
static cpBool pre_solve(cpArbiter *arbiter, cpSpace *space, void *context) {
    (void)space;
    amc_physics_world *sim = context;
    amc_contacts *contacts = &sim->contacts;
    if (!serial_of(arbiter)) label_new_touch(contacts, arbiter);
    cpVect normal = contacts->probing ? cpArbiterGetNormal(arbiter) : cpvzero;
    /* A seam is no gap for a bullet, so a probe leaves it to the hooks. */
    bool counts = is_on_a_surface(sim, arbiter) || contacts->probing;
    bool accepted = counts && hooks_accept(sim, arbiter) && !amc_arbiter_is_ignored(arbiter);

    bool is_underfoot = accepted && sim->movers.first && amc_is_under_a_mover(sim, arbiter);
    if (accepted && !has_begun(arbiter)) {
        bool may_yet_miss = sim->has_substeps ? can_push(arbiter)
                                              : contacts->probing && !involves_a_sensor(arbiter);
        if (!may_yet_miss || is_underfoot) begin(sim, arbiter);
    } else if (!accepted && has_begun(arbiter)) {
        amc_separation separation = separation_of(sim, arbiter);
        note_separation(sim, &contacts->separations, &separation);
        label(arbiter, serial_of(arbiter), false);
    }
    note_seam(arbiter, !counts);
    if (contacts->probing) note_probe_result(sim, arbiter, accepted, normal);
    return accepted && !is_underfoot;
}

amc_touch amc_contacts_touch(const amc_physics_world *sim, const cpShape *a, const cpShape *b) {
    const cpArbiter *arbiter = amc_arbiter_between(sim->space, a, b);
    return arbiter && label_of(arbiter) & IN_A_SEAM ? AMC_TOUCH_NONE : amc_touch_of(arbiter);
}

amc_touch amc_contacts_probe(amc_physics_world *sim, cpShape *a, cpShape *b) {
    sim->contacts.probing = true;
    amc_touch touch = amc_probe(sim->space, a, b);
    sim->contacts.probing = false;
    return touch;
}

void amc_contacts_end_probes(amc_contacts *contacts) {
    amc_sort(contacts->probe_results.items, contacts->probe_results.count,
             sizeof(amc_pre_solve_result), compare_results);
}

static void post_solve(cpArbiter *arbiter, cpSpace *space, void *context) {
    (void)space;
    amc_physics_world *sim = context;
    if (sim->has_substeps && !has_begun(arbiter)) begin(sim, arbiter);
    amc_contact_event *begins = sim->contacts.begins.items;
    size_t count = sim->contacts.begins.count;
    if (count && serial_of(arbiter) >= begins[0].serial) {
        amc_contact_event key = {.serial = serial_of(arbiter)};
        amc_contact_event *event = bsearch(&key, begins, count, sizeof key, compare_begins);
        /* fmin also takes the place of a NaN, which a diverging step can leave here. */
        if (event)
            event->impulse = fmin(cpvlength(amc_arbiter_total_impulse(arbiter)), AMC_MAX_FORCE);
    }
    amc_run_post_solve_hooks(sim, arbiter);
}

static void separate(cpArbiter *arbiter, cpSpace *space, void *context) {
    amc_physics_world *sim = context;
    if (!serial_of(arbiter)) return;
    amc_separation separation = separation_of(sim, arbiter);
    label(arbiter, 0, false);

    /* No hook has heard of a near miss, unless it is a `pre_solve`. */
    CP_ARBITER_GET_SHAPES(arbiter, first, second);
    if (sim->has_substeps && !separation.begun && !amc_has_pre_solve(sim, first) &&
        !amc_has_pre_solve(sim, second))
        return;
    cpShape *user_shape = !separation.end.bodies[0]   ? first
                          : !separation.end.bodies[1] ? second
                                                      : NULL;
    amc_arbiter_copy_make(&separation.arbiter, arbiter, user_shape);
    separation.hooks_due = true;
    bool held = !user_shape && separation.end.sensor && !cpArbiterIsRemoval(arbiter) &&
                isfinite(cpSpaceGetSleepTimeThreshold(space));
    note_separation(sim, held ? &sim->contacts.sensor_exits : &sim->contacts.separations,
                    &separation);
}

void amc_contacts_install_handlers(amc_physics_world *sim) {
    for (cpCollisionType other = AMC_PLAIN_SHAPE; other <= AMC_JOINED_SHAPE && !sim->has_substeps;
         other++) {
        cpCollisionHandler *handler =
            cpSpaceAddCollisionHandler(sim->space, AMC_JOINED_SHAPE, other);
        handler->preSolveFunc = amc_smooth_seams;
        handler->userData = sim;
    }
    for (cpCollisionType other = AMC_PLAIN_SHAPE; other <= AMC_LISTENED_TO; other++) {
        cpCollisionHandler *handler =
            cpSpaceAddCollisionHandler(sim->space, AMC_LISTENED_TO, other);
        handler->preSolveFunc = pre_solve;
        handler->postSolveFunc = post_solve;
        handler->separateFunc = separate;
        handler->userData = sim;
    }
}

static void send(amc_physics_world *sim, amc_contact_event event) {
    if (!amc_count_sensor_visit(sim, &event)) return;
    event.tick = amc_tick_in_episode(sim->tick);
    amc_contact_event *payload = amc_event_push(sim->tick, amc_deliver_contact, sizeof event);
    if (payload) *payload = event;
}

void amc_contacts_report_separations(amc_physics_world *sim) {
    amc_separation_list *separations = &sim->contacts.separations;
    for (size_t i = 0, sorted = 0; i < separations->count; i++) {
        /* A hook that removes a shape of its own adds to the list, and may move it. */
        if (i == sorted) {
            sorted = separations->count;
            amc_sort(separations->items + i, sorted - i, sizeof(amc_separation),
                     compare_separations);
        }
        amc_separation separation = separations->items[i];
        if (separation.begun) send(sim, separation.end);
        if (separation.hooks_due) amc_run_separate_hooks(sim, &separation);
    }
    separations->count = 0;
}

static void release(amc_physics_world *sim, amc_separation *exit) {
    if (!exit->cancelled) note_separation(sim, &sim->contacts.separations, exit);
    exit->cancelled = true;
}

void amc_contacts_release_exits_of_removed(amc_physics_world *sim) {
    amc_separation_list *held = &sim->contacts.held_exits;
    for (size_t i = 0; i < held->count; i++) {
        amc_separation *exit = &held->items[i];
        for (size_t side = 0; side < 2 && !exit->cancelled; side++) {
            if (amc_sim_body_of(sim, exit->end.bodies[side]->cp)->remove_pending)
                release(sim, exit);
        }
    }
}

void amc_contacts_end_step(amc_physics_world *sim) {
    amc_contacts *contacts = &sim->contacts;
    for (size_t i = 0; i < contacts->begins.count; i++) send(sim, contacts->begins.items[i]);
    contacts->begins.count = contacts->probe_results.count = 0;

    amc_separation_list waited = contacts->held_exits;
    for (size_t i = 0; i < waited.count; i++) release(sim, &waited.items[i]);
    contacts->held_exits = contacts->sensor_exits;
    contacts->sensor_exits = waited;
    contacts->sensor_exits.count = 0;
    amc_sort(contacts->held_exits.items, contacts->held_exits.count, sizeof(amc_separation),
             compare_pairs);
    if (contacts->separations.count) amc_contacts_report_separations(sim);
}

void amc_contacts_free(amc_contacts *contacts) {
    amc_array_free(&contacts->begins);
    amc_array_free(&contacts->separations);
    amc_array_free(&contacts->sensor_exits);
    amc_array_free(&contacts->held_exits);
    amc_array_free(&contacts->probe_results);
    amc_array_free(&contacts->deferred_wakes);
    amc_array_free(&contacts->sensor_visits.all);
}
