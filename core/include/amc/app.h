/* The Application: one at a time per thread, so that no call needs to name it.
 *
 * Unless it says otherwise, every amc function belongs to the main thread (the one that opened the
 * Application) and is refused inside a physics-thread hook. Draw hooks run only when there is a
 * picture, so they may read and draw, but calls that change the world are refused there. */
#ifndef AMC_APP_H
#define AMC_APP_H

#include <amc/options.h>

AMC_BEGIN_DECLS

typedef struct amc_app_desc {
    void (*initialize)(void *user);
    /** Every frame, paused or not, before any Manager. dt is in seconds, and at most 0.25 on the
     *  real clock. */
    void (*update)(void *user, double dt);
    /** After the last tick and its events, while everything is still there: save and report here.
     */
    void (*closing)(void *user);
    /** Last of all, after every Manager's. */
    void (*cleanup)(void *user);
    /** Every picture, if there is a renderer. */
    void (*draw)(void *user);
    /** A post to the mailbox, before the frame's update. `bytes` lasts for the call. */
    void (*mail)(void *user, const void *bytes, size_t size);
    void *user;

    /** Shown by --help and stored in recordings. Default: the executable's name. */
    const char *name;
    /** A line for --help. */
    const char *summary;
    int argc;
    char **argv;
    /** The program's own options. */
    const amc_option *options;
    amc_settings settings;
} amc_app_desc;

/** amc_open, amc_frame until it is false, amc_close. Returns the status for `main`: 0, 1 after a
 *  failure, or 2 after a bad option. SIGINT and SIGTERM stop it cleanly, with a warning, unless
 *  the program has handlers of its own or sets `no_signal_handlers`. Another, a second or more
 *  later, ends the process as usual, even if it comes during a later Application. */
int amc_run(const amc_app_desc *desc);

/** Parses the options and initialises. False if there is nothing to run, as after --help or a bad
 *  option; amc_close then gives the status. */
bool amc_open(const amc_app_desc *desc);

/** Waits until a frame is due, and runs it. False once the Application has stopped. */
bool amc_frame(void);

/** Joins the physics thread, writes the files asked for, and cleans up. Returns as amc_run. */
int amc_close(void);

/** Makes this frame the last. From a physics-thread hook, it makes that tick the last, and the
 *  frame that sees it. */
void amc_stop(void);

/** Logs an error and stops as amc_stop does, with status 1. Either thread. */
void amc_fail(const char *format, ...) AMC_PRINTF(1, 2);

/** The settings in force. `headless` and `clock` are settled when `initialize` returns. */
amc_settings amc_app_settings(void);

/** For a program that reads its options first, and then runs any number of Applications. Fills
 *  `desc->settings` and the options' targets, and clears `desc->argc`. False if the program should
 *  exit at once with `*status`. Needs no Application. */
bool amc_parse_options(amc_app_desc *desc, int *status);

AMC_END_DECLS

#endif
