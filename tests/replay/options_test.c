/* Which options a replay takes from the recording, and which stay the replayer's. */
#include "support/fixture.h"
#include "support/program.h"

#include <string.h>

#define RECORDING scratch_path("run.amcr")
#define run(...) run_words((const char *[]){"game", __VA_ARGS__, NULL})

typedef struct values {
    bool hard;
    int level, scene;
    uint64_t count;
    double speed;
    const char *hero, *title, *csv;
} values;

static values own;
static amc_option options[9];
static amc_app_desc desc;
static amc_settings settled;
static uint64_t frames_run;

static void cleanup(void *user) {
    (void)user;
    settled = amc_app_settings();
    frames_run = amc_app_status().frames;
}

static int set_up(void **state) {
    static const char *const scenes[] = {"pile", "swarm", "chains", NULL};
    const amc_option fresh[9] = {
        {"hard", .flag = &own.hard},
        {"level", .integer = &own.level, .min = -9, .max = 9},
        {"scene", .integer = &own.scene, .choices = scenes},
        {"count", .natural = &own.count},
        {"speed", .number = &own.speed},
        {"hero", .text = &own.hero},
        {"title", .text = &own.title},
        {"csv", .text = &own.csv, .unrecorded = true},
    };
    memcpy(options, fresh, sizeof options);
    desc = (amc_app_desc){.name = "game", .options = options, .cleanup = cleanup};
    desc.settings.frames = 3;
    return log_capture_start(state);
}

static amc_app_desc with_words(const char **words) {
    /* A default may lie outside what the option takes, to mean "not given". */
    own = (values){.scene = -1, .speed = 1};
    amc_app_desc given = desc;
    memcpy(&given.argv, &words, sizeof words);
    while (words[given.argc]) given.argc++;
    return given;
}

static int run_words(const char **words) {
    amc_app_desc given = with_words(words);
    return driven_run(&given);
}

static void the_programs_own_options_are_restored(void **state) {
    (void)state;
    assert_int_equal(run("--record", RECORDING, "--hard", "--level=-4", "--scene=chains",
                         "--count=18446744073709551615", "--speed=0.1", "--hero=Zoë\n"),
                     0);
    assert_int_equal(run("--replay", RECORDING), 0);
    assert_true(own.hard && own.level == -4 && own.scene == 2 && own.count == UINT64_MAX);
    assert_near(own.speed, 0.1, 0);
    assert_string_equal(own.hero, "Zoë\n");
    assert_null(own.title);
    assert_int_equal(log_remarks(), 1);
}

static void the_settings_that_decide_a_run_are_restored(void **state) {
    (void)state;
    desc.settings.max_commands = 11;
    desc.settings.max_events = 12;
    assert_int_equal(
        run("--record", RECORDING, "--seed=5", "--hz=75", "--stepper=stock", "--clock=real"), 0);
    desc.settings.max_commands = desc.settings.max_events = 0;
    assert_int_equal(run("--replay", RECORDING), 0);
    assert_true(settled.seed == 5 && settled.hz == 75 && settled.stepper == AMC_STEPPER_STOCK);
    assert_true(settled.clock == AMC_CLOCK_REAL);
    assert_true(settled.max_commands == 11 && settled.max_events == 12);
}

static void outputs_and_ways_of_running_stay_the_replayers(void **state) {
    (void)state;
    assert_int_equal(run("--record", RECORDING, "--csv=old.csv", "--single-thread", "--stall-ms=1",
                         "--fps=30", "--report", scratch_path("report.json")),
                     0);
    assert_int_equal(run("--replay", RECORDING), 0);
    assert_true(!own.csv && !settled.report && !settled.record && !settled.single_thread);
    assert_true(settled.stall_ms == 0 && settled.fps == 0);
    assert_int_equal(run("--replay", RECORDING, "--csv=new.csv"), 0);
    assert_string_equal(own.csv, "new.csv");
}

static void an_option_that_the_recording_overrules_gets_a_warning(void **state) {
    (void)state;
    assert_int_equal(run("--record", RECORDING, "--level=2", "--seed=5"), 0);
    assert_int_equal(run("--replay", RECORDING, "--level=2", "--seed=5", "--hz=60"), 0);
    assert_int_equal(log_remarks(), 1);
    assert_int_equal(run("--replay", RECORDING, "--level=3", "--seed=6", "--scene=pile"), 0);
    assert_int_equal(log_remarks(), 1 + 4);
    assert_true(own.level == 2 && own.scene == -1 && settled.seed == 5);
}

static void only_the_replayer_can_shorten_a_replay(void **state) {
    (void)state;
    assert_int_equal(run("--record", RECORDING, "--frames=20"), 0);
    assert_int_equal(run("--replay", RECORDING), 0);
    assert_int_equal(frames_run, 20);
    assert_int_equal(run("--replay", RECORDING, "--frames=10"), 0);
    assert_int_equal(frames_run, 10);
    assert_int_equal(run("--replay", RECORDING, "--frames=99"), 0);
    assert_int_equal(frames_run, 20);
}

static void a_program_that_parses_first_gets_the_recorded_options(void **state) {
    (void)state;
    assert_int_equal(run("--record", RECORDING, "--level=7", "--frames=20"), 0);
    amc_app_desc given = with_words((const char *[]){"game", "--replay", RECORDING, NULL});
    int status;
    assert_true(amc_parse_options(&given, &status));
    assert_int_equal(own.level, 7);
    assert_int_equal(driven_run(&given), 0);
    assert_int_equal(frames_run, 20);
}

static void a_recorded_option_that_the_program_no_longer_takes_is_refused(void **state) {
    (void)state;
    assert_int_equal(run("--record", RECORDING, "--hard", "--level=7"), 0);
    const amc_option changes[] = {{"level", .integer = &own.level, .max = 5},
                                  {"level", .number = &own.speed},
                                  {"stage", .integer = &own.level}};
    for (size_t i = 0; i < sizeof changes / sizeof *changes; i++) {
        options[1] = changes[i];
        assert_refused(run("--replay", RECORDING) != 1, "does not take the recorded --level");
        assert_false(own.hard);
    }
}

#define options_test(test) cmocka_unit_test_setup_teardown(test, set_up, log_capture_stop)

int main(void) {
    const struct CMUnitTest tests[] = {
        options_test(the_programs_own_options_are_restored),
        options_test(the_settings_that_decide_a_run_are_restored),
        options_test(outputs_and_ways_of_running_stay_the_replayers),
        options_test(an_option_that_the_recording_overrules_gets_a_warning),
        options_test(only_the_replayer_can_shorten_a_replay),
        options_test(a_program_that_parses_first_gets_the_recorded_options),
        options_test(a_recorded_option_that_the_program_no_longer_takes_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
