#include "tick/grid_sensors.h"

#include "tick/physics_world.h"

typedef struct visit {
    uint64_t serial;
    size_t piece_count;
} visit;

static bool is_a_grid(const amc_shared_body *shared) {
    return shared && shared->grid;
}

bool amc_count_sensor_visit(amc_heap *heap, amc_table *visits, amc_contact_event *event) {
    size_t side = is_a_grid(event->bodies[1]);
    if (!event->sensor || !is_a_grid(event->bodies[side]) || !event->bodies[!side]) return true;
    uintptr_t key[] = {(uintptr_t)event->bodies[side], event->shapes[side],
                       (uintptr_t)event->bodies[!side], event->shapes[!side]};
    amc_table_entry *entry = amc_table_insert(heap, visits, key, sizeof key);
    if (entry && !entry->value) entry->value = amc_allocate(heap, sizeof(visit));
    if (!entry || !entry->value) return amc_tick_out_of_memory();

    visit *counted = entry->value;
    if (event->begins) {
        if (counted->piece_count++) return false;
        counted->serial = event->serial;
    } else {
        if (--counted->piece_count) return false;
        event->serial = counted->serial;
        amc_free(counted);
        amc_table_remove(visits, entry);
    }
    return true;
}
