/* amc-level's window, which shows a map with its collision shapes and follows its files. */
#ifndef AMC_LEVEL_PROGRAM_VIEWER_H
#define AMC_LEVEL_PROGRAM_VIEWER_H

#include <amc/app.h>

/** Runs an Application with the settings of `app`, and returns its status. That is 1 if the map was
 *  broken when it ended. */
int view_map(const char *path, amc_app_desc app);

#endif
