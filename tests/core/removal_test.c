#include "things.h"

static amc_manager a, b;
static amc_controlee x, y, z;
static amc_control x1, x2, y_1, z1;

/* Manager A has x and y, and Manager B has z. */
static void open_world(void) {
    open_empty_app();
    a = add_manager("A"), b = add_manager("B");
    x = add_controlee(a, "x"), y = add_controlee(a, "y"), z = add_controlee(b, "z");
    x1 = add_control(x, "x1"), x2 = add_control(x, "x2");
    y_1 = add_control(y, "y1"), z1 = add_control(z, "z1");
    journal_clear();
}

static void remove_self(amc_control self) {
    assert_true(amc_control_remove(self));
    assert_false(amc_control_is_alive(self));
    assert_non_null(amc_control_data(self));
}

static void remove_owner(amc_control self) {
    assert_true(amc_controlee_remove(amc_control_owner(self)));
}

static void remove_a(amc_control self) {
    (void)self;
    assert_true(amc_manager_remove(a));
}

static void remove_y(amc_control self) {
    (void)self;
    assert_true(amc_controlee_remove(y));
}

static void a_control_that_removes_itself_is_cleaned_at_the_end_of_the_frame(void **state) {
    (void)state;
    open_world();
    in_next_update(x1, remove_self);
    run_frames(2);
    assert_journal("A x1 x2 y1 B z1 -x1 A x2 y1 B z1");
}

static void removing_the_owner_ends_its_updates_at_once(void **state) {
    (void)state;
    open_world();
    in_next_update(x1, remove_owner);
    run_frames(2);
    assert_journal("A x1 y1 B z1 -x1 -x2 -x A y1 B z1");
}

static void removing_the_next_in_line_skips_only_that_one(void **state) {
    (void)state;
    open_world();
    add_control(add_controlee(a, "w"), "w1");
    in_next_update(x2, remove_y);
    run_frames(1);
    assert_journal("+w1 A x1 x2 w1 B z1 -y1 -y");
}

static void removing_the_running_manager_takes_its_controlees_along(void **state) {
    (void)state;
    open_world();
    in_next_update(x1, remove_a);
    run_frames(2);
    assert_journal("A x1 B z1 -x1 -x2 -x -y1 -y -A B z1");
}

static void removing_twice_cleans_up_once(void **state) {
    (void)state;
    open_world();
    assert_true(amc_control_remove(y_1));
    assert_true(amc_controlee_remove(y));
    amc_controlee_remove(y);
    amc_control_remove(y_1);
    run_frames(2);
    assert_journal("A x1 x2 B z1 -y1 -y A x1 x2 B z1");
}

static void an_owner_removed_before_its_own_owner_is_still_cleaned_first(void **state) {
    (void)state;
    open_world();
    amc_controlee_remove(y);
    amc_manager_remove(a);
    run_frames(1);
    assert_journal("B z1 -y1 -y -x1 -x2 -x -A");
}

static void children_go_with_their_parent_whichever_manager_has_them(void **state) {
    (void)state;
    open_world();
    assert_true(amc_controlee_set_parent(z, y));
    add_child(z, "grandchild");
    amc_controlee_remove(y);
    assert_false(amc_controlee_is_alive(z));
    assert_int_equal(amc_manager_count(b), 0);
    run_frames(1);
    assert_journal("A x1 x2 B -grandchild -z1 -z -y1 -y");
}

static void a_child_that_was_set_free_stays(void **state) {
    (void)state;
    open_world();
    amc_controlee_set_parent(z, y);
    assert_true(amc_controlee_set_parent(z, (amc_controlee){0}));
    amc_controlee_remove(y);
    run_frames(1);
    assert_journal("A x1 x2 B z1 -y1 -y");
}

static void a_cleanup_may_remove_more(void **state) {
    (void)state;
    open_world();
    in_cleanup(z1, remove_y);
    amc_control_remove(z1);
    run_frames(1);
    assert_journal("A x1 x2 y1 B -z1 -y1 -y");
}

static void a_cleanup_during_shutdown_may_remove_more(void **state) {
    (void)state;
    open_world();
    in_cleanup(x1, remove_y);
    assert_int_equal(amc_close(), 0);
    assert_journal("-x1 -x2 -x -y1 -y -A -z1 -z -B");
}

static void count_cleanup(amc_control self) {
    ++*(int *)amc_control_data(self);
}

static void a_control_may_remove_itself_while_it_is_initialised(void **state) {
    (void)state;
    open_world();
    int cleanups = 0;
    amc_control_add(x, &(amc_control_desc){.data = AMC_BORROW(&cleanups),
                                           .initialize = remove_self,
                                           .cleanup = count_cleanup});
    assert_int_equal(cleanups, 0);
    run_frames(2);
    assert_int_equal(cleanups, 1);
}

static void a_removed_thing_can_be_read_until_its_cleanup_but_takes_nothing_new(void **state) {
    (void)state;
    open_world();
    amc_controlee_remove(x);
    assert_string_equal(amc_controlee_name(x), "x");
    assert_int_equal(amc_controlee_next(x).id, y.id);
    assert_int_equal(amc_controlee_find("x").id, 0);
    assert_refused(add_control(x, "x3").id, "removed");
    assert_refused(amc_controlee_set_parent(y, x), "removed");
    run_frames(1);
    assert_refused(amc_control_data(x1), "amc_control_data");
}

enum { CROWD = 3000 };

static struct {
    amc_rng rng;
    amc_controlee controlees[CROWD];
    amc_control controls[CROWD];
    int cleanups[CROWD], count;
} crowd;

static void meddle(amc_control self, double dt);

static void leave_crowd(amc_control self) {
    count_cleanup(self);
    amc_controlee victim = crowd.controlees[amc_rng_int(&crowd.rng, 0, crowd.count - 1)];
    if (amc_rng_int(&crowd.rng, 0, 3) == 0 && amc_controlee_is_alive(victim))
        amc_controlee_remove(victim);
}

static void join_crowd(amc_controlee parent) {
    int i = crowd.count++;
    crowd.controlees[i] = amc_controlee_add(i % 2 ? a : b, &(amc_controlee_desc){.parent = parent});
    crowd.controls[i] = amc_control_add(crowd.controlees[i],
                                        &(amc_control_desc){.data = AMC_BORROW(&crowd.cleanups[i]),
                                                            .update = meddle,
                                                            .cleanup = leave_crowd});
}

static void meddle(amc_control self, double dt) {
    (void)dt;
    assert_true(amc_control_is_alive(self));
    int other = amc_rng_int(&crowd.rng, 0, crowd.count - 1);
    int choice = amc_rng_int(&crowd.rng, 0, 9);
    if (!amc_control_is_alive(crowd.controls[other])) return;
    if (choice == 0) amc_controlee_remove(crowd.controlees[other]);
    if (choice == 1) amc_control_remove(crowd.controls[other]);
    if (choice > 5 && crowd.count < CROWD)
        join_crowd(choice % 2 ? crowd.controlees[other] : (amc_controlee){0});
}

static void random_adds_and_removals_clean_everything_up_once(void **state) {
    (void)state;
    open_world();
    for (int i = 0; i < 500; i++) join_crowd((amc_controlee){0});
    run_frames(30);
    assert_int_equal(amc_close(), 0);
    assert_in_range(crowd.count, 1000, CROWD);
    for (int i = 0; i < crowd.count; i++) assert_int_equal(crowd.cleanups[i], 1);
}

static amc_controlee first_of_manager(void) {
    return amc_manager_first(a);
}

static amc_controlee first_of_name(void) {
    return amc_controlee_find("coin");
}

/* If each search passed over those already removed, this would take minutes. */
static void removing_the_first_until_none_is_left_takes_each_in_turn(void **state) {
    (void)state;
    enum { COINS = 200000 };
    amc_controlee (*const searches[])(void) = {first_of_manager, first_of_name};
    open_empty_app();
    a = amc_manager_add(NULL);
    for (size_t search = 0; search < 2; search++) {
        for (int i = 0; i < COINS; i++)
            amc_controlee_add(a, &(amc_controlee_desc){.name = "coin", .position.x = i});
        int taken = 0;
        for (amc_controlee coin; (coin = searches[search]()).id; taken++) {
            amc_controlee_remove(coin);
            assert_near(amc_controlee_position(coin).x, taken, 0);
            assert_string_equal(amc_controlee_name(coin), "coin");
        }
        assert_int_equal(taken, COINS);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        app_test(a_control_that_removes_itself_is_cleaned_at_the_end_of_the_frame),
        app_test(removing_the_owner_ends_its_updates_at_once),
        app_test(removing_the_next_in_line_skips_only_that_one),
        app_test(removing_the_running_manager_takes_its_controlees_along),
        app_test(removing_twice_cleans_up_once),
        app_test(an_owner_removed_before_its_own_owner_is_still_cleaned_first),
        app_test(children_go_with_their_parent_whichever_manager_has_them),
        app_test(a_child_that_was_set_free_stays),
        app_test(a_cleanup_may_remove_more),
        app_test(a_cleanup_during_shutdown_may_remove_more),
        app_test(a_control_may_remove_itself_while_it_is_initialised),
        app_test(a_removed_thing_can_be_read_until_its_cleanup_but_takes_nothing_new),
        app_test(removing_the_first_until_none_is_left_takes_each_in_turn),
        app_test(random_adds_and_removals_clean_everything_up_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
