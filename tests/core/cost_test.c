/* What is idle, removed or gone costs neither time nor memory. */
#include "things.h"

#include "support/allocations.h"
#include "support/unvisited.h"

#include <stdio.h>

enum { CROWD = 100 };

static const amc_control_desc IDLE = {.name = "idle"};

static void a_frame_visits_only_the_controls_that_update(void **state) {
    (void)state;
    open_empty_app();
    amc_manager manager = add_manager("A");
    amc_controlee tile = amc_controlee_add(manager, NULL), hero = amc_controlee_add(manager, NULL);
    amc_control idle = amc_control_add(hero, &IDLE);
    add_control(hero, "walk");
    journal_clear();

    forbid_walk_over_controlee(tile);
    forbid_walk_over_control(idle);
    run_frames(1);
    allow_walks();
    assert_journal("A walk");
}

static void removed_controlees_are_passed_only_once(void **state) {
    (void)state;
    open_empty_app();
    amc_manager manager = add_manager("A");
    amc_controlee all[CROWD];
    for (int i = 0; i < CROWD; i++) all[i] = amc_controlee_add(manager, NULL);
    for (int i = 1; i < CROWD; i++) amc_controlee_remove(all[i]);
    assert_int_equal(amc_controlee_next(all[0]).id, 0);

    forbid_walk_over_controlee(all[CROWD / 2]);
    amc_controlee late = amc_controlee_add(manager, NULL);
    assert_int_equal(amc_controlee_next(all[0]).id, late.id);
    assert_int_equal(amc_controlee_next(all[7]).id, late.id);
    allow_walks();
}

static void a_crowded_controlee_is_searched_without_a_walk(void **state) {
    (void)state;
    open_empty_app();
    amc_controlee hub = amc_controlee_add(add_manager("A"), NULL);
    amc_control first = amc_control_add(hub, &IDLE);
    for (int i = 0; i < CROWD; i++) amc_control_add(hub, &IDLE);
    assert_int_equal(amc_control_find(hub, "needle").id, 0);

    forbid_walk_over_control(first);
    amc_control needle = add_control(hub, "needle");
    amc_control machine = amc_machine_add(hub, &(amc_machine_desc){0});
    assert_int_equal(amc_control_find(hub, "needle").id, needle.id);
    assert_int_equal(amc_control_find(hub, "thread").id, 0);
    assert_ptr_equal(amc_machine_of(hub), amc_control_machine(machine));
    allow_walks();
}

static void a_search_is_right_when_there_is_no_memory_for_its_index(void **state) {
    (void)state;
    open_empty_app();
    amc_manager manager = add_manager("A");
    for (int64_t nth = 1, failed = 1; failed; nth++) {
        amc_controlee hub = amc_controlee_add(manager, NULL);
        for (int i = 0; i < CROWD; i++) amc_control_add(hub, &IDLE);
        amc_control needle = add_control(hub, "needle");
        allocations_fail_nth(nth, false);
        amc_control found = amc_control_find(hub, "needle");
        failed = allocations_failed();
        allocations_fail_nth(0, false);
        assert_true(failed || nth > 1);
        assert_int_equal(found.id, needle.id);
        assert_int_equal(amc_control_find(hub, "needle").id, needle.id);
    }
}

static void time_a_zone(amc_control self, double dt) {
    (void)dt;
    amc_zone_begin(amc_controlee_name(amc_control_owner(self)));
    amc_zone_end();
}

/* Each thing lives for one frame, under a name that nothing has had before. */
static void churn_names(int from, int to) {
    for (int i = from; i < to; i++) {
        char name[32];
        snprintf(name, sizeof name, "bullet-%d", i);
        amc_manager manager = amc_manager_add(&(amc_manager_desc){.id = name});
        amc_controlee owner = amc_controlee_add(manager, &(amc_controlee_desc){.name = name});
        amc_control_add(owner, &(amc_control_desc){.name = name, .update = time_a_zone});
        assert_refused(
            amc_control_add(owner, &(amc_control_desc){.name = name, .data.size = SIZE_MAX}).id,
            "data.size");
        run_frames(1);
        amc_manager_remove(manager);
    }
}

static void names_that_are_gone_leave_the_heap_flat(void **state) {
    (void)state;
    open_empty_app();
    churn_names(0, 500);
    int64_t settled = allocations_live();
    churn_names(500, 2000);
    assert_int_equal(allocations_live(), settled);
}

static void a_control_that_comes_and_goes_allocates_nothing(void **state) {
    (void)state;
    open_empty_app();
    amc_controlee owner = amc_controlee_add(amc_manager_add(NULL), NULL);
    int64_t settled = 0;
    for (int i = 0; i < 1000; i++) {
        amc_control_remove(amc_control_add(owner, &IDLE));
        run_frames(1);
        if (i == 0) settled = allocations_made();
    }
    assert_int_equal(allocations_made(), settled);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        app_test(names_that_are_gone_leave_the_heap_flat),
        app_test(a_control_that_comes_and_goes_allocates_nothing),
        app_test(a_search_is_right_when_there_is_no_memory_for_its_index),
        app_test(a_frame_visits_only_the_controls_that_update),
        app_test(removed_controlees_are_passed_only_once),
        app_test(a_crowded_controlee_is_searched_without_a_walk),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
