/* The tick is the state of the tick side, and the handle that its hooks are given. */
#ifndef AMC_WORLD_TICK_H
#define AMC_WORLD_TICK_H

#include "context/context.h"
#include "context/game_clock.h"
#include "handoff/handoff.h"
#include "input/input.h"

#include <amc/internal/tick.h>

/* The tick belongs to the physics thread from the first commit on. */
struct amc_tick {
    amc_context *context;
    amc_handoff *handoff;
    /* This is the Control whose hook is running, or null between hooks. */
    const amc_control_tick_side *running;
    /* These list the attached tick sides in the order added: all of them, those with a `refresh`,
     * and those with a `state` block. */
    amc_list attached, refreshers, publishers;

    amc_progress progress;
    /* So many ticks came before the episode; see amc_episode. */
    uint64_t ticks_before;
    /* While this is set, cycles only carry commands. */
    bool is_resetting;
    /* A tick lasts this many seconds. */
    double dt;
    amc_game_clock clock;
    /* The event queue's `pushed` had this value when the cycle began. */
    uint64_t events_before;

    amc_tick_input_state input;
    amc_rng random;
};

#endif
