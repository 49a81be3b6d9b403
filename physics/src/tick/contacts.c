#include "physics.h"
#include "tick/contact_hooks.h"

#include <amc/internal/sort.h>

/* These are the low bits of an arbiter's label. The serial is above them. */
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

static amc_contact_event event_of(const amc_engine *engine, const cpArbiter *arbiter) {
    cpShape *shapes[2];
    cpArbiterGetShapes(arbiter, &shapes[0], &shapes[1]);
    amc_contact_event event = {.serial = serial_of(arbiter), .sensor = involves_a_sensor(arbiter)};
    for (size_t side = 0; side < 2; side++) {
        const amc_piece *piece = amc_piece_of(engine, shapes[side], &event.bodies[side]);
        if (piece) event.shapes[side] = piece->source;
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

static int compare_partings(const void *a, const void *b) {
    const amc_parting *first = a, *second = b;
    return AMC_ORDER(first->end.serial, second->end.serial);
}

static int compare_begins(const void *a, const void *b) {
    return AMC_ORDER(((const amc_contact_event *)a)->serial,
                     ((const amc_contact_event *)b)->serial);
}

static void note_parting(amc_parting_list *list, const amc_parting *parting) {
    if (!amc_array_push(AMC_SCRATCH, list, *parting)) amc_engine_out_of_memory();
}

static amc_parting parting_of(const amc_engine *engine, const cpArbiter *arbiter) {
    amc_parting parting = {.end = event_of(engine, arbiter), .begun = has_begun(arbiter)};
    find_pair(arbiter, parting.pair);
    return parting;
}

static void label_new_touch(amc_contacts *contacts, cpArbiter *arbiter) {
    const cpShape *pair[2];
    find_pair(arbiter, pair);
    const amc_parting_list *held = &contacts->held_exits;
    amc_parting *exit =
        held->count ? bsearch(pair, held->items, held->count, sizeof *exit, compare_pairs) : NULL;
    if (exit && !exit->revoked) {
        exit->revoked = true;
        label(arbiter, exit->end.serial, exit->begun);
    } else {
        label(arbiter, ++contacts->last_serial, false);
    }
}

static void begin(amc_engine *engine, cpArbiter *arbiter) {
    amc_contacts *contacts = &engine->contacts;
    amc_contact_event event = event_of(engine, arbiter);
    event.begins = true;
    event.serial = ++contacts->last_serial;

    cpContactPointSet set = cpArbiterGetContactPointSet(arbiter);
    cpVect sum = cpvzero;
    for (int i = 0; i < set.count; i++)
        sum = cpvadd(sum, cpvadd(set.points[i].pointA, set.points[i].pointB));
    event.mark =
        (amc_contact_mark){amc_from_cpv(cpvmult(sum, 0.5 / set.count)), amc_from_cpv(set.normal)};
    if (amc_array_push(AMC_SCRATCH, &contacts->begins, event) || amc_engine_out_of_memory())
        label(arbiter, event.serial, true);
}

static int compare_verdicts(const void *a, const void *b) {
    return AMC_ORDER(((const amc_verdict *)a)->serial, ((const amc_verdict *)b)->serial);
}

static void note_verdict(amc_contacts *contacts, cpArbiter *arbiter, bool accepted,
                         cpVect old_normal) {
    CP_ARBITER_GET_SHAPES(arbiter, first, second);
    cpVect normal = cpArbiterGetNormal(arbiter);
    amc_verdict verdict = {.serial = serial_of(arbiter),
                           .accepted = accepted,
                           .turned = !cpveql(normal, old_normal),
                           .first = first,
                           .normal = normal,
                           .surface_velocity = cpArbiterGetSurfaceVelocity(arbiter),
                           .elasticity = cpArbiterGetRestitution(arbiter),
                           .friction = cpArbiterGetFriction(arbiter)};
    if (!amc_array_push(AMC_SCRATCH, &contacts->verdicts, verdict)) amc_engine_out_of_memory();
}

static bool repeat_verdict(const amc_verdict *verdict, cpArbiter *arbiter) {
    CP_ARBITER_GET_SHAPES(arbiter, first, second);
    double sign = first == verdict->first ? 1 : -1;
    cpArbiterSetRestitution(arbiter, verdict->elasticity);
    cpArbiterSetFriction(arbiter, verdict->friction);
    cpArbiterSetSurfaceVelocity(arbiter, cpvmult(verdict->surface_velocity, sign));
    if (verdict->turned) {
        cpContactPointSet set = cpArbiterGetContactPointSet(arbiter);
        set.normal = cpvmult(verdict->normal, sign);
        cpArbiterSetContactPointSet(arbiter, &set);
    }
    return verdict->accepted;
}

static bool hooks_accept(amc_engine *engine, cpArbiter *arbiter) {
    const amc_contacts *contacts = &engine->contacts;
    if (contacts->verdicts.count && !contacts->probing) {
        amc_verdict key = {.serial = serial_of(arbiter)};
        const amc_verdict *given = bsearch(&key, contacts->verdicts.items, contacts->verdicts.count,
                                           sizeof key, compare_verdicts);
        if (given) return repeat_verdict(given, arbiter);
    }
    return amc_run_pre_solve_hooks(engine, arbiter);
}

static bool is_on_a_surface(amc_engine *engine, cpArbiter *arbiter) {
    if (!amc_smooth_seams(arbiter, engine->space, engine)) return false;
    /* A one-way hook would take the side of a tile as a reason to ignore the whole tile. */
    CP_ARBITER_GET_SHAPES(arbiter, first, second);
    return has_begun(arbiter) ||
           !(amc_has_pre_solve(engine, first) || amc_has_pre_solve(engine, second)) ||
           !amc_is_in_a_seam(engine, arbiter);
}

/* A contact begins here, and not in Chipmunk's `begin`, which fires for rejected ones too. */
static cpBool pre_solve(cpArbiter *arbiter, cpSpace *space, void *context) {
    (void)space;
    amc_engine *engine = context;
    amc_contacts *contacts = &engine->contacts;
    if (!serial_of(arbiter)) label_new_touch(contacts, arbiter);
    cpVect normal = contacts->probing ? cpArbiterGetNormal(arbiter) : cpvzero;
    /* A seam is no gap for a bullet, so a probe leaves it to the hooks. */
    bool counts = is_on_a_surface(engine, arbiter) || contacts->probing;
    bool accepted = counts && hooks_accept(engine, arbiter) && !amc_arbiter_is_ignored(arbiter);

    if (accepted && !has_begun(arbiter)) {
        if (!contacts->probing || involves_a_sensor(arbiter)) begin(engine, arbiter);
    } else if (!accepted && has_begun(arbiter)) {
        amc_parting parting = parting_of(engine, arbiter);
        note_parting(&contacts->partings, &parting);
        label(arbiter, serial_of(arbiter), false);
    }
    note_seam(arbiter, !counts);
    if (contacts->probing) note_verdict(contacts, arbiter, accepted, normal);
    return accepted;
}

amc_touch amc_contacts_touch(const amc_engine *engine, const cpShape *a, const cpShape *b) {
    const cpArbiter *arbiter = amc_arbiter_between(engine->space, a, b);
    return arbiter && label_of(arbiter) & IN_A_SEAM ? AMC_TOUCH_NONE : amc_touch_of(arbiter);
}

amc_touch amc_contacts_probe(amc_engine *engine, cpShape *a, cpShape *b) {
    engine->contacts.probing = true;
    amc_touch touch = amc_probe(engine->space, a, b);
    engine->contacts.probing = false;
    return touch;
}

void amc_contacts_end_probes(amc_contacts *contacts) {
    amc_sort(contacts->verdicts.items, contacts->verdicts.count, sizeof(amc_verdict),
             compare_verdicts);
}

static void post_solve(cpArbiter *arbiter, cpSpace *space, void *context) {
    (void)space;
    amc_engine *engine = context;
    amc_contact_event *begins = engine->contacts.begins.items;
    size_t count = engine->contacts.begins.count;
    if (count && serial_of(arbiter) >= begins[0].serial) {
        amc_contact_event key = {.serial = serial_of(arbiter)};
        amc_contact_event *event = bsearch(&key, begins, count, sizeof key, compare_begins);
        /* fmin also takes the place of a NaN, which a diverging step can leave here. */
        if (event) event->impulse = fmin(cpvlength(cpArbiterTotalImpulse(arbiter)), AMC_MAX_FORCE);
    }
    amc_run_post_solve_hooks(engine, arbiter);
}

static void separate(cpArbiter *arbiter, cpSpace *space, void *context) {
    amc_engine *engine = context;
    if (!serial_of(arbiter)) return;
    amc_parting parting = parting_of(engine, arbiter);
    label(arbiter, 0, false);

    CP_ARBITER_GET_SHAPES(arbiter, first, second);
    cpShape *foreign = !parting.end.bodies[0] ? first : !parting.end.bodies[1] ? second : NULL;
    amc_arbiter_copy_make(&parting.arbiter, arbiter, foreign);
    parting.hooks_due = true;
    bool held = !foreign && parting.end.sensor && !cpArbiterIsRemoval(arbiter) &&
                isfinite(cpSpaceGetSleepTimeThreshold(space));
    note_parting(held ? &engine->contacts.exits : &engine->contacts.partings, &parting);
}

void amc_contacts_watch(amc_engine *engine) {
    for (cpCollisionType other = AMC_PLAIN_SHAPE; other <= AMC_CHAIN_LINK; other++) {
        cpCollisionHandler *handler =
            cpSpaceAddCollisionHandler(engine->space, AMC_CHAIN_LINK, other);
        handler->preSolveFunc = amc_smooth_seams;
        handler->userData = engine;
    }
    for (cpCollisionType other = AMC_PLAIN_SHAPE; other <= AMC_LISTENED_TO; other++) {
        cpCollisionHandler *handler =
            cpSpaceAddCollisionHandler(engine->space, AMC_LISTENED_TO, other);
        handler->preSolveFunc = pre_solve;
        handler->postSolveFunc = post_solve;
        handler->separateFunc = separate;
        handler->userData = engine;
    }
}

static void send(const amc_engine *engine, amc_contact_event event) {
    event.tick = amc_tick_progress(engine->tick)->tick;
    amc_contact_event *payload = amc_event_push(engine->tick, amc_deliver_contact, sizeof event);
    if (payload) *payload = event;
}

void amc_contacts_report_partings(amc_engine *engine) {
    amc_parting_list *partings = &engine->contacts.partings;
    for (size_t i = 0, sorted = 0; i < partings->count; i++) {
        /* A hook that removes a shape of its own adds to the list, and may move it. */
        if (i == sorted) {
            sorted = partings->count;
            amc_sort(partings->items + i, sorted - i, sizeof(amc_parting), compare_partings);
        }
        amc_parting parting = partings->items[i];
        if (parting.begun) send(engine, parting.end);
        if (parting.hooks_due) amc_run_separate_hooks(engine, &parting);
    }
    partings->count = 0;
}

static void release(amc_contacts *contacts, amc_parting *exit) {
    if (!exit->revoked) note_parting(&contacts->partings, exit);
    exit->revoked = true;
}

void amc_contacts_release_leaving(amc_engine *engine) {
    amc_parting_list *held = &engine->contacts.held_exits;
    for (size_t i = 0; i < held->count; i++) {
        amc_parting *exit = &held->items[i];
        for (size_t side = 0; side < 2 && !exit->revoked; side++) {
            if (amc_resident_of(engine, exit->end.bodies[side]->cp)->leaving)
                release(&engine->contacts, exit);
        }
    }
}

void amc_contacts_end_step(amc_engine *engine) {
    amc_contacts *contacts = &engine->contacts;
    for (size_t i = 0; i < contacts->begins.count; i++) send(engine, contacts->begins.items[i]);
    contacts->begins.count = contacts->verdicts.count = 0;

    amc_parting_list waited = contacts->held_exits;
    for (size_t i = 0; i < waited.count; i++) release(contacts, &waited.items[i]);
    contacts->held_exits = contacts->exits;
    contacts->exits = waited;
    contacts->exits.count = 0;
    amc_sort(contacts->held_exits.items, contacts->held_exits.count, sizeof(amc_parting),
             compare_pairs);
    amc_contacts_report_partings(engine);
}

void amc_contacts_free(amc_contacts *contacts) {
    amc_array_free(&contacts->begins);
    amc_array_free(&contacts->partings);
    amc_array_free(&contacts->exits);
    amc_array_free(&contacts->held_exits);
    amc_array_free(&contacts->verdicts);
    amc_array_free(&contacts->late_wakers);
}
