/* Rolls back in every frame, as network play does. The other player's input arrives late, so each
 * frame guesses it, and later runs again with what it really was. */
#include "scene.h"
#include "support/allocations.h"

#include <amc/internal/hash.h>

enum { DELAY = 8, FRAMES = 120 };

/* Returns -1, 0 or 1, which changes every few frames. */
static int true_input(int frame) {
    return (int)(amc_hash_word(7, (uint64_t)frame / 5) % 3) - 1;
}

static void play(int input, bool steps) {
    amc_input_inject(
        &(amc_input_event){input < 0 ? AMC_INPUT_PRESS : AMC_INPUT_RELEASE, AMC_KEY_LEFT});
    amc_input_inject(
        &(amc_input_event){input > 0 ? AMC_INPUT_PRESS : AMC_INPUT_RELEASE, AMC_KEY_RIGHT});
    assert_true(steps ? amc_step(1) : amc_frame());
}

static uint64_t run_straight(amc_settings settings, bool steps, int delay) {
    scene_open(settings);
    for (int frame = 0; frame < FRAMES; frame++)
        play(true_input(frame < delay ? 0 : frame - delay), steps);
    uint64_t digest = scene_digest();
    assert_int_equal(amc_close(), 0);
    return digest;
}

/* Each turn learns the input of one more frame. It goes back to that frame, and runs up to the
 * present on the guess that the input has stayed the same since. */
static uint64_t run_with_rollback(amc_settings settings, bool steps) {
    scene_open(settings);
    amc_snapshot confirmed = amc_snapshot_take();
    for (int known = 0; known < FRAMES; known++) {
        assert_true(amc_snapshot_restore(confirmed) && amc_snapshot_free(confirmed));
        play(true_input(known), steps);
        confirmed = amc_snapshot_take();
        for (int guessed = 0; guessed < DELAY; guessed++) play(true_input(known), steps);
    }
    assert_true(amc_snapshot_restore(confirmed));
    uint64_t digest = scene_digest();
    assert_int_equal(amc_close(), 0);
    return digest;
}

static void rolling_back_eight_frames_in_every_frame_ends_as_a_straight_run_does(void **state) {
    (void)state;
    for (int variant = 0; variant < 8; variant++) {
        amc_settings settings = {.single_thread = variant & 1, .substeps = variant & 2 ? 4 : 0};
        bool steps = variant & 4;
        uint64_t straight = run_straight(settings, steps, 0);
        assert_int_equal(run_with_rollback(settings, steps), straight);
        assert_int_not_equal(run_straight(settings, steps, DELAY), straight);
    }
}

static void add_resting_boxes(void *unused) {
    (void)unused;
    amc_physics_add(&(amc_physics_desc){.gravity = {0, -10}});
    amc_manager boxes = amc_manager_add(&(amc_manager_desc){0});
    for (int i = 0; i < 10; i++) {
        amc_body_add(amc_controlee_add(boxes, &(amc_controlee_desc){.position = {0, i}}),
                     &(amc_body_desc){i ? AMC_BODY_DYNAMIC : AMC_BODY_STATIC, amc_box(1, 1)});
    }
}

static void steady_rollback_allocates_nothing(void **state) {
    (void)state;
    assert_true(amc_open(&(amc_app_desc){add_resting_boxes, .settings.single_thread = true}));
    run_frames(300);
    amc_snapshot confirmed = amc_snapshot_take();
    int64_t made = 0;
    for (int turn = 0; turn < 200; turn++) {
        if (turn == 100) made = allocations_made();
        assert_true(amc_snapshot_restore(confirmed) && amc_snapshot_free(confirmed));
        run_frames(1);
        confirmed = amc_snapshot_take();
        run_frames(DELAY);
    }
    assert_int_equal(allocations_made(), made);
}

/* Chipmunk keeps the impulses of such contacts outside the heap. The stacks weigh differently, so
 * neither can make do with the other's. */
static void contacts_keep_their_impulses_asleep_and_just_woken(void **state) {
    (void)state;
    for (int substeps = 0; substeps <= 4; substeps += 4) {
        scene_open((amc_settings){.substeps = substeps});
        amc_body tops[2];
        for (int i = 0; i < 6; i++) {
            amc_controlee_desc at = {.position = {100 + i % 2 * 5, 0.5 + (i - i % 2) / 2.0}};
            tops[i % 2] =
                amc_body_add(amc_controlee_add(scene_manager(), &at),
                             &(amc_body_desc){.shape = amc_box(1, 1), .mass = 1 + i % 2 * 9});
        }
        run_frames(120);
        assert_true(amc_body_is_sleeping(tops[0]) && amc_body_is_sleeping(tops[1]));
        amc_set_paused(true);
        amc_body_set_velocity(tops[0], amc_v2(0.1, 0));
        run_frames(3);
        amc_snapshot then = amc_snapshot_take();
        uint64_t digests[2];
        for (int run = 0; run < 2; run++) {
            amc_set_paused(false);
            run_frames(3);
            amc_body_set_velocity(tops[1], amc_v2(0.1, 0));
            digests[run] = scene_run(4);
            assert_true(amc_snapshot_restore(then));
            /* This future overwrites the buffer that the woken contacts were in. */
            amc_set_paused(false);
            for (int i = 0; i < 5; i++) {
                amc_body_set_velocity(tops[1], amc_v2(0.1, 0));
                run_frames(60);
            }
            assert_true(amc_snapshot_restore(then));
        }
        assert_int_equal(digests[0], digests[1]);
        assert_int_equal(amc_close(), 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        app_test(rolling_back_eight_frames_in_every_frame_ends_as_a_straight_run_does),
        app_test(contacts_keep_their_impulses_asleep_and_just_woken),
        app_test(steady_rollback_allocates_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
