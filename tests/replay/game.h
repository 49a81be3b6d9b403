/* A game in which everything depends on everything: each side folds all that it can see into a
 * digest, and passes that to the other. Its simulation is that digest alone, with no floating-point
 * arithmetic, so that the samples replay on any machine. Changing what it folds outdates those
 * files, which are kept for good: add a hook here and leave the rest. */
#ifndef AMC_TESTS_REPLAY_GAME_H
#define AMC_TESTS_REPLAY_GAME_H

#include "support/fake_display.h"
#include "support/fixture.h"

#include <amc/tick.h>

typedef struct game_result {
    uint64_t main_digest, tick_digest;
    amc_status status;
    /* These count what came up, so that a test can tell that its run was worth replaying. */
    int posts, presses, paused_frames, frames_without_a_tick, frames_with_several;
    /* These do the same for a game with a profile. */
    int edits, rebindings, jumps;
    bool has_loaded;
} game_result;

typedef struct game {
    amc_settings settings;
    /* Seeds what amc cannot foresee: input, posts, and how long frames and ticks take. */
    uint64_t luck;
    /* If this is set, the game runs on the system's clock in place of the driven one. */
    bool system_clock;
    bool window;
    /* These hooks are optional, and are called last in each update and in each tick. */
    void (*on_update)(struct game *self);
    void (*on_tick)(struct game *self, uint64_t tick);
    /* If this is set, the player also has a typed name and a binding, which are kept in a save. The
     * saves are in memory, unless the settings name a folder. */
    bool has_profile;

    game_result result;
    fake_display display;
} game;

/* This can be `on_update`. It takes a snapshot and restores it, where the step allows that. */
void game_restore_at_once(game *self);

/* Runs the game to its end, and returns the exit status. */
int game_run(game *self);

/* Describes the game, for a test that runs the frames itself. */
amc_app_desc game_desc(game *self);

/* Records `frames` frames on the driven real clock. The run must succeed. */
game_result game_record(const char *path, uint64_t frames);

void assert_same_run(const game_result *a, const game_result *b);

#endif
