#include "things.h"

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

static void a_signal_sent_twice_stops_the_open_application_and_no_later_one(void **state) {
    (void)state;
    const int numbers[] = {SIGINT, SIGTERM};
    for (int i = 0; i < 2; i++) {
        signal(numbers[i], SIG_DFL);
        open_empty_app();
        run_frames(2);
        assert_false(amc_app_status().interrupted);
        raise(numbers[i]);
        raise(numbers[i]);
        assert_false(amc_frame());
        assert_true(amc_app_status().interrupted);
        assert_int_equal(amc_close(), 0);
        assert_true(has_handler(numbers[i], SIG_DFL));
    }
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

static void a_later_signal_ends_a_program_whose_hook_hangs(void **state) {
    (void)state;
    pid_t child = fork();
    if (child == 0) _exit(amc_run(&(amc_app_desc){.update = hang_through_two_signals}));
    int status = 0;
    assert_int_equal(waitpid(child, &status, 0), child);
    assert_true(WIFSIGNALED(status));
    assert_int_equal(WTERMSIG(status), SIGTERM);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        app_test(a_signal_sent_twice_stops_the_open_application_and_no_later_one),
        app_test(a_programs_own_handler_is_left_alone),
        app_test(a_later_signal_ends_a_program_whose_hook_hangs),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
