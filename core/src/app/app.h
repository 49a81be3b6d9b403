/* One Application, and which one the calling thread is in. */
#ifndef AMC_APP_APP_H
#define AMC_APP_APP_H

#include "app/display.h"
#include "app/mailbox.h"
#include "app/paths.h"
#include "app/signals.h"
#include "base/error.h"
#include "loop/drawn_time.h"
#include "loop/pacer.h"
#include "loop/ticker.h"
#include "profile/profile.h"
#include "replay/tape.h"

#include <amc/app.h>
#include <amc/clock.h>

typedef enum amc_phase {
    AMC_PHASE_INITIALIZING,
    /* Between calls to amc_frame. */
    AMC_PHASE_IDLE,
    AMC_PHASE_UPDATING,
    AMC_PHASE_DRAWING,
    AMC_PHASE_CLOSING
} amc_phase;

/* The main thread's, except that the physics thread reads `settings` and `time`, which are constant
 * by then, and shares what `ticker`, `profile` and `tape` say. */
struct amc_app {
    amc_app_desc desc;
    amc_settings settings;
    const amc_time_source *time;
    amc_bell bell;
    amc_phase phase;
    /* Whether the settings or the command line chose `hz`. */
    bool hz_chosen;
    /* This frame is the last. */
    bool stopping;
    /* From outside the program's logic, such as by closing the window. */
    bool stop_requested;
    atomic_bool failed;
    amc_signal_watch signals;
    amc_paths paths;

    uint64_t frames;
    double seconds;
    amc_time opened_at, first_frame_at, frame_began_at;
    /* From the first frame to this one; in a replay, as recorded. */
    amc_time elapsed;
    amc_game_time game_time;
    uint64_t steps_taken;
    /* The game stood still as this frame began. */
    bool began_halted;
    amc_pacer pacer;
    amc_drawn_time drawn;
    amc_rng random, stalls;

    amc_world world;
    amc_input input;
    amc_inbox inbox;
    /* Null without a renderer. */
    amc_display *display;
    amc_ticker ticker;
    amc_profile profile;
    /* Null unless the run is recorded or replayed; and unless it is replayed. */
    amc_tape *tape;
    amc_player *player;
};

/* `tick` is set while the physics side runs, on whichever thread. */
typedef struct amc_context {
    amc_app *app;
    amc_tick *tick;
} amc_context;

extern _Thread_local amc_context amc_here;

/* This thread's Application. Null, with the error logged, if the phase does not allow the access.
 */
amc_app *amc_app_get(const char *function, amc_access access);

/* Between frames, and in no hook. */
static inline bool amc_app_is_idle(const amc_app *app) {
    return app->phase == AMC_PHASE_IDLE && !amc_in_log_hook();
}

/* amc_open on another time source. */
bool amc_open_on(const amc_app_desc *desc, const amc_time_source *time);

static inline amc_time amc_now(const amc_app *app) {
    return app->time->now(app->time);
}

/* Paused, with no single step to take. */
static inline bool amc_game_is_halted(const amc_app *app) {
    return app->game_time.paused && app->steps_taken == app->game_time.single_steps;
}

/* Marks a place where the threads meet, for `stall_ms`. Either thread. */
void amc_stall_point(amc_app *app);

/* The phases of a frame that closing runs once more. */
void amc_frame_sync(amc_app *app, amc_time now);
void amc_frame_deliver_events(amc_app *app);

/* The whole of --report. False, with the error logged, if it cannot be written. */
bool amc_report_write(const amc_app *app, const char *path);

#endif
