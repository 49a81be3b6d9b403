/* amc-meadow and amc-fly, without a window. */
#include "picture.h"
#include "report.h"

#include "support/check.h"
#include "support/program.h"

#include <stdlib.h>
#include <string.h>

static program run;

static void two_thousand_creatures_take_one_draw_call(void **state) {
    (void)state;
    const char *path = scratch_path("r.json");
    assert_int_equal(program_run(&run, PROGRAM("meadow"), "--headless", "--creatures=2000",
                                 "--frames=2", "--screenshot", scratch_path("m.png"), "--report",
                                 path),
                     0);
    report found = read_report(path);
    assert_true(found.sprites > 2000);
    assert_int_equal(found.draw_calls, 1);
}

/* Rates are per second, so a slow tick makes ten minutes quick without changing them. */
static void the_population_turns_over_and_holds_for_ten_minutes(void **state) {
    (void)state;
    const char *path = scratch_path("census.csv");
    assert_int_equal(program_run(&run, PROGRAM("meadow"), "--headless", "--single-thread", "--hz=5",
                                 "--seconds=600", "--csv", path),
                     0);
    assert_string_equal(run.err, "");
    FILE *csv = fopen(path, "r");
    char line[80];
    assert_string_equal(fgets(line, sizeof line, csv), "second,population,births,deaths,berries\n");
    int rows = 0, second, population, births = 0, deaths;
    while (fscanf(csv, "%d,%d,%d,%d,%*d\n", &second, &population, &births, &deaths) == 4) {
        assert_int_equal(second, rows++);
        assert_int_equal(population, 50 + births - deaths);
        assert_in_range(population, 20, 100);
    }
    fclose(csv);
    assert_int_equal(rows, 601);
    assert_true(births > 100);
}

static void a_csv_that_cannot_be_written_fails_the_run(void **state) {
    (void)state;
    const char *path = scratch_path("no/such/folder.csv");
    assert_int_equal(
        program_run(&run, PROGRAM("meadow"), "--headless", "--frames=1", "--csv", path), 1);
    assert_contains(run.err, path);
}

static void an_image_flies_at_200_pixels_a_second_and_bounces(void **state) {
    (void)state;
    const char *image = scratch_path("dot.png"), *last = scratch_path("last.png");
    uint8_t magenta[20 * 20 * 3];
    for (size_t i = 0; i < sizeof magenta; i++) magenta[i] = i % 3 == 1 ? 0 : 255;
    save_picture(image, 20, 20, magenta);

    /* The image starts at (100, 100), and bounces between 10 and 790 across and between 10 and 590
     * down. */
    const struct {
        const char *seconds;
        double x, y;
    } sightings[] = {{"1", 300, 300}, {"6", 280, 140}};
    for (size_t i = 0; i < 2; i++) {
        assert_int_equal(program_run(&run, PROGRAM("fly"), "--headless", "--image", image,
                                     "--seconds", sightings[i].seconds, "--screenshot", last),
                         0);
        patch found = find_patch(last, 0xFF00FF);
        assert_int_equal(found.count, 400);
        assert_near(found.x, sightings[i].x, 0.01);
        assert_near(found.y, sightings[i].y, 0.01);
    }
    assert_int_equal(
        program_run(&run, PROGRAM("fly"), "--headless", "--image", scratch_path("absent.png")), 1);
    assert_contains(run.err, "absent.png: No such file");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(two_thousand_creatures_take_one_draw_call),
        cmocka_unit_test(the_population_turns_over_and_holds_for_ten_minutes),
        cmocka_unit_test(a_csv_that_cannot_be_written_fails_the_run),
        cmocka_unit_test(an_image_flies_at_200_pixels_a_second_and_bounces),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
