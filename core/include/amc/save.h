/* Saves are named bytes that outlast the run. Each is a file in the user's data folder, under the
 * Application's name, unless the setting `saves` names another place.
 *
 * A name has 1 to 64 ASCII letters, digits, spaces and any of "-_.", and case does not matter. It
 * cannot begin or end with a dot or a space, nor be one that Windows reserves, such as "aux".
 *
 * A recording keeps the result of each call. A replay gives those results, and opens no save. Under
 * amc-stress and amc-profile, saves are in memory and start empty.
 *
 * These calls wait for the disk. They work on the main thread from `initialize` to `cleanup`, but
 * not in a draw hook or a log hook. */
#ifndef AMC_SAVE_H
#define AMC_SAVE_H

#include <amc/base.h>

AMC_BEGIN_DECLS

/** A save has at most this many bytes. */
#define AMC_MAX_SAVE_SIZE 67108864

/** This is what a read found. */
typedef struct amc_save {
    /** These bytes last until the next amc_save_read has returned, or the Application closes. They
     *  are aligned for any type, and a zero byte follows them, so that text is a string. This is
     *  null if there is no such save, or if the read failed. */
    const void *bytes;
    size_t size;
    /** This is set after an error, when the save may well exist. A missing save is not an error. */
    bool failed;
} amc_save;

/** Reads a whole save. */
amc_save amc_save_read(const char *name);

/** Makes or replaces a save, and returns once it is on the disk. If the call fails, or the process
 *  dies in it, the save is whole: it has either the old bytes or, after a death, the new ones. */
bool amc_save_write(const char *name, const void *bytes, size_t size);

/** Removes a save. It succeeds too if there was none. */
bool amc_save_remove(const char *name);

AMC_END_DECLS

#endif
