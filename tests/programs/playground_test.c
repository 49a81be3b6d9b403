#include "report.h"
#include "support/check.h"
#include "support/program.h"

#include <string.h>

static const char *const SCENES[] = {"joints", "platformer", "slice", "buoyancy", "bullets"};

static report play(const char *scene, const char *frames, const char *threading) {
    const char *path = scratch_path("playground.json");
    program run;
    assert_int_equal(program_run(&run, PROGRAM("playground"), "--headless", "--scene", scene,
                                 "--frames", frames, "--report", path, threading),
                     0);
    assert_string_equal(run.out, "");
    assert_string_equal(run.err, "");
    return read_report(path);
}

static void each_scene_has_one_hash_on_two_threads_and_on_one(void **state) {
    (void)state;
    for (size_t i = 0; i < sizeof SCENES / sizeof *SCENES; i++) {
        report two = play(SCENES[i], "600", NULL), one = play(SCENES[i], "600", "--single-thread");
        assert_int_equal(two.ticks, 600);
        assert_string_equal(two.state_hash, one.state_hash);
        assert_true(strcmp(two.state_hash, play(SCENES[i], "10", NULL).state_hash) != 0);
    }
}

static int bodies_gained(const char *scene) {
    return play(scene, "600", NULL).bodies - play(scene, "10", NULL).bodies;
}

static void the_scripts_cut_shoot_and_collect(void **state) {
    (void)state;
    assert_true(bodies_gained("slice") >= 8);
    assert_true(bodies_gained("bullets") >= 15);
    assert_true(bodies_gained("platformer") <= -2);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_scene_has_one_hash_on_two_threads_and_on_one),
        cmocka_unit_test(the_scripts_cut_shoot_and_collect),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
