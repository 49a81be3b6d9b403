/* The game is all the state of core that decides what happens next. It lives in the Application's
 * heap, as does all that it points to, apart from the parts of the Application that never move. */
#ifndef AMC_LOOP_GAME_H
#define AMC_LOOP_GAME_H

#include "world/tick.h"
#include "world/world.h"

/* An episode is the part of the run since the last amc_reset. Programs count time from its start,
 * while recordings, reports and the limits of a run count from the start of the run. */
typedef struct amc_episode {
    /* So many frames and ticks came before it. */
    uint64_t frames_before, ticks_before;
    /* This is the sum of its own frames' dt. */
    double seconds;
    uint64_t seed;
} amc_episode;

typedef struct amc_game {
    /* These belong to the main thread. */
    amc_world world;
    amc_input input;
    amc_rng random;
    /* So many frames have begun, and the latest shows this moment of the simulation. */
    uint64_t frames;
    double drawn_tick;
    amc_episode episode;
    /* This is set if `initialize` added anything that the ticks run, such as a body or a hook. */
    bool had_scene_at_first;
    /* The next frame is to commit what waits before it orders its tick. */
    bool commits_early;
    /* `sent_clock` is `clock` as it was last sent to the ticks. */
    amc_game_clock clock, sent_clock;
    /* This is set if the game was halted when the running frame began. */
    bool began_halted;
    /* These are the add-ons whose data is state. The game never looks inside them. */
    struct amc_addon_entry *addons;

    /* The program has so many blocks of the heap, which it need not free. Both threads count. */
    atomic_size_t lent_blocks;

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

/* game_input.c has the rest. */

/* Gives the ticks of a simulation that is being attached the input and the actions so far. */
void amc_game_attach_input(amc_game *game);

/* Makes an action, or returns null when out of memory. The ticks learn its name by a command that
 * is queued at once, so that any hook which the program adds next can use it. */
amc_action *amc_game_add_action(amc_game *game, const char *name);

/* Applies the events of the frame that is beginning. */
void amc_game_begin_input(amc_game *game);

/* Queues the frame's input for the ticks. Returns false when out of memory. */
bool amc_game_send_input(amc_game *game);

#endif
