/* A run that takes and restores snapshots records and replays, on either clock. */
#include "player.h"
#include "support/files.h"

#include "app/app.h"

#include <string.h>

static player recorded, replayed;

static void record(amc_settings settings, bool has_system_clock) {
    settings.record = scratch_path("snapshots.amcr");
    recorded = (player){settings, has_system_clock};
    assert_int_equal(player_run(&recorded), 0);
    assert_true(recorded.run.restores > 3);
}

static void assert_replays(void) {
    for (int single_thread = 0; single_thread < 2; single_thread++) {
        replayed =
            (player){{.replay = recorded.settings.record, .single_thread = single_thread}, true};
        memcpy(replayed.digests, recorded.digests, sizeof replayed.digests);
        assert_int_equal(player_run(&replayed), 0);
        assert_int_equal(replayed.run.frames, recorded.run.frames);
        assert_int_equal(replayed.run.restores, recorded.run.restores);
    }
}

static void it_replays_from_either_clock_and_either_number_of_threads(void **state) {
    (void)state;
    for (int variant = 0; variant < 4; variant++) {
        amc_clock_mode clock = variant & 1 ? AMC_CLOCK_REAL : AMC_CLOCK_LOCKSTEP;
        record((amc_settings){.clock = clock, .frames = 400, .single_thread = variant & 2}, false);
        assert_replays();
    }
}

/* Only here can the two threads race. */
static void it_replays_from_the_systems_clock_with_ticks_under_way(void **state) {
    (void)state;
    record(
        (amc_settings){
            .clock = AMC_CLOCK_REAL, .frames = 400, .hz = 2000, .fps = 2000, .stall_ms = 1},
        true);
    assert_replays();
}

static void restore_unasked(player *self) {
    if (self->run.frames == 200) amc_snapshot_restore(amc_snapshot_take());
}

static void a_replay_that_restores_other_snapshots_diverges(void **state) {
    (void)state;
    record((amc_settings){.frames = 400}, false);
    replayed = (player){{.replay = recorded.settings.record}, .update = restore_unasked};
    assert_refused(player_run(&replayed) != 1, "after frame 200, the program has restored other");
}

static void snapshots_in_quick_succession_leave_the_ticks_on_time(void **state) {
    (void)state;
    assert_true(
        driven_open(&(amc_app_desc){scene_add, .settings = {.clock = AMC_CLOCK_REAL, .fps = 240}}));
    amc_snapshot start = amc_snapshot_take();
    for (int round = 0; round < 2; round++) {
        for (int i = 0; i < 240; i++)
            assert_true(amc_frame() && amc_snapshot_free(amc_snapshot_take()));
        assert_in_range(amc_app_status().ticks, 59, 61);
        assert_int_equal(amc_app_status().dropped_ticks, 0);
        assert_true(amc_snapshot_restore(start));
    }
}

static void add_mover(void *unused) {
    (void)unused;
    amc_physics_add(NULL);
    amc_body_add(amc_controlee_add(amc_manager_add(&(amc_manager_desc){0}),
                                   &(amc_controlee_desc){.name = "it"}),
                 &(amc_body_desc){.shape = amc_circle(1), .velocity = {1, 0}});
}

static void after_a_restore_bodies_are_drawn_smoothly_from_where_they_were(void **state) {
    (void)state;
    assert_true(
        driven_open(&(amc_app_desc){add_mover, .settings = {.clock = AMC_CLOCK_REAL, .fps = 240}}));
    amc_controlee it = amc_controlee_find("it");
    run_frames(101);
    amc_snapshot then = amc_snapshot_take();
    double x = amc_controlee_position(it).x;
    run_frames(400);
    assert_true(amc_snapshot_restore(then));
    for (int frame = 0; frame < 20; frame++, run_frames(1))
        assert_near(amc_controlee_position(it).x, x + frame / 240.0, 1e-6);
}

static void overrun(amc_tick *tick) {
    (void)tick;
    driven_spend(2.0 / 60);
}

static void open_overloaded(amc_settings settings) {
    settings.clock = AMC_CLOCK_REAL;
    assert_true(driven_open(&(amc_app_desc){add_mover, .settings = settings}));
    amc_manager_add(&(amc_manager_desc){.refresh = overrun});
}

static void ticks_that_fall_behind_are_dropped_however_often_they_are_halted(void **state) {
    (void)state;
    open_overloaded((amc_settings){0});
    while (driven_seconds() < 4) assert_true(amc_frame() && amc_snapshot_free(amc_snapshot_take()));
    amc_status status = amc_app_status();
    assert_in_range(status.ticks + status.dropped_ticks, 225, 240);
}

static void a_restore_leaves_the_count_of_dropped_ticks_also_in_a_replay(void **state) {
    (void)state;
    const char *path = scratch_path("drops.amcr");
    for (int replays = 0; replays < 2; replays++) {
        open_overloaded(replays ? (amc_settings){.replay = path} : (amc_settings){.record = path});
        amc_snapshot start = amc_snapshot_take();
        run_frames(60);
        uint64_t dropped = amc_app_status().dropped_ticks;
        assert_true(dropped > 0 && amc_snapshot_restore(start));
        assert_int_equal(amc_app_status().dropped_ticks, dropped);
        assert_int_equal(amc_close(), 0);
    }
}

/* The stepped frame is recorded before it sees the tick that the snapshot has. */
static void a_restore_is_in_the_very_next_record(void **state) {
    (void)state;
    scene_open((amc_settings){.record = scratch_path("snapshots.amcr")});
    run_frames(3);
    assert_true(amc_snapshot_restore(amc_snapshot_take()) && amc_step(1));
    assert_int_equal(amc_current_app()->session->happened.restores.count, 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        app_test(it_replays_from_either_clock_and_either_number_of_threads),
        app_test(it_replays_from_the_systems_clock_with_ticks_under_way),
        app_test(a_replay_that_restores_other_snapshots_diverges),
        app_test(a_restore_is_in_the_very_next_record),
        app_test(snapshots_in_quick_succession_leave_the_ticks_on_time),
        app_test(after_a_restore_bodies_are_drawn_smoothly_from_where_they_were),
        app_test(ticks_that_fall_behind_are_dropped_however_often_they_are_halted),
        app_test(a_restore_leaves_the_count_of_dropped_ticks_also_in_a_replay),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
