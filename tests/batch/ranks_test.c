/* The same program under mpirun, on this machine alone. probe/main.c has its scenarios. */
#include "platform/cores.h"
#include "platform/posix/posix.h"
#include "support/check.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define PROBE PROGRAM("batch-probe")
/* A fault that leaves a rank waiting ends at this time limit, and fails the test. */
#define MPIRUN AMC_MPIRUN, "--timeout", "100"
#define THREE_RANKS MPIRUN, "-n", "3", PROBE

static program run, alone;

static void assert_same_as_alone(const char *scenario, const char *threads) {
    assert_int_equal(program_run(&alone, PROBE, scenario, "1"), 0);
    assert_int_equal(program_run(&run, THREE_RANKS, scenario, threads), 0);
    assert_string_equal(run.out, alone.out);
    assert_string_equal(run.err, alone.err);
}

static void the_ranks_change_neither_results_nor_errors(void **state) {
    (void)state;
    assert_same_as_alone("mixed", "3");
    assert_same_as_alone("worlds", "1");
}

static void every_rank_works_and_jobs_go_to_the_one_that_is_free(void **state) {
    (void)state;
    assert_int_equal(program_run(&run, THREE_RANKS, "meeting", "1", scratch_path("meeting")), 0);
    assert_string_equal(run.out, "30 done in 3 processes\n");
}

static void ranks_that_wait_do_not_spin(void **state) {
    (void)state;
    assert_int_equal(program_run(&run, THREE_RANKS, "rest", "1", scratch_path("rest")), 0);
    assert_string_equal(run.out, "3 ranks rested\n");
}

static void two_ranks_take_no_more_threads_than_there_are_cores(void **state) {
    (void)state;
    char expected[64];
    int cores = amc_cores_available();
    snprintf(expected, sizeof expected, "%d threads on 2 ranks\n", cores < 2 ? 2 : cores);
    assert_int_equal(program_run(&run, MPIRUN, "-n", "2", PROBE, "census", "0"), 0);
    assert_string_equal(run.out, expected);
}

static void no_mpi_gives_each_rank_a_batch_of_its_own(void **state) {
    (void)state;
    assert_int_equal(program_run(&run, MPIRUN, "-n", "2", PROBE, "census-no-mpi", "1"), 0);
    assert_string_equal(run.out, "1 threads on 1 ranks\n1 threads on 1 ranks\n");
}

static void a_job_on_another_rank_can_stop_the_batch(void **state) {
    (void)state;
    assert_int_equal(program_run(&run, THREE_RANKS, "stop-on-server", "1"), 0);
    assert_contains(run.out, "all kept, some skipped, stopped 1, interrupted 0\n");
}

static void a_signal_to_any_one_rank_stops_the_batch(void **state) {
    (void)state;
    program_start(&run, THREE_RANKS, "long", "1");
    program_await_output(&run, "server ");
    static program rank;
    rank.child = strtol(strstr(load_text(run.out_path), "server ") + strlen("server "), NULL, 10);
    assert_true(rank.child > 1);
    program_signal(&rank, SIGTERM);
    assert_int_equal(program_wait(&run), 0);
    assert_contains(run.out, "all kept, some skipped, stopped 1, interrupted 1\n");
}

static void ctrl_c_on_mpirun_lets_rank_0_see_its_results(void **state) {
    (void)state;
    program_start(&run, THREE_RANKS, "long", "1");
    program_await_output(&run, "leader ");
    program_signal(&run, SIGINT);
    program_wait(&run);
    assert_contains(run.out, "all kept, some skipped, stopped 1, interrupted 1\n");
}

static void rank_0_lets_the_others_go_if_it_exits_without_closing(void **state) {
    (void)state;
    assert_int_equal(program_run(&run, THREE_RANKS, "exit", "1"), 0);
    assert_string_equal(run.err, "");
}

static void a_crash_on_another_rank_names_its_job_and_ends_the_run(void **state) {
    (void)state;
    assert_int_equal(program_run(&run, THREE_RANKS, "crash-on-server", "1"), 128 + SIGSEGV);
    assert_contains(run.err, ") crashed with signal");
}

static void a_second_batch_warns_that_the_ranks_have_gone(void **state) {
    (void)state;
    assert_int_equal(program_run(&run, THREE_RANKS, "reopen", "1"), 0);
    assert_contains(run.out, "3 done");
    assert_contains(run.err, "so the first of 3 ranks runs every job");
}

static void a_program_may_start_mpi_itself(void **state) {
    (void)state;
    assert_int_equal(program_run(&run, MPIRUN, "-n", "3", PROGRAM("batch-own-mpi")), 0);
    assert_string_equal(run.out, "81 on 3 ranks\nthe ranks add up to 3\n81 on 3 ranks\n");
    assert_contains(run.err, "only the thread that started MPI may run a round");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_ranks_change_neither_results_nor_errors),
        cmocka_unit_test(every_rank_works_and_jobs_go_to_the_one_that_is_free),
        cmocka_unit_test(ranks_that_wait_do_not_spin),
        cmocka_unit_test(two_ranks_take_no_more_threads_than_there_are_cores),
        cmocka_unit_test(no_mpi_gives_each_rank_a_batch_of_its_own),
        cmocka_unit_test(a_job_on_another_rank_can_stop_the_batch),
        cmocka_unit_test(a_signal_to_any_one_rank_stops_the_batch),
        cmocka_unit_test(ctrl_c_on_mpirun_lets_rank_0_see_its_results),
        cmocka_unit_test(rank_0_lets_the_others_go_if_it_exits_without_closing),
        cmocka_unit_test(a_crash_on_another_rank_names_its_job_and_ends_the_run),
        cmocka_unit_test(a_second_batch_warns_that_the_ranks_have_gone),
        cmocka_unit_test(a_program_may_start_mpi_itself),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
