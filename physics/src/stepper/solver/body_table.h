/* The table of the bodies that batches act on. It lasts for one solve, and a body's index in it is
 * the body's *solver id*.
 *
 * The kernels work on single-precision copies, which are loaded before the iterations and stored
 * after them. A *mixed* body also has a contact or joint that is in no batch, and is solved on the
 * cpBody itself. So its velocity passes to the cpBody and back in every iteration. */
#ifndef AMC_STEPPER_SOLVER_BODY_TABLE_H
#define AMC_STEPPER_SOLVER_BODY_TABLE_H

#include "stepper/chipmunk/bodies.h"
#include "stepper/solver/batches.h"

#include <amc/internal/array.h>

typedef struct amc_table_entry {
    cpBody *body;
    /* This is the body's own id, or the sink's if the body is immovable. */
    uint32_t write_id;
    /* This has a bit for the colour of each of the body's contacts. */
    uint32_t colours;
    /* These are the lowest levels that the body's next contact and next joint may take. */
    uint32_t contact_level, joint_level;
    bool mixed;
    /* Under sub-steps, the first says that the body has a joint or a contact that bears a load, and
     * the second that the space moves it. */
    bool is_supported, is_integrated;
} amc_table_entry;

/* This is a mixed body, with the velocity from which the kernels' change is measured. */
typedef struct amc_mixed_body {
    uint32_t id;
    cpVect start;
    double start_spin;
} amc_mixed_body;

typedef struct amc_body_table {
    AMC_ARRAY(amc_table_entry) all;
    AMC_ARRAY(amc_solver_velocity) starts;
    AMC_ARRAY(amc_solver_body) storage;
    AMC_ARRAY(amc_mixed_body) mixed;
    /* This points into `storage`, at the start of a cache line. */
    amc_solver_body *bodies;
} amc_body_table;

/* Makes room for that many bodies, and empties the table. Returns false when out of memory. */
bool amc_body_table_reset(amc_body_table *table, size_t max_bodies);
void amc_body_table_free(amc_body_table *table);

/* Makes room for that many mixed bodies, or for all. Returns false when out of memory. */
bool amc_body_table_reserve_mixed(amc_body_table *table, size_t max_bodies);

/* Takes out all but the first `kept` entries, so that those bodies stay in double precision. */
void amc_body_table_truncate(amc_body_table *table, size_t kept);

/* Reads the velocities from which the solver starts. */
void amc_body_table_load(amc_body_table *table);

/* Marks a body as mixed, after loading. It does nothing to one that is not in the table. */
void amc_body_table_mark_mixed(amc_body_table *table, const cpBody *body);

/* These pass the mixed bodies' velocities to their cpBody, and take them back. */
void amc_body_table_store_mixed(const amc_body_table *table);
void amc_body_table_load_mixed(amc_body_table *table);

/* Gives every body its new velocity, and takes back its solver id. */
void amc_body_table_store(amc_body_table *table);

/* Returns the solver id of a body that is not asleep, which is added unless it has one. */
static inline uint32_t amc_body_table_add(amc_body_table *table, cpBody *body) {
    uint32_t id = amc_solver_id_of(body);
    if (id) return id;
    AMC_ASSERT(table->all.count < table->all.capacity);
    id = (uint32_t)table->all.count++;
    amc_set_solver_id(body, id);
    table->all.items[id] = (amc_table_entry){body, amc_is_movable(body) ? id : AMC_SINK_BODY};
    return id;
}

static inline void amc_body_table_fill_lane(const amc_body_table *table, amc_batch_ids *ids,
                                            uint32_t lane, uint32_t a, uint32_t b) {
    ids->read_a[lane] = a;
    ids->read_b[lane] = b;
    ids->write_a[lane] = table->all.items[a].write_id;
    ids->write_b[lane] = table->all.items[b].write_id;
}

/* An impulse that has overflowed is not carried into the next step. */
static inline double amc_finite_or_zero(float value) {
    return fabsf(value) < INFINITY ? (double)value : 0;
}

#endif
