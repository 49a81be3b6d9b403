/* The one pass over the active bodies that ends a cycle. It checks each for divergence, writes it
 * to the publication, hashes it, and drops it from the active list if it has come to rest. */
#include "tick/publish.h"

#include "stepper/chipmunk/body_motion.h"
#include "stepper/chipmunk/objects.h"
#include "stepper/chipmunk/space.h"
#include "stepper/chipmunk/waking.h"
#include "stepper/simd/prefetch.h"
#include "stepper/stepper.h"
#include "tick/activity.h"
#include "tick/divergence.h"
#include "tick/physics_world.h"
#include "tick/validate.h"

#include <amc/internal/assertion.h>

/* `entry` must be the publication's next one, and its motion must have been written. */
static inline void finish_entry(const amc_physics_world *sim, amc_body_publication *publication,
                                amc_published_body *entry, const amc_sim_body *sim_body) {
    AMC_ASSERT(publication->entries.count < sim->body_count);
    entry->previous = sim_body->motion.pose;
    entry->slot = sim_body->slot;
    entry->is_unhashed = false;
    entry->teleports = sim_body->teleports;
    if (sim_body->slot == AMC_NO_SLOT &&
        !amc_array_push(sim->heap, &publication->unadopted,
                        (amc_unadopted_body){sim_body->shared, publication->entries.count})) {
        amc_tick_out_of_memory();
    }
    publication->entries.count++;
}

/* This is what the pass over the active bodies has found so far. */
typedef struct totals {
    uint64_t cycle;
    bool hash_is_partial;
    uint64_t hash;
    /* So many entries of the active list have been read, and so many of those stay in it. */
    size_t read, kept;
    size_t awake;
    double top_speed;
} totals;

static void begin_settling(amc_physics_world *sim, amc_sim_body *sim_body, uint32_t index) {
    sim_body->active = false;
    if (!sim_body->settling) sim->settling.items[sim->settling.count++] = index;
    sim_body->settling = true;
}

static void write_active(amc_physics_world *sim, amc_body_publication *publication, totals *found) {
    uint32_t *active = sim->active.items;
    totals sum = *found;
    for (; sum.read < sim->active.count; sum.read++) {
        size_t ahead = sum.read + AMC_FAR_AHEAD;
        const cpBody *soon = ahead < sim->active.count ? amc_active_at(sim, ahead)->cp : NULL;
        if (soon) amc_prefetch(soon, AMC_CP_BODY_BYTES);
        amc_sim_body *sim_body = amc_active_at(sim, sum.read);
        if (!sim_body->cp) {
            sim_body->active = false;
            continue;
        }
        amc_published_body *entry = &publication->entries.items[publication->entries.count];
        if (!amc_cp_body_read(sim_body->cp, &entry->motion, &entry->sleeping))
            amc_stop_diverged(sim, sim_body, entry);
        finish_entry(sim, publication, entry, sim_body);
        sim_body->motion = entry->motion;
        sim_body->sleeping = entry->sleeping;
        sim_body->active_in = sum.cycle;
        sim_body->needs_finite_check = false;

        bool awake = !entry->sleeping && !sim_body->is_static;
        sum.awake += awake;
        /* Nothing tells when a hook moves a static body through a pointer that it has kept. */
        if (awake || (sim_body->is_static && sim_body->exposed)) {
            double speed = fabs(entry->motion.velocity.x) + fabs(entry->motion.velocity.y);
            sum.top_speed = speed > sum.top_speed ? speed : sum.top_speed;
            entry->is_unhashed = sum.hash_is_partial;
            if (!entry->is_unhashed) sum.hash += amc_motion_hash(&entry->motion);
            active[sum.kept++] = active[sum.read];
        } else {
            sim->resting_hash += amc_motion_hash(&entry->motion);
            begin_settling(sim, sim_body, active[sum.read]);
        }
    }
    *found = sum;
}

static void write_settling(amc_physics_world *sim, amc_body_publication *publication,
                           uint64_t cycle, uint64_t settled_cycle) {
    size_t kept = 0;
    for (size_t i = 0; i < sim->settling.count; i++) {
        amc_sim_body *sim_body = &sim->bodies.items[sim->settling.items[i]];
        sim_body->settling =
            sim_body->cp && !sim_body->active && sim_body->active_in > settled_cycle;
        if (!sim_body->settling) continue;
        sim->settling.items[kept++] = sim->settling.items[i];
        if (sim_body->active_in == cycle) continue;
        amc_published_body *entry = &publication->entries.items[publication->entries.count];
        entry->motion = sim_body->motion;
        entry->sleeping = sim_body->sleeping;
        finish_entry(sim, publication, entry, sim_body);
    }
    sim->settling.count = kept;
}

typedef struct contact_listing {
    amc_heap *heap;
    amc_body_publication *publication;
} contact_listing;

static void publish_contact(cpBody *body, cpArbiter *arbiter, void *context) {
    const contact_listing *listing = context;
    CP_ARBITER_GET_BODIES(arbiter, own, other);
    /* A pair of dynamic bodies is visited from both sides, and is published from only one. */
    if (cpBodyGetType(other) == CP_BODY_TYPE_DYNAMIC && (uintptr_t)other < (uintptr_t)body) return;
    cpContactPointSet set = cpArbiterGetContactPointSet(arbiter);
    for (int i = 0; i < set.count; i++) {
        amc_contact_point contact = {amc_from_cpv(set.points[i].pointA), amc_from_cpv(set.normal)};
        /* Contact points are only for a picture, so the run can do without them. */
        if (!amc_array_push(listing->heap, &listing->publication->contacts, contact)) return;
    }
}

static void publish_contacts(const amc_physics_world *sim, amc_body_publication *publication) {
    for (size_t i = 0; i < sim->bodies.count; i++) {
        cpBody *body = sim->bodies.items[i].cp;
        if (body && cpBodyGetType(body) == CP_BODY_TYPE_DYNAMIC)
            cpBodyEachArbiter(body, publish_contact, &(contact_listing){sim->heap, publication});
    }
}

void amc_publish(amc_simulation *simulation, amc_tick *tick, unsigned buffer,
                 amc_progress *progress) {
    (void)tick;
    amc_physics_handoff *handoff = (amc_physics_handoff *)simulation;
    amc_physics_world *sim = handoff->sim;
    amc_body_publication *publication = &handoff->publications[buffer];
    publication->entries.count = publication->unadopted.count = publication->contacts.count = 0;
    if (!amc_array_reserve(sim->heap, &publication->entries, sim->body_count)) {
        amc_tick_out_of_memory();
        return;
    }

    totals found = {progress->cycle, progress->hash_is_partial};
    write_active(sim, publication, &found);
    /* Chipmunk does not say when it wakes a body, so that is noticed here, by the count. */
    if (found.awake != amc_count_awake(sim->space)) {
        amc_activate_woken(sim);
        write_active(sim, publication, &found);
    }
    sim->active.count = found.kept;
    write_settling(sim, publication, progress->cycle,
                   atomic_load_explicit(&handoff->settled_cycle, memory_order_relaxed));
    amc_stop_spread_of_divergence(sim);
    AMC_ASSERT(!amc_validation_is_due(sim->bodies.count, progress->cycle) ||
               amc_physics_world_is_valid(sim));

    sim->top_speed = found.top_speed;
    sim->sleeping_islands = amc_count_sleeping_islands(sim->space);
    progress->state_hash = found.hash + sim->resting_hash;
    progress->bodies = sim->body_count;
    progress->counts =
        (amc_step_counts){found.awake, sim->stepper ? amc_stepper_count_pairs(sim->stepper) : 0,
                          amc_space_count_contacts(sim->space)};
    if (progress->cycle <=
        atomic_load_explicit(&handoff->contacts_wanted_until, memory_order_relaxed))
        publish_contacts(sim, publication);
}

uint64_t amc_finish_hash(const amc_simulation *simulation, unsigned buffer) {
    const amc_body_publication *publication =
        &((const amc_physics_handoff *)simulation)->publications[buffer];
    uint64_t hash = 0;
    for (size_t i = 0; i < publication->entries.count; i++) {
        const amc_published_body *entry = &publication->entries.items[i];
        if (entry->is_unhashed) hash += amc_motion_hash(&entry->motion);
    }
    return hash;
}
