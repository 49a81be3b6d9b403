/* Known costs on the driven clock come back from --report. */
#include "costs.h"
#include "json_file.h"

#include "support/fixture.h"
#include "support/program.h"

#include <amc/physics.h>

static const double PERIOD_US = 1e6 / 60;

static const json_t *report_of(amc_app_desc desc) {
    desc.settings.report = scratch_path("report.json");
    if (!desc.settings.frames) desc.settings.frames = 300;
    assert_int_equal(driven_run(&desc), 0);
    return read_json(desc.settings.report);
}

/* Every frame or tick but the first one or two costs the same, so the mean, p50 and p99 agree. */
#define assert_steady(distribution, microseconds)                                          \
    do {                                                                                   \
        assert_near(number_in(distribution, "mean"), microseconds, 0.02 * (microseconds)); \
        assert_near(number_in(distribution, "p50"), microseconds, 0.02 * (microseconds));  \
        assert_near(number_in(distribution, "p99"), microseconds, 0.02 * (microseconds));  \
    } while (0)

static const json_t *entry_of(const json_t *report, const char *list, const char *loop,
                              const char *name) {
    const json_t *entries = member(report, list);
    for (size_t i = 0; i < json_array_size(entries); i++) {
        const json_t *entry = json_array_get(entries, i);
        if (has_text(entry, "name", name) && has_text(entry, "loop", loop)) return entry;
    }
    fail_msg("%s has no \"%s\" of the %s", list, name, loop);
    return NULL;
}

static const json_t *time_of(const json_t *report, const char *list, const char *loop,
                             const char *name) {
    return member(entry_of(report, list, loop, name), "time_us");
}

static void check_costs(const json_t *report) {
    static const struct {
        const char *key;
        double microseconds;
    } expected[] = {
        {"tick_us", COST_TICK},
        {"commands_us", COST_RECEIVE},
        {"refresh_us", COST_REFRESH},
        {"step_us", COST_STEP},
        {"collect_us", COST_COLLECT},
        {"publish_us", COST_PUBLISH},
        {"frame_us", COST_FRAME},
        {"input_us", COST_POLL},
        {"sync_us", COST_SYNC},
        {"update_us", COST_UPDATE},
        {"draw_us", COST_DRAW},
        {"present_us", COST_PRESENT},
        {"events_us", 0},
        {"commit_us", 0},
        {"frame_interval_us", 1e6 / 60},
    };
    for (size_t i = 0; i < sizeof expected / sizeof *expected; i++)
        assert_steady(member(report, expected[i].key), expected[i].microseconds);

    assert_steady(time_of(report, "managers", "frame", "herd"), COST_MANAGER);
    assert_steady(time_of(report, "managers", "tick", "herd"), COST_HERD_REFRESH);
    assert_steady(time_of(report, "controls", "frame", "think"), 2 * COST_THINK);
    assert_steady(time_of(report, "controls", "frame", AWKWARD_NAME), COST_AWKWARD);
    assert_steady(time_of(report, "controls", "tick", "walk"), 2 * COST_WALK);
    assert_steady(time_of(report, "zones", "frame", AWKWARD_NAME), COST_ZONE);
    assert_near(number_in(entry_of(report, "zones", "frame", AWKWARD_NAME), "count"), 600, 0);
}

static void costs_come_back_on_two_threads(void **state) {
    (void)state;
    const json_t *report = report_of(costly_app((amc_settings){0}));
    check_costs(report);
    assert_true(has_text(report, "clock", "real"));
    assert_steady(member(report, "tick_wait_us"), 0);
    assert_steady(member(report, "tick_late_us"), 0);
}

static void costs_come_back_in_lockstep(void **state) {
    (void)state;
    const json_t *report = report_of(costly_app((amc_settings){.clock = AMC_CLOCK_LOCKSTEP}));
    check_costs(report);
    assert_steady(member(report, "tick_late_us"), 0);
}

static void on_one_thread_a_tick_is_not_charged_to_its_frame(void **state) {
    (void)state;
    for (amc_clock_mode clock = AMC_CLOCK_REAL; clock <= AMC_CLOCK_LOCKSTEP; clock++) {
        const json_t *report =
            report_of(costly_app((amc_settings){.clock = clock, .single_thread = true}));
        check_costs(report);
        assert_steady(member(report, "tick_wait_us"), COST_TICK);
    }
}

/* Frames and ticks share their deadlines, so a frame sees the tick of the frame before. */
static void age_and_input_delay_follow_from_the_schedule(void **state) {
    (void)state;
    const double margin_us = 5000;
    const json_t *report = report_of(costly_app((amc_settings){.margin = margin_us * 1e-6}));
    assert_steady(member(report, "state_age_us"), PERIOD_US + margin_us + COST_FRAME);
    assert_steady(member(report, "input_delay_us"), 2 * PERIOD_US + COST_FRAME);
}

static void spike_every_twentieth(amc_tick *tick) {
    driven_spend(amc_tick_number(tick) % 20 == 0 ? 0.025 : 0.001);
}

static void add_spikes(void *user) {
    (void)user;
    amc_physics_add(NULL);
    amc_manager_add(&(amc_manager_desc){.refresh = spike_every_twentieth});
}

static void a_spike_shows_in_the_tail_and_makes_the_next_tick_late(void **state) {
    (void)state;
    const json_t *report =
        report_of((amc_app_desc){.initialize = add_spikes, .settings.clock = AMC_CLOCK_REAL});
    const json_t *tick = member(report, "tick_us"), *late = member(report, "tick_late_us");
    assert_near(number_in(tick, "p50"), 1000, 20);
    assert_near(number_in(tick, "p99"), 25000, 500);
    assert_near(number_in(tick, "max"), 25000, 0.01);
    assert_near(number_in(late, "p50"), 0, 0);
    assert_near(number_in(late, "max"), 25000 - PERIOD_US, 0.01);
}

static void time_a_latin_1_name(void *user) {
    (void)user;
    amc_zone_begin("caf\xE9");
    amc_zone_end();
}

static void a_name_that_is_not_utf_8_does_not_cost_the_report(void **state) {
    (void)state;
    const json_t *report = report_of((amc_app_desc){.initialize = time_a_latin_1_name});
    assert_near(number_in(entry_of(report, "zones", "frame", "caf?"), "count"), 1, 0);
}

static void a_program_without_physics_has_every_key(void **state) {
    (void)state;
    const json_t *report = report_of((amc_app_desc){0});
    assert_steady(member(report, "tick_us"), 0);
    assert_steady(member(report, "draw_us"), 0);
    assert_int_equal(json_array_size(member(report, "controls")), 0);
}

static void note_the_start(void *user) {
    (void)user;
    journal("started");
}

static void a_path_that_cannot_be_written_fails_before_the_run(void **state) {
    (void)state;
    const char *path = scratch_path("no/such/folder.json");
    const amc_settings settings[] = {{.report = path}, {.trace = path}};
    for (size_t i = 0; i < 2; i++) {
        amc_app_desc desc = {.initialize = note_the_start, .settings = settings[i]};
        assert_refused(driven_open(&desc), path);
        assert_int_equal(amc_close(), 1);
    }
    assert_journal("");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        app_test(costs_come_back_on_two_threads),
        app_test(costs_come_back_in_lockstep),
        app_test(on_one_thread_a_tick_is_not_charged_to_its_frame),
        app_test(age_and_input_delay_follow_from_the_schedule),
        app_test(a_spike_shows_in_the_tail_and_makes_the_next_tick_late),
        app_test(a_name_that_is_not_utf_8_does_not_cost_the_report),
        app_test(a_program_without_physics_has_every_key),
        app_test(a_path_that_cannot_be_written_fails_before_the_run),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
