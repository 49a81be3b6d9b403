#include "things.h"

#include "support/files.h"

#include <amc/internal/node.h>
#include <amc/tween.h>

static amc_manager things;
static amc_controlee thing;
static void (*each_update)(void);
static double game_seconds;

static void update(void *user, double dt) {
    (void)user;
    game_seconds += dt;
    if (each_update) each_update();
}

/* Opens an Application in lockstep, so each frame is 1/hz seconds. */
static void open_at(double hz) {
    each_update = NULL;
    game_seconds = 0;
    assert_true(driven_open(&(amc_app_desc){.update = update, .settings.hz = hz}));
    things = amc_manager_add(&(amc_manager_desc){.id = "Things"});
    thing = amc_controlee_add(things, NULL);
}

static amc_tween add(amc_tween_desc desc) {
    amc_tween tween = amc_tween_add(thing, &desc);
    assert_true(tween.id);
    return tween;
}

#define move(...) add((amc_tween_desc){.property = AMC_TWEEN_POSITION, __VA_ARGS__})
#define NAMED(name) .data = AMC_BORROW(name)

static double x(void) {
    return amc_controlee_position(thing).x;
}

static void note(amc_tween self) {
    journal("%s", (const char *)amc_tween_data(self));
}

static const double RATES[] = {4, 7, 30, 59.94, 60, 144, 1000};
enum { RATE_COUNT = sizeof RATES / sizeof *RATES };

static void a_tween_is_linear_by_default_and_ends_on_its_frame(void **state) {
    (void)state;
    open_at(60);
    amc_tween tween = amc_tween_add(
        thing, &(amc_tween_desc){.property = AMC_TWEEN_POSITION, .to = {3, 4}, .seconds = 1});
    for (int frame = 1; frame <= 60; frame++) {
        assert_true(amc_tween_is_alive(tween));
        run_frames(1);
        assert_near(amc_controlee_position(thing).y, 4 * frame / 60.0, 1e-12);
    }
    assert_false(amc_tween_is_alive(tween));
}

static void every_property_and_easing_ends_exactly_at_any_rate(void **state) {
    (void)state;
    for (int easing = 0; easing <= AMC_EASE_IN_OUT_BOUNCE; easing++) {
        open_at(RATES[easing % RATE_COUNT]);
        double number = 1e9;
        amc_controlee_set_position(thing, amc_v2(-77.7, 1e8));
#define TIMING .seconds = 0.37, .easing = (amc_easing)easing
        move(.to = {0.1, 0.3}, TIMING);
        add((amc_tween_desc){AMC_TWEEN_ANGLE, .to_angle = 0.7, TIMING});
        add((amc_tween_desc){AMC_TWEEN_SCALE, .to = {0, -0.1}, TIMING});
        add((amc_tween_desc){.number = &number, .to_number = 1e-9, TIMING});
        while (game_seconds < 0.37) run_frames(1);
        amc_transform ended = amc_controlee_transform(thing), target = {{0.1, 0.3}, 0.7, {0, -0.1}};
        assert_memory_equal(&ended, &target, sizeof target);
        assert_near(number, 1e-9, 0);
        assert_int_equal(amc_close(), 0);
    }
}

static void easings_are_continuous_and_have_their_usual_values(void **state) {
    (void)state;
    /* These are the IN forms at one half, in the order of the families. */
    const double halves[] = {0.29289, 0.25, 0.125, 0.0303, 0.13397, -0.0877, -0.01515, 0.234375};
    for (int family = 0; family < 8; family++) {
        amc_easing in = (amc_easing)(AMC_EASE_IN_SINE + 3 * family);
        assert_near(amc_ease(in, 0.5), halves[family], 1e-4);
        assert_near(amc_ease((amc_easing)(in + 1), 0.5), 1 - halves[family], 1e-4);
        assert_near(amc_ease((amc_easing)(in + 2), 0.25), halves[family] / 2, 1e-4);
    }
    for (amc_easing easing = 0; easing <= AMC_EASE_IN_OUT_BOUNCE; easing++) {
        assert_near(amc_ease(easing, -1) + amc_ease(easing, (double)NAN), 0, 0);
        assert_near(amc_ease(easing, 1), 1, 0);
        /* CIRC is the steepest, since it is vertical at one end. */
        bool steep = easing >= AMC_EASE_IN_CIRC && easing <= AMC_EASE_IN_OUT_CIRC;
        for (int i = 0; i < 4096; i++)
            assert_near(amc_ease(easing, i / 4096.0), amc_ease(easing, (i + 1) / 4096.0),
                        steep ? 0.023 : 0.004);
    }
    assert_refused(amc_ease((amc_easing)25, 0.5) != 0, "easing is 25");
}

static void a_long_sequence_keeps_time_at_any_rate(void **state) {
    (void)state;
    for (int i = 0; i < RATE_COUNT; i++) {
        open_at(RATES[i]);
        amc_tween last = {0};
        for (int leg = 1; leg <= 200; leg++)
            last = move(.to = {leg * 0.013, 0}, .seconds = 0.013, .after = last);
        while (amc_tween_is_alive(last)) {
            run_frames(1);
            assert_near(x(), fmin(game_seconds, 2.6), 1e-8);
        }
        assert_int_equal(amc_close(), 0);
    }
}

static void go_on(amc_tween self) {
    (void)self;
    move(.to = {0.013, 0}, .relative = true, .seconds = 0.013, .end = go_on);
}

static void a_tween_added_by_an_end_hook_gets_the_time_left_over(void **state) {
    (void)state;
    for (int i = 0; i < RATE_COUNT; i++) {
        open_at(RATES[i]);
        go_on((amc_tween){0});
        while (game_seconds < 2) {
            run_frames(1);
            assert_near(x(), game_seconds, 1e-8);
        }
        assert_int_equal(amc_close(), 0);
    }
}

static void hooks_run_in_order_of_time_whatever_the_order_of_adding(void **state) {
    (void)state;
    for (int i = 0; i < RATE_COUNT; i++) {
        open_at(RATES[i]);
        amc_controlee later = amc_controlee_add(things, NULL);
        move(.to = {9, 0}, .delay = 0.21, .end = note, NAMED("last"));
        amc_tween timer = amc_timer_add(later, &(amc_timer_desc){0.05, note, 2, NAMED("timer")});
        move(.to = {5, 0}, .seconds = 0.05, .after = timer, .delay = 0.01, .end = note, NAMED("b"));
        move(.to = {1, 0}, .seconds = 0.07, .end = note, NAMED("a"));
        while (game_seconds < 0.22) run_frames(1);
        assert_journal("timer a timer timer b last");
        assert_near(x(), 9, 0);
        assert_int_equal(amc_close(), 0);
    }
}

static void assert_path(const double *path, int count) {
    for (int i = 0; i < count; i++) {
        run_frames(1);
        assert_near(x(), path[i], 1e-12);
    }
}

static void repeats_restart_go_on_or_come_back(void **state) {
    (void)state;
    open_at(10);
    move(.to = {2, 0}, .seconds = 0.2, .delay = 0.1, .repeats = 1, .rest = 0.15);
    assert_path((double[]){0, 1, 2, 2, 0.5, 1.5, 2, 2}, 8);
    move(.to = {2, 0}, .seconds = 0.2, .repeats = 1, .relative = true);
    assert_path((double[]){3, 4, 5, 6, 6}, 5);
    move(.to = {2, 0}, .seconds = 0.2, .easing = AMC_EASE_IN_QUAD, .repeats = 1,
         .back_and_forth = true, .end = note, NAMED("end"));
    assert_path((double[]){5, 2, 5, 6, 5, 2, 5}, 7);
    assert_journal("");
    assert_path((double[]){6, 6}, 2);
    assert_journal("end");
    move(.to = {1, 0}, .back_and_forth = true, .rest = 0.25);
    assert_path((double[]){1, 1, 6}, 3);
}

static int fired;

static void count(amc_tween self) {
    (void)self;
    fired++;
}

static void an_endless_timer_fires_once_for_each_period(void **state) {
    (void)state;
    for (int i = 0; i < RATE_COUNT; i++) {
        open_at(RATES[i]);
        fired = 0;
        amc_timer_add(thing, &(amc_timer_desc){1 / 60.0, count, AMC_FOREVER});
        for (int frame = 1; frame <= 3000; frame++) {
            run_frames(1);
            assert_int_equal(fired, (int)(frame * 60 / RATES[i] + 1e-9));
        }
        assert_int_equal(amc_close(), 0);
    }
}

static void again(amc_tween self) {
    fired++;
    amc_timer_add(amc_tween_owner(self), &(amc_timer_desc){.fire = again});
}

static void hooks_that_add_tweens_of_no_length_cannot_stop_the_frames(void **state) {
    (void)state;
    open_at(10);
    fired = 0;
    amc_timer_add(thing, &(amc_timer_desc){.fire = again});
    move(.to = {3, 0}, .seconds = 0.3, .end = note, NAMED("end"));
    assert_path((double[]){1, 2, 3}, 3);
    assert_journal("end");
    assert_in_range(fired, 3 * 1024, 3 * 1100);
}

static void add_once(void) {
    each_update = NULL;
    move(.to = {2, 0}, .seconds = 0.2);
}

static void add_from_control(amc_control self) {
    (void)self;
    add_once();
}

static void time_counts_from_the_frame_that_adds_a_tween_in_any_hook(void **state) {
    (void)state;
    open_at(10);
    each_update = add_once;
    assert_path((double[]){0, 1, 2}, 3);
    amc_controlee_set_position(thing, amc_v2(0, 0));
    in_next_update(add_control(thing, "adder"), add_from_control);
    assert_path((double[]){0, 1, 2}, 3);
}

static void tweens_pause_with_their_manager_and_with_the_game(void **state) {
    (void)state;
    open_at(10);
    amc_manager menu = amc_manager_add(&(amc_manager_desc){.runs_while_paused = true});
    amc_timer_add(amc_controlee_add(menu, NULL), &(amc_timer_desc){0.5, note, NAMED("menu")});
    move(.to = {4, 0}, .seconds = 0.4);
    assert_path((double[]){1}, 1);
    amc_manager_set_paused(things, true);
    assert_path((double[]){1, 1}, 2);
    amc_manager_set_paused(things, false);
    amc_set_paused(true);
    assert_path((double[]){1, 1}, 2);
    assert_journal("menu");
    amc_set_paused(false);
    assert_path((double[]){2, 3, 4}, 3);
}

static void the_later_tween_takes_a_property_from_where_the_other_had_got(void **state) {
    (void)state;
    open_at(10);
    move(.to = {0.5, 0}, .seconds = 0.1, .delay = 0.15, .end = note, NAMED("later"));
    amc_tween first = move(.to = {10, 0}, .seconds = 1, .end = note, NAMED("first"));
    amc_tween waiter = amc_timer_add(thing, &(amc_timer_desc){.after = first});
    assert_path((double[]){1, 1, 0.5, 0.5}, 4);
    assert_journal("later");
    assert_false(amc_tween_is_alive(first) || amc_tween_is_alive(waiter));
}

static void start_again(void) {
    each_update = NULL;
    amc_controlee_set_position(thing, amc_v2(-10, 0));
    move(.to = {0, 0}, .seconds = 1);
}

static void aim_again(void) {
    move(.to = {10, 0}, .relative = true, .seconds = 1);
}

static void taking_over_loses_neither_a_frame_nor_a_value_set_by_hand(void **state) {
    (void)state;
    open_at(10);
    each_update = aim_again;
    assert_path((double[]){0, 1, 2, 3}, 4);
    each_update = start_again;
    assert_path((double[]){-10, -9}, 2);
}

static void removal_stops_a_tween_and_all_that_wait_for_it(void **state) {
    (void)state;
    open_at(10);
    amc_controlee other = amc_controlee_add(things, NULL);
    amc_tween first = move(.to = {10, 0}, .seconds = 1, .end = note, NAMED("first")), last = first;
    for (int i = 0; i < 100000; i++)
        last = amc_timer_add(other, &(amc_timer_desc){.fire = note, .after = last, NAMED("timer")});
    assert_path((double[]){1}, 1);
    assert_true(amc_tween_remove(first));
    assert_false(amc_tween_is_alive(last));
    assert_path((double[]){1, 1}, 2);

    move(.to = {2, 0}, .after = first);
    assert_path((double[]){2}, 1);
    last = amc_timer_add(other, &(amc_timer_desc){.after = move(.seconds = 1)});
    amc_controlee_remove(thing);
    assert_false(amc_tween_is_alive(last));
    run_frames(20);
    assert_journal("");
}

static void remove_all_takes_one_property(void **state) {
    (void)state;
    open_at(10);
    amc_tween moves[] = {move(.seconds = 1), move(.delay = 5)};
    amc_tween turn = add((amc_tween_desc){AMC_TWEEN_ANGLE, .seconds = 1});
    amc_tween timer = amc_timer_add(thing, &(amc_timer_desc){.seconds = 1});
    run_frames(1);
    assert_true(amc_tween_remove_all(thing, AMC_TWEEN_POSITION));
    assert_true(amc_tween_remove_all(thing, AMC_TWEEN_NUMBER));
    assert_false(amc_tween_is_alive(moves[0]) || amc_tween_is_alive(moves[1]));
    assert_true(amc_tween_is_alive(turn) && amc_tween_is_alive(timer));
}

static void note_value(amc_tween self, double value) {
    journal("%g", value);
    if (value == *(double *)amc_tween_data(self)) amc_manager_remove(things);
}

static void a_number_needs_no_pointer_and_its_hook_may_remove_everything(void **state) {
    (void)state;
    open_at(4);
    amc_tween_desc desc = {.from_number = 2,
                           .to_number = 6,
                           .seconds = 1,
                           .change = note_value,
                           .data = AMC_COPY(double, 5)};
    add(desc);
    add(desc);
    run_frames(5);
    assert_journal("3 3 4 4 5");
}

static amc_color *color_of(amc_node *node) {
    return node->data;
}

/* Adds all that core knows of a sprite. */
static amc_control add_sprite(amc_color *color) {
    static const amc_class sprite = {"sprite", .color = color_of};
    amc_control_desc desc = {.data = AMC_BORROW(color)};
    return (amc_control){amc_control_create("add_sprite", thing, &desc, &sprite)->node.id};
}

static void a_colour_blends_by_channel_and_never_wraps(void **state) {
    (void)state;
    open_at(10);
    amc_color colors[] = {0x00FF10FF, 0x00FF00FF};
    add_sprite(&colors[0]);
    amc_control second = add_sprite(&colors[1]);
    add((amc_tween_desc){AMC_TWEEN_COLOR, .to_color = 0xC8011000, .seconds = 0.2});
    amc_tween overshoots =
        add((amc_tween_desc){AMC_TWEEN_COLOR, .to_color = 0xFF0000FF, .sprite = 1, .seconds = 0.3,
                             .easing = AMC_EASE_OUT_BACK});
    run_frames(1);
    assert_int_equal(colors[0], 0x64801080);
    run_frames(1);
    assert_int_equal(colors[0], 0xC8011000);
    assert_int_equal(colors[1], 0xFF0000FF);

    amc_control_remove(second);
    colors[1] = 7;
    run_frames(1);
    assert_false(amc_tween_is_alive(overshoots));
    assert_int_equal(colors[1], 7);
}

static void the_report_names_each_hook(void **state) {
    (void)state;
    const char *path = scratch_path("report.json");
    assert_true(driven_open(&(amc_app_desc){.settings.report = path}));
    thing = amc_controlee_add(amc_manager_add(NULL), NULL);
    add((amc_tween_desc){.change = note_value, .end = count, .data = AMC_COPY(double, 5)});
    amc_timer_add(thing, &(amc_timer_desc){.fire = count});
    run_frames(2);
    assert_int_equal(amc_close(), 0);
    const char *const names[] = {"\"tween\"", "\"change\"", "\"end\"", "\"fire\""};
    for (int i = 0; i < 4; i++) assert_contains(load_text(path), names[i]);
}

#define assert_bad(part, ...) \
    assert_refused(amc_tween_add(thing, &(amc_tween_desc){__VA_ARGS__}).id, part)

static void a_bad_descriptor_is_refused_by_the_name_of_its_field(void **state) {
    (void)state;
    open_at(10);
    double number = 0;
    amc_controlee stranger = amc_controlee_add(amc_manager_add(NULL), NULL);
    amc_tween endless = move(.seconds = 1, .repeats = AMC_FOREVER);
    assert_bad("to must be left out, since property is a number", .to = {1, 2});
    assert_bad("which takes to_angle", AMC_TWEEN_ANGLE, .to = {1, 0});
    assert_bad("number and change are null", .to_number = 1);
    assert_bad("from_number must be left out", .number = &number, .from_number = 1);
    assert_bad("property is 5", (amc_tween_property)5);
    assert_bad("to is (nan", AMC_TWEEN_SCALE, .to = {(double)NAN, 0});
    assert_bad("seconds is -1", AMC_TWEEN_SCALE, .seconds = -1);
    assert_bad("with repeats, is 0", AMC_TWEEN_SCALE, .repeats = 1);
    assert_bad("repeats is -2", AMC_TWEEN_SCALE, .repeats = -2);
    assert_bad("must have a sprite", AMC_TWEEN_COLOR);
    assert_bad("repeats forever", AMC_TWEEN_SCALE, .after = endless);
    assert_bad("same Manager", AMC_TWEEN_SCALE,
               .after = amc_timer_add(stranger, &(amc_timer_desc){0}));
    assert_bad("data.size", AMC_TWEEN_SCALE, .data.size = SIZE_MAX);
    assert_refused(amc_timer_add(thing, NULL).id, "desc is null");
    assert_true(amc_tween_is_alive(endless));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        app_test(a_tween_is_linear_by_default_and_ends_on_its_frame),
        app_test(every_property_and_easing_ends_exactly_at_any_rate),
        app_test(easings_are_continuous_and_have_their_usual_values),
        app_test(a_long_sequence_keeps_time_at_any_rate),
        app_test(a_tween_added_by_an_end_hook_gets_the_time_left_over),
        app_test(hooks_run_in_order_of_time_whatever_the_order_of_adding),
        app_test(repeats_restart_go_on_or_come_back),
        app_test(an_endless_timer_fires_once_for_each_period),
        app_test(hooks_that_add_tweens_of_no_length_cannot_stop_the_frames),
        app_test(time_counts_from_the_frame_that_adds_a_tween_in_any_hook),
        app_test(tweens_pause_with_their_manager_and_with_the_game),
        app_test(the_later_tween_takes_a_property_from_where_the_other_had_got),
        app_test(taking_over_loses_neither_a_frame_nor_a_value_set_by_hand),
        app_test(removal_stops_a_tween_and_all_that_wait_for_it),
        app_test(remove_all_takes_one_property),
        app_test(a_number_needs_no_pointer_and_its_hook_may_remove_everything),
        app_test(a_colour_blends_by_channel_and_never_wraps),
        app_test(the_report_names_each_hook),
        app_test(a_bad_descriptor_is_refused_by_the_name_of_its_field),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
