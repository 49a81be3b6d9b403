/* The paths that the open Applications of this process read and write. Each Application claims all
 * of its own before it touches any, so that no file is given two uses. */
#ifndef AMC_APP_PATHS_H
#define AMC_APP_PATHS_H

#include <amc/internal/list.h>
#include <amc/options.h>

/* The replay comes first, so that an error names the output that would have overwritten it. */
typedef enum amc_path_use {
    AMC_PATH_REPLAY,
    AMC_PATH_RECORDING,
    AMC_PATH_TRACE,
    AMC_PATH_REPORT,
    AMC_PATH_SCREENSHOT,
    AMC_PATH_USES
} amc_path_use;

typedef struct amc_paths {
    /* Each is a copy of a path that is claimed, or null. */
    char *claimed[AMC_PATH_USES];
    /* This is the process that claimed them, or zero. */
    int64_t owner;
    amc_link link;
} amc_paths;

/* False, with the error logged, if an output cannot be written, or if a path leads to the same file
 * as another of this or any other open Application. It changes no file. `paths` must be zeroed. Any
 * thread. */
bool amc_paths_claim(amc_paths *paths, const amc_settings *settings);

/* Does nothing unless the claim succeeded. */
void amc_paths_release(amc_paths *paths);

/* False, with the error logged, in a forked child, which must leave its parent's files alone. */
bool amc_paths_may_write(const amc_paths *paths, amc_path_use use);

#endif
