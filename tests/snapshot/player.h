/* Somebody who plays the scene with the arrow keys, and quick-saves and quick-loads at random. Each
 * frame and tick takes a random time, so that ticks fall on both sides of every snapshot. */
#ifndef AMC_TESTS_SNAPSHOT_PLAYER_H
#define AMC_TESTS_SNAPSHOT_PLAYER_H

#include "scene.h"
#include "support/fake_display.h"

enum { PLAYER_MOST_FRAMES = 2000 };

typedef struct player {
    amc_settings settings;
    /* The game runs on the system's clock, and not on the driven one. */
    bool has_system_clock;
    /* If this is set, there is a window, and this is called in each of its polls. */
    void (*poll)(struct player *self);
    /* If this is set, it is called last in each update. */
    void (*update)(struct player *self);
    /* The player presses no key. */
    bool is_idle;

    fake_display window;
    /* Time travel puts this back. Each frame of the run leaves its digest in `digests`. */
    struct {
        uint64_t frames;
        int restores;
        amc_snapshot slots[3];
    } run;
    uint64_t digests[PLAYER_MOST_FRAMES + 1];
    /* So many frames have run, however often time travel has gone back. */
    uint64_t frames_simulated;
} player;

/* Runs the game to its end, and returns the exit status. A frame that already has a digest must
 * come to the same again. */
int player_run(player *self);

#endif
