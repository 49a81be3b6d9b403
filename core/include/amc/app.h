/* The Application: a program's hooks, settings and two loops. A thread is in one at a time, its
 * *current* one, so no call needs to name it.
 *
 * Unless its comment says otherwise, every amc function belongs to the main thread, which is the
 * one that has the Application as its current one, and is refused inside a physics-thread hook. A
 * draw hook may read and draw, but not change the world, because it runs only when there is a
 * picture.
 *
 * A call that fails changes nothing, logs why (see amc/log.h), and returns false or a null handle.
 * A getter that fails returns a neutral value, such as zero. */
#ifndef AMC_APP_H
#define AMC_APP_H

#include <amc/options.h>

AMC_BEGIN_DECLS

/** This describes an Application. Any field may be left out. The hooks run on the main thread. */
typedef struct amc_app_desc {
    /** This runs once, inside amc_open. Add the renderer and the first Managers here. */
    void (*initialize)(void *user);
    /** This runs in every frame, paused or not, before any Manager. `dt` is in seconds, and is at
     *  most 0.25 on the real clock. */
    void (*update)(void *user, double dt);
    /** This runs after the last tick and its events, while every object is still there. Save and
     *  report here. */
    void (*closing)(void *user);
    /** This runs last of all, after the cleanup of every Manager. */
    void (*cleanup)(void *user);
    /** This runs for every picture, before any Manager draws. It needs a renderer. */
    void (*draw)(void *user);
    /** This receives each post to the mailbox, before the frame's update. `bytes` lasts for the
     *  call. */
    void (*mail)(void *user, const void *bytes, size_t size);
    /** Every hook above is given this pointer. */
    void *user;

    /** --help shows this name, recordings store it, and the folder of saves has it. The default is
     *  the executable's name. */
    const char *name;
    /** --help shows this line about the program. */
    const char *summary;
    /** Pass on the arguments of `main` here, to give the program amc's options. */
    int argc;
    char **argv;
    /** This lists the program's own options, and ends with one that has a null name. */
    const amc_option *options;
    /** The run uses these settings, except where the command line overrides them. */
    amc_settings settings;
    /** This declares that snapshots hold all of the program's state; see amc/snapshot.h. A replay
     * in a window can then pause, change speed and go back. */
    bool rewindable;
} amc_app_desc;

/** Runs a whole Application: amc_open, then amc_frame until it returns false, then amc_close.
 *  Returns the status for `main`, which is 0, or 1 after a failure, or 2 after a bad option.
 *
 *  SIGINT and SIGTERM stop the run cleanly, with a warning, unless the program has handlers of its
 *  own or sets `no_signal_handlers`. Another signal, a second or more later, ends the process as
 *  usual, even if it comes during a later Application. */
int amc_run(const amc_app_desc *desc);

/** Parses the options and runs `initialize`, and leaves the new Application current. Returns false
 *  if there is nothing to run, as after --help or a bad option; amc_close then gives the status.
 *  Fails if this thread already has a current Application; amc_app_switch sets that aside. */
bool amc_open(const amc_app_desc *desc);

/** Waits until a frame is due, and runs it. Returns false once the Application has stopped. It
 *  cannot be called from a hook. */
bool amc_frame(void);

/** Runs so many frames at once, each of which has its tick *before* its events and updates. So what
 *  was asked before the call acts on the first tick, and on return the getters, `state` blocks and
 *  queries show the last. It never sleeps, and draws only when a picture is due. Returns false once
 *  the Application has stopped. It needs the lockstep clock, and cannot be called from a hook. */
bool amc_step(uint64_t ticks);

/** Empties the Application for a new episode, which then runs as it would in a new Application with
 *  this seed. It removes and cleans up every Controlee and each of the program's own Managers. The
 *  space, both random streams, the pause, and the counts of ticks, frames and seconds start again.
 *  It returns and is refused as amc_step is. Without memory for a new space, it fails the run. */
bool amc_reset(uint64_t seed);

/** Joins the physics thread, writes the files that the settings name, and cleans everything up.
 *  Returns the same status as amc_run. It cannot be called from a hook; use amc_stop there. */
int amc_close(void);

/** Makes this frame the last. In a physics-thread hook it makes that tick the last, and with it the
 *  frame that sees the tick. */
void amc_stop(void);

/** Logs an error, stops as amc_stop does, and makes the status 1. It works on either thread. */
void amc_fail(const char *format, ...) AMC_PRINTF(1, 2);

/** This is a handle to an Application. Any thread may keep it, and it is stale after amc_close. */
typedef struct amc_application {
    uint64_t id;
} amc_application;

/** Returns this thread's current Application, or the null handle if it has none. */
amc_application amc_app_current(void);

/** Sets this thread's current Application aside, if it has one, and makes `next` current, unless
 *  that is the null handle. Any thread may take up an Application that has been set aside, but one
 *  with a window stays with the thread that opened it. Fails from a hook, for a stale handle, and
 *  while `next` is current on another thread. */
bool amc_app_switch(amc_application next);

/** Returns the settings in force. `headless` and `clock` are final once `initialize` has
 *  returned. */
amc_settings amc_app_settings(void);

/** Parses the command line without opening an Application, for a program that reads its options
 *  first and then runs any number of them. It fills in `desc->settings` and the options' targets,
 *  and clears `desc->argc`. Returns false if the program should exit at once with `*status`. */
bool amc_parse_options(amc_app_desc *desc, int *status);

AMC_END_DECLS

#endif
