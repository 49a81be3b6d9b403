/* amc-coins is killed, interrupted, short of disk, and spread over ranks. */
#include "coins.h"

#include "platform/posix/posix.h"

#include <string.h>

#define ENDLESS "--population=6", "--generations=10000"

static program run, whole;

/* The run that was stopped may have gone any distance, so its CSV decides where both runs end. */
static void assert_resumes_as_if_never_stopped(const char *checkpoint) {
    char generations[32];
    snprintf(generations, sizeof generations, "--generations=%d",
             count_lines(load_text("parts.csv")) + 1);
    assert_int_equal(
        program_run(&run, COINS, "--resume", checkpoint, "--csv=parts.csv", generations), 0);
    assert_null(strstr(run.out, "generation 1 of"));
    assert_int_equal(program_run(&whole, COINS, ENDLESS, "--csv=whole.csv", generations), 0);
    assert_same_file("parts.csv", "whole.csv");
}

static void kill_after(const char *output) {
    program_await_output(&run, output);
    program_signal(&run, SIGKILL);
    assert_int_equal(program_wait(&run), 128 + SIGKILL);
}

static void a_run_that_is_killed_twice_resumes_to_the_same_csv(void **state) {
    (void)state;
    program_start(&run, COINS, ENDLESS, "--save=killed.json", "--csv=parts.csv");
    kill_after("generation 2 of");
    program_start(&run, COINS, "--resume=killed.json", "--csv=parts.csv");
    kill_after(" of 10000");
    assert_resumes_as_if_never_stopped("killed.json");
}

/* Past as many generations as there are creatures, not every one is saved as it finishes. */
static void ctrl_c_keeps_the_last_whole_generation(void **state) {
    (void)state;
    program_start(&run, COINS, ENDLESS, "--save=stopped.json", "--csv=parts.csv");
    program_await_output(&run, "generation 7 of");
    program_signal(&run, SIGINT);
    assert_int_equal(program_wait(&run), 0);
    char ending[96];
    snprintf(ending, sizeof ending, "generation %d of 10000\ngo on with --resume stopped.json\n",
             count_lines(load_text("parts.csv")) - 1);
    assert_contains(run.out, ending);

    assert_int_equal(program_run(&run, COINS, "--watch=stopped.json", "--csv=saved.csv"), 0);
    assert_same_file("saved.csv", "parts.csv");
}

/* The limit is in blocks of 512 bytes, and cuts the new checkpoint short. */
static void a_checkpoint_that_cannot_be_finished_leaves_the_old_one(void **state) {
    (void)state;
    assert_int_equal(program_run(&run, "cp", SAMPLE, "old.json"), 0);
    assert_int_equal(program_run(&run, "sh", "-c", "trap '' XFSZ; ulimit -f 8; exec \"$@\"", "sh",
                                 COINS, "--resume=old.json", "--generations=4"),
                     1);
    assert_contains(run.err, "cannot write old.json");
    assert_same_file("old.json", SAMPLE);
    assert_int_equal(program_run(&run, "find", ".", "-name", "old.json?*"), 0);
    assert_string_equal(run.out, "");
}

static void a_csv_on_a_full_disk_fails_the_run(void **state) {
    (void)state;
    assert_int_equal(program_run(&run, COINS, "--csv=/dev/full"), 1);
    assert_contains(run.err, "cannot write /dev/full");
}

#ifdef AMC_MPIRUN
static void three_ranks_write_and_print_what_one_process_does(void **state) {
    (void)state;
    assert_int_equal(program_run(&whole, COINS, "--population=12", "--generations=4",
                                 "--csv=alone.csv", "--save=alone.json"),
                     0);
    assert_int_equal(program_run(&run, AMC_MPIRUN, "--timeout", "100", "-n", "3", COINS,
                                 "--population=12", "--generations=4", "--csv=ranks.csv",
                                 "--save=ranks.json"),
                     0);
    assert_same_file("ranks.csv", "alone.csv");
    assert_same_file("ranks.json", "alone.json");
    assert_string_equal(run.out, whole.out);
}
#endif

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_run_that_is_killed_twice_resumes_to_the_same_csv),
        cmocka_unit_test(ctrl_c_keeps_the_last_whole_generation),
        cmocka_unit_test(a_checkpoint_that_cannot_be_finished_leaves_the_old_one),
        cmocka_unit_test(a_csv_on_a_full_disk_fails_the_run),
#ifdef AMC_MPIRUN
        cmocka_unit_test(three_ranks_write_and_print_what_one_process_does),
#endif
    };
    return cmocka_run_group_tests(tests, in_scratch_folder, NULL);
}
