/* Looks in on running Lua every few milliseconds. That lets the profiler name a slow function, and
 * lets Ctrl-C end an endless loop. Lua runs at full speed in between, which it would not with a
 * hook that stayed set. */
#ifndef SCRIPT_SAMPLER_H
#define SCRIPT_SAMPLER_H

#include <stdbool.h>

/* This is set once the hook that this thread is running has been sampled. */
extern _Thread_local bool script_is_sampled;

void script_start_sampler(void);

void script_forget_sample(void);

/* Call this as each outermost hook ends. */
static inline void script_end_sample(void) {
    if (script_is_sampled) script_forget_sample();
}

#endif
