/* snapshots.c carries out requests on snapshots, between frames and while no cycle runs. */
#ifndef AMC_APP_SNAPSHOTS_H
#define AMC_APP_SNAPSHOTS_H

#include "app/app.h"

/* Returns the store, and makes it on the first call; or logs an error and returns null. */
amc_snapshot_store *amc_app_snapshots(const char *function, amc_app *app);

/* Carries out the requests that wait, of which there must be some. Returns whether the last worked.
 */
bool amc_snapshots_run_requests(amc_app *app);

static inline void amc_snapshots_flush(amc_app *app) {
    if (app->snapshots && app->snapshots->requests.count) amc_snapshots_run_requests(app);
}

/* The ticker must be halted for these two, which deal with the game alone. Each logs an error if it
 * fails, and has then changed nothing. */
amc_heap_image *amc_app_take_image(const char *function, amc_app *app);
bool amc_app_restore_image(const char *function, amc_app *app, const amc_heap_image *image);

#endif
