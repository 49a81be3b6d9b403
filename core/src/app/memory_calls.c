/* The public calls of <amc/snapshot.h> that lend the Application's heap to the program. They work
 * on either side. */
#include "app/app.h"

#include <amc/snapshot.h>

static amc_app *get_app(const char *function) {
    amc_app *app = amc_current_app();
    return app ? app : amc_app_get(function, AMC_READ);
}

static void *lend(const char *function, amc_app *app, void *block) {
    if (block) atomic_fetch_add_explicit(&app->game->lent_blocks, 1, memory_order_relaxed);
    if (!block) amc_out_of_memory(function);
    return block;
}

void *amc_memory_allocate(size_t size) {
    amc_app *app = get_app(__func__);
    return app ? lend(__func__, app, amc_allocate(&app->heap, size)) : NULL;
}

void *amc_memory_allocate_resource(size_t size, void (*release)(void *block)) {
    amc_app *app = get_app(__func__);
    return app ? lend(__func__, app, amc_allocate_resource(&app->heap, size, release)) : NULL;
}

static bool check_own(const char *function, const amc_app *app, void *block) {
    return amc_heap_of(block) == &app->heap ||
           amc_refuse(function, "the block belongs to another Application");
}

void *amc_memory_reallocate(void *block, size_t size) {
    amc_app *app = get_app(__func__);
    if (!app) return NULL;
    if (!block) return lend(__func__, app, amc_allocate(&app->heap, size));
    if (!check_own(__func__, app, block)) return NULL;
    if (amc_is_resource(block)) {
        amc_log_refusal(__func__, "the block is a resource, which cannot be resized");
        return NULL;
    }
    void *moved = amc_reallocate(&app->heap, block, size);
    if (!moved) amc_out_of_memory(__func__);
    return moved;
}

void amc_memory_free(void *block) {
    amc_app *app = block ? get_app(__func__) : NULL;
    if (!app || !check_own(__func__, app, block)) return;
    atomic_fetch_sub_explicit(&app->game->lent_blocks, 1, memory_order_relaxed);
    amc_free(block);
}
