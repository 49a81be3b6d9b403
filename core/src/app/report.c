/* --report: the run as one JSON object. */
#include "app/report.h"

#include "profile/json.h"

#include <amc/clock.h>

#include <inttypes.h>
#include <stdio.h>

enum { REPORT_FORMAT = 1 };

static json_t *distribution(amc_timing timing) {
    return json_pack("{s:f, s:f, s:f, s:f}", "mean", timing.mean * 1e6, "p50", timing.p50 * 1e6,
                     "p99", timing.p99 * 1e6, "max", timing.max * 1e6);
}

static amc_timing summary_of(const amc_histogram *histogram) {
    amc_timing timing = {0};
    amc_histogram_summarize(histogram, &timing);
    return timing;
}

/* These two take over the value, and return false when out of memory. */

static bool set(json_t *object, const char *key, json_t *value) {
    return json_object_set_new(object, key, value) == 0;
}

static bool append(json_t *list, json_t *value) {
    return json_array_append_new(list, value) == 0;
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
        "frames", (json_int_t)amc_frames_in_run(app),
        "ticks", (json_int_t)amc_seen_in_run(app).tick,
        "state_hash", hash,
        "dropped_ticks", (json_int_t)status.dropped_ticks,
        "wall_s", amc_time_to_seconds(amc_now(app->context.time) - app->opened_at),
        "bodies", (json_int_t)status.bodies,
        "sprites", (json_int_t)status.sprites,
        "draw_calls", (json_int_t)status.draw_calls);
    /* clang-format on */
}

static bool add_measures(json_t *report, const amc_profile *profile) {
    for (amc_measure measure = 0; (int)measure < AMC_MEASURES; measure++) {
        amc_timing timing = amc_profile_measure(measure);
        char key[32];
        snprintf(key, sizeof key, "%s_us", timing.name);
        if (!set(report, key, distribution(timing))) return false;
    }
    const amc_attribution *ticks = profile->ticks.attribution,
                          *frames = profile->frames.attribution;
    return set(report, "timed_ticks", json_integer(ticks->cpu.count)) &&
           set(report, "timed_frames", json_integer(frames->cpu.count)) &&
           set(report, "tick_cpu_us", distribution(summary_of(&ticks->cpu))) &&
           set(report, "frame_cpu_us", distribution(summary_of(&frames->cpu))) &&
           set(report, "tick_blocked_us", distribution(summary_of(&ticks->time_blocked))) &&
           set(report, "frame_blocked_us", distribution(summary_of(&frames->time_blocked)));
}

static json_t *count_of(size_t total, size_t max, uint64_t steps) {
    return json_pack("{s:f, s:I}", "mean", steps ? (double)total / (double)steps : 0, "max",
                     (json_int_t)max);
}

static bool add_counts(json_t *report, const amc_profile *profile) {
    amc_count_summary counts = profile->counts;
    if (!profile->ticks.attribution->cpu.count) counts = (amc_count_summary){0};
    return set(report, "awake_bodies",
               count_of(counts.total.awake, counts.max.awake, counts.steps)) &&
           set(report, "pairs", count_of(counts.total.pairs, counts.max.pairs, counts.steps)) &&
           set(report, "contacts",
               count_of(counts.total.contacts, counts.max.contacts, counts.steps));
}

static const char *list_of(const amc_timer *timer) {
    amc_timing_type type;
    if (!amc_timer_is_public(timer, &type))
        return timer->subject == AMC_SUBJECT_TOTAL ? "drawing" : "hooks";
    return type == AMC_TIMING_MANAGER ? "managers" : type == AMC_TIMING_ZONE ? "zones" : "controls";
}

static bool add_timers(json_t *report, const amc_timeline *timeline) {
    for (const amc_timer *timer = amc_timer_at(&timeline->timers.first); timer;
         timer = amc_timer_at(&timer->next)) {
        amc_timing timing = summary_of(&timer->histogram);
        /* clang-format off */
        json_t *entry = json_pack("{s:o, s:s, s:s*, s:s, s:I, s:o}",
            "name", amc_json_text(timer->name),
            "of", amc_subject_names[timer->subject],
            "hook", timer->hook ? amc_hook_names[timer->hook] : NULL,
            "loop", amc_measure_names[timeline->whole],
            "count", (json_int_t)timing.count,
            "time_us", distribution(timing));
        /* clang-format on */
        if (!append(json_object_get(report, list_of(timer)), entry)) return false;
    }
    return true;
}

static bool add_breakdown(json_t *report, const amc_profile *profile) {
    static const char *const lists[] = {"managers", "controls", "zones", "hooks", "drawing"};
    for (size_t i = 0; i < AMC_COUNT_OF(lists); i++) {
        if (!set(report, lists[i], json_array())) return false;
    }
    return add_timers(report, &profile->frames) && add_timers(report, &profile->ticks);
}

static json_t *microseconds(amc_time time) {
    return json_real((double)time / 1e3);
}

/* Leaves the key out if the name is empty. */
static bool set_name(json_t *object, const char *key, const char *name) {
    return !*name || set(object, key, amc_json_text(name));
}

/* The owners are named only if they are still there. */
static bool add_cause(json_t *causes, const amc_world *world, const amc_cause *cause) {
    json_t *entry =
        json_pack("{s:s, s:s, s:o}", "activity", amc_activity_names[cause->activity], "phase",
                  amc_measure_names[cause->phase], "time_us", microseconds(cause->time));
    const amc_timer *hook = cause->hook;
    const amc_manager_node *manager = amc_node_find(world, AMC_MANAGER, cause->owners.manager);
    const amc_controlee_node *owner = amc_node_find(world, AMC_CONTROLEE, cause->owners.controlee);
    return append(causes, entry) && set_name(entry, "name", cause->name) &&
           set_name(entry, "of", hook ? amc_subject_names[hook->subject] : "") &&
           set_name(entry, "hook", hook ? amc_hook_names[hook->hook] : "") &&
           set_name(entry, "zone", cause->zone ? cause->zone->name : "") &&
           set_name(entry, "controlee", owner ? amc_controlee_node_name(owner) : "") &&
           set_name(entry, "manager", manager ? manager->id : "");
}

static bool add_turn(json_t *list, const amc_app *app, const amc_turn *turn, bool is_tick) {
    /* clang-format off */
    json_t *entry = json_pack("{s:I, s:f, s:o, s:o}",
        "number", (json_int_t)turn->number,
        "at_s", amc_time_to_seconds(turn->began_at - app->opened_at),
        "wall_us", microseconds(turn->wall),
        "cpu_us", microseconds(turn->cpu));
    /* clang-format on */
    bool added = append(list, entry);
    if (added && is_tick) {
        added = set(entry, "late_us", microseconds(turn->late)) &&
                set(entry, "awake_bodies", json_integer((json_int_t)turn->counts.awake)) &&
                set(entry, "pairs", json_integer((json_int_t)turn->counts.pairs)) &&
                set(entry, "contacts", json_integer((json_int_t)turn->counts.contacts));
    }
    added = added && set(entry, "causes", json_array());
    for (size_t i = 0; added && i < turn->cause_count; i++)
        added = add_cause(json_object_get(entry, "causes"), &app->game->world, &turn->causes[i]);
    return added;
}

static bool add_worst(json_t *report, const char *key, const amc_app *app,
                      const amc_timeline *timeline) {
    const amc_worst_turns *worst = &timeline->attribution->worst;
    bool added = set(report, key, json_array());
    for (size_t i = 0; added && i < worst->count; i++) {
        added = add_turn(json_object_get(report, key), app, &worst->turns[i],
                         timeline->whole == AMC_MEASURE_TICK);
    }
    return added;
}

json_t *amc_report_build(amc_app *app) {
    amc_profile *profile = &app->profile;
    /* The ticks have ended, and so will not get round to a reset themselves. */
    if (profile->ticks.reset_wanted) amc_timeline_clear(&profile->ticks);
    json_t *report = totals(app);
    if (report && add_measures(report, profile) && add_counts(report, profile) &&
        add_breakdown(report, profile) && add_worst(report, "worst_ticks", app, &profile->ticks) &&
        add_worst(report, "worst_frames", app, &profile->frames))
        return report;
    json_decref(report);
    return NULL;
}

bool amc_report_save(json_t *report, const char *path) {
    if (!report) return amc_out_of_memory("amc");
    amc_file file;
    if (amc_file_create(&file, path))
        amc_json_write(&file, report, JSON_INDENT(2) | JSON_REAL_PRECISION(9));
    json_decref(report);
    return amc_file_close(&file) || amc_refuse("amc", "cannot write the report to %s: %s", path,
                                               amc_file_error_text(file.error));
}
