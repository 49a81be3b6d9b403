/* Bad options, paths and checkpoints are refused, and a refused run changes no file. */
#include "coins.h"

#include <jansson.h>
#include <stdlib.h>
#include <string.h>

static program run;
static char sample[65536];

static int prepare(void **state) {
    in_scratch_folder(state);
    load_bytes(SAMPLE, sample, sizeof sample - 1);
    save_text("run.json", sample);
    save_text("old.csv", "kept\n");
    return 0;
}

static void assert_refused(int status, const char *reason) {
    assert_contains(run.err, reason);
    assert_int_equal(count_lines(run.err), 1);
    assert_int_equal(run.status, status);
    assert_string_equal(run.out, "");
    assert_same_file("run.json", SAMPLE);
    assert_string_equal(load_text("old.csv"), "kept\n");
    assert_false(file_exists("new"));
}

static void options_that_do_not_apply_are_refused_by_name(void **state) {
    (void)state;
    static const char *const cases[][3] = {
        {"--record does not apply", "--record=new"},
        {"--report does not apply", "--report=new"},
        {"--hz does not apply", "--hz=30"},
        {"--substeps does not apply", "--substeps=0"},
        {"--population", "--population=1"},
        {"--generations", "--generations=10001"},
        {"--seed", "--seed=18446744073709551616"},
        {"--seed", "--seed=-1"},
        {"--save does not apply", "--watch=run.json", "--save=new"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        program_run(&run, COINS, "--csv=old.csv", cases[i][1], cases[i][2]);
        assert_refused(2, cases[i][0]);
    }
}

static void a_run_that_would_lose_something_is_refused(void **state) {
    (void)state;
    static const char *const cases[][4] = {
        {"--seed is 0, but", "--resume=run.json", "--seed=0", "--csv=old.csv"},
        {"--population is 5, but", "--resume=run.json", "--population=5", "--csv=old.csv"},
        {"has finished 3", "--resume=run.json", "--generations=2", "--csv=old.csv"},
        {"--save would replace run.json", "--save=run.json", "--csv=old.csv"},
        {"--save would replace old.csv", "--resume=run.json", "--save=old.csv"},
        {"--csv and --save both", "--save=new", "--csv=./new"},
        {"--csv and --resume both", "--resume=run.json", "--csv=./run.json"},
        {"--screenshot and --watch both", "--watch=run.json", "--screenshot=run.json"},
        {"--csv and --screenshot both", "--screenshot=old.csv", "--csv=old.csv"},
        {"cannot write missing/a", "--save=missing/a", "--csv=old.csv", "--screenshot=new"},
        {"cannot write missing/a", "--save=new", "--csv=missing/a"},
        {"cannot write missing/a", "--screenshot=missing/a", "--csv=old.csv", "--save=new"},
        {"missing.json", "--resume=missing.json", "--csv=old.csv", "--save=new"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        program_run(&run, COINS, cases[i][1], cases[i][2], cases[i][3]);
        assert_refused(1, cases[i][0]);
    }
}

/* Writes the sample with its first `from` replaced. */
static void save_edited(const char *from, const char *to) {
    static char edited[sizeof sample + 64];
    const char *at = strstr(sample, from);
    assert_non_null(at);
    snprintf(edited, sizeof edited, "%.*s%s%s", (int)(at - sample), sample, to, at + strlen(from));
    save_text("edited.json", edited);
}

static void a_damaged_checkpoint_is_refused_with_the_place(void **state) {
    (void)state;
    static const char *const cases[][3] = {
        {"]]}", "", "not JSON"},
        {"\"version\":1", "\"version\":2", "version 2 needs a newer"},
        {"\"version\":1", "\"version\":1,\"version\":1", "duplicate"},
        {"amc-coins", "other", "no checkpoint"},
        {"\"18446744073709551557\"", "18446744073709551557", "seed must be"},
        {"\"generations\":3", "\"generations\":3.5", "generations must be a whole number"},
        {"\"generations\":3", "\"generations\":2", "history must be an array of 0 to 2"},
        {"mean_coins", "mean", "history[0].mean_coins must be"},
        {"\"best\":[", "\"best\":[0,", "history[0].best must be an array of "},
        {"\"creatures\":[", "\"creatures\":[null,", "creatures[0] must be"},
        {"\"creatures\":", "\"creatures\":[],\"old\":", "creatures must be an array of 2 to"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        save_edited(cases[i][0], cases[i][1]);
        program_run(&run, COINS, "--resume=edited.json", "--csv=old.csv", "--save=new");
        assert_refused(1, cases[i][2]);
    }
}

static void a_weight_out_of_range_is_refused(void **state) {
    (void)state;
    json_t *root = json_loads(sample, 0, NULL);
    json_array_set_new(json_array_get(json_object_get(root, "creatures"), 1), 7, json_real(1e300));
    assert_int_equal(json_dump_file(root, "edited.json", 0), 0);
    json_decref(root);
    program_run(&run, COINS, "--resume=edited.json");
    assert_refused(1, "creatures[1][7] must be a number from");
}

static void a_checkpoint_that_an_editor_saved_loses_no_digit(void **state) {
    (void)state;
    json_t *root = json_loads(sample, 0, NULL);
    char *indented = json_dumps(root, JSON_INDENT(4) | JSON_SORT_KEYS);
    FILE *file = open_utf8("edited.json", "wb");
    fputs("\xEF\xBB\xBF", file);
    for (const char *next = indented; *next; next++) {
        if (*next == '\n') fputc('\r', file);
        fputc(*next, file);
    }
    assert_int_equal(fclose(file), 0);

    assert_int_equal(program_run(&run, COINS, "--resume=edited.json", "--save=copy.json"), 0);
    json_t *copy = json_load_file("copy.json", 0, NULL);
    assert_true(json_equal(copy, root));
    json_decref(copy);
    json_decref(root);
    free(indented);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(options_that_do_not_apply_are_refused_by_name),
        cmocka_unit_test(a_run_that_would_lose_something_is_refused),
        cmocka_unit_test(a_damaged_checkpoint_is_refused_with_the_place),
        cmocka_unit_test(a_weight_out_of_range_is_refused),
        cmocka_unit_test(a_checkpoint_that_an_editor_saved_loses_no_digit),
    };
    return cmocka_run_group_tests(tests, prepare, NULL);
}
