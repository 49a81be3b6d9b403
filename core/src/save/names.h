/* A name becomes one part of a path, so it is allowed only if every platform would take it for the
 * same plain file inside its folder. */
#ifndef AMC_SAVE_NAMES_H
#define AMC_SAVE_NAMES_H

#include <amc/base.h>

/* This holds the longest name of a save, and its terminator. */
enum { AMC_SAVE_NAME_SIZE = 65 };

/* Gives the name of a save's file, which is in lower case. It logs an error and returns false if
 * the save's name is not allowed. */
bool amc_save_name_take(const char *function, const char *name, char file[AMC_SAVE_NAME_SIZE]);

/* Returns null if an Application's name can be that of a folder, or else the rule that it breaks.
 */
const char *amc_folder_name_problem(const char *name);

#endif
