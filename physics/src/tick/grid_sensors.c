#include "tick/grid_sensors.h"

#include "tick/physics_world.h"
#include "tick/sim_bodies.h"

static bool is_a_grid(const amc_shared_body *shared) {
    return shared && shared->grid;
}

static bool begin_visit(amc_physics_world *sim, uint32_t *first, amc_sensor_visit visit) {
    amc_sensor_visits *visits = &sim->contacts.sensor_visits;
    if (!visits->first_free) {
        if (!amc_array_push(sim->heap, &visits->all, (amc_sensor_visit){0}))
            return amc_tick_out_of_memory();
        visits->first_free = (uint32_t)visits->all.count;
    }
    uint32_t taken = visits->first_free;
    visits->first_free = visits->all.items[taken - 1].next;
    visit.next = *first;
    visits->all.items[taken - 1] = visit;
    *first = taken;
    return true;
}

static void end_visit(amc_sensor_visits *visits, uint32_t *link) {
    uint32_t ended = *link;
    *link = visits->all.items[ended - 1].next;
    visits->all.items[ended - 1].next = visits->first_free;
    visits->first_free = ended;
}

bool amc_count_sensor_visit(amc_physics_world *sim, amc_contact_event *event) {
    size_t side = is_a_grid(event->bodies[1]);
    if (!event->sensor || !is_a_grid(event->bodies[side]) || !event->bodies[!side]) return true;
    amc_sensor_visits *visits = &sim->contacts.sensor_visits;
    amc_sensor_visit wanted = {event->bodies[side], event->shapes[side], event->shapes[!side], 1,
                               .serial = event->serial};
    uint32_t *first = &amc_sim_body_of(sim, event->bodies[!side]->cp)->first_visit;
    for (uint32_t *link = first; *link; link = &visits->all.items[*link - 1].next) {
        amc_sensor_visit *visit = &visits->all.items[*link - 1];
        if (visit->grid != wanted.grid || visit->kind != wanted.kind ||
            visit->shape_number != wanted.shape_number)
            continue;
        visit->piece_count = event->begins ? visit->piece_count + 1 : visit->piece_count - 1;
        if (visit->piece_count) return false;
        event->serial = visit->serial;
        end_visit(visits, link);
        return true;
    }
    return event->begins && begin_visit(sim, first, wanted);
}
