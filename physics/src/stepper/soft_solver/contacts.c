#include "stepper/soft_solver/contacts.h"

#include "stepper/chipmunk/arbiters.h"
#include "stepper/collision/continuous.h"
#include "stepper/simd/prefetch.h"

/* A shape's state remembers its body's id, so most contacts visit no cpBody. */
static inline uint32_t solver_id_of(amc_shape_state *state, amc_body_table *table) {
    if (!state->solver_id && !amc_is_asleep(state->body))
        state->solver_id = amc_body_table_add(table, state->body);
    return state->solver_id;
}

static void note_landing(amc_soft_solver *solver, uint32_t plan) {
    amc_colouring *colouring = &solver->contacts;
    if (colouring->out_of_memory || colouring->plans.items[plan].has_landing) return;
    colouring->plans.items[plan].has_landing = true;
    colouring->out_of_memory = !amc_array_push(AMC_SCRATCH, &solver->landings, plan);
}

bool amc_soft_contacts_plan(amc_soft_solver *solver, const amc_collision *collision) {
    amc_body_table *table = &solver->table;
    amc_listed_contact *listed = collision->lists->contacts.items;
    amc_shape_state *states = collision->states->all.items;
    bool has_elastic = false, has_post_solve = false;
    solver->landings.count = 0;
    amc_colouring_begin(&solver->contacts, table);
    for (size_t i = 0, count = collision->lists->contacts.count; i < count; i++) {
        if (i + AMC_AHEAD < count) {
            const cpBody *soon = states[listed[i + AMC_AHEAD].b].body;
            amc_prefetch_field(soon, offsetof(cpBody, m_inv), offsetof(cpBody, m_inv) + 1);
            amc_prefetch_field(soon, offsetof(cpBody, sleeping),
                               offsetof(cpBody, sleeping.next) + 1);
        }
        struct amc_contact_traits traits = listed[i].traits;
        uint32_t a = solver_id_of(&states[listed[i].a], table);
        uint32_t b = solver_id_of(&states[listed[i].b], table);
        table->all.items[a].is_supported |= traits.is_loaded;
        table->all.items[b].is_supported |= traits.is_loaded;
        amc_form form = traits.has_two_points ? AMC_FORM_TWO_POINTS : AMC_FORM_ONE_POINT;
        listed[i].location = amc_colouring_add(&solver->contacts, table, a, b, listed[i].slot, form,
                                               traits.is_elastic);
        if (traits.is_predicted &&
            !(states[listed[i].a].is_dynamic & states[listed[i].b].is_dynamic))
            note_landing(solver, listed[i].location / AMC_LANES);
        has_elastic |= traits.is_elastic;
        has_post_solve |= traits.has_post_solve;
    }
    solver->has_elastic = has_elastic;
    solver->has_post_solve = has_post_solve;
    return amc_colouring_end(&solver->contacts);
}

static inline float total_of(const amc_soft_row *row, uint32_t lane) {
    return row->total[lane] + row->impulse[lane];
}

/* The points share the friction by their loads. An impulse that has overflowed is not carried into
 * the next step. Returns the whole load. */
static inline __attribute__((always_inline)) float
store_contact(amc_soft_contact *contact, struct cpContact *points,
              const amc_soft_contact_batch *batch, uint32_t lane, int point_count) {
    static const amc_soft_contact_batch nothing;
    const amc_soft_point *solved = batch->points;
    float load =
        total_of(&solved[0].row, lane) + (point_count == 2 ? total_of(&solved[1].row, lane) : 0);
    if (!(load + fabsf(total_of(&batch->tangent, lane)) < INFINITY)) {
        batch = &nothing;
        load = 0;
    }
    float friction = total_of(&batch->tangent, lane);
    contact->rows.tangent.impulse = batch->tangent.impulse[lane];
    for (int i = 0; i < point_count; i++) {
        const amc_soft_row *row = &batch->points[i].row;
        float share = point_count == 1 ? 1 : load > 0 ? total_of(row, lane) / load : 0;
        contact->rows.points[i].impulse = row->impulse[lane];
        points[i].jnAcc = (double)total_of(row, lane);
        points[i].jtAcc = (double)(friction * share);
        if (!contact->is_new) continue;
        points[i].nMass = (double)row->mass[lane];
        points[i].tMass = (double)batch->tangent.mass[lane];
    }
    contact->is_new = false;
    if (point_count == 2 && contact->shown_count == 1 && points[1].jnAcc > 0)
        contact->arbiter->count = contact->shown_count = 2;
    return load;
}

bool amc_soft_contacts_store(const amc_collision *collision, const amc_soft_work *work,
                             size_t first, size_t end) {
    const amc_contact_table *table = collision->table;
    const amc_listed_contact *listed = collision->lists->contacts.items;
    bool any_missed = false;
    for (size_t i = first; i < end; i++) {
        if (i + AMC_FAR_AHEAD < end) {
            uint32_t slot = listed[i + AMC_FAR_AHEAD].slot;
            amc_prefetch(&table->contacts.items[slot], sizeof(amc_soft_contact));
            __builtin_prefetch(&amc_points_at(table, slot)[0].jnAcc);
            __builtin_prefetch(&amc_points_at(table, slot)[1].jnAcc);
            uint32_t location = listed[i + AMC_FAR_AHEAD].location;
            const amc_soft_contact_batch *soon =
                &work->contact_batches[work->contact_places[location / AMC_LANES]];
            __builtin_prefetch(&soon->tangent.total);
            __builtin_prefetch(&soon->points[0].row.total);
            __builtin_prefetch(&soon->points[1].row.total);
        }
        amc_soft_contact *contact = &table->contacts.items[listed[i].slot];
        struct cpContact *points = amc_points_at(table, listed[i].slot);
        const amc_soft_contact_batch *batch =
            &work->contact_batches[work->contact_places[listed[i].location / AMC_LANES]];
        uint32_t lane = listed[i].location % AMC_LANES;
        float load = contact->point_count == 2 ? store_contact(contact, points, batch, lane, 2)
                                               : store_contact(contact, points, batch, lane, 1);
        if (contact->is_predicted) {
            contact->is_predicted = load == 0;
            any_missed |= contact->is_predicted;
        }
        if (collision->sweeps_again &&
            (collision->states->any_bullet ||
             contact->rows.points[0].separation < (float)-collision->slop))
            amc_continuous_check_contact(collision, &listed[i]);
    }
    return any_missed;
}

/* The space's arbiters are those of the listed contacts, in the same order. */
void amc_soft_contacts_drop_missed(const amc_collision *collision) {
    cpArray *arbiters = collision->space->arbiters;
    arbiters->num = 0;
    for (size_t i = 0; i < collision->lists->contacts.count; i++) {
        const amc_listed_contact *listed = &collision->lists->contacts.items[i];
        if (collision->table->contacts.items[listed->slot].is_predicted)
            amc_arbiter_miss(listed->arbiter);
        else
            arbiters->arr[arbiters->num++] = listed->arbiter;
    }
}
