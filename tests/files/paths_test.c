/* No file is given two uses, and a run that is refused changes no file. */
#include "outputs.h"

#include "support/threads.h"

#include <stdatomic.h>

static void two_outputs_to_one_file_are_refused_and_leave_it_alone(void **state) {
    (void)state;
    save_text("kept", "precious");
    make_hard_link("kept", "hard");
    const char *others[] = {"kept", "./kept", "hard"};
    for (size_t i = 0; i < 3; i++) assert_every_pair_refused("kept", others[i]);
    assert_string_equal(load_text("kept"), "precious");
}

static void two_outputs_to_one_new_file_are_refused_and_do_not_make_it(void **state) {
    (void)state;
    const char *others[] = {"new", "./new", scratch_path("new")};
    for (size_t i = 0; i < 3; i++) assert_every_pair_refused("new", others[i]);
    assert_false(file_exists("new"));
}

static void a_refusal_spares_the_other_outputs(void **state) {
    (void)state;
    save_text("earlier", "precious");
    amc_settings shared = {.record = "earlier", .trace = "one", .report = "one"};
    assert_refused(run_with(shared, NULL) != 1, "the same file");
    amc_settings unwritable = {.record = "earlier", .report = "no/folder"};
    assert_refused(run_with(unwritable, NULL) != 1, "cannot write the report");
    assert_string_equal(load_text("earlier"), "precious");
}

static void no_output_reaches_the_replay_through_a_link(void **state) {
    (void)state;
    assert_int_equal(run_with(writing(RECORDING, "played"), NULL), 0);
    make_hard_link("played", "alias");
    for (output which = 0; which < OUTPUTS; which++) {
        amc_settings settings = writing(which, "alias");
        settings.replay = "played";
        assert_refused(run_with(settings, NULL) != 1, "it is being replayed");
    }
    assert_whole(RECORDING, "played");
}

static void outputs_can_share_a_device_and_replace_longer_files(void **state) {
    (void)state;
    amc_settings nowhere = {0};
    for (output which = 0; which < OUTPUTS; which++) set_output(&nowhere, which, NULL_DEVICE);
    assert_int_equal(run_with(nowhere, NULL), 0);

    const output longest_first[] = {TRACE, RECORDING, REPORT, SCREENSHOT};
    for (size_t i = 0; i < OUTPUTS; i++) {
        assert_int_equal(run_with(writing(longest_first[i], "reused"), NULL), 0);
        assert_whole(longest_first[i], "reused");
    }
}

static amc_settings rival_settings;
static int rival_status;

static void run_rival(void *unused) {
    (void)unused;
    rival_status = amc_run(&(amc_app_desc){.settings = rival_settings});
}

static int status_on_another_thread(amc_settings settings) {
    rival_settings = settings;
    rival_settings.frames = 1;
    amc_thread thread;
    start_test_thread(&thread, run_rival, NULL);
    amc_thread_join(&thread);
    return rival_status;
}

static void try_every_output_alongside(void) {
    for (output which = 0; which < OUTPUTS; which++)
        assert_refused(status_on_another_thread(writing(which, "./shared")) != 1,
                       "another Application");
}

static void a_second_application_is_refused_a_file_of_the_first(void **state) {
    (void)state;
    for (output which = 0; which < OUTPUTS; which++) {
        remove("shared");
        assert_int_equal(run_with(writing(which, "shared"), try_every_output_alongside), 0);
        assert_whole(which, "shared");
    }
}

static void replay_alongside(void) {
    assert_int_equal(status_on_another_thread((amc_settings){.replay = "live"}), 0);
}

static void replay_and_record_alongside(void) {
    replay_alongside();
    assert_refused(status_on_another_thread(writing(RECORDING, "live")) != 1, "being replayed");
}

static void a_recording_can_be_replayed_while_it_is_made_or_replayed(void **state) {
    (void)state;
    assert_int_equal(run_with(writing(RECORDING, "live"), replay_alongside), 0);
    assert_int_equal(run_with((amc_settings){.replay = "live"}, replay_and_record_alongside), 0);
}

enum { RACERS = 4 };
static atomic_int arrivals;

/* Waits until every racer has called it as many times as this one. */
static void meet_the_others(void) {
    int meeting = atomic_fetch_add(&arrivals, 1) / RACERS;
    while (arrivals / RACERS == meeting) amc_thread_yield();
}

/* No racer closes until all have tried to open. */
static void race_for_a_trace(void *opened) {
    meet_the_others();
    *(bool *)opened = amc_open(&(amc_app_desc){.settings.trace = "raced"});
    meet_the_others();
    amc_close();
}

static void of_applications_that_open_at_once_exactly_one_gets_the_file(void **state) {
    (void)state;
    for (int round = 0; round < 50; round++) {
        remove("raced");
        amc_thread threads[RACERS];
        bool opened[RACERS];
        int winners = 0;
        for (int i = 0; i < RACERS; i++)
            start_test_thread(&threads[i], race_for_a_trace, &opened[i]);
        for (int i = 0; i < RACERS; i++) {
            amc_thread_join(&threads[i]);
            winners += opened[i];
        }
        assert_int_equal(winners, 1);
        assert_int_equal(log_take_errors(), RACERS - 1);
        assert_whole(TRACE, "raced");
    }
}

static void try_from_another_process(void) {
    static program run;
    save_text("spared", "precious");
    assert_int_equal(
        program_run(&run, PROGRAM("hello"), "--frames=1", "--record=spared", "--report=locked"), 1);
    assert_contains(run.err, "another run is using it");
    assert_string_equal(load_text("spared"), "precious");
}

static void another_process_is_refused_a_file_that_is_open(void **state) {
    (void)state;
    assert_int_equal(run_with(writing(TRACE, "locked"), try_from_another_process), 0);
    assert_whole(TRACE, "locked");
    assert_int_equal(run_with(writing(RECORDING, "locked"), try_from_another_process), 0);
    assert_int_equal(run_with((amc_settings){.replay = "locked"}, try_from_another_process), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        app_test(two_outputs_to_one_file_are_refused_and_leave_it_alone),
        app_test(two_outputs_to_one_new_file_are_refused_and_do_not_make_it),
        app_test(a_refusal_spares_the_other_outputs),
        app_test(no_output_reaches_the_replay_through_a_link),
        app_test(outputs_can_share_a_device_and_replace_longer_files),
        app_test(a_second_application_is_refused_a_file_of_the_first),
        app_test(a_recording_can_be_replayed_while_it_is_made_or_replayed),
        app_test(of_applications_that_open_at_once_exactly_one_gets_the_file),
        app_test(another_process_is_refused_a_file_that_is_open),
    };
    enter_scratch_folder();
    return cmocka_run_group_tests(tests, NULL, NULL);
}
