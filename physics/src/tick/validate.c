#include "tick/validate.h"

#include "tick/activity.h"
#include "tick/drives.h"
#include "tick/physics_world.h"
#include "tick/sim_bodies.h"

/* What the sim bodies add up to. */
typedef struct totals {
    size_t bodies, bullets, shapes, active, settling, drives;
    uint64_t resting_hash;
} totals;

static bool sim_body_is_valid(const amc_physics_world *sim, const amc_sim_body *sim_body) {
    const amc_shared_body *shared = sim_body->shared;
    bool has_work = sim_body->remove_pending || sim_body->removed_by_hook ||
                    sim_body->static_pending || sim_body->needs_finite_check;
    bool awake = !sim_body->is_static && !sim_body->sleeping;
    return shared->cp == sim_body->cp && amc_sim_body_of(sim, sim_body->cp) == sim_body &&
           cpBodyGetSpace(sim_body->cp) == sim->space && !has_work &&
           (sim_body->active || !awake) && !(sim_body->active && sim_body->settling) &&
           sim_body->drive <= sim->drives.count &&
           (!sim_body->drive || sim->drives.items[sim_body->drive - 1].shared == shared);
}

static void add_up(totals *sum, const amc_sim_body *sim_body) {
    sum->bodies++;
    sum->bullets += sim_body->is_bullet;
    sum->shapes += amc_shape_count_of(sim_body->shared);
    sum->active += sim_body->active;
    sum->settling += sim_body->settling;
    sum->drives += sim_body->drive != 0;
    if (!sim_body->active) sum->resting_hash += amc_motion_hash(&sim_body->motion);
}

static bool lists_hold_flagged_bodies(const amc_physics_world *sim) {
    for (size_t i = 0; i < sim->active.count; i++) {
        if (!amc_active_at(sim, i)->active) return false;
    }
    for (size_t i = 0; i < sim->settling.count; i++) {
        if (!sim->bodies.items[sim->settling.items[i]].settling) return false;
    }
    return sim->active.capacity >= sim->bodies.count &&
           sim->settling.capacity >= sim->bodies.count &&
           sim->scratch->body_batch.capacity >= sim->bodies.count;
}

static bool free_list_is_valid(const amc_physics_world *sim) {
    size_t left = sim->bodies.count - sim->body_count;
    for (uint32_t next = sim->first_free; next; next = sim->bodies.items[next - 1].next_free) {
        if (!left-- || next > sim->bodies.count || sim->bodies.items[next - 1].cp) return false;
    }
    return left == 0;
}

bool amc_physics_world_is_valid(const amc_physics_world *sim) {
    totals sum = {0};
    for (size_t i = 0; i < sim->bodies.count; i++) {
        const amc_sim_body *sim_body = &sim->bodies.items[i];
        if (sim_body->cp ? !sim_body_is_valid(sim, sim_body)
                         : sim_body->active || sim_body->settling)
            return false;
        if (sim_body->cp) add_up(&sum, sim_body);
    }
    return sum.bodies == sim->body_count && sum.bullets == sim->bullet_count &&
           sum.shapes == sim->shape_count && sum.active == sim->active.count &&
           sum.settling == sim->settling.count && sum.drives == sim->drives.count &&
           sum.resting_hash == sim->resting_hash && lists_hold_flagged_bodies(sim) &&
           free_list_is_valid(sim);
}
