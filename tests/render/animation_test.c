#include "stage.h"

#include "renderer.h"

#include <inttypes.h>

#define FRAME (1 / 60.0)

static const amc_keyframe STEPS[] = {{NULL, 0, 2 * FRAME}, {NULL, 1, FRAME}, {NULL, 2, 3 * FRAME}};

static amc_sprite add_sprite(void) {
    stage_load((amc_texture_desc){"sheet", .width = 3, .height = 1, .columns = 3},
               (amc_color[]){PURE_RED, PURE_GREEN, PURE_BLUE});
    return amc_sprite_of(stage_add(amc_v2(0, 0), &(amc_sprite_desc){"sheet"}));
}

static void note_end(amc_sprite sprite, uint64_t rounds) {
    (void)sprite;
    journal("end*%" PRIu64, rounds);
}

static void watch(amc_sprite sprite, int frames) {
    for (int i = 0; i < frames; i++) {
        journal("%d", amc_sprite_describe(sprite).frame);
        run_frames(1);
    }
}

static void each_mode_shows_its_keyframes_for_their_durations(void **state) {
    (void)state;
    amc_sprite sprite = add_sprite();
    amc_sprite_play(sprite, &(amc_animation_desc){STEPS, 3, AMC_ANIMATION_LOOP, .end = note_end});
    watch(sprite, 9);
    assert_journal("0 0 1 2 2 2 end*1 0 0 1");

    amc_sprite_play(sprite,
                    &(amc_animation_desc){STEPS, 3, AMC_ANIMATION_PING_PONG, .end = note_end});
    watch(sprite, 10);
    assert_journal("0 0 1 2 2 2 1 end*1 0 0 1");

    amc_sprite_play(sprite, &(amc_animation_desc){STEPS, 3, AMC_ANIMATION_ONCE, .end = note_end});
    watch(sprite, 9);
    assert_journal("0 0 1 2 2 2 end*1 2 2 2");
    assert_false(amc_sprite_is_playing(sprite));
}

static void it_is_right_after_any_length_of_time(void **state) {
    (void)state;
    amc_sprite sprite = add_sprite();
    amc_sprite_play(sprite, &(amc_animation_desc){STEPS, 3, .speed = 600002,
                                                  .start = 1e7 + FRAME / 2, .end = note_end});
    watch(sprite, 3);
    assert_journal("0 end*100000 1 end*100000 2 end*100001");

    amc_sprite_play(sprite, &(amc_animation_desc){STEPS, 3, AMC_ANIMATION_ONCE, .start = 1e12,
                                                  .end = note_end});
    watch(sprite, 2);
    assert_journal("2 end*1 2");
}

static void it_does_not_drift_over_many_rounds(void **state) {
    (void)state;
    amc_sprite sprite = add_sprite();
    amc_sprite_play(sprite, &(amc_animation_desc){STEPS, 3});
    run_frames(3000);
    watch(sprite, 6);
    assert_journal("0 0 1 2 2 2");
}

static void it_advances_with_updates_and_not_with_pictures(void **state) {
    (void)state;
    amc_sprite sprite = add_sprite();
    amc_sprite_play(sprite, &(amc_animation_desc){STEPS, 3});
    amc_manager_set_paused(stage.things, true);
    for (int i = 0; i < 3; i++) stage_shoot();
    watch(sprite, 3);
    amc_manager_set_paused(stage.things, false);
    watch(sprite, 2);
    amc_sprite_stop(sprite);
    watch(sprite, 3);
    assert_journal("0 0 0 0 0 1 1 1");
}

static void start_playing(amc_control self, double dt) {
    (void)dt;
    amc_sprite_play(amc_sprite_of(amc_control_owner(self)), &(amc_animation_desc){STEPS + 1, 2});
    amc_control_remove(self);
}

static void one_started_in_an_update_shows_its_first_keyframe_in_full(void **state) {
    (void)state;
    amc_sprite sprite = add_sprite();
    amc_control_add(amc_sprite_owner(sprite), &(amc_control_desc){.update = start_playing});
    amc_sprite_play(sprite, &(amc_animation_desc){STEPS, 3});
    watch(sprite, 3);
    assert_journal("0 1 2");
}

static void remove_at_end(amc_sprite sprite, uint64_t rounds) {
    note_end(sprite, rounds);
    amc_sprite_remove(sprite);
}

static void the_end_hook_may_remove_the_sprite_while_its_textures_are_unloaded(void **state) {
    (void)state;
    amc_sprite sprite = add_sprite();
    stage_load_flag();
    amc_keyframe keyframes[] = {{"flag", 0, FRAME}, {"sheet", 2, FRAME}};
    amc_sprite_play(sprite, &(amc_animation_desc){keyframes, 2, .end = remove_at_end});
    amc_texture_unload("flag");
    amc_texture_unload("sheet");
    assert_string_equal(amc_sprite_describe(sprite).texture, "flag");
    run_frames(6);
    assert_journal("end*1");
    assert_false(amc_sprite_is_alive(sprite));
}

static void play_in_cleanup(amc_control self) {
    const amc_sprite *sprite = amc_control_data(self);
    journal("%d", amc_sprite_play(*sprite, &(amc_animation_desc){STEPS, 3}));
}

static void playing_on_a_removed_sprite_or_while_closing_is_no_error(void **state) {
    (void)state;
    amc_sprite sprites[] = {add_sprite(), add_sprite()};
    for (size_t i = 0; i < 2; i++) {
        amc_control_add(
            amc_sprite_owner(sprites[i]),
            &(amc_control_desc){.data = AMC_BORROW(&sprites[i]), .cleanup = play_in_cleanup});
    }
    amc_controlee_remove(amc_sprite_owner(sprites[0]));
    run_frames(1);
    assert_int_equal(amc_close(), 0);
    assert_journal("1 1");
}

static void a_bad_animation_leaves_the_old_one_playing(void **state) {
    (void)state;
    amc_sprite sprite = add_sprite();
    amc_sprite_play(sprite, &(amc_animation_desc){STEPS, 3});
    assert_refused(amc_sprite_play(sprite, &(amc_animation_desc){STEPS, 0}), "keyframe_count is 0");
    assert_refused(amc_sprite_play(sprite, &(amc_animation_desc){&(amc_keyframe){0}, 1}),
                   "seconds is 0");
    assert_refused(amc_sprite_play(sprite, &(amc_animation_desc){&(amc_keyframe){NULL, 3, 1}, 1}),
                   "frame is 3");
    watch(sprite, 3);
    amc_sprite_set_texture(sprite, "sheet", 1);
    watch(sprite, 2);
    assert_journal("0 0 1 1 1");
}

static size_t count_updaters(void) {
    const amc_manager_node *manager =
        amc_node_get(__func__, AMC_MANAGER, NULL, stage.things.id, AMC_READ);
    size_t count = 0;
    for (amc_link *link = manager->updaters.first; link; link = link->next) count++;
    return count;
}

static void one_that_has_ended_or_stopped_is_not_updated(void **state) {
    (void)state;
    amc_sprite sprite = add_sprite();
    for (int round = 0; round < 2; round++) {
        amc_sprite_play(sprite, &(amc_animation_desc){STEPS, 3, AMC_ANIMATION_ONCE});
        assert_int_equal(count_updaters(), 1);
        run_frames(7);
        assert_int_equal(amc_sprite_describe(sprite).frame, 2);
        assert_int_equal(count_updaters(), 0);
    }
    amc_sprite_play(sprite, &(amc_animation_desc){STEPS, 3});
    amc_sprite_stop(sprite);
    amc_sprite_stop(sprite);
    assert_int_equal(count_updaters(), 0);
    assert_true(amc_sprite_remove(sprite));
}

static void play_again(amc_sprite sprite, uint64_t rounds) {
    (void)rounds;
    journal("%s", amc_controlee_name(amc_sprite_owner(sprite)));
    amc_sprite_play(sprite, &(amc_animation_desc){STEPS, 1, AMC_ANIMATION_ONCE, .end = play_again});
}

static void those_that_play_again_keep_their_order_and_their_pace(void **state) {
    (void)state;
    add_sprite();
    amc_sprite sprites[2];
    for (int i = 0; i < 2; i++) {
        amc_controlee owner =
            amc_controlee_add(stage.things, &(amc_controlee_desc){.name = i ? "second" : "first"});
        sprites[i] = amc_sprite_add(owner, &(amc_sprite_desc){"sheet"});
    }
    for (int i = 2; i--;) play_again(sprites[i], 0);
    journal_clear();
    run_frames(5);
    assert_journal("first second first second");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        stage_test(each_mode_shows_its_keyframes_for_their_durations),
        stage_test(it_is_right_after_any_length_of_time),
        stage_test(it_does_not_drift_over_many_rounds),
        stage_test(it_advances_with_updates_and_not_with_pictures),
        stage_test(one_started_in_an_update_shows_its_first_keyframe_in_full),
        stage_test(the_end_hook_may_remove_the_sprite_while_its_textures_are_unloaded),
        stage_test(playing_on_a_removed_sprite_or_while_closing_is_no_error),
        stage_test(a_bad_animation_leaves_the_old_one_playing),
        stage_test(one_that_has_ended_or_stopped_is_not_updated),
        stage_test(those_that_play_again_keep_their_order_and_their_pace),
    };
    return run_in_software(tests);
}
