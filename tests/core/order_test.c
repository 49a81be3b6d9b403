#include "things.h"

static amc_manager first, second;

static void initialize_app(void *user) {
    (void)user;
    journal("+app");
    first = add_manager("A");
    second = add_manager("B");
    add_control(add_controlee(second, "y"), "y1");
    amc_controlee x = add_controlee(first, "x");
    add_control(add_controlee(first, "z"), "z1");
    add_control(x, "x1");
    add_control(x, "x2");
    journal("added");
}

static void update_app(void *user, double dt) {
    (void)user, (void)dt;
    journal("app");
}

static void clean_app(void *user) {
    (void)user;
    journal("-app");
}

static void open_world(void) {
    assert_true(driven_open(
        &(amc_app_desc){.initialize = initialize_app, .update = update_app, .cleanup = clean_app}));
    assert_journal("+app +A +B +y1 +z1 +x1 +x2 added");
}

static amc_control x1(void) {
    return amc_control_find(amc_controlee_find("x"), "x1");
}

static void updates_run_by_owner_in_the_order_added(void **state) {
    (void)state;
    open_world();
    run_frames(1);
    assert_journal("app A x1 x2 z1 B y1");
}

static void owners_are_cleaned_after_what_they_own_and_the_application_last(void **state) {
    (void)state;
    open_world();
    assert_int_equal(amc_close(), 0);
    assert_journal("-x1 -x2 -x -z1 -z -A -y1 -y -B -app");
}

static void stop(amc_control self) {
    (void)self;
    amc_stop();
}

static void a_stop_lets_its_frame_finish(void **state) {
    (void)state;
    open_world();
    in_next_update(x1(), stop);
    assert_false(amc_frame());
    assert_journal("app A x1 x2 z1 B y1");
    assert_false(amc_frame());
    assert_journal("");
}

static void add_one_of_each(amc_control self) {
    add_control(amc_control_owner(self), "x3");
    add_control(add_controlee(second, "w"), "w1");
    add_manager("C");
}

static void
what_an_update_adds_is_initialised_at_once_and_updated_from_the_next_frame(void **state) {
    (void)state;
    open_world();
    in_next_update(x1(), add_one_of_each);
    run_frames(1);
    assert_journal("app A x1 +x3 +w1 +C x2 z1 B y1");
    run_frames(1);
    assert_journal("app A x1 x2 x3 z1 B y1 w1 C");
}

static void update_late(amc_manager self, double dt) {
    (void)self, (void)dt;
    journal("late");
}

static void late_updates_follow_every_update(void **state) {
    (void)state;
    open_empty_app();
    amc_manager_add(&(amc_manager_desc){.late_update = update_late});
    add_control(add_controlee(add_manager("A"), "x"), "x1");
    run_frames(1);
    assert_journal("+A +x1 A x1 late");
}

static void try_to_add(amc_control self) {
    assert_refused(add_manager("C").id, "amc_manager_add");
    assert_refused(add_controlee(second, "w").id, "amc_controlee_add");
    assert_refused(add_control(amc_controlee_find("y"), "y2").id, "amc_control_add");
    assert_string_equal(amc_controlee_name(amc_control_owner(self)), "x");
}

static void adding_during_shutdown_fails(void **state) {
    (void)state;
    open_world();
    in_cleanup(x1(), try_to_add);
    assert_int_equal(amc_close(), 0);
    assert_journal("-x1 -x2 -x -z1 -z -A -y1 -y -B -app");
}

static void a_paused_manager_stops_only_its_own_updates(void **state) {
    (void)state;
    open_world();
    assert_true(amc_manager_set_paused(first, true));
    assert_true(amc_manager_is_paused(first));
    run_frames(1);
    assert_journal("app B y1");
    assert_true(amc_manager_set_paused(first, false));
    run_frames(1);
    assert_journal("app A x1 x2 z1 B y1");
}

static void update_menu(amc_manager self, double dt) {
    (void)self, (void)dt;
    journal("menu");
}

static void pause_game(amc_control self) {
    (void)self;
    assert_true(amc_set_paused(true));
}

static void a_paused_game_updates_only_the_application_and_its_menus(void **state) {
    (void)state;
    open_world();
    amc_manager_add(&(amc_manager_desc){.runs_while_paused = true, .update = update_menu});
    in_next_update(x1(), pause_game);
    run_frames(1);
    assert_journal("app A x1 x2 z1 B y1 menu");
    run_frames(2);
    assert_journal("app menu app menu");

    assert_true(amc_single_step());
    run_frames(2);
    assert_journal("app A x1 x2 z1 B y1 menu app menu");
    assert_true(amc_is_paused());
}

int main(void) {
    const struct CMUnitTest tests[] = {
        app_test(updates_run_by_owner_in_the_order_added),
        app_test(owners_are_cleaned_after_what_they_own_and_the_application_last),
        app_test(a_stop_lets_its_frame_finish),
        app_test(what_an_update_adds_is_initialised_at_once_and_updated_from_the_next_frame),
        app_test(late_updates_follow_every_update),
        app_test(adding_during_shutdown_fails),
        app_test(a_paused_manager_stops_only_its_own_updates),
        app_test(a_paused_game_updates_only_the_application_and_its_menus),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
