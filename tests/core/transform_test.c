#include "things.h"

static amc_controlee open_with_root(void) {
    open_empty_app();
    return add_controlee(add_manager("A"), "root");
}

static void a_child_is_scaled_turned_and_moved_by_its_parent(void **state) {
    (void)state;
    amc_controlee root = open_with_root(), child = add_child(root, "child");
    amc_controlee_set_position(root, amc_v2(10, 0));
    amc_controlee_set_angle(root, AMC_PI / 2);
    amc_controlee_set_scale(root, amc_v2(2, 3));
    amc_controlee_set_position(child, amc_v2(1, 1));
    amc_controlee_set_angle(child, 0.25);

    amc_transform world = amc_controlee_world_transform(child);
    assert_near(world.position.x, 7, 1e-12);
    assert_near(world.position.y, 2, 1e-12);
    assert_near(world.angle, AMC_PI / 2 + 0.25, 1e-12);
    assert_near(world.scale.y, 3, 0);
    assert_near(amc_controlee_position(child).x, 1, 0);
}

static void a_child_lands_where_its_parents_put_it_one_by_one(void **state) {
    (void)state;
    amc_controlee root = open_with_root(), child = add_child(root, "child");
    amc_controlee leaf = add_child(child, "leaf");
    amc_controlee_set_scale(root, amc_v2(-1, 1));
    amc_controlee_set_angle(child, 0.5);
    amc_controlee_set_position(leaf, amc_v2(2, 0));

    amc_vec2 position = amc_controlee_world_transform(leaf).position;
    assert_near(position.x, -2 * cos(0.5), 1e-12);
    assert_near(position.y, 2 * sin(0.5), 1e-12);
}

static void a_cycle_of_parents_is_refused(void **state) {
    (void)state;
    amc_controlee root = open_with_root(), leaf = add_child(add_child(root, "child"), "leaf");
    assert_refused(amc_controlee_set_parent(root, root), "amc_controlee_set_parent");
    assert_refused(amc_controlee_set_parent(root, leaf), "amc_controlee_set_parent");
    assert_int_equal(amc_controlee_parent(root).id, 0);
}

static amc_controlee add_chain(amc_controlee from, int length) {
    for (int i = 0; i < length; i++) from = add_child(from, "link");
    return from;
}

static void depth_is_limited_however_it_is_reached(void **state) {
    (void)state;
    amc_controlee root = open_with_root();
    amc_controlee other_root = add_controlee(amc_controlee_manager(root), "other");
    amc_controlee middle = add_chain(root, AMC_MAX_PARENT_DEPTH / 2);
    add_chain(other_root, AMC_MAX_PARENT_DEPTH / 2);
    assert_refused(amc_controlee_set_parent(other_root, middle), "256");

    amc_controlee end = add_chain(middle, AMC_MAX_PARENT_DEPTH / 2);
    assert_true(amc_controlee_is_alive(end));
    assert_refused(add_child(end, "too deep").id, "256");
}

static void values_out_of_range_change_nothing(void **state) {
    (void)state;
    amc_controlee root = open_with_root();
    const double bad[] = {(double)NAN, (double)INFINITY, -2 * AMC_MAX_COORDINATE};
    for (size_t i = 0; i < sizeof bad / sizeof *bad; i++) {
        assert_refused(amc_controlee_set_position(root, amc_v2(1, bad[i])), "position");
        assert_refused(amc_controlee_set_angle(root, bad[i]), "angle");
        assert_refused(amc_controlee_set_scale(root, amc_v2(bad[i], 2)), "scale");
        amc_controlee_desc desc = {.angle = bad[i]};
        assert_refused(amc_controlee_add(amc_controlee_manager(root), &desc).id, "angle");
    }
    amc_transform identity = {.scale = {1, 1}}, actual = amc_controlee_transform(root);
    assert_memory_equal(&actual, &identity, sizeof actual);
    assert_int_equal(amc_manager_count(amc_controlee_manager(root)), 1);
}

static void a_hidden_controlee_still_updates(void **state) {
    (void)state;
    amc_controlee root = open_with_root();
    add_control(root, "c");
    assert_true(amc_controlee_set_visible(root, false));
    assert_false(amc_controlee_is_visible(root));
    run_frames(1);
    assert_journal("+A +c A c");
}

static void a_scale_that_is_left_out_is_one_on_that_axis(void **state) {
    (void)state;
    assert_true(driven_open(&(amc_app_desc){0}));
    amc_controlee mirrored =
        amc_controlee_add(amc_manager_add(NULL), &(amc_controlee_desc){.scale.x = -1});
    amc_vec2 scale = amc_controlee_transform(mirrored).scale;
    assert_true(scale.x == -1 && scale.y == 1);
}

static amc_controlee add_line_of_descendants(amc_controlee top, int count) {
    for (int i = 0; i < count; i++) top = add_child(top, NULL);
    return top;
}

static void the_depth_limit_counts_the_descendants_that_are_there_now(void **state) {
    (void)state;
    open_empty_app();
    amc_manager manager = add_manager("A");
    amc_controlee deep = add_line_of_descendants(add_controlee(manager, NULL), 200);
    amc_controlee top = add_controlee(manager, NULL), branch = add_controlee(manager, NULL);
    add_line_of_descendants(branch, 54);
    assert_true(amc_controlee_set_parent(branch, add_child(top, NULL)));
    assert_refused(amc_controlee_set_parent(top, deep), "ancestors is 257");

    assert_true(amc_controlee_set_parent(branch, top));
    assert_true(amc_controlee_set_parent(top, deep));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        app_test(the_depth_limit_counts_the_descendants_that_are_there_now),
        app_test(a_child_is_scaled_turned_and_moved_by_its_parent),
        app_test(a_child_lands_where_its_parents_put_it_one_by_one),
        app_test(a_cycle_of_parents_is_refused),
        app_test(depth_is_limited_however_it_is_reached),
        app_test(values_out_of_range_change_nothing),
        app_test(a_hidden_controlee_still_updates),
        app_test(a_scale_that_is_left_out_is_one_on_that_axis),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
