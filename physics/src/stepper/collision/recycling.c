/* Settles the candidates that can be judged from their shapes' states alone: balls that stay apart,
 * and contacts whose shapes have barely moved against each other. */
#include "stepper/collision/pair_view.h"
#include "stepper/simd/prefetch.h"

/* Each contact's points are found afresh at least once in so many steps, in case a shape has been
 * changed in a way that its fingerprint does not show. */
enum { MAX_RECYCLED_STEPS = 64 };

/* The distance between two points falls no faster than it does at first. */
static inline bool balls_stay_apart(const amc_collision *collision, const amc_shape_state *a,
                                    const amc_shape_state *b) {
    double nearest = (double)(a->ball_radius + b->ball_radius);
    if (nearest == HUGE_VAL) return false;
    nearest = nearest * (1 + 1e-6) + AMC_PARTING_GAP * collision->slop;
    cpVect offset = cpvsub(b->centre, a->centre);
    cpVect velocity = {(double)(b->velocity_x - a->velocity_x),
                       (double)(b->velocity_y - a->velocity_y)};
    double squared = cpvlengthsq(offset);
    if (squared <= nearest * nearest) return false;
    return squared + cpfmin(cpvdot(offset, velocity), 0) * collision->dt > nearest * sqrt(squared);
}

void amc_inspect_candidates(const amc_collision *collision) {
    amc_narrow_phase *narrow = collision->narrow;
    const amc_proxy *proxies = collision->proxies->all.items;
    amc_shape_state *states = collision->states->all.items;
    const amc_pair *active = collision->pairs->active.items;
    uint32_t *candidates = narrow->culled.candidates.items;
    uint32_t *ids = collision->lists->to_inspect.items, now = collision->states->now;
    size_t kept = 0, id_count = 0;
    for (size_t i = 0, count = narrow->culled.candidates.count; i < count; i++) {
        if (i + AMC_FAR_AHEAD < count) {
            amc_prefetch(&states[active[candidates[i + AMC_FAR_AHEAD]].a], sizeof *states);
            amc_prefetch(&states[active[candidates[i + AMC_FAR_AHEAD]].b], sizeof *states);
        }
        const amc_pair *pair = &active[candidates[i]];
        if (balls_stay_apart(collision, &states[pair->a], &states[pair->b]) &&
            (proxies[pair->a].role | proxies[pair->b].role) == AMC_ROLE_AWAKE) {
            narrow->separated.items[narrow->separated.count] = candidates[i];
            narrow->separated.count += pair->arbiter != NULL;
            continue;
        }
        candidates[kept++] = candidates[i];
        for (int side = 0; side < 2; side++) {
            uint32_t id = ids[id_count] = side ? pair->b : pair->a;
            id_count += states[id].inspected_at != now;
            states[id].inspected_at = now;
        }
    }
    narrow->culled.candidates.count = kept;
    amc_shape_states_inspect(collision->states, collision->proxies, ids, id_count);
}

/* Brings a contact's separations up to date, unless its shapes have moved too far or parted. */
static inline bool update_separations(const amc_collision *collision, amc_soft_contact *contact,
                                      const amc_shape_state *a, const amc_shape_state *b) {
    cpVect moved = cpvsub(cpvsub(b->centre, a->centre), contact->offset);
    float x = (float)moved.x, y = (float)moved.y;
    float turn_a = (float)(a->angle - contact->angle_a);
    float turn_b = (float)(b->angle - contact->angle_b);
    float distance = fabsf(x) + fabsf(y) + fabsf(turn_a) * a->reach + fabsf(turn_b) * b->reach;
    if (!(distance < (float)(AMC_RECYCLING_DISTANCE * collision->slop))) return false;

    amc_contact_rows *rows = &contact->rows;
    float along = x * rows->normal_x + y * rows->normal_y;
    for (int i = 0; i < 2; i++) {
        struct amc_contact_point_row *point = &rows->points[i];
        point->separation =
            contact->separations[i] + along + point->lever_b * turn_b - point->lever_a * turn_a;
    }
    amc_hide_depth(collision, contact, a, b);
    return rows->points[0].separation <= (float)(AMC_PARTING_GAP * collision->slop);
}

/* A joint between two bodies may have been told to keep them apart, which no fingerprint shows. */
static inline bool recycle(const amc_collision *collision, const amc_pair *pair,
                           const amc_shape_state *a, const amc_shape_state *b) {
    amc_soft_contact *contact = amc_last_contact(collision, pair, a, b);
    return amc_can_keep(collision, contact, a, b) && !(a->has_joints & b->has_joints) &&
           (pair->slot / 16 + collision->age) % MAX_RECYCLED_STEPS != 0 &&
           update_separations(collision, contact, a, b);
}

void amc_recycle_contacts(const amc_collision *collision, size_t first, size_t end) {
    const uint32_t *candidates = collision->narrow->culled.candidates.items;
    amc_pair *active = collision->pairs->active.items;
    const amc_shape_state *states = collision->states->all.items;
    amc_collision_lists *lists = collision->lists;
    for (size_t i = first; i < end; i++) {
        if (i + AMC_FAR_AHEAD < end) {
            __builtin_prefetch(&active[candidates[i + AMC_FAR_AHEAD]]);
            const amc_pair *soon = &active[candidates[i + AMC_AHEAD]];
            amc_prefetch(&collision->table->contacts.items[soon->slot], sizeof(amc_soft_contact));
            __builtin_prefetch(&collision->table->last_used.items[soon->slot]);
        }
        amc_pair *pair = &active[candidates[i]];
        const amc_shape_state *a = &states[pair->a], *b = &states[pair->b];
        if (pair->arbiter && recycle(collision, pair, a, b)) {
            amc_keep_contact(collision, pair, a, b);
        } else {
            lists->to_collide.items[lists->to_collide.count] = candidates[i];
            lists->to_collide.count += (pair->arbiter != NULL) | !a->group | (a->group != b->group);
        }
    }
}
