/* An evolution is the same however it is run. */
#include "coins.h"

#include "programs/picture.h"

#include <string.h>

static program run, other;

/* A change to the world or the genetic algorithm changes these, but a platform must not. */
static const char pinned_csv[] = "generation,best_coins,mean_coins,mean_seconds\n"
                                 "1,0.333,0.167,10.900\n"
                                 "2,1.333,0.583,11.442\n"
                                 "3,3.000,1.417,12.721\n"
                                 "4,4.333,1.833,13.262\n"
                                 "5,6.333,3.500,15.846\n";

static void one_thread_and_two_write_the_pinned_csv(void **state) {
    (void)state;
    assert_int_equal(program_run(&run, COINS, SAMPLE_OPTIONS, "--generations=5", "--threads=1",
                                 "--csv=one.csv", "--save=one.json"),
                     0);
    assert_int_equal(program_run(&other, COINS, SAMPLE_OPTIONS, "--generations=5", "--threads=2",
                                 "--csv=two.csv", "--save=two.json"),
                     0);
    assert_string_equal(load_text("one.csv"), pinned_csv);
    assert_same_file("one.csv", "two.csv");
    assert_same_file("one.json", "two.json");
    assert_string_equal(run.out, other.out);
    assert_int_equal(count_lines(run.out), 6);
}

static void a_run_in_two_parts_ends_as_one_in_a_single_part(void **state) {
    (void)state;
    assert_int_equal(program_run(&run, COINS, SAMPLE_OPTIONS, "--generations=2", "--save=a.json"),
                     0);
    save_text("a.csv", "what a killed run left\n1,2");
    assert_int_equal(program_run(&run, COINS, "--resume=a.json", "--generations=5", "--csv=a.csv"),
                     0);
    assert_null(strstr(run.out, "generation 2 of"));
    assert_string_equal(load_text("a.csv"), pinned_csv);

    assert_int_equal(program_run(&other, COINS, SAMPLE_OPTIONS, "--generations=5", "--save=b.json"),
                     0);
    assert_same_file("a.json", "b.json");
    assert_contains(other.out, run.out);
}

static void the_first_version_of_a_checkpoint_resumes(void **state) {
    (void)state;
    assert_int_equal(program_run(&run, COINS, "--resume", SAMPLE, SAMPLE_OPTIONS, "--generations=4",
                                 "--save=sample.json", "--csv=sample.csv"),
                     0);
    assert_contains(load_text("sample.csv"),
                    "\n1,0.333,0.167,10.900\n2,1.333,0.583,11.442\n3,3.000,1.417,12.721\n4,");
    assert_contains(load_text("sample.json"), "\"seed\":\"18446744073709551557\"");
}

static void watching_without_a_window_prints_the_scores_and_can_take_a_picture(void **state) {
    (void)state;
    enum { COIN = 0xFFC93C, WALL = 0x566890 };
    assert_int_equal(program_run(&run, COINS, "--watch", SAMPLE, "--screenshot=last.png"), 0);
    assert_int_equal(count_lines(run.out), 2);
    assert_contains(run.out, "unseen maps, the best of generation 3 collects ");
    assert_contains(run.out, "the best of generation 3 on unseen map 1: ");
    assert_true(find_patch("last.png", COIN).count > 1000);
    assert_true(find_patch("last.png", WALL).count > 40000);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(one_thread_and_two_write_the_pinned_csv),
        cmocka_unit_test(a_run_in_two_parts_ends_as_one_in_a_single_part),
        cmocka_unit_test(the_first_version_of_a_checkpoint_resumes),
        cmocka_unit_test(watching_without_a_window_prints_the_scores_and_can_take_a_picture),
    };
    return cmocka_run_group_tests(tests, in_scratch_folder, NULL);
}
