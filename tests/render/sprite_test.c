/* Where sprites land, and in what order. */
#include "stage.h"

#include "renderer.h"
#include "support/allocations.h"

#include <amc/physics.h>

static shot earlier;

static void assert_quadrants(int x, int y, const amc_color colors[4]) {
    for (int i = 0; i < 4; i++) assert_pixel(x + (i % 2 ? 3 : -3), y + (i / 2 ? 3 : -3), colors[i]);
}

static void an_object_fills_exactly_its_box_the_right_way_up(void **state) {
    (void)state;
    stage_load_flag();
    amc_controlee flag =
        amc_object_add(stage.things, &(amc_object_desc){30, 50, 40, 20, "flag", .name = "banner"});
    assert_int_equal(amc_controlee_find("banner").id, flag.id);
    stage_shoot();
    assert_quadrants(MIDDLE + 30, MIDDLE - 50,
                     (amc_color[]){PURE_RED, PURE_GREEN, PURE_BLUE, PURE_YELLOW});
    assert_int_equal(stage_count(PURE_RED), 200);
    assert_int_equal(stage_count(AMC_BLACK), STAGE_SIZE * STAGE_SIZE - 800);

    amc_controlee_set_angle(flag, AMC_PI / 2);
    stage_shoot();
    assert_quadrants(MIDDLE + 30, MIDDLE - 50,
                     (amc_color[]){PURE_GREEN, PURE_YELLOW, PURE_RED, PURE_BLUE});
}

static void on_the_screen_it_is_upright_and_ignores_the_camera(void **state) {
    (void)state;
    stage_load_flag();
    stage_add(amc_v2(20, 40), &(amc_sprite_desc){"flag", .size.x = 20, .pivot = {-0.5, -0.5},
                                                 .layer = -AMC_MAX_LAYER, .on_screen = true});
    stage_add(amc_v2(0, 0), &(amc_sprite_desc){.size.x = 1000, .layer = AMC_MAX_LAYER});
    amc_camera_set_zoom(7);
    stage_shoot();
    assert_quadrants(30, 50, (amc_color[]){PURE_RED, PURE_GREEN, PURE_BLUE, PURE_YELLOW});
    assert_pixel(19, 39, AMC_WHITE);
}

static void assert_mirror_of_earlier(bool in_x, bool in_y) {
    int wrong = 0;
    for (int y = 0; y < STAGE_SIZE; y++) {
        for (int x = 0; x < STAGE_SIZE; x++) {
            wrong += stage.seen.rows[y][x] !=
                     earlier.rows[in_y ? STAGE_SIZE - 1 - y : y][in_x ? STAGE_SIZE - 1 - x : x];
        }
    }
    assert_int_equal(wrong, 0);
}

static void negative_scales_are_exact_mirrors_about_the_pivot(void **state) {
    (void)state;
    stage_load_flag();
    amc_controlee flag =
        stage_add(amc_v2(0, 0), &(amc_sprite_desc){"flag", .size = {60, 20}, .pivot = {-0.3, 0.1}});
    const double angles[] = {0, AMC_PI / 2, AMC_PI, 3 * AMC_PI / 2, atan2(3, 4)};
    for (size_t i = 0; i < SDL_arraysize(angles); i++) {
        for (int mirror = 0; mirror < 4; mirror++) {
            bool in_x = mirror & 1, in_y = mirror & 2;
            amc_controlee_set_scale(flag, amc_v2(in_x ? -1 : 1, in_y ? -1 : 1));
            amc_controlee_set_angle(flag, in_x != in_y ? -angles[i] : angles[i]);
            stage_shoot();
            if (!mirror) earlier = stage.seen;
            assert_in_range(stage_count(PURE_RED), 295, 305);
            assert_mirror_of_earlier(in_x, in_y);
        }
    }
}

static void a_scale_that_passes_through_zero_shows_nothing_there(void **state) {
    (void)state;
    stage_load_flag();
    amc_controlee flag = stage_add(amc_v2(0, 0), &(amc_sprite_desc){"flag", .size.x = 80});
    for (int step = -4; step <= 4; step++) {
        amc_controlee_set_scale(flag, amc_v2(step / 4.0, 1));
        amc_controlee_set_angle(flag, 0.4 * step + 0.2);
        stage_shoot();
        assert_near(STAGE_SIZE * STAGE_SIZE - stage_count(AMC_BLACK), 1600 * abs(step),
                    10 * abs(step));
    }
}

static void every_zoom_shows_the_corner_that_the_camera_is_on(void **state) {
    (void)state;
    stage_load_plain("filler", 1900, 1900, AMC_WHITE);
    stage_load_flag();
    stage_load_plain("smooth", 8, 8, PURE_BLUE);
    amc_controlee flag =
        stage_add(amc_v2(0, 0), &(amc_sprite_desc){"flag", .size.x = 1e5, .pivot = {-0.5, -0.5}});
    amc_sprite_add(flag, &(amc_sprite_desc){"smooth", .size.x = 1e5, .pivot = {0.5, 0.5}});
    amc_controlee_set_angle(flag, AMC_PI / 4);
    for (int power = -12; power <= 12; power++) {
        assert_true(amc_camera_set_zoom(pow(10, power / 2.0)));
        stage_shoot();
        if (power < -6) continue;
        assert_pixel(MIDDLE, MIDDLE - 20, PURE_BLUE);
        assert_pixel(MIDDLE, MIDDLE + 20, PURE_BLUE);
        assert_pixel(MIDDLE - 20, MIDDLE, AMC_BLACK);
        assert_pixel(MIDDLE + 20, MIDDLE, AMC_BLACK);
    }
}

static void scales_that_overflow_down_a_chain_of_parents_do_no_harm(void **state) {
    (void)state;
    amc_controlee parent = {0};
    for (int depth = 0; depth < 40; depth++) {
        parent = amc_controlee_add(stage.things, &(amc_controlee_desc){.position = {1, 0},
                                                                       .angle = depth,
                                                                       .scale = {1e9, -1e9},
                                                                       .parent = parent});
        amc_sprite_add(parent, &(amc_sprite_desc){.color = PURE_RED, .round = depth % 2});
    }
    stage_add(amc_v2(0, 0), &(amc_sprite_desc){.size.x = 10, .color = PURE_GREEN});
    stage_shoot();
    assert_int_equal(stage_count(PURE_GREEN), 100);
}

static void layers_cover_in_order_and_keep_the_order_added(void **state) {
    (void)state;
    amc_rng rng = {5};
    int top_layer[10];
    amc_color top_color[10];
    for (uint32_t i = 0; i < 2000; i++) {
        int spot = (int)i % 10, layer = amc_rng_int(&rng, -4, 4) * 2431 + amc_rng_int(&rng, 0, 1);
        amc_color color = i << 12 | 255;
        stage_add(amc_v2(10 * spot, 0),
                  &(amc_sprite_desc){.size.x = 8, .color = color, .layer = layer});
        if (i >= 10 && layer < top_layer[spot]) continue;
        top_layer[spot] = layer;
        top_color[spot] = color;
    }
    stage_shoot();
    for (int spot = 0; spot < 10; spot++) assert_pixel(MIDDLE + 10 * spot, MIDDLE, top_color[spot]);
    assert_int_equal(amc_app_status().draw_calls, 1);
}

static void children_follow_and_hide_with_their_parent(void **state) {
    (void)state;
    amc_controlee parent = amc_controlee_add(
        stage.things, &(amc_controlee_desc){.angle = AMC_PI / 2, .scale = {2, 2}});
    amc_controlee_set_parent(stage_add(amc_v2(20, 0), &(amc_sprite_desc){.size.x = 5}), parent);
    stage_shoot();
    assert_pixel(MIDDLE, MIDDLE - 40, AMC_WHITE);
    assert_int_equal(stage_count(AMC_WHITE), 100);
    amc_controlee_set_visible(parent, false);
    stage_shoot();
    assert_int_equal(stage_count(AMC_WHITE), 0);
}

static void a_tint_multiplies_and_its_alpha_blends(void **state) {
    (void)state;
    stage_load_plain("grey", 2, 2, 0x80FF80FF);
    stage_add(amc_v2(0, 0), &(amc_sprite_desc){.size.x = 50, .color = PURE_BLUE});
    amc_sprite top = amc_sprite_of(
        stage_add(amc_v2(0, 0), &(amc_sprite_desc){"grey", .size.x = 20, .color = 0xFF400080}));
    stage_shoot();
    assert_pixel(MIDDLE, MIDDLE, 0x40207FFF);
    amc_sprite_set_color(top, 0);
    stage_shoot();
    assert_pixel(MIDDLE, MIDDLE, PURE_BLUE);
}

static void only_sprites_that_reach_the_picture_are_drawn(void **state) {
    (void)state;
    for (int i = 0; i < 100; i++) stage_add(amc_v2(106 + i, 0), &(amc_sprite_desc){.size.x = 10});
    amc_controlee swung =
        stage_add(amc_v2(150, 0), &(amc_sprite_desc){.size = {60, 10}, .pivot.x = -0.5});
    stage_shoot();
    assert_int_equal(amc_app_status().sprites, 0);
    amc_controlee_set_angle(swung, AMC_PI);
    stage_shoot();
    assert_int_equal(amc_app_status().sprites, 1);
    assert_int_equal(stage_count(AMC_WHITE), 100);
}

static amc_vec2 middle_of_red(void) {
    amc_vec2 sum = {0, 0};
    for (int y = 0; y < STAGE_SIZE; y++) {
        for (int x = 0; x < STAGE_SIZE; x++) {
            if (stage.seen.rows[y][x] == PURE_RED) sum = amc_vec2_add(sum, amc_v2(x, y));
        }
    }
    assert_true(stage_count(PURE_RED) > 0);
    return amc_vec2_scale(sum, 1.0 / stage_count(PURE_RED));
}

static void a_click_on_a_drawn_body_picks_it_as_the_pixel_density_changes(void **state) {
    (void)state;
    amc_controlee ball = stage_add(
        amc_v2(3, -2), &(amc_sprite_desc){.size.x = 0.6, .color = PURE_RED, .round = true});
    amc_body_add(ball, &(amc_body_desc){.shape = amc_circle(0.3), .velocity = {-1, 1}});
    amc_camera_set_zoom(10);
    const float densities[] = {1, 1.25f, 2, 1.25f};
    for (size_t i = 0; i < SDL_arraysize(densities); i++) {
        SDL_RenderSetScale(stage.sdl, densities[i], densities[i]);
        stage_shoot();
        run_frames(5);
        stage_shoot();
        assert_near(amc_window_size().x, STAGE_SIZE / (double)densities[i], 0);
        assert_near(stage_ink(0), AMC_PI * pow(3 * (double)densities[i], 2), 3);

        amc_vec2 pixel = middle_of_red();
        amc_sdl_event(&(SDL_Event){.button = {SDL_MOUSEBUTTONDOWN, .button = SDL_BUTTON_LEFT,
                                              .x = (int)round(pixel.x), .y = (int)round(pixel.y)}});
        run_frames(1);
        amc_hit hit = amc_query_pick(amc_screen_to_world(amc_input_mouse()), 0, NULL);
        assert_int_equal(hit.controlee.id, ball.id);
    }
}

static void draw_some_of_everything(void) {
    amc_draw_text(&(amc_text_desc){.size = 20}, "steady");
    amc_draw_in_world(-1);
    amc_draw_ring(amc_v2(0, 0), 80, 3, PURE_RED);
}

static void a_steady_picture_is_one_draw_call_and_allocates_nothing(void **state) {
    (void)state;
    stage_load_plain("a", 4, 4, PURE_RED);
    stage_load_plain("b", 4, 4, PURE_BLUE);
    for (int i = 0; i < 50; i++) {
        amc_controlee thing =
            stage_add(amc_v2(i, i), &(amc_sprite_desc){i % 2 ? "a" : "b", .layer = i % 3});
        amc_sprite_add(thing, &(amc_sprite_desc){.round = true});
        amc_sprite_play(amc_sprite_of(thing),
                        &(amc_animation_desc){(amc_keyframe[]){{"a", 0, 0.03}, {"b", 0, 0.03}}, 2});
    }
    stage.draw = draw_some_of_everything;
    int64_t settled = 0;
    for (int frame = 0; frame < 12; frame++) {
        if (frame == 6) settled = allocations_made();
        run_frames(1);
        stage_shoot();
    }
    assert_int_equal(allocations_made(), settled);
    assert_int_equal(amc_app_status().draw_calls, 1);
    assert_int_equal(amc_app_status().sprites, 100);
}

/* The Controlee's Controls are hidden during the call, so a walk over them would find nothing. */
static amc_sprite first_sprite_without_a_walk(amc_controlee owner) {
    amc_controlee_node *node = amc_node_get(__func__, AMC_CONTROLEE, NULL, owner.id, AMC_READ);
    amc_list controls = node->controls;
    node->controls = (amc_list){0};
    amc_sprite first = amc_sprite_of(owner);
    node->controls = controls;
    return first;
}

static void the_first_live_sprite_is_found_without_visiting_other_controls(void **state) {
    (void)state;
    amc_controlee owner = amc_controlee_add(stage.things, NULL);
    amc_sprite sprites[6];
    for (size_t i = 0; i < SDL_arraysize(sprites); i++) {
        amc_control_add(owner, &(amc_control_desc){.name = "other"});
        sprites[i] = amc_sprite_add(owner, NULL);
    }
    const int removals[][2] = {{2, 0}, {0, 1}, {5, 1}, {1, 3}, {3, 4}};
    for (size_t i = 0; i < SDL_arraysize(removals); i++) {
        assert_true(amc_sprite_remove(sprites[removals[i][0]]));
        if (i == 2) run_frames(1);
        assert_int_equal(first_sprite_without_a_walk(owner).id, sprites[removals[i][1]].id);
    }
    assert_true(amc_sprite_remove(sprites[4]));
    assert_int_equal(amc_sprite_of(owner).id, 0);
}

enum { CROWD = 600 };
static amc_controlee crowd[CROWD];

static void draw_the_crowd_again(void) {
    for (size_t i = 0; i < CROWD; i++) {
        amc_transform at = amc_controlee_world_transform(crowd[i]);
        amc_sprite_desc desc = amc_sprite_describe(amc_sprite_of(crowd[i]));
        desc.size = amc_v2(desc.size.x * at.scale.x, desc.size.y * at.scale.y);
        desc.pivot.y = -desc.pivot.y;
        /* This is how far the parallax moves layer 1. */
        if (desc.layer) at.position = amc_vec2_add(at.position, amc_v2(180, -20));
        amc_draw_on_screen(0);
        amc_draw_sprite(&desc, amc_world_to_screen(at.position), amc_camera_angle() - at.angle);
    }
}

static void culling_keeps_every_sprite_that_reaches_the_screen(void **state) {
    (void)state;
    amc_rng rng = {5};
    for (size_t i = 0; i < CROWD; i++) {
        amc_controlee_desc desc = {
            .position = {amc_rng_range(&rng, -200, 200), amc_rng_range(&rng, -200, 200)},
            .angle = i % 3 ? 0 : amc_rng_range(&rng, -4, 4),
            .scale = {amc_rng_range(&rng, -2, 2), amc_rng_range(&rng, -2, 2)},
            .parent = i % 4 ? crowd[i - 1] : (amc_controlee){0}};
        crowd[i] = amc_controlee_add(stage.things, &desc);
        amc_sprite_add(crowd[i], &(amc_sprite_desc){.size = {amc_rng_range(&rng, 1, 40), 6},
                                                    .pivot = {amc_rng_range(&rng, -3, 3), 1},
                                                    .layer = (int)(i % 2)});
    }
    amc_camera_set_parallax(1, amc_v2(-2, 0.5));
    amc_camera_set_position(amc_v2(60, -40));
    for (int turn = 0; turn < 4; turn++) {
        amc_camera_set_angle(turn);
        stage.draw = NULL;
        stage_shoot();
        size_t shown = amc_app_status().sprites;
        assert_in_range(shown, 20, CROWD / 2);
        stage.draw = draw_the_crowd_again;
        stage_shoot();
        assert_int_equal(amc_app_status().sprites, 2 * shown);
    }
}

static void an_additive_sprite_adds_light_in_its_turn_and_in_the_same_draw_call(void **state) {
    (void)state;
    stage_load_plain("glow", 4, 4, 0xFF804080);
    stage_add(amc_v2(0, 0), &(amc_sprite_desc){.size.x = 200, .color = 0xC04020FF});
    amc_controlee glow =
        stage_add(amc_v2(-50, 50), &(amc_sprite_desc){"glow", .size.x = 40, .additive = true});
    stage_add(amc_v2(-50, 50), &(amc_sprite_desc){.size.x = 10, .color = PURE_BLUE});
    stage_add(
        amc_v2(50, -50),
        &(amc_sprite_desc){.size.x = 90, .color = 0x00FFFF80, .round = true, .additive = true});
    stage_shoot();
    assert_pixel(35, 50, 0xFF8040FF);
    assert_pixel(50, 50, PURE_BLUE);
    assert_pixel(150, 150, 0xC0C0A0FF);
    assert_int_equal(amc_app_status().draw_calls, 1);
    assert_true(amc_sprite_describe(amc_sprite_of(glow)).additive);
    /* The disc's soft edge adds light too, and takes none away. */
    double green = 200 * 200 * 0x40 + (1500 - 100) * 0x40 + AMC_PI * 45 * 45 * 0x80;
    assert_near(stage_ink(1), green / 255, 20);
}

static void a_flash_goes_towards_white_and_keeps_the_alpha_and_the_order(void **state) {
    (void)state;
    stage_load((amc_texture_desc){"foe", .width = 3, .height = 1, .nearest = true},
               (amc_color[]){0x00FF00FF, 0x00000080, 0});
    stage_add(amc_v2(0, 0), &(amc_sprite_desc){.size.x = 200, .color = PURE_BLUE});
    amc_sprite foe = amc_sprite_of(
        stage_add(amc_v2(0, 0), &(amc_sprite_desc){"foe", .size.x = 90, .color = 0xFF80FFFF}));
    stage_add(amc_v2(-30, 10), &(amc_sprite_desc){.size.x = 4, .color = PURE_RED});
    stage_add(amc_v2(0, 50), &(amc_sprite_desc){.size.x = 4, .color = PURE_RED, .flash = 0.5});
    for (int quarter = 0; quarter <= 4; quarter++) {
        double flash = quarter / 4.0;
        assert_true(amc_sprite_set_flash(foe, flash));
        stage_shoot();
        assert_pixel(MIDDLE - 30, MIDDLE, amc_color_mix(0x008000FF, AMC_WHITE, flash));
        assert_pixel(MIDDLE, MIDDLE,
                     amc_color_mix(PURE_BLUE, amc_color_mix(AMC_BLACK, AMC_WHITE, flash), 0.5));
        assert_pixel(MIDDLE + 30, MIDDLE, PURE_BLUE);
        assert_pixel(MIDDLE - 30, MIDDLE - 10, PURE_RED);
        assert_pixel(MIDDLE, MIDDLE - 50, 0xFF8080FF);
        assert_int_equal(amc_app_status().draw_calls, 1);
    }
    amc_sprite_set_color(foe, 0xFF000080);
    stage_shoot();
    assert_pixel(MIDDLE - 30, MIDDLE, 0x8080FFFF);
    assert_refused(amc_sprite_set_flash(foe, 1.5), "flash is 1.5");
    assert_near(amc_sprite_describe(foe).flash, 1, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        stage_test(an_object_fills_exactly_its_box_the_right_way_up),
        stage_test(on_the_screen_it_is_upright_and_ignores_the_camera),
        stage_test(negative_scales_are_exact_mirrors_about_the_pivot),
        stage_test(a_scale_that_passes_through_zero_shows_nothing_there),
        stage_test(every_zoom_shows_the_corner_that_the_camera_is_on),
        stage_test(scales_that_overflow_down_a_chain_of_parents_do_no_harm),
        stage_test(layers_cover_in_order_and_keep_the_order_added),
        stage_test(children_follow_and_hide_with_their_parent),
        stage_test(a_tint_multiplies_and_its_alpha_blends),
        stage_test(only_sprites_that_reach_the_picture_are_drawn),
        stage_test(a_click_on_a_drawn_body_picks_it_as_the_pixel_density_changes),
        stage_test(a_steady_picture_is_one_draw_call_and_allocates_nothing),
        stage_test(the_first_live_sprite_is_found_without_visiting_other_controls),
        stage_test(culling_keeps_every_sprite_that_reaches_the_screen),
        stage_test(an_additive_sprite_adds_light_in_its_turn_and_in_the_same_draw_call),
        stage_test(a_flash_goes_towards_white_and_keeps_the_alpha_and_the_order),
    };
    return run_on_both_renderers(tests);
}
