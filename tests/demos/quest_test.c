/* amc-quest, as a program and frame by frame. In ledge.tmx the hero starts two tiles from a cliff
 * on its right, and everything else is on its left. */
#include "quest/quest.h"

#include "support/check.h"
#include "support/log_capture.h"
#include "support/program.h"

#include <amc/internal/display.h>

#include <stb_image.h>
#include <stdlib.h>

#define LEDGE MAPS "ledge.tmx"

static program run;

int quest_main(int argc, char **argv);
int quest_run(const amc_app_desc *desc);

/* The game's main calls quest_run in place of amc_run, which calls this while the game is open. */
static void (*script)(void);

int quest_run(const amc_app_desc *desc) {
    /* A test that fails leaves its game open, and has unwound the stack that `closing` reads. */
    static bool is_open;
    if (is_open) amc_close();
    amc_app_desc game = *desc;
    game.closing = NULL;
    is_open = true;
    assert_true(amc_open(&game));
    script();
    is_open = false;
    return amc_close();
}

static void frames(int count) {
    for (int i = 0; i < count; i++) assert_true(amc_frame());
}

static void set_key(amc_button key, bool down) {
    amc_input_inject(&(amc_input_event){down ? AMC_INPUT_PRESS : AMC_INPUT_RELEASE, key});
}

static void tap(amc_button key) {
    set_key(key, true);
    set_key(key, false);
    frames(1);
}

static void play_with_option(void (*play)(void), const char *saves, const char *option) {
    char words[6][PATH_CAPACITY] = {"amc-quest", "--headless", "--map=" LEDGE, "--saves"};
    snprintf(words[4], sizeof words[4], "%s", saves);
    if (option) snprintf(words[5], sizeof words[5], "%s", option);
    script = play;
    char *argv[] = {words[0], words[1], words[2], words[3], words[4], words[5]};
    assert_int_equal(quest_main(option ? 6 : 5, argv), 0);
}

static void play_with_saves(void (*play)(void), const char *saves) {
    play_with_option(play, saves, NULL);
}

/* Defines a test whose body runs inside the game, at its title. */
#define PLAYED(name)                                       \
    static void play_##name(void);                         \
    static void name(void **state) {                       \
        (void)state;                                       \
        play_with_saves(play_##name, AMC_SAVES_IN_MEMORY); \
    }                                                      \
    static void play_##name(void)

static void start_playing(void) {
    tap(AMC_KEY_ENTER);
    frames(20);
    assert_ptr_equal(the_quest()->screen.state, &PLAYING);
}

static amc_body hero(void) {
    return amc_body_of(the_quest()->hero);
}

static amc_controlee thing(const char *name) {
    return amc_level_find(the_quest()->level, name);
}

/* Puts the hero, at rest, this far from where a thing is. */
static void go_to(amc_controlee place, double x, double y) {
    amc_controlee_set_position(the_quest()->hero,
                               amc_vec2_add(amc_controlee_position(place), amc_v2(x, y)));
    amc_body_set_velocity(hero(), amc_v2(0, 0));
}

/* Holds the jump key for some frames, and returns how far the hero rises within 50. */
static double rise_with_jump_held_for(int held) {
    double start = amc_body_position(hero()).y, top = start;
    set_key(AMC_KEY_SPACE, held > 0);
    for (int frame = 0; frame < 50; frame++) {
        if (frame == held) set_key(AMC_KEY_SPACE, false);
        frames(1);
        top = fmax(top, amc_body_position(hero()).y);
    }
    return top - start;
}

PLAYED(a_jump_is_higher_the_longer_that_it_is_held) {
    start_playing();
    double tapped = rise_with_jump_held_for(1);
    frames(30);
    double half = rise_with_jump_held_for(10);
    frames(30);
    double whole = rise_with_jump_held_for(40);
    assert_near(tapped, 1, 0.3);
    assert_near(half, 2.5, 0.3);
    assert_near(whole, 3.4, 0.2);
}

static double rise_after_leaving_the_ledge_for(int late) {
    start_playing();
    set_key(AMC_KEY_RIGHT, true);
    for (int i = 0; i < 60 && amc_body_mover(hero()).on_ground; i++) frames(1);
    frames(late);
    assert_false(amc_body_mover(hero()).on_ground);
    return rise_with_jump_held_for(40);
}

PLAYED(a_jump_just_after_the_ledge_works) {
    assert_true(rise_after_leaving_the_ledge_for(3) > 2.5);
}

PLAYED(a_jump_long_after_the_ledge_does_not) {
    assert_near(rise_after_leaving_the_ledge_for(8), 0, 0);
}

PLAYED(a_second_jump_in_the_air_does_nothing) {
    start_playing();
    tap(AMC_KEY_SPACE);
    frames(2);
    assert_true(rise_with_jump_held_for(40) < 1);
}

PLAYED(a_jump_just_before_landing_waits_for_the_ground) {
    start_playing();
    /* A fall of two tiles takes 19 frames. */
    go_to(the_quest()->hero, 0, 2);
    frames(15);
    assert_false(amc_body_mover(hero()).on_ground);
    assert_true(rise_with_jump_held_for(40) > 2);
    frames(30);
    go_to(the_quest()->hero, 0, 2);
    frames(8);
    assert_near(rise_with_jump_held_for(40), 0, 0);
}

PLAYED(a_spring_throws_the_hero_higher_than_a_jump) {
    start_playing();
    go_to(thing("spring"), 0, 1);
    frames(5);
    assert_true(rise_with_jump_held_for(0) > 6);
}

PLAYED(a_fall_costs_a_heart_and_returns_to_the_last_flag) {
    start_playing();
    go_to(thing("flag"), 0, 0);
    frames(5);
    for (int hearts = HEARTS - 1; hearts >= 0; hearts--) {
        assert_near(amc_body_position(hero()).x, 36, 0.01);
        go_to(thing("flag"), 20, -8);
        frames(120);
        assert_int_equal(the_quest()->hearts, hearts);
    }
    assert_ptr_equal(the_quest()->screen.state, &LOST);
}

PLAYED(a_beetle_charges_and_hurts_but_is_beaten_from_above) {
    start_playing();
    amc_controlee beetle = thing("beetle");
    go_to(beetle, 5, 0);
    frames(10);
    assert_string_equal(amc_machine_of(beetle)->state->name, "startled");
    frames(30);
    assert_string_equal(amc_machine_of(beetle)->state->name, "charging");
    frames(150);
    assert_int_equal(the_quest()->hearts, HEARTS - 1);
    go_to(beetle, 0, 1.2);
    frames(20);
    assert_false(amc_controlee_is_alive(beetle));
    assert_int_equal(the_quest()->player.points, 50);
    assert_int_equal(the_quest()->hearts, HEARTS - 1);
}

PLAYED(a_bat_swoops_on_a_hero_who_stands_still) {
    start_playing();
    go_to(thing("bat"), 3, -5);
    frames(150);
    assert_int_equal(the_quest()->hearts, HEARTS - 1);
}

PLAYED(the_pause_menu_stops_the_clock_and_its_key_is_no_jump) {
    start_playing();
    tap(AMC_KEY_ESCAPE);
    double left = the_quest()->seconds_left;
    frames(30);
    assert_ptr_equal(the_quest()->screen.state, &PAUSED);
    assert_near(the_quest()->seconds_left, left, 0);
    assert_near(rise_with_jump_held_for(40), 0, 0.01);
    assert_true(the_quest()->seconds_left < left);
}

PLAYED(a_controller_starts_runs_jumps_and_pauses) {
    tap(AMC_PAD_A);
    frames(20);
    amc_input_inject(&(amc_input_event){AMC_INPUT_AXIS, .axis = AMC_AXIS_LEFT_X, .value.x = -1});
    set_key(AMC_PAD_A, true);
    frames(12);
    assert_near(amc_body_velocity(hero()).x, -7, 0.01);
    assert_true(amc_body_velocity(hero()).y > 5);
    tap(AMC_PAD_START);
    assert_ptr_equal(the_quest()->screen.state, &PAUSED);
}

/* A restore undoes an injected key, so this one comes as from a keyboard. */
static void hold_for(amc_button key, int count) {
    amc_app *app = amc_app_get("test", AMC_READ);
    amc_app_feed_input("test", app, &(amc_input_event){AMC_INPUT_PRESS, key});
    frames(count);
    amc_app_feed_input("test", app, &(amc_input_event){AMC_INPUT_RELEASE, key});
    frames(1);
}

PLAYED(a_rewind_takes_back_a_fall_and_leaves_no_key_down) {
    start_playing();
    double x = amc_body_position(hero()).x;
    hold_for(AMC_KEY_RIGHT, 100);
    assert_int_equal(the_quest()->hearts, HEARTS - 1);
    hold_for(AMC_KEY_BACKSPACE, 95);
    assert_int_equal(the_quest()->hearts, HEARTS);
    assert_true(amc_body_velocity(hero()).x > 0);
    frames(30);
    assert_near(amc_body_velocity(hero()).x, 0, 0);
    assert_near(amc_body_position(hero()).x, x + 0.75, 0.7);
}

static void rewind_two_seconds_and_then_all(void) {
    start_playing();
    double rate = amc_app_settings().hz;
    frames((int)(11 * rate));
    double left = the_quest()->seconds_left;
    hold_for(AMC_KEY_BACKSPACE, (int)(2 * rate));
    assert_near(the_quest()->seconds_left, left + 2, 0.03 + 1 / rate);
    hold_for(AMC_KEY_BACKSPACE, (int)(9 * rate));
    assert_near(the_quest()->seconds_left, left + 10, 0.03 + 1.5 / rate);
}

static void a_rewind_is_as_fast_as_play_and_ends_ten_seconds_back(void **state) {
    (void)state;
    play_with_option(rewind_two_seconds_and_then_all, AMC_SAVES_IN_MEMORY, "--hz=20");
    play_with_option(rewind_two_seconds_and_then_all, AMC_SAVES_IN_MEMORY, "--hz=144");
}

PLAYED(a_rewind_crosses_levels_and_pauses_but_not_games) {
    start_playing();
    tap(AMC_KEY_ESCAPE);
    tap(AMC_KEY_DOWN);
    for (int screen = 0; screen < 3; screen++) tap(AMC_KEY_ENTER);
    start_playing();
    amc_manager first = the_quest()->level;
    tap(AMC_KEY_ESCAPE);
    hold_for(AMC_KEY_BACKSPACE, 5);
    assert_ptr_equal(the_quest()->screen.state, &PAUSED);
    tap(AMC_KEY_ESCAPE);
    load_level(the_quest(), DATA("caves.tmx"));
    frames(10);
    hold_for(AMC_PAD_X, 100);
    assert_ptr_equal(the_quest()->screen.state, &PLAYING);
    assert_int_equal(the_quest()->level.id, first.id);
    assert_near(the_quest()->seconds_left, LEVEL_SECONDS, 0.1);
}

static void fall_and_rewind(void) {
    hold_for(AMC_KEY_ENTER, 20);
    hold_for(AMC_KEY_RIGHT, 100);
    hold_for(AMC_KEY_BACKSPACE, 95);
    hold_for(AMC_KEY_LEFT, 30);
    bool has_snapshots = amc_app_settings().stepper != AMC_STEPPER_STOCK;
    assert_int_equal(the_quest()->hearts == HEARTS, has_snapshots);
}

static void a_recording_with_a_rewind_replays(void **state) {
    (void)state;
    char option[PATH_CAPACITY];
    snprintf(option, sizeof option, "--record=%s", scratch_path("rewound.amcr"));
    play_with_option(fall_and_rewind, AMC_SAVES_IN_MEMORY, option);
    assert_int_equal(
        program_run(&run, PROGRAM("quest"), "--headless", "--replay", scratch_path("rewound.amcr")),
        0);
    assert_contains(run.err, "matche");
}

static void the_stock_step_has_no_rewind_and_logs_no_error(void **state) {
    (void)state;
    play_with_option(fall_and_rewind, AMC_SAVES_IN_MEMORY, "--stepper=stock");
}

/* Plays from the title back to the title, and gives up with that many points. */
static void enter_score(int points, const char *typed) {
    start_playing();
    the_quest()->player.points = points;
    tap(AMC_KEY_ESCAPE);
    tap(AMC_KEY_DOWN);
    tap(AMC_KEY_ENTER);
    for (const char *c = typed; *c; c++)
        amc_input_inject(&(amc_input_event){AMC_INPUT_TEXT, .character = (uint32_t)*c});
    tap(AMC_KEY_ENTER);
    assert_ptr_equal(the_quest()->screen.state, &SCORES);
    tap(AMC_KEY_ENTER);
}

static void enter_seven_scores(void) {
    enter_score(30, "Ann");
    enter_score(10, "Ben");
    enter_score(50, "Cx\by");
    enter_score(30, "%s and more than fits");
    enter_score(20, "");
    enter_score(40, "Eve");
    enter_score(20, "Fay");
}

static void check_the_best_five(void) {
    const score best[] = {{50, "Cy"}, {40, "Eve"}, {30, "Ann"}, {30, "%s and more"}, {20, "Pip"}};
    for (int i = 0; i < HIGH_SCORES; i++) {
        assert_int_equal(the_quest()->best[i].points, best[i].points);
        assert_string_equal(the_quest()->best[i].name, best[i].name);
    }
}

static void the_best_five_scores_outlast_the_run(void **state) {
    (void)state;
    play_with_saves(enter_seven_scores, scratch_path("five"));
    play_with_saves(check_the_best_five, scratch_path("five"));
}

static void check_the_released_table(void) {
    assert_int_equal(the_quest()->best[0].points, 3345);
    assert_string_equal(the_quest()->best[0].name, "Robot");
}

/* That release's `amc-quest --autoplay` wrote the table. */
static void the_scores_that_1_1_0_saved_are_read(void **state) {
    (void)state;
    play_with_saves(check_the_released_table, RELEASED_SAVES);
}

PLAYED(a_damaged_table_is_ignored_and_replaced) {
    const score tables[][HIGH_SCORES] = {{{9, "Cut short"}},
                                         {{1, "Out of"}, {2, "order"}},
                                         {{9, "It has no en"}},
                                         {[4] = {-1, "Negative"}}};
    for (size_t i = 0; i < sizeof tables / sizeof *tables; i++) {
        memset(the_quest()->best, 0, sizeof the_quest()->best);
        amc_save_write("scores", tables[i], sizeof tables[i] - (i == 0));
        enter_score(5, "New");
        amc_save save = amc_save_read("scores");
        assert_int_equal(save.size, sizeof tables[i]);
        assert_memory_equal(save.bytes, ((score[HIGH_SCORES]){{5, "New"}}), save.size);
    }
}

static void autoplay_wins_and_saves_its_name_and_its_recording_replays(void **state) {
    (void)state;
    const char *recording = scratch_path("won.amcr"), *saves = scratch_path("won");
    assert_int_equal(program_run(&run, PROGRAM("quest"), "--autoplay", "--headless",
                                 "--single-thread", "--saves", saves, "--record", recording),
                     0);
    assert_string_equal(run.err, "");
    score best[HIGH_SCORES];
    assert_int_equal(load_bytes(scratch_path("won/scores"), best, sizeof best), sizeof best);
    assert_string_equal(best[0].name, "Robot");
    assert_true(best[0].points > 3000);
    assert_int_equal(
        program_run(&run, PROGRAM("quest"), "--headless", "--single-thread", "--replay", recording),
        0);
    assert_contains(run.err, "matche");
}

static void autoplay_fails_if_it_loses_or_is_cut_short(void **state) {
    (void)state;
    const char *reasons[] = {"--map=" LEDGE, "--seconds=3"};
    for (int i = 0; i < 2; i++) {
        assert_int_equal(program_run(&run, PROGRAM("quest"), "--autoplay", "--headless",
                                     "--single-thread", "--hz=10", "--saves=:memory:", reasons[i]),
                         1);
        assert_string_equal(run.err, "autoplay did not win\n");
    }
}

static void a_map_that_cannot_be_played_fails_the_run(void **state) {
    (void)state;
    const char *path = scratch_path("empty.tmx");
    for (int exists = 0; exists < 2; exists++) {
        if (exists)
            save_text(path, "<map orientation='orthogonal' width='1' height='1' tilewidth='8' "
                            "tileheight='8'/>");
        assert_int_equal(program_run(&run, PROGRAM("quest"), "--autoplay", "--headless",
                                     "--saves=:memory:", "--map", path),
                         1);
        assert_contains(run.err, exists ? "empty.tmx has no object of class \"hero\""
                                        : "empty.tmx did not load");
    }
}

/* Pixels are compared, and not bytes, which depend on the version of zlib. */
static void assert_same_picture(const char *name, const char *ending) {
    char paths[2][PATH_CAPACITY];
    snprintf(paths[0], PATH_CAPACITY, "%s%s.png", name, ending);
    snprintf(paths[1], PATH_CAPACITY, "%s/%s%s.png", QUEST_DATA, name, ending);
    int width[2], height[2];
    uint8_t *pixels[2];
    for (int i = 0; i < 2; i++)
        assert_non_null(pixels[i] = stbi_load(paths[i], &width[i], &height[i], NULL, 4));
    if (width[0] != width[1] || height[0] != height[1] ||
        memcmp(pixels[0], pixels[1], 4 * (size_t)width[0] * (size_t)height[0]) != 0)
        fail_msg("%s is not what amc-quest-art makes", paths[1]);
    for (int i = 0; i < 2; i++) stbi_image_free(pixels[i]);
}

static void the_pictures_and_effects_are_what_the_art_program_makes(void **state) {
    (void)state;
    enter_scratch_folder();
    assert_int_equal(program_run(&run, PROGRAM("quest-art"), "."), 0);
    const char *themes[] = {"hills", "caves", "peaks"}, *endings[] = {"", "-sky", "-far", "-near"};
    for (int i = 0; i < 12; i++) assert_same_picture(themes[i / 4], endings[i % 4]);
    assert_same_picture("things", "");
    assert_same_picture("lift", "");
    const char *sounds[] = {"jump.wav",   "coin.wav", "gem.wav",  "stomp.wav",
                            "spring.wav", "hurt.wav", "flag.wav", "star.wav"};
    for (size_t i = 0; i < sizeof sounds / sizeof *sounds; i++) {
        char committed[PATH_CAPACITY];
        snprintf(committed, sizeof committed, "%s/%s", QUEST_DATA, sounds[i]);
        assert_same_file(sounds[i], committed);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_jump_is_higher_the_longer_that_it_is_held),
        cmocka_unit_test(a_jump_just_after_the_ledge_works),
        cmocka_unit_test(a_jump_long_after_the_ledge_does_not),
        cmocka_unit_test(a_second_jump_in_the_air_does_nothing),
        cmocka_unit_test(a_jump_just_before_landing_waits_for_the_ground),
        cmocka_unit_test(a_spring_throws_the_hero_higher_than_a_jump),
        cmocka_unit_test(a_fall_costs_a_heart_and_returns_to_the_last_flag),
        cmocka_unit_test(a_beetle_charges_and_hurts_but_is_beaten_from_above),
        cmocka_unit_test(a_bat_swoops_on_a_hero_who_stands_still),
        cmocka_unit_test(the_pause_menu_stops_the_clock_and_its_key_is_no_jump),
        cmocka_unit_test(a_controller_starts_runs_jumps_and_pauses),
        cmocka_unit_test(a_rewind_takes_back_a_fall_and_leaves_no_key_down),
        cmocka_unit_test(a_rewind_is_as_fast_as_play_and_ends_ten_seconds_back),
        cmocka_unit_test(a_rewind_crosses_levels_and_pauses_but_not_games),
        cmocka_unit_test(a_recording_with_a_rewind_replays),
        logged_test(the_stock_step_has_no_rewind_and_logs_no_error),
        cmocka_unit_test(the_best_five_scores_outlast_the_run),
        cmocka_unit_test(the_scores_that_1_1_0_saved_are_read),
        cmocka_unit_test(a_damaged_table_is_ignored_and_replaced),
        cmocka_unit_test(autoplay_wins_and_saves_its_name_and_its_recording_replays),
        cmocka_unit_test(autoplay_fails_if_it_loses_or_is_cut_short),
        cmocka_unit_test(a_map_that_cannot_be_played_fails_the_run),
        cmocka_unit_test(the_pictures_and_effects_are_what_the_art_program_makes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
