/* The public calls of <amc/snapshot.h> that deal with snapshots. */
#include "app/snapshots.h"

#include <amc/snapshot.h>

/* What the ticks have put into the space can be checked only once they are halted. */
static amc_app *get_restorable(const char *function) {
    amc_app *app = amc_app_get(function, AMC_EXTEND);
    if (!app || !app->game->handoff.simulation ||
        app->context.settings.stepper != AMC_STEPPER_STOCK)
        return app;
    amc_log_refusal(function, "the stock step keeps its state where amc cannot copy it; leave out "
                              "--stepper stock");
    return NULL;
}

static amc_stored_snapshot *get_stored(const char *function, const amc_app *app,
                                       amc_snapshot snapshot) {
    amc_stored_snapshot *stored =
        app->snapshots ? amc_snapshot_store_find(app->snapshots, snapshot.id) : NULL;
    if (!stored) {
        amc_log_refusal(function, "the snapshot is %s",
                        snapshot.id ? "freed, or belongs to another Application" : "null");
    }
    return stored;
}

static bool make_room(const char *function, amc_snapshot_store *store) {
    return amc_array_reserve(AMC_SCRATCH, &store->requests, store->requests.count + 1) ||
           amc_out_of_memory(function);
}

/* There must be room for the request. Returns false if it was carried out, and failed. */
static bool request(amc_app *app, amc_snapshot_operation operation, amc_stored_snapshot *stored) {
    amc_snapshot_store *store = app->snapshots;
    store->requests.items[store->requests.count++] = (amc_snapshot_request){operation, stored};
    return !amc_app_is_idle(app) || amc_machine_hook_is_running() ||
           amc_snapshots_run_requests(app);
}

amc_snapshot amc_snapshot_take(void) {
    amc_app *app = get_restorable(__func__);
    amc_snapshot_store *store = app ? amc_app_snapshots(__func__, app) : NULL;
    if (!store || !make_room(__func__, store)) return (amc_snapshot){0};
    amc_stored_snapshot *stored = amc_snapshot_store_add(store);
    if (stored && request(app, AMC_SNAPSHOT_TAKE, stored)) return (amc_snapshot){stored->id};
    if (stored) amc_snapshot_store_remove(store, stored);
    if (!stored) amc_out_of_memory(__func__);
    return (amc_snapshot){0};
}

bool amc_snapshot_restore(amc_snapshot snapshot) {
    amc_app *app = get_restorable(__func__);
    amc_stored_snapshot *stored = app ? get_stored(__func__, app, snapshot) : NULL;
    if (stored && stored->has_failed)
        return amc_refuse(__func__, "the snapshot could not be taken");
    return stored && make_room(__func__, app->snapshots) &&
           request(app, AMC_SNAPSHOT_RESTORE, stored);
}

bool amc_snapshot_free(amc_snapshot snapshot) {
    amc_app *app = amc_app_get(__func__, AMC_CHANGE);
    amc_stored_snapshot *stored = app ? get_stored(__func__, app, snapshot) : NULL;
    if (!stored || !make_room(__func__, app->snapshots)) return false;
    stored->is_freed = true;
    return request(app, AMC_SNAPSHOT_FREE, stored);
}

/* Every image must have every variable, or restoring the earlier ones would be silently wrong. A
 * replay takes its first keyframe after the first frame. */
static amc_snapshot_store *get_for_variable(const char *function, const void *variable,
                                            size_t size) {
    amc_app *app = amc_app_get(function, AMC_EXTEND);
    if (!app || !amc_check_given(function, "variable", variable) ||
        !amc_check_size(function, "size", size, PTRDIFF_MAX))
        return NULL;
    if (!app->game->frames && !(app->snapshots && app->snapshots->last_serial))
        return amc_app_snapshots(function, app);
    amc_log_refusal(function, "it must come before the first frame and the first snapshot; for "
                              "what comes later, use amc_memory_allocate");
    return NULL;
}

bool amc_snapshot_include(void *variable, size_t size) {
    amc_snapshot_store *store = get_for_variable(__func__, variable, size);
    return store &&
           (amc_imager_include(&store->game, variable, size) || amc_out_of_memory(__func__));
}

bool amc_time_travel_include(void *variable, size_t size) {
    amc_snapshot_store *store = get_for_variable(__func__, variable, size);
    return store &&
           (amc_imager_include(&store->outer, variable, size) || amc_out_of_memory(__func__));
}
