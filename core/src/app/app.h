/* One Application: its parts, put together. Only this room sees them all. */
#ifndef AMC_APP_APP_H
#define AMC_APP_APP_H

#include "app/addons.h"
#include "app/paths.h"
#include "base/heap.h"
#include "loop/game.h"
#include "loop/live_source.h"
#include "replay/session.h"
#include "snapshot/store.h"

/* How a physics thread that is crashing gets its cycle into the recording; see recording.c. */
typedef struct amc_crash_watch {
    /* The Application traps crashes, and waits for the recording if `active` is set. */
    bool is_trapping, active;
    /* The crashing thread sets this to the commits that its cycle applied. */
    _Atomic uint64_t commits;
    atomic_bool written;
} amc_crash_watch;

/* This says whether the program wants typed text. It decides only which events a window reports,
 * and those are recorded, so it is not state. */
typedef struct amc_text_demand {
    /* Either thread sets this as it asks, and the next frame clears it. */
    atomic_bool was_asked;
    /* The demand lasts for this many seconds more. */
    double seconds_left;
} amc_text_demand;

typedef struct amc_harness amc_harness;
typedef struct amc_time_travel amc_time_travel;

/* A mark tells a thread from every other that the process has had. None is zero. */
typedef uint64_t amc_thread_mark;
amc_thread_mark amc_this_thread_mark(void);

/* It belongs to the main thread, except where a part says otherwise. */
struct amc_app {
    amc_context context;
    /* This is the id of its handle and of its mailbox; see registry.h. */
    uint64_t id;
    /* The descriptor's `settings` are not kept up to date; those in force are the context's. */
    amc_app_desc desc;
    /* The settings or the command line chose `hz`, so a simulation cannot. */
    bool hz_chosen;

    /* The game is all of core's state, and is in the heap. Nothing else in this struct is state. */
    amc_heap heap;
    amc_game *game;

    amc_ticker ticker;
    amc_pacer pacer;
    /* Once `initialize` has returned, `source` is either `live` or the session's player. */
    amc_live_source live;
    amc_frame_source *source;
    /* These are the time of the running frame, and the sum of every frame's dt. */
    amc_frame_time frame_time;
    double seconds;

    /* This is null without a renderer. */
    amc_display *display;
    /* This is the thread that opened the window, which SDL ties it to, or zero without one. */
    amc_thread_mark window_thread;
    amc_text_demand text_demand;
    amc_addon_entry *addons;
    amc_inbox inbox;
    amc_saves saves;
    amc_interrupt_watch interrupts;
    amc_paths paths;
    /* This is null unless the run is recorded or replayed. */
    amc_replay_session *session;
    amc_crash_watch crash;
    /* Each of these is null until it is needed. */
    amc_snapshot_store *snapshots;
    amc_time_travel *travel;
    /* This is null unless a tool works on the Application. It is set before the first tick. */
    amc_harness *harness;
    amc_time opened_at;
    amc_profile profile;
};

/* Returns how many frames have begun, including those that restores have undone. */
static inline uint64_t amc_frames_in_run(const amc_app *app) {
    return app->game->frames + app->context.offsets.frames;
}

/* Returns the progress that the latest sync saw, with the counts of the run. */
static inline amc_progress amc_seen_in_run(const amc_app *app) {
    return amc_progress_in_run(&app->context, app->game->handoff.seen);
}

/* Does as amc_open, on another time source. */
bool amc_open_on(const amc_app_desc *desc, const amc_time_source *time);

/* These are amc_app_get for a call that belongs between frames. The second also needs lockstep. */
amc_app *amc_app_get_idle(const char *function);
amc_app *amc_app_get_steppable(const char *function);

/* frame.c has the phases of a frame that opening, resetting and closing also run. */
void amc_frame_sync(amc_app *app, amc_time now);
/* The first delivers the mail, and then does as the second. */
void amc_frame_deliver_events(amc_app *app);
void amc_frame_deliver_tick_events(amc_app *app);
void amc_frame_commit(amc_app *app);
/* Commits, and runs a cycle with that commit to its end. It needs lockstep. */
void amc_frame_run_cycle(amc_app *app);

/* Opening calls this after `initialize`, so that later episodes can start as the first did. */
void amc_reset_note_first_scene(amc_game *game);

/* recording.c joins the Application to its replay session. Without --record or --replay, these do
 * nothing. The first logs an error and returns false if the run cannot start. */
bool amc_recording_open(amc_app *app);
void amc_recording_start(amc_app *app);
void amc_recording_take(amc_app *app, amc_record_type type);
/* Writes the cycle of a physics thread that is crashing, and returns whether there is one. */
bool amc_recording_write_crash(amc_app *app);
/* This follows the last hook, which may still have used a save. */
void amc_recording_finish(amc_app *app);
void amc_recording_close(amc_app *app);

/* Has a thread that crashes tell the recording and the harness, whichever there are. */
void amc_recording_trap_crashes(amc_app *app);

#endif
