/* amc-duel, which is played on stdin. */
#include "support/check.h"
#include "support/program.h"

#include <string.h>

static program run;

static void duel(const char *typed, const char *option, const char *value) {
    assert_int_equal(
        program_run_typing(&run, typed, PROGRAM("duel"), "--clock=lockstep", option, value), 0);
}

/* The player guesses by binary search. The seed is fixed, so each run repeats the guesses so far
 * and adds one. */
static void a_careful_player_wins_the_duel_and_it_replays(void **state) {
    (void)state;
    char typed[256] = "";
    for (int low = 1, high = 20; !*typed || strstr(run.out, "You slip away.");) {
        int guess = (low + high) / 2;
        snprintf(typed + strlen(typed), sizeof typed - strlen(typed), "%d\n", guess);
        duel(typed, "--seed", "2");
        const char *turn = run.out;
        for (const char *later; (later = strstr(turn + 1, "You charge"));) turn = later;
        if (strstr(turn, "higher")) low = guess + 1;
        if (strstr(turn, "lower")) high = guess - 1;
        if (strstr(turn, "it is!")) low = 1, high = 20;
    }
    assert_contains(run.out, "You win!");

    static char played[sizeof run.out];
    const char *recording = scratch_path("duel.amcr");
    duel("3\n17\n", "--record", recording);
    memcpy(played, run.out, sizeof played);
    duel("9\n", "--replay", recording);
    assert_string_equal(run.out, played);
}

static void the_duel_takes_lines_as_people_type_them(void **state) {
    (void)state;
    duel("\nseven\n0\n7 8\n99999999999999999999\n  7 \r\n12", "--seed", "2");
    int complaints = 0;
    for (const char *at = run.out; (at = strstr(at + 1, "not a whole number"));) complaints++;
    assert_int_equal(complaints, 5);
    assert_contains(run.out, "You charge... 7 ");
    assert_contains(run.out, "You charge... 12 ");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_careful_player_wins_the_duel_and_it_replays),
        cmocka_unit_test(the_duel_takes_lines_as_people_type_them),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
