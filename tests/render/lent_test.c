/* A lent renderer's scale, logical size and viewport, and the host's events. */
#include "stage.h"

#include "renderer.h"
#include "support/wrap.h"

static bool acts_as_sdl2_compat;
static SDL_FPoint logical_scale;

/* Under sdl2-compat, the scale that is set multiplies the logical size's. */
WRAP(int, SDL_RenderSetScale, (SDL_Renderer * renderer, float x, float y)) {
    SDL_FPoint base = acts_as_sdl2_compat ? logical_scale : (SDL_FPoint){1, 1};
    return __real_SDL_RenderSetScale(renderer, x * base.x, y * base.y);
}

static void set_logical_size(int width, int height) {
    SDL_RenderSetLogicalSize(stage.sdl, width, height);
    SDL_FPoint wanted, base;
    SDL_RenderGetScale(stage.sdl, &wanted.x, &wanted.y);
    /* The real sdl2-compat applies the factor itself, which then shows as the base. */
    SDL_RenderSetScale(stage.sdl, 1, 1);
    SDL_RenderGetScale(stage.sdl, &base.x, &base.y);
    logical_scale = (SDL_FPoint){wanted.x / base.x, wanted.y / base.y};
    SDL_RenderSetScale(stage.sdl, logical_scale.x, logical_scale.y);
}

/* amc learns the viewport from a picture, and reports it in the next frame. */
static void settle(void) {
    stage_shoot();
    run_frames(1);
    stage_shoot();
}

static void read_the_whole_stage(void) {
    assert_int_equal(SDL_RenderReadPixels(stage.sdl, NULL, SDL_PIXELFORMAT_RGBA8888,
                                          stage.seen.rows, sizeof stage.seen.rows[0]),
                     0);
}

static void fill_and_change_the_scale(SDL_Renderer *renderer, void *user) {
    (void)user;
    SDL_SetRenderDrawColor(renderer, 0, 255, 0, 255);
    SDL_RenderFillRect(renderer, &(SDL_Rect){40, 40, 5, 5});
    SDL_RenderSetScale(renderer, 3, 3);
}

static void draw_a_square(void) {
    amc_draw_on_screen(1);
    amc_draw_rect(amc_rect(10, 20, 20, 10), PURE_RED);
}

static void draw_a_square_over_a_hook(void) {
    amc_draw_with_sdl(fill_and_change_the_scale, NULL);
    draw_a_square();
}

static void a_logical_scale_stays_as_it_is_under_either_sdl(void **state) {
    (void)state;
    for (int i = 0; i < 4; i++) {
        set_logical_size(MIDDLE, MIDDLE);
        acts_as_sdl2_compat = i & 1;
        stage.draw = i & 2 ? draw_a_square_over_a_hook : draw_a_square;
        settle();
        acts_as_sdl2_compat = false;

        SDL_FPoint scale;
        SDL_RenderGetScale(stage.sdl, &scale.x, &scale.y);
        assert_true(scale.x == 2 && scale.y == 2);
        assert_near(amc_window_size().x, MIDDLE, 0);
        assert_int_equal(stage_count(PURE_RED), 40 * 20);
        assert_pixel(20, 40, PURE_RED);
        assert_int_equal(stage_count(PURE_GREEN), i & 2 ? 100 : 0);
    }
}

static void the_window_is_the_logical_size_at_any_ratio(void **state) {
    (void)state;
    for (int width = 23; width < 700; width += 37) {
        for (int height = 31; height < 700; height += 83) {
            set_logical_size(width, height);
            assert_true(amc_sdl_draw());
            run_frames(1);
            assert_near(amc_window_size().x, width, 0);
            assert_near(amc_window_size().y, height, 0);
        }
    }
}

static void a_viewport_inside_a_logical_size_is_the_window(void **state) {
    (void)state;
    set_logical_size(MIDDLE, MIDDLE);
    SDL_RenderSetViewport(stage.sdl, &(SDL_Rect){1, 10, MIDDLE - 1, 50});
    stage.draw = draw_a_square;
    settle();
    assert_near(amc_window_size().x, MIDDLE - 1, 0);
    assert_near(amc_window_size().y, 50, 0);
    SDL_RenderSetViewport(stage.sdl, NULL);
    read_the_whole_stage();
    assert_int_equal(stage_count(PURE_RED), 40 * 20);
    assert_pixel(22, 60, PURE_RED);
}

static void each_axis_keeps_its_own_scale(void **state) {
    (void)state;
    SDL_RenderSetScale(stage.sdl, 4, 2);
    stage.draw = draw_a_square;
    settle();
    SDL_RenderSetScale(stage.sdl, 1, 1);
    assert_int_equal(stage_count(PURE_RED), 80 * 20);
    assert_pixel(40, 40, PURE_RED);
    assert_pixel(119, 59, PURE_RED);
}

static void draw_a_dot(void) {
    amc_draw_rect(amc_rect(0, 0, 1, 1), PURE_RED);
}

static void what_the_host_drew_stays_in_place_at_a_fractional_scale(void **state) {
    (void)state;
    stage.draw = draw_a_dot;
    for (int step = 0; step < 12; step++) {
        SDL_SetRenderDrawColor(stage.sdl, 0, 0, 0, 255);
        SDL_RenderClear(stage.sdl);
        SDL_SetRenderDrawColor(stage.sdl, 0, 0, 255, 255);
        for (int i = 1; i < STAGE_SIZE; i += 2)
            SDL_RenderFillRect(stage.sdl, &(SDL_Rect){i, 0, 1, 1});

        float scale = 0.7f + 0.37f * (float)step;
        SDL_RenderSetScale(stage.sdl, scale, scale);
        assert_true(amc_sdl_draw());
        SDL_RenderSetScale(stage.sdl, 1, 1);
        read_the_whole_stage();
        for (int i = 0; i < STAGE_SIZE; i++) assert_pixel(i, 0, i % 2 ? PURE_BLUE : AMC_BLACK);
    }
}

static void the_wheel_is_reported_as_it_was_turned(void **state) {
    (void)state;
    const SDL_MouseWheelEvent turns[] = {
        {SDL_MOUSEWHEEL, .x = 2, .y = 1},
        {SDL_MOUSEWHEEL, .x = -2, .y = -1, .direction = SDL_MOUSEWHEEL_FLIPPED},
        {SDL_MOUSEWHEEL, .preciseX = -2, .preciseY = -1, .direction = SDL_MOUSEWHEEL_FLIPPED}};
    for (size_t i = 0; i < SDL_arraysize(turns); i++) {
        assert_true(amc_sdl_event(&(SDL_Event){.wheel = turns[i]}));
        run_frames(1);
        assert_near(amc_input_wheel().x, 2, 0);
        assert_near(amc_input_wheel().y, 1, 0);
    }
}

static void the_window_of_a_lent_renderer_is_found_among_others(void **state) {
    (void)state;
    SDL_Window *found = amc_renderer_of(amc_current_app())->devices.lent_window;
    if (!SDL_WasInit(SDL_INIT_VIDEO)) {
        assert_null(found);
        return;
    }
    SDL_Window *other = SDL_CreateWindow("other", 0, 0, 10, 10, SDL_WINDOW_HIDDEN);
    SDL_Renderer *others = SDL_CreateRenderer(other, -1, SDL_RENDERER_SOFTWARE);
    assert_ptr_equal(SDL_GetRenderer(found), stage.sdl);
    assert_ptr_equal(amc_window_of(others), other);
    SDL_DestroyRenderer(others);
    SDL_DestroyWindow(other);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        stage_test(the_window_is_the_logical_size_at_any_ratio),
        stage_test(a_viewport_inside_a_logical_size_is_the_window),
        stage_test(each_axis_keeps_its_own_scale),
        stage_test(what_the_host_drew_stays_in_place_at_a_fractional_scale),
        stage_test(the_wheel_is_reported_as_it_was_turned),
        stage_test(a_logical_scale_stays_as_it_is_under_either_sdl),
        stage_test(the_window_of_a_lent_renderer_is_found_among_others),
    };
    return run_on_both_renderers(tests);
}
