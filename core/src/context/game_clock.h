/* The game clock holds the pause, the single steps and the time scale. Each side has a copy: the
 * main thread changes its own, and sends the change to the ticks with its commit. */
#ifndef AMC_CONTEXT_GAME_CLOCK_H
#define AMC_CONTEXT_GAME_CLOCK_H

#include <stdbool.h>
#include <stdint.h>

typedef struct amc_game_clock {
    bool paused;
    double scale;
    /* This counts the single steps that have been asked for over the whole run. */
    uint64_t single_steps;
    /* This counts the single steps that this side has taken or given up. It is the one field that
     * is not sent. */
    uint64_t steps_taken;
} amc_game_clock;

/* Returns whether the game is paused, with no single step left to take. */
static inline bool amc_game_is_halted(const amc_game_clock *clock) {
    return clock->paused && clock->steps_taken >= clock->single_steps;
}

#endif
