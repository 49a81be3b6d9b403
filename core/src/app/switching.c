/* The public calls by which a thread changes its current Application. */
#include "app/registry.h"
#include "base/log.h"

#include <amc/internal/error.h>

amc_application amc_app_current(void) {
    const amc_app *app = amc_current_app();
    return (amc_application){app ? app->id : 0};
}

amc_thread_mark amc_this_thread_mark(void) {
    static _Atomic amc_thread_mark marks_given;
    static _Thread_local amc_thread_mark mark;
    if (!mark) mark = atomic_fetch_add_explicit(&marks_given, 1, memory_order_relaxed) + 1;
    return mark;
}

/* Returns the Application of a handle that is not null, or logs why this thread cannot have it. */
static amc_app *take(const char *function, amc_application handle) {
    amc_app *app = amc_registry_take(handle.id);
    if (!app) {
        amc_log_refusal(
            function,
            amc_registry_has(handle.id)
                ? "the Application is current on another thread, which must set it aside first"
                : "the Application's handle is stale");
        return NULL;
    }
    if (!app->window_thread || app->window_thread == amc_this_thread_mark()) return app;
    amc_registry_set_aside(app);
    amc_log_refusal(function,
                    "the Application has a window, and so stays with the thread that opened it");
    return NULL;
}

bool amc_app_switch(amc_application next) {
    const amc_app *current = amc_current_app();
    if (current && !amc_app_get_idle(__func__)) return false;
    if (!current && amc_in_log_hook())
        return amc_refuse(__func__, "it cannot be called from a hook");
    if (next.id == (current ? current->id : 0)) return true;

    amc_app *taken = next.id ? take(__func__, next) : NULL;
    if (next.id && !taken) return false;
    amc_bind_thread((amc_binding){taken ? &taken->context : NULL});
    if (current) amc_registry_set_aside(current);
    return true;
}
