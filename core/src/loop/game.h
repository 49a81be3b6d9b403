/* The game is all the state of core that decides what happens next. It lives in the Application's
 * heap, as does all that it points to, apart from the parts of the Application that never move. */
#ifndef AMC_LOOP_GAME_H
#define AMC_LOOP_GAME_H

#include "world/tick.h"
#include "world/world.h"

typedef struct amc_game {
    /* These belong to the main thread. */
    amc_world world;
    amc_input input;
    amc_rng random;
    /* These are the number of frames that have begun, and the sum of their dt. */
    uint64_t frames;
    double seconds;
    /* `sent_clock` is `clock` as it was last sent to the ticks. */
    amc_game_clock clock, sent_clock;
    /* This is set if the game was halted when the running frame began. */
    bool began_halted;

    amc_handoff handoff;
    amc_tick tick;
} amc_game;

/* Makes a game in the context's heap, and links the context to it. Returns null when out of
 * memory. */
amc_game *amc_game_new(amc_context *context, amc_app *app);

/* Frees the game, and destroys its simulation if it has one. */
void amc_game_free(amc_game *game);

/* Readies the handoff and the tick for a simulation. */
void amc_game_attach(amc_game *game, amc_simulation *simulation);

/* Hands the frame's input, commands and removals to the ticks as one commit. A simulation must be
 * attached. */
void amc_game_commit(amc_game *game);

#endif
