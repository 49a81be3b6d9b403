#include "modes.h"

#include "platform/clock.h"
#include "platform/this_process.h"
#include "support/allocations.h"

#include <stdio.h>

/* The counters are not atomic, so ThreadSanitizer would report a cleanup that could overlap its
 * Control's physics-thread hooks. */
typedef struct life {
    int attaches, refreshes, detaches, cleanups;
    bool cleaned_while_attached;
} life;

enum { LIVES = 3 };

static life lives[LIVES];
static amc_control controls[LIVES];

static life *life_of(amc_tick *tick) {
    return *(life **)amc_tick_local(tick);
}

static void attach(amc_tick *tick) {
    life_of(tick)->attaches++;
}

static void refresh(amc_tick *tick) {
    life_of(tick)->refreshes++;
}

static void detach(amc_tick *tick) {
    life_of(tick)->detaches++;
}

static void receive(amc_tick *tick, const void *bytes, size_t size) {
    (void)tick, (void)bytes, (void)size;
}

static void message(amc_control self, const void *bytes, size_t size) {
    (void)self, (void)bytes, (void)size;
}

static void cleanup(amc_control self) {
    life *own = amc_control_data(self);
    own->cleaned_while_attached |= own->attaches != own->detaches;
    own->cleanups++;
}

static void add_lives(void) {
    for (int i = 0; i < LIVES; i++) {
        lives[i] = (life){0};
        controls[i] = amc_control_add(add_ball(amc_v2(i, 0)),
                                      &(amc_control_desc){.data = AMC_BORROW(&lives[i]),
                                                          .local = AMC_COPY(life *, &lives[i]),
                                                          .attach = attach,
                                                          .refresh = refresh,
                                                          .detach = detach,
                                                          .receive = receive,
                                                          .cleanup = cleanup});
    }
}

static void assert_each_cleaned_once(void) {
    for (int i = 0; i < LIVES; i++) {
        assert_int_equal(lives[i].cleanups, 1);
        assert_in_range(lives[i].attaches, 0, 1);
        assert_false(lives[i].cleaned_while_attached);
    }
}

static void stop_and_check(void) {
    amc_stop();
    run_to_the_end();
    assert_each_cleaned_once();
}

static void add_lives_and_stop(void) {
    add_lives();
    amc_stop();
}

static void stopping_before_the_first_tick_cleans_up_once(void **state) {
    open_scenario(state, &(scenario){.build = add_lives_and_stop});
    run_to_the_end();
    assert_each_cleaned_once();
}

static void closing_without_a_frame_cleans_up_what_no_tick_has_seen(void **state) {
    open_scenario(state, &(scenario){0});
    add_lives();
    amc_control_remove(controls[1]);
    assert_int_equal(amc_close(), 0);
    assert_each_cleaned_once();
}

static void dawdle(amc_tick *tick) {
    (void)tick;
    spend(0.2);
}

static void add_lives_after_a_slow_control(void) {
    add_lone_control(&(amc_control_desc){.refresh = dawdle});
    add_lives();
}

static void stopping_in_the_middle_of_a_tick_lets_it_finish(void **state) {
    open_scenario(state, &(scenario){.build = add_lives_after_a_slow_control});
    run_until_tick(1);
    run_frames(2);
    uint64_t seen = amc_app_status().ticks;
    stop_and_check();
    assert_true((uint64_t)lives[0].refreshes >= seen);
    assert_int_equal(lives[0].refreshes, lives[LIVES - 1].refreshes);
}

static void stopping_while_paused_cleans_up_once(void **state) {
    open_scenario(state, &(scenario){.build = add_lives});
    run_frames(3);
    amc_set_paused(true);
    run_frames(3);
    stop_and_check();
}

static void flood_events(amc_tick *tick) {
    for (int i = 0; i < 50; i++) amc_tick_send(tick, &i, sizeof i);
}

static void stopping_with_both_queues_full_cleans_up_once(void **state) {
    open_scenario(state, &(scenario){.build = add_lives,
                                     .settings = {.max_commands = 100, .max_events = 100}});
    add_lone_control(&(amc_control_desc){.refresh = flood_events, .message = message});
    run_frames(3);
    spend(1);
    while (amc_control_send(controls[0], "", 1)) continue;
    assert_int_equal(log_take_errors(), 1);
    assert_true(amc_control_remove(controls[1]));
    stop_and_check();
}

static void stop_on_tick_600(amc_tick *tick) {
    if (amc_tick_number(tick) == 600) amc_stop();
}

static void add_lives_after_a_stopper(void) {
    add_lone_control(&(amc_control_desc){.refresh = stop_on_tick_600});
    add_lives();
}

static void a_stop_from_tick_600_leaves_600_refreshes_for_each_control(void **state) {
    bool racing = ((run_mode *)*state)->racing;
    open_scenario(
        state, &(scenario){.build = add_lives_after_a_stopper, .settings.hz = racing ? 4000 : 60});
    while (amc_frame()) assert_true(amc_app_status().ticks < 600);
    assert_int_equal(amc_app_status().ticks, 600);
    assert_int_equal(amc_close(), 0);
    assert_each_cleaned_once();
    for (int i = 0; i < LIVES; i++) assert_int_equal(lives[i].refreshes, 600);
}

static void stop_in_cleanup(amc_control self) {
    (void)self;
    amc_stop();
}

static void stopping_from_a_cleanup_cleans_up_once(void **state) {
    open_scenario(state, &(scenario){.build = add_lives});
    amc_control_desc stopper = {.refresh = dawdle, .cleanup = stop_in_cleanup};
    add_lone_control(&stopper);
    amc_control_remove(add_lone_control(&stopper));
    run_to_the_end();
    assert_each_cleaned_once();
}

static void fail_the_run(amc_tick *tick) {
    amc_fail("tick %d went wrong", (int)amc_tick_number(tick));
}

static void a_failure_in_a_tick_gives_status_1_and_cleans_up_once(void **state) {
    open_scenario(state, &(scenario){.build = add_lives});
    add_lone_control(&(amc_control_desc){.refresh = fail_the_run});
    while (amc_frame()) continue;
    assert_refused(amc_close() != 1, "went wrong");
    assert_each_cleaned_once();
}

static void a_removed_control_is_cleaned_after_its_detach_while_the_run_goes_on(void **state) {
    open_scenario(state, &(scenario){.build = add_lives});
    run_until_tick(2);
    amc_controlee_remove(amc_control_owner(controls[0]));
    while (!lives[0].cleanups) run_frames(1);
    assert_int_equal(lives[0].detaches, 1);
    int refreshes = lives[0].refreshes;
    run_until_tick(amc_app_status().ticks + 3);
    stop_and_check();
    assert_int_equal(lives[0].refreshes, refreshes);
}

static void removing_the_physics_manager_takes_every_physics_side_along(void **state) {
    open_scenario(state, &(scenario){.build = add_lives});
    run_until_tick(2);
    assert_true(amc_manager_remove(amc_manager_find("PhysicsManager")));
    assert_false(amc_control_is_alive(controls[0]));
    while (!lives[LIVES - 1].cleanups) run_frames(1);
    stop_and_check();
}

static void note_manager(amc_manager self) {
    journal("%s", amc_manager_id(self));
}

static void note_control(amc_control self) {
    journal("%s", amc_controlee_name(amc_control_owner(self)));
}

static void add_noted(const char *id, const char *name, void (*manager_refresh)(amc_tick *tick)) {
    amc_manager manager = amc_manager_add(
        &(amc_manager_desc){.id = id, .refresh = manager_refresh, .cleanup = note_manager});
    amc_controlee thing = amc_controlee_add(manager, &(amc_controlee_desc){.name = name});
    amc_control_add(thing, &(amc_control_desc){.refresh = dawdle, .cleanup = note_control});
}

static void physics_sides_do_not_change_the_order_of_cleanup(void **state) {
    open_scenario(state, &(scenario){0});
    add_noted("A", "a", NULL);
    add_noted("B", "b", dawdle);
    add_noted("C", "c", NULL);
    run_until_tick(2);
    assert_int_equal(amc_close(), 0);
    assert_journal("a A b B c C");
}

static void run_briefly(void **state) {
    open_scenario(state, &(scenario){.build = add_lives, .settings = {.hz = 10000, .fps = 10000}});
    run_until_tick(1);
    stop_and_check();
}

static void a_thousand_applications_in_turn_leave_nothing_behind(void **state) {
    run_briefly(state);
    int threads = count_threads();
    int64_t blocks = allocations_live();
    size_t heap = amc_profile_memory();
    /* An emulator takes ten times as long over each. */
    for (int i = 0; i < (sizeof AMC_EMULATOR > 1 ? 100 : 1000); i++) run_briefly(state);

    assert_int_equal(allocations_live(), blocks);
    /* This measure covers Chipmunk's blocks too. The slack is for malloc's own caches. */
    assert_true(amc_profile_memory() < heap + 30000);
    /* The kernel may list a thread for a moment after it is joined. */
    for (int tries = 0; tries < 1000 && count_threads() > threads; tries++)
        amc_clock_sleep(AMC_SECOND / 1000);
    assert_in_range(count_threads(), 1, threads);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        in_every_mode(stopping_before_the_first_tick_cleans_up_once),
        in_every_mode(closing_without_a_frame_cleans_up_what_no_tick_has_seen),
        in_every_mode(stopping_in_the_middle_of_a_tick_lets_it_finish),
        in_every_mode(stopping_while_paused_cleans_up_once),
        in_every_mode(stopping_with_both_queues_full_cleans_up_once),
        in_every_mode(a_stop_from_tick_600_leaves_600_refreshes_for_each_control),
        in_every_mode(stopping_from_a_cleanup_cleans_up_once),
        in_every_mode(a_failure_in_a_tick_gives_status_1_and_cleans_up_once),
        in_every_mode(a_removed_control_is_cleaned_after_its_detach_while_the_run_goes_on),
        in_every_mode(removing_the_physics_manager_takes_every_physics_side_along),
        in_every_mode(physics_sides_do_not_change_the_order_of_cleanup),
        in_races(a_thousand_applications_in_turn_leave_nothing_behind),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
