/* A grid's sensors of one kind act as one: a shape begins to touch them as it enters the first of
 * their pieces, and ceases as it leaves the last. So one pool of water is entered once, however it
 * is cut up. The same goes for a body's own sensor on solid cells.
 *
 * Begins are sent before ends, so the count does not reach zero between two pieces. */
#ifndef AMC_TICK_GRID_SENSORS_H
#define AMC_TICK_GRID_SENSORS_H

#include "handoff/events.h"

/* A visit is one shape's contact with one kind of a grid. It is listed by that shape's sim body. */
typedef struct amc_sensor_visit {
    const amc_shared_body *grid;
    uint32_t kind, shape_number, piece_count;
    /* This is the index of the next visit in its list plus one, or zero. */
    uint32_t next;
    /* The begin that was sent had this serial. */
    uint64_t serial;
} amc_sensor_visit;

typedef struct amc_sensor_visits {
    AMC_ARRAY(amc_sensor_visit) all;
    /* This starts the list of the free entries. */
    uint32_t first_free;
} amc_sensor_visits;

struct amc_physics_world;

/* Counts a begin or an end, and returns whether it is to be sent. An end that is sent is given the
 * serial of the begin that was. */
bool amc_count_sensor_visit(struct amc_physics_world *sim, amc_contact_event *event);

#endif
