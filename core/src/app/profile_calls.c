/* The public calls of <amc/profile.h>. */
#include "app/app.h"
#include "platform/process.h"

#include <string.h>

enum { MAX_ZONE_NAME_BYTES = 255 };

static const amc_profile *profile_for(const char *function, amc_measure measure) {
    const amc_app *app = amc_app_get(function, AMC_READ);
    return app && amc_check_range(function, "measure", (int)measure, 0, AMC_MEASURES - 1)
               ? &app->profile
               : NULL;
}

/* Until the ticks have got round to a reset, their figures read as cleared. */
static const amc_histogram *readable(const amc_profile *profile, bool in_tick,
                                     const amc_histogram *histogram) {
    static const amc_histogram empty;
    bool stale =
        in_tick && atomic_load_explicit(&profile->ticks.reset_wanted, memory_order_acquire);
    return stale ? &empty : histogram;
}

static const amc_histogram *histogram_of(const amc_profile *profile, amc_measure measure) {
    return readable(profile, amc_measure_is_of_ticks(measure),
                    &amc_profile_series(profile, measure)->histogram);
}

amc_timing amc_profile_measure(amc_measure measure) {
    const amc_profile *profile = profile_for(__func__, measure);
    if (!profile) return (amc_timing){.name = ""};
    amc_timing timing = {amc_measure_names[measure], .in_tick = amc_measure_is_of_ticks(measure)};
    amc_histogram_summarize(histogram_of(profile, measure), &timing);
    return timing;
}

double amc_profile_percentile(amc_measure measure, double fraction) {
    const amc_profile *profile = profile_for(__func__, measure);
    return profile && amc_check_range(__func__, "fraction", fraction, 0, 1)
               ? amc_histogram_percentile(histogram_of(profile, measure), fraction)
               : 0;
}

size_t amc_profile_samples(amc_measure measure, uint64_t *next, double *seconds, size_t capacity) {
    const amc_profile *profile = profile_for(__func__, measure);
    if (!profile || !amc_check_given(__func__, "next", next) ||
        (capacity && !amc_check_given(__func__, "seconds", seconds))) {
        return 0;
    }
    return amc_series_read(amc_profile_series(profile, measure), next, seconds, capacity);
}

size_t amc_profile_breakdown(amc_timing *timings, size_t capacity) {
    amc_app *app = amc_app_get(__func__, AMC_READ);
    if (!app || (capacity && !amc_check_given(__func__, "timings", timings))) return 0;
    amc_profile *profile = &app->profile;

    size_t count = 0;
    for (int in_tick = 0; in_tick < 2; in_tick++) {
        amc_timeline *timeline = in_tick ? &profile->ticks : &profile->frames;
        atomic_store_explicit(&timeline->times_every_walk, true, memory_order_relaxed);
        for (const amc_timer *timer = amc_timer_at(&timeline->timers.first); timer;
             timer = amc_timer_at(&timer->next)) {
            amc_timing_type type;
            if (!amc_timer_is_public(timer, &type) || count++ >= capacity) continue;
            amc_timing *timing = &timings[count - 1];
            *timing = (amc_timing){timer->name, type, in_tick};
            amc_histogram_summarize(readable(profile, in_tick, &timer->histogram), timing);
        }
    }
    return count;
}

bool amc_profile_reset(void) {
    amc_app *app = amc_app_get(__func__, AMC_READ);
    if (app) amc_profile_clear(&app->profile, false);
    return app != NULL;
}

bool amc_profile_show(bool shown) {
    amc_app *app = amc_app_get(__func__, AMC_READ);
    if (app) app->profile.overlay_shown = shown;
    return app != NULL;
}

bool amc_profile_place(amc_vec2 anchor) {
    amc_app *app = amc_app_get(__func__, AMC_READ);
    if (!app || !amc_check_range(__func__, "anchor.x", anchor.x, 0, 1) ||
        !amc_check_range(__func__, "anchor.y", anchor.y, 0, 1))
        return false;
    app->profile.overlay_anchor = anchor;
    return true;
}

size_t amc_profile_memory(void) {
    return amc_allocated_bytes();
}

static amc_timeline *own_timeline(const char *function) {
    if (amc_current_tick()) return &amc_current_app()->profile.ticks;
    amc_app *app = amc_app_get(function, AMC_READ);
    return app ? &app->profile.frames : NULL;
}

bool amc_zone_begin(const char *name) {
    amc_timeline *timeline = own_timeline(__func__);
    if (!timeline || !amc_check_given(__func__, "name", name) ||
        !amc_check_size(__func__, "the length of name", strlen(name), MAX_ZONE_NAME_BYTES) ||
        !amc_check_size(__func__, "the depth of zones", timeline->depth + 1, AMC_MAX_ZONE_DEPTH)) {
        return false;
    }
    amc_timer *timer =
        amc_timeline_is_off(timeline)
            ? NULL
            : amc_timer_table_find(&timeline->timers, AMC_SUBJECT_ZONE, AMC_HOOK_NONE, name);
    timeline->zones[timeline->depth++] = (amc_open_zone){timer, amc_timeline_now(timeline)};
    return true;
}

bool amc_zone_end(void) {
    amc_timeline *timeline = own_timeline(__func__);
    if (!timeline) return false;
    if (timeline->depth == timeline->outer_depth)
        return amc_refuse(__func__, "no zone has begun in this %s",
                          amc_measure_names[timeline->whole]);
    amc_timeline_end_zone(timeline, amc_timeline_now(timeline));
    return true;
}
