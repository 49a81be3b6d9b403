/* --report: the run as one JSON object. */
#include "app/app.h"
#include "profile/json.h"

#include <amc/clock.h>

#include <inttypes.h>
#include <stdio.h>

enum { REPORT_FORMAT = 1 };

static json_t *distribution(amc_timing timing) {
    return json_pack("{s:f, s:f, s:f, s:f}", "mean", timing.mean * 1e6, "p50", timing.p50 * 1e6,
                     "p99", timing.p99 * 1e6, "max", timing.max * 1e6);
}

static json_t *totals(const amc_app *app) {
    amc_status status = amc_app_status();
    char hash[17];
    snprintf(hash, sizeof hash, "%016" PRIx64, status.state_hash);
    /* clang-format off */
    return json_pack("{s:i, s:s, s:b, s:f, s:I, s:I, s:s, s:I, s:f, s:I, s:I, s:I}",
        "format", REPORT_FORMAT,
        "clock", app->context.settings.clock == AMC_CLOCK_REAL ? "real" : "lockstep",
        "single_thread", app->context.settings.single_thread,
        "hz", app->context.settings.hz,
        "frames", (json_int_t)status.frames,
        "ticks", (json_int_t)status.ticks,
        "state_hash", hash,
        "dropped_ticks", (json_int_t)status.dropped_ticks,
        "wall_s", amc_time_to_seconds(amc_now(app->context.time) - app->opened_at),
        "bodies", (json_int_t)status.bodies,
        "sprites", (json_int_t)status.sprites,
        "draw_calls", (json_int_t)status.draw_calls);
    /* clang-format on */
}

static bool add_measures(json_t *report) {
    for (amc_measure measure = 0; (int)measure < AMC_MEASURES; measure++) {
        amc_timing timing = amc_profile_measure(measure);
        char key[32];
        snprintf(key, sizeof key, "%s_us", timing.name);
        if (json_object_set_new(report, key, distribution(timing)) != 0) return false;
    }
    return true;
}

static bool add_list(json_t *report, const char *key, amc_timing_type type,
                     const amc_timing *timings, size_t count) {
    json_t *list = json_array();
    if (json_object_set_new(report, key, list) != 0) return false;
    for (const amc_timing *timing = timings; timing < timings + count; timing++) {
        if (timing->type != type) continue;
        json_t *entry = json_pack("{s:o, s:s, s:I, s:o}", "name", amc_json_text(timing->name),
                                  "loop", timing->in_tick ? "tick" : "frame", "count",
                                  (json_int_t)timing->count, "time_us", distribution(*timing));
        if (json_array_append_new(list, entry) != 0) return false;
    }
    return true;
}

static bool add_breakdown(json_t *report) {
    size_t count = amc_profile_breakdown(NULL, 0);
    amc_timing *timings = calloc(count + 1, sizeof *timings);
    if (!timings) return false;
    amc_profile_breakdown(timings, count);
    bool added = add_list(report, "managers", AMC_TIMING_MANAGER, timings, count) &&
                 add_list(report, "controls", AMC_TIMING_CONTROL, timings, count) &&
                 add_list(report, "zones", AMC_TIMING_ZONE, timings, count);
    free(timings);
    return added;
}

static bool write_file(const json_t *report, const char *path) {
    amc_file file;
    if (amc_file_create(&file, path))
        amc_json_write(&file, report, JSON_INDENT(2) | JSON_REAL_PRECISION(9));
    return amc_file_close(&file) || amc_refuse("amc", "cannot write the report to %s: %s", path,
                                               amc_file_error_text(file.error));
}

bool amc_report_write(const amc_app *app, const char *path) {
    json_t *report = totals(app);
    bool built = report && add_measures(report) && add_breakdown(report);
    bool written = built ? write_file(report, path) : amc_out_of_memory("amc");
    json_decref(report);
    return written;
}
