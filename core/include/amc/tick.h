/* What a physics-thread hook can reach. Each of these functions fails outside the hook that was
 * given the tick.
 *
 * Such a hook may also call amc_stop, amc_fail, amc_log, amc_random and the input getters.
 * amc/physics.h adds the bodies and the space. */
#ifndef AMC_TICK_H
#define AMC_TICK_H

#include <amc/handles.h>

AMC_BEGIN_DECLS

/** Returns the number of this tick, counting from 1 at the start and after amc_reset. While the
 * game is paused it stays at the last tick that ran. */
uint64_t amc_tick_number(const amc_tick *tick);

/** Returns the length of a tick in seconds, which is always 1/hz. */
double amc_tick_dt(const amc_tick *tick);

/** Returns the Control's `input` block, which the main thread writes. Fails if it has none. */
const void *amc_tick_input(const amc_tick *tick);

/** Returns the Control's `state` block, which the main thread reads. Fails if it has none. */
void *amc_tick_state(amc_tick *tick);

/** Returns the `local` block of the Control or Manager. Fails if it has none. */
void *amc_tick_local(amc_tick *tick);

/** Returns the Control's owner, or the null handle in a Manager's hook. The physics thread can
 *  compare the handle or send it, but only the main thread can use it. */
amc_controlee amc_tick_controlee(const amc_tick *tick);

/** Copies a message for the Control's `message` hook, which gets it exactly once and in order, in
 *  the first frame that sees this tick. Fails if it has no such hook, past AMC_MAX_MESSAGE_SIZE
 *  bytes, or past `max_events` in one tick. */
bool amc_tick_send(amc_tick *tick, const void *bytes, size_t size);

AMC_END_DECLS

#endif
