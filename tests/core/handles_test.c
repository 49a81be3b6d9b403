#include "things.h"

#include "support/threads.h"

#include <stdio.h>

typedef struct handles {
    amc_manager manager;
    amc_controlee controlee;
    amc_control control;
} handles;

static handles add_one_of_each(void) {
    handles added = {.manager = add_manager("A")};
    added.controlee = add_controlee(added.manager, "x");
    added.control = add_control(added.controlee, "x1");
    return added;
}

static void assert_all_refused(handles bad) {
    assert_false(amc_manager_is_alive(bad.manager));
    assert_false(amc_controlee_is_alive(bad.controlee));
    assert_false(amc_control_is_alive(bad.control));
    assert_int_equal(log_take_errors(), 0);

    assert_refused(amc_manager_data(bad.manager), "amc_manager_data");
    assert_refused(amc_manager_set_paused(bad.manager, true), "amc_manager_set_paused");
    assert_refused(amc_manager_remove(bad.manager), "amc_manager_remove");
    assert_refused(amc_controlee_add(bad.manager, NULL).id, "amc_controlee_add");
    assert_refused(amc_controlee_next(bad.controlee).id, "amc_controlee_next");
    assert_refused(amc_controlee_set_angle(bad.controlee, 1), "amc_controlee_set_angle");
    assert_refused(amc_controlee_remove(bad.controlee), "amc_controlee_remove");
    assert_refused(add_control(bad.controlee, "x2").id, "amc_control_add");
    assert_refused(amc_control_owner(bad.control).id, "amc_control_owner");
    assert_refused(amc_control_send(bad.control, "", 1), "amc_control_send");
    assert_refused(amc_control_remove(bad.control), "amc_control_remove");
}

static void null_and_invented_handles_are_refused(void **state) {
    (void)state;
    open_empty_app();
    add_one_of_each();
    assert_all_refused((handles){{0}, {0}, {0}});
    assert_all_refused((handles){{1}, {1}, {1}});
    assert_all_refused((handles){{UINT64_MAX}, {UINT64_MAX}, {UINT64_MAX}});
}

static void stale_handles_are_refused_when_their_slots_are_reused(void **state) {
    (void)state;
    open_empty_app();
    handles old = add_one_of_each();
    amc_manager_remove(old.manager);
    for (int i = 0; i < 300; i++) {
        run_frames(1);
        handles later = add_one_of_each();
        assert_all_refused(old);
        amc_manager_remove(later.manager);
    }
}

static void a_handle_of_another_kind_is_refused(void **state) {
    (void)state;
    open_empty_app();
    handles live = add_one_of_each();
    assert_all_refused((handles){{live.controlee.id}, {live.control.id}, {live.manager.id}});
}

static void handles_of_an_earlier_application_are_refused(void **state) {
    (void)state;
    open_empty_app();
    handles old = add_one_of_each();
    amc_close();
    open_empty_app();
    add_one_of_each();
    assert_all_refused(old);
}

static void try_from_another_application(void *theirs) {
    amc_controlee foreign = ((handles *)theirs)->controlee;
    amc_controlee_remove(foreign);
    amc_open(&(amc_app_desc){0});
    amc_controlee_add(amc_manager_add(&(amc_manager_desc){0}), NULL);
    amc_controlee_remove(foreign);
    amc_close();
}

static void another_thread_cannot_use_a_handle(void **state) {
    (void)state;
    open_empty_app();
    handles mine = add_one_of_each();
    amc_thread thread;
    start_test_thread(&thread, try_from_another_application, &mine);
    amc_thread_join(&thread);
    assert_int_equal(log_take_errors(), 2);
    assert_true(amc_controlee_is_alive(mine.controlee));
}

static void managers_are_found_by_a_unique_id(void **state) {
    (void)state;
    open_empty_app();
    char id[] = "Herd";
    amc_manager herd = add_manager(id);
    id[0] = 'N';
    assert_int_equal(amc_manager_find("Herd").id, herd.id);
    assert_int_equal(amc_manager_find("Nerd").id, 0);
    assert_refused(add_manager("Herd").id, "Herd");

    amc_manager_remove(herd);
    assert_int_equal(amc_manager_find("Herd").id, 0);
    amc_manager successor = add_manager("Herd");
    run_frames(1);
    assert_int_equal(amc_manager_find("Herd").id, successor.id);
}

static void a_generated_id_avoids_those_in_use(void **state) {
    (void)state;
    open_empty_app();
    add_manager(NULL);
    char generated[64];
    snprintf(generated, sizeof generated, "%s", amc_manager_id(add_manager(NULL)));
    amc_close();

    open_empty_app();
    amc_manager named = add_manager(generated), unnamed = add_manager(NULL);
    assert_int_equal(amc_manager_find(generated).id, named.id);
    assert_int_equal(amc_manager_find(amc_manager_id(unnamed)).id, unnamed.id);
}

static void a_shared_name_finds_the_earliest_that_lives(void **state) {
    (void)state;
    open_empty_app();
    amc_manager manager = add_manager("A");
    amc_controlee coins[3];
    for (int i = 0; i < 3; i++) coins[i] = add_controlee(manager, "coin");
    for (int i = 0; i < 3; i++) {
        assert_int_equal(amc_controlee_find("coin").id, coins[i].id);
        assert_int_equal(amc_manager_first(manager).id, coins[i].id);
        assert_int_equal(amc_manager_count(manager), 3 - i);
        amc_controlee_remove(coins[i]);
    }
    assert_int_equal(amc_controlee_find("coin").id, 0);
    assert_string_equal(amc_controlee_name(amc_controlee_add(manager, NULL)), "");
}

static void *data_of_new_controlee(amc_manager manager, amc_data data) {
    amc_controlee added = amc_controlee_add(manager, &(amc_controlee_desc){.data = data});
    return added.id ? amc_controlee_data(added) : NULL;
}

static void data_is_copied_zeroed_or_borrowed(void **state) {
    (void)state;
    open_empty_app();
    amc_manager manager = add_manager("A");
    int mine = 5;
    int *copy = data_of_new_controlee(manager, (amc_data){&mine, sizeof mine});
    mine = 6;
    assert_int_equal(*copy, 5);
    assert_int_equal((uintptr_t)copy % _Alignof(max_align_t), 0);
    assert_int_equal(*(int *)data_of_new_controlee(manager, (amc_data)AMC_ZEROED(int)), 0);
    assert_ptr_equal(data_of_new_controlee(manager, (amc_data)AMC_BORROW(&mine)), &mine);
    assert_refused(data_of_new_controlee(manager, (amc_data){NULL, SIZE_MAX}), "data");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        app_test(null_and_invented_handles_are_refused),
        app_test(stale_handles_are_refused_when_their_slots_are_reused),
        app_test(a_handle_of_another_kind_is_refused),
        app_test(handles_of_an_earlier_application_are_refused),
        app_test(another_thread_cannot_use_a_handle),
        app_test(managers_are_found_by_a_unique_id),
        app_test(a_generated_id_avoids_those_in_use),
        app_test(a_shared_name_finds_the_earliest_that_lives),
        app_test(data_is_copied_zeroed_or_borrowed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
