#include "stepper/soft_solver/colouring.h"

void amc_colouring_begin(amc_colouring *colouring, amc_body_table *table) {
    colouring->plans.count = 0;
    colouring->out_of_memory = false;
    for (size_t id = 0; id < table->all.count; id++) table->all.items[id].colours = 0;
}

bool amc_colouring_open(amc_colouring *colouring, amc_form form, int colour) {
    if (!amc_array_reserve(AMC_SCRATCH, &colouring->plans, colouring->plans.count + 1)) {
        colouring->out_of_memory = true;
        return false;
    }
    amc_batch_plan *plan = &colouring->plans.items[colouring->plans.count++];
    for (int lane = 0; lane < AMC_LANES; lane++) {
        plan->ids.read_a[lane] = plan->ids.read_b[lane] = AMC_ZERO_BODY;
        plan->ids.write_a[lane] = plan->ids.write_b[lane] = AMC_SINK_BODY;
        plan->items[lane] = 0;
    }
    plan->form = (uint8_t)form;
    plan->colour = (uint8_t)colour;
    plan->has_extras = plan->has_landing = false;
    return true;
}

bool amc_colouring_end(amc_colouring *colouring) {
    amc_batch_plan *plans = colouring->plans.items;
    size_t count = colouring->plans.count;
    uint32_t starts[AMC_COLOURS + 2] = {0};
    int last = 0;
    for (size_t i = 0; i < count; i++) {
        starts[plans[i].colour + 1]++;
        colouring->open[plans[i].colour][plans[i].form] = 0;
        if (plans[i].colour > last) last = plans[i].colour;
    }
    if (colouring->out_of_memory ||
        !amc_array_reserve(AMC_SCRATCH, &colouring->order, colouring->plans.capacity) ||
        !amc_array_reserve(AMC_SCRATCH, &colouring->places, colouring->plans.capacity))
        return false;
    for (int colour = 1; colour <= last; colour++) starts[colour] += starts[colour - 1];
    for (uint32_t i = 0; i < count; i++) {
        uint32_t place = colouring->places.items[i] = starts[plans[i].colour]++;
        colouring->order.items[place] = i;
    }
    return true;
}

void amc_colouring_free(amc_colouring *colouring) {
    amc_array_free(&colouring->plans);
    amc_array_free(&colouring->order);
    amc_array_free(&colouring->places);
}
