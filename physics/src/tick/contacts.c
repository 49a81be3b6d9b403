#include "base/sort.h"
#include "loop/agent.h"
#include "physics.h"

typedef enum hook_kind { PRE_SOLVE, POST_SOLVE } hook_kind;

static uint64_t serial_of(const cpArbiter *arbiter) {
    return (uintptr_t)cpArbiterGetUserData(arbiter) >> 1;
}

static bool has_begun(const cpArbiter *arbiter) {
    return (uintptr_t)cpArbiterGetUserData(arbiter) & 1;
}

static void label(cpArbiter *arbiter, uint64_t serial, bool begun) {
    cpArbiterSetUserData(arbiter, amc_number_as_pointer(serial << 1 | begun));
}

static void check_bodies(amc_tick *tick, const cpArbiter *arbiter) {
    CP_ARBITER_GET_BODIES(arbiter, first, second);
    amc_check_body(amc_engine_of(tick), first);
    amc_check_body(amc_engine_of(tick), second);
}

static bool run_hooks_of(amc_tick *tick, const amc_presence *presence, hook_kind kind,
                         cpArbiter *arbiter) {
    bool accepted = true;
    for (amc_link *link = presence->listeners.first; link; link = link->next) {
        tick->agent = AMC_MEMBER(link, amc_agent, listener);
        const amc_control_desc *hooks = &tick->agent->kind->desc;
        if (kind == PRE_SOLVE && hooks->pre_solve && !hooks->pre_solve(tick, arbiter))
            accepted = false;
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
        amc_fields_flip_arbiter(arbiter);
    }
    engine->tick->agent = NULL;
    return accepted;
}

static void run_separate_hooks(const amc_engine *engine, amc_parting *parting) {
    amc_tick *tick = engine->tick;
    cpArbiter *arbiter = (cpArbiter *)parting->arbiter.bytes;
    for (size_t side = 0; side < 2; side++) {
        const amc_body_record *record = parting->end.bodies[side];
        const amc_presence *presence = record ? amc_presence_of(record) : NULL;
        for (amc_link *link = presence ? presence->listeners.first : NULL; link;
             link = link->next) {
            tick->agent = AMC_MEMBER(link, amc_agent, listener);
            if (!tick->agent->kind->desc.separate) continue;
            /* Before each hook, since the last one may have freed the user's shape. */
            amc_fields_vet_copy(&parting->arbiter, engine->space, engine->stand_in);
            check_bodies(tick, arbiter);
            tick->agent->kind->desc.separate(tick, arbiter);
        }
        amc_fields_flip_arbiter(arbiter);
    }
    tick->agent = NULL;
}

static amc_contact_event event_of(const amc_engine *engine, const cpArbiter *arbiter) {
    cpShape *shapes[2];
    cpArbiterGetShapes(arbiter, &shapes[0], &shapes[1]);
    amc_contact_event event = {.serial = serial_of(arbiter),
                               .sensor =
                                   cpShapeGetSensor(shapes[0]) || cpShapeGetSensor(shapes[1])};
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
    if (!amc_array_push(list, *parting)) amc_engine_out_of_memory();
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
    if (amc_array_push(&contacts->begins, event) || amc_engine_out_of_memory())
        label(arbiter, event.serial, true);
}

/* A contact begins here, and not in Chipmunk's `begin`, which fires for rejected ones too. */
static cpBool pre_solve(cpArbiter *arbiter, cpSpace *space, void *context) {
    amc_engine *engine = context;
    if (!serial_of(arbiter)) label_new_touch(&engine->contacts, arbiter);
    bool accepted = amc_smooth_seams(arbiter, space, engine) &&
                    run_hooks(engine, PRE_SOLVE, arbiter) &&
                    !amc_fields_arbiter_is_ignored(arbiter);

    if (accepted && !has_begun(arbiter)) {
        begin(engine, arbiter);
    } else if (!accepted && has_begun(arbiter)) {
        amc_parting parting = parting_of(engine, arbiter);
        note_parting(&engine->contacts.partings, &parting);
        label(arbiter, serial_of(arbiter), false);
    }
    return accepted;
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
    run_hooks(engine, POST_SOLVE, arbiter);
}

static void separate(cpArbiter *arbiter, cpSpace *space, void *context) {
    amc_engine *engine = context;
    if (!serial_of(arbiter)) return;
    amc_parting parting = parting_of(engine, arbiter);
    label(arbiter, 0, false);

    CP_ARBITER_GET_SHAPES(arbiter, first, second);
    cpShape *foreign = !parting.end.bodies[0] ? first : !parting.end.bodies[1] ? second : NULL;
    amc_fields_copy_arbiter(&parting.arbiter, arbiter, foreign);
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
    event.tick = engine->tick->progress.tick;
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
        if (parting.hooks_due) run_separate_hooks(engine, &parting);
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
    contacts->begins.count = 0;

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
}
