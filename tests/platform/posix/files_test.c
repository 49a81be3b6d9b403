/* The files survive what the process around them does: closed streams, forks, pipes and limits. */
#include "posix.h"

#include "files/outputs.h"

#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

/* These tell a child what to try. */
static output tried;
static int stream;

static void assert_child_passes_for_each_output(void (*function)(void)) {
    for (tried = 0; tried < OUTPUTS; tried++) assert_int_equal(run_in_child(function), 0);
}

static void use_the_closed_stream(void) {
    char text[] = "score 1\n";
    assert_int_equal(write(stream, text, strlen(text)), -1);
    assert_int_equal(read(stream, text, sizeof text), -1);
}

static void run_with_a_closed_stream(void) {
    close(stream);
    assert_int_equal(run_with(writing(tried, "closed"), use_the_closed_stream), 0);
    assert_whole(tried, "closed");
    if (tried == RECORDING)
        assert_int_equal(run_with((amc_settings){.replay = "closed"}, use_the_closed_stream), 0);
}

static void no_file_takes_the_place_of_a_closed_stream(void **state) {
    (void)state;
    for (stream = STDIN_FILENO; stream <= STDERR_FILENO; stream++)
        assert_child_passes_for_each_output(run_with_a_closed_stream);
}

static void fork_and_exit(void) {
    /* run_in_child would flush the parent's streams first, and so hide what they hold. */
    fflush(stdout);
    pid_t child = fork();
    if (child == 0) exit(0);
    assert_int_equal(waitpid(child, NULL, 0), child);
}

static void a_forked_childs_exit_harms_no_output(void **state) {
    (void)state;
    for (output which = 0; which < OUTPUTS; which++) {
        assert_int_equal(run_with(writing(which, "forked"), fork_and_exit), 0);
        assert_whole(which, "forked");
    }
}

static void a_forked_childs_exit_harms_no_replay(void **state) {
    (void)state;
    assert_int_equal(run_with(writing(RECORDING, "forked"), NULL), 0);
    assert_int_equal(run_with((amc_settings){.replay = "forked"}, fork_and_exit), 0);
    assert_contains(log_last_remark(), "matched for 600");
}

static void close_the_parents_application(void) {
    assert_refused(amc_close() != 1, "forked");
}

static void fork_and_close(void) {
    assert_int_equal(run_in_child(close_the_parents_application), 0);
}

static void a_forked_child_that_closes_writes_nothing(void **state) {
    (void)state;
    for (output which = 0; which < OUTPUTS; which++) {
        assert_int_equal(run_with(writing(which, "inherited"), fork_and_close), 0);
        assert_whole(which, "inherited");
    }
}

static void assert_run_fails_cleanly(const char *path, void (*midway)(void), const char *cause) {
    assert_refused(run_with(writing(tried, path), midway) != 1, cause);
    assert_contains(log_last_error(), output_nouns[tried]);
    assert_journal("cleaned");
}

/* Opening a pipe that has no name does not wait for a reader. */
static void write_to_a_closed_pipe(void) {
    int ends[2];
    assert_int_equal(pipe(ends), 0);
    close(ends[0]);
    char path[32];
    snprintf(path, sizeof path, "/dev/fd/%d", ends[1]);
    assert_run_fails_cleanly(path, NULL, "Broken pipe");
}

static void a_closed_pipe_is_an_error_and_no_signal(void **state) {
    (void)state;
    assert_child_passes_for_each_output(write_to_a_closed_pipe);
}

static void limit_file_size(void) {
    assert_int_equal(setrlimit(RLIMIT_FSIZE, &(struct rlimit){100, 100}), 0);
}

static void write_past_the_limit(void) {
    assert_run_fails_cleanly("limited", limit_file_size, "File too large");
}

static void the_limit_on_file_size_is_an_error_and_no_signal(void **state) {
    (void)state;
    assert_child_passes_for_each_output(write_past_the_limit);
}

static void log_to_a_closed_pipe_and_past_the_limit(void) {
    amc_log_set_hook(NULL, NULL);
    int ends[2];
    assert_int_equal(pipe(ends), 0);
    close(ends[0]);
    dup2(ends[1], STDERR_FILENO);
    amc_log(AMC_LOG_NOTE, "nobody reads this");

    dup2(open("log", O_WRONLY | O_CREAT, 0600), STDERR_FILENO);
    limit_file_size();
    for (int i = 0; i < 100; i++) amc_log(AMC_LOG_ERROR, "line %d", i);
    assert_int_equal(strlen(load_text("log")), 100);
}

static void a_line_that_stderr_cannot_take_raises_no_signal(void **state) {
    (void)state;
    assert_int_equal(run_in_child(log_to_a_closed_pipe_and_past_the_limit), 0);
}

static bool sigpipe_is_pending(void) {
    sigset_t pending;
    sigpending(&pending);
    return sigismember(&pending, SIGPIPE);
}

static void fail_with_sigpipe_blocked(void) {
    tried = REPORT;
    write_to_a_closed_pipe();
    sigset_t mask;
    pthread_sigmask(SIG_BLOCK, NULL, &mask);
    assert_false(sigismember(&mask, SIGPIPE) || sigismember(&mask, SIGXFSZ));

    sigaddset(&mask, SIGPIPE);
    pthread_sigmask(SIG_SETMASK, &mask, NULL);
    write_to_a_closed_pipe();
    assert_false(sigpipe_is_pending());
    raise(SIGPIPE);
    write_to_a_closed_pipe();
    assert_true(sigpipe_is_pending());
}

static void the_programs_own_mask_and_pending_sigpipe_are_kept(void **state) {
    (void)state;
    assert_int_equal(run_in_child(fail_with_sigpipe_blocked), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        app_test(no_file_takes_the_place_of_a_closed_stream),
        app_test(a_forked_childs_exit_harms_no_output),
        app_test(a_forked_childs_exit_harms_no_replay),
        app_test(a_forked_child_that_closes_writes_nothing),
        app_test(a_closed_pipe_is_an_error_and_no_signal),
        app_test(the_limit_on_file_size_is_an_error_and_no_signal),
        app_test(a_line_that_stderr_cannot_take_raises_no_signal),
        app_test(the_programs_own_mask_and_pending_sigpipe_are_kept),
    };
    enter_scratch_folder();
    return cmocka_run_group_tests(tests, NULL, NULL);
}
