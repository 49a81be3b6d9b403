/* When the calls on snapshots act, what a restore does and leaves, and what is refused. */
#include "scene.h"
#include "support/allocations.h"
#include "support/files.h"

static amc_snapshot kept, kept_too;

/* Adds a Manager whose update runs once, in the next frame. */
static void in_next_frame(void (*update)(amc_manager self, double dt)) {
    amc_manager_add(&(amc_manager_desc){.update = update});
}

static void take_and_go_on(amc_manager self, double dt) {
    (void)dt;
    kept = amc_snapshot_take();
    amc_manager_remove(self);
    amc_controlee_add(scene_manager(), &(amc_controlee_desc){.name = "after the call"});
}

static void restore_free_and_take(amc_manager self, double dt) {
    (void)self, (void)dt;
    assert_true(amc_snapshot_restore(kept) && amc_snapshot_free(kept));
    assert_refused(amc_snapshot_restore(kept), "freed");
    kept_too = amc_snapshot_take();
    assert_int_equal(amc_app_status().frames, 32);
}

static void from_a_hook_the_calls_act_in_order_at_the_end_of_the_frame(void **state) {
    (void)state;
    scene_open((amc_settings){0});
    run_frames(10);
    in_next_frame(take_and_go_on);
    uint64_t then = scene_run(1), later = scene_run(20);
    in_next_frame(restore_free_and_take);
    assert_int_equal(scene_run(1), then);
    assert_true(amc_controlee_find("after the call").id);
    assert_int_equal(scene_run(20), later);
    assert_true(amc_snapshot_restore(kept_too));
    assert_int_equal(scene_digest(), then);
}

static void add_scene_and_take(void *unused) {
    kept = amc_snapshot_take();
    scene_add(unused);
}

static void a_snapshot_from_initialize_has_the_whole_first_scene(void **state) {
    (void)state;
    assert_true(amc_open(&(amc_app_desc){add_scene_and_take}));
    uint64_t first = scene_run(50);
    assert_true(amc_snapshot_restore(kept));
    assert_int_equal(scene_run(50), first);
}

static void take_on_entering(amc_machine *machine) {
    (void)machine;
    kept = amc_snapshot_take();
}

static void
a_machines_hook_between_frames_does_not_catch_it_in_the_middle_of_a_change(void **state) {
    (void)state;
    static const amc_state saving = {.enter = take_on_entering}, playing = {0};
    static amc_machine machine;
    scene_open((amc_settings){0});
    amc_snapshot_include(&machine, sizeof machine);
    amc_machine_change(&machine, &saving);
    run_frames(1);
    assert_true(amc_snapshot_restore(kept) && amc_machine_change(&machine, &playing));
    assert_ptr_equal(machine.state, &playing);
}

static void note_initialize(amc_control self) {
    journal("+%s", amc_controlee_name(amc_control_owner(self)));
}

static void note_cleanup(amc_control self) {
    journal("-%s", amc_controlee_name(amc_control_owner(self)));
}

static amc_control add_noted(const char *name) {
    return amc_control_add(
        amc_controlee_add(scene_manager(), &(amc_controlee_desc){.name = name}),
        &(amc_control_desc){.initialize = note_initialize, .cleanup = note_cleanup});
}

static void old_handles_work_new_ones_are_stale_and_no_hook_runs(void **state) {
    (void)state;
    scene_open((amc_settings){0});
    amc_control old = add_noted("old");
    amc_snapshot then = amc_snapshot_take();
    amc_control undone = add_noted("undone");
    amc_control_remove(old);
    run_frames(3);
    assert_journal("+old +undone -old");

    assert_true(amc_snapshot_restore(then));
    assert_journal("");
    amc_control redone = add_noted("redone");
    assert_true(amc_control_is_alive(old) && amc_control_is_alive(redone));
    assert_false(amc_control_is_alive(undone));
    assert_int_equal(amc_close(), 0);
    assert_journal("+redone -old -redone");
}

static void snapshots_reach_across_both_resets_in_both_directions(void **state) {
    (void)state;
    enum { STAGES = 4 };
    scene_open((amc_settings){.seed = 5});
    amc_snapshot starts[STAGES];
    uint64_t digests[STAGES];
    for (int stage = 0; stage < STAGES; stage++) {
        if (stage == 1) amc_manager_remove(scene_manager()), amc_physics_reset();
        if (stage == 2) amc_reset(9);
        if (stage == 1 || stage == 2) scene_add(NULL);
        starts[stage] = amc_snapshot_take();
        digests[stage] = scene_run(70);
    }
    static const int order[] = {0, 3, 1, 1, 2, 0, 2, 1, 3};
    for (size_t i = 0; i < sizeof order / sizeof *order; i++) {
        assert_true(amc_snapshot_restore(starts[order[i]]));
        assert_int_equal(amc_app_settings().seed, order[i] < 2 ? 5 : 9);
        assert_int_equal(scene_run(70), digests[order[i]]);
    }
}

static void a_restore_can_undo_and_redo_the_first_physics_manager(void **state) {
    (void)state;
    for (int variant = 0; variant < 4; variant++) {
        amc_clock_mode clock = variant & 1 ? AMC_CLOCK_REAL : AMC_CLOCK_LOCKSTEP;
        assert_true(driven_open(
            &(amc_app_desc){.settings = {.clock = clock, .single_thread = variant & 2}}));
        amc_snapshot without = amc_snapshot_take();
        scene_add(NULL);
        run_frames(30);
        amc_snapshot with = amc_snapshot_take();
        uint64_t ticks = amc_app_status().ticks;

        assert_true(amc_snapshot_restore(without));
        run_frames(5);
        assert_int_equal(amc_app_status().ticks, 0);
        scene_add(NULL);
        run_frames(5);
        assert_true(amc_snapshot_restore(without) && amc_snapshot_restore(with));
        run_frames(10);
        assert_in_range(amc_app_status().ticks, ticks + 9, ticks + 11);
        assert_true(amc_snapshot_restore(without));
        assert_int_equal(amc_close(), 0);
    }
}

static void restore_every_tenth_frame(void *unused, double dt) {
    (void)unused, (void)dt;
    if (amc_app_status().frames == 10) amc_snapshot_restore(kept);
}

static void the_limits_and_the_report_count_the_frames_that_were_undone(void **state) {
    (void)state;
    const char *path = scratch_path("report.json");
    assert_int_equal(amc_run(&(amc_app_desc){add_scene_and_take, restore_every_tenth_frame,
                                             .settings = {.frames = 35, .report = path}}),
                     0);
    assert_contains(load_text(path), "\"frames\": 35,");
    assert_contains(load_text(path), "\"ticks\": 35,");
}

static void stop(amc_tick *tick) {
    (void)tick;
    amc_stop();
}

static void a_stop_that_no_frame_has_seen_is_undone_with_its_tick(void **state) {
    (void)state;
    scene_open((amc_settings){0});
    amc_snapshot then = amc_snapshot_take();
    amc_manager_add(&(amc_manager_desc){.refresh = stop});
    run_frames(2);
    amc_snapshot stopping = amc_snapshot_take();
    assert_true(amc_snapshot_restore(then));
    run_frames(10);
    assert_true(amc_snapshot_restore(stopping));
    assert_false(amc_frame());
}

static void a_handle_works_only_in_its_own_application_and_until_it_is_freed(void **state) {
    (void)state;
    assert_refused(amc_snapshot_take().id, "no Application");
    scene_open((amc_settings){0});
    assert_refused(amc_snapshot_restore((amc_snapshot){0}), "null");
    amc_snapshot first = amc_snapshot_take();
    assert_int_equal(amc_close(), 0);

    scene_open((amc_settings){0});
    amc_snapshot second = amc_snapshot_take();
    assert_refused(amc_snapshot_restore(first), "another Application");
    assert_true(amc_snapshot_free(second));
    assert_refused(amc_snapshot_free(second), "freed");
}

static void the_stock_step_is_refused_by_name(void **state) {
    (void)state;
    scene_open((amc_settings){.stepper = AMC_STEPPER_STOCK});
    assert_refused(amc_snapshot_take().id, "the stock step");
}

typedef struct foreign {
    enum { BODY, SHAPE, CONSTRAINT, KINDS } kind;
    void *object;
} foreign;

static void add_foreign(amc_tick *tick) {
    foreign *own = amc_tick_local(tick);
    cpSpace *space = amc_tick_space(tick);
    cpBody *fixed = cpSpaceGetStaticBody(space);
    if (own->kind == BODY) own->object = cpSpaceAddBody(space, cpBodyNew(1, 1));
    if (own->kind == SHAPE)
        own->object = cpSpaceAddShape(space, cpCircleShapeNew(fixed, 1, cpv(0, -9)));
    if (own->kind != CONSTRAINT) return;
    own->object = cpSpaceAddConstraint(space, cpGearJointNew(fixed, amc_tick_body(tick), 0, 1));
}

static void free_foreign(amc_tick *tick) {
    const foreign *own = amc_tick_local(tick);
    cpSpace *space = amc_tick_space(tick);
    if (own->kind == BODY) cpSpaceRemoveBody(space, own->object), cpBodyFree(own->object);
    if (own->kind == SHAPE) cpSpaceRemoveShape(space, own->object), cpShapeFree(own->object);
    if (own->kind != CONSTRAINT) return;
    cpSpaceRemoveConstraint(space, own->object);
    cpConstraintFree(own->object);
}

static void the_programs_own_chipmunk_objects_are_refused_by_name_awake_or_not(void **state) {
    (void)state;
    static const char *const names[KINDS] = {"a cpBody", "a cpShape", "a cpConstraint"};
    scene_open((amc_settings){0});
    amc_controlee host =
        amc_controlee_add(scene_manager(), &(amc_controlee_desc){.position = {50, 0.5}});
    amc_body_add(host, &(amc_body_desc){.shape = amc_box(1, 1)});
    amc_snapshot before = amc_snapshot_take();
    for (foreign own = {0}; own.kind < KINDS; own.kind++) {
        amc_control control = amc_control_add(host, &(amc_control_desc){.local = AMC_COPY_OF(own),
                                                                        .attach = add_foreign,
                                                                        .detach = free_foreign});
        for (int frames = 2; frames <= 60; frames += 58) {
            uint64_t digest = scene_run(frames);
            assert_refused(amc_snapshot_take().id, names[own.kind]);
            assert_refused(amc_snapshot_restore(before), names[own.kind]);
            assert_int_equal(scene_digest(), digest);
        }
        assert_true(amc_body_is_sleeping(amc_body_of(host)));
        in_next_frame(take_and_go_on);
        assert_refused(!amc_frame(), names[own.kind]);
        amc_control_remove(control);
        run_frames(2);
        assert_refused(amc_snapshot_restore(kept), "could not be taken");
        assert_true(amc_snapshot_free(kept) && amc_snapshot_restore(before));
    }
}

static void without_memory_a_snapshot_is_refused_and_the_game_goes_on(void **state) {
    (void)state;
    scene_open((amc_settings){.single_thread = true});
    uint64_t straight = scene_run(120);
    assert_int_equal(amc_close(), 0);

    scene_open((amc_settings){.single_thread = true});
    run_frames(60);
    amc_snapshot taken = {0};
    int refusals = 0;
    for (int64_t nth = 1; !taken.id; nth++) {
        allocations_fail_nth(nth, true);
        taken = amc_snapshot_take();
        allocations_fail_nth(0, false);
        assert_int_equal(log_take_errors(), !taken.id);
        refusals += !taken.id;
    }
    assert_true(refusals > 5);
    assert_int_equal(scene_run(60), straight);
    assert_true(amc_snapshot_restore(taken));
    assert_int_equal(scene_run(60), straight);
}

static void fail_the_run(amc_tick *tick) {
    (void)tick;
    amc_fail("the tick has failed");
}

static void a_failure_in_an_undone_tick_still_stops_the_run(void **state) {
    (void)state;
    assert_true(amc_open(&(amc_app_desc){0}));
    amc_snapshot without_ticks = amc_snapshot_take();
    scene_add(NULL);
    amc_manager_add(&(amc_manager_desc){.refresh = fail_the_run});
    amc_frame();
    amc_frame();
    assert_refused(!amc_snapshot_restore(without_ticks), "the tick has failed");
    assert_false(amc_frame());
    assert_int_equal(amc_close(), 1);
}

static void note_detach(amc_tick *tick) {
    (void)tick;
    journal("detach");
}

static void take_and_stop(void *unused) {
    add_scene_and_take(unused);
    amc_control_add(amc_controlee_add(scene_manager(), NULL),
                    &(amc_control_desc){.detach = note_detach});
    amc_stop();
}

static void snapshots_work_in_a_run_that_has_stopped_before_its_first_tick(void **state) {
    (void)state;
    for (amc_clock_mode clock = AMC_CLOCK_REAL; clock <= AMC_CLOCK_LOCKSTEP; clock++) {
        assert_true(driven_open(&(amc_app_desc){take_and_stop, .settings.clock = clock}));
        driven_sleep(0.1);
        assert_false(amc_frame());
        assert_true(amc_snapshot_take().id && amc_snapshot_restore(kept));
        journal("closing");
        assert_int_equal(amc_close(), 0);
        assert_journal("closing detach");
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        app_test(from_a_hook_the_calls_act_in_order_at_the_end_of_the_frame),
        app_test(a_snapshot_from_initialize_has_the_whole_first_scene),
        app_test(a_machines_hook_between_frames_does_not_catch_it_in_the_middle_of_a_change),
        app_test(old_handles_work_new_ones_are_stale_and_no_hook_runs),
        app_test(snapshots_reach_across_both_resets_in_both_directions),
        app_test(a_restore_can_undo_and_redo_the_first_physics_manager),
        app_test(the_limits_and_the_report_count_the_frames_that_were_undone),
        app_test(a_stop_that_no_frame_has_seen_is_undone_with_its_tick),
        app_test(a_failure_in_an_undone_tick_still_stops_the_run),
        app_test(snapshots_work_in_a_run_that_has_stopped_before_its_first_tick),
        app_test(a_handle_works_only_in_its_own_application_and_until_it_is_freed),
        app_test(the_stock_step_is_refused_by_name),
        app_test(the_programs_own_chipmunk_objects_are_refused_by_name_awake_or_not),
        app_test(without_memory_a_snapshot_is_refused_and_the_game_goes_on),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
