/* The one pass over the bodies that ends a cycle: it contains those that have diverged, writes the
 * snapshot and hashes it. A step moves bodies by the velocities that this pass has checked, so no
 * wild number lives to be integrated. */
#include "base/hash.h"
#include "physics.h"

/* Bodies lie all over the heap, so they are asked for this far ahead. */
enum { LOOKAHEAD = 8, CACHE_LINE = 64 };

static void contain(amc_engine *engine, amc_resident *resident, amc_body_entry *entry) {
    if (cpSpaceIsLocked(engine->space)) {
        /* Inside a step its pose is still finite, and cannot be put back until later. */
        amc_fields_stop_body(resident->cp);
    } else {
        amc_fields_halt_body(resident->cp, resident->previous);
        cpSpaceReindexShapesForBody(engine->space, resident->cp);
    }
    amc_fields_read_body(resident->cp, &entry->motion, &entry->sleeping);
    if (!resident->diverged) amc_engine_report(engine, amc_deliver_divergence, resident->record);
    resident->diverged = engine->any_diverged = true;
}

static void read_body(amc_engine *engine, amc_resident *resident, amc_body_entry *entry) {
    if (!amc_fields_read_body(resident->cp, &entry->motion, &entry->sleeping))
        contain(engine, resident, entry);
}

void amc_check_body(amc_engine *engine, const cpBody *body) {
    amc_resident *resident = amc_resident_of(engine, body);
    if (resident) read_body(engine, resident, &(amc_body_entry){0});
}

void amc_suspect(amc_engine *engine, amc_resident *resident) {
    resident->suspect = engine->any_suspect = true;
}

void amc_check_suspects(amc_engine *engine) {
    for (size_t i = 0; engine->any_suspect && i < engine->residents.count; i++) {
        amc_resident *resident = &engine->residents.items[i];
        if (resident->suspect) read_body(engine, resident, &(amc_body_entry){0});
        resident->suspect = false;
    }
    engine->any_suspect = false;
}

/* An infinite impulse times a zero inverse mass leaves even this body with no velocity to speak of.
 */
static void check_world_body(const amc_engine *engine) {
    cpBody *world = cpSpaceGetStaticBody(engine->space);
    amc_body_entry entry;
    if (!amc_fields_read_body(world, &entry.motion, &entry.sleeping))
        amc_fields_halt_body(world, (amc_pose){0});
}

/* A diverging body infects what it touches, which may be a body that a hook has made itself. */
static void stop_if_infected(cpBody *body, void *unused) {
    (void)unused;
    amc_body_entry entry;
    if (!amc_fields_read_body(body, &entry.motion, &entry.sleeping)) amc_fields_stop_body(body);
}

static uint64_t hash_of(const amc_motion *motion) {
    uint64_t pose = amc_hash_double(1, motion->pose.position.x);
    uint64_t speed = amc_hash_double(2, motion->velocity.x);
    pose = amc_hash_double(amc_hash_double(pose, motion->pose.position.y), motion->pose.angle);
    speed = amc_hash_double(amc_hash_double(speed, motion->velocity.y), motion->spin);
    return amc_hash_word(amc_hash_word(0, pose), speed);
}

static void prefetch(const cpBody *body) {
    for (size_t line = 0; line < 5; line++)
        __builtin_prefetch((const char *)body + line * CACHE_LINE);
}

/* Returns the state hash: a sum, so that it depends on no slot and no order. */
static uint64_t write_entries(amc_engine *engine, amc_body_snapshot *snapshot) {
    amc_resident *residents = engine->residents.items;
    size_t count = engine->residents.count;
    uint64_t hash = 0;
    double top_speed = 0;
    for (size_t i = 0; i < count; i++) {
        if (i + LOOKAHEAD < count) prefetch(residents[i + LOOKAHEAD].cp);
        amc_resident *resident = &residents[i];
        amc_body_entry *entry = &snapshot->entries.items[i];
        read_body(engine, resident, entry);
        entry->previous = resident->previous;
        entry->slot = resident->slot;
        entry->jumps = resident->jumps;
        resident->previous = entry->motion.pose;

        hash += hash_of(&entry->motion);
        double speed = fabs(entry->motion.velocity.x) + fabs(entry->motion.velocity.y);
        top_speed = speed > top_speed ? speed : top_speed;
        if (resident->slot == AMC_NO_SLOT &&
            !amc_array_push(&snapshot->newborns, (amc_newborn){resident->record, i})) {
            amc_engine_out_of_memory();
        }
    }
    engine->top_speed = top_speed;
    return hash;
}

static void mark_contact(cpBody *body, cpArbiter *arbiter, void *context) {
    amc_body_snapshot *snapshot = context;
    CP_ARBITER_GET_BODIES(arbiter, own, other);
    /* Once for each pair. */
    if (cpBodyGetType(other) == CP_BODY_TYPE_DYNAMIC && (uintptr_t)other < (uintptr_t)body) return;
    cpContactPointSet set = cpArbiterGetContactPointSet(arbiter);
    for (int i = 0; i < set.count; i++) {
        amc_contact_mark mark = {amc_from_cpv(set.points[i].pointA), amc_from_cpv(set.normal)};
        /* They are only a picture, so the run can do without. */
        if (!amc_array_push(&snapshot->contacts, mark)) return;
    }
}

static void mark_contacts(const amc_engine *engine, amc_body_snapshot *snapshot) {
    for (size_t i = 0; i < engine->residents.count; i++) {
        cpBody *body = engine->residents.items[i].cp;
        if (cpBodyGetType(body) == CP_BODY_TYPE_DYNAMIC)
            cpBodyEachArbiter(body, mark_contact, snapshot);
    }
}

void amc_publish(amc_simulation *simulation, amc_tick *tick, unsigned buffer,
                 amc_progress *progress) {
    amc_physics *physics = (amc_physics *)simulation;
    amc_engine *engine = amc_engine_of(tick);
    amc_body_snapshot *snapshot = &physics->snapshots[buffer];
    snapshot->entries.count = snapshot->newborns.count = snapshot->contacts.count = 0;
    check_world_body(engine);
    if (!amc_array_resize(&snapshot->entries, engine->residents.count)) {
        amc_engine_out_of_memory();
        return;
    }

    progress->state_hash = write_entries(engine, snapshot);
    if (engine->any_diverged) cpSpaceEachBody(engine->space, stop_if_infected, NULL);
    engine->any_diverged = false;
    progress->bodies = engine->residents.count;
    if (progress->cycle <=
        atomic_load_explicit(&physics->contacts_wanted_until, memory_order_relaxed))
        mark_contacts(engine, snapshot);
}
