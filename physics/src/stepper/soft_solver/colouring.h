/* Graph colouring for the sub-steps: contacts or joints are coloured so that no two of a colour
 * move the same body, and those of one colour and one form are put into batches. Each takes the
 * lowest colour that is free, which makes few colours and full batches. One whose bodies have no
 * colour left is a batch by itself, and is solved after all the others. */
#ifndef AMC_STEPPER_SOFT_SOLVER_COLOURING_H
#define AMC_STEPPER_SOFT_SOLVER_COLOURING_H

#include "stepper/soft_solver/batches.h"
#include "stepper/solver/body_table.h"

typedef struct amc_colouring {
    AMC_ARRAY(amc_batch_plan) plans;
    /* The plans lie as they were filled, and the batches by colour, as they are solved. `order`
     * leads from a batch to its plan, and `places` back. */
    AMC_ARRAY(uint32_t) order, places;
    /* These are the locations of the next free lanes. A multiple of AMC_LANES means that there is
     * none. */
    uint32_t open[AMC_COLOURS + 1][AMC_FORM_COUNT];
    bool out_of_memory;
} amc_colouring;

/* Empties the batches, and frees every body's colours. */
void amc_colouring_begin(amc_colouring *colouring, amc_body_table *table);

/* Adds a batch. Returns false when out of memory. */
bool amc_colouring_open(amc_colouring *colouring, amc_form form, int colour);

/* Puts an item between two solver ids into a batch. Returns its *location*, which is its plan's
 * index times AMC_LANES, plus the lane. */
static inline uint32_t amc_colouring_add(amc_colouring *colouring, amc_body_table *table,
                                         uint32_t a, uint32_t b, uint32_t item, amc_form form,
                                         bool has_extras) {
    amc_table_entry *first = &table->all.items[a], *second = &table->all.items[b];
    uint32_t unused = ~(first->colours | second->colours), bit = unused & -unused;
    int colour = unused ? __builtin_ctz(unused) : AMC_COLOURS;
    first->colours |= first->write_id != AMC_SINK_BODY ? bit : 0;
    second->colours |= second->write_id != AMC_SINK_BODY ? bit : 0;

    uint32_t *open = &colouring->open[colour][form], location = *open;
    if (location % AMC_LANES == 0) {
        location = (uint32_t)colouring->plans.count * AMC_LANES;
        if (!amc_colouring_open(colouring, form, colour)) return 0;
    }
    *open = unused ? location + 1 : 0;
    amc_batch_plan *plan = &colouring->plans.items[location / AMC_LANES];
    uint32_t lane = location % AMC_LANES;
    amc_body_table_fill_lane(table, &plan->ids, lane, a, b);
    plan->items[lane] = item;
    plan->count = (uint8_t)(lane + 1);
    if (has_extras) plan->has_extras = true;
    return location;
}

/* Lists the batches by colour. Returns false if memory has run out since the beginning. */
bool amc_colouring_end(amc_colouring *colouring);

void amc_colouring_free(amc_colouring *colouring);

#endif
