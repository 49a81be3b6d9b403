/* SIGINT and SIGTERM stop a run, and leave the program's own handlers alone. */
#include "posix.h"

#include "core/things.h"

#include <pthread.h>
#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

static volatile sig_atomic_t handled;

static void handle(int number) {
    handled = number;
}

static bool has_handler(int number, void (*handler)(int)) {
    struct sigaction action;
    return sigaction(number, NULL, &action) == 0 && action.sa_handler == handler;
}

/* A process remembers its first signal for good, so each test that lets amc count one forks. */

static int sent;

static void stop_one_application_and_run_another(void) {
    open_empty_app();
    run_frames(2);
    assert_false(amc_app_status().interrupted);
    raise(sent);
    raise(sent);
    assert_false(amc_frame());
    assert_true(amc_app_status().interrupted);
    assert_int_equal(amc_close(), 0);
    assert_true(has_handler(sent, SIG_DFL));
    assert_contains(log_last_remark(), sent == SIGINT ? "by SIGINT" : "by SIGTERM");

    open_empty_app();
    run_frames(2);
    assert_int_equal(amc_close(), 0);
    assert_int_equal(log_remarks(), 1);
}

static void a_signal_sent_twice_stops_the_open_application_aloud_and_no_later_one(void **state) {
    (void)state;
    sent = SIGINT;
    assert_int_equal(run_in_child(stop_one_application_and_run_another), 0);
    sent = SIGTERM;
    assert_int_equal(run_in_child(stop_one_application_and_run_another), 0);
}

static void a_programs_own_handler_is_left_alone(void **state) {
    (void)state;
    signal(SIGTERM, handle);
    open_empty_app();
    raise(SIGTERM);
    run_frames(2);
    assert_int_equal(handled, SIGTERM);
    amc_close();
    assert_true(has_handler(SIGTERM, handle));
    signal(SIGTERM, SIG_DFL);
}

static void hang_through_two_signals(void *user, double dt) {
    (void)user, (void)dt;
    raise(SIGTERM);
    usleep(1050000);
    raise(SIGTERM);
}

static void run_a_hook_that_hangs(void) {
    amc_run(&(amc_app_desc){.update = hang_through_two_signals});
}

static void a_later_signal_ends_a_program_whose_hook_hangs(void **state) {
    (void)state;
    assert_int_equal(run_in_child(run_a_hook_that_hangs), 128 + SIGTERM);
}

static void signal_two_applications(void) {
    open_empty_app();
    raise(SIGINT);
    amc_close();
    usleep(1050000);
    open_empty_app();
    raise(SIGTERM);
}

static void a_later_signal_ends_a_loop_of_applications(void **state) {
    (void)state;
    assert_int_equal(run_in_child(signal_two_applications), 128 + SIGTERM);
}

/* run_in_child would put the default action back itself. */
static void fork_and_terminate(void) {
    open_empty_app();
    pid_t child = fork();
    if (child == 0) {
        raise(SIGTERM);
        _exit(0);
    }
    int status = 0;
    assert_int_equal(waitpid(child, &status, 0), child);
    assert_true(WIFSIGNALED(status));
    run_frames(2);
}

static void a_forked_child_is_ended_by_its_first_signal(void **state) {
    (void)state;
    assert_int_equal(run_in_child(fork_and_terminate), 0);
}

static void *interrupt_another_application(void *unused) {
    amc_open(&(amc_app_desc){0});
    raise(SIGTERM);
    amc_close();
    return unused;
}

static void run_without_handlers(void) {
    amc_settings settings = {
        .no_signal_handlers = true, .clock = AMC_CLOCK_REAL, .record = "/dev/null"};
    assert_true(driven_open(&(amc_app_desc){.settings = settings}));
    assert_true(has_handler(SIGINT, SIG_DFL) && has_handler(SIGTERM, SIG_DFL));
    assert_true(has_handler(SIGABRT, SIG_DFL));

    pthread_t thread;
    assert_int_equal(pthread_create(&thread, NULL, interrupt_another_application, NULL), 0);
    pthread_join(thread, NULL);
    run_frames(2);
    assert_false(amc_app_status().interrupted);
}

static void a_host_can_keep_amc_off_its_signals(void **state) {
    (void)state;
    assert_int_equal(run_in_child(run_without_handlers), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        app_test(a_signal_sent_twice_stops_the_open_application_aloud_and_no_later_one),
        app_test(a_programs_own_handler_is_left_alone),
        app_test(a_later_signal_ends_a_program_whose_hook_hangs),
        app_test(a_later_signal_ends_a_loop_of_applications),
        app_test(a_forked_child_is_ended_by_its_first_signal),
        app_test(a_host_can_keep_amc_off_its_signals),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
