/* No file is given two uses, and a run that is refused changes no file. */
#include "outputs.h"

#include <pthread.h>
#include <unistd.h>

static void assert_every_pair_refused(const char *path, const char *other) {
    for (output first = 0; first < OUTPUTS; first++) {
        for (output second = 0; second < OUTPUTS; second++) {
            if (first == second) continue;
            amc_settings settings = writing(first, path);
            set_output(&settings, second, other);
            assert_refused(run_with(settings, NULL) != 1, "the same file");
            assert_contains(log_last_error(), output_nouns[first]);
            assert_contains(log_last_error(), output_nouns[second]);
        }
    }
}

static void two_outputs_to_one_file_are_refused_and_leave_it_alone(void **state) {
    (void)state;
    save_text("kept", "precious");
    assert_int_equal(symlink("kept", "soft") | link("kept", "hard"), 0);
    const char *others[] = {"kept", "./kept", "soft", "hard"};
    for (size_t i = 0; i < 4; i++) assert_every_pair_refused("kept", others[i]);
    assert_string_equal(load_text("kept"), "precious");
}

static void two_outputs_to_one_new_file_are_refused_and_do_not_make_it(void **state) {
    (void)state;
    assert_int_equal(symlink("new", "dangling") | symlink(".", "here"), 0);
    const char *others[] = {"new", "here/new", "dangling"};
    for (size_t i = 0; i < 3; i++) assert_every_pair_refused("new", others[i]);
    assert_int_not_equal(access("new", F_OK), 0);
    assert_int_equal(unlink("dangling"), 0);
}

static void a_refusal_spares_the_other_outputs(void **state) {
    (void)state;
    save_text("earlier", "precious");
    assert_int_equal(symlink("no/folder", "astray"), 0);
    amc_settings shared = {.record = "earlier", .trace = "one", .report = "one"};
    assert_refused(run_with(shared, NULL) != 1, "the same file");
    amc_settings unwritable = {.record = "earlier", .report = "astray"};
    assert_refused(run_with(unwritable, NULL) != 1, "cannot write the report");
    assert_string_equal(load_text("earlier"), "precious");
}

static void no_output_reaches_the_replay_through_a_link(void **state) {
    (void)state;
    assert_int_equal(run_with(writing(RECORDING, "played"), NULL), 0);
    assert_int_equal(link("played", "alias"), 0);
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
    for (output which = 0; which < OUTPUTS; which++) set_output(&nowhere, which, "/dev/null");
    assert_int_equal(run_with(nowhere, NULL), 0);

    const output longest_first[] = {TRACE, RECORDING, REPORT, SCREENSHOT};
    for (size_t i = 0; i < OUTPUTS; i++) {
        assert_int_equal(run_with(writing(longest_first[i], "reused"), NULL), 0);
        assert_whole(longest_first[i], "reused");
    }
}

static amc_settings rival_settings;
static int rival_status;

static void *run_rival(void *unused) {
    rival_status = amc_run(&(amc_app_desc){.settings = rival_settings});
    return unused;
}

static int status_on_another_thread(amc_settings settings) {
    rival_settings = settings;
    rival_settings.frames = 1;
    pthread_t thread;
    assert_int_equal(pthread_create(&thread, NULL, run_rival, NULL), 0);
    pthread_join(thread, NULL);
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
        unlink("shared");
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
static pthread_barrier_t barrier;

/* No racer closes until all have tried to open. */
static void *race_for_a_trace(void *opened) {
    pthread_barrier_wait(&barrier);
    *(bool *)opened = amc_open(&(amc_app_desc){.settings.trace = "raced"});
    pthread_barrier_wait(&barrier);
    amc_close();
    return NULL;
}

static void of_applications_that_open_at_once_exactly_one_gets_the_file(void **state) {
    (void)state;
    pthread_barrier_init(&barrier, NULL, RACERS);
    for (int round = 0; round < 50; round++) {
        unlink("raced");
        pthread_t threads[RACERS];
        bool opened[RACERS];
        int winners = 0;
        for (int i = 0; i < RACERS; i++)
            assert_int_equal(pthread_create(&threads[i], NULL, race_for_a_trace, &opened[i]), 0);
        for (int i = 0; i < RACERS; i++) {
            pthread_join(threads[i], NULL);
            winners += opened[i];
        }
        assert_int_equal(winners, 1);
        assert_int_equal(log_take_errors(), RACERS - 1);
        assert_whole(TRACE, "raced");
    }
    pthread_barrier_destroy(&barrier);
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
    return chdir(scratch_path("")) == 0 ? cmocka_run_group_tests(tests, NULL, NULL) : 1;
}
