/* The one pass over the active bodies that ends a cycle: it checks them, writes them to the
 * snapshot and hashes them. */
#include "physics.h"
#include "stepper/chipmunk/waking.h"
#include "stepper/simd/prefetch.h"

/* This is the size of a cpBody, whose layout only the stepper sees. It steers prefetching alone. */
enum { BODY_BYTES = 272 };

/* The entry is the snapshot's next one, and its motion has been written. */
static inline void finish_entry(amc_body_snapshot *snapshot, amc_body_entry *entry,
                                const amc_resident *resident) {
    entry->previous = resident->motion.pose;
    entry->slot = resident->slot;
    entry->jumps = resident->jumps;
    if (resident->slot == AMC_NO_SLOT &&
        !amc_array_push(AMC_SCRATCH, &snapshot->newborns,
                        (amc_newborn){resident->record, snapshot->entries.count})) {
        amc_engine_out_of_memory();
    }
    snapshot->entries.count++;
}

/* What the pass over the active bodies has found so far. */
typedef struct census {
    uint64_t cycle, hash;
    /* These count places in the active list: those read, and those that stay in it. */
    size_t read, kept;
    size_t awake;
    double top_speed;
} census;

static void begin_settling(amc_engine *engine, amc_resident *resident, uint32_t index) {
    resident->active = false;
    if (!resident->settling) engine->settling.items[engine->settling.count++] = index;
    resident->settling = true;
}

static void write_active(amc_engine *engine, amc_body_snapshot *snapshot, census *found) {
    uint32_t *active = engine->active.items;
    census sum = *found;
    for (; sum.read < engine->active.count; sum.read++) {
        size_t ahead = sum.read + AMC_FAR_AHEAD;
        const cpBody *soon = ahead < engine->active.count ? amc_active_at(engine, ahead)->cp : NULL;
        if (soon) amc_prefetch(soon, BODY_BYTES);
        amc_resident *resident = amc_active_at(engine, sum.read);
        if (!resident->cp) {
            resident->active = false;
            continue;
        }
        amc_body_entry *entry = &snapshot->entries.items[snapshot->entries.count];
        if (!amc_cp_body_read(resident->cp, &entry->motion, &entry->sleeping))
            amc_contain(engine, resident, entry);
        finish_entry(snapshot, entry, resident);
        resident->motion = entry->motion;
        resident->sleeping = entry->sleeping;
        resident->active_in = sum.cycle;
        resident->suspect = false;

        bool awake = !entry->sleeping && !resident->is_static;
        sum.awake += awake;
        /* Nothing tells when a hook moves a static body through a pointer that it has kept. */
        if (awake || (resident->is_static && resident->lent)) {
            double speed = fabs(entry->motion.velocity.x) + fabs(entry->motion.velocity.y);
            sum.top_speed = speed > sum.top_speed ? speed : sum.top_speed;
            sum.hash += amc_motion_hash(&entry->motion);
            active[sum.kept++] = active[sum.read];
        } else {
            engine->resting_hash += amc_motion_hash(&entry->motion);
            begin_settling(engine, resident, active[sum.read]);
        }
    }
    *found = sum;
}

static void write_settling(amc_engine *engine, amc_body_snapshot *snapshot, uint64_t cycle,
                           uint64_t settled_cycle) {
    size_t kept = 0;
    for (size_t i = 0; i < engine->settling.count; i++) {
        amc_resident *resident = &engine->residents.items[engine->settling.items[i]];
        resident->settling =
            resident->cp && !resident->active && resident->active_in > settled_cycle;
        if (!resident->settling) continue;
        engine->settling.items[kept++] = engine->settling.items[i];
        if (resident->active_in == cycle) continue;
        amc_body_entry *entry = &snapshot->entries.items[snapshot->entries.count];
        entry->motion = resident->motion;
        entry->sleeping = resident->sleeping;
        finish_entry(snapshot, entry, resident);
    }
    engine->settling.count = kept;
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
        if (!amc_array_push(AMC_SCRATCH, &snapshot->contacts, mark)) return;
    }
}

static void mark_contacts(const amc_engine *engine, amc_body_snapshot *snapshot) {
    for (size_t i = 0; i < engine->residents.count; i++) {
        cpBody *body = engine->residents.items[i].cp;
        if (body && cpBodyGetType(body) == CP_BODY_TYPE_DYNAMIC)
            cpBodyEachArbiter(body, mark_contact, snapshot);
    }
}

void amc_publish(amc_simulation *simulation, amc_tick *tick, unsigned buffer,
                 amc_progress *progress) {
    amc_physics *physics = (amc_physics *)simulation;
    amc_engine *engine = amc_engine_of(tick);
    amc_body_snapshot *snapshot = &physics->snapshots[buffer];
    snapshot->entries.count = snapshot->newborns.count = snapshot->contacts.count = 0;
    if (!amc_array_reserve(AMC_SCRATCH, &snapshot->entries, engine->body_count)) {
        amc_engine_out_of_memory();
        return;
    }

    census found = {progress->cycle};
    write_active(engine, snapshot, &found);
    if (found.awake != amc_count_awake(engine->space)) {
        amc_activate_woken(engine);
        write_active(engine, snapshot, &found);
    }
    engine->active.count = found.kept;
    write_settling(engine, snapshot, progress->cycle,
                   atomic_load_explicit(&physics->settled_cycle, memory_order_relaxed));
    amc_contain_the_rest(engine);

    engine->top_speed = found.top_speed;
    engine->sleeping_groups = amc_count_sleeping_islands(engine->space);
    progress->state_hash = found.hash + engine->resting_hash;
    progress->bodies = engine->body_count;
    if (progress->cycle <=
        atomic_load_explicit(&physics->contacts_wanted_until, memory_order_relaxed))
        mark_contacts(engine, snapshot);
}
