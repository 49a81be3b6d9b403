/* What a physics-thread hook can reach. It may also call amc_stop, amc_fail, amc_log, amc_random
 * and the input getters; amc/physics.h adds the bodies and the space. */
#ifndef AMC_TICK_H
#define AMC_TICK_H

#include <amc/handles.h>

AMC_BEGIN_DECLS

/** Counts from 1. While paused it stays at the last tick run. */
uint64_t amc_tick_number(const amc_tick *tick);

/** Seconds. Always 1/hz. */
double amc_tick_dt(const amc_tick *tick);

/** The Control's blocks. Asking for one that it was not given is an error. */
const void *amc_tick_input(const amc_tick *tick);
void *amc_tick_state(amc_tick *tick);
void *amc_tick_local(amc_tick *tick);

/** The Control's owner, to compare or to send: only the main thread can use it. */
amc_controlee amc_tick_controlee(const amc_tick *tick);

/** Copies a message for the Control's `message` hook: exactly once and in order, in the first frame
 *  that sees this tick. Fails past AMC_MAX_MESSAGE_SIZE, or past `max_events` in one tick. */
bool amc_tick_send(amc_tick *tick, const void *bytes, size_t size);

AMC_END_DECLS

#endif
