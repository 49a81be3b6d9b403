/* Changes to a body's shapes, on the main thread: its own, and those that hooks have made. */
#include "body/shape_change.h"
#include "cache/body_cache.h"
#include "frame/body.h"
#include "frame/physics.h"
#include "handoff/commands.h"
#include "handoff/events.h"

#include <amc/internal/error.h>

#include <string.h>

/* Returns false when out of memory. */
static bool change_own_view(const amc_app *app, const amc_shape_change *change) {
    amc_shared_body *shared = change->shared;
    if (!amc_colliders_change(amc_app_heap(app), &shared->frame_colliders, change)) return false;
    amc_body_cache *cache = amc_body_cache_of(app);
    /* A collider that is switched off keeps its leaf. */
    if (change->sets_filter || change->sets_outline)
        amc_query_forests_update(cache, amc_cached_body_of(cache, shared));
    return true;
}

/* A public function whose access has been allowed ends with this. */
static bool send(const char *function, const amc_shape_change *change) {
    amc_app *app = amc_current_app();
    size_t size = amc_shape_change_size(change);
    void *command = amc_command_push(function, app, amc_apply_shape_change, size);
    if (!command) return false;
    if (!change_own_view(app, change)) {
        memset(command, 0, size);
        return amc_out_of_memory(function);
    }
    memcpy(command, change, size);
    return true;
}

bool amc_body_set_filter(amc_body body, amc_filter filter) {
    amc_shared_body *shared = amc_body_get(__func__, body, AMC_COMMAND);
    return shared && amc_check_is_no_grid(__func__, shared) &&
           send(__func__, &(amc_shape_change){shared, 0, shared->collider_count,
                                              .sets_filter = true, .filter = filter});
}

bool amc_body_set_shape_enabled(amc_body body, size_t index, bool enabled) {
    amc_shared_body *shared = amc_body_get(__func__, body, AMC_COMMAND);
    amc_shape_change change;
    return shared && amc_shape_change_enable(__func__, shared, index, enabled, &change) &&
           send(__func__, &change);
}

bool amc_body_set_shape_filter(amc_body body, size_t index, amc_filter filter) {
    amc_shared_body *shared = amc_body_get(__func__, body, AMC_COMMAND);
    amc_shape_change change;
    return shared && amc_shape_change_refilter(__func__, shared, index, filter, &change) &&
           send(__func__, &change);
}

bool amc_body_set_shape(amc_body body, size_t index, amc_shape shape) {
    amc_shared_body *shared = amc_body_get(__func__, body, AMC_COMMAND);
    amc_shape_change change;
    return shared && amc_shape_change_replace(__func__, shared, index, &shape, &change) &&
           send(__func__, &change);
}

void amc_deliver_shape_change(void *app, const void *payload, size_t size) {
    amc_shape_change change;
    memcpy(&change, payload, size);
    if (!change_own_view(app, &change)) amc_fail("amc: out of memory for a body's shapes");
}
