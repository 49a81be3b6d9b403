#include "stepper/solver/body_table.h"

#include "stepper/simd/prefetch.h"

bool amc_body_table_reset(amc_body_table *table, size_t max_bodies) {
    size_t count = AMC_FIRST_BODY + max_bodies;
    table->all.count = table->mixed.count = 0;
    if (!amc_array_reserve(AMC_SCRATCH, &table->all, count) ||
        !amc_array_reserve(AMC_SCRATCH, &table->starts, count) ||
        !amc_array_reserve(AMC_SCRATCH, &table->storage, count + 2))
        return false;
    table->bodies = amc_align_to_cache_line(table->storage.items);
    table->bodies[AMC_ZERO_BODY] = (amc_solver_body){0};
    table->all.items[AMC_ZERO_BODY].write_id = AMC_SINK_BODY;
    table->all.count = AMC_FIRST_BODY;
    return true;
}

bool amc_body_table_reserve_mixed(amc_body_table *table, size_t max_bodies) {
    size_t count = max_bodies < table->all.capacity ? max_bodies : table->all.capacity;
    return amc_array_reserve(AMC_SCRATCH, &table->mixed, count);
}

void amc_body_table_free(amc_body_table *table) {
    amc_array_free(&table->all);
    amc_array_free(&table->starts);
    amc_array_free(&table->storage);
    amc_array_free(&table->mixed);
}

void amc_body_table_truncate(amc_body_table *table, size_t kept) {
    while (table->all.count > kept) amc_set_solver_id(table->all.items[--table->all.count].body, 0);
}

static amc_solver_velocity velocity_of(cpVect velocity, double spin, double inverse) {
    return (amc_solver_velocity){(float)velocity.x, (float)velocity.y, (float)spin, (float)inverse};
}

AMC_PREFETCHER void prefetch_body(const amc_body_table *table, size_t id) {
    if (id < table->all.count) amc_prefetch(table->all.items[id].body, sizeof(cpBody));
}

void amc_body_table_load(amc_body_table *table) {
    for (size_t i = AMC_FIRST_BODY; i < table->all.count; i++) {
        prefetch_body(table, i + AMC_FAR_AHEAD);
        const cpBody *body = table->all.items[i].body;
        table->starts.items[i] = velocity_of(body->v, body->w, body->i_inv);
        table->bodies[i] =
            (amc_solver_body){.change = velocity_of(cpvzero, 0, body->m_inv),
                              .bias = velocity_of(body->v_bias, body->w_bias, body->i_inv)};
    }
}

void amc_body_table_mark_mixed(amc_body_table *table, const cpBody *body) {
    uint32_t id = amc_is_asleep(body) ? 0 : amc_solver_id_of(body);
    if (!id) return;
    amc_table_entry *entry = &table->all.items[id];
    if (entry->mixed || entry->write_id == AMC_SINK_BODY) return;
    AMC_ASSERT(table->mixed.count < table->mixed.capacity);
    entry->mixed = true;
    table->mixed.items[table->mixed.count++] = (amc_mixed_body){id, body->v, body->w};
}

/* A solve that has overflowed leaves the body as it was. */
static inline void store_velocity(cpBody *body, const amc_solver_body *solved, cpVect start,
                                  double start_spin) {
    amc_solver_velocity change = solved->change, bias = solved->bias;
    if (!isfinite((change.x + change.y) + (change.spin + bias.x) + (bias.y + bias.spin))) return;
    body->v = cpvadd(start, cpv((double)change.x, (double)change.y));
    body->w = start_spin + (double)change.spin;
    body->v_bias = cpv((double)bias.x, (double)bias.y);
    body->w_bias = (double)bias.spin;
}

void amc_body_table_store_mixed(const amc_body_table *table) {
    for (size_t i = 0; i < table->mixed.count; i++) {
        const amc_mixed_body *mixed = &table->mixed.items[i];
        store_velocity(table->all.items[mixed->id].body, &table->bodies[mixed->id], mixed->start,
                       mixed->start_spin);
    }
}

void amc_body_table_load_mixed(amc_body_table *table) {
    for (size_t i = 0; i < table->mixed.count; i++) {
        const amc_mixed_body *mixed = &table->mixed.items[i];
        const cpBody *body = table->all.items[mixed->id].body;
        table->bodies[mixed->id] =
            (amc_solver_body){.change = velocity_of(cpvsub(body->v, mixed->start),
                                                    body->w - mixed->start_spin, body->m_inv),
                              .bias = velocity_of(body->v_bias, body->w_bias, body->i_inv)};
    }
}

void amc_body_table_store(amc_body_table *table) {
    for (size_t i = AMC_FIRST_BODY; i < table->all.count; i++) {
        prefetch_body(table, i + AMC_FAR_AHEAD);
        const amc_table_entry *entry = &table->all.items[i];
        AMC_ASSERT(amc_solver_id_of(entry->body) == i);
        amc_set_solver_id(entry->body, 0);
        /* A mixed body has its velocity already: Chipmunk's functions had the last word. */
        if (entry->mixed || entry->write_id == AMC_SINK_BODY) continue;
        store_velocity(entry->body, &table->bodies[i], entry->body->v, entry->body->w);
    }
    table->all.count = 0;
}
