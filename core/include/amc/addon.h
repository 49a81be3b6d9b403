/* What an add-on needs in order to behave as the rest of amc does. An add-on is a library that is
 * built on the public headers, as amc::audio is. A game needs nothing from this header.
 *
 * A parameter named `function` is the add-on's own public function, which errors then name. */
#ifndef AMC_ADDON_H
#define AMC_ADDON_H

#include <amc/options.h>

AMC_BEGIN_DECLS

/** This says what a call is about to do. Each level also has the conditions of those before it. */
typedef enum amc_addon_access {
    /** The call reads. It needs an open Application, and is refused in a physics-thread hook. */
    AMC_ADDON_READ,
    /** The call changes something, which a draw hook or a log hook may not. */
    AMC_ADDON_CHANGE,
    /** The call adds an object, which is refused while the Application is closing. */
    AMC_ADDON_EXTEND
} amc_addon_access;

/** This describes the data that an add-on keeps in each Application. Its address identifies the
 *  add-on, so make it a static constant. Any hook may be left out. All run on the main thread. */
typedef struct amc_addon {
    /** The data has so many bytes. It starts zeroed, is aligned for any type, and never moves. */
    size_t size;
    /** This runs when the data is made. `requested` is what the program and its command line asked
     *  for, so its `headless` is not set merely because there is no window. */
    void (*initialize)(void *data, const amc_settings *requested);
    /** This runs in every frame, paused or not, after the last update. */
    void (*late_update)(void *data);
    /** This runs after the Application's own cleanup, for the newest add-on first, and for those
     * with `is_state` before the others. */
    void (*cleanup)(void *data);
    /** This runs when time travel makes a replay pause or seek, and again when it plays on. What
     * the add-on sends out of the program should stop meanwhile. It does not run with `is_state`.
     */
    void (*mute)(void *data, bool is_mute);
    /** If this is set, snapshots hold the data. A restore to before the data was made discards it,
     *  without a cleanup. */
    bool is_state;
} amc_addon;

/** Returns whether such a call is allowed here and now, and logs why if it is not. */
bool amc_addon_allows(const char *function, amc_addon_access access);

/** Returns the add-on's data in this thread's Application, and makes it on the first call. What
 *  decides what happens next belongs in it only with `is_state`. It needs AMC_ADDON_READ, and
 * returns null if it fails. */
void *amc_addon_data(const char *function, const amc_addon *addon);

/** Logs the error "function: reason", and returns false. Numbers are written alike in every locale.
 *  Any thread may call this and the functions below, and they need no Application. */
bool amc_addon_refuse(const char *function, const char *format, ...) AMC_PRINTF(2, 3);

/** Returns whether a value is from `low` to `high`, and logs an error if it is not, or is NaN. */
bool amc_addon_check_range(const char *function, const char *field, double value, double low,
                           double high);

/** Adds a user of amc's trap for Ctrl-C and SIGTERM, or takes one away. While it has users, such a
 *  request is counted and does not end the process, unless it comes a second or more after the
 *  first. A signal that the program handles or ignores is left alone. */
void amc_addon_trap_interrupts(bool use);

/** Returns how many requests to stop the trap has counted since the process began. */
unsigned amc_addon_interrupts(void);

/** A reader is given the whole of a file, which lasts for the call. */
typedef bool amc_addon_reader(const void *bytes, size_t size, void *user);

/** Gives a copy of a file to `reader`, and returns what that returns. The path is UTF-8 on Windows.
 *  Fails if the file is missing, empty, not a regular file, or larger than `most_bytes`. */
bool amc_addon_read_file(const char *function, const char *path, size_t most_bytes,
                         amc_addon_reader *reader, void *user);

AMC_END_DECLS

#endif
