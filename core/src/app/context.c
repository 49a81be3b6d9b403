/* Which Application and side a call comes from, and the calls that work on either side. */
#include "app/app.h"

#include <stdarg.h>
#include <stdio.h>

_Thread_local amc_context amc_here;

static const char *obstacle(amc_access access) {
    if (amc_here.tick)
        return "it belongs to the main thread; from a physics-thread hook, use the tick or send a "
               "message";
    if (!amc_here.app) return "no Application is open on this thread";
    if (access >= AMC_CHANGE && amc_here.app->phase == AMC_PHASE_DRAWING) {
        return "a draw hook cannot change the world, since not every frame is drawn; do it in "
               "update";
    }
    if (access >= AMC_CHANGE && amc_in_log_hook())
        return "a log hook cannot change the world, since it runs in the middle of another call";
    if (access >= AMC_EXTEND && amc_here.app->phase == AMC_PHASE_CLOSING)
        return "the Application is closing";
    return NULL;
}

amc_app *amc_app_get(const char *function, amc_access access) {
    const char *reason = obstacle(access);
    if (!reason) return amc_here.app;
    amc_log_refusal(function, "%s", reason);
    return NULL;
}

void amc_stop(void) {
    if (amc_here.tick) {
        amc_here.tick->progress.last = true;
    } else if (amc_app_get(__func__, AMC_READ)) {
        amc_here.app->stopping = true;
    }
}

void amc_fail(const char *format, ...) {
    char line[1024];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    amc_log(AMC_LOG_ERROR, "%s", line);

    if (!amc_here.app) return;
    atomic_store_explicit(&amc_here.app->failed, true, memory_order_relaxed);
    amc_stop();
}

static amc_rng *stream(const char *function) {
    if (amc_here.tick) return &amc_here.tick->random;
    amc_app *app = amc_app_get(function, AMC_CHANGE);
    return app ? &app->random : NULL;
}

double amc_random(double low, double high) {
    if (!isfinite(high - low)) {
        amc_log_refusal(__func__, "the range is %g to %g; it must be finite", low, high);
        return 0;
    }
    amc_rng *rng = stream(__func__);
    return rng ? amc_rng_range(rng, low, high) : low;
}

int amc_random_int(int low, int high) {
    amc_rng *rng = stream(__func__);
    return rng && amc_check_range(__func__, "high", high, low, INT32_MAX)
               ? amc_rng_int(rng, low, high)
               : low;
}

bool amc_random_seed(uint64_t seed) {
    amc_rng *rng = stream(__func__);
    if (rng) rng->state = seed;
    return rng != NULL;
}

void amc_stall_point(amc_app *app) {
    if (app->settings.stall_ms == 0) return;
    amc_rng *rng = amc_here.tick ? &amc_here.tick->stalls : &app->stalls;
    if (amc_rng_int(rng, 0, 7) != 0) return;

    /* Mostly short, so that both near misses and long gaps are tried. */
    double fraction = amc_rng_range(rng, 0, 1);
    amc_time until = amc_now(app) + amc_time_from_seconds(fraction * fraction * fraction *
                                                          app->settings.stall_ms / 1000);
    amc_bell silent;
    sem_init(&silent, 0, 0);
    app->time->wait(app->time, &silent, until, 0);
    sem_destroy(&silent);
}
