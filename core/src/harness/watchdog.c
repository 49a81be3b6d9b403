#include "harness/watchdog.h"

#include "harness/orders.h"
#include "harness/status.h"
#include "platform/files.h"

#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <string.h>

static const amc_time PERIOD = AMC_SECOND / 20;

enum { PLACE_SIZE = 384 };

static amc_measure phase_of(const amc_timeline *timeline) {
    return atomic_load_explicit(&timeline->attribution->phase, memory_order_relaxed);
}

static uint64_t frame_of(const amc_watchdog *watchdog) {
    return atomic_load_explicit(&watchdog->frame, memory_order_relaxed);
}

static void describe(const amc_watchdog *watchdog, bool in_tick, char place[PLACE_SIZE]) {
    const amc_timeline *timeline = in_tick ? &watchdog->profile->ticks : &watchdog->profile->frames;
    const amc_timer *timer = amc_timer_at(&timeline->attribution->timer);
    amc_measure phase = phase_of(timeline);
    if (timer && timer->subject == AMC_SUBJECT_APPLICATION) {
        snprintf(place, PLACE_SIZE, "in %s of the Application", amc_hook_names[timer->hook]);
    } else if (timer) {
        const char *subject = amc_subject_names[timer->subject];
        char name[AMC_CAUSE_NAME_SIZE];
        amc_attribution_name(timeline->attribution, name);
        snprintf(place, PLACE_SIZE, "in %s of %c%s \"%s\"", amc_hook_names[timer->hook],
                 *subject - 'a' + 'A', subject + 1, name);
    } else if (phase != timeline->whole) {
        snprintf(place, PLACE_SIZE, "in the %s's %s phase", amc_measure_names[timeline->whole],
                 amc_measure_names[phase]);
    } else {
        snprintf(place, PLACE_SIZE, "%s",
                 atomic_load_explicit(&watchdog->stage, memory_order_relaxed));
    }
}

void amc_watchdog_report_crash(const amc_watchdog *watchdog, bool in_tick) {
    char place[PLACE_SIZE];
    describe(watchdog, in_tick, place);
    amc_status_say("crash %" PRIu64 " %s", frame_of(watchdog), place);
}

/* The main thread waits for a tick in one phase of a frame, and while it closes. */
static bool waits_for_tick(const amc_profile *profile) {
    amc_measure frame_phase = phase_of(&profile->frames);
    return phase_of(&profile->ticks) != AMC_MEASURE_TICK &&
           (frame_phase == AMC_MEASURE_TICK_WAIT || frame_phase == AMC_MEASURE_FRAME);
}

static void run(void *argument) {
    amc_watchdog *watchdog = argument;
    char stop_path[AMC_HARNESS_PATH_SIZE], told[PLACE_SIZE] = "", before[PLACE_SIZE] = "";
    amc_orders_path("stop", stop_path);
    for (uint64_t last_frame = 0; !atomic_load(&watchdog->closing);) {
        amc_wake_signal_await(&watchdog->wake, amc_clock_now() + PERIOD);
        if (amc_path_inspect(stop_path, &(amc_path_target){0}) == 0)
            atomic_store_explicit(&watchdog->stop_requested, true, memory_order_relaxed);

        uint64_t frame = frame_of(watchdog);
        char place[PLACE_SIZE] = "";
        if (frame != last_frame) {
            amc_status_say("alive %" PRIu64 " %d", frame,
                           atomic_load_explicit(&watchdog->percent, memory_order_relaxed));
            *told = '\0';
        } else {
            describe(watchdog, waits_for_tick(watchdog->profile), place);
        }
        /* A place that is seen only once may be that of a loop which is still turning. */
        if (*place && strcmp(place, before) == 0 && strcmp(place, told) != 0) {
            amc_status_say("stuck %" PRIu64 " %s", frame, place);
            memcpy(told, place, sizeof told);
        }
        memcpy(before, place, sizeof before);
        last_frame = frame;
    }
}

int amc_watchdog_start(amc_watchdog *watchdog) {
    amc_thread_desc desc = {"amc-watchdog", run, watchdog, .blocks_all_signals = true};
    int error =
        amc_wake_signal_init(&watchdog->wake) ? amc_thread_start(&watchdog->thread, &desc) : ENOMEM;
    if (error) amc_wake_signal_destroy(&watchdog->wake);
    return error;
}

void amc_watchdog_stop(amc_watchdog *watchdog) {
    atomic_store(&watchdog->closing, true);
    amc_wake_signal_raise(&watchdog->wake);
    amc_thread_join(&watchdog->thread);
    amc_wake_signal_destroy(&watchdog->wake);
}
