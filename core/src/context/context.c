/* This file knows which Application and side a call comes from, and has the public calls that work
 * on either side. */
#include "context/context.h"

#include "base/log.h"
#include "platform/thread_pointer.h"

#include <amc/internal/error.h>
#include <amc/internal/tick.h>

#include <stdarg.h>
#include <stdio.h>

AMC_THREAD_POINTER bound_context, bound_tick;

amc_binding amc_bind_thread(amc_binding binding) {
    amc_binding before = {amc_current_context(), amc_current_tick()};
    amc_thread_pointer_set(&bound_context, binding.context);
    amc_thread_pointer_set(&bound_tick, binding.tick);
    return before;
}

amc_context *amc_current_context(void) {
    return amc_thread_pointer_get(&bound_context);
}

amc_tick *amc_current_tick(void) {
    return amc_thread_pointer_get(&bound_tick);
}

static amc_side *current_side(amc_context *context) {
    return amc_current_tick() ? &context->tick_side : &context->main_side;
}

/* Returns null if the access is allowed. */
static const char *reason_to_refuse(amc_binding here, amc_access access) {
    if (here.tick)
        return "it belongs to the main thread; from a physics-thread hook, use the tick or send a "
               "message";
    if (!here.context) return "no Application is open on this thread";
    if (access >= AMC_CHANGE && here.context->phase == AMC_PHASE_DRAWING) {
        return "a draw hook cannot change the world, since not every frame is drawn; do it in "
               "update";
    }
    if (access >= AMC_CHANGE && amc_in_log_hook())
        return "a log hook cannot change the world, since it runs in the middle of another call";
    if (access >= AMC_EXTEND && here.context->phase == AMC_PHASE_CLOSING)
        return "the Application is closing";
    if (access >= AMC_EXTEND && here.context->phase == AMC_PHASE_RESETTING)
        return "amc_reset is cleaning up; add it once that call has returned";
    return NULL;
}

amc_context *amc_context_get(const char *function, amc_access access) {
    amc_binding here = {amc_current_context(), amc_current_tick()};
    const char *reason = reason_to_refuse(here, access);
    if (!reason) return here.context;
    amc_log_refusal(function, "%s", reason);
    return NULL;
}

bool amc_context_is_idle(const amc_context *context) {
    return context->phase == AMC_PHASE_IDLE && !amc_in_log_hook();
}

amc_phase amc_enter_hook(amc_context *context) {
    amc_phase outer = context->phase;
    if (outer == AMC_PHASE_IDLE) context->phase = AMC_PHASE_UPDATING;
    return outer;
}

/* Logs an error and returns null if the call comes from the main side and is not allowed there. */
static amc_side *get_side(const char *function, amc_access access) {
    amc_context *context =
        amc_current_tick() ? amc_current_context() : amc_context_get(function, access);
    return context ? current_side(context) : NULL;
}

void amc_stop(void) {
    amc_side *side = get_side(__func__, AMC_READ);
    if (side) side->stopping = true;
}

void amc_fail(const char *format, ...) {
    char line[1024];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    amc_log(AMC_LOG_ERROR, "%s", line);

    if (!amc_current_context()) return;
    amc_context_mark_failed(amc_current_context());
    current_side(amc_current_context())->has_failed = true;
    amc_stop();
}

double amc_random(double low, double high) {
    if (!isfinite(high - low)) {
        amc_log_refusal(__func__, "the range is %g to %g; it must be finite", low, high);
        return 0;
    }
    amc_side *side = get_side(__func__, AMC_CHANGE);
    return side ? amc_rng_range(side->random, low, high) : low;
}

int amc_random_int(int low, int high) {
    amc_side *side = get_side(__func__, AMC_CHANGE);
    return side && amc_check_range(__func__, "high", high, low, INT32_MAX)
               ? amc_rng_int(side->random, low, high)
               : low;
}

bool amc_random_seed(uint64_t seed) {
    amc_side *side = get_side(__func__, AMC_CHANGE);
    if (side) side->random->state = seed;
    return side != NULL;
}

void amc_stall_at_random(amc_context *context) {
    amc_rng *rng = &current_side(context)->stalls;
    if (amc_rng_int(rng, 0, 7) != 0) return;

    /* Most stalls are short, so that both near misses and long gaps are tried. */
    double fraction = amc_rng_range(rng, 0, 1);
    double seconds = fraction * fraction * fraction * context->settings.stall_ms / 1000;
    const amc_time_source *time = context->time;
    time->wait(time, NULL, amc_now(time) + amc_time_from_seconds(seconds), 0);
}
