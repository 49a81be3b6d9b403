/* A grid's sensors of one kind act as one: a shape begins to touch them as it enters the first of
 * their pieces, and ceases as it leaves the last. So one pool of water is entered once, however it
 * is cut up. Begins are sent before ends, so the count does not reach zero between two pieces. */
#ifndef AMC_TICK_GRID_SENSORS_H
#define AMC_TICK_GRID_SENSORS_H

#include "handoff/events.h"

#include <amc/internal/table.h>

/* Counts a begin or an end in `visits`, and returns whether it is to be sent. An end that is sent
 * is given the serial of the begin that was. */
bool amc_count_sensor_visit(amc_heap *heap, amc_table *visits, amc_contact_event *event);

#endif
