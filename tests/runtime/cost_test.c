/* What Controls with a physics side do not cost. */
#include "modes.h"

#include "support/allocations.h"
#include "support/unvisited.h"

#include <stdio.h>

static amc_control listeners[3];

static void hear(amc_control self, const amc_contact *contact) {
    (void)contact;
    journal("%s", (const char *)amc_control_data(self));
}

static void hear_and_remove_two(amc_control self, const amc_contact *contact) {
    hear(self, contact);
    amc_control_remove(listeners[0]);
    amc_control_remove(listeners[1]);
}

static amc_control listen_on(amc_controlee owner, const char *name,
                             void (*hook)(amc_control self, const amc_contact *contact)) {
    return amc_control_add(owner,
                           &(amc_control_desc){.data = AMC_BORROW(name), .contact_begin = hook});
}

static void a_contact_visits_only_the_controls_that_listen(void **state) {
    open_scenario(state, &(scenario){0});
    amc_controlee ball = add_ball(amc_v2(0, 0));
    amc_control idle = amc_control_add(ball, &(amc_control_desc){0});
    listen_on(ball, "heard", hear);
    add_ball(amc_v2(0, 0));

    forbid_walk_over_control(idle);
    run_until_tick(5);
    allow_walks();
    assert_journal("heard");
}

static void a_listener_can_remove_itself_and_the_next(void **state) {
    open_scenario(state, &(scenario){0});
    amc_controlee ball = add_ball(amc_v2(0, 0));
    listeners[0] = listen_on(ball, "first", hear_and_remove_two);
    listeners[1] = listen_on(ball, "second", hear);
    listeners[2] = listen_on(ball, "third", hear);
    add_ball(amc_v2(0, 0));
    run_until_tick(5);
    assert_journal("first third");
}

static void refresh(amc_tick *tick) {
    (void)tick;
}

static int64_t blocks_after_names(int from, int to) {
    for (int i = from; i < to; i++) {
        char name[32];
        snprintf(name, sizeof name, "wave-%d", i);
        amc_manager wave = amc_manager_add(&(amc_manager_desc){.id = name, .refresh = refresh});
        amc_control_add(amc_controlee_add(wave, NULL),
                        &(amc_control_desc){.name = name, .refresh = refresh});
        run_frames(2);
        amc_manager_remove(wave);
    }
    run_frames(300);
    return allocations_live();
}

static void names_of_things_that_refresh_leave_the_heap_flat(void **state) {
    open_scenario(state, &(scenario){0});
    int64_t settled = blocks_after_names(0, 400);
    /* Either queue may have one more spare chunk. */
    assert_in_range(blocks_after_names(400, 800), settled - 2, settled + 2);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        in_lockstep(names_of_things_that_refresh_leave_the_heap_flat),
        in_lockstep_race(names_of_things_that_refresh_leave_the_heap_flat),
        in_lockstep(a_listener_can_remove_itself_and_the_next),
        in_lockstep(a_contact_visits_only_the_controls_that_listen),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
