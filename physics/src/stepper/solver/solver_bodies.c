#include "stepper/solver/solver_bodies.h"

#include "stepper/simd/prefetch.h"

bool amc_slots_reset(amc_slots *slots, size_t most_bodies) {
    size_t count = AMC_FIRST_SLOT + most_bodies;
    slots->all.count = slots->shared.count = 0;
    if (!amc_array_reserve(AMC_SCRATCH, &slots->all, count) ||
        !amc_array_reserve(AMC_SCRATCH, &slots->starts, count) ||
        !amc_array_reserve(AMC_SCRATCH, &slots->storage, count + 2) ||
        !amc_array_reserve(AMC_SCRATCH, &slots->shared, count))
        return false;
    slots->bodies = amc_line_start(slots->storage.items);
    slots->bodies[AMC_SLOT_ZERO] = (amc_solver_body){0};
    slots->all.items[AMC_SLOT_ZERO].write_to = AMC_SLOT_SINK;
    slots->all.count = AMC_FIRST_SLOT;
    return true;
}

void amc_slots_free(amc_slots *slots) {
    amc_array_free(&slots->all);
    amc_array_free(&slots->starts);
    amc_array_free(&slots->storage);
    amc_array_free(&slots->shared);
}

void amc_slots_withdraw(amc_slots *slots, size_t kept) {
    while (slots->all.count > kept) slots->all.items[--slots->all.count].body->sleeping.next = NULL;
}

static amc_slot_motion motion_of(cpVect velocity, double spin, double inverse) {
    return (amc_slot_motion){(float)velocity.x, (float)velocity.y, (float)spin, (float)inverse};
}

AMC_PREFETCHER void prefetch_body(const amc_slots *slots, size_t number) {
    if (number < slots->all.count) amc_prefetch(slots->all.items[number].body, sizeof(cpBody));
}

void amc_slots_load(amc_slots *slots) {
    for (size_t i = AMC_FIRST_SLOT; i < slots->all.count; i++) {
        prefetch_body(slots, i + AMC_FAR_AHEAD);
        const cpBody *body = slots->all.items[i].body;
        slots->starts.items[i] = motion_of(body->v, body->w, body->i_inv);
        slots->bodies[i] = (amc_solver_body){motion_of(cpvzero, 0, body->m_inv),
                                             motion_of(body->v_bias, body->w_bias, body->i_inv)};
    }
}

void amc_slots_share(amc_slots *slots, const cpBody *body) {
    uint32_t number = body->sleeping.root ? 0 : amc_slot_number(body);
    if (!number) return;
    amc_slot *slot = &slots->all.items[number];
    if (slot->shared || slot->write_to == AMC_SLOT_SINK) return;
    slot->shared = true;
    slots->shared.items[slots->shared.count++] = (amc_shared_body){number, body->v, body->w};
}

/* A solve that has overflowed leaves the body as it was. */
static inline void give_velocity(cpBody *body, const amc_solver_body *solved, cpVect start,
                                 double start_spin) {
    amc_slot_motion change = solved->change, bias = solved->bias;
    if (!isfinite((change.x + change.y) + (change.spin + bias.x) + (bias.y + bias.spin))) return;
    body->v = cpvadd(start, cpv((double)change.x, (double)change.y));
    body->w = start_spin + (double)change.spin;
    body->v_bias = cpv((double)bias.x, (double)bias.y);
    body->w_bias = (double)bias.spin;
}

void amc_slots_lend_shared(const amc_slots *slots) {
    for (size_t i = 0; i < slots->shared.count; i++) {
        const amc_shared_body *shared = &slots->shared.items[i];
        give_velocity(slots->all.items[shared->slot].body, &slots->bodies[shared->slot],
                      shared->start, shared->start_spin);
    }
}

void amc_slots_reclaim_shared(amc_slots *slots) {
    for (size_t i = 0; i < slots->shared.count; i++) {
        const amc_shared_body *shared = &slots->shared.items[i];
        const cpBody *body = slots->all.items[shared->slot].body;
        slots->bodies[shared->slot] = (amc_solver_body){
            motion_of(cpvsub(body->v, shared->start), body->w - shared->start_spin, body->m_inv),
            motion_of(body->v_bias, body->w_bias, body->i_inv)};
    }
}

void amc_slots_store(amc_slots *slots) {
    for (size_t i = AMC_FIRST_SLOT; i < slots->all.count; i++) {
        prefetch_body(slots, i + AMC_FAR_AHEAD);
        const amc_slot *slot = &slots->all.items[i];
        slot->body->sleeping.next = NULL;
        /* A shared body has its velocity already: Chipmunk's functions had the last word. */
        if (slot->shared || slot->write_to == AMC_SLOT_SINK) continue;
        give_velocity(slot->body, &slots->bodies[i], slot->body->v, slot->body->w);
    }
    slots->all.count = 0;
}
