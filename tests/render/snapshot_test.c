/* What pictures show straight after a restore, and what the renderer keeps for snapshots. */
#include "stage.h"

#include "renderer.h"
#include "support/allocations.h"

#define FONT(name) "/usr/share/fonts/truetype/dejavu/" name ".ttf"

static shot earlier;

static void restore_and_shoot(amc_snapshot snapshot) {
    assert_true(amc_snapshot_restore(snapshot));
    stage_shoot();
}

static size_t regions_in_atlas(void) {
    size_t count = 0;
    const amc_atlas *atlas = &amc_renderer_get("test", AMC_READ)->atlas;
    for (amc_link *page = atlas->pages.first; page; page = page->next) {
        for (amc_link *link = AMC_MEMBER(page, amc_page, link)->regions.first; link;
             link = link->next)
            count++;
    }
    return count;
}

static void show_square(amc_color color) {
    stage_load_plain("square", 10, 10, color);
    stage_add(amc_v2(0, 0), &(amc_sprite_desc){"square", .size = {10, 10}});
}

static void a_replaced_or_unloaded_texture_shows_its_old_pixels(void **state) {
    (void)state;
    show_square(PURE_RED);
    amc_snapshot red = amc_snapshot_take();
    stage_load_plain("square", 10, 10, PURE_GREEN);
    amc_snapshot green = amc_snapshot_take();
    amc_texture_unload("square");
    amc_snapshot unloaded = amc_snapshot_take();
    for (int round = 0; round < 2; round++) {
        restore_and_shoot(red);
        assert_int_equal(stage_count(PURE_RED), 100);
        restore_and_shoot(unloaded);
        assert_false(amc_texture_is_loaded("square"));
        assert_int_equal(stage_count(AMC_BLACK), STAGE_SIZE * STAGE_SIZE);
        restore_and_shoot(green);
        assert_int_equal(stage_count(PURE_GREEN), 100);
    }
}

static void a_texture_leaves_the_atlas_once_nothing_has_it(void **state) {
    (void)state;
    amc_snapshot empty = amc_snapshot_take();
    show_square(PURE_RED);
    amc_snapshot loaded = amc_snapshot_take();
    stage_load_plain("other", 4, 4, PURE_BLUE);
    assert_int_equal(regions_in_atlas(), 2);
    amc_snapshot_restore(empty);
    assert_int_equal(regions_in_atlas(), 1);
    amc_snapshot_free(loaded);
    assert_int_equal(regions_in_atlas(), 0);
}

/* The undone textures waste so much of the page that the atlas moves what is left on it. */
static void a_kept_texture_outlasts_its_page_and_memory_stays_flat(void **state) {
    (void)state;
    show_square(PURE_RED);
    amc_snapshot red = amc_snapshot_take();
    amc_texture_unload("square");
    amc_snapshot unloaded = amc_snapshot_take();
    int64_t blocks = 0;
    for (int i = 0; i < 40; i++) {
        stage_load_plain("large", 400, 400, PURE_BLUE);
        amc_snapshot_restore(unloaded);
        if (i == 1) blocks = allocations_live_in_system();
    }
    assert_int_equal(allocations_live_in_system(), blocks);
    restore_and_shoot(red);
    assert_int_equal(stage_count(PURE_RED), 100);
}

static void draw_word(void) {
    assert_true(amc_draw_text(&(amc_text_desc){.size = 40, .font = "font"}, "Word"));
}

static void shoot_in_font(const char *path) {
    assert_true(amc_font_load("font", path));
    stage.draw = draw_word;
    stage_shoot();
}

static void an_undone_font_is_freed_with_its_glyphs(void **state) {
    (void)state;
    amc_snapshot without = amc_snapshot_take();
    shoot_in_font(FONT("DejaVuSans"));
    earlier = stage.seen;
    amc_snapshot with = amc_snapshot_take();
    int64_t blocks = 0;
    for (int i = 0; i < 6; i++) {
        amc_snapshot_restore(without);
        shoot_in_font(i % 2 ? FONT("DejaVuSans") : FONT("DejaVuSans-Bold"));
        assert_int_equal(stage_differences(&earlier, 0) == 0, i % 2);
        if (i == 1) blocks = allocations_live_in_system();
    }
    assert_int_equal(allocations_live_in_system(), blocks);
    restore_and_shoot(with);
    assert_int_equal(stage_differences(&earlier, 0), 0);
}

static void a_snapped_picture_comes_back_exactly(void **state) {
    (void)state;
    enum { MOMENTS = 12 };
    assert_true(stage_open_with((amc_renderer_desc){.snap_to_pixels = true}, (amc_settings){0}));
    show_square(PURE_RED);
    amc_controlee target = stage_add(amc_v2(0, 30), &(amc_sprite_desc){.size = {4, 4}});
    amc_camera_follow(target, 0.1);
    amc_snapshot snapshots[MOMENTS];
    double lefts[MOMENTS];
    for (int i = 0; i < MOMENTS; i++) {
        amc_controlee_set_position(target, amc_v2(1.37 * i, 30));
        run_frames(1);
        stage_shoot();
        snapshots[i] = amc_snapshot_take();
        lefts[i] = stage_box(PURE_RED).min.x;
    }
    for (int i = MOMENTS - 1; i >= 0; i--) {
        restore_and_shoot(snapshots[i]);
        assert_near(stage_box(PURE_RED).min.x, lefts[i], 0);
    }
}

static void a_restore_leaves_fullscreen_alone(void **state) {
    (void)state;
    amc_snapshot windowed = amc_snapshot_take();
    amc_window_set_fullscreen(true);
    amc_snapshot_restore(windowed);
    assert_true(amc_window_is_fullscreen());
}

int main(void) {
    const struct CMUnitTest tests[] = {
        stage_test(a_replaced_or_unloaded_texture_shows_its_old_pixels),
        stage_test(a_texture_leaves_the_atlas_once_nothing_has_it),
        stage_test(a_kept_texture_outlasts_its_page_and_memory_stays_flat),
        stage_test(an_undone_font_is_freed_with_its_glyphs),
        app_test(a_snapped_picture_comes_back_exactly),
        stage_test(a_restore_leaves_fullscreen_alone),
    };
    return run_in_software(tests);
}
